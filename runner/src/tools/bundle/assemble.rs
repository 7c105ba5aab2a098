//! The stages of the bundler, in their order.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::compilers::Compilers;
use super::crates::{self, Crate, Provided, SOLUTION};
use super::editions::Migration;
use super::joined::Joined;
use super::outline::Outline;
use super::syntax::splice::Splice;
use super::syntax::tokens::{holds, tokenize};
use super::{cargo, exports, flatten, layout, minify, notice, prune, relocate, size, unused_impls};
use crate::base::Cancel;
use crate::model::{Edition, Settings, Target};

/// How every bundle starts.
pub const HEADER: &str = "// Made by `runner bundle`";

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
    let libraries: Vec<&str> = modules[1..].iter().map(String::as_str).collect();
    let absent = crates::absent_macros(crates);
    let absent_names: Vec<&str> = absent.iter().map(|(name, _)| *name).collect();
    let prune = |code: &str| prune::prune(code, &libraries, &absent_names);
    let pruned = prune(&whole)?;

    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let provided = crates::provided(crates);
    let compilers = Compilers::find(binary, settings.site(), &provided, folder.path(), cancel)?;
    let migration = Migration { crates, modules: &modules, edition, rustc: &compilers.local };
    let package = &crates[SOLUTION].manifest.name;
    let dress = |code: &str| -> Result<String> {
        let code = notice::add_notices(code, crates, &modules)?;
        Ok(format!("{HEADER} from {package}, for Rust {edition}.\n\n{}\n", code.trim_end()))
    };

    // A macro can hide a name from the pruning, but whole libraries must hold it.
    let mut first_errors = None;
    for (code, may_prune) in
        [(&pruned, true)].into_iter().chain((whole != pruned).then_some((&whole, false)))
    {
        let (code, mut warnings) = migration.run(code.clone())?;
        let mut text = dress(&code)?;
        let is_too_big = settings.source_limit().is_some_and(|limit| text.len() as u64 > limit);
        let is_minified = request.minify || is_too_big;
        if is_minified {
            let less = unused_impls::drop_unused(&code, &libraries, edition, &compilers.local)?;
            let less = if may_prune { prune(&less)? } else { less };
            text = dress(&minify::minify(&less, &libraries)?)?;
        }
        if let Err(errors) = compilers.nearest().build(&text, edition)? {
            first_errors.get_or_insert(errors);
            continue;
        }
        warnings.extend(other_versions(&text, &provided)?);
        return Ok(Bundle {
            weights: size::weights(&text, &libraries)?,
            other_editions: migration.other_editions(&text)?,
            older_rust: compilers.older,
            is_built_by_older: compilers.judges.is_some(),
            executable: compilers.nearest().executable(),
            text,
            edition,
            is_minified,
            warnings,
            _folder: folder,
        });
    }

    let mut notes = migration.other_editions(&pruned)?;
    notes.extend(absent.iter().map(|(_, package)| {
        format!("`{package}` is a procedural macro: the judge lacks it, and it cannot be inlined")
    }));
    let compiler = compilers.judges.and(compilers.older).map(|it| format!(" with Rust {it}"));
    bail!(
        "the bundle does not compile in edition {edition}{}:\n{}{}",
        compiler.unwrap_or_default(),
        first_errors.unwrap_or_default(),
        String::from_iter(notes.iter().map(|note| format!("\nnote: {note}")))
    )
}

/// All the code of `crates` as one crate, and the name of the module that each has become.
fn merge(crates: &[Crate], edition: Edition) -> Result<(String, Vec<String>)> {
    let texts: Vec<String> = crates.iter().map(flatten::flatten).collect::<Result<_>>()?;
    let modules = layout::module_names(crates, &texts)?;
    let text = layout::join(&texts, &modules)?;
    let tokens = tokenize(&text)?;
    let outline = Outline::new(&tokens);
    let joined = Joined::new(&outline, crates, &modules);
    let mut splice = Splice::new(&text);
    exports::confine(&joined, &mut splice)?;
    relocate::relocate(&joined, edition, &mut splice)?;
    Ok((splice.finish(), modules))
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
