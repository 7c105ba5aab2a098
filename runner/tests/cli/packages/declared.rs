use super::*;

fn crashing_on_two(otherwise: &str) -> String {
    printing(&format!("n == 2 ? (exit(3), 0) : {otherwise}"))
}

#[test]
fn a_label_permits_and_requires_as_the_version_of_the_format_says() {
    for (manifest, undeclared) in [
        (
            CURRENT,
            &["run_time_error/also_wrong.c", "wrong_answer/crashes.c", "wrong_answer/right.c"][..],
        ),
        ("", &["wrong_answer/crashes.c", "wrong_answer/right.c"]),
    ] {
        let folder = kattis(&format!("{manifest}{LIMIT}"), &["secret/1", "secret/2"]);
        for (name, source) in [
            ("accepted/right", printing("n")),
            ("brute_force/crashes", crashing_on_two("n")),
            ("rejected/wrong", printing("1")),
            ("run_time_error/also_wrong", crashing_on_two("0")),
            ("wrong_answer/crashes", crashing_on_two("n")),
            ("wrong_answer/right", printing("n")),
            ("drafts/unlabelled", printing("n")),
        ] {
            folder.write(&format!("p/submissions/{name}.c"), source);
        }
        let graded = folder.verify();
        assert_eq!((graded.undeclared(), graded.code), (undeclared.to_vec(), 1));
        graded.shows("drafts: not run").shows("right.c: no case gives it WA");
    }
}

#[test]
fn a_legacy_label_is_also_met_by_the_graders_verdict() {
    let folder = kattis(LIMIT, &["secret/1", "secret/2"]);
    folder.write("p/submissions/wrong_answer/then_crashes.c", crashing_on_two("0"));
    // The last is `first_error`, and before it `worst_error`, which prefers the crash.
    for (keys, code) in
        [("", 0), ("on_reject: continue", 1), ("on_reject: continue\ngrader_flags: first_error", 0)]
    {
        let graded = folder.write("p/data/testdata.yaml", keys).verify();
        assert_eq!((graded.codes(), graded.code), ("WA RE".into(), code), "{}", graded.shown);
        assert_eq!(graded.shown.contains("rerun:"), code == 1, "{}", graded.shown);
    }
}

#[test]
fn fail_fast_waits_for_the_graders_verdict_only_where_that_can_excuse_a_case() {
    let folder = kattis(LIMIT, &["secret/1", "secret/2", "secret/3"]);
    let ending = || {
        let graded = folder.grade(&["verify", "p", "--fail-fast"]);
        (graded.codes(), graded.code)
    };
    folder.write("p/submissions/wrong_answer/b.c", crashing_on_two("0"));
    assert_eq!(ending(), ("WA RE WA".into(), 0));
    folder.write("p/submissions/wrong_answer/a.c", crashing_on_two("n"));
    assert_eq!(ending(), ("AC RE AC".into(), 1));
    folder.write("p/submissions/accepted/a.c", crashing_on_two("n"));
    assert_eq!(ending(), ("AC RE".into(), 1));
}

#[test]
fn it_is_an_error_if_there_are_submissions_and_none_is_run() {
    let folder = kattis(LIMIT, &["secret/1"]);
    assert_eq!(folder.write("p/input_validators/v.c", program("return 42;")).verify().code, 0);
    folder.write("p/submissions/accepted/a.rare", "").verify().is_refused("none of these is run");
}

#[cfg(unix)]
#[test]
fn overtime_does_not_let_a_sleeping_solution_pass() {
    let folder = kattis("limits: {time_limit: 0.1, time_safety_margin: 10}", &["secret/1"]);
    let sleeper = format!("#include <unistd.h>\n{}", printing("(sleep(2), n)"));
    let graded = folder.write("p/submissions/time_limit_exceeded/a.c", sleeper).verify();
    assert_eq!((graded.codes(), graded.code), ("TLE".into(), 0));
}

#[test]
fn an_accepted_solution_that_the_grader_forgives_gets_a_warning() {
    let folder = kattis(&format!("type: scoring\n{LIMIT}"), &["secret/1", "secret/2"]);
    folder.write("p/submissions/accepted/half.c", printing("1"));
    assert_eq!(folder.verify().undeclared(), ["accepted/half.c"]);
    let keys = "on_reject: continue\ngrader_flags: accept_if_any_accepted";
    let graded = folder.write("p/data/testdata.yaml", keys).verify();
    assert_eq!(graded.shows("half.c scores 1/2, which is short of the full score").code, 0);
}

#[test]
fn equal_inputs_get_a_warning_only_from_verify() {
    let folder = kattis(LIMIT, &["secret/1", "secret/2"]);
    folder.write("p/data/secret/3.in", "1\n").write("p/data/secret/3.ans", "1\n");
    let graded = folder.write("p/submissions/accepted/a.c", printing("n")).verify();
    assert_eq!(graded.shows("p: data/secret/1, data/secret/3 have the same input\n").code, 0);
    assert!(!folder.submit_cat(&[]).shown.contains("same input"));
}

