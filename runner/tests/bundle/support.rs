//! A small workspace to bundle, and ways to try the result.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

/// A workspace with the problem `app`.
pub struct Workspace(TempDir);

impl Workspace {
    /// A Cargo workspace, in which `app` depends on the library `algo`. See [`Self::add`] for
    /// `files`.
    pub fn new(files: &str) -> Workspace {
        let workspace = Workspace(TempDir::new().unwrap());
        let root =
            "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\nexclude = [\"outside\"]\n";
        workspace.write("../Cargo.toml", root);
        workspace.package("app", "algo = { path = \"../algo\" }");
        workspace.package("algo", "");
        workspace.write("algo/src/lib.rs", "");
        workspace.add(files);
        workspace
    }

    /// A workspace without Cargo.
    pub fn plain(files: &str) -> Workspace {
        let workspace = Workspace(TempDir::new().unwrap());
        workspace.write("../judge.toml", "");
        workspace.add(files);
        workspace
    }

    /// `files` holds each file after a line `--- PATH`, relative to `problems/`.
    pub fn add(&self, files: &str) {
        for file in files.split("\n--- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            self.write(path, format!("{text}\n"));
        }
    }

    pub fn package(&self, folder: &str, dependencies: &str) {
        self.package_in("2021", folder, dependencies);
    }

    pub fn package_in(&self, edition: &str, folder: &str, dependencies: &str) {
        let name = folder.rsplit('/').next().unwrap();
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"");
        let manifest = format!("{package}\n[dependencies]\n{dependencies}\n");
        self.write(&format!("{folder}/Cargo.toml"), manifest);
    }

    pub fn case(&self, name: &str, input: &str, output: &str) {
        self.write(&format!("../cases/app/{name}.in"), input);
        self.write(&format!("../cases/app/{name}.out"), output);
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("problems").join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path("")).unwrap();
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Writes a shell script that [`Self::runner`] finds before any program of its name.
    #[cfg(unix)]
    pub fn stand_in(&self, name: &str, body: &str) {
        use std::os::unix::fs::PermissionsExt;
        let file = format!("../bin/{name}");
        self.write(&file, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(&file), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// The runner in `problems/`.
    pub fn runner(&self, args: &[&str]) -> Command {
        let inherited = env::var_os("PATH").unwrap();
        let folders = [self.path("../bin")].into_iter().chain(env::split_paths(&inherited));
        let mut runner = runner(&self.path(""), &self.0.path().join(".cache"));
        runner.env("PATH", env::join_paths(folders).unwrap()).args(args);
        runner
    }

    pub fn bundle(&self, options: &[&str]) -> Assert {
        self.runner(&["bundle", "app"]).args(options).assert()
    }

    /// The bundle, once it is seen to print `output` both in its own edition and in 2015.
    pub fn prints(&self, output: &str) -> String {
        let check = |source: &str, edition| {
            let program = compile(source, edition, self.0.path());
            Command::new(program).assert().success().stdout(output.to_owned());
        };
        let own = stdout(self.bundle(&[]));
        check(&own, "2021");
        check(&stdout(self.bundle(&["--edition", "2015"])), "2015");
        own
    }
}

/// The runner in `folder`, with none of the surroundings of whoever runs the tests.
pub fn runner(folder: &Path, cache: &Path) -> Command {
    let mut runner = Command::new(env!("CARGO_BIN_EXE_runner"));
    for name in
        ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY", "WAYLAND_DISPLAY", "TMUX", "GITHUB_ACTIONS"]
    {
        runner.env_remove(name);
    }
    runner.current_dir(folder).env("RUNNER_CACHE_DIR", cache).timeout(Duration::from_secs(300));
    runner
}

pub fn stdout(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

/// Builds `source` alone with the conditions of a judge's build, and fails on any warning.
pub fn compile(source: &str, edition: &str, folder: &Path) -> PathBuf {
    let (file, program) = (folder.join("program.rs"), folder.join("program"));
    fs::write(&file, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["-Cdebug-assertions=no", "--edition", edition, "-o"]).args([&program, &file]);
    rustc.assert().append_context("source", source.to_owned()).success().stderr("");
    program
}

#[track_caller]
pub fn assert_lacks(source: &str, unwanted: &str) {
    assert!(!source.contains(unwanted), "`{unwanted}` is in:\n{source}");
}
