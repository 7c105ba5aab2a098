//! The files that a new problem starts from: the user's folder, or a built-in set.

use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::blueprint::Blueprint;
use super::draft::Files;
use super::fill::{fill, literal};
use super::manifest;
use crate::base::system::is_executable;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::load::settings::value::Value;
use crate::model::Settings;

const MANIFEST: &str = "Cargo.toml";
pub const MAIN: &str = "src/main.rs";
/// Takes the place of [`MAIN`] in an interactive problem, and is left out of any other.
const INTERACTIVE_MAIN: &str = "src/main.interactive.rs";
/// What tools leave in a folder that has been built or cloned.
const NOT_COPIED: [&str; 3] = ["target", "Cargo.lock", ".git"];
const LARGEST: Bytes = Bytes::mib(16);

pub struct BuiltIn {
    dependencies: &'static str,
    main: &'static str,
    interactive_main: &'static str,
}

pub const STD: BuiltIn = BuiltIn {
    dependencies: "",
    main: include_str!("templates/std/main.rs"),
    interactive_main: include_str!("templates/std/main.interactive.rs"),
};

pub const COMMON: BuiltIn = BuiltIn {
    dependencies: "common = { path = \"../common\" }\n",
    main: include_str!("templates/common/main.rs"),
    interactive_main: include_str!("templates/common/main.interactive.rs"),
};

pub const PROCONIO: BuiltIn = BuiltIn {
    dependencies: "proconio = \"0.5\"\n",
    main: include_str!("templates/proconio/main.rs"),
    interactive_main: include_str!("templates/proconio/main.interactive.rs"),
};

pub struct Template {
    pub files: Files,
    /// Where it was read from, unless it is built in.
    folder: Option<PathBuf>,
}

/// A problem's crate, ready to be written.
pub struct Crate {
    pub files: Files,
    /// Such as a checker's script.
    pub executables: Vec<(PathBuf, Permissions)>,
    /// What its user has yet to do.
    pub note: Option<String>,
}

impl Template {
    /// The first set's sources, with the dependencies of all.
    pub fn built_in(sets: &[&BuiltIn]) -> Self {
        let dependencies = String::from_iter(sets.iter().map(|set| set.dependencies));
        let manifest = include_str!("templates/manifest.toml").to_owned() + &dependencies;
        let files = [
            (MANIFEST, manifest.as_str()),
            ("README.md", include_str!("templates/README.md")),
            (MAIN, sets[0].main),
            (INTERACTIVE_MAIN, sets[0].interactive_main),
        ];
        Self { files: files.map(|(path, text)| (path.into(), text.into())).into(), folder: None }
    }

