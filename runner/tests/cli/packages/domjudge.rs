use super::*;

#[test]
fn a_program_on_domjudges_server_is_refused_unless_a_flag_stands_in() {
    let folder = kattis("", &["secret/1"]);
    let ini = |text: &str| folder.write("p/domjudge-problem.ini", format!("timelimit = 3\n{text}"));
    ini("special_compare = 'float'").submit_cat(&[]).is_refused("ini:2: `special_compare` names");
    folder.submit_cat(&["--checker=false"]).shows("1 case, 3 s,").is("WA", "");
    ini("special_run=talk")
        .submit_cat(&["--checker=true"])
        .is_refused("--interactor FILE --protocol kattis");
    folder.submit_cat(&["--interactor=false"]).is("WA", "");

    ini("special_run = run\nspecial_compare =\ncolor = #F00").submit_cat(&[]).is("AC", "");
    for key in ["special_comprae", "special_compare_args"] {
        ini(&format!("{key} = a")).submit_cat(&[]).is_refused("is not a known key");
    }
    ini("author = Ann").submit_cat(&[]).shows("ini:2: `author` is not a known key").is("AC", "");
    ini("").write("p/.timelimit", "4").submit_cat(&[]).shows("ini: its time limit is not used");
}

#[test]
fn a_flat_package_has_its_cases_and_its_tagged_solutions_beside_the_ini() {
    let folder = Folder::new();
    folder.write("p/domjudge-problem.ini", "[DOMjudge]\r\ntimelimit = \"3\"\r\n");
    folder.write("p/a.1.in", "1\n").write("p/a.1.out", "1\n").write("p/gen.py", "");
    folder.write("p/a.c", format!("// @EXPECTED_RESULTS@: CORRECT\n{}", printing("n")));
    let graded = folder.verify();
    graded.shows("p: DOMjudge package, 1 case, 3 s,").shows("verdicts: gen.py").is("AC", "");
}

#[test]
fn a_tag_declares_the_final_verdict_outside_the_four_folders() {
    let folder = kattis(LIMIT, &["secret/1", "secret/2"]);
    let wrong_then_crash = printing("n == 2 ? (exit(3), 0) : 0");
    for (name, tag, source) in [
        ("accepted/a", "TIMELIMIT", &*printing("n")),
        ("mixed/broken", "COMPILER-ERROR", "?"),
        ("mixed/first", "timelimit, Wrong_Answer", &wrong_then_crash),
        ("mixed/right", "WRONG-ANSWER", &printing("n")),
    ] {
        let tagged = format!("/* @EXPECTED_RESULTS@: {tag} */\r\n{source}");
        folder.write(&format!("p/submissions/{name}.c"), tagged);
    }
    let graded = folder.verify();
    assert_eq!((graded.undeclared(), graded.code), (vec!["mixed/right.c"], 1), "{}", graded.shown);
    graded.shows("a.c: its @EXPECTED_RESULTS@ is not used");
    folder.write("p/submissions/mixed/right.c", "// @EXPECTED_RESULTS@: LUCKY");
    folder.verify().is_refused("right.c: its tag has \"LUCKY\"");
}

#[test]
fn what_bears_on_no_verdict_does_not_fail_a_package() {
    let folder = kattis(LIMIT, &["secret/1"]);
    folder.write("p/domjudge-problem.ini", "memlimit = 4\na stray line\n");
    folder.write("p/data/testdata.yaml", "grader_flags: [first_error]");
    folder.write("p/submissions/other/a.c", "// @EXPECTED_RESULTS@: CHECK-MANUALLY");
    let graded = folder.write("p/submissions/accepted/a.c", printing("n")).verify();
    graded.shows("`memlimit` is not a known key").shows("their verdicts: a.c");
    assert_eq!(graded.code, 0, "{}", graded.shown);
}

#[test]
fn a_validator_that_stands_in_gets_the_packages_flags() {
    let folder = kattis(&format!("{LIMIT}validator_flags: mode2"), &["secret/1"]);
    folder.write("p/domjudge-problem.ini", "special_compare = mine");
    folder.write("v.c", program(r#"return argc == 5 && !strcmp(argv[4], "mode2") ? 42 : 43;"#));
    folder.submit_cat(&["--checker=v.c", "--protocol=kattis"]).is("AC", "");
}
