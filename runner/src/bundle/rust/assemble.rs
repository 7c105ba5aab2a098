//! The stages of the Rust bundler, in their order.

use anyhow::{Context, Result, anyhow};

use super::compiler::{Compilers, Errors, Migrated, Migration};
use super::crates::{self, Crate, Provided, SOLUTION};
use super::merge::{Merged, merge};
use super::shrink;
use super::syntax::tokens::{holds, tokenize};
use crate::base::Cancel;
use crate::base::text::visible;
use crate::bundle::file::{Bundle, BundleOptions, TrialBuild};
use crate::load::workspace::sources::BUNDLE_HEADER;
use crate::model::{CommandLine, Edition, Settings, Source, Target};

/// One cause often gives hundreds of errors.
const SHOWN_ERRORS: usize = 4;

pub fn bundle(
    binary: &Target,
    settings: &Settings,
    options: BundleOptions,
    cancel: &Cancel,
) -> Result<Bundle> {
    let crates = &crates::graph(binary, settings, cancel)?;
    let edition = edition_to_write(crates[SOLUTION].edition, settings, options);
    let Merged { text: whole, modules } = merge(crates, edition)?;

    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let provided = crates::provided(crates);
    let compilers = &Compilers::find(binary, settings.site(), &provided, folder.path(), cancel)?;
    let migration = Migration { crates, modules: &modules, edition, rustc: &compilers.local };
    let libraries = modules[1..].iter().map(String::as_str).collect();
    let assembler =
        Assembler { binary, settings, options, crates, libraries, edition, compilers, migration };

    let BuiltText { text, is_minified, mut warnings } = assembler.smallest_build(&whole)?;
    warnings.extend(other_versions(&text, &provided)?);
    let other_editions = assembler.migration.other_editions(&text)?.into_iter();
    let differences = other_editions.map(|other| format!("{other}, and the bundle in {edition}"));
    let program = CommandLine::new([compilers.nearest().executable()], folder.path().to_owned());
    Ok(Bundle {
        weights: shrink::weights(&text, &assembler.libraries)?,
        notes: assembler.notes_on_the_site(),
        text: text.into_bytes(),
        file_name: "main.rs".to_owned(),
        language: "rust".to_owned(),
        is_minified,
        warnings,
        build: TrialBuild {
            source: Source::Command(program),
            differences: differences.collect(),
            lacks_local_macros: false,
            _folder: folder,
        },
    })
}

fn edition_to_write(own: Edition, settings: &Settings, options: BundleOptions) -> Edition {
    match (options.edition, settings.site()) {
        (Some(chosen), _) => chosen,
        (None, Some(site)) if options.is_for_site => site.edition_for(own),
        (None, _) => own,
    }
}

struct Assembler<'a> {
    binary: &'a Target,
    settings: &'a Settings,
    options: BundleOptions,
    crates: &'a [Crate],
    /// The names of the libraries' modules.
    libraries: Vec<&'a str>,
    edition: Edition,
    compilers: &'a Compilers<'a>,
    migration: Migration<'a>,
}

/// A text that has just been built.
struct BuiltText {
    text: String,
    is_minified: bool,
    warnings: Vec<String>,
}

/// How much of the libraries a text has.
#[derive(Clone, Copy, PartialEq)]
enum LibraryCode {
    Pruned,
    Whole,
}

