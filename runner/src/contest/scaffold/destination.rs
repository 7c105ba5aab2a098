//! The workspace that new problems go into. It takes them even while it cannot be loaded.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::blueprint::Blueprint;
use super::built_in::RUST_MAIN;
use super::choice::Templates;
use super::draft::Draft;
use super::name;
use super::template::ProblemTemplate;
use crate::base::Cancel;
use crate::base::text::short_path;
use crate::load::settings::{self, Flags};
use crate::load::solutions::{file_name, visible_entries};
use crate::load::workspace::receipt::{self, Receipt};
use crate::load::workspace::{Manifest, Workspace, WorkspaceKind, WorkspaceMember, WorkspaceRoot};
use crate::model::Settings;

pub struct Destination {
    root: WorkspaceRoot,
    /// Cargo cannot read a workspace with one broken member, or with none at all.
    workspace: Result<Workspace>,
}

/// A problem that is in the workspace.
pub struct Existing {
    pub name: String,
    pub url: Option<String>,
    pub solution: PathBuf,
    pub cases: PathBuf,
    /// Where `listen` keeps its record of the problem.
    pub receipt: PathBuf,
}

impl Destination {
    pub fn find(cancel: &Cancel) -> Result<Self> {
        let root = WorkspaceRoot::around_here()?;
        let workspace = Workspace::load(&root, cancel);
        cancel.check()?;
        let root = workspace.as_ref().map_or(root, |workspace| workspace.root.clone());
        Ok(Self { root, workspace })
    }

    /// The workspace's settings, overridden by `flags`.
    pub fn settings(&self, flags: &Flags) -> Result<Settings> {
        flags.unchecked_over(self.root.settings()?)
    }

    /// The problems that it has, under the workspace's `settings`.
    pub fn problems(&self, settings: &Settings) -> Vec<Existing> {
        match &self.workspace {
            Ok(workspace) => workspace.members.iter().map(|m| self.existing(m, settings)).collect(),
            Err(_) => {
                let crates = self.folders().into_iter().filter(|f| f.join("Cargo.toml").is_file());
                crates.map(|folder| self.existing_crate(&folder, settings)).collect()
            }
        }
    }

    /// The folder, package or target that has this name, or one that cargo or a disk that ignores
    /// letter case would confuse with it.
    pub fn holder_of(&self, name: &str) -> Option<PathBuf> {
        let key = |name: &str| name.to_lowercase().replace('-', "_");
        let is_same = |other: &str| key(other) == key(name);
        if let Some(folder) = self.folders().into_iter().find(|path| is_same(&file_name(path))) {
            return Some(folder);
        }
        let workspace = self.workspace.as_ref().ok()?;
        match workspace.members.iter().find(|member| is_same(&member.name)) {
            Some(member) => Some(member.settings_file()),
            None => workspace.package_named(is_same).map(Path::to_owned),
        }
    }

