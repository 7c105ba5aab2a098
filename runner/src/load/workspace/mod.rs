//! Finds the Cargo workspace around the current folder, and the problems in it.

pub mod metadata;
mod problem;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use problem::add_labelled_solutions;

use self::metadata::{Metadata, Package, PackageTarget};
use super::settings;
use crate::base::Cancel;
use crate::base::text::{clipped, probably_meant, short_path};
use crate::model::Settings;

const WITHOUT_A_WORKSPACE: &str =
    "To grade a program without a workspace: runner judge CASES_DIR -- COMMAND";

pub struct Workspace {
    pub metadata: Metadata,
    /// In natural order of their names.
    pub members: Vec<Member>,
}

/// A package under `problems/` with a binary target, which makes it a problem.
pub struct Member {
    /// The name of its folder.
    pub name: String,
    pub package: Package,
}

impl Workspace {
    pub fn find(cancel: &Cancel) -> Result<Self> {
        Self::load(&Self::locate()?, cancel)
    }

    /// The folder to ask cargo about.
    pub fn locate() -> Result<PathBuf> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        // A crate that lies in the workspace without being a member must not hide it.
        let manifests = || here.ancestors().filter(|folder| folder.join("Cargo.toml").is_file());
        let laid_out = manifests().find(|folder| folder.join("problems").is_dir());
        let Some(folder) = laid_out.or(manifests().next()) else {
            bail!(
                "no workspace here: looked for a Cargo.toml beside a problems/ folder in {} and \
                 above it\n{WITHOUT_A_WORKSPACE}",
                here.display()
            );
        };
        Ok(folder.to_owned())
    }

    pub fn load(folder: &Path, cancel: &Cancel) -> Result<Self> {
        let metadata = Metadata::read(folder, None, cancel)?;
        let home = metadata.workspace_root.join("problems");
        let as_problem = |package: &Package| {
            let folder = package.folder();
            let name = folder.file_name()?.to_str()?.to_owned();
            (folder.starts_with(&home) && package.targets.iter().any(|target| target.is("bin")))
                .then(|| Member { name, package: package.clone() })
        };
        let mut members: Vec<_> = metadata.packages.iter().filter_map(as_problem).collect();
        members.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        if let Some([a, b]) = members.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let (first, second) = (short_path(a.folder()), short_path(b.folder()));
            bail!("{first} and {second} would share their cases: rename one of the folders");
        }
        Ok(Self { metadata, members })
    }

    pub fn root(&self) -> &Path {
        &self.metadata.workspace_root
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.root().join("cases")
    }

    pub fn names(&self) -> Vec<&str> {
        self.members.iter().map(|problem| problem.name.as_str()).collect()
    }

    /// The problem of that name. `problems/NAME/`, as a shell completes it, will do too.
    pub fn member(&self, typed: &str) -> Result<&Member> {
        let name = Path::new(typed).file_name().and_then(|name| name.to_str()).unwrap_or(typed);
        if let Some(problem) = self.members.iter().find(|problem| problem.name == name) {
            return Ok(problem);
        }
        self.require_problems()?;
        match probably_meant(name, self.names()) {
            Some(meant) => bail!("no problem is named `{name}`; did you mean `{meant}`?"),
            None => {
                let names = clipped(&self.names().join(", "), 200);
                bail!("no problem is named `{name}`; the problems are {names}")
            }
        }
    }

    /// The named problems in natural order, or all of them if none is named.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Member>> {
        self.require_problems()?;
        let named = names.iter().map(|name| Ok(&self.member(name)?.name));
        let named = named.collect::<Result<BTreeSet<_>>>()?;
        Ok(self.members.iter().filter(|p| named.is_empty() || named.contains(&p.name)).collect())
    }

    fn require_problems(&self) -> Result<()> {
        ensure!(
            !self.members.is_empty(),
            "no problems here: looked for workspace members with a binary under {}\n\
             To start one: runner new NAME\n{WITHOUT_A_WORKSPACE}",
            self.root().join("problems").display()
        );
        Ok(())
    }

    /// The defaults, overridden by the workspace's manifest.
    pub fn settings(&self) -> Result<Settings> {
        let manifest = self.root().join("Cargo.toml");
        settings::with_manifest(Settings::default(), &manifest, "workspace")
    }

    /// The folders whose sources go into a problem: its own and those of its path dependencies.
    pub fn source_folders<'a>(&'a self, problem: &'a Member) -> BTreeSet<&'a Path> {
        let mut folders = BTreeSet::from([problem.folder()]);
        let mut pending = vec![&problem.package];
        while let Some(package) = pending.pop() {
            for folder in package.dependencies.iter().filter_map(|used| used.path.as_deref()) {
                if folders.insert(folder) {
                    let members = self.metadata.packages.iter();
                    pending.extend(members.filter(|p| p.folder() == folder));
                }
            }
        }
        folders
    }
}

impl Member {
    pub fn manifest(&self) -> &Path {
        &self.package.manifest_path
    }

    pub fn folder(&self) -> &Path {
        self.package.folder()
    }

    /// The workspace's settings, overridden by the problem's manifest.
    pub fn settings(&self, inherited: Settings) -> Result<Settings> {
        settings::with_manifest(inherited, self.manifest(), "package")
    }

    /// The only binary, else `default-run`, else the one named like the package.
    pub fn solution(&self) -> Result<&PackageTarget> {
        let binaries: Vec<_> = self.package.targets.iter().filter(|t| t.is("bin")).collect();
        if let [only] = binaries[..] {
            return Ok(only);
        }
        let wanted = self.package.default_run.as_deref().unwrap_or(&self.package.name);
        binaries.into_iter().find(|target| target.name == wanted).with_context(|| {
            let manifest = short_path(self.manifest());
            format!("{manifest}: several binaries could be the solution; set `default-run`")
        })
    }

    /// The binary or example of that name.
    pub fn target(&self, name: &str) -> Option<&PackageTarget> {
        let mut runnable = self.package.targets.iter().filter(|t| t.is_runnable());
        runnable.find(|target| target.name == name)
    }
}
