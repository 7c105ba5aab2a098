//! Makes a workspace, or adds to one what it lacks. It changes no file that exists.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::built_in::{self, PLAIN_TEMPLATES, PlainTemplate};
use super::choice::{COMMON_FOLDER, TEMPLATE_FOLDER, has_common};
use super::draft::{Draft, FileTree};
use super::fill::literal;
use super::settings_file;
use crate::base::text::short_path;
use crate::load::cases::store;
use crate::load::solutions::visible_entries;
use crate::load::workspace::{Manifest, PROBLEMS, WorkspaceKind, sources};
use crate::model::Site;

pub const WORKFLOW: &str = ".github/workflows/grade.yml";
/// The files of `problems/common`, as build.rs lists them.
const COMMON_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/common.rs"));
/// As in `contests/atcoder/abc1/Cargo.toml`, counted from the first folder.
const DEEPEST_MANIFEST: usize = 3;
/// The second is for a folder that has something else under the first name.
const TEMPLATE_FOLDERS: [&str; 2] = [TEMPLATE_FOLDER, "problem-template"];

/// What the solutions of a new workspace are written in.
#[derive(Clone, Copy)]
pub enum WorkspaceLanguage {
    Rust,
    Other(&'static PlainTemplate),
}

impl WorkspaceLanguage {
    /// The error lists the names.
    pub fn named(name: &str) -> Result<Self, String> {
        if ["rust", "rs"].contains(&&*name.trim().to_lowercase()) {
            return Ok(Self::Rust);
        }
        PlainTemplate::named(name).map(Self::Other).ok_or_else(|| {
            let names = Vec::from_iter(PLAIN_TEMPLATES.iter().map(|template| template.language));
            format!("expected one of {} or rust", names.join(", "))
        })
    }
}

/// What became of each file and folder, by its path in the workspace.
#[derive(Default)]
pub struct Initialized {
    pub root: PathBuf,
    pub added: Vec<&'static str>,
    pub kept: Vec<&'static str>,
    pub lacking: Vec<Lack>,
}

/// Lines that the user should add to a file that was kept.
pub struct Lack {
    pub file: &'static str,
    pub lines: String,
}

/// With no `language`, a workspace that exists keeps its kind, and a new one is for Rust.
pub fn init(
    folder: &Path,
    language: Option<WorkspaceLanguage>,
    site: Option<&Site>,
) -> Result<Initialized> {
    use WorkspaceLanguage::{Other, Rust};
    let mut done = Initialized { root: root_for(folder)?, ..Initialized::default() };
    let shown = short_path(&done.root);
    match (WorkspaceKind::marked_in(&done.root), language) {
        (Some(WorkspaceKind::Cargo), Some(Other(template))) => bail!(
            "{shown} is a Cargo workspace. Give another folder for {}, or set `solution` for the \
             problems here that are not in Rust",
            template.language
        ),
        (Some(WorkspaceKind::Plain), Some(Rust)) => bail!(
            "{shown} is a workspace without Cargo. Give another folder for one with Cargo, or put \
             a main.rs in a problem here"
        ),
        (_, Some(Other(template))) => done.add_plain_workspace(Some(template), site)?,
        (Some(WorkspaceKind::Plain), None) => done.add_plain_workspace(None, site)?,
        _ => done.add_cargo_workspace(site)?,
    }
    Ok(done)
}

/// The folder to make a workspace of. One among a workspace's problems would break that one.
fn root_for(folder: &Path) -> Result<PathBuf> {
    let cannot_make = || format!("cannot make {}", short_path(folder));
    let folder = settings_file::normal(&path::absolute(folder).with_context(cannot_make)?);
    let holds_it = |root: &&Path| {
        [PROBLEMS, "cases"].iter().any(|top| folder.starts_with(root.join(top)))
            && WorkspaceKind::marked_in(root).is_some()
    };
    let root = folder.ancestors().find(holds_it).unwrap_or(&folder);
    fs::create_dir_all(root).with_context(cannot_make)?;
    Ok(root.to_owned())
}

impl Initialized {
    fn add_plain_workspace(
        &mut self,
        language: Option<&PlainTemplate>,
        site: Option<&Site>,
    ) -> Result<()> {
        let old = self.read_if_there("judge.toml")?;
        let has_main = |folder: &Path| {
            visible_entries(folder)
                .is_ok_and(|files| files.iter().any(|file| sources::is_main(file)))
        };
        let named = old.as_ref().and_then(|old| old.text(&["template"]));
        let folder = language.and_then(|_| self.template_folder(named, has_main));

        let mut lines = missing_settings(old.as_ref(), &[], folder, site);
        if let Some(language) = language
            && old.as_ref().is_none_or(|old| old.get(&["languages", language.language]).is_none())
        {
            lines += language.settings;
        }
        self.add_file(
            "judge.toml",
            &format!(include_str!("workspace/judge.txt"), settings = lines),
        )?;
        if old.is_some() && !lines.is_empty() {
            self.lacking.push(Lack { file: "judge.toml", lines });
        }
        if let Some((folder, language)) = folder.zip(language) {
            self.add_folder(folder, &language.files())?;
        }
        self.add_git_files(include_str!("workspace/grade-plain.yml"))
    }

