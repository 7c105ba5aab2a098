//! Finds the local compiler, and the judge's if that is older and is installed.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::rustc::{Rustc, executable, parse_version};
use crate::base::Cancel;
use crate::base::environment::command;
use crate::base::trusted::run_to_end;
use crate::bundle::crates::Provided;
use crate::bundle::crates::cargo;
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
        let at = |program| Rustc { program, externs: Vec::new(), workspace, folder, cancel };
        let local = at(env::var_os("RUSTC").unwrap_or("rustc".into()).into());
        let older =
            site.and_then(|site| site.rust).filter(|it| parse_version(it) < local.version());
        let judges = older.and_then(|version| {
            let mut all = installed(cancel).into_iter().map(at);
            let found = all.find(|rustc| rustc.version() == parse_version(version))?;
            let failure = || format!("cannot build the judge's crates with its Rust {version}");
            Some(with_externs(found, provided, binary).with_context(failure))
        });
        let judges = judges.transpose()?;
        Ok(Compilers { local: with_externs(local, provided, binary)?, older, judges })
    }

    /// The one that is most like the judge's.
    pub fn nearest(&self) -> &Rustc<'a> {
        self.judges.as_ref().unwrap_or(&self.local)
    }
}

/// The compilers of rustup's toolchains, and those on the path.
fn installed(cancel: &Cancel) -> Vec<PathBuf> {
    let listing = run_to_end(command("rustup").args(["toolchain", "list", "-v"]), cancel, |_| ());
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    // A line is a name, perhaps remarks in brackets, and a folder.
    let toolchains = listing.lines().filter_map(|line| {
        let rest = line.split_once(char::is_whitespace)?.1.trim();
        let after_remarks = rest.strip_prefix('(').and_then(|rest| Some(rest.split_once(')')?.1));
        Some(Path::new(after_remarks.unwrap_or(rest).trim()).join("bin"))
    });
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = toolchains.chain(env::split_paths(&path));
    folders.map(|folder| executable(&folder, "rustc")).filter(|file| file.is_file()).collect()
}

/// Gives `rustc` the judge's crates, which it must have compiled itself.
fn with_externs<'a>(
    rustc: Rustc<'a>,
    provided: &[&Provided],
    binary: &Target,
) -> Result<Rustc<'a>> {
    if provided.is_empty() {
        return Ok(rustc);
    }
    let build = cargo::build_for_linking(binary, &rustc.program, rustc.cancel)?;
    let flag = |start: String, path: &Path| OsString::from_iter([start.as_ref(), path.as_os_str()]);
    let mut externs = BTreeSet::new();
    for artifact in &build.artifacts {
        let Some(file) = artifact.file() else { continue };
        externs.insert(flag("-Ldependency=".into(), &file.with_file_name("")));
        let named = provided.iter().filter(|provided| provided.package_id == artifact.package_id);
        externs.extend(named.map(|provided| flag(format!("--extern={}=", provided.name), file)));
    }
    Ok(Rustc { externs: externs.into_iter().collect(), ..rustc })
}
