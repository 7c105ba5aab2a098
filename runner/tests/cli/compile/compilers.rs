//! The `languages` setting, the cache and build scripts, with compilers that are shell scripts.

use std::thread;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::support::{Folder, Graded};

const TOY: &str =
    "extensions = ['.toy']\ncompile = './toyc {source} {binary}'\nrun = 'cat {binary}'";

/// A folder in which a `.toy` file prints itself. Each compilation adds a line to `log`.
fn with_toy(table: &str) -> Folder {
    let folder = Folder::with_one_case();
    folder.write("judge.toml", format!("[languages.toy]\n{table}\n"));
    let log = folder.path("log");
    folder.script(
        "toyc",
        &format!("echo >> '{}'; echo careful >&2; cp \"$1\" \"$2\"", log.display()),
    );
    folder.write("a.toy", "ok\n");
    folder
}

fn grade(folder: &Folder) -> Graded {
    folder.judge_source("a.toy", &["--config=judge.toml"])
}

/// Grades a source with a script in place of an installed compiler.
fn with_stand_in(compiler: &str, script: &str, source: &str) -> Assert {
    let folder = Folder::with_one_case();
    folder.script(&format!("bin/{compiler}"), script).script("bin/java", "").write(source, "");
    folder.runner(&["judge", "cases", source, "--json=-"]).env("PATH", folder.path("bin")).assert()
}

#[test]
fn a_source_is_compiled_again_only_when_it_the_flags_or_the_compiler_change() {
    let folder = with_toy(TOY);
    let compilations = |verdict| {
        grade(&folder).is(verdict, "").shows("careful");
        folder.read("log").len()
    };
    assert_eq!([compilations("AC"), compilations("AC")], [1, 1]);
    folder.write("a.toy", "no\n");
    assert_eq!([compilations("WA"), compilations("WA")], [2, 2]);
    folder.write(
        "judge.toml",
        folder.read("judge.toml").replace("{binary}'\nrun", "{binary} -O'\nrun"),
    );
    assert_eq!([compilations("WA"), compilations("WA")], [3, 3]);
    folder.write("toyc", folder.read("toyc") + "echo ok > \"$2\"");
    assert_eq!([compilations("AC"), compilations("AC")], [4, 4]);
}

#[test]
fn a_source_is_compiled_again_when_a_file_that_its_command_names_changes() {
    let folder = with_toy(&TOY.replace("./toyc", "sh toyc"));
    grade(&folder).is("AC", "");
    grade(folder.write("toyc", "echo no > \"$2\"")).is("WA", "");

    let table = TOY.replace("{binary}'\nrun", "{binary} --with=FILE'\nrun");
    let table = table.replace("FILE", folder.path("word").to_str().unwrap());
    folder.write("judge.toml", format!("[languages.toy]\n{table}"));
    folder.script("toyc", "cp \"${3#*=}\" \"$2\"");
    grade(folder.write("word", "ok\n")).is("AC", "");
    grade(folder.write("word", "no\n")).is("WA", "");
}

#[test]
fn java_is_compiled_again_when_a_source_on_the_class_path_changes() {
    let folder = Folder::with_one_case();
    let javac = "echo >> \"$CLASSPATH/log\"; printf '\\1\\0\\4main' > Main.class";
    folder.script("bin/javac", javac).script("bin/java", "echo ok").write("Main.java", "");
    for (library, compilations) in [("1", 1), ("1", 1), ("2", 2)] {
        let mut runner =
            folder.write("lib/Lib.java", library).runner(&["judge", "cases", "Main.java"]);
        runner.env("PATH", folder.path("bin")).env("CLASSPATH", folder.path("lib"));
        runner.assert().success();
        assert_eq!(folder.read("lib/log").len(), compilations);
    }
}

#[test]
fn a_source_that_is_saved_while_it_compiles_is_not_kept_under_its_old_text() {
    let folder = with_toy(TOY);
    let once = folder.path("once");
    let save = format!("mkdir '{}' && echo no > \"$1\"", once.display());
    folder.script("toyc", &format!("{save}; cp \"$1\" \"$2\""));
    grade(&folder).is("WA", "");
    grade(folder.write("a.toy", "ok\n")).is("AC", "");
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
    grade(&with_toy(&TOY.replace("./toyc", "toyc"))).is("JE", "toyc is not installed");
    let folder = Folder::with_one_case();
    let mut runner = folder.write("a.cpp", "").runner(&["judge", "cases", "a.cpp"]);
    runner.env("PATH", "").assert().code(2).stdout(contains("g++ is not installed"));
}

#[test]
fn a_compiler_that_builds_nothing_at_all_is_je() {
    let stub = "echo 'Unable to locate a Java Runtime.' >&2; exit 1";
    with_stand_in("javac", stub, "Main.java").code(2).stdout(contains("Unable to locate"));
    let folder = with_toy(TOY);
    grade(folder.script("toyc", "absent-part")).is("JE", "absent-part");
    grade(folder.script("toyc", "test -s $1 && exit 127; exit 0")).is("CE", "code 127");
}