    pub fn templates(&self) -> Templates<'_> {
        Templates { root: &self.root }
    }

    /// Fails if the template can make no problem at all.
    pub fn try_template(&self, settings: &Settings) -> Result<()> {
        let blueprint = Blueprint { url: Some(String::new()), ..Blueprint::default() };
        let template = self.templates().chosen(settings, &blueprint)?;
        template.render(&self.root.problems_folder().join("any"), &blueprint, settings)?;
        Ok(())
    }

    /// Makes a problem's folder and its cases folder. Adds to `notes` what its user has yet to do.
    pub fn create(
        &self,
        name: &str,
        template: &ProblemTemplate,
        settings: &Settings,
        blueprint: &Blueprint,
        notes: &mut Vec<String>,
        cancel: &Cancel,
    ) -> Result<Existing> {
        name::validate(name, self.root.kind)?;
        if let Some(holder) = self.holder_of(name) {
            bail!("`{name}` already exists: {}", short_path(&holder));
        }
        let home = self.root.problems_folder().join(name);
        self.require_room_for(&home).with_context(|| format!("`{name}` was not created"))?;
        let rendered = template.render(&home, blueprint, settings)?;
        let draft = Draft::write(&self.root.folder, &rendered.files)?;
        for (path, permissions) in rendered.executables {
            fs::set_permissions(draft.path().join(path), permissions)?;
        }
        // The record appears with the folder, or `--watch` would grade it in between.
        if blueprint.is_received {
            let written = receipt::contents_of(&draft.path());
            let (title, url) = (blueprint.title.clone(), blueprint.url.clone());
            Receipt { title, url, written, ..Receipt::default() }
                .write(&Receipt::path(&draft.path(), None))?;
        }
        draft.move_to(&home)?;
        let finished = self.finish(&home, settings, notes, cancel);
        if finished.is_err() {
            draft.take_back(&home)?;
        }
        let problem = finished.with_context(|| format!("`{name}` was not created"))?;
        notes.extend(rendered.notes);
        if blueprint.interactive {
            let file = self.root.kind.file_name();
            notes.push(format!(
                "It is interactive: to grade it, set `interactor` in its {file}, and add a case \
                 with what that reads."
            ));
        }
        Ok(problem)
    }

    /// Refuses a crate that would not be a member of the workspace.
    fn require_room_for(&self, home: &Path) -> Result<()> {
        let file = self.root.settings_file();
        let is_left_out = self.root.kind == WorkspaceKind::Cargo
            && Manifest::read(&file).is_ok_and(|manifest| !manifest.has_member(home));
        if is_left_out && self.workspace.as_ref().is_ok_and(Workspace::takes_every_binary) {
            bail!(
                "here each binary is a problem, so add one, such as src/bin/{}.rs",
                file_name(home)
            );
        }
        let file = short_path(&file);
        ensure!(!is_left_out, "{file} needs \"problems/*\" among its [workspace] members");
        Ok(())
    }

    /// Checks that the new folder is a problem and breaks nothing, and makes its cases folder.
    fn finish(
        &self,
        home: &Path,
        inherited: &Settings,
        notes: &mut Vec<String>,
        cancel: &Cancel,
    ) -> Result<Existing> {
        if self.root.kind == WorkspaceKind::Cargo {
            settings::with_manifest(Settings::default(), &home.join("Cargo.toml"), "package")?;
        }
        let was_broken =
            self.workspace.is_err() && self.folders().iter().any(|other| other != home);
        let problem = match Workspace::load(&self.root, cancel) {
            Ok(workspace) => {
                let member = workspace.members.iter().find(|member| member.folder == home);
                let member = member.with_context(|| {
                    format!("the template has no binary: add {RUST_MAIN} to it")
                })?;
                member.solution_file(&member.settings(inherited.clone())?)?;
                self.existing(member, inherited)
            }
            Err(error) if was_broken => {
                notes.push(format!("It cannot be graded yet: {error:#}"));
                self.existing_crate(home, inherited)
            }
            Err(error) => return Err(error),
        };
        fs::create_dir_all(&problem.cases)
            .with_context(|| format!("cannot make {}", short_path(&problem.cases)))?;
        Ok(problem)
    }

    /// What is wrong with its settings or its solution is reported when it is graded.
    fn existing(&self, member: &WorkspaceMember, inherited: &Settings) -> Existing {
        let settings = member.settings(inherited.clone()).unwrap_or_else(|_| inherited.clone());
        Existing {
            name: member.name.clone(),
            url: member.url(),
            solution: member.solution_file(&settings).unwrap_or_else(|_| member.folder.clone()),
            cases: self.root.cases_folder_of(&member.name, &settings),
            receipt: Receipt::path(&member.folder, member.short_name()),
        }
    }

    /// What can be told of a crate without cargo.
    fn existing_crate(&self, folder: &Path, settings: &Settings) -> Existing {
        let manifest = Manifest::read(&folder.join("Cargo.toml")).ok();
        let url =
            manifest.as_ref().and_then(|it| it.text(&["package", "metadata", "judge", "url"]));
        let name = file_name(folder);
        Existing {
            url: url.filter(|url| !url.is_empty()).map(str::to_owned),
            solution: folder.join(RUST_MAIN),
            cases: self.root.cases_folder_of(&name, settings),
            receipt: Receipt::path(folder, None),
            name,
        }
    }

    fn folders(&self) -> Vec<PathBuf> {
        let mut entries = visible_entries(&self.root.problems_folder()).unwrap_or_default();
        entries.retain(|path| path.is_dir());
        entries
    }
}
