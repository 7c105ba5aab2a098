use super::*;

#[test]
fn only_sample_and_secret_are_judged_in_the_order_of_their_bytes_and_nothing_is_written() {
    let cases = ["secret/10", "secret/2", "secret/2-b", "sample/z", "invalid_input/1", "old/1"];
    let folder = kattis(&format!("{CURRENT}limits: {{time_limit: 1.5, memory: 64}}"), &cases);
    folder.write("p/data/sample/z.out", "for display\n");
    let before = folder.files_in("p");

    let graded = folder.submit(&printing("n"), &[]);
    let names = ["sample/z", "secret/10", "secret/2", "secret/2-b"];
    assert_eq!(graded.verdicts(), names.map(|name| format!("p/data/{name} AC")));
    graded.shows("p: Kattis 2025-09 package, 4 cases, 1.5 s, 64 MiB, tokens in any letter case\n");
    graded.shows("old: not judged").is("AC", "");
    folder
        .grade(&["judge", "p/data/secret", "a.c"])
        .shows("the problem.yaml of these cases is not read");
    folder.submit(&printing("n"), &["--bless"]).is_refused("would write into the package");
    assert_eq!((folder.files_in("p"), folder.temporary_folders()), (before, 0));
}

#[test]
fn a_group_and_a_case_have_their_own_flags_and_the_command_line_overrides_all() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &["sample/1", "secret/1", "secret/2"]);
    folder.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 1]");
    folder.write("p/data/secret/2.yaml", "output_validator_args: [case_sensitive]");
    let near = program(r#"printf("%d.5\n", n);"#);
    assert_eq!(folder.submit(&near, &[]).codes(), "WA AC WA");
    assert_eq!(folder.submit(&near, &["--compare=tokens"]).codes(), "WA WA WA");
    assert_eq!(folder.submit(&near, &["--float-abs-tolerance=0.6"]).codes(), "AC AC AC");
}

