//! The libraries that cargo built for a solution, and which of them a dependency means.
//!
//! `cargo metadata` could say that too. But it downloads what the whole workspace depends on, tests
//! included, and so would fail at a contest with no network.

use std::fs;

use anyhow::{Context, Result, bail};
use cargo_metadata::Artifact;
use cargo_metadata::camino::Utf8PathBuf;
use toml_edit::DocumentMut;

use super::package::{CratePackage, Dependency};
use crate::base::text::short_path;

/// A library or a procedural macro.
pub struct Library<'a> {
    pub artifact: &'a Artifact,
    pub package: CratePackage,
}

pub struct Libraries<'a> {
    all: Vec<Library<'a>>,
    lock_file: Option<Utf8PathBuf>,
}

/// The libraries and procedural macros among `artifacts`, once each.
pub fn library_artifacts(artifacts: &[Artifact]) -> Vec<&Artifact> {
    let is_library = |it: &&Artifact| it.executable.is_none() && !it.target.is_custom_build();
    let mut libraries = Vec::from_iter(artifacts.iter().filter(is_library));
    // A library that a macro or a build script uses too is built again for it, unoptimised and
    // perhaps with other features. The optimised one is the solution's.
    libraries.sort_by_key(|library| (&library.package_id, library.profile.opt_level == "0"));
    libraries.dedup_by_key(|library| &library.package_id);
    libraries
}

impl<'a> Libraries<'a> {
    /// Those among the `artifacts` of a build of `solution`.
    pub fn new(artifacts: &'a [Artifact], solution: &Artifact) -> Result<Self> {
        let mut all = Vec::new();
        for artifact in library_artifacts(artifacts) {
            let package = CratePackage::read(artifact.manifest_path.as_std_path())?;
            all.push(Library { artifact, package });
        }
        let folders = solution.manifest_path.ancestors().skip(1);
        let lock_file = folders.map(|it| it.join("Cargo.lock")).find(|it| it.is_file());
        Ok(Libraries { all, lock_file })
    }

    /// The library of the same package as `artifact`.
    pub fn beside(&self, artifact: &Artifact) -> Option<&Library<'a>> {
        self.all.iter().find(|library| library.artifact.package_id == artifact.package_id)
    }

    /// What cargo gave to `user` for its `dependency`. One that is turned off, or is meant for
    /// another platform, was not built.
    pub fn meant_by(
        &self,
        dependency: &Dependency,
        user: &CratePackage,
    ) -> Result<Option<&Library<'a>>> {
        let name = &dependency.package;
        let mut found = Vec::from_iter(self.all.iter().filter(|it| it.package.name == *name));
        if found.len() > 1 {
            found.retain(|library| dependency.admits(&library.package));
        }
        // A requirement such as `>=0.7` admits several versions. The lock file has cargo's choice.
        if found.len() > 1 {
            let locked = self.locked_dependencies(user)?;
            found.retain(|library| locked.contains(&format!("{name} {}", library.package.version)));
            if found.len() != 1 {
                bail!("cannot tell which version of `{name}` {} uses", user.name);
            }
        }
        Ok(found.pop())
    }

    /// `NAME VERSION` for each dependency of `user` of which the workspace has several versions.
    fn locked_dependencies(&self, user: &CratePackage) -> Result<Vec<String>> {
        let file = self.lock_file.as_ref().context("cannot find Cargo.lock")?.as_std_path();
        let unreadable = || format!("cannot read {}", short_path(file));
        let text = fs::read_to_string(file).with_context(unreadable)?;
        let lock: DocumentMut = text.parse().with_context(unreadable)?;
        let packages = lock.get("package").and_then(|list| list.as_array_of_tables());

        let mut locked = Vec::new();
        for package in packages.into_iter().flatten() {
            let has = |key, value: &str| package.get(key).and_then(|it| it.as_str()) == Some(value);
            if !has("name", &user.name) || !has("version", &user.version.to_string()) {
                continue;
            }
            let entries = package.get("dependencies").and_then(|list| list.as_array());
            for entry in entries.into_iter().flatten().filter_map(|entry| entry.as_str()) {
                let without_source = entry.split_once(" (").map_or(entry, |(start, _)| start);
                locked.push(without_source.to_owned());
            }
        }
        Ok(locked)
    }
}
