//! Decides what becomes of each crate that the solution depends on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Artifact, BuildScript, PackageId};

use super::cfg::Cfg;
use super::libraries::{Libraries, Library};
use super::package::{CratePackage, Dependency};
use crate::base::Cancel;
use crate::compile::cargo;
use crate::model::{Edition, ExternalCrate, Settings, Target};

/// An index into the list of crates.
pub type CrateId = usize;

/// The solution comes first, and the rest are the libraries to inline.
pub const SOLUTION: CrateId = 0;

pub struct Crate {
    pub name: String,
    pub package: CratePackage,
    /// Whether it comes from a registry or from git.
    pub is_third_party: bool,
    pub root_file: PathBuf,
    /// Where its build script writes.
    pub out_dir: Option<PathBuf>,
    pub edition: Edition,
    pub cfg: Cfg,
    /// Its dependencies, by the names that its code knows them by.
    pub externs: BTreeMap<String, Extern>,
}

/// What becomes of a dependency.
#[derive(Clone, PartialEq)]
pub enum Extern {
    /// It is inlined as a module.
    Library(CrateId),
    Provided(Provided),
    /// One that the judge lacks, by its package's name. It cannot be inlined.
    ProceduralMacro(String),
}

/// A crate that the judge provides.
#[derive(Clone, PartialEq)]
pub struct Provided {
    pub name: String,
    pub package_id: PackageId,
    /// The one that was built here.
    pub version: Version,
    pub judges: ExternalCrate,
}

/// A procedural macro that the judge lacks.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct AbsentMacro<'a> {
    /// What the code calls it.
    pub name: &'a str,
    pub package: &'a str,
}

/// Builds `binary`, and gives its crate and then the libraries to inline.
pub fn graph(binary: &Target, settings: &Settings, cancel: &Cancel) -> Result<Vec<Crate>> {
    let built = cargo::products(binary, None, cancel)?;
    let solution = built.artifacts.iter().find(|artifact| artifact.executable.is_some());
    let solution = solution.context("cargo built no binary")?;
    let libraries = Libraries::new(&built.artifacts, solution)?;

    // Each crate adds its libraries to the end of the queue, so a place in it is a `CrateId`.
    let mut queue = vec![solution];
    let mut crates = Vec::new();
    while let Some(&artifact) = queue.get(crates.len()) {
        let mut krate = Crate::new(artifact, &built.scripts)?;
        // A binary sees its package's library, and so may that library's exported macros.
        if let Some(own) = libraries.beside(artifact) {
            krate.externs.insert(crate_name(own.artifact), inline(own.artifact, &mut queue));
        }
        for dependency in &krate.package.dependencies {
            let Some(library) = libraries.meant_by(dependency, &krate.package)? else { continue };
            let fate = if let Some(provided) = provided_by_judge(library, dependency, settings) {
                Extern::Provided(provided)
            } else if library.artifact.target.is_proc_macro() {
                Extern::ProceduralMacro(library.package.name.clone())
            } else {
                inline(library.artifact, &mut queue)
            };
            let name = dependency.rename.clone().unwrap_or(crate_name(library.artifact));
            krate.externs.insert(name, fate);
        }
        crates.push(krate);
    }
    Ok(crates)
}

fn inline<'a>(library: &'a Artifact, queue: &mut Vec<&'a Artifact>) -> Extern {
    if let Some(id) = queue.iter().position(|&known| known == library) {
        return Extern::Library(id);
    }
    queue.push(library);
    Extern::Library(queue.len() - 1)
}

fn provided_by_judge(
    library: &Library,
    dependency: &Dependency,
    settings: &Settings,
) -> Option<Provided> {
    // One's own library may happen to have the name of a crate on the site's list. It stays outside
    // only if the user has listed it.
    let is_own = dependency.path.is_some() && !library.artifact.target.is_proc_macro();
    if is_own && settings.external_crates.is_none() {
        return None;
    }
    let mut listed = settings.external_crates().into_iter();
    Some(Provided {
        judges: listed.find(|listed| is_same_package(&listed.name, &library.package.name))?,
        name: crate_name(library.artifact),
        package_id: library.artifact.package_id.clone(),
        version: library.package.version.clone(),
    })
}

impl Crate {
    fn new(artifact: &Artifact, scripts: &[BuildScript]) -> Result<Crate> {
        let script = scripts.iter().find(|script| script.package_id == artifact.package_id);
        let features = artifact.features.iter().map(|feature| format!("feature=\"{feature}\""));
        let set_by_script = script.into_iter().flat_map(|script| script.cfgs.iter().cloned());
        let name = crate_name(artifact);
        let year = artifact.target.edition.as_str();
        Ok(Crate {
            package: CratePackage::read(artifact.manifest_path.as_std_path())?,
            is_third_party: !artifact.package_id.repr.contains("path+file:"),
            root_file: artifact.target.src_path.clone().into(),
            out_dir: script.map(|script| script.out_dir.clone().into()),
            edition: year.parse().map_err(|why| anyhow!("{name} is in edition {year}: {why}"))?,
            cfg: Cfg { options: features.chain(set_by_script).collect() },
            externs: BTreeMap::new(),
            name,
        })
    }
}

impl Provided {
    /// The judge's version, if it is known and is not the one that was built here.
    pub fn judges_other_version(&self) -> Option<&str> {
        let judges = self.judges.version.as_deref()?;
        let exactly = VersionReq::parse(&format!("={judges}"));
        let is_same = exactly.is_ok_and(|exactly| exactly.matches(&self.version));
        (!is_same).then_some(judges)
    }
}

fn crate_name(artifact: &Artifact) -> String {
    artifact.target.name.replace('-', "_")
}

/// Whether a registry would take two names for one package's.
fn is_same_package(a: &str, b: &str) -> bool {
    a.replace('-', "_").eq_ignore_ascii_case(&b.replace('-', "_"))
}

/// The judge's crates that any of `crates` depends on, once each.
pub fn provided(crates: &[Crate]) -> Vec<&Provided> {
    let mut found = Vec::new();
    for fate in crates.iter().flat_map(|krate| krate.externs.values()) {
        if let Extern::Provided(provided) = fate
            && !found.contains(&provided)
        {
            found.push(provided);
        }
    }
    found
}

pub fn absent_macros(crates: &[Crate]) -> BTreeSet<AbsentMacro<'_>> {
    let mut found = BTreeSet::new();
    for (name, fate) in crates.iter().flat_map(|krate| &krate.externs) {
        if let Extern::ProceduralMacro(package) = fate {
            found.insert(AbsentMacro { name, package });
        }
    }
    found
}
