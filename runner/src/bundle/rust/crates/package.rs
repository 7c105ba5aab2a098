//! Reads from a manifest what cargo's messages leave out: the name, licence and dependencies.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::semver::{Version, VersionReq};

use crate::base::text::short_path;
use crate::load::settings::value::Value;
use crate::load::workspace::Manifest;

/// The Cargo package that a crate belongs to.
pub struct CratePackage {
    pub folder: PathBuf,
    pub name: String,
    pub version: Version,
    pub license: Option<String>,
    pub repository: Option<String>,
    /// Those of its own code, for any platform, whether or not they are turned on.
    pub dependencies: Vec<Dependency>,
}

pub struct Dependency {
    pub package: String,
    /// What the code calls it, if not what its library is called.
    pub rename: Option<String>,
    requirement: Option<VersionReq>,
    pub path: Option<PathBuf>,
}

impl CratePackage {
    pub fn read(file: &Path) -> Result<Self> {
        let manifests = Manifests::read(file)?;
        let faulty = |key| format!("{} has no valid package.{key}", short_path(file));
        let version = manifests.package_field("version").unwrap_or("0.0.0");
        Ok(CratePackage {
            folder: manifests.own.folder.clone(),
            name: manifests.package_field("name").with_context(|| faulty("name"))?.to_owned(),
            version: version.trim().parse().with_context(|| faulty("version"))?,
            license: manifests.package_field("license").map(str::to_owned),
            repository: manifests.package_field("repository").map(str::to_owned),
            dependencies: manifests.dependencies(),
        })
    }
}

impl Dependency {
    /// The entry `key = entry` of a manifest in `folder`.
    fn new(key: &str, entry: &Value, folder: &Path) -> Self {
        let field = |name| entry.get(name)?.as_text().ok();
        // `name = "1.0"` is short for `name = { version = "1.0" }`.
        let requirement = field("version").or(entry.as_text().ok());
        Dependency {
            package: field("package").unwrap_or(key).to_owned(),
            rename: field("package").map(|_| key.replace('-', "_")),
            requirement: requirement.and_then(|text| text.parse().ok()),
            path: field("path").map(|path| folder.join(path)),
        }
    }

    /// Whether cargo could have taken `package`, which has the right name, for it.
    pub fn admits(&self, package: &CratePackage) -> bool {
        match (&self.path, &self.requirement) {
            (Some(path), _) => path.canonicalize().ok() == package.folder.canonicalize().ok(),
            (None, Some(requirement)) => requirement.matches(&package.version),
            (None, None) => true,
        }
    }
}

/// A manifest, and the folder that its paths start from.
struct Located {
    manifest: Manifest,
    folder: PathBuf,
}

/// A package's manifest, and its workspace's, for the entries that say `workspace = true`.
struct Manifests {
    own: Located,
    workspace: Option<Located>,
}

impl Manifests {
    fn read(file: &Path) -> Result<Self> {
        let own = Located { manifest: Manifest::read(file)?, folder: file.with_file_name("") };
        let workspace = own.folder.ancestors().find_map(|folder| {
            let manifest = Manifest::read(&folder.join("Cargo.toml")).ok()?;
            manifest.get(&["workspace"])?;
            Some(Located { manifest, folder: folder.to_owned() })
        });
        Ok(Manifests { own, workspace })
    }

    /// What `key = entry` in the package's `table` stands for, and the folder of its manifest.
    fn follow<'a>(&'a self, table: &str, key: &str, entry: &'a Value) -> (&'a Value, &'a Path) {
        if entry.get("workspace").is_some()
            && let Some(workspace) = &self.workspace
            && let Some(shared) = workspace.manifest.get(&["workspace", table, key])
        {
            return (shared, &workspace.folder);
        }
        (entry, &self.own.folder)
    }

    fn package_field(&self, key: &str) -> Option<&str> {
        let entry = self.own.manifest.get(&["package", key])?;
        let (entry, _) = self.follow("package", key, entry);
        entry.as_text().ok()
    }

    fn dependencies(&self) -> Vec<Dependency> {
        let manifest = &self.own.manifest;
        let mut tables = Vec::new();
        for (_, platform) in manifest.get(&["target"]).map_or(&[][..], Value::entries) {
            tables.extend(platform.get("dependencies"));
        }
        tables.extend(manifest.get(&["dependencies"]));

        let mut dependencies = Vec::new();
        for (key, entry) in tables.into_iter().flat_map(Value::entries) {
            let (entry, folder) = self.follow("dependencies", key, entry);
            dependencies.push(Dependency::new(key, entry, folder));
        }
        dependencies
    }
}
