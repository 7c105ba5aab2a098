//! The data folder: its cases, and the configuration that each inherits.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use super::flags::{self, Args};
use super::metadata::{Keys, Metadata, Version};
use crate::model::{Case, Settings, Tested, ToolTest};
use crate::packages::Files;
use crate::packages::yaml::{self, Node};

const LEGACY_FILE: &str = "testdata.yaml";
const CURRENT_FILE: &str = "test_group.yaml";
const GROUP_KEYS: Keys = Keys {
    both: "",
    legacy: "on_reject grading grader_flags input_validator_flags output_validator_flags \
             accept_score reject_score range",
    current: "max_score score_aggregation require_pass args input_validator_args \
              output_validator_args input_visualizer_args output_visualizer_args full_feedback \
              hint description",
};
const CASE_KEYS: Keys = Keys {
    both: "args input_validator_args output_validator_args input_visualizer_args \
           output_visualizer_args full_feedback hint description",
    legacy: "input_validator_flags output_validator_flags",
    current: "",
};
const JUDGED: [&str; 2] = ["sample", "secret"];
const TESTS_OF_TOOLS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];
const DEEPEST: usize = 16;

/// The files that apply in some place, the nearest last.
#[derive(Clone, Default)]
pub struct Config(Vec<Rc<Node>>);

impl Config {
    /// The nearest value of a key that has any of these spellings.
    pub fn get(&self, keys: &[&str]) -> Option<&Node> {
        self.0.iter().rev().find_map(|file| keys.iter().find_map(|key| file.get(key)))
    }
}

pub struct Entry {
    pub case: Case,
    pub config: Config,
}

pub enum Item {
    Case(Entry),
    Folder(Folder),
}

pub struct Folder {
    /// Its path below `data`.
    pub name: String,
    /// Its own testdata.yaml or test_group.yaml.
    pub own: Option<Rc<Node>>,
    pub has_legacy_file: bool,
    pub config: Config,
    pub items: Vec<Item>,
}

struct Reader<'a> {
    files: &'a mut Files,
    metadata: &'a Metadata,
    settings: &'a Settings,
}

impl Folder {
    pub fn read(files: &mut Files, metadata: &Metadata, settings: &Settings) -> Result<Self> {
        Reader { files, metadata, settings }.folder("data", Config::default())
    }

    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder),
            Item::Case(_) => None,
        })
    }

    pub fn judged_folders(&self) -> impl Iterator<Item = &Self> {
        self.folders().filter(|folder| folder.is_judged())
    }

    pub fn is_judged(&self) -> bool {
        self.name.split('/').next().is_some_and(|top| JUDGED.contains(&top))
    }

    /// Every case in it and below it.
    pub fn entries(&self) -> Vec<&Entry> {
        let entries = self.items.iter().flat_map(|item| match item {
            Item::Case(entry) => vec![entry],
            Item::Folder(folder) => folder.entries(),
        });
        entries.collect()
    }

    pub fn judged(&self) -> Vec<&Entry> {
        self.judged_folders().flat_map(Self::entries).collect()
    }

    pub fn tool_tests(&self, files: &Files) -> Result<Vec<ToolTest>> {
        let mut tests = Vec::new();
        for folder in self.folders().filter(|folder| TESTS_OF_TOOLS.contains(&&*folder.name)) {
            for Entry { case, .. } in folder.entries() {
                let test = |tested, is_valid| ToolTest { case: case.clone(), tested, is_valid };
                tests.push(test(Tested::Input, folder.name != "invalid_input"));
                if folder.name != "invalid_input" {
                    let output = files.file(&format!("{}.out", case.name))?;
                    tests.push(test(Tested::Output(output), folder.name == "valid_output"));
                }
            }
        }
        Ok(tests)
    }
}

