//! The crates that a solution can reach by path, with the features that cargo would turn on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::load::workspace::metadata::{
    Dependency, Edition, Metadata, Package, PackageTarget as Target,
};
use anyhow::{Context, Result};

use crate::base::Cancel;

/// An index into the list of crates.
pub type CrateId = usize;

/// The solution comes first, and the rest are libraries.
pub const SOLUTION: CrateId = 0;

pub struct Crate {
    pub name: String,
    pub folder: PathBuf,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// Its dependencies, by the names that its code knows them by.
    pub externs: BTreeMap<String, Extern>,
}

#[derive(Clone)]
pub enum Extern {
    Library(CrateId),
    /// What cannot be inlined, described for the user.
    Foreign(String),
}

/// A package, with its features in cargo's notation: `std`, `dep:rand`, `rand/std`, `rand?/std`.
struct Node {
    package: Package,
    features: BTreeSet<String>,
}

fn folder(package: &Package) -> PathBuf {
    package.manifest_path.with_file_name("")
}

pub fn graph(
    metadata: &Metadata,
    package: &Package,
    target: &Target,
    cancel: &Cancel,
) -> Result<Vec<Crate>> {
    let nodes = nodes(metadata, package, target, cancel)?;
    let libraries: Vec<(&Node, &Target)> =
        nodes.iter().filter_map(|node| Some((node, library(&node.package)?))).collect();
    let find = |path: &PathBuf| {
        let index = libraries.iter().position(|(node, _)| folder(&node.package) == *path)?;
        Some((crate_name(&libraries[index].1.name), Extern::Library(index + 1)))
    };

    let describe = |&(node, target): &(&Node, &Target)| {
        let dependencies = node.dependencies().map(|dependency| {
            let local = dependency.path.clone().and_then(|path| find(&path));
            let (name, found) = local.unwrap_or_else(|| foreign(dependency));
            (dependency.rename.as_deref().map_or(name, crate_name), found)
        });
        // A binary sees its package's library, and so may that library's exported macros.
        let own_library = find(&folder(&node.package));
        Crate {
            name: crate_name(&target.name),
            folder: folder(&node.package),
            root_file: target.src_path.clone(),
            edition: target.edition,
            features: node.features.clone(),
            externs: own_library.into_iter().chain(dependencies).collect(),
        }
    };
    let solution = [(&nodes[0], target)];
    Ok(solution.iter().chain(&libraries).map(describe).collect())
}

/// `package` and its path dependencies, with features passed on until none is new.
fn nodes(
    metadata: &Metadata,
    package: &Package,
    target: &Target,
    cancel: &Cancel,
) -> Result<Vec<Node>> {
    let mut nodes = vec![Node::new(package.clone())];
    let mut requests = vec![(0, [&target.required_features[..], &["default".into()]].concat())];
    while let Some((index, features)) = requests.pop() {
        nodes[index].enable(features);
        let dependencies: Vec<Dependency> = nodes[index].dependencies().cloned().collect();
        for dependency in dependencies {
            let Some(path) = &dependency.path else {
                continue;
            };
            let wanted = nodes[index].features_for(&dependency);
            match nodes.iter().position(|node| folder(&node.package) == *path) {
                Some(known) if wanted.iter().all(|f| nodes[known].features.contains(f)) => {}
                Some(known) => requests.push((known, wanted)),
                None => {
                    requests.push((nodes.len(), wanted));
                    nodes.push(Node::new(package_in(path.clone(), metadata, cancel)?));
                }
            }
        }
    }
    Ok(nodes)
}

impl Node {
    fn new(package: Package) -> Node {
        Node { package, features: BTreeSet::new() }
    }

    fn enable(&mut self, mut features: Vec<String>) {
        while let Some(feature) = features.pop() {
            if self.features.insert(feature.clone()) {
                features.extend_from_slice(self.package.features.get(&feature).map_or(&[], |f| f));
                if let Some((name, _)) = feature.split_once('/').filter(|(n, _)| !n.ends_with('?'))
                {
                    features.push(format!("dep:{name}"));
                    features.extend(self.package.features.contains_key(name).then(|| name.into()));
                }
            }
        }
    }

    fn dependencies(&self) -> impl Iterator<Item = &Dependency> {
        self.package.dependencies.iter().filter(|dependency| {
            let enabled = self.features.contains(&format!("dep:{}", key(dependency)));
            dependency.kind.is_none() && (enabled || !dependency.optional)
        })
    }

    fn features_for(&self, dependency: &Dependency) -> Vec<String> {
        let passed_on = self.features.iter().filter_map(|feature| {
            let (name, feature) = feature.split_once('/')?;
            (name.trim_end_matches('?') == key(dependency)).then_some(feature)
        });
        let listed = dependency.features.iter().map(String::as_str);
        let default = dependency.uses_default_features.then_some("default");
        passed_on.chain(listed).chain(default).map(String::from).collect()
    }
}

/// What the manifest calls a dependency.
fn key(dependency: &Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}

fn crate_name(name: &str) -> String {
    name.replace('-', "_")
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is("lib") || target.is("rlib"))
}

fn foreign(dependency: &Dependency) -> (String, Extern) {
    let what = match (&dependency.path, &dependency.source) {
        (Some(_), _) => "a procedural macro",
        (_, Some(source)) if source.starts_with("git+") => "a git dependency",
        _ => "a registry dependency",
    };
    let description = format!("`{}`, {what}", dependency.name);
    (crate_name(&dependency.name), Extern::Foreign(description))
}

fn package_in(path: PathBuf, metadata: &Metadata, cancel: &Cancel) -> Result<Package> {
    let find = |metadata: &Metadata| metadata.packages.iter().find(|p| folder(p) == path).cloned();
    if let Some(member) = find(metadata) {
        return Ok(member);
    }
    let manifest = path.join("Cargo.toml");
    let unreadable = || format!("cannot read the package of {}", manifest.display());
    let outside = Metadata::read(metadata.workspace_root.as_ref(), Some(&manifest), cancel);
    find(&outside.with_context(unreadable)?).with_context(unreadable)
}
