//! C and C++, joined with the user's own headers.

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Workspace, assert_lacks, stdout};

/// What `source` prints when the system's compiler builds it alone, with `flags`.
fn output_of(workspace: &Workspace, source: &str, flags: &[&str]) -> String {
    workspace.write("../judge/alone.c", source);
    let is_installed = |name: &&str| Command::new(name).arg("--version").ok().is_ok();
    let name = ["gcc", "cc", "clang"].into_iter().find(is_installed).expect("a C compiler");
    let mut compiler = Command::new(name);
    compiler.current_dir(workspace.path("../judge")).args(flags);
    compiler.args(["-Werror", "alone.c", "-o", "alone"]).assert().success();
    stdout(Command::new(workspace.path("../judge/alone")).assert()).replace("\r\n", "\n")
}

#[test]
fn each_header_comes_once_from_where_the_compiler_finds_it() {
    let workspace = Workspace::plain(
        r#"
--- ../judge.toml
compile-flags = "-I lib -isystem system"
--- app/main.c
#include <stdio.h>
#include "near.h"
#  include <deep/left.h> // By -I.
#include "deep/right.h"
#include <by_system.h>
#include <by_variable.h>
/*
#include "commented.h"
*/
int main() { printf("%d\n", NEAR + left() + right() + SYSTEM + VARIABLE); }
--- app/near.h
#define NEAR 1
--- app/commented.h
#error never read
--- ../lib/near.h
#error the one beside the solution comes first
--- ../lib/deep/left.h
#pragma once
#include "../base.h"
#include "right.h"
static int left() { return base(); }
--- ../lib/deep/right.h
#ifndef RIGHT_H
#define RIGHT_H
#include <base.h>
#include "left.h"
static int right() { return 2 * base(); }
#endif
--- ../system/by_system.h
#define SYSTEM 100
--- ../variable/by_variable.h
#define VARIABLE 1000"#,
    );
    workspace.write(
        "../lib/base.h",
        "\u{feff}#pragma once\r\nstatic int base() { return \\\r\n10; } // End",
    );
    workspace.case("1", "", "1131\n");
    let mut runner = workspace.runner(&["bundle", "app"]);
    let run = runner.env("C_INCLUDE_PATH", workspace.path("../variable")).assert();
    let source = stdout(run.stderr(contains("it passes 1 case")));

    assert_eq!(output_of(&workspace, &source, &[]), "1131\n");
    for once in ["int base()", "int left()", "int right()", "#include <stdio.h>"] {
        assert_eq!(source.matches(once).count(), 1, "{once} in:\n{source}");
    }
    assert_lacks(&source, "#error");
}

#[test]
fn conditions_are_left_for_the_judges_compiler() {
    let workspace = Workspace::plain(
        r#"
--- app/main.c
#include <stdio.h>
#if defined(FIRST)
#include "outer.h"
#elif defined(SECOND)
#include "inner.h"
#elif defined(NEVER)
#include "absent.h"
#endif
#include "outer.h"
#include "inner.h"
#undef OUTER_H
#define outer again
#include "outer.h"
int main() {
    int sum = again();
#include "step.h"
#include "step.h"
    printf("%d\n", sum);
}
--- app/outer.h
#if !defined(OUTER_H)
#define OUTER_H
#include "inner.h"
int outer() { return inner(); }
#endif
--- app/inner.h
#pragma once
int inner() { return 1; }
--- app/step.h
sum += 10;"#,
    );
    let source = stdout(workspace.bundle(&[]));
    for flags in [&[][..], &["-DFIRST"], &["-DSECOND"]] {
        assert_eq!(output_of(&workspace, &source, flags), "21\n");
    }
}

#[test]
fn a_bundle_is_proven_without_the_users_macros_and_folders() {
    let workspace = Workspace::plain(
        r#"
--- ../judge.toml
compile-flags = "-DLOCAL -I lib"
--- app/main.c
#include <stdio.h>
int main() {
#ifdef LOCAL
    puts("local");
#endif
    puts("1");
}
--- ../lib/named.h
"#,
    );
    workspace.case("1", "", "1\n");
    workspace.bundle(&[]).success().stderr(contains("it passes 1 case"));
    workspace.case("1", "", "local\n1\n");
    let refusal = contains("the solution gets AC and the bundle WA").and(contains("-D and -I"));
    workspace.bundle(&[]).code(2).stdout("").stderr(refusal);

    workspace.write("app/main.c", "#define NAME <named.h>\n#include NAME\nint main() {}");
    let mut runner = workspace.runner(&["bundle", "app"]);
    let run = runner.env("CPATH", workspace.path("../lib")).assert();
    run.code(2).stdout("").stderr(contains("the bundle does not compile").and(contains("named.h")));
}

