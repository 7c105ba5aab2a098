//! The data folder as a tree: its cases, and the keys that each inherits.

mod reader;

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::metadata::Metadata;
use crate::load::cases;
use crate::load::solutions::name_of;
use crate::model::{Case, Settings, Tested, ToolTest};
use crate::packages::PackageFiles;
use crate::packages::yaml::Node;

const JUDGED: [&str; 2] = ["sample", "secret"];
const TESTS_OF_TOOLS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// The YAML files that apply to a folder or a case, the nearest last.
#[derive(Clone, Default)]
pub struct InheritedKeys(Vec<Rc<Node>>);

impl InheritedKeys {
    /// The nearest value of a key that has any of these spellings.
    pub fn get(&self, spellings: &[&str]) -> Option<&Node> {
        self.0.iter().rev().find_map(|file| spellings.iter().find_map(|key| file.get(key)))
    }
}

pub struct DataCase {
    pub case: Case,
    pub keys: InheritedKeys,
}

pub enum DataItem {
    Case(DataCase),
    Folder(DataFolder),
}

#[derive(Default)]
pub struct DataFolder {
    /// Its path below `data`.
    pub name: String,
    /// Its testdata.yaml or test_group.yaml.
    pub own_file: Option<Rc<Node>>,
    /// That file is a testdata.yaml.
    pub has_legacy_file: bool,
    pub keys: InheritedKeys,
    /// In the order of judging.
    pub items: Vec<DataItem>,
}

impl DataFolder {
    pub fn read(
        files: &mut PackageFiles,
        metadata: &Metadata,
        settings: &Settings,
    ) -> Result<Self> {
        reader::DataReader { files, metadata, settings }.folder("data", InheritedKeys::default())
    }

    /// The cases of a package that has no data folder, as if they lay in data/secret.
    pub fn read_flat(files: &mut PackageFiles) -> Result<Self> {
        let mut found = cases::in_folder(&files.root, &mut files.remarks.errors);
        cases::refuse_unpaired(&mut found, &mut files.remarks.errors);
        let mut secret = Self { name: "secret".to_owned(), ..Self::default() };
        for case in found {
            for path in [&case.input].into_iter().chain(&case.expected) {
                files.file(&name_of(path.strip_prefix(&files.root)?))?;
            }
            secret.items.push(DataItem::Case(DataCase { case, keys: InheritedKeys::default() }));
        }
        Ok(Self { items: vec![DataItem::Folder(secret)], ..Self::default() })
    }

    pub fn own_key(&self, key: &str) -> Option<&Node> {
        self.own_file.as_ref()?.get(key)
    }

    /// Each place, in its file or in one below it, that has one of these keys.
    pub fn keys_anywhere(&self, keys: &[&str]) -> Vec<&Node> {
        let mut found = Vec::new();
        for folder in self.all() {
            found.extend(keys.iter().filter_map(|key| folder.own_key(key)));
        }
        found
    }

    /// The folders directly in it.
    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| match item {
            DataItem::Folder(folder) => Some(folder),
            DataItem::Case(_) => None,
        })
    }

    /// Itself and every folder below it.
    pub fn all(&self) -> Vec<&Self> {
        let mut all = vec![self];
        all.extend(self.folders().flat_map(Self::all));
        all
    }

    pub fn judged_folders(&self) -> impl Iterator<Item = &Self> {
        self.folders().filter(|folder| folder.is_judged())
    }

    pub fn is_judged(&self) -> bool {
        self.name.split('/').next().is_some_and(|top| JUDGED.contains(&top))
    }

    /// Every case in it and below it.
    pub fn cases(&self) -> Vec<&DataCase> {
        let mut cases = Vec::new();
        for item in &self.items {
            match item {
                DataItem::Case(case) => cases.push(case),
                DataItem::Folder(folder) => cases.extend(folder.cases()),
            }
        }
        cases
    }

    pub fn judged_cases(&self) -> Vec<&DataCase> {
        self.judged_folders().flat_map(Self::cases).collect()
    }

    pub fn tool_tests(&self, files: &mut PackageFiles) -> Vec<ToolTest> {
        let mut tests = Vec::new();
        for folder in self.folders().filter(|folder| TESTS_OF_TOOLS.contains(&&*folder.name)) {
            for DataCase { case, .. } in folder.cases() {
                let test = |tested, is_valid| ToolTest { case: case.clone(), tested, is_valid };
                tests.push(test(Tested::Input, folder.name != "invalid_input"));
                if folder.name != "invalid_input"
                    && let Some(output) = files.for_verifying(|files| tested_output(case, files))
                {
                    tests.push(test(Tested::Output(output), folder.name == "valid_output"));
                }
            }
        }
        tests
    }
}

/// A `.out` stands in for a missing `.ans` elsewhere, but here it would be checked against itself.
fn tested_output(case: &Case, files: &PackageFiles) -> Result<PathBuf> {
    let (output, answer) = (format!("{}.out", case.name), format!("{}.ans", case.name));
    ensure!(files.has(&answer), "{}: it has no .ans to be checked against", files.show(&output));
    files.file(&output)
}