impl Reader<'_> {
    fn folder(&mut self, path: &str, mut config: Config) -> Result<Folder> {
        let is_shallow = path.matches('/').count() < DEEPEST;
        ensure!(is_shallow, "{}: nested more than {DEEPEST} deep", self.files.show(path));
        let names = self.files.list(path)?;
        let present = HashSet::<&str>::from_iter(names.iter().map(|name| &**name));
        let own = self.group_file(path, &present)?;
        config.0.extend(own.clone());
        let settings = self.settings_under(&config)?;

        let mut items = Vec::new();
        for name in names.iter().filter(|name| !name.starts_with('-')) {
            let below = format!("{path}/{name}");
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
            let has = |extension: &str| present.contains(&*format!("{stem}.{extension}"));
            let is_known = JUDGED.contains(&&**name) || TESTS_OF_TOOLS.contains(&&**name);
            if path == "data" && !is_known {
                self.leave_aside(&below)?;
            } else if extension == "files" && has("in") {
                bail!("{}: files that come with a case are not supported", self.files.show(&below));
            } else if self.files.has_folder(&below) {
                items.push((&**name, Item::Folder(self.folder(&below, config.clone())?)));
            } else if extension == "in" {
                let entry = self.case(&format!("{path}/{stem}"), has, &config, &settings)?;
                items.push((stem, Item::Case(entry)));
            } else if extension == "ans" && !has("in") && !has("interaction") {
                let shown = self.files.show(&below);
                self.files.report(anyhow!("{shown}: is an expected output with no input"));
            }
        }
        items.sort_by_key(|item| item.0);
        Ok(Folder {
            name: path.strip_prefix("data/").unwrap_or_default().to_owned(),
            has_legacy_file: own.is_some() && present.contains(LEGACY_FILE),
            items: items.into_iter().map(|item| item.1).collect(),
            own,
            config,
        })
    }

    fn leave_aside(&mut self, path: &str) -> Result<()> {
        let is_input = |name: &str| name.ends_with(".in");
        let is_folder = self.files.has_folder(path) && self.files.path(path).is_ok();
        if is_input(path) || (is_folder && self.files.list(path)?.iter().any(|n| is_input(n))) {
            self.files.warn(path, "not judged, as it is in neither data/sample nor data/secret");
        }
        Ok(())
    }

    fn group_file(&mut self, folder: &str, present: &HashSet<&str>) -> Result<Option<Rc<Node>>> {
        let version = self.metadata.version;
        let (name, misplaced) = match version {
            Version::Legacy => (LEGACY_FILE, CURRENT_FILE),
            Version::Draft if present.contains(LEGACY_FILE) => (LEGACY_FILE, CURRENT_FILE),
            _ => (CURRENT_FILE, LEGACY_FILE),
        };
        ensure!(
            !present.contains(misplaced),
            "{}: this {} package would read {name} here",
            self.files.show(&format!("{folder}/{misplaced}")),
            version.name()
        );
        let path = format!("{folder}/{name}");
        present.contains(name).then(|| self.config_file(&path, &GROUP_KEYS)).transpose()
    }

    fn config_file(&mut self, path: &str, keys: &Keys) -> Result<Rc<Node>> {
        let text = self.metadata.constants.fill(&self.files.text(path)?);
        let node = yaml::parse(text.as_bytes(), &self.files.show(path))?;
        if let Some(grading) = node.get("grading")
            && grading.text()? != "default"
        {
            bail!(grading.error("is not `default`, and custom graders are not supported"));
        }
        self.files.report_unknown_keys(&node, &self.metadata.version.keys(keys))?;
        Ok(Rc::new(node))
    }

    /// The settings of a case under `config`, unless they are the problem's.
    fn settings_under(&self, config: &Config) -> Result<Option<Arc<Settings>>> {
        let Some(args) = config.get(&["output_validator_args", "output_validator_flags"]) else {
            return Ok(None);
        };
        let args = self.metadata.validator_flags()?.and(args.get("flags").or(Some(args)))?;
        Ok(Some(Arc::new(flags::apply(&args, self.settings.clone())?)))
    }

    fn case(
        &mut self,
        name: &str,
        has: impl Fn(&str) -> bool,
        config: &Config,
        settings: &Option<Arc<Settings>>,
    ) -> Result<Entry> {
        let (mut config, mut settings) = (config.clone(), settings.clone());
        if has("yaml") {
            config.0.push(self.config_file(&format!("{name}.yaml"), &CASE_KEYS)?);
            settings = self.settings_under(&config)?;
        }
        let file = |extension| self.files.file(&format!("{name}.{extension}"));
        let expected = ["ans", "out"].into_iter().find(|extension| has(extension));
        let case = Case {
            settings,
            args: Args::default().and(config.get(&["args"]))?.words(),
            ..Case::new(name.to_owned(), file("in")?, expected.map(file).transpose()?)
        };
        Ok(Entry { case, config })
    }
}
