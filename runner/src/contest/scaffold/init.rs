//! Makes a workspace, or adds to one what it lacks. It changes no file that exists.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::destination::{COMMON_FOLDER, has_common};
use super::draft::{Draft, Files};
use super::fill::literal;
use super::manifest;
use super::template::{self, Template};
use crate::base::text::short_path;
use crate::load::cases::store;
use crate::load::solutions::visible_entries;
use crate::load::workspace::Manifest;
use crate::model::Site;

/// The files of `problems/common`, as build.rs lists them.
const COMMON_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/common.rs"));
/// As in `contests/atcoder/abc1/Cargo.toml`, counted from the first folder.
const DEEPEST_MANIFEST: usize = 3;
/// The second is for a folder that has something else under the first name.
const TEMPLATE_FOLDERS: [&str; 2] = ["template", "problem-template"];
const PLAIN_FILES: [(&str, &str); 3] = [
    (".gitignore", include_str!("workspace/gitignore")),
    (".gitattributes", include_str!("workspace/gitattributes")),
    (WORKFLOW, include_str!("workspace/grade.yml")),
];
pub const WORKFLOW: &str = ".github/workflows/grade.yml";

#[derive(Default)]
pub struct Initialized {
    /// Files and folders, by their path in the workspace.
    pub added: Vec<&'static str>,
    pub kept: Vec<&'static str>,
    /// A kept file, and what its user should add to it.
    pub lacking: Vec<(&'static str, String)>,
}

/// The folder to make a workspace of. One among a workspace's problems would break that one.
pub fn root_for(folder: &Path) -> Result<PathBuf> {
    let cannot_make = || format!("cannot make {}", short_path(folder));
    let folder = manifest::normal(&path::absolute(folder).with_context(cannot_make)?);
    let holds_it = |root: &&Path| {
        ["problems", "cases"].iter().any(|top| folder.starts_with(root.join(top)))
            && root.join("Cargo.toml").is_file()
    };
    let root = folder.ancestors().find(holds_it).unwrap_or(&folder);
    fs::create_dir_all(root).with_context(cannot_make)?;
    Ok(root.to_owned())
}

pub fn init(root: &Path, site: Option<&Site>) -> Result<Initialized> {
    let path = root.join("Cargo.toml");
    let old_manifest = path.exists().then(|| Manifest::read(&path)).transpose()?;
    let template = template_folder(root, old_manifest.as_ref());
    let mut settings = Vec::from_iter(template.map(|folder| ("template", folder)));
    settings.push(("name-pattern", "{id}"));
    settings.extend(site.map(|site| ("site", site.name)));

    let mut done = Initialized::default();
    let (exclude, settings_lines) = (exclude_line(root)?, lines(&settings));
    let new_manifest = format!(
        include_str!("workspace/manifest.txt"),
        exclude = exclude,
        settings = settings_lines
    );
    done.add_file(root, "Cargo.toml", &new_manifest)?;
    if let Some(old) = &old_manifest {
        if !old.has_member(&root.join("problems/any")) {
            done.lacking.push(("Cargo.toml", "[workspace]\nmembers = [\"problems/*\"]\n".into()));
        }
        settings.retain(|(key, _)| old.text(&["workspace", "metadata", "judge", key]).is_none());
        if !settings.is_empty() {
            let table = format!("[workspace.metadata.judge]\n{}", lines(&settings));
            done.lacking.push(("Cargo.toml", table));
        }
    }

    // Cargo refuses a workspace with two packages of one name.
    let is_other_common = |folder: &PathBuf| {
        let member = Manifest::read(&folder.join("Cargo.toml"));
        *folder != root.join(COMMON_FOLDER)
            && member.is_ok_and(|member| member.text(&["package", "name"]) == Some("common"))
    };
    if !old_manifest.is_some_and(|old| old.member_folders().iter().any(is_other_common)) {
        let manifest = [("Cargo.toml", include_str!("workspace/common.toml"))];
        let files = COMMON_FILES.iter().chain(&manifest);
        done.add_folder(root, COMMON_FOLDER, &files.map(|&(k, v)| (k.into(), v.into())).collect())?;
    }
    if let Some(folder) = template {
        let has_proconio = site.is_some_and(|s| s.crates().iter().any(|c| c.name == "proconio"));
        let base = if has_common(root) { &template::COMMON } else { &template::STD };
        let sets = if has_proconio { &[&template::PROCONIO, base][..] } else { &[base] };
        done.add_folder(root, folder, &Template::built_in(sets).files)?;
    }
    for (path, text) in PLAIN_FILES {
        done.add_file(root, path, text)?;
    }
    for (path, word, line) in
        [(".gitignore", "target", "/target\n"), (".gitattributes", "-text", "cases/** -text\n")]
    {
        if fs::read(root.join(path)).is_ok_and(|old| !String::from_utf8_lossy(&old).contains(word))
        {
            done.lacking.push((path, line.into()));
        }
    }
    Ok(done)
}

/// Where the template is to be, unless the manifest names a place of its user's choosing.
fn template_folder(root: &Path, manifest: Option<&Manifest>) -> Option<&'static str> {
    let named = manifest.and_then(|old| old.text(&["workspace", "metadata", "judge", "template"]));
    TEMPLATE_FOLDERS.into_iter().find(|&folder| match named {
        Some(named) => named == folder,
        None => !root.join(folder).exists() || root.join(folder).join("src").is_dir(),
    })
}

/// Cargo refuses to build a crate that lies in a workspace and is neither a member nor excluded.
fn exclude_line(root: &Path) -> Result<String> {
    let has_crate = |folder: &PathBuf| {
        let mut entries = WalkDir::new(folder).max_depth(DEEPEST_MANIFEST).into_iter().flatten();
        entries.any(|entry| entry.file_name() == "Cargo.toml")
    };
    let folders = visible_entries(root)?.into_iter().filter(has_crate);
    let names = folders.filter_map(|folder| Some(folder.file_name()?.to_str()?.to_owned()));
    let others = names.filter(|name| !["problems", "target"].contains(&&**name));
    let others = Vec::from_iter(others.map(|name| literal(&name))).join(", ");
    Ok(if others.is_empty() { others } else { format!("exclude = [{others}]\n") })
}

fn lines(settings: &[(&str, &str)]) -> String {
    settings.iter().map(|(key, value)| format!("{key} = {}\n", literal(value))).collect()
}

impl Initialized {
    fn add_file(&mut self, root: &Path, path: &'static str, text: &str) -> Result<()> {
        self.add(root, path, |home| store::write_new(&home, text.as_bytes()))
    }

    /// A folder that exists is its user's as a whole, so that nothing is mixed into it.
    fn add_folder(&mut self, root: &Path, path: &'static str, files: &Files) -> Result<()> {
        self.add(root, path, |home| Draft::write(root, files)?.move_to(&home))
    }

    fn add(
        &mut self,
        root: &Path,
        path: &'static str,
        write: impl FnOnce(PathBuf) -> Result<()>,
    ) -> Result<()> {
        if root.join(path).symlink_metadata().is_ok() {
            self.kept.push(path);
        } else {
            write(root.join(path))?;
            self.added.push(path);
        }
        Ok(())
    }
}