#[test]
fn submissions_yaml_declares_verdicts_scores_and_messages_for_some_cases() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}type: scoring"), &["secret/a/1", "secret/b/1"]);
    folder.write("p/data/secret/a/test_group.yaml", "max_score: 30");
    folder.write("p/data/secret/b/test_group.yaml", "max_score: 70");
    let body = r#"if (n != in) tell("judgemessage.txt", "too low"); return n == in ? 42 : 43;"#;
    folder.write("p/output_validator/v.c", output_validator(body));
    folder.write("p/submissions/mixed/one.c", printing("1"));
    for (rules, breach) in [
        ("{secret/a: {permitted: [AC], score: 30}, score: [20, 30], message: low}", ""),
        (
            "{'secret/{b,c}': {permitted: [AC]}}",
            "WA on data/secret/b/1, which `secret/{b,c}` does not",
        ),
        ("{secret/a: {required: [WA, RTE]}}", "no case of `secret/a` gives it WA or RE"),
        ("{score: [31, 99]}", "it scores 30, not 31 to 99"),
        ("{secret/*: {score: 30}}", "it scores 0 on secret/b, not 30"),
        ("{message: high}", "no case has \"high\""),
    ] {
        let graded =
            folder.write("p/submissions/submissions.yaml", format!("mixed/*.c: {rules}")).verify();
        assert_eq!(graded.shows(breach).code, i32::from(!breach.is_empty()), "{}", graded.shown);
    }
    folder.write("p/submissions/submissions.yaml", "mixed:\n  permited: [AC]");
    folder.verify().is_refused("submissions.yaml:2: `permited` is not a known key");
}

#[test]
fn a_partially_accepted_solution_passes_some_group_but_not_all() {
    let folder = kattis(&format!("type: scoring\n{LIMIT}"), &["secret/a/1", "secret/b/1"]);
    folder
        .write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted");
    for (name, value) in [("all", "n"), ("half", "2"), ("none", "0")] {
        folder.write(&format!("p/submissions/partially_accepted/{name}.c"), printing(value));
    }
    assert_eq!(
        folder.verify().undeclared(),
        ["partially_accepted/all.c", "partially_accepted/none.c"]
    );
}

#[test]
fn each_validator_gets_its_arguments_and_must_exit_with_42() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &["secret/1", "secret/2", "secret/3"]);
    folder.write("p/input_validators/most.c", program("return n <= atoi(argv[1]) ? 42 : 0;"));
    folder.write("p/input_validators/plain.c", program("return argc == 1 ? 42 : 43;"));
    folder.write("p/data/secret/test_group.yaml", "input_validator_args: {most: ['1']}");
    folder.write("p/data/secret/3.yaml", "input_validator_args: {most.c: ['3']}");
    let graded = folder.verify();
    assert_eq!((graded.invalid_inputs(), graded.code), (vec!["p/data/secret/2.in".into()], 1));
    folder.write("p/data/secret/3.yaml", "input_validator_args: {lost: ['3']}");
    folder.write("p/input_validators/most.c", program("return 42;"));
    folder.verify().shows("names \"lost\", which is no input validator");
    folder.write("p/input_validators/more.viva", "").verify().is_refused("more.viva was not run");
}

#[test]
fn the_tools_are_tried_on_what_they_must_accept_and_reject() {
    let cases = [
        "secret/1",
        "invalid_input/passes",
        "invalid_output/a",
        "valid_output/a",
        "invalid_input/b",
    ];
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &cases);
    folder.write("p/input_validators/v.c", program("return n < 5 ? 42 : 43;"));
    folder.write("p/data/invalid_output/a.out", "0\n").write("p/data/valid_output/a.out", " 4");
    assert_eq!(folder.verify().invalid_inputs(), ["p/data/invalid_input/passes.in"]);

    folder.write("p/data/invalid_input/passes.in", "9\n");
    folder.write("p/data/invalid_output/a.out", "3\n").write("p/data/valid_output/a.out", "0\n");
    let wrong = ["p/data/invalid_output/a.out", "p/data/valid_output/a.out"];
    assert_eq!(folder.verify().invalid_inputs(), wrong);

    folder.write("p/output_validator/v.c", output_validator("return n == in ? 42 : 43;"));
    assert_eq!(folder.verify().invalid_inputs(), wrong);
    folder.write("p/data/invalid_output/a.out", "0\n").write("p/data/valid_output/a.out", "4\n");
    assert_eq!(folder.verify().code, 0);
    std::fs::remove_file(folder.path("p/data/valid_output/a.ans")).unwrap();
    folder.verify().is_refused("a.out: it has no .ans");
}

#[test]
fn a_failure_that_the_grader_overlooks_does_not_stop_a_lazy_run() {
    let folder = kattis("", &["sample/1", "secret/1", "secret/2"]);
    folder.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    folder.write("p/submissions/accepted/a.c", printing("n == 1 ? 0 : n"));
    let graded = folder.grade(&["verify", "p", "--lazy", "--time-limit=5s"]);
    assert_eq!((graded.codes().as_str(), graded.code), ("WA AC AC", 0), "{}", graded.shown);
}
