//! The workspace that new problems go into. It takes them even while cargo cannot read it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::blueprint::Blueprint;
use super::draft::Draft;
use super::name;
use super::template::{self, MAIN, Template};
use crate::base::Cancel;
use crate::base::text::short_path;
use crate::load::settings::{self, Flags};
use crate::load::workspace::{Manifest, Workspace};
use crate::model::Settings;

pub const COMMON_FOLDER: &str = "problems/common";

pub struct Destination {
    root: PathBuf,
    /// Cargo cannot read a workspace with one broken member, or with none at all.
    workspace: Result<Workspace>,
}

/// A problem that is in the workspace.
pub struct Existing {
    pub name: String,
    pub url: Option<String>,
    pub folder: PathBuf,
    pub solution: PathBuf,
    /// Its binary's short name, if it shares its crate with other problems.
    pub binary: Option<String>,
}

impl Destination {
    pub fn find(cancel: &Cancel) -> Result<Self> {
        let folder = Workspace::locate()?;
        let workspace = Workspace::load(&folder, cancel);
        cancel.check()?;
        let root = workspace.as_ref().map_or(folder, |workspace| workspace.root().to_owned());
        Ok(Self { root, workspace })
    }

    /// The workspace's settings, overridden by `flags`.
    pub fn settings(&self, flags: &Flags) -> Result<Settings> {
        let manifest = self.root.join("Cargo.toml");
        flags.unchecked_over(settings::with_manifest(Settings::default(), &manifest, "workspace")?)
    }

    /// Fails if the template can make no problem at all.
    pub fn try_template(&self, settings: &Settings) -> Result<()> {
        let blueprint = Blueprint { url: Some(String::new()), ..Blueprint::default() };
        let template = self.template(settings, &blueprint)?;
        template.render(&self.crate_of("any"), &blueprint, settings).map(drop)
    }

    /// The user's template if `settings` name one, and else a built-in one that suits `blueprint`.
    fn template(&self, settings: &Settings, blueprint: &Blueprint) -> Result<Template> {
        let has_one_file = blueprint.input_file.is_some() != blueprint.output_file.is_some();
        let built_in = Template::built_in(match has_common(&self.root) {
            true if has_one_file => &[&template::STD, &template::COMMON],
            true => &[&template::COMMON],
            false => &[&template::STD],
        });
        match &settings.template {
            Some(folder) => Template::read(folder, built_in),
            None => Ok(built_in),
        }
    }

    pub fn cases_of(&self, name: &str) -> PathBuf {
        self.root.join("cases").join(name)
    }

    pub fn problems(&self) -> Vec<Existing> {
        let Ok(workspace) = &self.workspace else {
            return self.folders().filter_map(Existing::in_folder).collect();
        };
        let existing = workspace.members.iter().map(|member| Existing {
            name: member.name.clone(),
            url: member.url(),
            folder: member.folder().to_owned(),
            solution: member.solution.src_path.clone(),
            binary: member.short_name().map(str::to_owned),
        });
        existing.collect()
    }

    /// The folder, package or target that has this name, or one that cargo or a disk that ignores
    /// letter case would confuse with it.
    pub fn holder_of(&self, name: &str) -> Option<PathBuf> {
        let key = |name: &str| name.to_lowercase().replace('-', "_");
        let same = |other: &str| key(other) == key(name);
        let folder = self.folders().find(|path| same(&file_name(path)));
        let workspace = self.workspace.as_ref().ok();
        let mut members = workspace.into_iter().flat_map(|workspace| &workspace.members);
        let member = members.find(|member| same(&member.name)).map(|member| &member.package);
        let mut packages = workspace.into_iter().flat_map(|workspace| &workspace.metadata.packages);
        let package = packages
            .find(|p| same(&p.name) || p.targets.iter().any(|t| t.is("bin") && same(&t.name)));
        folder.or(member.or(package).map(|package| package.manifest_path.clone()))
    }

    /// Makes a problem's crate and its cases folder. Adds to `notes` what its user has yet to do.
    pub fn create(
        &self,
        name: &str,
        settings: &Settings,
        blueprint: &Blueprint,
        notes: &mut Vec<String>,
        cancel: &Cancel,
    ) -> Result<Existing> {
        name::validate(name)?;
        if let Some(holder) = self.holder_of(name) {
            bail!("`{name}` already exists: {}", short_path(&holder));
        }
        let home = self.crate_of(name);
        let rendered = self.template(settings, blueprint)?.render(&home, blueprint, settings)?;
        let draft = Draft::write(&self.root, &rendered.files)?;
        for (path, permissions) in rendered.executables {
            fs::set_permissions(draft.path().join(path), permissions)?;
        }
        draft.move_to(&home)?;
        let finished = self.check(&home, notes, cancel).and_then(|()| {
            let cases = self.cases_of(name);
            fs::create_dir_all(&cases)
                .with_context(|| format!("cannot make {}", short_path(&cases)))
        });
        if finished.is_err() {
            draft.take_back(&home)?;
        }
        finished.with_context(|| format!("`{name}` was not created"))?;
        notes.extend(rendered.note);
        if blueprint.interactive {
            notes.push("It is interactive: set `interactor` in its Cargo.toml to grade it.".into());
        }
        Existing::in_folder(home).context("it was removed at once")
    }

    /// Refuses a new crate that breaks the workspace, or is no problem of it.
    fn check(&self, home: &Path, notes: &mut Vec<String>, cancel: &Cancel) -> Result<()> {
        let manifest = self.root.join("Cargo.toml");
        let is_left_out = Manifest::read(&manifest).is_ok_and(|root| !root.has_member(home));
        ensure!(
            !is_left_out,
            "{} needs \"problems/*\" among its [workspace] members",
            short_path(&manifest)
        );
        settings::with_manifest(Settings::default(), &home.join("Cargo.toml"), "package")?;
        let was_broken = self.workspace.is_err() && self.folders().any(|folder| folder != home);
        match Workspace::load(&self.root, cancel) {
            Ok(workspace) => {
                let is_problem = workspace.members.iter().any(|member| member.folder() == home);
                ensure!(is_problem, "the template has no binary: add {MAIN} to it");
            }
            Err(error) if was_broken => notes.push(format!("It cannot be graded yet: {error:#}")),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn crate_of(&self, name: &str) -> PathBuf {
        self.root.join("problems").join(name)
    }

    fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(self.root.join("problems")).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| path.is_dir())
    }
}

impl Existing {
    /// What can be told without cargo.
    fn in_folder(folder: PathBuf) -> Option<Self> {
        let manifest = Some(folder.join("Cargo.toml")).filter(|path| path.is_file())?;
        let url = Manifest::read(&manifest).ok().and_then(|manifest| manifest.url(None));
        Some(Self {
            name: file_name(&folder),
            url,
            solution: folder.join(MAIN),
            folder,
            binary: None,
        })
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether `problems/common` is there, and is the library that the templates are written for.
pub fn has_common(root: &Path) -> bool {
    let source = fs::read_to_string(root.join(COMMON_FOLDER).join("src/lib.rs"));
    source.is_ok_and(|source| source.contains("run_with_files"))
}
