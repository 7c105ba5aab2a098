//! Reads the data folder from the package's files.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::{DataCase, DataFolder, DataItem, InheritedKeys, JUDGED, TESTS_OF_TOOLS};
use crate::model::{Case, Settings};
use crate::packages::PackageFiles;
use crate::packages::kattis::arguments::ValidatorArgs;
use crate::packages::kattis::metadata::{KnownKeys, Metadata, Version};
use crate::packages::kattis::names;
use crate::packages::kattis::programs::has_valid_name;
use crate::packages::yaml::{self, Node};

const LEGACY_FILE: &str = "testdata.yaml";
const CURRENT_FILE: &str = "test_group.yaml";
const GROUP_KEYS: KnownKeys = KnownKeys {
    both: "",
    legacy: "on_reject grading grader_flags input_validator_flags output_validator_flags \
             accept_score reject_score range",
    current: "max_score score_aggregation require_pass args input_validator_args \
              output_validator_args input_visualizer_args output_visualizer_args full_feedback \
              hint description",
};
const CASE_KEYS: KnownKeys = KnownKeys {
    both: "args input_validator_args output_validator_args input_visualizer_args \
           output_visualizer_args full_feedback hint description",
    legacy: "input_validator_flags output_validator_flags",
    current: "",
};
const DEEPEST: usize = 16;

pub struct DataReader<'a> {
    pub files: &'a mut PackageFiles,
    pub metadata: &'a Metadata,
    pub settings: &'a Settings,
}

/// The folder that is being read.
struct Place<'a> {
    path: &'a str,
    /// The names in it.
    present: HashSet<&'a str>,
    keys: InheritedKeys,
    /// Those of its cases, unless they are the problem's.
    settings: Option<Arc<Settings>>,
}

impl Place<'_> {
    fn has(&self, stem: &str, extension: &str) -> bool {
        self.present.contains(&*format!("{stem}.{extension}"))
    }
}

