//! C and C++: what is graded is what a clean build would make, and the flags that it is made with.

use std::fs::{self, File};
use std::process::Command;
use std::time::SystemTime;

use super::languages::{doubling, has};
use crate::support::{Folder, Graded};

/// It prints a digit from each header. It needs no library, so a build takes a moment.
const SOURCE: &str = r#"#include "first.h"
#include <sub/second.h>
#if __has_include("third.h")
#define THIRD 1
#else
#define THIRD 0
#endif
extern "C" int printf(const char *, ...);
int main() { printf("%d %d %d %d\n", FIRST, SECOND, THIRD, FLAG); }
"#;

/// In the order in which they are searched. The last always has both headers.
const FOLDERS: [&str; 3] = ["src", "near", "far"];

/// A solution whose surroundings change at random.
struct Project {
    folder: Folder,
    random: fastrand::Rng,
    flag: u8,
}

impl Project {
    fn flags(&self) -> String {
        format!("-I near -isystem far -DFLAG={}", self.flag)
    }

    /// Every file gets the same time and keeps its length, so only contents can tell.
    fn save(&self, name: &str, text: &str) {
        let file = File::options().write(true).open(self.folder.write(name, text).path(name));
        file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }

    fn compile(&self, arguments: &str) -> bool {
        let line = format!("-std=gnu++20 -O2 -DONLINE_JUDGE {} {arguments}", self.flags());
        let mut compiler = Command::new("c++");
        compiler.args(line.split(' ')).current_dir(self.folder.path(""));
        compiler.output().unwrap().status.success()
    }

    /// Makes one change, and says which.
    fn change(&mut self) -> String {
        let digit = self.random.u8(..3);
        let (name, text) = match self.random.u8(..5) {
            0 | 1 => ("first.h", format!("#define FIRST {digit}\n")),
            2 | 3 => ("sub/second.h", format!("#define SECOND {digit}\n")),
            _ => ("third.h", String::new()),
        };
        let place = self.random.choice(FOLDERS).unwrap();
        let (file, early) =
            (format!("{place}/{name}"), self.random.choice(["src", "near"]).unwrap());
        match self.random.u8(..8) {
            0..4 => {
                self.save(&file, &text);
                format!("{file} is {text:?}")
            }
            4 => {
                let (from, to) =
                    (self.folder.path(&format!("{early}/{name}")), self.folder.path(&file));
                format!("{early}/{name} moves to {file}: {}", fs::rename(from, to).is_ok())
            }
            5 => {
                self.flag = digit;
                format!("FLAG is {digit}")
            }
            6 => {
                self.save("other.h", &format!("#define FIRST {}\n", digit + 3));
                assert!(self.compile(&format!("-x c++-header other.h -o {early}/first.h.gch")));
                format!("{early}/first.h.gch has {}", digit + 3)
            }
            _ => {
                for name in ["first.h.gch", name] {
                    let _ = fs::remove_file(self.folder.path(&format!("{early}/{name}")));
                }
                format!("{early} loses {name} and first.h.gch")
            }
        }
    }

    /// The expected output is that of the compiler's own build.
    fn grade(&self) -> Graded {
        assert!(self.compile("src/a.cpp -o clean.exe"));
        let output = Command::new(self.folder.path("clean.exe")).output().unwrap().stdout;
        self.folder.case("1", "", output);
        self.folder.judge_source("src/a.cpp", &[&format!("--compile-flags={}", self.flags())])
    }
}

#[test]
fn after_any_change_the_program_is_that_of_a_clean_build() {
    if !has("c++") {
        return;
    }
    let seed = std::env::var("RUNNER_TEST_SEED").map_or(3, |seed| seed.parse().unwrap());
    let mut project =
        Project { folder: Folder::new(), random: fastrand::Rng::with_seed(seed), flag: 0 };
    project.save("src/a.cpp", SOURCE);
    project.save("near/README", "");
    project.save("far/first.h", "#define FIRST 9\n");
    project.save("far/sub/second.h", "#define SECOND 9\n");
    let mut history = Vec::new();
    for _ in 0..20 {
        let graded = project.grade();
        assert_eq!(graded.code, 0, "seed {seed}, after {history:#?}\n{}", graded.shown);
        history.push(project.change());
    }
}

#[test]
#[cfg(unix)]
fn a_header_that_is_saved_while_the_compiler_runs_is_read_again_but_then_no_more() {
    if !has("cc") {
        return;
    }
    let folder = doubling();
    let wrapper = format!(
        "cc \"$@\" || exit; cd '{}'; case \"$*\" in *a.c*) echo >> log;; *) exit;; esac\n\
         if mkdir once; then cp -p old.h 'n #.h'; fi",
        folder.path("").display()
    );
    folder
        .script("bin/gcc", &wrapper)
        .write("old.h", "#define N 41")
        .write("n #.h", "#define N 42");
    folder
        .write("a.c", "#include <stdio.h>\n#include \"n #.h\"\nint main() { printf(\"%d\", N); }");
    folder.write("judge.toml", "languages.c.compile = 'bin/gcc {sources} -o {binary}'");
    for verdict in ["AC", "WA", "WA"] {
        folder.judge_source("a.c", &["--config=judge.toml"]).is(verdict, "");
    }
    assert_eq!(folder.read("log").len(), 2);
}

