//! Turns the members that were selected into problems, with their settings, solutions and cases.

use std::collections::HashSet;
use std::mem;
use std::path::{self, Path};

use anyhow::{Result, ensure};

use super::receipt::{self, FolderContents, Receipt};
use super::{Selected, Workspace, WorkspaceKind, WorkspaceMember, sources};
use crate::base::text::short_path;
use crate::load::cases::CasesDir;
use crate::load::settings::Flags;
use crate::load::{bests, folder, solutions};
use crate::model::{CommandLine, FileError, Problem, Settings, Solution, Source};

impl Workspace {
    /// The selected problems with their cases. One that cannot be loaded is left out, with an error.
    pub fn problems(
        &self,
        selected: &[Selected],
        flags: &Flags,
        errors: &mut Vec<FileError>,
    ) -> Result<Vec<Problem>> {
        let inherited = self.settings()?;
        Self::check_flags(selected, flags)?;
        let mut loaded = Vec::new();
        for one in selected {
            match one.load(inherited.clone(), flags) {
                Ok(problem) => loaded.push(problem),
                Err(error) => errors.push(one.member.error(&error)),
            }
        }
        self.add_cases(&mut loaded, errors);

        let (mut problems, mut without_cases) = (Vec::new(), Vec::new());
        for mut problem in loaded {
            if will_be_skipped(&problem) {
                problems.push(problem);
            } else if problem.cases.is_empty() {
                without_cases.push(problem);
            } else {
                let (member, cases) = (self.member_of(&problem), mem::take(&mut problem.cases));
                match folder::with_cases(problem, cases, errors) {
                    Ok(problem) => problems.push(problem),
                    Err(error) => errors.push(member.error(&error)),
                }
            }
        }

        // In a repository that was not made for the runner, many binaries never get cases. They
        // must not fail a run that names none of them and has others to grade.
        let is_named = |problem: &Problem| {
            selected.iter().any(|one| one.is_named && one.member.name == problem.name)
        };
        let is_excused = self.takes_every_binary() && !without_cases.iter().any(is_named);
        let lacks = self.lack_of_cases(&without_cases);
        match problems.first_mut() {
            Some(first) if is_excused => {
                first.warnings.extend(lacks.iter().map(FileError::to_string))
            }
            _ => errors.extend(lacks),
        }

        // Problems that share a manifest would each repeat what is wrong with it.
        let mut said = HashSet::new();
        for problem in problems.iter_mut().filter(|problem| !will_be_skipped(problem)) {
            problem.warnings.retain(|warning| said.insert(warning.clone()));
        }
        Ok(problems)
    }

    /// The one problem that `word` means, or else the one around the current folder. It has its
    /// settings and its solution, but no cases.
    pub fn one_problem(&self, word: Option<&str>, flags: &Flags) -> Result<Problem> {
        self.select_one(word.unwrap_or("."))?.load(self.settings()?, flags)
    }

    /// Refuses flags that are wrong whatever the settings of the selected problems.
    pub fn check_flags(selected: &[Selected], flags: &Flags) -> Result<()> {
        ensure!(
            selected.len() == 1 || !flags.has("solution"),
            "--solution is for one problem: name it, or give `.` in its folder"
        );
        flags.check()
    }
}

impl Selected<'_> {
    fn load(&self, inherited: Settings, flags: &Flags) -> Result<Problem> {
        let member = self.member;
        let mut settings = flags.over(member.settings(inherited)?)?;
        let is_named = self.is_named || flags.has("solution");
        let written = self.written_files();
        let mut warnings = mem::take(&mut settings.unread_keys);
        warnings.extend(member.unread_judge_toml());
        if self.sources.is_empty() && !flags.has("solution") {
            warnings.extend(member.overlooked_sources(&settings, &written));
        }
        member.resolve_tools(&mut settings);
        let cases = CasesDir { problem: &member.name, pattern: &settings.cases_dir };
        let is_untouched =
            || receipt::is_untouched(&member.folder, &written, &cases.folder(&member.root));
        let bests = |objective| bests::path(&member.folder, member.short_name(), objective);
        Ok(Problem {
            name: member.name.clone(),
            manifest: Some(member.settings_file()),
            bests_file: settings.objective.map(bests),
            typed_source: self.sources.first().cloned(),
            solutions: self.solutions(&settings, flags)?,
            is_not_started: !is_named && is_untouched(),
            warnings,
            settings,
            ..Problem::default()
        })
    }

    /// Its folder as `listen` made it. Empty if that is not known.
    fn written_files(&self) -> FolderContents {
        match Receipt::of(self.member) {
            Some(receipt) if !receipt.written.is_empty() => receipt.written,
            _ => self.from_template.clone(),
        }
    }

    /// That of `--solution`, or else the sources whose paths were typed, or else its usual one.
    /// The usual one is named from the problem's folder, and any other from the current folder.
    fn solutions(&self, settings: &Settings, flags: &Flags) -> Result<Vec<Solution>> {
        let member = self.member;
        let chosen =
            |file: &Path| Ok(Solution::new(short_path(file), member.source_in(file, settings)?));
        let usual = |file: &Path| {
            let name = solutions::name_of(file.strip_prefix(&member.folder).unwrap_or(file));
            Ok(Solution::new(name, member.source_in(file, settings)?))
        };
        let file = member.solution_file(settings);
        if flags.has("solution") && settings.solution.is_some() {
            return Ok(vec![chosen(&file?)?]);
        }
        if self.sources.is_empty() {
            return Ok(vec![usual(&file?)?]);
        }
        let typed = |source: &Path| match &file {
            Ok(file) if source.canonicalize().ok() == file.canonicalize().ok() => usual(file),
            _ => chosen(&path::absolute(source)?),
        };
        self.sources.iter().map(|source| typed(source)).collect()
    }
}