#[cfg_attr(windows, ignore = "C's text mode writes CRLF there")]
#[test]
fn legacy_flags_add_up_and_spacing_can_count_beside_a_tolerance() {
    let folder = kattis("validator_flags: float_absolute_tolerance 0.5", &["sample/1", "secret/1"]);
    folder.write("p/data/secret/testdata.yaml", "output_validator_flags: space_change_sensitive");
    assert_eq!(folder.submit(&program(r#"printf("%d.25\n", n);"#), &[]).codes(), "AC AC");
    assert_eq!(folder.submit(&program(r#"printf(" %d.25\n", n);"#), &[]).codes(), "AC WA");
}

#[test]
fn the_output_validator_is_found_where_each_version_keeps_it_and_gets_its_arguments() {
    let validator =
        output_validator(r#"return !strcmp(argv[4], "twice") && n == 2 * in ? 42 : 43;"#);
    let draft = "problem_format_version: 2023-07-draft";
    for (manifest, place, group_file, flags) in [
        (
            "validation: custom",
            "output_validators/v/v.c",
            "testdata",
            "output_validator_flags: twice",
        ),
        (draft, "output_validator/v/v.c", "testdata", "output_validator_flags: twice"),
        (CURRENT, "output_validator/v.c", "test_group", "output_validator_args: [twice]"),
    ] {
        let folder = kattis(manifest, &["secret/1"]);
        folder.write(&format!("p/{place}"), &validator);
        folder.write(&format!("p/data/secret/{group_file}.yaml"), flags);
        folder.submit(&printing("2 * n"), &[]).is("AC", "");
        folder.submit(&printing("n"), &[]).is("WA", "");
        folder.submit(&printing("n"), &["--compare=tokens"]).is("AC", "");
    }
}

#[test]
fn an_interactive_package_fails_a_program_that_does_nothing() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}type: interactive"), &["secret/1"]);
    let ask = r#"puts("7"); fflush(stdout); scanf("%d", &n); return n == 7 ? 42 : 43;"#;
    folder.write(
        "p/output_validator/v.c",
        format!("#include <stdio.h>\nint n; int main() {{ {ask} }}"),
    );
    folder.submit("int main() {}", &[]).is("WA", "");
    folder.submit(&printing("n"), &[]).is("AC", "");
}

#[test]
fn a_multi_pass_package_has_as_many_passes_as_it_states() {
    let limits = "limits: {time_limit: 5, validation_passes: 3}";
    let folder = kattis(&format!("{CURRENT}type: [multi-pass]\n{limits}"), &["secret/1"]);
    let next = r#"if (n == 1) tell("nextpass.in", "2\n"); if (n == 2) tell("nextpass.in", "3\n");"#;
    folder.write(
        "p/output_validator/v.c",
        output_validator(&format!("{next} return n < 4 ? 42 : 43;")),
    );
    folder.submit(&printing("n"), &[]).is("AC", "");
    folder.submit(&printing("n == 3 ? 4 : n"), &[]).is("WA", "");
}

#[cfg_attr(windows, ignore = "C's clock counts wall time there")]
#[test]
fn a_missing_time_limit_is_a_multiple_of_the_slowest_accepted_time() {
    let manifest = "limits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 100}}";
    let folder = kattis(&format!("{CURRENT}{manifest}"), &["secret/1"]);
    let busy = program(r#"while (clock() < CLOCKS_PER_SEC / 5) {} printf("%d\n", n);"#);
    folder
        .write("p/submissions/accepted/busy.c", busy)
        .write("p/submissions/accepted/a.c", printing("n"));
    let graded = folder.submit(&printing("n"), &[]);
    graded.shows(" of accepted/busy.c").is("AC", "");
    let limit = graded.shown.split("p: time limit ").nth(1).unwrap().split(" s,").next().unwrap();
    let limit: f64 = limit.parse().unwrap();
    assert!(limit >= 20.0 && limit % 0.5 == 0.0, "{limit}");

    folder.submit(&printing("n"), &["--time-limit=3s"]).shows("1 case, 3 s,");
    folder.write("p/.timelimit", "4\r\n").submit(&printing("n"), &[]).shows("1 case, 4 s,");
}

#[test]
fn included_files_constants_and_arguments_reach_the_solution() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}constants: {{step: 10}}"), &["secret/1"]);
    folder.write("p/data/secret/1.yaml", "args: ['100']").write("p/data/secret/1.ans", "111\n");
    let driver = printing("solve(n) + {{step}} + atoi(argv[1])");
    folder.write("p/include/c/main.c", format!("int solve(int);\n{driver}"));
    folder.submit("int solve(int n) { return n; }", &[]).is("AC", "");
    folder.grade(&["judge", "p", "--", "true"]).is_refused("can only be added to a source file");
}

#[test]
fn one_of_a_class_that_the_package_would_refuse_is_ce() {
    let folder = kattis("limits: {code: 1}", &["secret/1"]);
    folder.write("a.c", printing("n")).write("b.c", printing("n") + &" ".repeat(1024));
    let graded = folder.grade(&["judge", "p", "a.c", "b.c", "--time-limit=2s"]);
    assert_eq!(graded.verdicts(), ["p/data/secret/1 AC", "p/data/secret/1 CE"]);
    assert_eq!(graded.shows("allows 1 KiB").code, 1);
}

#[test]
fn a_source_is_admitted_as_the_language_that_it_is_compiled_as() {
    let folder = kattis("{languages: c, limits: {code: 1}}", &["secret/1"]);
    folder.write("f/a.py", "").write("f/b.c", printing("n")).write("f/.git/big", " ".repeat(2048));
    folder.grade(&["judge", "p", "f", "--time-limit=5s"]).is("AC", "");

    folder.write("p/problem.yaml", "limits: {code: 1}");
    for name in ["A.CPP", "a.pypy", "a.mjs"] {
        let graded = folder.write(name, " ".repeat(2048)).grade(&["judge", "p", name]);
        graded.is_refused("allows 1 KiB");
    }
}

#[test]
fn what_cannot_be_done_is_refused_by_name_and_nothing_is_graded() {
    for (file, text, cause) in [
        ("problem.yaml", "type: submit-answer", "problem.yaml:1: `type` is \"submit-answer\""),
        ("problem.yaml", "problem_format_version: 2031-01", "\"2031-01\": expected legacy"),
        ("problem.yaml", "validation: custom", "asks for an output validator"),
        ("problem.yaml", "validator_flags: fuzzy", "\"fuzzy\", which the default validator lacks"),
        ("problem.yaml", "validator_flags: float_tolerance", "needs a tolerance"),
        ("problem.yaml", "\nlimits:\n  memory: lots", "problem.yaml:3: `memory` is \"lots\""),
        ("problem.yaml", "languages: java", "allows only a source in java"),
        ("problem.yaml", "limits: {code: 0.01}", "`code` in"),
        ("data/testdata.yaml", "grading: custom", "is custom, which needs `type: scoring`"),
        ("data/secret/test_group.yaml", "", "this legacy package would read testdata.yaml"),
        ("problem.yaml", "grading: custom", "`grading` must hold lines of `key: value`"),
        ("problem.yaml", "validator_flags: [[a]]", "must be a single value"),
        ("static_validator/v.py", "", "static validators are not supported"),
    ] {
        let graded =
            kattis("", &["secret/1"]).write(&format!("p/{file}"), text).submit(&printing("n"), &[]);
        graded.is_refused(cause);
        assert_eq!(graded.codes(), "");
    }
}

#[test]
fn an_unknown_key_fails_the_run_but_the_cases_are_graded() {
    let graded = kattis("limits:\n  memroy: 64", &["secret/1"]).submit_cat(&[]);
    graded.is_refused("problem.yaml:2: `memroy` is not a known key; did you mean `memory`?");
    assert_eq!(graded.codes(), "AC");
}

#[test]
fn what_is_neither_enforced_nor_run_is_named() {
    let limits = "  validation_memory: 64\n  validation_output: 1\n  compilation_memory: 2048\n";
    let folder =
        kattis(&format!("{CURRENT}allow_file_writing: false\n{LIMIT}{limits}"), &["secret/1"]);
    folder.write("p/submissions/accepted/a.c", printing("n"));
    let shown = folder.write("p/answer_validators/a.c", program("return 43;")).verify().shown;
    for key in ["allow_file_writing", "validation_memory", "validation_output"] {
        assert!(shown.contains(&format!("{key}` is not enforced")), "{shown}");
    }
    assert!(shown.contains("answer_validators: not run"), "{shown}");
    assert!(!shown.contains("compilation_memory"), "{shown}");
}

#[test]
fn a_package_with_only_samples_is_an_error_unless_they_are_picked() {
    let folder = kattis(LIMIT, &["sample/1"]);
    let graded = folder.submit_cat(&[]);
    graded.is_refused("this package has no secret cases; `--case");
    assert_eq!(graded.codes(), "");
    folder.submit_cat(&["--case=data/sample/*"]).is("AC", "");

    let advice = "run `bt generate` to make them from generators/generators.yaml";
    folder.write("p/generators/generators.yaml", "").write("p/submissions/accepted/a.c", "");
    folder.verify().is_refused(advice);
    std::fs::remove_dir_all(folder.path("p/data")).unwrap();
    folder.submit_cat(&[]).is_refused(advice);
}

#[test]
fn a_case_whose_name_the_format_ignores_is_left_out_with_a_warning() {
    let graded = kattis(LIMIT, &["secret/1", "secret/1 copy", "secret/-old/1"]).submit_cat(&[]);
    assert_eq!(graded.shows("1 copy.in: left out").shows("-old: left out").codes(), "AC");
}

#[test]
fn a_solution_that_closes_stdout_and_then_crashes_is_re() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}type: interactive"), &["secret/1"]);
    folder.write("p/output_validator/v.c", program("return n == 1 ? 42 : 43;"));
    let late = "fclose(stdout); while (clock() < CLOCKS_PER_SEC / 10) {} return 3;";
    let source = format!("#include <stdio.h>\n#include <time.h>\nint main(void) {{ {late} }}");
    folder.submit(&source, &[]).is("RE", "");
}

#[test]
fn a_legacy_time_limit_comes_only_from_accepted_solutions_that_can_be_timed() {
    let folder = kattis("", &["secret/1"]);
    folder.write("p/submissions/wrong_answer/w.c", printing("0"));
    folder.submit_cat(&[]).shows("has no solution to time, so the limit is 2 s");
    folder
        .write("p/submissions/accepted/a.c", printing("n"))
        .write("p/submissions/accepted/b.c", "?");
    folder.submit_cat(&[]).shows("could not time accepted/b.c").shows(", from 5 × ");
}

#[test]
fn the_limits_on_output_and_on_the_validators_time_are_the_packages() {
    let limits = "limits: {time_limit: 5, output: 0.001, validation_time: 0.1}";
    let folder = kattis(&format!("{CURRENT}{limits}"), &["secret/1", "secret/2"]);
    folder.write("p/data/secret/2.in", "2".repeat(2000));
    folder.write(
        "p/output_validator/v.c",
        program("while (clock() < 5 * CLOCKS_PER_SEC) {} return 42;"),
    );
    assert_eq!(folder.submit_cat(&[]).codes(), "JE OLE");
}

#[test]
fn a_package_with_fewer_cases_than_its_generators_make_is_an_error_unless_they_are_picked() {
    let folder = kattis(LIMIT, &["secret/1-a", "secret/2-g/b"]);
    let listing = |more: &str| {
        let secret =
            format!("[{{a: gen 1}}, {{g: {{include: [sample], data: {{b: {{in: '2'{more}}}}}}}}}]");
        folder
            .write("p/generators/generators.yaml", format!("data: {{secret: {{data: {secret}}}}}"))
    };
    listing("").submit_cat(&[]).is("AC", "");
    for count in ["3", "[1, 5, 9]", "4..=6"] {
        listing(&format!(", count: {count}")).submit_cat(&[]).is_refused("it has 2 of its 4 cases");
    }
    folder.submit_cat(&["--case=*"]).is("AC", "");
}

#[test]
fn a_missing_answer_in_a_package_gets_no_advice_to_bless() {
    let graded = kattis(LIMIT, &[]).write("p/data/secret/1.in", "").submit_cat(&[]);
    assert_eq!(graded.is("MISSING", "").first()["message"], "no expected output");
}