impl DataReader<'_> {
    pub fn folder(&mut self, path: &str, mut keys: InheritedKeys) -> Result<DataFolder> {
        let is_shallow = path.matches('/').count() < DEEPEST;
        ensure!(is_shallow, "{}: nested more than {DEEPEST} deep", self.files.show(path));
        let names = self.valid_names(path)?;
        let present: HashSet<&str> = names.iter().map(String::as_str).collect();
        let own_file = self.group_file(path, &present)?;
        keys.0.extend(own_file.clone());
        let place = Place { path, present, settings: self.settings_under(&keys)?, keys };

        // Cases and folders are judged in the order of their names, without any extension.
        let mut named_items = Vec::new();
        for name in &names {
            let below = format!("{path}/{name}");
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
            let is_known = JUDGED.contains(&&**name) || TESTS_OF_TOOLS.contains(&&**name);
            if path == "data" && !is_known {
                self.leave_aside(&below)?;
                if ["yaml", "yml"].contains(&extension) {
                    self.report_if_unread(name, &place);
                }
            } else if extension == "files" && place.has(stem, "in") {
                // It is read with its case.
            } else if self.files.has_folder(&below) {
                let folder = self.folder(&below, place.keys.clone())?;
                named_items.push((&**name, DataItem::Folder(folder)));
            } else if extension == "in" {
                named_items.push((stem, DataItem::Case(self.case(stem, &place)?)));
            } else if extension == "ans"
                && !place.has(stem, "in")
                && !place.has(stem, "interaction")
            {
                let shown = self.files.show(&below);
                self.files.report(anyhow!("{shown}: is an expected output with no input"));
            } else {
                self.report_if_unread(name, &place);
            }
        }
        named_items.sort_by_key(|(name, _)| *name);
        Ok(DataFolder {
            name: path.strip_prefix("data/").unwrap_or_default().to_owned(),
            has_legacy_file: place.present.contains(LEGACY_FILE),
            items: named_items.into_iter().map(|(_, item)| item).collect(),
            own_file,
            keys: place.keys,
        })
    }

    /// The names in a folder that the format allows. Any other input or folder gets a warning.
    fn valid_names(&mut self, folder: &str) -> Result<Vec<String>> {
        let mut valid = Vec::new();
        for name in self.files.list(folder)? {
            let path = format!("{folder}/{name}");
            if names::is_valid(&name) {
                valid.push(name);
            } else if name.ends_with(".in") || self.files.has_folder(&path) {
                self.files.warn(&path, names::IGNORED);
            }
        }
        Ok(valid)
    }

    /// Notes and pictures may lie among the cases, but these files were meant for the judging.
    fn report_if_unread(&mut self, name: &str, place: &Place) {
        let path = format!("{}/{name}", place.path);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let has_case = place.has(stem, "in") || place.has(stem, "interaction");
        let is_read =
            [LEGACY_FILE, CURRENT_FILE].contains(&name) || (extension == "yaml" && has_case);
        if extension.is_empty() && !self.files.root.join(&path).exists() {
            let shown = self.files.show(&path);
            self.files.report(anyhow!("{shown}: is a link to nothing, so cases may be missing"));
        } else if !is_read && ["in", "yaml", "yml"].contains(&&*extension.to_lowercase()) {
            self.files.warn(&path, "not read, as the format has no file of this name");
        }
    }

    /// Warns if something directly in `data` is or holds an input.
    fn leave_aside(&mut self, path: &str) -> Result<()> {
        let mut has_input = path.ends_with(".in");
        if self.files.has_folder(path) && self.files.path(path).is_ok() {
            let names = self.files.list(path)?;
            let is_input = |name: &String| {
                name.ends_with(".in") || self.files.has_folder(&format!("{path}/{name}"))
            };
            has_input |= names.iter().any(is_input);
        }
        if has_input {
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
        if !present.contains(name) {
            return Ok(None);
        }
        self.yaml_file(&format!("{folder}/{name}"), &GROUP_KEYS).map(Some)
    }

    fn yaml_file(&mut self, path: &str, known: &KnownKeys) -> Result<Rc<Node>> {
        let text = self.metadata.constants.fill(&self.files.text(path)?);
        let node = yaml::parse(text.as_bytes(), &self.files.show(path))?;
        self.files.report_unknown_keys(&node, &known.of(self.metadata.version))?;
        Ok(Rc::new(node))
    }

    /// The settings of a case that has these keys, unless they are the problem's.
    fn settings_under(&self, keys: &InheritedKeys) -> Result<Option<Arc<Settings>>> {
        let Some(given) = keys.get(&["output_validator_args", "output_validator_flags"]) else {
            return Ok(None);
        };
        // The legacy format also allows `{name: VALIDATOR, flags: WORDS}`.
        let words = given.get("flags").unwrap_or(given);
        let args = self.metadata.validator_flags()?.and(Some(words))?;
        Ok(Some(Arc::new(args.apply_to(self.settings.clone())?)))
    }

    fn case(&mut self, stem: &str, place: &Place) -> Result<DataCase> {
        let name = format!("{}/{stem}", place.path);
        let path = |extension: &str| format!("{name}.{extension}");
        let answer = ["ans", "out"].into_iter().find(|extension| place.has(stem, extension));
        let expected = answer.map(|extension| self.files.file(&path(extension))).transpose()?;
        let mut case = Case::new(name.clone(), self.files.file(&path("in"))?, expected);

        let mut keys = place.keys.clone();
        case.settings = place.settings.clone();
        if place.has(stem, "yaml") {
            keys.0.push(self.yaml_file(&path("yaml"), &CASE_KEYS)?);
            case.settings = self.settings_under(&keys)?;
        }
        case.args = ValidatorArgs::default().and(keys.get(&["args"]))?.words();
        if place.has(stem, "files") {
            case.files = self.files.files_below(&path("files"))?;
            case.files.retain(has_valid_name);
        }
        Ok(DataCase { case, keys })
    }
}
