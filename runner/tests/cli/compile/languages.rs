//! Source files and folders in each language, with the real compilers.

use std::sync::OnceLock;
use std::{env, fs, process};

use crate::support::{Folder, Graded};

/// What `.ci/run` installs.
const IN_CI: [&str; 10] =
    ["gdb", "gcc", "g++", "python3", "pypy3", "javac", "go", "node", "rustc", "perl"];

/// A test that needs a missing program passes with a note, except in CI.
pub fn has(program: &str) -> bool {
    let names = match program {
        "gcc" => vec!["gcc", "cc", "clang"],
        "g++" => vec!["g++", "c++", "clang++"],
        _ => vec![program],
    };
    let is_there = names.into_iter().any(is_installed);
    if !is_there {
        let in_ci = env::var("CI").is_ok_and(|ci| ci == "true") && cfg!(target_os = "linux");
        assert!(!(in_ci && IN_CI.contains(&program)), "{program} is not installed");
        eprintln!("skipped: {program} is not installed");
    }
    is_there
}

fn is_installed(program: &str) -> bool {
    if program == "javac" {
        // A Mac without Java still has a `javac`, which fails.
        static WORKS: OnceLock<bool> = OnceLock::new();
        let version = || process::Command::new(program).arg("-version").output();
        return *WORKS.get_or_init(|| version().is_ok_and(|output| output.status.success()));
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let names = ["", ".exe", ".bat"].map(|extension| format!("{program}{extension}"));
    env::split_paths(&path).any(|folder| names.iter().any(|name| folder.join(name).is_file()))
}

/// A compiler, a file's name, and a program that prints twice the number that it reads.
pub const DOUBLERS: [(&str, &str, &str); 9] = [
    (
        "gcc",
        "a b.c",
        "#include <math.h>\n#include <stdio.h>\n\
         int main() { double n; if (scanf(\"%lf\", &n)) printf(\"%g\\n\", 2 * cbrt(n * n * n)); }",
    ),
    (
        "g++",
        "SOL.CPP",
        "#include <cstdio>\nint main() { int n; if (scanf(\"%d\", &n)) printf(\"%d\\n\", 2 * n); }",
    ),
    ("python3", "sol.py", "import sys\nprint(2 * int(input()) * (sys.version_info[0] == 3))"),
    ("pypy3", "fast.py", "#!/usr/bin/env pypy3\nimport __pypy__\nprint(2 * int(input()))"),
    (
        "javac",
        "1-alice.java",
        "package a.b;\npublic class Sum { public static void main(String[] args) {\n\
         System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
    ),
    ("kotlinc", "sol.kt", "fun main() {\n println(2 * readLine()!!.toInt())\n}"),
    (
        "go",
        "sol.go",
        "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }",
    ),
    ("node", "sol.js", "console.log(2 * require('fs').readFileSync(0, 'utf8'))"),
    (
        "rustc",
        "1.a-b.rs",
        "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
         println!(\"{}\", 2 * text.trim().parse::<i32>().unwrap()); }",
    ),
];

pub fn doubling() -> Folder {
    let folder = Folder::new();
    folder.case("1", "21\n", "42\n");
    folder
}

impl Folder {
    /// Grades a source on `cases/`, with time to spare on a busy machine.
    pub fn judge_source(&self, source: &str, flags: &[&str]) -> Graded {
        self.grade(&[&["judge", "cases", source, "--compile-time-limit=100s"], flags].concat())
    }
}

#[test]
fn each_language_is_graded_as_windows_saves_it_and_leaves_nothing_beside_it() {
    for (_, name, text) in DOUBLERS.iter().filter(|row| has(row.0)) {
        let folder = doubling();
        let mark = if text.starts_with("#!") { "" } else { "\u{feff}" };
        let path = format!("work/{name}");
        folder.write(&path, format!("{mark}{}\r\n", text.replace('\n', "\r\n")));
        folder.judge_source(&path, &[]).is("AC", "");
        assert_eq!(folder.files_in("work"), [*name]);
    }
}

#[test]
fn a_compile_error_gives_its_place_in_the_users_own_file() {
    for (_, name, text, place) in [
        ("gcc", "a.c", "\nint main() { return x; }", "a.c:2:21: error: "),
        ("g++", "a.cpp", "int f();\nint main() { return f(); }", "f()"),
        ("python3", "a.py", "\nx = (", "a.py:2: SyntaxError"),
        ("javac", "a.java", "public class Main {\nint x = y; }", "a.java:2: error: "),
        ("javac", "a.java", "public class Main { }", "no class in a.java has a main"),
        ("javac", "a.java", "class A { public void main(String[] a) {} }", "is not static"),
        ("go", "a.go", "package main\nfunc main() { x }", "a.go:2:15: "),
        ("go", "a.go", "package a\nfunc main() {}", "a.go compiles to a library"),
        ("node", "a.js", "\nlet let = 1", "a.js:2: SyntaxError"),
        ("rustc", "a.rs", "fn main() {\nx }", "a.rs:2:1: error[E0425]"),
        ("rustc", "a.rs", "#![crate_type = \"lib\"]", "a.rs compiles to a library"),
    ]
    .iter()
    .filter(|row| has(row.0))
    {
        doubling().write(name, text).judge_source(name, &[]).is("CE", place);
    }
}

#[test]
fn of_several_java_classes_with_a_main_the_public_one_runs_whatever_the_line_ends() {
    if has("javac") {
        let class = |name, n| {
            format!(
                "class {name} {{ public static void main(String[] a) {{ System.out.println({n}); }} }}"
            )
        };
        let classes = [class("Sum", 42), class("Main", 1), class("Test", 2)].join("\r");
        let text = format!("// from an old Mac\rpublic {classes}");
        doubling().write("ana.java", text).judge_source("ana.java", &[]).is("AC", "");
    }
}

#[test]
fn a_folder_on_the_way_to_an_interpreter_does_not_choose_the_language() {
    if has("python3") {
        let text = "#!/home/ana/cpp/venv/bin/python\nprint(42)";
        doubling().write("a.py", text).judge_source("a.py", &[]).is("AC", "");
    }
}

#[test]
fn a_folder_is_one_program() {
    let main = "#include <stdio.h>\n#include \"lib/f.h\"\nint main() { printf(\"%d\\n\", f()); }";
    let java = "class A { public static void main(String[] a) { System.out.println(B.X); } }";
    for (_, files) in [
        (
            "gcc",
            &[("a.c", main), ("lib/f.h", "int f();"), ("lib/f.c", "int f() { return 42; }")][..],
        ),
        ("python3", &[("start.py", "import f\nprint(f.x)"), ("f.py", "x = 42"), ("README", "")]),
        ("javac", &[("A.java", java), ("B.java", "class B { static int X = 42; }")]),
        (
            "rustc",
            &[
                ("main.rs", "mod f; fn main() { f::f() }"),
                ("f.rs", "pub fn f() { println!(\"42\") }"),
            ],
        ),
    ]
    .iter()
    .filter(|row| has(row.0))
    {
        let folder = doubling();
        files.iter().for_each(|(name, text)| _ = folder.write(&format!("sol/{name}"), text));
        let extension = files[0].0.rsplit('.').next().unwrap();
        let litter = [".hidden", "tempCodeRunnerFile", "cmake-build-debug/id", "env/lib/site"];
        for name in litter {
            folder.write(&format!("sol/{name}.{extension}"), "does not compile");
        }
        folder.write("sol/env/pyvenv.cfg", "").judge_source("sol", &[]).is("AC", "");
        assert_eq!(folder.files_in("sol").len(), files.len() + litter.len() + 1);
    }
}

#[test]
fn what_is_not_one_program_is_told_why() {
    let folder = doubling();
    folder.write("mixed/b.py", "").write("two/a.py", "1").write("two/b.py", "2");
    if has("gcc") {
        folder.write("mixed/a.c", "int main() {}");
        folder.judge_source("mixed", &[]).is("WA", "").shows("b.py is left out: it is not c");
    }
    folder.judge_source("two", &[]).is("CE", "call one `main`");
    folder.write("wide.c", b"\xff\xfei\0").judge_source("wide.c", &[]).is("CE", "saved as UTF-16");
    folder.write("other/a.hs", "").judge_source("other", &[]).is("JE", "judge.toml that --config");
}

#[test]
fn a_go_source_imports_its_own_module_also_in_the_sandbox() {
    if !has("go") {
        return;
    }
    let main = "package main\nimport (\"fmt\"; \"cp/lib\")\nfunc main() { fmt.Println(lib.N) }";
    let folder = doubling();
    folder.write("m/go.mod", "module cp\ngo 1.18\n").write("m/a/sol.go", main);
    folder.write("m/lib/n.go", "package lib\nconst N = 42");
    folder.judge_source("m/a/sol.go", &[]).is("AC", "");
    if cfg!(target_os = "linux") {
        folder.judge_source("m", &["--sandbox"]).is("AC", "");
    }
    folder.write("m/lib/more.go", "package lib\nvar M = x");
    folder.judge_source("m/a/sol.go", &[]).is("CE", "m/lib/more.go:2:9: ");
}

#[test]
fn words_in_a_compilers_log_do_not_blame_the_machine() {
    let words = "No space left on device: cannot find -lm: error: linker `cc` not found";
    for (_, name, text) in [
        ("gcc", "a.c", format!("#line 1 \"ld\"\n#error {words}")),
        ("rustc", "a.rs", format!("compile_error!({words:?});")),
    ]
    .iter()
    .filter(|row| has(row.0))
    {
        doubling().write(name, text).judge_source(name, &[]).is("CE", words);
    }
}

#[test]
fn a_checker_may_be_a_source_file_beside_its_header() {
    if has("gcc") {
        let folder = doubling();
        let grade = || folder.judge(&["--checker=tools/check.c"], &["true"]);
        folder
            .write("tools/testlib.h", "#include <stdio.h>\nint no() { puts(\"odd\"); return 1; }");
        folder.write("tools/check.c", "#include \"testlib.h\"\nint main() { return no(); }");
        grade().is("WA", "odd");
        folder.write("tools/check.c", "x");
        grade().is("JE", "the checker did not build: tools");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn checked_finds_what_a_plain_build_lets_pass() {
    let c = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {\n";
    for (_, name, text, finding) in [
        (
            "gcc",
            "a.c",
            format!("{c}volatile char *p = malloc(n); p[n] = 1; puts(\"42\"); }}"),
            "a.c:4",
        ),
        (
            "g++",
            "a.cpp",
            format!("{c}volatile int x = 2147483647; x = x + n; puts(\"42\"); }}"),
            "overflow",
        ),
        (
            "rustc",
            "a.rs",
            "fn main() { println!(\"{}\", std::env::args().count() as u8 + 255 + 42) }".into(),
            "overflow",
        ),
    ]
    .iter()
    .filter(|row| has(row.0))
    {
        let folder = doubling();
        folder.write(name, text).judge_source(name, &[]).is("AC", "");
        folder.judge_source(name, &["--checked"]).is("RE", finding);
    }
}

#[test]
fn a_python_module_is_graded_by_its_text_and_not_by_an_old_compiled_form() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with_one_case();
    folder.write("a.py", "import word\nprint(word.WORD)").write("word.py", "WORD = 'ok'");
    let module = folder.path("word.py");
    let compile = process::Command::new("python3").arg("-mpy_compile").arg(&module).status();
    assert!(compile.unwrap().success());
    folder.judge_source("a.py", &[]).is("AC", "");

    let time = module.metadata().unwrap().modified().unwrap();
    folder.write("word.py", "WORD = 'no'");
    fs::File::options().write(true).open(&module).unwrap().set_modified(time).unwrap();
    folder.judge_source("a.py", &[]).is("WA", "");
    folder.judge(&[], &["python3", "-W", "ignore", "a.py"]).is("WA", "");
}

#[test]
fn a_rust_file_is_linked_again_when_a_library_in_a_named_folder_changes() {
    let folder = Folder::with_one_case();
    let libraries = folder.path("lib");
    let command = format!("rustc -L '{}' {{source}} -o {{binary}}", libraries.display());
    folder.write("judge.toml", format!("languages.rust.compile = {command:?}"));
    folder.write("a.rs", "extern crate word; fn main() { println!(\"{}\", word::WORD) }");
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        folder.write("lib/word.rs", format!("pub const WORD: &str = \"{word}\";"));
        let mut rustc = process::Command::new("rustc");
        rustc.args(["--crate-type=lib", "word.rs"]).current_dir(&libraries);
        assert!(rustc.status().unwrap().success());
        folder.judge_source("a.rs", &["--config=judge.toml"]).is(verdict, "");
    }
}

#[test]
fn a_copy_of_a_folders_source_is_harmless_unless_it_differs() {
    if !has("gcc") {
        return;
    }
    let folder = Folder::with_one_case();
    let source = "int puts(const char *); int main(void) { puts(\"ok\"); }";
    folder.write("ana/a.c", source).write("ana/a - copia.c", source);
    folder.judge_source("ana", &[]).is("AC", "");
    folder.write("ana/a - copia.c", source.replace("ok", "no"));
    folder.judge_source("ana", &[]).is("CE", "have a `main`, but a folder is one program");
}
