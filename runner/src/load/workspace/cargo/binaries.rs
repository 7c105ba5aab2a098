//! Which of a Cargo workspace's binaries are problems, and what they are called.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use cargo_metadata::{Metadata, Package, Target};

use super::binary::{Binary, ProblemCrate};
use super::folder_of;
use crate::base::file_name::is_portable;
use crate::base::text::short_path;
use crate::load::workspace::{PROBLEMS, WorkspaceMember};
use crate::load::{settings, solutions};
use crate::model::{Settings, Source};

/// The problems, in natural order.
pub fn members(metadata: &Arc<Metadata>) -> Result<Vec<WorkspaceMember>> {
    let takes_all = takes_every_binary(metadata);
    let mut members = Vec::new();
    for (index, package) in metadata.packages.iter().enumerate() {
        if takes_all || is_laid_out(package, metadata) {
            members.extend(of_package(metadata, index, takes_all));
        }
    }
    tell_namesakes_apart(&mut members);
    members.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));

    if let Some([a, b]) = members.windows(2).find(|pair| pair[0].name == pair[1].name) {
        let first = short_path(&a.solution_file(&Settings::default())?);
        let second = short_path(&b.solution_file(&Settings::default())?);
        bail!("{first} and {second} would share the cases of `{}`: rename one", a.name);
    }
    Ok(members)
}

/// Where no package is laid out as a problem, each binary is one.
pub fn takes_every_binary(metadata: &Metadata) -> bool {
    !metadata.packages.iter().any(|package| is_laid_out(package, metadata))
}

/// Whether it lies under `problems/`, or cargo-compete made it.
fn is_laid_out(package: &Package, metadata: &Metadata) -> bool {
    package.manifest_path.starts_with(metadata.workspace_root.join(PROBLEMS))
        || !package.metadata["cargo-compete"]["bin"].is_null()
}

fn of_package(metadata: &Arc<Metadata>, index: usize, takes_all: bool) -> Vec<WorkspaceMember> {
    let (package, root) = (&metadata.packages[index], metadata.workspace_root.as_std_path());
    let folder = folder_of(package);
    let binaries = problem_binaries(package, takes_all);
    // The binaries of an ordinary crate at the root go by their own names alone.
    let is_unprefixed = takes_all && folder == root;
    let has_short_names = is_unprefixed || binaries.len() > 1;
    let short_name_of = |binary: &Target| has_short_names.then(|| short_name(package, binary));

    let short_names = binaries.iter().filter_map(|binary| short_name_of(binary)).collect();
    let owner = Arc::new(ProblemCrate::new(Arc::clone(metadata), index, short_names));
    let crate_path = path_of(folder, root);
    let crate_name = crate_path.rsplit('/').next().unwrap_or_default();

    let mut members = Vec::new();
    for target in binaries {
        let short_name = short_name_of(target);
        let below = |prefix: &str| match &short_name {
            Some(short_name) if is_unprefixed => short_name.clone(),
            Some(short_name) => format!("{prefix}/{short_name}"),
            None => prefix.to_owned(),
        };
        members.push(WorkspaceMember {
            name: below(crate_name),
            path: below(&crate_path),
            folder: folder.to_owned(),
            root: root.to_owned(),
            binary: Some(Binary::new(Arc::clone(&owner), target.clone(), short_name)),
        });
    }
    members
}

/// A package's default binary, or else all of its binaries that no setting names as a tool.
fn problem_binaries(package: &Package, takes_all: bool) -> Vec<&Target> {
    let mut binaries = Vec::from_iter(package.targets.iter().filter(|target| target.is_bin()));
    let default_name = package.default_run.as_deref().unwrap_or(&package.name);
    let default = binaries.iter().find(|binary| binary.name == default_name);
    if let Some(&default) = default.filter(|_| !takes_all) {
        return vec![default];
    }
    if binaries.len() > 1 {
        let tools = tool_names(package);
        binaries.retain(|binary| !tools.contains(&binary.name));
    }
    binaries
}

/// The alias that cargo-compete gave a binary, or else its name less that of its package.
fn short_name(package: &Package, binary: &Target) -> String {
    let alias = package.metadata["cargo-compete"]["bin"][&binary.name]["alias"].as_str();
    let unprefixed = binary.name.strip_prefix(&format!("{}-", package.name));
    alias.filter(|alias| is_portable(alias)).or(unprefixed).unwrap_or(&binary.name).to_owned()
}

/// A crate's folder below `problems/`, or else below the root, or else its last part.
fn path_of(folder: &Path, root: &Path) -> String {
    let bases = [&root.join(PROBLEMS), root, folder.parent().unwrap_or(folder)];
    let mut paths = bases.into_iter().filter_map(|base| folder.strip_prefix(base).ok());
    solutions::name_of(paths.find(|&path| path != "").unwrap_or(folder))
}

/// Members of one name take their paths as names.
fn tell_namesakes_apart(members: &mut [WorkspaceMember]) {
    let mut counts = HashMap::<String, usize>::new();
    for member in members.iter() {
        *counts.entry(member.name.clone()).or_default() += 1;
    }
    for member in members.iter_mut().filter(|member| counts[&member.name] > 1) {
        member.name = member.path.clone();
    }
}

/// What the package's settings name as its checker, generator and the like.
fn tool_names(package: &Package) -> Vec<String> {
    // Settings that are wrong are reported when the problem is graded.
    let manifest = package.manifest_path.as_std_path();
    let own = settings::with_manifest(Settings::default(), manifest, "package").unwrap_or_default();
    let of_binaries = settings::of_binaries(&own, manifest).unwrap_or_default();

    let mut names = Vec::new();
    for mut settings in of_binaries.into_iter().map(|binary| binary.settings).chain([own]) {
        for tool in settings.tools_mut() {
            if let Source::Command(line) = tool {
                names.push(line.words[0].to_string_lossy().into_owned());
            }
        }
    }
    names
}
