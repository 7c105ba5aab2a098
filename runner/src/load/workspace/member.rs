//! Which of a workspace's binaries are problems, and what they are called.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::manifest::Manifest;
use super::metadata::{Metadata, Package, PackageTarget};
use crate::base::text::short_path;
use crate::load::settings::{self, OfBinary};
use crate::load::solutions;
use crate::model::{Settings, Source};

/// A problem's binary and its package.
pub struct Member {
    /// Its folder's name, or its `path` if another has that name.
    pub name: String,
    /// Its folder below `problems/`. A binary that shares its crate is added, as in `abc1/a`.
    pub path: String,
    pub package: Package,
    pub solution: PackageTarget,
    /// If its crate has a problem for each binary, the last part of each one's name.
    siblings: Vec<String>,
}

/// The problems under `problems/`, and cargo-compete's wherever they are, in natural order.
pub fn all(metadata: &Metadata) -> Result<Vec<Member>> {
    let home = metadata.workspace_root.join("problems");
    let mut members = Vec::new();
    for package in &metadata.packages {
        let folder = package.folder();
        if folder.starts_with(&home) || Manifest::is_of_cargo_compete(&package.manifest_path) {
            let bases = [Some(&*home), Some(&*metadata.workspace_root), folder.parent()];
            let mut paths = bases.into_iter().filter_map(|base| folder.strip_prefix(base?).ok());
            let path = paths.find(|path| *path != Path::new("")).unwrap_or(folder);
            members.extend(of_package(package, path));
        }
    }
    let names = Vec::from_iter(members.iter().map(|member| member.name.clone()));
    for member in &mut members {
        if names.iter().filter(|name| **name == member.name).count() > 1 {
            member.name = member.path.clone();
        }
    }
    members.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    if let Some([a, b]) = members.windows(2).find(|pair| pair[0].name == pair[1].name) {
        let [first, second] = [a, b].map(|member| short_path(&member.solution.src_path));
        bail!("{first} and {second} would share the cases of `{}`: rename one", a.name);
    }
    Ok(members)
}

fn of_package(package: &Package, path: &Path) -> Vec<Member> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let member = |solution: &PackageTarget, suffix: &str, siblings: &[String]| Member {
        name: format!("{name}{suffix}"),
        path: solutions::name_of(path) + suffix,
        package: package.clone(),
        solution: solution.clone(),
        siblings: siblings.to_vec(),
    };
    let mut binaries = Vec::from_iter(package.targets.iter().filter(|target| target.is("bin")));
    let default = package.default_run.as_ref().unwrap_or(&package.name);
    if let Some(solution) = binaries.iter().find(|binary| binary.name == *default) {
        return vec![member(solution, "", &[])];
    }
    if binaries.len() > 1 {
        let tools = tool_names(package);
        binaries.retain(|binary| !tools.contains(&binary.name));
    }
    if let [only] = binaries[..] {
        return vec![member(only, "", &[])];
    }
    let manifest = Manifest::read(&package.manifest_path).ok();
    let short_name = |binary: &&PackageTarget| {
        let alias = manifest.as_ref().and_then(|manifest| manifest.alias(&binary.name));
        let unprefixed = binary.name.strip_prefix(&format!("{}-", package.name));
        alias.or(unprefixed).unwrap_or(&binary.name).to_owned()
    };
    let names = Vec::from_iter(binaries.iter().map(short_name));
    let of_binary = |(binary, name): (_, &String)| member(binary, &format!("/{name}"), &names);
    binaries.into_iter().zip(&names).map(of_binary).collect()
}

/// What the package's settings name as its checker, generator and the like.
fn tool_names(package: &Package) -> Vec<String> {
    // Settings that are wrong are reported when the problem is graded.
    let manifest = &package.manifest_path;
    let own = settings::with_manifest(Settings::default(), manifest, "package").unwrap_or_default();
    let of_binaries = settings::of_binaries(&own, manifest).unwrap_or_default();
    let mut all =
        Vec::from_iter(of_binaries.into_iter().map(|binary| binary.settings).chain([own]));
    let name = |tool: &mut Source| match tool {
        Source::Command(line) => line.words[0].to_str().map(str::to_owned),
        _ => None,
    };
    all.iter_mut().flat_map(Settings::tools_mut).filter_map(name).collect()
}

impl Member {
    pub fn manifest(&self) -> &Path {
        &self.package.manifest_path
    }

    pub fn folder(&self) -> &Path {
        self.package.folder()
    }

    /// The `a` of `abc1/a`, if it shares its crate with other problems.
    pub fn short_name(&self) -> Option<&str> {
        self.name.rsplit('/').next().filter(|_| !self.siblings.is_empty())
    }

    /// The header of the table that holds its own settings.
    pub fn settings_table(&self) -> String {
        let binary = self.short_name().map(|name| format!(".bin.{name}"));
        format!("[package.metadata.judge{}]", binary.unwrap_or_default())
    }

    /// Its statement's address, even if others of its settings are wrong.
    pub fn url(&self) -> Option<String> {
        let manifest = Manifest::read(self.manifest()).ok()?;
        let own = |name| manifest.text(&["package", "metadata", "judge", "bin", name, "url"]);
        let own = self.short_name().and_then(own).map(str::to_owned);
        own.or_else(|| manifest.url(Some(&self.solution.name)))
    }

    /// The workspace's settings, overridden by the problem's manifest.
    pub fn settings(&self, inherited: Settings) -> Result<Settings> {
        let mut settings = settings::with_manifest(inherited, self.manifest(), "package")?;
        settings.url = self.url().or(settings.url);
        for OfBinary { name, line, settings: own } in
            settings::of_binaries(&settings, self.manifest())?
        {
            let manifest = short_path(self.manifest());
            ensure!(
                self.siblings.contains(&name),
                "{manifest}:{line}: `bin.{name}` is not read: this crate has no problem that ends in /{name}"
            );
            if self.short_name() == Some(&name) {
                settings = own;
            }
        }
        Ok(settings)
    }

    /// The binary or example of that name.
    pub fn target(&self, name: &str) -> Option<&PackageTarget> {
        let mut runnable = self.package.targets.iter().filter(|t| t.is_runnable());
        runnable.find(|target| target.name == name)
    }
}