#[test]
fn the_cause_is_found_in_what_apples_compiler_says() {
    let link = "echo 'Undefined symbols for architecture arm64:\n  \"f()\", referenced from:\n\
                clang++: error: linker command failed with exit code 1' >&2; exit 1";
    with_stand_in("g++", link, "a.cpp").code(1).stdout(contains(r#"undefined symbol \"f()\""#));
    let header = r#"echo "a.cpp:1:10: fatal error: 'bits/stdc++.h' file not found" >&2; exit 1"#;
    with_stand_in("g++", header, "a.cpp").code(1).stdout(contains("only GCC has bits/"));
}

#[test]
fn a_damaged_record_or_program_means_another_build() {
    let folder = with_toy(TOY);
    grade(&folder).is("AC", "");
    for (name, compilations) in [("/record.json", 2), ("/main", 3)] {
        for file in folder.files_in(".cache").iter().filter(|file| file.ends_with(name)) {
            folder.write(&format!(".cache/{file}"), "\0\0\0");
        }
        grade(&folder).is("AC", "");
        assert_eq!(folder.read("log").len(), compilations);
    }
}

#[test]
fn a_script_that_is_edited_during_a_run_is_graded_as_it_was() {
    let folder = with_toy("extensions = ['toy']\nrun = 'sh {source}'");
    folder.case("2", "", "ok\n").case("3", "", "ok\n");
    let (main, module) = (folder.path("sol/a.toy"), folder.path("sol/lib/word.toy"));
    let edit = format!("echo 'echo no' | tee '{}' > '{}'", module.display(), main.display());
    let text = format!("{{ . \"${{0%/*}}/lib/word.toy\"; cat \"${{0%/*}}/../k\"; {edit}; exit; }}");
    let grade = |program: &[&str]| {
        folder.write("sol/lib/word.toy", "printf o").write("k", "k\n");
        folder
            .grade(&[&["judge", "cases", "--config=judge.toml", "-j1"], program].concat())
            .is("AC", "");
        assert_eq!(folder.read("sol/a.toy"), "echo no\n");
    };
    folder.write("sol/a.toy", &text);
    grade(&["sol/a.toy"]);
    // With a `#!` line it is a command.
    folder.script("sol/a.toy", &text);
    grade(&["--", "sol/a.toy"]);
}

#[test]
fn a_hand_in_may_link_to_the_teachers_header_but_not_to_a_classmates_work() {
    let folder = Folder::with_one_case();
    folder.write("class/given.h", "").write("class/dan/own.h", "");
    let links = [
        ("ana", "../given.h"),
        ("bob", "../dan/own.h"),
        ("cy", "../dan"),
        ("dan", "own.h"),
        ("eva", "../../cases/1.out"),
    ];
    for (student, target) in links {
        folder.write(&format!("class/{student}/run"), "echo ok");
        std::os::unix::fs::symlink(target, folder.path(&format!("class/{student}/link.h")))
            .unwrap();
    }
    let class = links.map(|(student, _)| format!("class/{student}"));
    let class = class.each_ref().map(String::as_str);
    let graded = folder.grade(&[&["judge", "cases", "--sandbox=false"], &class[..]].concat());
    assert_eq!(graded.verdicts(), ["AC", "CE", "CE", "AC", "CE"].map(|v| format!("cases/1 {v}")));
    graded.shows("class/bob/link.h is a link out of its folder");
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
    folder.write("sol/build", "absent-tool").judge_source("sol", &[]).is("CE", "absent-tool");
    folder.write("idle/build", "").judge_source("idle", &[]).is("CE", "made no `run`");
}

#[test]
#[cfg(target_os = "linux")]
fn a_sandboxed_command_can_start_an_interpreter_that_lies_behind_a_launcher() {
    let folder = Folder::with_one_case();
    let real = folder.path("2.7/bin/python2");
    folder.script("2.7/bin/python2", "echo ok");
    folder.script("shims/python2", &format!("echo {real:?}"));
    let path = format!("{}:/usr/bin:/bin", folder.path("shims").display());
    let mut runner = folder.runner(&["judge", "cases", "--sandbox", "--", "sh", "-c", "python2"]);
    runner.env("PATH", &path).assert().success();
}

#[test]
fn a_wrong_language_names_its_line_and_the_cause() {
    for (table, cause) in [
        ("run = 'cat {file}'", "`run` on line 2: {file} is not one of {source}"),
        ("\ncompiler = 'cc'", "`compiler` on line 3 is not one of"),
        ("run = ''", "`run` on line 2 is empty"),
        ("run = 'cat'", "languages.toy is a new language, so it needs `extensions`"),
    ] {
        grade(&with_toy(table)).is_refused(cause);
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_je_and_says_how_to_move_it() {
    let folder = Folder::with_one_case();
    folder.write(".cache", "").write("sol/run", "echo ok");
    folder.judge_source("sol", &[]).is("JE", "RUNNER_CACHE_DIR");
}
