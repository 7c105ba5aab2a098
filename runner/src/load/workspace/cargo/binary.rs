//! A binary that is a problem: its settings, and the targets that cargo builds for it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use cargo_metadata::{Metadata, Package};
use regex_lite::Regex;

use super::folder_of;
use crate::base::text::short_path;
use crate::load::settings::{self, OfBinary};
use crate::model::{Settings, Target};

/// A package with one or more problems in it.
pub struct ProblemCrate {
    metadata: Arc<Metadata>,
    /// Its place among the metadata's packages.
    index: usize,
    /// Empty, unless it has a problem for each binary.
    short_names: Vec<String>,
    /// Read once, since a crate may have a thousand problems and a line for each in its manifest.
    settings: OnceLock<Result<CrateSettings, String>>,
}

struct CrateSettings {
    shared: Settings,
    of_binaries: Vec<OfBinary>,
}

impl ProblemCrate {
    pub fn new(metadata: Arc<Metadata>, index: usize, short_names: Vec<String>) -> Self {
        Self { metadata, index, short_names, settings: OnceLock::new() }
    }

    fn package(&self) -> &Package {
        &self.metadata.packages[self.index]
    }

    fn read_settings(&self, inherited: Settings) -> Result<CrateSettings> {
        let manifest = self.package().manifest_path.as_std_path();
        let shared = settings::with_manifest(inherited, manifest, "package")?;
        let of_binaries = settings::of_binaries(&shared, manifest)?;
        for OfBinary { name, line, .. } in &of_binaries {
            ensure!(
                self.short_names.contains(name),
                "{}:{line}: `bin.{name}` is not read: this crate has no problem that ends in /{name}",
                short_path(manifest)
            );
        }
        Ok(CrateSettings { shared, of_binaries })
    }

    /// Its binaries and examples.
    fn programs(&self) -> impl Iterator<Item = &cargo_metadata::Target> {
        self.package().targets.iter().filter(|target| target.is_bin() || target.is_example())
    }
}

pub struct Binary {
    owner: Arc<ProblemCrate>,
    own: cargo_metadata::Target,
    /// The `a` of `abc1/a`, if its crate has a problem for each binary.
    pub short_name: Option<String>,
}

impl Binary {
    pub fn new(
        owner: Arc<ProblemCrate>,
        own: cargo_metadata::Target,
        short_name: Option<String>,
    ) -> Self {
        Self { owner, own, short_name }
    }

    fn manifest(&self) -> &Path {
        self.owner.package().manifest_path.as_std_path()
    }

    pub fn main_file(&self) -> &Path {
        self.own.src_path.as_std_path()
    }

    /// Its own `url`, or else its crate's, or else the one that cargo-compete gave it.
    pub fn url(&self) -> Option<String> {
        let tables = &self.owner.package().metadata;
        let candidates = [
            &tables["judge"]["bin"][self.short_name.as_deref().unwrap_or_default()]["url"],
            &tables["judge"]["url"],
            &tables["cargo-compete"]["bin"][&self.own.name]["problem"],
        ];
        let url = candidates.into_iter().find_map(|url| url.as_str())?.trim();
        (!url.is_empty()).then(|| url.to_owned())
    }

    /// `inherited` is the workspace's, and so the same at each call.
    pub fn settings(&self, inherited: Settings) -> Result<Settings> {
        let read = || self.owner.read_settings(inherited).map_err(|error| format!("{error:#}"));
        let all =
            self.owner.settings.get_or_init(read).as_ref().map_err(|text| anyhow!("{text}"))?;
        let own = all.of_binaries.iter().find(|own| Some(&own.name) == self.short_name.as_ref());
        let mut settings = own.map_or(&all.shared, |own| &own.settings).clone();
        settings.url = self.url().or(settings.url);
        Ok(settings)
    }

    /// Its crate's folder, and those of the libraries that the crate has by path.
    pub fn source_folders(&self) -> Vec<PathBuf> {
        let mut folders = BTreeSet::from([folder_of(self.owner.package())]);
        let mut pending = vec![self.owner.package()];
        while let Some(package) = pending.pop() {
            for folder in package.dependencies.iter().filter_map(|used| used.path.as_deref()) {
                if folders.insert(folder.as_std_path()) {
                    let packages = self.owner.metadata.packages.iter();
                    pending.extend(packages.filter(|package| folder_of(package) == folder));
                }
            }
        }
        folders.into_iter().map(Path::to_owned).collect()
    }

    /// Whether a Rust `file` in its crate's folder is a module, and not the start of a program.
    ///
    /// A macro may write a program's `main`. So only a file that lies where modules do, under a
    /// `src` or beside the binary's own source, is taken for one by its lack of a `main`.
    pub fn has_module(&self, file: &Path) -> bool {
        let in_crate = file.strip_prefix(folder_of(self.owner.package())).unwrap_or(file);
        let is_among_modules = in_crate.iter().any(|part| part == "src")
            || self.main_file().parent().is_some_and(|folder| file.starts_with(folder));
        let main = Regex::new(r"\bfn\s+main\s*\(").expect("the pattern is valid");
        is_among_modules
            && self.program_in(file).is_none()
            && fs::read_to_string(file).is_ok_and(|code| !main.is_match(&code))
    }

    /// The crate's binary or example of that name.
    pub fn target_named(&self, name: &OsStr) -> Option<Target> {
        let program = self.owner.programs().find(|program| name == program.name.as_str())?;
        Some(self.target(program))
    }

    /// What cargo builds for the program that starts in `file`, if that is Rust.
    pub fn target_in(&self, file: &Path) -> Option<Target> {
        if file == self.main_file() {
            return Some(self.target(&self.own));
        }
        if file.extension()? != "rs" {
            return None;
        }
        Some(match self.program_in(file) {
            Some(program) => self.target(program),
            None => Target { main_file: Some(file.to_owned()), ..self.target(&self.own) },
        })
    }

    /// The binary or example of the crate that starts in `file`, by whatever way that is reached.
    fn program_in(&self, file: &Path) -> Option<&cargo_metadata::Target> {
        let file = file.canonicalize().ok()?;
        self.owner
            .programs()
            .find(|program| program.src_path.canonicalize().is_ok_and(|f| f == file))
    }

    fn target(&self, program: &cargo_metadata::Target) -> Target {
        let metadata = &self.owner.metadata;
        Target {
            workspace: metadata.workspace_root.clone().into(),
            output_folder: metadata.target_directory.clone().into(),
            manifest: self.manifest().to_owned(),
            package: self.owner.package().id.repr.clone(),
            name: program.name.clone(),
            is_example: program.is_example(),
            siblings: self.owner.programs().map(|program| program.name.clone()).collect(),
            main_file: None,
            folders: self.source_folders(),
        }
    }
}
