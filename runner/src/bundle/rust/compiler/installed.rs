//! Finds the local compiler, and the judge's if that is older and is installed.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::semver::VersionReq;

use super::rustc::{Rustc, executable};
use crate::base::Cancel;
use crate::base::environment::command;
use crate::base::trusted::run_to_end;
use crate::bundle::rust::crates::{Provided, library_artifacts};
use crate::compile::cargo;
use crate::model::{Site, Target};

pub struct Compilers<'a> {
    pub local: Rustc<'a>,
    /// The judge's version, if it is older than the local one.
    pub older: Option<&'static str>,
    /// A compiler of that version.
    pub judges: Option<Rustc<'a>>,
}

impl<'a> Compilers<'a> {
    /// They write to `folder`. No toolchain is ever fetched.
    pub fn find(
        binary: &'a Target,
        site: Option<&Site>,
        provided: &[&Provided],
        folder: &'a Path,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let workspace = &binary.workspace;
        let rustc_at = |program| Rustc { program, externs: Vec::new(), workspace, folder, cancel };
        let mut local = rustc_at(env::var_os("RUSTC").unwrap_or("rustc".into()).into());
        let older = site.and_then(|site| site.rust);
        let older = older.filter(|version| has_version(&local, &format!(">{version}")));

        let mut judges = None;
        if let Some(version) = older {
            let mut all = installed(cancel).into_iter().map(rustc_at);
            judges = all.find(|rustc| has_version(rustc, &format!("={version}")));
            if let Some(rustc) = &mut judges {
                rustc.externs = externs_for(rustc, provided, binary).with_context(|| {
                    format!("cannot build the judge's crates with its Rust {version}")
                })?;
            }
        }
        local.externs = externs_for(&local, provided, binary)?;
        Ok(Compilers { local, older, judges })
    }

    /// The one that is most like the judge's.
    pub fn nearest(&self) -> &Rustc<'a> {
        self.judges.as_ref().unwrap_or(&self.local)
    }
}

fn has_version(rustc: &Rustc, requirement: &str) -> bool {
    let requirement =
        VersionReq::parse(requirement).expect("the table of sites has valid versions");
    rustc.version().is_some_and(|version| requirement.matches(&version))
}

/// The compilers of rustup's toolchains, and those on the path.
fn installed(cancel: &Cancel) -> Vec<PathBuf> {
    let listing = run_to_end(command("rustup").args(["toolchain", "list", "-v"]), cancel, |_| ());
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    let toolchains = listing.lines().filter_map(toolchain_folder).map(|folder| folder.join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = toolchains.chain(env::split_paths(&path));
    folders.map(|folder| executable(&folder, "rustc")).filter(|file| file.is_file()).collect()
}

/// Reads a line of rustup's such as `stable (active, default) /path/to/stable`.
fn toolchain_folder(line: &str) -> Option<&Path> {
    let (_name, mut rest) = line.split_once(char::is_whitespace)?;
    if rest.trim_start().starts_with('(') {
        (_, rest) = rest.split_once(')')?;
    }
    Some(Path::new(rest.trim()))
}

/// The flags that give `rustc` the judge's crates, which it must have compiled itself.
fn externs_for(rustc: &Rustc, provided: &[&Provided], binary: &Target) -> Result<Vec<OsString>> {
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let built = cargo::products(binary, Some(&rustc.program), rustc.cancel)?;
    let mut flags = BTreeSet::new();
    for library in library_artifacts(&built.artifacts) {
        // A procedural macro has no `.rlib`.
        let rlib = library.filenames.iter().find(|file| file.extension() == Some("rlib"));
        let Some(file) = rlib.or(library.filenames.first()) else { continue };
        flags.insert(format!("-Ldependency={}", file.with_file_name("")));
        for krate in provided.iter().filter(|krate| krate.package_id == library.package_id) {
            flags.insert(format!("--extern={}={file}", krate.name));
        }
    }
    Ok(flags.into_iter().map(OsString::from).collect())
}
