//! The teacher's say in the rules, and what a student's file may not get at.

use predicates::str::contains;

use crate::support::{Class, Report};

#[test]
fn allow_const_admits_read_only_globals_and_no_other() {
    let constants = "const int ROCK = 1, ZERO = 0;\nconst char *const NAMES[] = {\"a\", \"b\"};
        int ana(int P) { return ROCK + ZERO * *NAMES[P % 2]; }";
    let pointers = "const char *names[] = {\"a\"};\nint eva(int P) { return !!names[0]; }";
    let class = Class::of(&[("ana.c", constants), ("eva.c", pointers)]);
    class.rps("check ana.c").assert().code(1).stdout(
        "ana.c: rejected\n  line 1: defines the global variables ROCK, ZERO, NAMES; declare them \
         static. They are read-only, so the teacher can admit them with --allow-const\n",
    );
    let report = class.play("--games 1 --allow-const");
    assert_eq!(report.grade("ana"), 10.);
    let reason = "line 1: defines the global variable names; declare it static";
    assert_eq!(report.row("rejected", "file", "eva.c")["reason"], reason);
    class.stdout("check ana.c --games 1 --allow-const");
    class.stdout("match ana.c rock --games 1 --allow-const");
}

#[test]
fn a_rivals_forfeit_is_a_draw_or_a_win_and_the_grades_that_it_moved_are_named() {
    // All three throw rock against each other. Eva's crash comes only against Bea's paper.
    let class = Class::of_bodies(&[
        ("ana", "return 1;"),
        ("bea", "return 2;"),
        ("eva", "if (P == 2) exit(0); return 1;"),
    ]);
    let draw = class.play("--games 10 --seed 5");
    assert_eq!(draw.tally("bea"), [52., 11., 19., 0., 0.]);
    let warning = "--forfeits win would take ana from 3.85 to 2.86, eva from 2.12 to 1.57";
    assert!(draw.warnings(None).contains(warning), "{}", draw.warnings(None));

    let win = class.play("--games 10 --seed 5 --forfeits win");
    assert_eq!(win.tally("bea"), [70., 20., 10., 0., 0.]);
    assert_eq!([win.tally("ana"), win.tally("eva")], [draw.tally("ana"), draw.tally("eva")]);
    assert_eq!(win.grade("ana"), 2.86);
}

#[test]
fn under_win_only_a_legal_throw_beats_a_forfeit_and_an_illegal_value_is_no_forfeit() {
    let class = Class::of_bodies(&[
        ("ana", "static int n; return ++n == 3 ? 7 : 1;"),
        ("eva", "static int n; if (++n == 2) exit(0); return 9;"),
    ]);
    let output = class.rps("match ana.c eva.c --games 4 --forfeits win --trace -").assert();
    output.stdout(
        "game,throw1,throw2,points1,points2\n1,1,9,1,-1\n2,1,,3,-1\n3,7,,-1,-1\n4,1,,3,-1\n",
    );
    let table = class.rps("match ana.c eva.c --games 4 --forfeits win").assert();
    table.stdout(contains("ana          6     2      1       0        1\n"));
}

#[test]
fn a_file_cannot_include_the_teachers_and_no_reason_quotes_them() {
    let class = Class::of(&[
        ("profe.c", "int profe(int P) { return 3; }"),
        ("notes.txt", "CANARY answers;"),
        ("class/ana/ana.c", "#include <limits.h>\nint ana(int P) { return 1; }"),
    ]);
    let include = |file| format!("#include {:?}\n", class.path(file));
    class.write("class/gus/gus.c", format!("#define profe gus\n{}", include("profe.c")));
    class.write("class/dan/dan.c", include("notes.txt") + "#include \"absent.h\"");
    let when_optimised = format!("#ifdef __OPTIMIZE__\n{}#endif\n", include("notes.txt"));
    class.write("class/eva/eva.c", when_optimised + "int eva(int P) { return 1; }");
    class.write("class/ivo/ivo.c", "#include \"mine.h\"");
    class.write("class/leo/readme", "");
    std::os::unix::fs::symlink(class.path("notes.txt"), class.path("class/ivo/mine.h")).unwrap();
    std::os::unix::fs::symlink(class.path("profe.c"), class.path("class/leo/leo.c")).unwrap();

    // This compiler reads a file of its own, so it cannot be confined and is only checked.
    class.write("settings", "");
    class.write("wrapper", format!("cat {:?} && exec cc \"$@\"", class.path("settings")));
    for compiler in ["cc".into(), format!("sh {}", class.path("wrapper").display())] {
        let mut command = class.rps("tournament class --no-house --games 1 --json -");
        let run = command.env("CC", compiler).assert().success();
        let json = String::from_utf8_lossy(&run.get_output().stdout);
        let report = Report::parse(&json);
        assert_eq!(report.names("standings", "function"), ["ana"]);
        for (file, line) in [("gus/gus.c", 2), ("dan/dan.c", 1), ("eva/eva.c", 2)] {
            report.assert_rejected(file, &format!("line {line}: includes a file that it may not"));
        }
        report.assert_rejected("leo/leo.c", "is a link to a file outside");
        assert!(!json.contains("CANARY"), "{json}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_landlock_the_assembler_cannot_read_the_teachers_file_either() {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let has_landlock = required.handle_access(AccessFs::ReadFile).is_ok();

    let class = Class::of(&[("notes.txt", "answers")]);
    let path = class.path("notes.txt");
    let assembly = format!(r#"asm(".data\n.incbin \"{}\"\n.text");"#, path.display());
    class.write("ana.c", assembly + "\nint ana(int P) { return 1; }");
    class.rps("check ana.c --games 1").assert().code(i32::from(has_landlock));
}

#[test]
fn a_teachers_function_that_is_left_out_as_a_helper_is_named_with_the_line_that_enters_it() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    class.write("profe.c", "int azar(int P) { return 1; } int mezcla(int P) { return azar(P); }");
    let warnings = class.play("--games 1 --house profe.c").warnings(None);
    assert!(warnings.contains("does not play: azar.") && warnings.contains("`profe azar mezcla`"));
    class.write("entries.txt", "profe azar mezcla");
    let report = class.play("--games 1 --house profe.c --entries entries.txt");
    assert_eq!(report.names("standings", "function"), ["ana", "azar", "mezcla"]);
    assert!(!report.warnings(None).contains("helper"));
}

#[test]
fn the_functions_that_clang_calls_for_a_loop_on_macos_work_everywhere() {
    let body = "static int seen[7], pattern[4] = {3, 2, 1, 5};
        memset_pattern16(seen, pattern, sizeof seen);
        memset_pattern8(seen, pattern + 1, 3 * sizeof(int));
        memset_pattern4(seen, pattern + 3, sizeof(int));
        return !memcmp(seen, (int[]){5, 1, 2, 5, 3, 2, 1}, sizeof seen);";
    Class::of_bodies(&[("ana", body)]).play("--games 1").assert_clean();
}
