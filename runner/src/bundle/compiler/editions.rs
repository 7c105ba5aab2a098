//! Carries code into the bundle's edition, and finds where that may change its meaning.
//!
//! rustc knows both. For each step between two editions it has lints, which are run in the older
//! one. A library that moves forward gets rustc's own fixes, as from `cargo fix --edition`.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;

use super::rustc::{Diagnostic, Rustc};
use crate::base::text::clipped;
use crate::bundle::crates::{Crate, CrateId, Extern, SOLUTION};
use crate::bundle::syntax::items::modules;
use crate::bundle::syntax::splice::Splice;
use crate::bundle::syntax::tokens::tokenize;
use crate::model::Edition::{self, E2015, E2018, E2021, E2024};

struct Step {
    older: Edition,
    newer: Edition,
    /// Lints for code that compiles in both editions, and what is then different about it.
    silent: &'static [(&'static str, &'static str)],
    /// Lints for code that the newer edition refuses, or reads otherwise only in rare macros.
    others: &'static [&'static str],
}

const STEPS: [Step; 3] = [
    // Their paths differ too, but the merge has respelled those.
    Step {
        older: E2015,
        newer: E2018,
        silent: &[],
        others: &["anonymous_parameters", "keyword_idents_2018"],
    },
    Step {
        older: E2018,
        newer: E2021,
        silent: &[
            ("array_into_iter", "an array's `into_iter` gives references before edition 2021"),
            (
                "rust_2021_incompatible_closure_captures",
                "a closure drops what it takes at another time",
            ),
        ],
        others: &[
            "bare_trait_objects",
            "ellipsis_inclusive_range_patterns",
            "non_fmt_panics",
            "rust_2021_incompatible_or_patterns",
            "rust_2021_prefixes_incompatible_syntax",
            "rust_2021_prelude_collisions",
        ],
    },
    Step {
        older: E2021,
        newer: E2024,
        silent: &[
            (
                "boxed_slice_into_iter",
                "a boxed slice's `into_iter` gives references before edition 2024",
            ),
            (
                "if_let_rescope",
                "the temporaries of `if let` outlive its `else` before edition 2024",
            ),
            (
                "tail_expr_drop_order",
                "a block's last temporaries outlive its variables before edition 2024",
            ),
        ],
        others: &[
            "dependency_on_unit_never_type_fallback",
            "deprecated_safe_2024",
            "edition_2024_expr_fragment_specifier",
            "impl_trait_overcaptures",
            "keyword_idents_2024",
            "missing_unsafe_on_extern",
            "rust_2024_guarded_string_incompatible_syntax",
            "rust_2024_incompatible_pat",
            "rust_2024_prelude_collisions",
            "static_mut_refs",
            "unsafe_attr_outside_unsafe",
        ],
    },
];

/// The one lint that has no fix, but can be allowed.
const ALLOWED: &str = "static_mut_refs";

/// The error for an `impl Trait` that holds a borrow without saying so, as edition 2024 lets it.
const HIDDEN_BORROW: &str = "E0700";

/// How sure rustc is of a fix that `cargo fix` would make.
const SURE: [&str; 1] = ["MachineApplicable"];

/// Enough for a fix that changes only types, which the build then checks.
const LIKELY: [&str; 2] = ["MachineApplicable", "MaybeIncorrect"];

pub struct Migration<'a> {
    pub crates: &'a [Crate],
    pub modules: &'a [String],
    pub edition: Edition,
    pub rustc: &'a Rustc<'a>,
}