#[test]
fn relative_folders_work_in_flags_and_variables_and_flags_are_only_for_solutions() {
    if !has("gcc") {
        return;
    }
    let folder = doubling();
    let source = "#include <a.h>\n#include <b.h>\n#include <stdio.h>\nint main() { printf(\"%d\", A + B + C); }";
    folder.write("one/a.h", "#define A 30").write("two/b.h", "#define B 10").write("a.c", source);
    folder.write("check.c", "#ifdef C\n#error\n#endif\nint main() {}");
    folder
        .write("settings/judge.toml", "compile-flags = '-isystem ../one -DC=2 -std=c++17 -Werror'");
    for checker in [&[][..], &["--checker=check.c"]] {
        let line = [&["judge", "cases", "a.c", "--config=settings/judge.toml"], checker].concat();
        folder.runner(&line).env("C_INCLUDE_PATH", "two").assert().success();
    }
}

#[test]
#[cfg(unix)]
fn a_link_inside_a_folder_of_headers_may_be_turned_to_another_version() {
    if !has("gcc") {
        return;
    }
    let folder = doubling();
    folder.write("lib/top.h", "#include <stdio.h>\n#include <current/a.h>");
    folder.write("a.c", "#include <top.h>\nint main() { printf(\"%d\", N); }");
    for (version, verdict) in [("42", "AC"), ("41", "WA")] {
        folder.write(&format!("{version}/a.h"), "#include \"n.h\"");
        folder.write(&format!("{version}/n.h"), format!("#define N {version}"));
        let _ = fs::remove_file(folder.path("lib/current"));
        std::os::unix::fs::symlink(folder.path(version), folder.path("lib/current")).unwrap();
        folder.judge_source("a.c", &["--compile-flags=-isystem lib"]).is(verdict, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_that_a_variable_leads_to_is_linked_again_when_it_changes() {
    if !has("cc") {
        return;
    }
    let folder = doubling();
    folder.write("a.c", "#include <stdio.h>\nextern int n;\nint main() { printf(\"%d\", n); }");
    for (value, code) in [(42, 0), (41, 1)] {
        folder.write("lib/n.c", format!("int n = {value};"));
        let mut compiler = Command::new("cc");
        compiler.args(["-c", "n.c", "-o", "libn.a"]).current_dir(folder.path("lib"));
        assert!(compiler.status().unwrap().success());
        let mut runner = folder.runner(&["judge", "cases", "a.c", "--compile-flags=-ln"]);
        runner.env("LIBRARY_PATH", "lib").assert().code(code);
    }
}

#[test]
#[cfg(unix)]
fn a_header_is_read_again_by_a_compiler_behind_a_wrapper() {
    if !has("cc") {
        return;
    }
    let folder = doubling();
    folder.write("judge.toml", "languages.c.compile = 'env cc {sources} -o {binary}'");
    folder.write("a.c", "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d\", N); }");
    for (value, verdict) in [(42, "AC"), (41, "WA")] {
        folder.write("n.h", format!("#define N {value}"));
        folder.judge_source("a.c", &["--config=judge.toml"]).is(verdict, "");
    }
}

/// The stand-in for GCC says that the standard header includes one of the user's.
#[test]
#[cfg(unix)]
fn a_header_that_cannot_serve_is_precompiled_only_once() {
    let folder = doubling();
    let root = folder.path("").display().to_string();
    let compiler = format!(
        r#"case "$*" in
        *-fsyntax-only*) printf 'gcc version 12\nsearch starts here:\n %s\n' '{root}system' >&2;;
        *c++-header*) echo >> '{root}log'; echo > "$6"; echo 'h: {root}own.h';;
        *) printf '#!/bin/sh\necho 42' > "$3"; chmod +x "$3"; echo "a: $1"; test $# = 6;;
        esac"#
    );
    folder.script("bin/g++", &compiler).write("system/bits/stdc++.h", "").write("own.h", "");
    folder.write("judge.toml", "languages.cpp.compile = 'bin/g++ {sources} -o {binary}'");
    for edit in 0..3 {
        folder.write("a.cpp", format!("#include <bits/stdc++.h>\n// {edit}"));
        folder.judge_source("a.cpp", &["--config=judge.toml"]).is("AC", "");
    }
    assert_eq!(folder.read("log").len(), 1);
}

/// The header is quickest to compile in the oldest standard.
#[test]
#[cfg(target_os = "linux")]
fn the_standard_header_is_precompiled_for_the_second_build_and_changes_no_result() {
    let version = Command::new("g++").arg("-v").output();
    if !version.is_ok_and(|said| String::from_utf8_lossy(&said.stderr).contains("\ngcc version")) {
        return;
    }
    let folder = doubling();
    let grade = |before: &str, value: &str| {
        let include = "#include <bits/stdc++.h>\n";
        folder.write(
            "a.cpp",
            format!("{before}{include}{include}int main() {{ std::cout << {value}; }}"),
        );
        folder.judge_source("a.cpp", &["--sandbox", "--compile-flags=-std=c++98 -O0 -H"])
    };
    let precompiled = || folder.files_in(".cache").iter().filter(|f| f.ends_with(".gch")).count();
    grade("", "42").is("AC", "");
    assert_eq!(precompiled(), 0);
    // With `-H` GCC lists what it reads, and marks a precompiled header that it uses.
    grade("// a comment\n", "41 + 1").is("AC", "").shows("! .cache/builds/");
    let graded = grade("#pragma pack(1)\n", "37 + sizeof(std::pair<char, int>)");
    assert!(!graded.is("AC", "").shown.contains(".gch"));
    assert_eq!(precompiled(), 1);
}
