use super::*;

const GROUPED: [&str; 5] = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"];

/// Judges a solution that is wrong on the inputs for which `condition` holds.
fn wrong_if(folder: &Folder, condition: &str) -> Graded {
    let source = printing(&format!("{condition} ? 0 : n"));
    let (full, lazy) = (folder.submit(&source, &[]), folder.submit(&source, &["--lazy"]));
    for field in ["score", "groups"] {
        assert_eq!(lazy.json["problems"][0][field], full.json["problems"][0][field], "--lazy");
    }
    full
}

fn with_files(manifest: &str, file: &str, groups: &[(&str, &str)]) -> Folder {
    let folder = kattis(&format!("{manifest}type: scoring\n{LIMIT}"), &GROUPED);
    for (group, text) in groups {
        folder.write(&format!("p/data/{group}/{file}"), text);
    }
    folder
}

fn legacy(manifest: &str, groups: &[(&str, &str)]) -> Folder {
    with_files(manifest, "testdata.yaml", groups)
}

fn current(groups: &[(&str, &str)]) -> Folder {
    with_files(CURRENT, "test_group.yaml", groups)
}

#[test]
fn legacy_subtasks_give_all_or_nothing() {
    let folder = legacy(
        "",
        &[
            (".", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample"),
            ("secret", "grader_flags: first_error accept_if_any_accepted"),
            ("secret/a", "accept_score: 30\ngrader_flags: min"),
            ("secret/b", "accept_score: 70\ngrader_flags: min"),
        ],
    );
    wrong_if(&folder, "0").scores(100.0, 100.0).shows("100 points in 2 groups");
    wrong_if(&folder, "n == 1").scores(100.0, 100.0);
    wrong_if(&folder, "n == 3").scores(70.0, 100.0).shows("secret/a 0/30, secret/b 70/70");
    wrong_if(&folder, "n == 4").scores(30.0, 100.0).shows("30/100");
}

#[test]
fn legacy_groups_stop_at_a_failure_unless_told_to_continue() {
    wrong_if(&legacy("", &[]), "n == 3").scores(2.0, 5.0);
    wrong_if(&legacy("", &[(".", "on_reject: continue")]), "n == 3").scores(4.0, 5.0);
    let average = "on_reject: continue\naccept_score: 8\nreject_score: 2\ngrader_flags: avg";
    wrong_if(&legacy("", &[("secret", average)]), "n == 3").scores(1.0 + 6.5, 1.0 + 8.0);
}

#[test]
fn a_legacy_validator_that_scores_must_do_so_and_stay_in_range() {
    let folder = legacy("validation: custom score\n", &[(".", "range: 0 20")]);
    let body = r#"if (n) tell("score.txt", n < 9 ? "2.5" : "9"); return 42;"#;
    folder.write("p/output_validators/v/v.c", output_validator(body));
    wrong_if(&folder, "0").scores(12.5, 20.0);
    wrong_if(&folder, "n == 2").is_refused("the checker gave data/secret/a/1 no points");
    folder.submit(&printing("9"), &[]).is_refused("the points of secret add up to 36/20");
    folder.write("p/problem.yaml", format!("type: scoring\nvalidation: custom\n{LIMIT}"));
    folder.submit_cat(&[]).is_refused("needs `validation: custom score`");
}

#[test]
fn a_custom_grader_gets_each_members_result_and_its_flags() {
    let custom = "grading: custom\ngrader_flags: 10\non_reject: continue\nrange: 0 40";
    let folder = legacy("", &[("secret/a", custom)]);
    folder.submit_cat(&[]).is_refused("is custom, so graders/ must hold one program");

    let grader = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(int argc, char **argv) {
            char verdict[9]; double score, sum = 0;
            while (scanf("%8s %lf", verdict, &score) == 2) sum += *verdict == 'W' ? 0.5 : score;
            printf("AC %f\n", sum * atoi(argv[1]));
        }"#;
    folder.write("p/graders/g.c", grader);
    wrong_if(&folder, "n == 2").shows("grader g.c").scores(1.0 + 15.0 + 2.0, 1.0 + 40.0 + 2.0);
    folder.write("p/graders/g.c", program(r#"puts("fine");"#));
    folder.submit_cat(&[]).is_refused("the grader failed on secret/a: it printed \"fine\"");
}

#[test]
fn a_draft_package_has_the_rules_whose_keys_it_uses_but_not_both() {
    let groups = [("secret/a", "max_score: 30"), ("secret/b", "max_score: 70")];
    let folder = legacy("problem_format_version: 2023-07-draft\n", &groups);
    folder.submit_cat(&[]).scores(100.0, 100.0);
    folder.write("p/data/testdata.yaml", "accept_score: 2");
    folder
        .submit_cat(&[])
        .is_refused("`max_score` cannot go with the legacy format's `accept_score`");
}

#[test]
fn without_groups_the_secret_cases_share_100_points() {
    wrong_if(&current(&[]), "n < 3").scores(75.0, 100.0);
}

#[test]
fn a_group_earns_nothing_unless_those_that_it_requires_pass() {
    let folder = current(&[
        ("secret/a", "max_score: 40\nrequire_pass: sample"),
        ("secret/b", "max_score: 60\nscore_aggregation: sum\nrequire_pass: [secret/a]"),
    ]);
    wrong_if(&folder, "n == 5").scores(70.0, 100.0);
    wrong_if(&folder, "n == 2").scores(0.0, 100.0);
    wrong_if(&folder, "n == 1").scores(0.0, 100.0);
}

#[test]
fn a_multiplier_scales_a_case_and_a_score_replaces_it() {
    let folder = current(&[
        ("secret/a", "max_score: 40\nscore_aggregation: min"),
        ("secret/b", "max_score: 60\nscore_aggregation: sum"),
    ]);
    let body = r#"if (in == 2) tell("score_multiplier.txt", "0.25");
                  if (in == 4) tell("score.txt", n ? "7" : "31"); return 42;"#;
    folder.write("p/output_validator/v.c", output_validator(body));
    wrong_if(&folder, "0").scores(10.0 + 7.0 + 30.0, 100.0);
    wrong_if(&folder, "1").is_refused("gave data/secret/b/1 more than it is worth: 31/30");
}

#[test]
fn groups_that_cannot_be_scored_are_refused() {
    for (second, cause) in [
        ("", "data/secret/b is a pass-fail group, so its test_group.yaml needs a `max_score`"),
        ("max_score: 50\nrequire_pass: a", "test_group.yaml:2: `require_pass` is \"a\""),
        ("max_score: 51", "the points of secret add up to 101/100"),
    ] {
        let folder = current(&[("secret/a", "max_score: 50"), ("secret/b", second)]);
        wrong_if(&folder, "0").is_refused(cause);
    }
}

#[test]
fn a_group_of_the_setting_earns_its_points_times_its_lowest_share() {
    let folder = Folder::workspace();
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    folder.problem(
        "p",
        echo,
        "[package.metadata.judge]\nchecker = 'check.c'\ngroups = { a = 40, b = 60 }",
    );
    let check =
        r#"fscanf(fopen(argv[2], "r"), "%d", &n); fprintf(stderr, "points %d", n); return 7;"#;
    folder.write("problems/p/check.c", program(check));
    for (name, points) in [("a/1", "100"), ("a/2", "100"), ("b/1", "50"), ("b/2", "75"), ("c", "0")]
    {
        folder.case(&format!("p/{name}"), points, "");
    }
    folder.grade(&["test"]).scores(40.0 + 30.0, 100.0);
}

#[test]
fn a_group_without_cases_earns_no_points_but_an_error() {
    let folder = kattis(&format!("{CURRENT}type: scoring\n{LIMIT}"), &["secret/a/1"]);
    folder.write("p/data/secret/a/test_group.yaml", "max_score: 30");
    folder.write("p/data/secret/b/test_group.yaml", "max_score: 70");
    folder.submit_cat(&[]).is_refused("b: this group has no cases");
    folder.submit_cat(&["--case=data/secret/a/*"]).is("AC", "");
}

#[test]
fn a_grader_that_disagrees_with_a_label_is_heard() {
    let folder = kattis(&format!("type: scoring\n{LIMIT}"), &["secret/1"]);
    // The grader turns the verdict of the only case around.
    folder.write("p/data/secret/testdata.yaml", "grading: custom");
    folder.write("p/graders/g.c", program(r#"puts(getchar() == 'A' ? "WA 0" : "AC 1");"#));
    folder.write("p/submissions/accepted/a.c", printing("n"));
    folder.write("p/submissions/wrong_answer/w.c", printing("0"));
    let graded = folder.verify();
    graded.shows("the grader gives it WA").shows("w.c fails a case as declared, but the grader");
    assert_eq!((graded.undeclared(), graded.code), (vec!["accepted/a.c"], 1));
}

#[test]
fn a_group_inside_a_folder_that_is_no_group_is_refused() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}type: scoring"), &["secret/sub/a/1"]);
    folder.write("p/data/secret/sub/a/test_group.yaml", "max_score: 10");
    folder.submit_cat(&[]).is_refused("data/secret/sub/a is a group inside data/secret/sub,");
}