impl Assembler<'_> {
    /// The least of the code `whole` that compiles.
    fn smallest_build(&self, whole: &str) -> Result<BuiltText> {
        let pruned = self.prune(whole)?;
        let errors = match self.build(&pruned, LibraryCode::Pruned)? {
            Ok(built) => return Ok(built),
            Err(errors) => errors,
        };
        // A macro can hide a name from the pruning. Whole libraries are sure to have it.
        let is_hopeless = errors.iter().any(|error| error.contains(crates::NOT_INLINED));
        if whole != pruned
            && !is_hopeless
            && let Ok(mut built) = self.build(whole, LibraryCode::Whole)?
        {
            let warning = "it holds whole libraries, as it does not compile with less";
            built.warnings.push(warning.to_owned());
            return Ok(built);
        }
        Err(anyhow!(self.explain(&errors, &pruned)?))
    }

    /// Makes `code` ready to submit, or gives what rustc says against it.
    fn build(&self, code: &str, libraries: LibraryCode) -> Result<Result<BuiltText, Errors>> {
        let rustc = self.compilers.nearest();
        let Migrated { text: code, mut warnings } = self.migration.run(code.to_owned())?;
        let plain = self.with_headings(&code)?;
        if self.options.wants_minified(plain.len(), self.settings) {
            let text = self.with_headings(&self.minify(&code, libraries)?)?;
            if rustc.build(&text, self.edition)?.is_ok() {
                return Ok(Ok(BuiltText { text, is_minified: true, warnings }));
            }
            warnings.push("it is not minified, as it would then not compile".to_owned());
        }
        let built = rustc.build(&plain, self.edition)?;
        Ok(built.map(|_| BuiltText { text: plain, is_minified: false, warnings }))
    }

    fn minify(&self, code: &str, libraries: LibraryCode) -> Result<String> {
        let rustc = &self.compilers.local;
        let mut code = shrink::drop_unused_impls(code, &self.libraries, self.edition, rustc)?;
        if libraries == LibraryCode::Pruned {
            // What only the dropped `impl`s used can go too.
            code = self.prune(&code)?;
        }
        shrink::minify(&code, &self.libraries)
    }

    fn prune(&self, code: &str) -> Result<String> {
        let absent = crates::absent_macros(self.crates).into_iter().map(|absent| absent.name);
        shrink::prune(code, &self.libraries, &Vec::from_iter(absent))
    }

    fn with_headings(&self, code: &str) -> Result<String> {
        let code = crates::add_notices(code, self.crates, self.migration.modules)?;
        let origin = match self.binary.main_file.as_ref().and_then(|file| file.file_name()) {
            Some(name) => visible(name.as_encoded_bytes()),
            None => self.crates[SOLUTION].package.name.clone(),
        };
        Ok(format!(
            "{BUNDLE_HEADER} from {origin}, for Rust {}.\n\n{}\n",
            self.edition,
            code.trim_end()
        ))
    }

    /// The first of rustc's `errors` in `code`, with a note on each likely cause.
    fn explain(&self, errors: &Errors, code: &str) -> Result<String> {
        let mut message = format!("the bundle does not compile in edition {}", self.edition);
        if let (Some(version), Some(_)) = (self.compilers.older, &self.compilers.judges) {
            message += &format!(" with Rust {version}");
        }
        let shown = &errors[..errors.len().min(SHOWN_ERRORS)];
        message += &format!(":\n{}", shown.concat().trim_end());

        let mut notes = self.migration.other_editions(code)?;
        let newest = self.crates.iter().map(|krate| krate.edition).max().unwrap_or(self.edition);
        if newest > self.edition && !notes.is_empty() {
            notes.push(format!("if the judge has edition {newest}, try `--edition {newest}`"));
        }
        for absent in crates::absent_macros(self.crates) {
            notes.push(format!(
                "`{}` is a procedural macro: the judge lacks it, and it cannot be inlined",
                absent.package
            ));
        }
        for note in notes {
            message += &format!("\nnote: {note}");
        }
        Ok(message)
    }

    /// How the site's Rust differs from the one that the bundle was checked with.
    fn notes_on_the_site(&self) -> Vec<String> {
        let Some(site) = self.settings.site() else { return Vec::new() };
        let (title, edition) = (site.title, self.edition);
        let mut notes = Vec::new();
        let nearest = site.edition_for(edition);
        if nearest != edition && self.options.edition.is_none() {
            notes.push(format!(
                "{title} compiles in edition {nearest}, not {edition}: `--site {}` sees to that",
                site.name
            ));
        }
        match (self.compilers.older, &self.compilers.judges) {
            (Some(rust), Some(_)) => notes.push(format!("built with {title}'s Rust {rust}")),
            (Some(rust), None) => notes.push(format!(
                "{title} has Rust {rust}, which is not installed, so a newer one checked the \
                 bundle: `rustup toolchain install {rust}`"
            )),
            (None, _) => {}
        }
        notes
    }
}

/// A warning for each of the judge's crates that `text` uses, and that is another version here.
fn other_versions(text: &str, provided: &[&Provided]) -> Result<Vec<String>> {
    let tokens = tokenize(text)?;
    let mut warnings = Vec::new();
    for krate in provided.iter().filter(|krate| holds(&tokens, &[&krate.name])) {
        if let Some(judges) = krate.judges_other_version() {
            warnings.push(format!(
                "the judge has {} {judges}, and the bundle was checked with {}",
                krate.judges.name, krate.version
            ));
        }
    }
    Ok(warnings)
}
