//! Carries code into the bundle's edition, and finds where that may change its meaning.
//!
//! rustc knows both. For each step between two editions it has lints, which are run in the older
//! one. A library that moves forward gets rustc's own fixes, as from `cargo fix --edition`.

use std::ops::Range;

use anyhow::Result;
use cargo_metadata::diagnostic::Applicability::{self, MachineApplicable, MaybeIncorrect};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::edition_steps::{EditionStep, STEPS};
use super::rustc::{Rustc, SOURCE};
use crate::base::text::clipped;
use crate::bundle::rust::crates::{Crate, CrateId, Extern, SOLUTION};
use crate::bundle::rust::syntax::items::modules;
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::tokenize;
use crate::model::Edition;

/// rustc has no fix for this lint, so the bundle allows it.
const STATIC_MUT_REFS: &str = "static_mut_refs";

/// The error for an `impl Trait` that holds a borrow without saying so, as edition 2024 lets it.
const HIDDEN_BORROW: &str = "E0700";

/// How sure rustc is of a fix that `cargo fix` would make.
const SURE: &[Applicability] = &[MachineApplicable];

/// Enough for a fix that changes only types, which the build then checks.
const LIKELY: &[Applicability] = &[MachineApplicable, MaybeIncorrect];

pub struct Migration<'a> {
    pub crates: &'a [Crate],
    /// The name of each crate's module.
    pub modules: &'a [String],
    /// The bundle's.
    pub edition: Edition,
    pub rustc: &'a Rustc<'a>,
}

pub struct Migrated {
    /// With its libraries fixed for the edition.
    pub text: String,
    /// One for each place that may still mean something else.
    pub warnings: Vec<String>,
}

/// Where a crate stands in a text. The solution's range is all of it, libraries included.
struct Part {
    krate: CrateId,
    range: Range<usize>,
}

impl Migration<'_> {
    pub fn run(&self, text: String) -> Result<Migrated> {
        let mut migrated = Migrated { text, warnings: Vec::new() };
        for step in &STEPS {
            self.take(step, &mut migrated)?;
        }
        Ok(migrated)
    }

    /// `NAME is in edition YEAR` for each crate in `text` that is not in the bundle's.
    pub fn other_editions(&self, text: &str) -> Result<Vec<String>> {
        let crates = self.parts(text)?.into_iter().map(|part| &self.crates[part.krate]);
        let others = crates.filter(|krate| krate.edition != self.edition);
        Ok(others.map(|krate| format!("{} is in edition {}", krate.name, krate.edition)).collect())
    }

    /// Whether the bundle is on the newer side of `step`, so that what crosses it moves forward.
    fn is_forward(&self, step: &EditionStep) -> bool {
        self.edition >= step.newer
    }

    /// Whether `step` lies between the edition of `krate` and the bundle's.
    fn crosses(&self, krate: CrateId, step: &EditionStep) -> bool {
        (self.crates[krate].edition >= step.newer) != self.is_forward(step)
    }

    fn take(&self, step: &EditionStep, migrated: &mut Migrated) -> Result<()> {
        let parts = self.parts(&migrated.text)?;
        let crates = parts.iter().map(|part| part.krate);
        let crossing = Vec::from_iter(crates.filter(|&krate| self.crosses(krate, step)));
        let mut lints = Vec::from_iter(step.silent.iter().map(|change| change.lint));
        if self.is_forward(step) {
            lints.extend(step.others);
        }
        if crossing.is_empty() || lints.is_empty() {
            return Ok(());
        }

        let check = |text: &str| self.rustc.check(text, step.older, &lints);
        let mut checked = check(&migrated.text)?;
        if !checked.succeeded && self.is_forward(step) {
            // The crates of a newer edition need not compile in the older one, and need no lints.
            let needed = with_dependencies(self.crates, &crossing);
            checked = check(&only(&needed, &migrated.text, &parts))?;
        } else if !checked.succeeded {
            migrated.text = declare_borrows(&migrated.text, &parts, &checked.diagnostics);
            checked = check(&migrated.text)?;
        }
        if checked.succeeded {
            return self.follow_lints(step, &checked.diagnostics, migrated);
        }
        for krate in crossing {
            self.warn(krate, "rustc could not check whether that matters", &mut migrated.warnings);
        }
        Ok(())
    }

    /// Fixes what can be fixed, and warns of the rest. The solution's own code is never changed.
    fn follow_lints(
        &self,
        step: &EditionStep,
        lints: &[Diagnostic],
        migrated: &mut Migrated,
    ) -> Result<()> {
        let text = &migrated.text;
        let parts = self.parts(text)?;
        let mut splice = Splice::new(text);
        for lint in lints {
            let is_place = |span: &&DiagnosticSpan| span.is_primary && span.file_name == SOURCE;
            let Some(span) = lint.spans.iter().find(is_place) else { continue };
            let at = range_of(span).start;
            let krate = crate_at(at, &parts);
            if !self.crosses(krate, step) {
                continue;
            }
            if self.is_forward(step) && krate != SOLUTION && fix(lint, SURE, &mut splice) {
                continue;
            }
            if let Some(change) = step.silent.iter().find(|change| change.lint == code_of(lint)) {
                let why = format!("{}:\n    {}", change.effect, clipped(line_at(text, at), 100));
                self.warn(krate, &why, &mut migrated.warnings);
            } else if code_of(lint) == STATIC_MUT_REFS {
                splice.insert(0, format!("#![allow({STATIC_MUT_REFS})]\n"));
            }
        }
        migrated.text = splice.finish();
        Ok(())
    }

    fn warn(&self, krate: CrateId, why: &str, warnings: &mut Vec<String>) {
        let Crate { name, edition, .. } = &self.crates[krate];
        let warning =
            format!("{name} is in edition {edition} and the bundle in {}, and {why}", self.edition);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The solution, and then the libraries that `text` still has.
    fn parts(&self, text: &str) -> Result<Vec<Part>> {
        let tokens = tokenize(text)?;
        let mut parts = vec![Part { krate: SOLUTION, range: 0..text.len() }];
        for module in modules(&tokens) {
            if let Some(krate) = self.modules.iter().position(|name| name == module.name) {
                parts.push(Part { krate, range: module.item.range() });
            }
        }
        Ok(parts)
    }
}