#[test]
fn minifying_strips_the_headers_and_keeps_every_string() {
    let main = "#include \"text.hpp\"\n// Mine.\nint  main() { puts(TEXT); }\n";
    let header = r#"/* Gone. */
extern "C" int   puts(const char *);
const int BIG = 1'000; // Gone.
const char *TEXT = R"x(  a // b
#include "text.hpp"

)")x" "/* c */";"#;
    let workspace = Workspace::plain("");
    workspace.write("app/main.cpp", main);
    workspace.write("app/text.hpp", header);
    workspace.case("1", "", "  a // b\n#include \"text.hpp\"\n\n)\"/* c */\n");

    let run = workspace.bundle(&["--source-limit", "100"]);
    let heaviest = predicate::str::is_match(r"weigh most:\n.*\d+  app/text.hpp").unwrap();
    let source = stdout(run.stderr(contains("minified; it passes 1 case").and(heaviest)));
    assert!(source.ends_with("// Mine.\nint  main() { puts(TEXT); }\n"), "{source}");
    assert_lacks(&source, "Gone");
}

#[test]
fn a_library_that_the_judge_has_is_found_by_has_include_and_keeps_its_licence() {
    let workspace = Workspace::plain(
        r#"
--- ../judge.toml
compile-flags = "-I lib"
--- app/main.c
#if __has_include(<atcoder/one>) && !__has_include("atcoder/absent")
#include <atcoder/one>
#endif
#if __has_include(<mine.h>)
#define ONE 2
#endif
int main() { return ONE - 1; }
--- ../lib/mine.h
// Only here.
--- ../lib/atcoder/one
#pragma once
// Copyright Ann.
enum { ONE = 1 }; // Gone."#,
    );
    let source = stdout(workspace.bundle(&["--site", "atcoder", "--minify"]));
    assert_eq!(output_of(&workspace, &source, &[]), "");
    assert!(source.contains("// Copyright Ann."), "{source}");
    assert_lacks(&source, "Gone");
    workspace.bundle(&["--site", "codeforces"]).code(2).stderr(contains("__has_include"));
}

#[test]
fn a_fault_is_shown_in_the_users_own_file() {
    let workspace = Workspace::plain("\n--- app/main.c\n#include \"a.h\"\nint main() {}");
    for (header, message) in
        [("\nint a = ;", "a.h:2:"), ("#include \"a.h\"", "app/a.h includes itself")]
    {
        workspace.write("app/a.h", header);
        workspace.bundle(&[]).code(2).stdout("").stderr(contains(message));
    }
}

#[test]
fn bytes_that_are_not_utf8_stay_as_they_are() {
    let workspace = Workspace::plain("\n--- app/main.c\n#include \"a.h\"\nint main() {}");
    workspace.write("app/a.h", b"// caf\xe9\n");
    let run = workspace.bundle(&[]).success();
    assert!(run.get_output().stdout.windows(5).any(|bytes| bytes == b"caf\xe9\n"));
}

#[test]
fn a_solution_that_began_as_a_bundle_can_take_another_header() {
    let workspace = Workspace::plain(
        r#"
--- app/main.c
#include <stdio.h>
#include "one.h"
int main() { printf("%d\n", ONE); }
--- app/one.h
#pragma once
#define ONE 1
--- app/two.h
#pragma once
#define TWO 2"#,
    );
    let first = stdout(workspace.bundle(&[]).success()).replace(", ONE)", ", ONE + TWO)");
    workspace.write("app/main.c", format!("#include \"two.h\"\n{first}"));
    assert_eq!(output_of(&workspace, &stdout(workspace.bundle(&[]).success()), &[]), "3\n");
}

#[test]
fn a_source_that_only_the_flags_name_is_not_at_the_judge() {
    let workspace =
        Workspace::plain("\n--- app/main.c\nint zero(void);\nint main() { return zero(); }");
    workspace.write("../zero.c", "int zero(void) { return 0; }");
    let flags = vec![workspace.path("../zero.c")];
    workspace.write("../judge.toml", format!("compile-flags = {flags:?}"));
    workspace.bundle(&[]).code(2).stderr(contains("the bundle does not compile"));
}
