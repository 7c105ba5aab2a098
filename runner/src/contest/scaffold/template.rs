//! The files that a new problem starts from, and how they are fitted to that problem.

use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::blueprint::Blueprint;
use super::built_in::{self, MANIFEST, PlainTemplate, RUST_MAIN, interactive_twin};
use super::draft::FileTree;
use super::fill::fill;
use super::{named_files, settings_file};
use crate::base::litter::is_leftover;
use crate::base::system::is_executable;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::load::settings::value::Value;
use crate::load::workspace::sources::is_main;
use crate::load::workspace::{WorkspaceKind, plain};
use crate::model::Settings;

/// A template that was built by itself has these. A problem uses those of its workspace.
const OF_A_WORKSPACE: [&str; 2] = ["target", "Cargo.lock"];
const LARGEST: Bytes = Bytes::mib(16);

pub struct ProblemTemplate {
    kind: WorkspaceKind,
    files: FileTree,
    /// Where it was read from, unless it is built in.
    folder: Option<PathBuf>,
}

/// A problem's folder, ready to be written.
#[derive(Default)]
pub struct Rendered {
    pub files: FileTree,
    /// Such as a checker's script.
    pub executables: Vec<(PathBuf, Permissions)>,
    /// What its user has yet to do.
    pub notes: Vec<String>,
}

impl ProblemTemplate {
    pub fn built_in(kind: WorkspaceKind, files: FileTree) -> Self {
        Self { kind, files, folder: None }
    }

    /// Reads the user's folder. A crate that has no manifest gets that of `fallback`.
    pub fn read(folder: &Path, mut fallback: Self) -> Result<Self> {
        let (kind, mut files) = (fallback.kind, read_files(folder)?);
        if kind == WorkspaceKind::Cargo {
            let has_sources = files.keys().any(|path| path.starts_with("src"));
            ensure!(has_sources, "the template {} has no {RUST_MAIN}", short_path(folder));
            let manifest = fallback.files.remove(Path::new(MANIFEST)).unwrap_or_default();
            files.entry(MANIFEST.into()).or_insert(manifest);
        }
        Ok(Self { kind, files, folder: Some(folder.to_owned()) })
    }

    /// The problem that will lie in `home`, in a workspace with the `inherited` settings.
    pub fn render(
        &self,
        home: &Path,
        blueprint: &Blueprint,
        inherited: &Settings,
    ) -> Result<Rendered> {
        let mut rendered = Rendered::default();
        let mut sources = self.files.clone();
        if let Some(main) = self.main_file(inherited) {
            rendered.notes.extend(fit_main(&mut sources, &main, blueprint));
        }
        let (settings_path, settings) =
            (Path::new(self.kind.file_name()), blueprint.settings(inherited));
        if !settings.is_empty() {
            sources.entry(settings_path.to_owned()).or_default();
        }

        let name = &*home.file_name().unwrap_or_default().to_string_lossy();
        let url = blueprint.url.as_deref().unwrap_or_default();
        let values = [("{{name}}", name), ("{{title}}", &blueprint.title), ("{{url}}", url)];
        for (path, mut contents) in sources {
            if let Ok(text) = str::from_utf8(&contents) {
                let mut text = fill(&path, text, &values);
                if path == settings_path {
                    text = self.fit_settings_file(&text, home, &settings)?;
                }
                contents = text.into();
            }
            let copy = PathBuf::from(path.to_string_lossy().replace("{{name}}", name));
            let original = self.folder.as_ref().map(|folder| folder.join(path));
            if let Some(original) = original.filter(|original| is_executable(original)) {
                rendered.executables.push((copy.clone(), original.metadata()?.permissions()));
            }
            rendered.files.insert(copy, contents);
        }
        Ok(rendered)
    }

    /// The source that becomes the solution.
    fn main_file(&self, inherited: &Settings) -> Option<PathBuf> {
        match (self.kind, &self.folder) {
            (WorkspaceKind::Cargo, _) => Some(RUST_MAIN.into()),
            (WorkspaceKind::Plain, None) => self.files.keys().find(|f| is_main(f)).cloned(),
            (WorkspaceKind::Plain, Some(folder)) => {
                let file = plain::solution_file(folder, inherited).ok()?;
                Some(file.strip_prefix(folder).ok()?.to_owned())
            }
        }
    }

