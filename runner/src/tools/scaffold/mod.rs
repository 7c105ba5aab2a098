//! Makes a new problem's crate, or leaves the workspace as it was.

pub mod name;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::base::Cancel;
use crate::base::text::{short_path, visible};
use crate::load::workspace::Workspace;

/// What is known of a problem before its crate exists.
#[derive(Default)]
pub struct Blueprint {
    pub title: String,
    pub url: Option<String>,
    pub time_limit: Option<String>,
    pub memory_limit: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

/// A workspace that problems can be added to.
pub struct Site {
    root: PathBuf,
    /// Cargo cannot read a workspace whose `problems/*` matches nothing yet.
    pub workspace: Option<Workspace>,
}

impl Site {
    pub fn find(cancel: &Cancel) -> Result<Self> {
        let folder = Workspace::locate()?;
        let problems = fs::read_dir(folder.join("problems")).into_iter().flatten().flatten();
        let is_empty = !problems.into_iter().any(|entry| entry.path().is_dir());
        match Workspace::load(&folder, cancel) {
            Ok(workspace) => Ok(Self { root: workspace.root().into(), workspace: Some(workspace) }),
            Err(_) if is_empty => Ok(Self { root: folder, workspace: None }),
            Err(error) => Err(error),
        }
    }

    pub fn solution_of(&self, name: &str) -> PathBuf {
        self.crate_of(name).join("src/main.rs")
    }

    pub fn cases_of(&self, name: &str) -> PathBuf {
        self.root.join("cases").join(name)
    }

    fn crate_of(&self, name: &str) -> PathBuf {
        self.root.join("problems").join(name)
    }

    /// The folder, package or target that has this name, or one that cargo or a disk that ignores
    /// letter case would confuse with it.
    pub fn holder_of(&self, name: &str) -> Option<PathBuf> {
        let key = |name: &str| name.to_lowercase().replace('-', "_");
        let same = |other: &str| key(other) == key(name);
        let mut folders = fs::read_dir(self.root.join("problems")).into_iter().flatten().flatten();
        let folder = folders.find(|entry| same(&entry.file_name().to_string_lossy()));
        let mut packages = self.workspace.iter().flat_map(|w| &w.metadata.packages);
        let package = packages
            .find(|p| same(&p.name) || p.targets.iter().any(|t| t.is("bin") && same(&t.name)));
        folder.map(|entry| entry.path()).or(package.map(|p| p.manifest_path.clone()))
    }

    pub fn create(&self, name: &str, blueprint: &Blueprint, cancel: &Cancel) -> Result<()> {
        name::validate(name)?;
        if let Some(holder) = self.holder_of(name) {
            bail!("`{name}` already exists: {}", short_path(&holder));
        }
        // A half-made crate under problems/ would break every cargo command, so it is moved in whole.
        let staging = TempDir::with_prefix_in(".new-", &self.root)?;
        let (draft, home) = (staging.path().join(name), self.crate_of(name));
        let uses_common = self.has_common();
        let write = || {
            fs::create_dir_all(draft.join("src"))?;
            fs::write(draft.join("Cargo.toml"), blueprint.manifest(name, uses_common))?;
            fs::write(draft.join("src/main.rs"), blueprint.solution(uses_common))?;
            fs::write(draft.join("README.md"), blueprint.readme())?;
            fs::create_dir_all(self.root.join("problems"))?;
            fs::rename(&draft, &home)
        };
        write().with_context(|| format!("cannot make {}", short_path(&home)))?;

        let finished = self.verify(name, cancel).and_then(|()| {
            let cases = self.cases_of(name);
            fs::create_dir_all(&cases)
                .with_context(|| format!("cannot make {}", short_path(&cases)))
        });
        if finished.is_err() {
            fs::rename(&home, &draft)?;
            let _ = fs::remove_dir(self.root.join("problems"));
        }
        finished.with_context(|| format!("`{name}` was not created"))
    }

    fn verify(&self, name: &str, cancel: &Cancel) -> Result<()> {
        let workspace = Workspace::load(&self.root, cancel)?;
        let problem = workspace.member(name).ok().with_context(|| {
            let manifest = short_path(&self.root.join("Cargo.toml"));
            format!("{manifest} needs \"problems/*\" among its [workspace] members")
        })?;
        problem.settings(Default::default()).map(drop)
    }

    /// Whether `problems/common` is there, and is the library that the templates are written for.
    fn has_common(&self) -> bool {
        let source = fs::read_to_string(self.crate_of("common").join("src/lib.rs"));
        source.is_ok_and(|source| source.contains("run_with_files"))
    }
}

impl Blueprint {
    fn manifest(&self, name: &str, uses_common: bool) -> String {
        let settings = [
            ("url", &self.url),
            ("time-limit", &self.time_limit),
            ("memory-limit", &self.memory_limit),
            ("input-file", &self.input_file),
            ("output-file", &self.output_file),
        ];
        let line = |(key, value): (_, &Option<String>)| {
            Some(format!("{key} = {}\n", literal(value.as_ref()?)))
        };
        let settings: String = settings.into_iter().filter_map(line).collect();
        let dependencies = if uses_common { "common = { path = \"../common\" }\n" } else { "" };
        format!(
            include_str!("templates/manifest.txt"),
            name = name,
            settings = settings,
            dependencies = dependencies
        )
    }

    fn solution(&self, uses_common: bool) -> String {
        let title = visible(&self.title);
        let (input, output) = (self.input_file.as_deref(), self.output_file.as_deref());
        let body = match (uses_common, input.map(literal), output.map(literal)) {
            (true, None, None) => format!(include_str!("templates/common.txt"), run = "run(solve)"),
            (true, Some(input), Some(output)) => {
                let run = format!("run_with_files({input}, {output}, solve)");
                format!(include_str!("templates/common.txt"), run = run)
            }
            (_, input, output) => {
                let read = input
                    .map_or("std::io::read_to_string(std::io::stdin())".to_owned(), |name| {
                        format!("std::fs::read_to_string({name})")
                    });
                let write = output.map_or("std::io::stdout().lock()".to_owned(), |name| {
                    format!("std::fs::File::create({name})?")
                });
                format!(include_str!("templates/std.txt"), read = read, write = write)
            }
        };
        format!("//! {title}\n\n{body}")
    }

    fn readme(&self) -> String {
        let title = visible(&self.title).replace('<', "&lt;").replace('[', "\\[");
        let url = self.url.as_ref().map(|url| visible(url).replace(['<', '>', ' '], ""));
        let link = url.map(|url| format!("\n<{url}>\n")).unwrap_or_default();
        format!("# {title}\n{link}\n## Task\n\n## Idea\n")
    }
}

/// A string literal that is valid in both TOML and Rust.
fn literal(text: &str) -> String {
    format!("\"{}\"", visible(text).replace('\\', r"\\").replace('"', "\\\""))
}
