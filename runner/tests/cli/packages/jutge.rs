use super::*;

fn package(handler: &str, answer: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("p/handler.yml", handler)
        .write("p/sample.inp", "1\n")
        .write("p/sample.cor", answer);
    folder
}

#[test]
fn each_checker_accepts_what_jutge_does() {
    let nested = r#"elastic2, separator1: "\n", separator2: ",", starting: "{", ending: "}""#;
    for (checker, answer, right, wrong) in [
        ("std", "a b\n", r"a b\n", r"a b \n"),
        ("loosy", "a b\n", r"A  b", r"ab\n"),
        ("epsilon, epsilon: 0.1", "10\n", r"10.05\n", r"11\n"),
        ("epsilon, epsilon: 0.1, relative: 1", "10\n", r"12\n", r"13\n"),
        (r#"elastic, separator: "\n""#, "a\nb\n", r"b\na\n", r"a\na\n"),
        (nested, "{1,2}\n{3}\n", r"{3}\n{2,1}\n", r"{1,3}\n{2}\n"),
    ] {
        let folder = package(&format!("{{handler: std, checker: {checker}}}"), answer);
        folder.write("p/sample.inp", right.replace(r"\n", "\n")).submit_cat(&[]).is("AC", "");
        folder.write("p/sample.inp", wrong.replace(r"\n", "\n")).submit_cat(&[]).is("WA", "");
    }
}

#[test]
fn answers_come_from_the_solution_and_prefixes_give_all_or_nothing() {
    let folder = package("solution: C", "1\n");
    folder
        .write("p/solution.c", printing("n"))
        .write("p/hard-1.inp", "2\n")
        .write("p/hard-2.inp", "3\n");
    let parts = "- {part: Samples, prefix: sample, points: 10}\n- {prefix: hard, points: 30}";
    let graded = folder.write("p/scores.yml", parts).submit(&printing("n < 3 ? n : 0"), &[]);
    assert_eq!(graded.verdicts(), ["p/sample AC", "p/hard-1 AC", "p/hard-2 WA"]);
    graded.scores(10.0, 40.0);
    assert_eq!(folder.verify().code, 0);
    folder.write("p/handler.yml", "solution: Java").verify().is_refused("asks for solution.java");
}

#[cfg_attr(windows, ignore = "C's clock counts wall time there")]
#[test]
fn a_case_has_its_own_limits_unless_a_flag_overrides_them() {
    let folder = package("", "1\n");
    let busy = program(r#"while (clock() < CLOCKS_PER_SEC / 4) {} puts("1");"#);
    folder.write("p/sample.ops", "--maxtime=0.1\r\n").submit(&busy, &[]).is("TLE", "");
    folder.submit(&busy, &["--time-limit=9s"]).is("AC", "");
    folder.write("p/sample.ops", "--maxfun=1").submit(&busy, &[]).is_refused("\"--maxfun\" is not");
}

#[test]
fn no_solution_answer_or_limit_is_passed_over_in_silence() {
    let folder = package("", "1\n");
    folder.write("p/solution.c", printing("n")).write("p/solution.exe", "");
    let graded = folder.write("p/solution.pas", "").write("p/sample.JDK.ops", "").verify();
    assert_eq!(graded.shows("sample.JDK.ops: it is not read").undeclared(), ["solution.pas"]);
    let graded = folder.write("p/lost.cor", "").submit_cat(&[]);
    graded.is_refused("lost.cor: it has no lost.inp");
    assert_eq!(graded.codes(), "AC");
}

#[test]
fn other_kinds_of_problem_are_refused_by_name() {
    for (handler, cause) in [
        ("handler: graphic", "handler.yml:1: `handler` is \"graphic\""),
        ("source_modifier: no_main", "`source_modifier` is \"no_main\""),
        ("compilers: RunPython", "`compilers` is \"RunPython\""),
        ("checker: elastic", "needs `separator` too"),
        ("time_factor: [3]", "`time_factor` is not supported; give a --time-limit"),
    ] {
        package(handler, "1\n").submit_cat(&[]).is_refused(cause);
    }
}

#[test]
fn an_external_checker_judges_and_restrictions_are_named() {
    let folder = package("{checker: external, external_program: c.c, compilers: GCC}", "2\n");
    folder.write("p/c.c", "#include <stdio.h>\nint main(void) { puts(\"AC\"); }");
    folder.submit_cat(&[]).shows("`compilers` is not enforced").is("AC", "");
}