    fn fit_settings_file(
        &self,
        text: &str,
        home: &Path,
        settings: &[(&str, String)],
    ) -> Result<String> {
        let file = self.folder.clone().unwrap_or_default().join(self.kind.file_name());
        let shown = short_path(&file);
        Value::from_toml(text).map_err(|error| anyhow!("{shown}:{error}"))?;
        let fit = || {
            let mut text = text.to_owned();
            if self.kind == WorkspaceKind::Cargo {
                let name = home.file_name().unwrap_or_default().to_string_lossy();
                text = settings_file::with_package_name(&text, &name)?;
                if let Some(folder) = &self.folder {
                    text = settings_file::with_paths_from(&text, folder, home)?;
                }
            }
            settings_file::with_settings_in(&file, None, &text, settings)
        };
        fit().context(shown)
    }
}

/// Suits the source at `main` to the way in which the problem reads and writes. If that cannot be
/// done, returns a note that says what its user has to do.
fn fit_main(sources: &mut FileTree, main: &Path, blueprint: &Blueprint) -> Option<String> {
    let (twin, is_rust) = (sources.remove(&interactive_twin(main)), main == RUST_MAIN);
    let language = PlainTemplate::like(main);
    if blueprint.interactive {
        // The usual source may well wait for the end of its input, which would never come.
        let built_in = match is_rust {
            true => Some(built_in::STD.interactive_main.to_owned()),
            false => language.map(PlainTemplate::interactive_main),
        };
        let Some(source) = twin.or(built_in.map(String::into_bytes)) else {
            return Some("Make it read line by line, and flush each answer.".to_owned());
        };
        sources.insert(main.to_owned(), source);
    }
    let (input, output) = (blueprint.input_file.as_deref(), blueprint.output_file.as_deref());
    if input.is_none() && output.is_none() {
        return None;
    }
    let text = sources.get(main).and_then(|bytes| str::from_utf8(bytes).ok());
    let fitted = text.and_then(|text| match is_rust {
        true => named_files::in_rust(text, blueprint),
        false => named_files::with_openers(text, &language?.openers, blueprint),
    });
    let Some(fitted) = fitted else {
        let (input, output) = (input.unwrap_or("stdin"), output.unwrap_or("stdout"));
        return Some(format!("Make it read {input} and write {output}; the template does not."));
    };
    sources.insert(main.to_owned(), fitted.into());
    None
}

fn read_files(folder: &Path) -> Result<FileTree> {
    let shown = short_path(folder);
    ensure!(folder.is_dir(), "the template {shown} is not a folder");
    let is_copied = |entry: &DirEntry| match entry.depth() {
        0 => true,
        1 if OF_A_WORKSPACE.iter().any(|name| entry.file_name() == *name) => false,
        _ => !is_leftover(entry.path()),
    };
    let (mut files, mut size) = (FileTree::new(), Bytes(0));
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_copied) {
        let entry = match entry {
            // Emacs's lock is a link to nowhere, which fails before it can be filtered.
            Err(error) if error.path().is_some_and(is_leftover) => continue,
            entry => entry.with_context(|| format!("cannot read the template {shown}"))?,
        };
        if !entry.file_type().is_file() {
            continue;
        }
        size.0 += entry.metadata()?.len();
        ensure!(size <= LARGEST, "the template {shown} is over {LARGEST}");
        let contents = fs::read(entry.path())
            .with_context(|| format!("cannot read {}", short_path(entry.path())))?;
        let path = entry.path().strip_prefix(folder)?;
        if path.extension().is_some_and(|kind| kind == "rs" || kind == "toml") {
            require_utf8(entry.path(), &contents)?;
        }
        files.insert(path.to_owned(), contents);
    }
    Ok(files)
}

/// Rust and TOML can be nothing else, and whatever read the copy would blame that.
fn require_utf8(path: &Path, contents: &[u8]) -> Result<()> {
    let Err(error) = str::from_utf8(contents) else { return Ok(()) };
    let line = contents[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
    Err(anyhow!("{}:{line}: this is not UTF-8; save the file as that", short_path(path)))
}
