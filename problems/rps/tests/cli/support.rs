//! A class folder to play in.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const RPS: &str = env!("CARGO_BIN_EXE_rps");

pub struct Class {
    folder: TempDir,
    /// Stands for the user's caches, where written reports are noted.
    pub caches: TempDir,
}

impl Class {
    pub fn of<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let class = Self { folder: TempDir::new().unwrap(), caches: TempDir::new().unwrap() };
        for (name, text) in files {
            class.write(name, text);
        }
        class
    }

    /// Each student has one function, `int LOGIN(int P)`, with the given body.
    pub fn of_bodies(bodies: &[(&str, &str)]) -> Self {
        let class = Self::of::<&str>(&[]);
        for (login, body) in bodies {
            class.write(&format!("{login}.c"), format!("int {login}(int P) {{\n{body}\n}}\n"));
        }
        class
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    /// `rps` in the folder, with the words of `arguments`.
    pub fn rps(&self, arguments: &str) -> Command {
        let mut command = Command::new(RPS);
        command.args(arguments.split_whitespace()).current_dir(self.folder());
        command.env("XDG_CACHE_HOME", self.caches.path());
        command.env_remove("CLICOLOR_FORCE").timeout(Duration::from_secs(120));
        command
    }

    pub fn stdout(&self, arguments: &str) -> String {
        String::from_utf8(self.rps(arguments).assert().success().get_output().stdout.clone())
            .unwrap()
    }

    /// Checks that the command stops with 2, and says so before it prints any result.
    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, message: &str) {
        self.rps(arguments).assert().code(2).stdout("").stderr(predicates::str::contains(message));
    }

    /// A tournament without the house.
    pub fn play(&self, options: &str) -> Report {
        Report::parse(&self.stdout(&format!("tournament . --no-house --json - {options}")))
    }
}

#[derive(Debug, PartialEq)]
pub struct Report(pub Value);

impl Report {
    pub fn parse(json: &str) -> Self {
        Self(serde_json::from_str(json).unwrap())
    }

    pub fn list(&self, name: &str) -> &[Value] {
        self.0[name].as_array().unwrap()
    }

    /// One field of every row of a list, sorted.
    pub fn names(&self, list: &str, field: &str) -> Vec<&str> {
        let mut names: Vec<_> =
            self.list(list).iter().map(|row| row[field].as_str().unwrap()).collect();
        names.sort_unstable();
        names
    }

    #[track_caller]
    pub fn row(&self, list: &str, field: &str, value: &str) -> &Value {
        let row = self.list(list).iter().find(|row| row[field] == value);
        row.unwrap_or_else(|| panic!("no {value} in {list}: {:#}", self.0))
    }

    /// Points, wins, draws, losses and illegal throws.
    #[track_caller]
    pub fn tally(&self, function: &str) -> [f64; 5] {
        let row = self.row("standings", "function", function);
        ["points", "wins", "draws", "losses", "illegal"].map(|field| row[field].as_f64().unwrap())
    }

    #[track_caller]
    pub fn grade(&self, owner: &str) -> f64 {
        self.row("grades", "owner", owner)["grade"].as_f64().unwrap()
    }

    #[track_caller]
    pub fn assert_rejected(&self, file: &str, expected: &str) {
        let reason = self.row("rejected", "file", file)["reason"].as_str().unwrap();
        assert!(reason.contains(expected), "{file}: {reason}");
    }

    /// The warnings of a student, or of nobody, on a line each.
    pub fn warnings(&self, owner: Option<&str>) -> String {
        let own = self.list("warnings").iter().filter(|warning| warning["owner"].as_str() == owner);
        own.map(|warning| format!("{}\n", warning["message"].as_str().unwrap())).collect()
    }

    #[track_caller]
    pub fn assert_warns(&self, owner: &str, expected: &str) {
        let warnings = self.warnings(Some(owner));
        assert!(warnings.contains(expected), "{owner}: {warnings}");
    }

    /// Checks that every file was accepted and every throw was legal.
    #[track_caller]
    pub fn assert_clean(&self) {
        assert!(self.list("rejected").is_empty(), "{:#}", self.0["rejected"]);
        assert!(self.list("forfeits").is_empty(), "{:#}", self.0["forfeits"]);
        assert!(
            self.list("standings").iter().all(|row| row["illegal"] == 0),
            "{:#}",
            self.0["standings"]
        );
    }
}