impl Migration<'_> {
    /// `text` with its libraries fixed for the edition, and a warning for each doubt that is left.
    pub fn run(&self, mut text: String) -> Result<(String, Vec<String>)> {
        let mut doubts = Vec::new();
        for step in &STEPS {
            text = self.step(step, text, &mut doubts)?;
        }
        let mut seen = BTreeSet::new();
        doubts.retain(|doubt| seen.insert(doubt.clone()));
        Ok((text, doubts))
    }

    /// `NAME is in edition YEAR` for each crate in `text` that is not in the bundle's.
    pub fn other_editions(&self, text: &str) -> Result<Vec<String>> {
        let crates = self.parts(text)?.into_iter().map(|(id, _)| &self.crates[id]);
        let others = crates.filter(|krate| krate.edition != self.edition);
        Ok(others.map(|it| format!("{} is in edition {}", it.name, it.edition)).collect())
    }

    fn step(&self, step: &Step, mut text: String, doubts: &mut Vec<String>) -> Result<String> {
        let is_old = |edition| edition < step.newer;
        let crosses = |id: CrateId| is_old(self.crates[id].edition) != is_old(self.edition);
        let is_forward = !is_old(self.edition);
        let mut parts = self.parts(&text)?;
        let crossing: Vec<CrateId> =
            parts.iter().map(|(id, _)| *id).filter(|&id| crosses(id)).collect();
        let mut lints: Vec<&str> = step.silent.iter().map(|(lint, _)| *lint).collect();
        lints.extend(step.others.iter().filter(|_| is_forward));
        if crossing.is_empty() || lints.is_empty() {
            return Ok(text);
        }

        let mut outcome = self.rustc.lint(&text, step.older, &lints)?;
        if outcome.is_err() && is_forward {
            // Code in a newer edition need not compile in the older one.
            let needed = with_dependencies(self.crates, &crossing);
            outcome = self.rustc.lint(&only(&text, &parts, &needed), step.older, &lints)?;
        } else if outcome.is_err() {
            text = self.declare_borrows(&text, &parts, step.older)?;
            parts = self.parts(&text)?;
            outcome = self.rustc.lint(&text, step.older, &lints)?;
        }
        let Ok(diagnostics) = outcome else {
            let why = "rustc could not check whether that matters";
            doubts.extend(crossing.iter().map(|&id| self.doubt(id, why)));
            return Ok(text);
        };

        let mut splice = Splice::new(&text);
        for diagnostic in &diagnostics {
            let lint = diagnostic.code();
            let mut spans = diagnostic.spans.iter();
            let Some(span) = spans.find(|it| it.is_primary && it.is_in_bundle()) else { continue };
            let (id, _) =
                parts.iter().rfind(|(_, it)| it.contains(&span.byte_start)).unwrap_or(&parts[0]);
            if !crosses(*id)
                || (is_forward && *id != SOLUTION && fix(diagnostic, &SURE, &mut splice))
            {
                continue;
            }
            if let Some((_, why)) = step.silent.iter().find(|(silent, _)| *silent == lint) {
                let line_start = text[..span.byte_start].rfind('\n').map_or(0, |at| at + 1);
                let line = text[line_start..].lines().next().unwrap_or_default().trim();
                doubts.push(self.doubt(*id, &format!("{why}:\n    {}", clipped(line, 100))));
            } else if lint == ALLOWED {
                splice.insert(0, format!("#![allow({ALLOWED})]\n"));
            }
        }
        Ok(splice.finish())
    }

    /// `text` with a `use<…>` on each `impl Trait` of a library that needs one in `edition`.
    fn declare_borrows(
        &self,
        text: &str,
        parts: &[(CrateId, Range<usize>)],
        edition: Edition,
    ) -> Result<String> {
        let is_in_library = |at: &usize| parts[1..].iter().any(|(_, part)| part.contains(at));
        let mut splice = Splice::new(text);
        for error in self.rustc.diagnose(text, edition)? {
            let mut spans = error.spans.iter();
            if error.code() == HIDDEN_BORROW && spans.all(|it| is_in_library(&it.byte_start)) {
                fix(&error, &LIKELY, &mut splice);
            }
        }
        Ok(splice.finish())
    }

    fn doubt(&self, id: CrateId, why: &str) -> String {
        let Crate { name, edition, .. } = &self.crates[id];
        format!("{name} is in edition {edition} and the bundle in {}, and {why}", self.edition)
    }

    /// Where each crate stands in `text`: the solution around everything, and then the libraries.
    fn parts(&self, text: &str) -> Result<Vec<(CrateId, Range<usize>)>> {
        let tokens = tokenize(text)?;
        let libraries = modules(&tokens).into_iter().filter_map(|(name, item, _)| {
            Some((self.modules.iter().position(|known| known == name)?, item.range()))
        });
        Ok([(SOLUTION, 0..text.len())].into_iter().chain(libraries).collect())
    }
}

fn with_dependencies(crates: &[Crate], ids: &[CrateId]) -> Vec<CrateId> {
    let (mut all, mut done) = (ids.to_vec(), 0);
    while let Some(&id) = all.get(done) {
        for fate in crates[id].externs.values() {
            if let Extern::Library(library) = fate
                && !all.contains(library)
            {
                all.push(*library);
            }
        }
        done += 1;
    }
    all
}

/// `text` with spaces in place of the crates that are not wanted, so that no offset changes.
fn only(text: &str, parts: &[(CrateId, Range<usize>)], wanted: &[CrateId]) -> String {
    let mut result = text.to_owned();
    for (id, range) in parts {
        let part =
            if wanted.contains(id) { text[range.clone()].into() } else { " ".repeat(range.len()) };
        result.replace_range(range.clone(), &part);
    }
    result
}

/// Makes the change that rustc suggests, if it has one of these `certainties`.
fn fix(diagnostic: &Diagnostic, certainties: &[&str], splice: &mut Splice) -> bool {
    let suggestion = diagnostic.children.iter().find(|child| {
        !child.spans.is_empty()
            && child.spans.iter().all(|span| {
                span.is_in_bundle()
                    && span
                        .suggestion_applicability
                        .as_deref()
                        .is_some_and(|it| certainties.contains(&it))
            })
    });
    for span in suggestion.iter().flat_map(|suggestion| &suggestion.spans) {
        let replacement = span.suggested_replacement.as_deref().unwrap_or_default();
        splice.replace(span.byte_start..span.byte_end, replacement);
    }
    suggestion.is_some()
}
