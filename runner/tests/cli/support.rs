//! A temporary folder to run the runner in, and ways to read what it says.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::{self, Child, Stdio};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

/// Only a test that has gone wrong waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub const ECHO: &str = "fn main() {
    std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();
}";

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
        let mut child = self.command(args).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Running { child, lines }
    }

    pub fn temporary_folders(&self) -> usize {
        fs::read_dir(self.path(".tmp")).unwrap().count()
    }
}

pub struct Graded {
    pub code: i32,
    pub json: Value,
    /// The report for people.
    pub shown: String,
}

impl Graded {
    fn cases(&self) -> impl Iterator<Item = (&Value, &Value)> {
        let problems = self.json["problems"].as_array().unwrap().iter();
        problems.flat_map(|p| p["cases"].as_array().unwrap().iter().map(move |case| (p, case)))
    }

    /// `problem/case VERDICT` for each case.
    pub fn verdicts(&self) -> Vec<String> {
        let line = |(p, case): (&Value, &Value)| {
            format!("{}/{} {}", text(&p["name"]), text(&case["name"]), text(&case["verdict"]))
        };
        self.cases().map(line).collect()
    }

    pub fn errors(&self) -> Vec<String> {
        let errors = self.json["errors"].as_array().unwrap().iter();
        errors
            .map(|error| format!("{}: {}", text(&error["path"]), text(&error["message"])))
            .collect()
    }

    pub fn first(&self) -> &Value {
        self.cases().next().unwrap_or_else(|| panic!("no case:\n{}", self.shown)).1
    }

    /// Every case has this verdict and a message with `cause` in it, and the exit status fits.
    #[track_caller]
    pub fn is(&self, verdict: &str, cause: &str) -> &Self {
        self.first();
        for (_, case) in self.cases() {
            assert_eq!(case["verdict"], verdict, "{}", self.shown);
            // A compiler writes paths in its system's own way.
            let (message, native) =
                (text(&case["message"]), cause.replace('/', MAIN_SEPARATOR_STR));
            assert!(
                message.contains(cause) || message.contains(&native),
                "no {cause:?} in {message}"
            );
        }
        let code = [("AC", 0), ("JE", 2)].iter().find(|v| v.0 == verdict).map_or(1, |v| v.1);
        assert_eq!(self.code, code, "{}", self.shown);
        self
    }

    #[track_caller]
    pub fn shows(&self, wanted: &str) -> &Self {
        assert!(self.shown.contains(wanted), "no {wanted:?} in:\n{}", self.shown);
        self
    }

    /// The run failed as a whole, for this cause.
    #[track_caller]
    pub fn is_refused(&self, cause: &str) {
        assert!(
            self.errors().iter().any(|e| e.contains(cause)),
            "no {cause:?} in:\n{}",
            self.shown
        );
        assert_eq!(self.code, 2);
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// A runner in the background, stopped when this is dropped.
pub struct Running {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Running {
    /// Reads stdout up to and including the next line that has `wanted` in it.
    #[track_caller]
    pub fn until(&self, wanted: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(wanted) {
            let line = self.lines.recv_timeout(PATIENCE);
            seen += &(line.unwrap_or_else(|_| panic!("no {wanted:?} in:\n{seen}")) + "\n");
        }
        seen
    }

    pub fn kill(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }

    /// As by Ctrl-C. On Windows that would reach the tests too, so there it is killed.
    pub fn interrupt(&mut self) {
        if cfg!(unix) { assert_eq!(self.signal("INT"), Some(130)) } else { self.kill() }
    }

    pub fn signal(&mut self, name: &str) -> Option<i32> {
        send_signal(name, &self.child.id().to_string());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            if cfg!(unix) { _ = self.signal("TERM") } else { self.kill() }
        }
    }
}

pub fn send_signal(name: &str, pid: &str) -> bool {
    let mut kill = process::Command::new("sh");
    kill.args(["-c", "kill -s $0 $1", name, pid]).output().unwrap().status.success()
}

pub fn is_alive(pid: &str) -> bool {
    send_signal("0", pid)
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    within(PATIENCE, condition);
}

/// Waits for less than the 20 s after which a fixture would end by itself.
#[track_caller]
pub fn soon(condition: impl Fn() -> bool) {
    within(Duration::from_secs(10), condition);
}

#[track_caller]
fn within(patience: Duration, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < patience, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The compiled `fixtures/subject.rs`. Under Wine it has been compiled outside.
pub fn subject() -> &'static str {
    static PATH: OnceLock<String> = OnceLock::new();
    PATH.get_or_init(|| {
        let rustc = || compiled("subject.rs", &["rustc", "--edition=2024", "-Copt-level=1"]);
        std::env::var("RUNNER_TEST_SUBJECT").unwrap_or_else(|_| rustc())
    })
}

/// The fixture with its steps, as a setting such as `checker` takes a command.
pub fn subject_line(steps: &str) -> String {
    format!("'{}' {steps}", subject())
}

/// A PATH that has the runner, and the fixture under the names of programs that Windows lacks.
fn path_with_tools() -> &'static std::ffi::OsStr {
    static PATH: OnceLock<std::ffi::OsString> = OnceLock::new();
    PATH.get_or_init(|| {
        let tools = std::path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap().join("tools");
        fs::create_dir_all(&tools).unwrap();
        for name in ["cat", "echo", "true", "false"] {
            // This fails if another process of the tests is running its own copy.
            let _ = fs::copy(subject(), tools.join(name).with_extension("exe"));
        }
        let own = runner().with_file_name("");
        let inherited = std::env::var_os("PATH").unwrap();
        let folders = [tools, own].into_iter().chain(std::env::split_paths(&inherited));
        std::env::join_paths(folders).unwrap()
    })
}

/// Under Wine the path has no drive until it is made absolute.
fn runner() -> PathBuf {
    std::path::absolute(env!("CARGO_BIN_EXE_runner")).unwrap()
}

/// The compiled `fixtures/unix_subject.c`.
pub fn unix_subject() -> &'static str {
    static PATH: OnceLock<String> = OnceLock::new();
    PATH.get_or_init(|| compiled("unix_subject.c", &["cc", "-pthread"]))
}

/// Compiles a fixture, unless another process of the tests has done so since it last changed.
fn compiled(fixture: &str, compiler: &[&str]) -> String {
    let source = repository().join("runner/tests/fixtures").join(fixture);
    let name = Path::new(fixture).with_extension(std::env::consts::EXE_EXTENSION);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&path) <= modified(&source) {
        let drafts = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let draft = drafts.path().join(name);
        let mut command = Command::new(compiler[0]);
        command.args(&compiler[1..]).arg(source).arg("-o").arg(&draft).assert().success();
        fs::rename(draft, &path).unwrap();
    }
    path.display().to_string()
}

/// Compares a report with its snapshot, less the times and sizes that vary.
#[macro_export]
macro_rules! assert_report {
    ($text:expr) => {
        insta::with_settings!({ omit_expression => true, filters => vec![
            (r"slowest +[\d.]+ m?s  peak +[\d.]+ (?:.i)?B", "slowest [TIME]  peak [SIZE]"),
            (r"\([\d.]+ m?s, [\d.]+ (?:.i)?B\)", "([TIME], [SIZE])"),
            (r"\| [\d.]+ m?s \| [\d.]+ (?:.i)?B", "| [TIME] | [SIZE]"),
            (r" in [\d.]+ m?s", " in [TIME]"),
            (r#"(time="|_ms":|_kib":)[\d.]+"#, "${1}0"),
        ]}, { insta::assert_snapshot!($text) })
    };
}

pub fn stdout(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}