    /// Reads the user's folder. `fallback` gives the manifest if the folder has none.
    pub fn read(folder: &Path, mut fallback: Self) -> Result<Self> {
        let shown = short_path(folder);
        ensure!(folder.is_dir(), "the template {shown} is not a folder");
        let is_copied = |entry: &DirEntry| {
            let is_of_tools = NOT_COPIED.iter().any(|name| entry.file_name() == *name);
            entry.depth() == 0 || !(is_of_editor(entry.path()) || entry.depth() == 1 && is_of_tools)
        };
        let (mut files, mut size) = (Files::new(), Bytes(0));
        for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_copied) {
            let entry = match entry {
                // Emacs's lock is a link to nowhere, which fails before it can be filtered.
                Err(error) if error.path().is_some_and(is_of_editor) => continue,
                entry => entry.with_context(|| format!("cannot read the template {shown}"))?,
            };
            if entry.file_type().is_file() {
                size.0 += entry.metadata()?.len();
                ensure!(size <= LARGEST, "the template {shown} is over {LARGEST}");
                let contents = fs::read(entry.path())
                    .with_context(|| format!("cannot read {}", short_path(entry.path())))?;
                let path = entry.path().strip_prefix(folder)?;
                if path == MANIFEST || path.extension().is_some_and(|kind| kind == "rs") {
                    require_utf8(entry.path(), &contents)?;
                }
                files.insert(path.to_owned(), contents);
            }
        }
        ensure!(
            files.keys().any(|path| path.starts_with("src")),
            "the template {shown} has no {MAIN}"
        );
        let manifest = fallback.files.remove(Path::new(MANIFEST)).unwrap_or_default();
        files.entry(MANIFEST.into()).or_insert(manifest);
        Ok(Self { files, folder: Some(folder.to_owned()) })
    }

    /// The crate that will lie in `home`, in a workspace with the `inherited` settings.
    pub fn render(
        &self,
        home: &Path,
        blueprint: &Blueprint,
        inherited: &Settings,
    ) -> Result<Crate> {
        let name = &*home.file_name().unwrap_or_default().to_string_lossy();
        let mut sources = self.files.clone();
        let interactive_main = sources.remove(Path::new(INTERACTIVE_MAIN));
        if blueprint.interactive {
            // The usual source may well wait for the end of its input, which would never come.
            sources.insert(MAIN.into(), interactive_main.unwrap_or(STD.interactive_main.into()));
        }
        let url = blueprint.url.as_deref().unwrap_or_default();
        let values = [("{{name}}", name), ("{{title}}", &blueprint.title), ("{{url}}", url)];

        let (mut files, mut executables, mut note) = (Files::new(), Vec::new(), None);
        for (path, contents) in sources {
            let contents = match String::from_utf8(contents) {
                Ok(text) if path == Path::new(MANIFEST) => {
                    let text = fill(&path, &text, &values);
                    self.fit_manifest(&text, name, home, &blueprint.settings(inherited))?.into()
                }
                Ok(text) if path == Path::new(MAIN) => {
                    let text = with_named_files(&text, blueprint).unwrap_or_else(|advice| {
                        note = Some(advice);
                        text
                    });
                    fill(&path, &text, &values).into()
                }
                Ok(text) => fill(&path, &text, &values).into(),
                Err(not_text) => not_text.into_bytes(),
            };
            let copy = PathBuf::from(path.to_string_lossy().replace("{{name}}", name));
            let original = self.folder.as_ref().map(|folder| folder.join(path));
            if let Some(original) = original.filter(|original| is_executable(original)) {
                executables.push((copy.clone(), original.metadata()?.permissions()));
            }
            files.insert(copy, contents);
        }
        Ok(Crate { files, executables, note })
    }

    fn fit_manifest(
        &self,
        text: &str,
        name: &str,
        home: &Path,
        settings: &[(&str, String)],
    ) -> Result<String> {
        let fit = || manifest::with_settings(&manifest::with_name(text, name)?, settings);
        let Some(folder) = &self.folder else { return fit() };
        let shown = short_path(&folder.join(MANIFEST));
        Value::from_toml(text).map_err(|error| anyhow!("{shown}:{error}"))?;
        fit().and_then(|text| manifest::with_paths_from(&text, folder, home)).context(shown)
    }
}

/// Whether it is the backup, lock or swap file of one that has been opened in an editor.
fn is_of_editor(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let shapes = [("", "~"), (".#", ""), ("#", "#"), (".", ".swp"), (".", ".swo")];
    shapes.iter().any(|(start, end)| name.starts_with(start) && name.ends_with(end))
}

/// Cargo and rustc take nothing else, and would blame the copy.
fn require_utf8(path: &Path, contents: &[u8]) -> Result<()> {
    str::from_utf8(contents).map(drop).map_err(|error| {
        let line = contents[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: this is not UTF-8; save the file as that", short_path(path))
    })
}

/// Turns a solution's streams into the problem's named files, or says that its user must.
fn with_named_files(source: &str, blueprint: &Blueprint) -> Result<String, String> {
    let (input, output) = (blueprint.input_file.as_deref(), blueprint.output_file.as_deref());
    if let Some((input, output)) = input.zip(output)
        && source.contains("common::run(")
    {
        let call = format!("common::run_with_files({}, {}, ", literal(input), literal(output));
        return Ok(source.replace("common::run(", &call));
    }
    let streams = [
        (input, "std::io::stdin().read_to_string", "open", ".read_to_string"),
        (output, "std::io::stdout().lock()", "create", ""),
    ];
    let mut source = source.to_owned();
    for (file, stream, verb, rest) in streams {
        let Some(file) = file else { continue };
        if !source.contains(stream) || !source.contains("fn main() -> Result<(), Box<dyn Error>>") {
            let (input, output) = (input.unwrap_or("stdin"), output.unwrap_or("stdout"));
            return Err(format!("Make it read {input} and write {output}; the template does not."));
        }
        let opened = format!("std::fs::File::{verb}({})?{rest}", literal(file));
        source = source.replace(stream, &opened);
    }
    Ok(source)
}
