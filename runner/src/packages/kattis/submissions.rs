//! The example submissions, each with what is declared of it.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::admission::Admission;
use super::glob::Glob;
use super::metadata::Version;
use super::programs::ProgramFinder;
use super::{Layout, expectations, expected_results, names};
use crate::base::text::{listed, visible};
use crate::model::{Code, Declared, FileError, LANGUAGES, Problem, Solution, Source, WorkingFile};
use crate::packages::PackageFiles;
use crate::packages::yaml::Node;

const FOLDER: &str = "submissions";

pub struct SubmissionReader<'a> {
    pub version: Version,
    pub finder: &'a ProgramFinder,
    pub admission: &'a Admission,
    pub problem: &'a Problem,
    /// What a partially accepted solution must not reach.
    pub best_score: Option<f64>,
}

/// An entry of submissions.yaml.
struct Expectation<'a> {
    glob: Glob,
    entry: &'a Node,
}

impl SubmissionReader<'_> {
    pub fn read(&self, files: &mut PackageFiles, layout: Layout) -> Result<Vec<Solution>> {
        let yaml = files.yaml("submissions/submissions.yaml")?;
        let mut expectations = Vec::new();
        for entry in yaml.entries()? {
            expectations.push(Expectation { glob: Glob::of_key(entry)?, entry });
        }

        let mut solutions = self.loose(FOLDER, files)?;
        if layout == Layout::Flat {
            solutions.extend(self.loose("", files)?);
        }
        let mut has_any = !self.finder.list(FOLDER, files)?.programs.is_empty();
        let mut names = Vec::new();
        for label in files.list(FOLDER)? {
            let folder = format!("{FOLDER}/{label}");
            if !files.has_folder(&folder) {
                let is_yaml = ["yaml", "yml"].contains(&names::extension(&label));
                if is_yaml && label != "submissions.yaml" {
                    files.warn_verifier(&folder, "not read, as only submissions.yaml is");
                }
                continue;
            }
            if !names::is_valid(&label) {
                files.warn_verifier(&folder, names::IGNORED);
                continue;
            }
            let listing = self.finder.list(&folder, files)?;
            let warnings = listing.warnings(&folder, files);
            has_any |= !warnings.is_empty();
            files.verifying_remarks.warnings.extend(warnings);
            names.extend(listing.programs.iter().map(|program| format!("{label}/{program}")));
            solutions.extend(self.labelled(&label, &listing.programs, &expectations, files)?);
        }
        self.warn_of_idle(&expectations, &names, files);
        if has_any && solutions.is_empty() {
            let message =
                format!("{}: none of these is run, so no answer is checked", files.show(FOLDER));
            files.verifying_remarks.errors.push(FileError { path: None, message });
        }
        Ok(solutions)
    }

    /// Those of the `programs` in a label's folder of which something is declared.
    fn labelled(
        &self,
        label: &str,
        programs: &[String],
        expectations: &[Expectation],
        files: &mut PackageFiles,
    ) -> Result<Vec<Solution>> {
        let mut solutions = Vec::new();
        let mut undeclared = Vec::new();
        for program in programs {
            let name = format!("{label}/{program}");
            let path = format!("{FOLDER}/{name}");
            let Some(mut code) = files.for_verifying(|files| self.finder.code(&path, files)) else {
                continue;
            };
            let mut declared = self.by_label_or_tag(label, &code, &path, files);
            for Expectation { glob, entry } in expectations {
                if glob.covers(&name) {
                    expectations::add_entry(&mut declared, entry, self.problem)?;
                    describe(&mut code, entry)?;
                }
            }
            if declared.rules.is_empty() {
                undeclared.push(visible(program));
            } else {
                solutions.extend(self.admitted(name, code, declared, files));
            }
        }
        warn_of_undeclared(&format!("{FOLDER}/{label}"), &undeclared, files);
        Ok(solutions)
    }

    /// The files directly in `folder` that have DOMjudge's tag, which is all that can label them.
    fn loose(&self, folder: &str, files: &mut PackageFiles) -> Result<Vec<Solution>> {
        let mut solutions = Vec::new();
        let mut undeclared = Vec::new();
        let listing = self.finder.list(folder, files)?;
        for name in listing.programs.into_iter().chain(listing.misnamed) {
            let path = if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") };
            if files.has_folder(&path) {
                continue;
            }
            let read = |files: &PackageFiles| {
                let code = self.finder.code(&path, files)?;
                let tag = expected_results::read(&code, &files.show(&path))?;
                Ok((code, tag))
            };
            let Some((code, tag)) = files.for_verifying(read) else { continue };
            match tag {
                Some(declared) => solutions.extend(self.admitted(name, code, declared, files)),
                None => undeclared.push(visible(name)),
            }
        }
        warn_of_undeclared(folder, &undeclared, files);
        Ok(solutions)
    }

    /// As in DOMjudge and BAPCtools, a tag counts except in the folders of the four oldest labels.
    fn by_label_or_tag(
        &self,
        label: &str,
        code: &Code,
        path: &str,
        files: &mut PackageFiles,
    ) -> Declared {
        let by_label = expectations::of_label(label, self.version, self.best_score);
        let read_tag = |files: &PackageFiles| expected_results::read(code, &files.show(path));
        let Some(verdict) = expectations::verdict_of_label(label) else {
            return files.for_verifying(read_tag).flatten().unwrap_or(by_label);
        };
        let differs = match read_tag(files) {
            Ok(None) => false,
            Ok(Some(tag)) => tag.final_verdicts.iter().any(|&kind| kind != verdict),
            Err(_) => true,
        };
        if differs {
            files.warn_verifier(path, "its @EXPECTED_RESULTS@ is not used, as its folder decides");
        }
        by_label
    }

    fn admitted(
        &self,
        name: String,
        mut code: Code,
        declared: Declared,
        files: &mut PackageFiles,
    ) -> Option<Solution> {
        // A submission finds itself in its working folder. A folder has listed its files already.
        if let Some(file_name) = code.path.file_name().filter(|_| code.path.is_file()) {
            code.files.push(WorkingFile { name: file_name.into(), source: code.path.clone() });
        }
        let solution = Solution { name, source: Source::Code(code), declared: Some(declared) };
        files.for_verifying(|files| self.admission.admit(solution, files))
    }

    /// Warns of each pattern that matches nothing, since its rules are then never checked.
    fn warn_of_idle(
        &self,
        expectations: &[Expectation],
        names: &[String],
        files: &mut PackageFiles,
    ) {
        let mut warnings = BTreeSet::new();
        for Expectation { glob, entry } in expectations {
            if !names.iter().any(|name| glob.covers(name)) {
                warnings.insert(entry.error("matches no submission").to_string());
            }
            for scope in expectations::empty_scopes(entry, self.problem) {
                let remark = format!("has `{scope}`, which matches no case");
                warnings.insert(entry.error(remark).to_string());
            }
        }
        files.verifying_remarks.warnings.extend(warnings);
    }
}

