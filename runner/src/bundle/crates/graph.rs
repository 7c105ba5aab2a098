//! Decides what becomes of each crate that the solution depends on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};

use super::cargo::{Artifact, Build};
use super::cfg::Cfg;
use super::package::{Dependency, Package};
use crate::model::{Edition, ExternalCrate, Settings};

/// An index into the list of crates.
pub type CrateId = usize;

/// The solution comes first, and the rest are the libraries to inline.
pub const SOLUTION: CrateId = 0;

pub struct Crate {
    pub name: String,
    pub package: Package,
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

#[derive(Clone, PartialEq)]
pub enum Extern {
    Library(CrateId),
    Provided(Provided),
    /// One that the judge lacks, by its package's name. It cannot be inlined.
    ProceduralMacro(String),
}

/// A crate that the judge provides.
#[derive(Clone, PartialEq)]
pub struct Provided {
    pub name: String,
    pub package_id: String,
    pub version: String,
    pub judges: ExternalCrate,
}

pub fn graph<'a>(build: &'a Build, settings: &Settings) -> Result<Vec<Crate>> {
    let externals = settings.external_crates();
    let (binaries, libraries): (Vec<_>, Vec<_>) =
        build.artifacts.iter().partition(|artifact| artifact.executable.is_some());
    let binary = *binaries.first().context("cargo built no binary")?;
    let libraries = libraries.into_iter().map(|it| Ok((it, Package::read(&it.manifest_path)?)));
    let libraries: Vec<(&Artifact, Package)> = libraries.collect::<Result<_>>()?;

    let (mut inlined, mut crates) = (vec![binary], Vec::new());
    while let Some(&artifact) = inlined.get(crates.len()) {
        let mut krate = Crate::new(artifact, build)?;
        let mut inline = |library: &'a Artifact| {
            let known = inlined.iter().position(|known| std::ptr::eq(*known, library));
            Extern::Library(known.unwrap_or_else(|| {
                inlined.push(library);
                inlined.len() - 1
            }))
        };
        // A binary sees its package's library, and so may that library's exported macros.
        if let Some((own, _)) = libraries.iter().find(|it| it.0.package_id == artifact.package_id) {
            krate.externs.insert(crate_name(own), inline(own));
        }
        for dependency in &krate.package.dependencies {
            // One that is turned off, or meant for another platform, was not built.
            let Some((library, package)) = select(dependency, &libraries)? else { continue };
            // One's own library may happen to have the name of a crate on the site's list.
            let is_own = dependency.path.is_some() && !library.is_procedural_macro();
            let judges = externals.iter().find(|it| is_same(&it.name, &package.name));
            let fate = match judges.filter(|_| settings.external_crates.is_some() || !is_own) {
                Some(judges) => Extern::Provided(Provided {
                    name: crate_name(library),
                    package_id: library.package_id.clone(),
                    version: package.version.clone(),
                    judges: judges.clone(),
                }),
                None if library.is_procedural_macro() => {
                    Extern::ProceduralMacro(package.name.clone())
                }
                None => inline(library),
            };
            krate.externs.insert(dependency.rename.clone().unwrap_or(crate_name(library)), fate);
        }
        crates.push(krate);
    }
    Ok(crates)
}

impl Crate {
    fn new(artifact: &Artifact, build: &Build) -> Result<Crate> {
        let script = build.scripts.iter().find(|script| script.package_id == artifact.package_id);
        let features = artifact.features.iter().map(|feature| format!("feature=\"{feature}\""));
        let set_by_script = script.into_iter().flat_map(|script| script.cfgs.iter().cloned());
        let (name, year) = (crate_name(artifact), &artifact.target.edition);
        Ok(Crate {
            package: Package::read(&artifact.manifest_path)?,
            is_third_party: !artifact.package_id.contains("path+file:"),
            root_file: artifact.target.src_path.clone(),
            out_dir: script.map(|script| script.out_dir.clone()),
            edition: year.parse().map_err(|why| anyhow!("{name} is in edition {year}: {why}"))?,
            cfg: Cfg { options: features.chain(set_by_script).collect() },
            externs: BTreeMap::new(),
            name,
        })
    }
}

impl Provided {
    pub fn has_judges_version(&self) -> bool {
        let wanted = self.judges.version.iter().flat_map(|version| version.split('.'));
        wanted.zip(self.version.split(['.', '+'])).all(|(wanted, found)| wanted == found)
    }
}

fn select<'a, 'b>(
    dependency: &Dependency,
    libraries: &'a [(&'b Artifact, Package)],
) -> Result<Option<&'a (&'b Artifact, Package)>> {
    let mut found: Vec<_> = libraries.iter().filter(|it| it.1.name == dependency.package).collect();
    if found.len() > 1 {
        found.retain(|(_, package)| dependency.selects(package));
    }
    match found[..] {
        [_, _, ..] => bail!("cannot tell which version of `{}` is meant", dependency.package),
        _ => Ok(found.pop()),
    }
}

fn crate_name(artifact: &Artifact) -> String {
    artifact.target.name.replace('-', "_")
}

/// Whether a registry would take two names for one package's.
fn is_same(a: &str, b: &str) -> bool {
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

/// The procedural macros that the judge lacks: what the code calls each, and its package.
pub fn absent_macros(crates: &[Crate]) -> BTreeSet<(&str, &str)> {
    let externs = crates.iter().flat_map(|krate| &krate.externs);
    let macros = externs.filter_map(|(name, fate)| match fate {
        Extern::ProceduralMacro(package) => Some((&name[..], &package[..])),
        _ => None,
    });
    macros.collect()
}
