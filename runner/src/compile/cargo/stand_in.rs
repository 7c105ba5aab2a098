//! Makes a package of a second Rust solution, so that cargo builds it as it does the crate's own.
//!
//! The package has the crate's edition, dependencies and features, and the workspace's profiles,
//! patches and locked versions. It lies in the target folder, and is a workspace by itself.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, DocumentMut, InlineTable, Item, KeyMut, Table, Value, value};

use super::folder;
use crate::base::draft;
use crate::base::text::short_path;
use crate::model::Target;

const FROM_CRATE: [&str; 7] = [
    "package",
    "dependencies",
    "dev-dependencies",
    "build-dependencies",
    "target",
    "features",
    "lints",
];
const FROM_PACKAGE_TABLE: [&str; 3] = ["version", "edition", "resolver"];
const FROM_ROOT: [&str; 3] = ["profile", "patch", "replace"];
const FROM_WORKSPACE_TABLE: [&str; 4] = ["resolver", "package", "dependencies", "lints"];

/// The target that cargo is to build for `target`, which is itself unless it has a `main_file`.
pub fn for_target(target: &Target) -> Result<Target> {
    let Some(main_file) = &target.main_file else { return Ok(target.clone()) };
    // Cargo tells builds apart by their package's name, so each stand-in needs its own.
    let identity = blake3::hash(format!("{:?} {main_file:?}", target.manifest).as_bytes());
    let package = format!("solution-{}", &identity.to_hex()[..12]);
    let workspace = folder::of_runner(&target.output_folder).join("solutions").join(&package);

    let manifest = workspace.join("Cargo.toml");
    write(&manifest, manifest_of(&package, main_file, target)?.to_string().as_bytes())?;
    if let Ok(versions) = fs::read(target.workspace.join("Cargo.lock")) {
        write(&workspace.join("Cargo.lock"), &versions)?;
    }
    Ok(Target { workspace, manifest, package, is_example: false, ..target.clone() })
}

fn manifest_of(package: &str, main_file: &Path, target: &Target) -> Result<DocumentMut> {
    let own = read(&target.manifest)?;
    let root = read(&target.workspace.join("Cargo.toml"))?;

    let mut manifest = DocumentMut::from(only(&FROM_CRATE, Some(own.as_item())));
    manifest.extend(only(&FROM_ROOT, Some(root.as_item())));
    manifest["workspace"] = only(&FROM_WORKSPACE_TABLE, root.get("workspace")).into();
    manifest["package"] = only(&FROM_PACKAGE_TABLE, own.get("package")).into();
    manifest["package"]["name"] = value(package);

    let binary = InlineTable::from_iter([("name", &*target.name), ("path", as_text(main_file)?)]);
    manifest["bin"] = value(Array::from_iter([binary]));

    let crate_folder = target.manifest.with_file_name("");
    let has_library = own.contains_key("lib") || crate_folder.join("src/lib.rs").is_file();
    let crate_name = own.get("package").and_then(|package| package.get("name")?.as_str());
    if let Some(name) = crate_name.filter(|_| has_library) {
        let library = InlineTable::from_iter([("path", as_text(&crate_folder)?)]);
        manifest["dependencies"][name] = value(library);
    }
    Ok(manifest)
}

/// A copy of a table that has no keys but these.
fn only(keys: &[&str], table: Option<&Item>) -> Table {
    keys.iter().filter_map(|&key| Some((key, table?.get(key)?.clone()))).collect()
}

/// Reads a manifest, and makes the paths of its dependencies absolute.
fn read(path: &Path) -> Result<DocumentMut> {
    let cannot_read = || format!("cannot read {}", short_path(path));
    let text = fs::read_to_string(path).with_context(cannot_read)?;
    let mut manifest: DocumentMut = text.parse().with_context(cannot_read)?;
    AbsolutePaths { folder: &path.with_file_name("") }.visit_document_mut(&mut manifest);
    Ok(manifest)
}

struct AbsolutePaths<'a> {
    folder: &'a Path,
}

impl VisitMut for AbsolutePaths<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        if key == "path"
            && let Some(library) = item.as_str().map(|path| self.folder.join(path))
            && library.join("Cargo.toml").is_file()
        {
            *item = Value::from(&*library.to_string_lossy()).into();
        }
        visit_mut::visit_table_like_kv_mut(self, key, item);
    }
}

fn as_text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("cargo needs a path in Unicode: {}", short_path(path)))
}

fn write(path: &Path, mut contents: &[u8]) -> Result<()> {
    draft::replace(path, &mut contents)
        .with_context(|| format!("cannot write {}", short_path(path)))
}
