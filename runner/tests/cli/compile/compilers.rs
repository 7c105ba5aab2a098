//! The `languages` setting, the cache and build scripts, with compilers that are shell scripts.

use std::thread;

use crate::support::{Folder, Graded};

const TOY: &str =
    "extensions = ['.toy']\ncompile = './toyc {source} {binary}'\nrun = 'cat {binary}'";

/// A workspace in which a `.toy` file prints itself. Each compilation adds a line to `log`.
fn with_toy(table: &str) -> Folder {
    let folder = Folder::workspace();
    let root = folder.read("Cargo.toml");
    folder
        .write("Cargo.toml", format!("{root}[workspace.metadata.judge.languages.toy]\n{table}\n"));
    let log = folder.path("log");
    folder.script(
        "toyc",
        &format!("echo >> '{}'; echo careful >&2; cp \"$1\" \"$2\"", log.display()),
    );
    folder.problem("p", "fn main() {}", "").case("p/1", "", "ok\n").write("a.toy", "ok\n");
    folder
}

fn grade(folder: &Folder, flags: &[&str]) -> Graded {
    folder.grade(&[&["test", "p", "--solution", "a.toy"], flags].concat())
}

#[test]
fn a_source_is_compiled_again_only_when_it_the_flags_or_the_compiler_change() {
    let folder = with_toy(TOY);
    let compilations = |verdict| {
        grade(&folder, &[]).is(verdict, "").shows("careful");
        folder.read("log").len()
    };
    assert_eq!([compilations("AC"), compilations("AC")], [1, 1]);
    folder.write("a.toy", "no\n");
    assert_eq!([compilations("WA"), compilations("WA")], [2, 2]);
    folder.write(
        "Cargo.toml",
        folder.read("Cargo.toml").replace("{binary}'\nrun", "{binary} -O'\nrun"),
    );
    assert_eq!([compilations("WA"), compilations("WA")], [3, 3]);
    folder.write("toyc", folder.read("toyc") + "echo ok > \"$2\"");
    assert_eq!([compilations("AC"), compilations("AC")], [4, 4]);
}

#[test]
fn a_source_is_compiled_again_when_a_file_that_its_command_names_changes() {
    let folder = with_toy(&TOY.replace("./toyc", "sh toyc"));
    grade(&folder, &[]).is("AC", "");
    grade(folder.write("toyc", "echo no > \"$2\""), &[]).is("WA", "");
}

#[test]
fn a_source_that_is_saved_while_it_compiles_is_not_kept_under_its_old_text() {
    let folder = with_toy(TOY);
    let once = folder.path("once");
    let save = format!("mkdir '{}' && sleep 0.1 && echo no > \"$1\"", once.display());
    folder.script("toyc", &format!("{save}; cp \"$1\" \"$2\""));
    grade(&folder, &[]).is("WA", "");
    grade(folder.write("a.toy", "ok\n"), &[]).is("AC", "");
}

#[test]
fn runners_share_the_cache_at_once() {
    let folder = Folder::with_one_case();
    folder.write("sol/build", "sleep 0.1; echo 'echo ok' > run");
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| (0..3).for_each(|_| _ = folder.judge_source("sol", &[]).is("AC", "")));
        }
    });
}

#[test]
fn a_missing_compiler_is_je_and_is_named() {
    grade(&with_toy(&TOY.replace("./toyc", "toyc")), &[]).is("JE", "toyc is not installed");
    let folder = Folder::with_one_case();
    let mut runner = folder.write("a.cpp", "").runner(&["judge", "cases", "a.cpp"]);
    runner
        .env("PATH", "")
        .assert()
        .code(2)
        .stdout(predicates::str::contains("g++ is not installed"));
}

#[test]
fn a_compiler_that_hangs_costs_only_its_own_source() {
    let folder = Folder::with_one_case();
    folder.write("slow/build", "sleep 20").write("good/run", "echo ok");
    let graded = folder.grade(&["judge", "cases", "slow", "good", "--compile-time-limit=200ms"]);
    assert_eq!(graded.verdicts(), ["cases/1 CE", "cases/1 AC"]);
    assert_eq!(graded.first()["message"], "the compiler had not ended after 200 ms of wall time");
}

#[test]
fn scripts_work_on_a_copy_whatever_their_mode_and_line_ends() {
    let folder = Folder::with_one_case();
    folder.write("sol/build", "#!/bin/sh\r\nset -e\r\n./tools/make > made\r\nchmod +x run\r\n");
    folder
        .write("sol/tools/make", "#!/bin/sh\necho ok")
        .write("sol/run", "cat \"${0%/*}/made\"\r\n");
    folder.judge_source("sol", &[]).is("AC", "");
    assert_eq!(folder.files_in("sol"), ["build", "run", "tools/make"]);
    folder.write("sol/build", "echo no luck; exit 1").judge_source("sol", &[]).is("CE", "no luck");
    folder.write("idle/build", "").judge_source("idle", &[]).is("CE", "made no `run`");
}

#[test]
fn a_wrong_language_names_its_line_and_the_cause() {
    for (table, cause) in [
        ("run = 'cat {file}'", "`run` on line 5: {file} is not one of {source}"),
        ("\ncompiler = 'cc'", "`compiler` on line 6 is not one of"),
        ("run = ''", "`run` on line 5 is empty"),
        ("run = 'cat'", "languages.toy is a new language, so it needs `extensions`"),
    ] {
        grade(&with_toy(table), &[]).is_refused(cause);
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_je_and_says_how_to_move_it() {
    let folder = Folder::with_one_case();
    folder.write(".cache", "").write("sol/run", "echo ok");
    folder.judge_source("sol", &[]).is("JE", "RUNNER_CACHE_DIR");
}
