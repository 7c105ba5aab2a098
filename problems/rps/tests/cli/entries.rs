//! Leftovers, old compilers' habits, and the teacher's say in what is an entry.

use predicates::str::contains;

use crate::support::Class;

const LEFTOVER_MAIN: &str = r#"#include <conio.h>
static void show(int t) { printf("%d\n", t); }
int ppt_ana(int P) { return 2; }
void try_it(void) { show(ppt_ana(0)); }
void main() { int p; clrscr(); scanf("%d", &p); try_it(); fflush(stdin); system("PAUSE"); getch(); }"#;

#[test]
fn input_and_output_that_no_entry_reaches_is_a_warning_unless_strict() {
    let class = Class::of(&[("ana.c", LEFTOVER_MAIN), ("luis.c", "int luis(int P) { return 1; }")]);
    let report = class.play("--games 2");
    report.assert_clean();
    assert_eq!(report.tally("ppt_ana"), [8., 2., 2., 0., 0.]);
    report.assert_warns("ana", "line 2: uses printf, ");
    class.play("--games 2 --strict").assert_rejected("ana.c", "line 2: calls printf");
    class.rps("check ana.c --games 1").assert().code(0).stdout(contains("which no entry reaches"));
    class.rps("check ana.c --strict").assert().code(1);
}

#[test]
fn input_and_output_that_an_entry_reaches_by_any_way_is_rejected_at_that_line() {
    let ways = [
        "static int f(int P) { return puts(\"\"); } int NAME(int P) { return f(P); }",
        "static int (*f)(const char *) = puts; int NAME(int P) { return f(\"\"); }",
        "static int f(void) { return puts(\"\"); } static int (*all[])(void) = {f, f}; int NAME(int P) { return all[P % 2](); }",
        "static int f(void) { return puts(\"\"); } int NAME(int P) { int (*all[9])(void) = {f, f, f, f, f, f, f, f, f}; return all[P](); }",
    ];
    let class = Class::of_bodies(&[("luis", "return 1;")]);
    for (index, way) in ways.iter().enumerate() {
        let way = way.replace("NAME", &format!("p{index}"));
        class.write(&format!("p{index}.c"), format!("int main() {{ getchar(); }}\n{way}"));
    }
    let report = class.play("--games 1");
    for index in 0..ways.len() {
        let reason = &report.row("rejected", "file", &format!("p{index}.c"))["reason"];
        assert_eq!(reason, "line 2: calls puts; a player may do no input or output");
    }
}

#[test]
fn a_call_that_hides_behind_a_leftover_main_is_not_linked() {
    let source = "int main() { puts(\"\"); }\nint ana(int P) {\n#ifdef __OPTIMIZE__\ngetppid();\n#endif\nreturn 1; }";
    let report = Class::of(&[("ana.c", source)]).play("--games 1");
    assert!(report.list("forfeits")[0]["reason"].as_str().unwrap().contains("a trap"));
}

#[test]
fn the_habits_of_old_classroom_compilers_work() {
    let turbo =
        "#include <STDIO.H>\n#include <Dos.h>\n# include \"MINE.H\"\n#include <SYS\\TYPES.H>
        int ana(int P) { if (!P) randomize(); delay(1); return random(THREE) + 1; }";
    let class = Class::of(&[
        ("ana.c", turbo),
        ("mine.h", "#define THREE 3"),
        (
            "luis.c",
            "int luis(int P) { bool both = random() > 2 && random(1 + 1) < 2; return both; }",
        ),
    ]);
    let report = class.play("--games 300");
    report.assert_clean();
    // Against rock, and half of the decisive games against itself: about 200 of each.
    assert!(report.tally("ana")[1..4].iter().all(|games| (150.0..250.0).contains(games)));
}

fn class_of_guesses() -> Class {
    Class::of(&[
        (
            "Ana María.c",
            "int anamaria1(int x) { return x * x; } int anamaria(int P) { return anamaria1(P) % 3 + 1; }",
        ),
        ("ver.c", "int ver_a(int P) { return 1; } int ver_b(int P) { return ver_a(P); }"),
        ("omar.c", "int juega(int P) { return 2; } int omar_menu(int P) { return getchar(); }"),
    ])
}

#[test]
fn a_doubtful_guess_is_a_warning_and_the_list_of_entries_overrides_it() {
    let class = class_of_guesses();
    let guessed = class.play("--games 2");
    guessed.assert_warns("Ana María", "anamaria1 plays as an entry, though anamaria uses it");
    guessed.assert_warns("ver", "ver_a does not play, because ver_b uses it");

    class.write(
        "entries.txt",
        "\u{FEFF}login;functions\r\nANA MARIA anamaria # one\r\nver;ver_a;ver_b\r\nomar\tjuega\r\n",
    );
    let report = class.play("--games 2 --entries entries.txt");
    report.assert_clean();
    assert_eq!(report.names("standings", "function"), ["anamaria", "juega", "ver_a", "ver_b"]);
    assert_eq!(report.row("functions", "function", "omar_menu")["role"], "unlisted");
    assert_eq!(report.warnings(Some("ver")), "");
}

#[test]
fn a_wrong_list_of_entries_stops_the_tournament_and_names_its_line() {
    let class = class_of_guesses();
    for (entries, message) in [
        (
            "\nvre ver_a",
            "entries.txt: line 2: found `vre`, expected a student's login; did you mean ver?",
        ),
        ("ver ver_a ver_z", "found `ver_z`, expected a non-static int (int) function of ver"),
        ("ver", "line 1: found `ver`, expected LOGIN FUNCTION"),
    ] {
        class.write("entries.txt", entries);
        class.assert_fails("tournament . --entries entries.txt", message);
    }
}

#[test]
fn feeders_are_warned_of_and_a_limit_keeps_the_first_in_the_file() {
    let feeders: String =
        (1..=11).rev().map(|n| format!("int ana{n}(int P) {{ return 1; }}\n")).collect();
    let class = Class::of(&[("ana.c", &*feeders), ("luis.c", "int luis(int P) { return 1; }")]);
    class.play("--games 1").assert_warns("ana", "holds 11 of the 12 functions");
    let report = class.play("--games 1 --max-entries 3");
    assert_eq!(report.names("standings", "function"), ["ana10", "ana11", "ana9", "luis"]);
    assert_eq!(report.row("functions", "function", "ana1")["role"], "over-limit");
    report.assert_warns("ana", "more entries than the limit of 3");
    assert!(!report.warnings(Some("ana")).contains("holds"));
}

#[test]
fn a_global_that_only_a_leftover_main_uses_is_a_warning_unless_strict() {
    let with_main = |rest| format!("int score;\n{rest}\nint main() {{ return score++; }}");
    let class = Class::of(&[
        ("ana.c", with_main("int ana(int P) { int score = 2; return score; }")),
        ("eva.c", with_main("static int *p = &score; int eva(int P) { return ++*p; }")),
        ("luis.c", with_main("int luis(int P) { return score + 1; }")),
    ]);
    let report = class.play("--games 2");
    assert_eq!(report.tally("ana"), [2., 0., 2., 0., 0.]);
    report.assert_warns("ana", "line 1: uses score, which no entry reaches");
    for file in ["eva.c", "luis.c"] {
        report.assert_rejected(file, "line 1: defines the global variable score;");
    }
    class.rps("check ana.c --strict").assert().code(1).stdout(contains("global variable score"));
}
