//! How a problem is judged.

use std::path::PathBuf;
use std::time::Duration;

use super::{
    CommandLine, Comparison, ExternalCrate, LanguageSetting, Objective, Site, Source, ToolRole,
};
use crate::base::units::Bytes;

#[derive(Clone, Debug)]
pub struct Settings {
    /// The source to grade in place of the problem's usual one, as an absolute path.
    pub solution: Option<PathBuf>,
    /// Where a problem's cases are, from the workspace's root, with `{name}` to fill in.
    pub cases_dir: String,
    /// Build with checks for overflow and the like.
    pub checked: bool,
    /// Leave out the cases that a solution's failure has made needless.
    pub lazy: bool,
    /// Added to the compile command of a solution in C or C++.
    pub compile_flags: Vec<String>,
    pub time_limit: Duration,
    pub memory_limit: Bytes,
    pub output_limit: Bytes,
    pub tool_time_limit: Duration,
    pub compile_time_limit: Duration,
    /// In the order in which they were given.
    pub languages: Vec<LanguageSetting>,
    /// If it is not given, that depends on whose program it is.
    pub sandbox: Option<bool>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub comparison: Comparison,
    pub checker: Option<Source>,
    pub interactor: Option<Source>,
    pub checker_args: Vec<String>,
    pub protocol: Protocol,
    pub checker_needs_answer: bool,
    /// The testlib points that are full marks.
    pub full_score: f64,
    /// The most runs of a multi-pass case.
    pub passes: usize,
    pub generator: Option<Source>,
    pub reference: Option<Source>,
    pub input_validator: Option<Source>,
    /// Subfolders of the cases, and their points.
    pub groups: Vec<(String, f64)>,
    pub objective: Option<Objective>,
    /// The systems that it runs on, as Rust names them. None means all.
    pub platforms: Vec<String>,
    pub url: Option<String>,
    /// It cannot be graded without an interactor.
    pub interactive: bool,
    /// The folder that a new problem is copied from.
    pub template: Option<PathBuf>,
    /// A received problem's name, with `{id}` and `{title}` to fill in.
    pub name_pattern: String,
    /// These three say what a bundle must fit. Their methods fill in what is not set.
    pub site: Option<&'static Site>,
    pub external_crates: Option<Vec<ExternalCrate>>,
    pub source_limit: Option<Bytes>,
    /// Hands a bundle to the judge, with `{file}` and `{url}` to fill in.
    pub submit_command: Option<CommandLine>,
    /// A warning for each key that its manifests have in a table which is not read.
    pub unread_keys: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            solution: None,
            cases_dir: "cases/{name}".to_owned(),
            checked: false,
            lazy: false,
            compile_flags: Vec::new(),
            time_limit: Duration::from_secs(2),
            memory_limit: Bytes::mib(256),
            output_limit: Bytes::mib(256),
            tool_time_limit: Duration::from_secs(10),
            compile_time_limit: Duration::from_secs(30),
            languages: Vec::new(),
            sandbox: None,
            input_file: None,
            output_file: None,
            comparison: Comparison::default(),
            checker: None,
            interactor: None,
            checker_args: Vec::new(),
            protocol: Protocol::Testlib,
            checker_needs_answer: true,
            full_score: 100.0,
            passes: 2,
            generator: None,
            reference: None,
            input_validator: None,
            groups: Vec::new(),
            objective: None,
            platforms: Vec::new(),
            url: None,
            interactive: false,
            template: None,
            name_pattern: "{title}".to_owned(),
            site: None,
            external_crates: None,
            source_limit: None,
            submit_command: None,
            unread_keys: Vec::new(),
        }
    }
}

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
    Jutge,
    /// That of the `vis` programs of heuristic contests.
    AtCoder,
}

impl Protocol {
    pub const ALL: [Self; 4] = [Self::Testlib, Self::Kattis, Self::Jutge, Self::AtCoder];

    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
            Self::Jutge => "jutge",
            Self::AtCoder => "atcoder",
        }
    }
}

impl Settings {
    /// Whether a case can be judged only if it has an expected output.
    pub fn needs_answers(&self) -> bool {
        self.interactor.is_none() && self.objective.is_none() && self.checker_needs_answer
    }

    pub fn lacks_interactor(&self) -> bool {
        self.interactive && self.interactor.is_none()
    }

    pub fn site(&self) -> Option<&'static Site> {
        self.site.or_else(|| Site::of_url(self.url.as_ref()?))
    }

    pub fn external_crates(&self) -> Vec<ExternalCrate> {
        self.external_crates.clone().or_else(|| self.site().map(Site::crates)).unwrap_or_default()
    }

    pub fn source_limit(&self) -> Option<u64> {
        self.source_limit.map(|limit| limit.0).or_else(|| self.site()?.source_limit)
    }

    /// The programs that take part in judging and in stress.
    pub fn tools(&self) -> impl Iterator<Item = (ToolRole, &Source)> {
        let tools = [
            (ToolRole::Checker, &self.checker),
            (ToolRole::Interactor, &self.interactor),
            (ToolRole::Generator, &self.generator),
            (ToolRole::Reference, &self.reference),
        ];
        tools.into_iter().filter_map(|(role, source)| Some((role, source.as_ref()?)))
    }

    /// Every setting that names a program.
    pub fn tools_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        let Self { checker, interactor, generator, reference, input_validator, .. } = self;
        [checker, interactor, generator, reference, input_validator].into_iter().flatten()
    }
}
