//! Reads what cargo's messages leave out: a package's name, licence and dependencies.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::text::short_path;
use crate::load::settings::value::Value;
use crate::load::workspace::Manifest;

pub struct Package {
    pub folder: PathBuf,
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub repository: Option<String>,
    /// Those of its own code, for any platform, whether or not they are turned on.
    pub dependencies: Vec<Dependency>,
}

pub struct Dependency {
    pub package: String,
    /// What the code calls it, if not what its library is called.
    pub rename: Option<String>,
    pub requirement: Option<String>,
    pub path: Option<PathBuf>,
}

impl Package {
    pub fn read(file: &Path) -> Result<Package> {
        let (own, folder) = (Manifest::read(file)?, file.with_file_name(""));
        let workspace = folder.ancestors().find_map(|root| {
            let manifest = Manifest::read(&root.join("Cargo.toml")).ok()?;
            manifest.get(&["workspace"]).is_some().then_some((root, manifest))
        });
        // An entry that says `workspace = true` stands for the workspace's, which starts at its root.
        let inherited = |entry: &Value, table: &str, key: &str| {
            let (root, shared) = entry.get("workspace").and(workspace.as_ref())?;
            Some((shared.get(&["workspace", table, key])?, *root))
        };
        let field = |key| {
            let entry = own.get(&["package", key])?;
            text(Some(inherited(entry, "package", key).map_or(entry, |(shared, _)| shared)))
        };
        let platforms = own.get(&["target"]).map_or(&[][..], Value::entries);
        let tables = platforms.iter().map(|(_, platform)| platform.get("dependencies"));
        let entries = tables.chain([own.get(&["dependencies"])]).flatten().flat_map(Value::entries);
        let dependencies = entries.map(|(key, entry)| {
            let (entry, base) = inherited(entry, "dependencies", key).unwrap_or((entry, &folder));
            Dependency::new(key, entry, base)
        });
        Ok(Package {
            name: field("name")
                .with_context(|| format!("{} names no package", short_path(file)))?,
            version: field("version").unwrap_or("0.0.0".into()),
            license: field("license"),
            repository: field("repository"),
            dependencies: dependencies.collect(),
            folder: folder.clone(),
        })
    }
}

impl Dependency {
    fn new(key: &str, entry: &Value, folder: &Path) -> Dependency {
        let package = text(entry.get("package"));
        Dependency {
            rename: package.is_some().then(|| key.replace('-', "_")),
            package: package.unwrap_or(key.into()),
            requirement: text(entry.get("version").or(Some(entry))),
            path: text(entry.get("path")).map(|path| folder.join(path)),
        }
    }

    /// Whether `package` is the one meant, where a build holds several of its name.
    pub fn selects(&self, package: &Package) -> bool {
        if let Some(path) = &self.path {
            return path.canonicalize().ok() == package.folder.canonicalize().ok();
        }
        // Cargo takes two versions only if they differ up to the first number that is not 0.
        let requirement = self.requirement.as_deref().unwrap_or_default();
        let wanted = requirement.trim_start_matches(['^', '~', '=', '>', ' ']).split(['.', ',']);
        let decisive = wanted.zip(package.version.split('.')).find(|pair| *pair != ("0", "0"));
        decisive.is_none_or(|(wanted, found)| wanted == found)
    }
}

fn text(value: Option<&Value>) -> Option<String> {
    value?.as_text().ok().map(String::from)
}