fn warn_of_undeclared(folder: &str, names: &[String], files: &mut PackageFiles) {
    if !names.is_empty() {
        let remark = format!("not run, as nothing declares their verdicts: {}", listed(names));
        files.warn_verifier(folder, &remark);
    }
}

/// Takes the language and the entry point from an entry of submissions.yaml.
fn describe(code: &mut Code, entry: &Node) -> Result<()> {
    if let Some(language) = entry.get("language") {
        code.language = Some(language.text()?.to_owned());
    }
    let Some(entrypoint) = entry.get("entrypoint") else { return Ok(()) };
    let name = entrypoint.text()?;
    ensure!(!name.contains(['/', '\\']), entrypoint.unexpected("a name with no folder in it"));
    // It may name a class in place of a file. A class with no file of its name is found anyway.
    let is_meant = |file: &&WorkingFile| {
        let has_stem = file.name.file_stem().is_some_and(|stem| stem == name);
        file.name.as_os_str() == name || (has_stem && is_source(&file.name.to_string_lossy()))
    };
    code.main = code.files.iter().find(is_meant).map(|file| file.source.clone());
    let is_found = code.main.is_some() || code.path.ends_with(name);
    ensure!(is_found || !is_source(name), entrypoint.unexpected("a file of the submission"));
    Ok(())
}

fn is_source(file: &str) -> bool {
    LANGUAGES.iter().any(|row| row.extensions.contains(&names::extension(file)))
}