fn crate_at(offset: usize, parts: &[Part]) -> CrateId {
    parts.iter().rfind(|part| part.range.contains(&offset)).map_or(SOLUTION, |part| part.krate)
}

fn line_at(text: &str, offset: usize) -> &str {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    text[start..].lines().next().unwrap_or_default().trim()
}

/// `text` with a `use<…>` on each `impl Trait` of a library that `errors` say needs one.
fn declare_borrows(text: &str, parts: &[Part], errors: &[Diagnostic]) -> String {
    let is_in_library = |span| crate_at(range_of(span).start, parts) != SOLUTION;
    let mut splice = Splice::new(text);
    for error in errors {
        if code_of(error) == HIDDEN_BORROW && error.spans.iter().all(is_in_library) {
            fix(error, LIKELY, &mut splice);
        }
    }
    splice.finish()
}

fn with_dependencies(crates: &[Crate], ids: &[CrateId]) -> Vec<CrateId> {
    let mut all = ids.to_vec();
    let mut done = 0;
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

/// `text` with spaces in place of the crates that are not `wanted`, so that no offset changes.
fn only(wanted: &[CrateId], text: &str, parts: &[Part]) -> String {
    let mut result = text.to_owned();
    for Part { krate, range } in parts {
        if wanted.contains(krate) {
            result.replace_range(range.clone(), &text[range.clone()]);
        } else {
            result.replace_range(range.clone(), &" ".repeat(range.len()));
        }
    }
    result
}

/// Makes the change that rustc suggests, if it has one of these `certainties`. Says whether it has.
fn fix(diagnostic: &Diagnostic, certainties: &[Applicability], splice: &mut Splice) -> bool {
    let is_usable = |span: &DiagnosticSpan| {
        let certainty = span.suggestion_applicability.as_ref();
        span.file_name == SOURCE && certainty.is_some_and(|it| certainties.contains(it))
    };
    let mut suggestions = diagnostic.children.iter().map(|child| &child.spans);
    let usable = suggestions.find(|spans| !spans.is_empty() && spans.iter().all(is_usable));
    let Some(spans) = usable else { return false };
    for span in spans {
        splice.replace(range_of(span), span.suggested_replacement.as_deref().unwrap_or_default());
    }
    true
}

/// The name of a lint, or the number of an error.
fn code_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

fn range_of(span: &DiagnosticSpan) -> Range<usize> {
    span.byte_start as usize..span.byte_end as usize
}