impl WorkspaceMember {
    /// A solution of this problem that is in `file`.
    pub(super) fn source_in(&self, file: &Path, settings: &Settings) -> Result<Source> {
        let as_a_file = solutions::at(file)?.source;
        let Some(binary) = &self.binary else { return Ok(as_a_file) };
        let is_for_cargo = file == binary.main_file() || is_rust_for_cargo(settings);
        let Some(target) = binary.target_in(file).filter(|_| is_for_cargo) else {
            return Ok(as_a_file);
        };
        let line = CommandLine::new([&target.name], self.folder.clone());
        Ok(Source::Target(target, line))
    }

    /// Has cargo build each tool that is a target of the crate, or a Rust file.
    fn resolve_tools(&self, settings: &mut Settings) {
        let Some(binary) = &self.binary else { return };
        let takes_rust_files = is_rust_for_cargo(settings);
        for tool in settings.tools_mut() {
            let Source::Command(line) = tool else { continue };
            let file = line.base.join(&line.words[0]);
            let in_file = || binary.target_in(&file).filter(|_| takes_rust_files && file.is_file());
            if let Some(target) = binary.target_named(&line.words[0]).or_else(in_file) {
                *tool = Source::Target(target, line.clone());
            }
        }
    }

    /// Why it cannot be loaded, with the file of its settings or else its folder.
    fn error(&self, cause: &anyhow::Error) -> FileError {
        let file = self.settings_file();
        FileError::at(Some(if file.exists() { &file } else { &self.folder }), cause)
    }

    /// A warning, if its solution is still the template's while another source has been worked on.
    fn overlooked_sources(&self, settings: &Settings, written: &FolderContents) -> Option<String> {
        let is_as_written = |file: &Path| receipt::is_as_written(file, &self.folder, written);
        let solution = self.solution_file(settings).ok().filter(|file| is_as_written(file))?;
        let mut others = sources::possible_solutions(&self.folder, settings).ok()?;
        others.retain(|file| !is_as_written(file));
        if others.is_empty() {
            return None;
        }
        Some(format!(
            "the solution is {}, which is still the template. To grade {}, give its path or set \
             `solution` in {}",
            short_path(&solution),
            sources::listed_from(&self.folder, &others),
            self.settings_table()
        ))
    }

    /// A warning, if a crate under `problems/` has the settings file of the other kind of workspace.
    fn unread_judge_toml(&self) -> Option<String> {
        let file = self.folder.join(WorkspaceKind::Plain.file_name());
        let is_unread = self.binary.is_some() && self.folder != self.root && file.exists();
        let table = self.settings_table();
        is_unread
            .then(|| format!("{} is not read: a crate's settings go in {table}", short_path(&file)))
    }
}

/// The engine says why, so it is no error for such a problem to have no cases.
fn will_be_skipped(problem: &Problem) -> bool {
    problem.is_not_started || problem.settings.lacks_interactor()
}

/// A Rust file is built with the crate's libraries, unless `languages` says how to build one.
fn is_rust_for_cargo(settings: &Settings) -> bool {
    !settings.languages.iter().any(|language| {
        language.name.eq_ignore_ascii_case("rust")
            || language.extensions.iter().flatten().any(|extension| extension == "rs")
    })
}
