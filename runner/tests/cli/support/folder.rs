//! A temporary folder to run the runner in.

use std::fs;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};
use std::process;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

use super::programs::{path_with_tools, runner};
use super::{Graded, PATIENCE, Running, repository};

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path(".tmp")).unwrap();
        folder
    }

    pub fn workspace() -> Self {
        let folder = Self::new();
        folder.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\n");
        folder
    }

    /// A folder with one case in `cases/`, whose right output is `ok`.
    pub fn with_one_case() -> Self {
        let folder = Self::new();
        folder.case("1", "ok\n", "ok\n");
        folder
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        // The temporary folder of macOS is behind a link. Few programs take Windows's real paths.
        let root = if cfg!(unix) { &self.0.path().canonicalize().unwrap() } else { self.0.path() };
        root.join(relative.replace('/', MAIN_SEPARATOR_STR))
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The paths of all files below a folder, sorted.
    pub fn files_in(&self, relative: &str) -> Vec<String> {
        let root = self.path(relative);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files
            .map(|file| file.path().strip_prefix(&root).unwrap().display().to_string())
            .map(|path| path.replace(std::path::MAIN_SEPARATOR, "/"))
            .collect()
    }

    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
        self
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("cases/{name}.in"), input).write(&format!("cases/{name}.out"), output)
    }

    /// Adds a crate. `more` goes at the end of its manifest.
    pub fn problem(&self, name: &str, source: &str, more: &str) -> &Self {
        let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n{more}\n");
        self.write(&format!("problems/{name}/Cargo.toml"), manifest);
        self.write(&format!("problems/{name}/src/main.rs"), source)
    }

    /// Copies this repository's `common` into the workspace.
    pub fn add_common(&self) -> &Self {
        for file in fs::read_dir(repository().join("problems/common/src")).unwrap().flatten() {
            let name = format!("problems/common/src/{}", file.file_name().display());
            self.write(&name, fs::read(file.path()).unwrap());
        }
        self.write("problems/common/Cargo.toml", "[package]\nname = \"common\"\nedition = \"2021\"")
    }

    /// Copies a file or a folder of a release's fixture to the same place here.
    pub fn add_from_release(&self, release: &str, part: &str) -> &Self {
        let root = repository().join("runner/tests/fixtures").join(release);
        let entries = walkdir::WalkDir::new(root.join(part)).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
            // `cargo install --git` reads every Cargo.toml, and would complain of a template's.
            self.write(name.trim_end_matches(".stored"), fs::read(file.path()).unwrap());
        }
        self
    }

    /// The runner, as if installed, with none of the settings of whoever runs the tests.
    pub fn command(&self, args: &[&str]) -> process::Command {
        let mut command = process::Command::new(runner());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "runner");
        for name in [
            "CARGO_PKG_NAME",
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "CI",
            "NO_COLOR",
            "CLICOLOR_FORCE",
        ] {
            command.env_remove(name);
        }
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.path(".tmp"));
        command.env("CARGO_TARGET_DIR", self.path("target"));
        command.env("RUNNER_CACHE_DIR", self.path(".cache"));
        if cfg!(windows) {
            command.env("PATH", path_with_tools());
        }
        command.current_dir(self.path("")).args(args);
        command
    }

    pub fn runner(&self, args: &[&str]) -> Command {
        let mut command = Command::from_std(self.command(args));
        command.timeout(PATIENCE);
        command
    }

    pub fn run(&self, args: &[&str]) -> Assert {
        self.runner(args).assert()
    }

    /// Runs `test` or `judge`, and reads the JSON report.
    pub fn grade(&self, args: &[&str]) -> Graded {
        let output =
            self.runner(&[&args[..1], &["--json", "-"], &args[1..]].concat()).output().unwrap();
        let shown = String::from_utf8(output.stderr).unwrap();
        let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{shown}"));
        Graded { code: output.status.code().unwrap(), json, shown }
    }

    pub fn judge(&self, flags: &[&str], command: &[&str]) -> Graded {
        self.grade(&[&["judge", "cases"], flags, &["--"], command].concat())
    }

    #[cfg(unix)]
    pub fn judge_shell(&self, flags: &[&str], script: &str) -> Graded {
        self.judge(flags, &["sh", "-c", script])
    }

    pub fn start(&self, args: &[&str]) -> Running {
        Running::start(self.command(args))
    }

    pub fn temporary_folders(&self) -> usize {
        fs::read_dir(self.path(".tmp")).unwrap().count()
    }
}
