//! Reads what cargo's messages leave out: a package's name, licence and dependencies.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::text::short_path;
use crate::load::settings::value::Value;

pub struct Manifest {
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

impl Manifest {
    pub fn read(file: &Path) -> Result<Manifest> {
        let unreadable = || format!("cannot read {}", short_path(file));
        let own = parse(file).with_context(unreadable)?;
        let folder = file.with_file_name("");
        let (root, shared) = workspace(&folder).unwrap_or((&folder, Value::text("")));

        let field = |key| {
            text_at(&own, &["package", key]).or(text_at(&shared, &["workspace", "package", key])
                .filter(|_| at(&own, &["package", key, "workspace"]).is_some()))
        };
        let platforms = entries(&own, "target").iter().map(|(_, table)| table);
        let tables = platforms.chain([&own]);
        let dependencies =
            tables.flat_map(|table| entries(table, "dependencies")).map(|(key, entry)| {
                match at(entry, &["workspace"])
                    .and(at(&shared, &["workspace", "dependencies", key]))
                {
                    Some(inherited) => Dependency::new(key, inherited, root),
                    None => Dependency::new(key, entry, &folder),
                }
            });
        Ok(Manifest {
            name: field("name").with_context(unreadable)?,
            version: field("version").unwrap_or("0.0.0".into()),
            license: field("license"),
            repository: field("repository"),
            dependencies: dependencies.collect(),
            folder,
        })
    }
}

impl Dependency {
    fn new(key: &str, entry: &Value, folder: &Path) -> Dependency {
        let package = text_at(entry, &["package"]);
        Dependency {
            rename: package.is_some().then(|| key.replace('-', "_")),
            package: package.unwrap_or(key.into()),
            requirement: text_at(entry, &[]).or(text_at(entry, &["version"])),
            path: text_at(entry, &["path"]).map(|path| folder.join(path)),
        }
    }

    /// Whether `package` is the one meant, where a build holds several of its name.
    pub fn selects(&self, package: &Manifest) -> bool {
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

/// The folder and the manifest of the workspace around `folder`.
fn workspace(folder: &Path) -> Option<(&Path, Value)> {
    folder.ancestors().find_map(|folder| {
        let manifest = parse(&folder.join("Cargo.toml")).ok()?;
        manifest.get("workspace").is_some().then_some((folder, manifest))
    })
}

fn parse(file: &Path) -> Result<Value> {
    Value::from_toml(fs::read_to_string(file)?.trim_start_matches('\u{feff}'))
}

fn at<'a>(value: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(value, |value, key| value.get(key))
}

fn text_at(value: &Value, keys: &[&str]) -> Option<String> {
    at(value, keys)?.as_text().ok().map(String::from)
}

fn entries<'a>(value: &'a Value, key: &str) -> &'a [(String, Value)] {
    value.get(key).map_or(&[], Value::entries)
}
