//! The programs that the tests start: the runner, and the fixtures that it grades.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use assert_cmd::Command;
use tempfile::TempDir;

use super::repository;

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
pub(super) fn path_with_tools() -> &'static std::ffi::OsStr {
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
pub(super) fn runner() -> PathBuf {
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
