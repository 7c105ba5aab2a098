//! The stages of the bundler, in their order.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::compiler::{Compilers, Migration, Outcome};
use super::crates::{self, Crate, Provided, SOLUTION, cargo};
use super::merge::merge;
use super::shrink;
use super::syntax::tokens::{holds, tokenize};
use crate::base::Cancel;
use crate::model::{Edition, Settings, Target};

/// How every bundle starts.
pub const HEADER: &str = "// Made by `runner bundle`";

/// One cause often gives hundreds.
const SHOWN_ERRORS: usize = 4;

pub struct Request<'a> {
    pub binary: &'a Target,
    pub settings: &'a Settings,
    /// Gives the bundle's edition, from the crate's.
    pub edition: &'a dyn Fn(Edition) -> Edition,
    /// Whether to minify it even if it is small enough.
    pub minify: bool,
}

pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    pub is_minified: bool,
    /// The bytes of the solution and of each library's modules, heaviest first.
    pub weights: Vec<(String, usize)>,
    /// `NAME is in edition YEAR` for each of its crates that is in another edition.
    pub other_editions: Vec<String>,
    /// What may make it fail at the judge.
    pub warnings: Vec<String>,
    /// The judge's Rust, where that is older than the local one.
    pub older_rust: Option<&'static str>,
    pub is_built_by_older: bool,
    /// The bundle, built as the judge would build it.
    pub executable: PathBuf,
    _folder: TempDir,
}

/// The solution as one text that compiles.
pub fn bundle(request: &Request, cancel: &Cancel) -> Result<Bundle> {
    let Request { binary, settings, .. } = *request;
    let crates = &crates::graph(&cargo::build(binary, cancel)?, settings)?;
    let edition = (request.edition)(crates[SOLUTION].edition);
    let (whole, modules) = merge(crates, edition)?;

    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let provided = crates::provided(crates);
    let compilers = &Compilers::find(binary, settings.site(), &provided, folder.path(), cancel)?;
    let migration = Migration { crates, modules: &modules, edition, rustc: &compilers.local };
    let libraries = modules[1..].iter().map(String::as_str).collect();
    let assembler = Assembler { request, crates, libraries, edition, compilers, migration };

    let Draft { text, is_minified, mut warnings } = assembler.draft(&whole)?;
    warnings.extend(other_versions(&text, &provided)?);
    Ok(Bundle {
        weights: shrink::weights(&text, &assembler.libraries)?,
        other_editions: assembler.migration.other_editions(&text)?,
        older_rust: compilers.older,
        is_built_by_older: compilers.judges.is_some(),
        executable: compilers.nearest().executable(),
        text,
        edition,
        is_minified,
        warnings,
        _folder: folder,
    })
}

struct Assembler<'a> {
    request: &'a Request<'a>,
    crates: &'a [Crate],
    /// The names of their modules.
    libraries: Vec<&'a str>,
    edition: Edition,
    compilers: &'a Compilers<'a>,
    migration: Migration<'a>,
}

/// A text that has just been built.
struct Draft {
    text: String,
    is_minified: bool,
    warnings: Vec<String>,
}

impl Assembler<'_> {
    /// The least of the code `whole` that compiles.
    fn draft(&self, whole: &str) -> Result<Draft> {
        let pruned = self.prune(whole)?;
        let errors = match self.attempt(&pruned, &|code| self.prune(code))? {
            Ok(draft) => return Ok(draft),
            Err(errors) => errors,
        };
        // A macro can hide a name from the pruning, but whole libraries must hold it.
        if whole != pruned
            && !errors.iter().any(|error| error.contains(crates::NOT_INLINED))
            && let Ok(mut draft) = self.attempt(whole, &|code| Ok(code.into()))?
        {
            draft
                .warnings
                .push("it holds whole libraries, as it does not compile with less".into());
            return Ok(draft);
        }
        let mut notes = self.migration.other_editions(&pruned)?;
        let newest = self.crates.iter().map(|krate| krate.edition).max();
        if let Some(newest) = newest.filter(|&it| it > self.edition && !notes.is_empty()) {
            notes.push(format!("if the judge has edition {newest}, try `--edition {newest}`"));
        }
        notes.extend(crates::absent_macros(self.crates).iter().map(|(_, package)| {
            format!(
                "`{package}` is a procedural macro: the judge lacks it, and it cannot be inlined"
            )
        }));
        let older = self.compilers.judges.as_ref().and(self.compilers.older);
        bail!(
            "the bundle does not compile in edition {}{}:\n{}{}",
            self.edition,
            older.map(|version| format!(" with Rust {version}")).unwrap_or_default(),
            errors[..errors.len().min(SHOWN_ERRORS)].concat().trim_end(),
            String::from_iter(notes.iter().map(|note| format!("\nnote: {note}")))
        )
    }

    /// Makes `code` ready to submit, or gives what rustc says against it.
    fn attempt(
        &self,
        code: &str,
        prune: &dyn Fn(&str) -> Result<String>,
    ) -> Result<Outcome<Draft>> {
        let build = |text: &str| self.compilers.nearest().build(text, self.edition);
        let (code, mut warnings) = self.migration.run(code.into())?;
        let plain = self.with_headings(&code)?;
        let limit = self.request.settings.source_limit();
        if self.request.minify || limit.is_some_and(|limit| plain.len() as u64 > limit) {
            let local = &self.compilers.local;
            let less = shrink::drop_unused_impls(&code, &self.libraries, self.edition, local)?;
            let text = self.with_headings(&shrink::minify(&prune(&less)?, &self.libraries)?)?;
            if build(&text)?.is_ok() {
                return Ok(Ok(Draft { text, is_minified: true, warnings }));
            }
            warnings.push("it is not minified, as it would then not compile".into());
        }
        Ok(build(&plain)?.map(|_| Draft { text: plain, is_minified: false, warnings }))
    }

    fn prune(&self, code: &str) -> Result<String> {
        let absent = crates::absent_macros(self.crates).into_iter().map(|(name, _)| name);
        shrink::prune(code, &self.libraries, &Vec::from_iter(absent))
    }

    fn with_headings(&self, code: &str) -> Result<String> {
        let code = crates::add_notices(code, self.crates, self.migration.modules)?;
        let package = &self.crates[SOLUTION].package.name;
        Ok(format!("{HEADER} from {package}, for Rust {}.\n\n{}\n", self.edition, code.trim_end()))
    }
}

/// A warning for each of the judge's crates that `text` uses, and that is another version here.
fn other_versions(text: &str, provided: &[&Provided]) -> Result<Vec<String>> {
    let tokens = tokenize(text)?;
    let differing =
        provided.iter().filter(|it| !it.has_judges_version() && holds(&tokens, &[&it.name]));
    let warnings = differing.map(|Provided { version, judges, .. }| {
        let (name, wanted) = (&judges.name, judges.version.as_deref().unwrap_or_default());
        format!("the judge has {name} {wanted}, and the bundle was checked with {version}")
    });
    Ok(warnings.collect())
}
