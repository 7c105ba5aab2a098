//! A small workspace to bundle, and ways to try the result.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

/// A workspace with the problem `app`, which depends on the library `algo`.
pub struct Workspace(TempDir);

impl Workspace {
    /// `files` holds each file after a line `--- PATH`, relative to `problems/`.
    pub fn new(files: &str) -> Workspace {
        let workspace = Workspace(TempDir::new().unwrap());
        let root =
            "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\nexclude = [\"outside\"]\n";
        workspace.write("../Cargo.toml", root);
        workspace.package("app", "algo = { path = \"../algo\" }");
        workspace.package("algo", "");
        workspace.write("algo/src/lib.rs", "");
        for file in files.split("\n--- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            workspace.write(path, format!("{text}\n"));
        }
        workspace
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
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn bundle(&self, options: &[&str]) -> Assert {
        bundle(&self.path(""), "app", options)
    }

    /// The bundle, once it is seen to print `output` both in its own edition and in 2015.
    pub fn prints(&self, output: &str) -> String {
        let [own, _] =
            [(&[][..], "2021"), (&["--edition", "2015"], "2015")].map(|(options, edition)| {
                let source = stdout(self.bundle(options));
                Command::new(compile(&source, edition, self.0.path()))
                    .assert()
                    .success()
                    .stdout(output.to_owned());
                source
            });
        own
    }
}

pub fn bundle(folder: &Path, problem: &str, options: &[&str]) -> Assert {
    let mut runner = Command::new(env!("CARGO_BIN_EXE_runner"));
    runner.current_dir(folder).args(["bundle", problem]).args(options).assert()
}

pub fn stdout(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

/// Builds `source` alone, and fails on any warning.
pub fn compile(source: &str, edition: &str, folder: &Path) -> PathBuf {
    let (file, program) = (folder.join("program.rs"), folder.join("program"));
    fs::write(&file, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition", edition, "-o"]).args([&program, &file]);
    rustc.assert().append_context("source", source.to_owned()).success().stderr("");
    program
}

#[track_caller]
pub fn assert_lacks(source: &str, unwanted: &str) {
    assert!(!source.contains(unwanted), "`{unwanted}` is in:\n{source}");
}