    fn add_cargo_workspace(&mut self, site: Option<&Site>) -> Result<()> {
        const TABLE: [&str; 3] = ["workspace", "metadata", "judge"];
        let old = self.read_if_there("Cargo.toml")?;
        let named = old.as_ref().and_then(|old| old.text(&[&TABLE[..], &["template"]].concat()));
        let folder = self.template_folder(named, |folder| folder.join("src").is_dir());

        let lines = missing_settings(old.as_ref(), &TABLE, folder, site);
        let manifest = format!(
            include_str!("workspace/manifest.txt"),
            exclude = exclude_line(&self.root)?,
            settings = lines
        );
        self.add_file("Cargo.toml", &manifest)?;
        if let Some(old) = &old {
            if !old.has_member(&self.root.join("problems/any")) {
                let lines = "[workspace]\nmembers = [\"problems/*\"]\n".to_owned();
                self.lacking.push(Lack { file: "Cargo.toml", lines });
            }
            if !lines.is_empty() {
                let lines = format!("[{}]\n{lines}", TABLE.join("."));
                self.lacking.push(Lack { file: "Cargo.toml", lines });
            }
        }

        // Cargo refuses a workspace with two packages of one name.
        if !old.is_some_and(|old| self.has_another_common(&old)) {
            let manifest = [("Cargo.toml", include_str!("workspace/common.toml"))];
            let files = COMMON_FILES.iter().chain(&manifest);
            let files = files.map(|&(path, text)| (path.into(), text.into())).collect();
            self.add_folder(COMMON_FOLDER, &files)?;
        }
        if let Some(folder) = folder {
            let has_common = has_common(&self.root);
            let sources = if has_common { &built_in::COMMON } else { &built_in::STD };
            self.add_folder(folder, &built_in::rust_files(sources, has_common, site))?;
        }
        self.add_file(".gitignore", "/target\n")?;
        self.expect_in(".gitignore", "target", "/target\n");
        self.add_git_files(include_str!("workspace/grade.yml"))
    }

    fn add_git_files(&mut self, workflow: &str) -> Result<()> {
        self.add_file(".gitattributes", include_str!("workspace/gitattributes"))?;
        self.expect_in(".gitattributes", "-text", "cases/** -text\n");
        self.add_file(WORKFLOW, workflow)
    }

    /// Where the template is to be, unless the settings have `named` a place of their own.
    fn template_folder(
        &self,
        named: Option<&str>,
        is_a_template: impl Fn(&Path) -> bool,
    ) -> Option<&'static str> {
        TEMPLATE_FOLDERS.into_iter().find(|&folder| match named {
            Some(named) => named == folder,
            None => !self.root.join(folder).exists() || is_a_template(&self.root.join(folder)),
        })
    }

    fn has_another_common(&self, manifest: &Manifest) -> bool {
        let is_named_common = |folder: &Path| {
            let member = Manifest::read(&folder.join("Cargo.toml"));
            member.is_ok_and(|member| member.text(&["package", "name"]) == Some("common"))
        };
        let own = self.root.join(COMMON_FOLDER);
        manifest.member_folders().iter().any(|folder| *folder != own && is_named_common(folder))
    }

    fn read_if_there(&self, file: &str) -> Result<Option<Manifest>> {
        let path = self.root.join(file);
        path.exists().then(|| Manifest::read(&path)).transpose()
    }

    /// Asks for `lines` in a file that does not have `word`.
    fn expect_in(&mut self, file: &'static str, word: &str, lines: &str) {
        let text = fs::read(self.root.join(file));
        if text.is_ok_and(|text| !String::from_utf8_lossy(&text).contains(word)) {
            self.lacking.push(Lack { file, lines: lines.to_owned() });
        }
    }

    fn add_file(&mut self, path: &'static str, text: &str) -> Result<()> {
        self.add(path, |root| store::write_new(&root.join(path), text.as_bytes()))
    }

    /// A folder that exists is its user's as a whole, so that nothing is mixed into it.
    fn add_folder(&mut self, path: &'static str, files: &FileTree) -> Result<()> {
        self.add(path, |root| Draft::write(root, files)?.move_to(&root.join(path)))
    }

    fn add(&mut self, path: &'static str, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        if self.root.join(path).symlink_metadata().is_ok() {
            self.kept.push(path);
        } else {
            write(&self.root)?;
            self.added.push(path);
        }
        Ok(())
    }
}

/// The lines for those settings of a new workspace that the `table` of an `old` file does not have.
fn missing_settings(
    old: Option<&Manifest>,
    table: &[&str],
    template: Option<&str>,
    site: Option<&Site>,
) -> String {
    let site = site.map(|site| site.name);
    let mut lines = String::new();
    for (key, value) in [("template", template), ("name-pattern", Some("{id}")), ("site", site)] {
        let is_there = old.is_some_and(|old| old.get(&[table, &[key]].concat()).is_some());
        if let Some(value) = value.filter(|_| !is_there) {
            lines += &format!("{key} = {}\n", literal(value));
        }
    }
    lines
}

/// Cargo refuses to build a crate that lies in a workspace and is neither a member nor excluded.
fn exclude_line(root: &Path) -> Result<String> {
    let mut excluded = Vec::new();
    for folder in visible_entries(root)? {
        let mut inside = WalkDir::new(&folder).max_depth(DEEPEST_MANIFEST).into_iter().flatten();
        if let Some(name) = folder.file_name().and_then(|name| name.to_str())
            && ![PROBLEMS, "target"].contains(&name)
            && inside.any(|entry| entry.file_name() == "Cargo.toml")
        {
            excluded.push(literal(name));
        }
    }
    if excluded.is_empty() {
        return Ok(String::new());
    }
    Ok(format!("exclude = [{}]\n", excluded.join(", ")))
}
