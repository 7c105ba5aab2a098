use super::*;

const MANIFEST: &str = "problems/a/Cargo.toml";

/// Adds a workspace whose problem `a` prints `value`, and imports the package into it.
fn import(folder: &Folder, value: &str, manifest: &str) -> String {
    let source = format!(
        "fn main() {{ let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); \
         println!(\"{{}}\", {value}); }}"
    );
    folder.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\n");
    folder.problem("a", &source, manifest);
    crate::support::stdout(folder.run(&["import", "a", "p"]).success())
}

#[test]
fn limits_flags_and_groups_join_the_manifests_own_text() {
    let manifest =
        "type: scoring\nvalidator_flags: float_absolute_tolerance 0.75\nlimits: {time_limit: 7.5}";
    let folder = kattis(manifest, &["secret/x/1", "secret/y/1"]);
    folder.write("p/data/secret/testdata.yaml", "on_reject: continue");
    folder.write("p/data/secret/x/testdata.yaml", "accept_score: 30\ngrader_flags: min");
    folder.write("p/data/secret/y/testdata.yaml", "accept_score: 70\ngrader_flags: min");
    let own = "[package.metadata.judge]\n# Mine.\ntime-limit = '1s' # A guess.\n[dependencies]";
    let shown = import(&folder, "n as f64 * 1.5", own);
    assert!(shown.contains("time-limit = \"7.5s\"  # was \"1s\""), "{shown}");
    let edited = folder.read(MANIFEST);
    let kept = "[package.metadata.judge]\n# Mine.\ntime-limit = \"7.5s\" # A guess.\n";
    let end = "groups = { \"secret/x\" = 30, \"secret/y\" = 70 }\n[dependencies]\n";
    assert!(edited.contains(kept) && edited.ends_with(end), "{edited}");

    let graded = folder.grade(&["test"]);
    assert_eq!(graded.scores(30.0, 100.0).verdicts(), ["a/secret/x/1 AC", "a/secret/y/1 WA"]);
    folder.run(&["import", "a", "p"]).success();
    assert_eq!(folder.read(MANIFEST), edited);
}

#[test]
fn a_checker_comes_with_its_headers_and_never_replaces_one_that_was_edited() {
    let folder = polygon::package();
    let shown = import(&folder, "if n == 3 { 0 } else { n }", "");
    assert!(shown.contains("skipped its points"), "{shown}");
    assert_eq!(folder.grade(&["test"]).verdicts(), ["a/01 AC", "a/02 AC", "a/03 WA", "a/04 AC"]);

    let again =
        folder.write("problems/a/package/checker/check.c", "mine").run(&["import", "a", "p"]);
    again.success().stdout(predicates::str::contains("# was \"package/checker/check.c\""));
    assert_eq!(folder.read("problems/a/package/checker/check.c"), "mine");
    assert!(folder.read(MANIFEST).contains("checker = \"package/checker-2/check.c\""));
}

#[test]
fn a_package_that_cannot_be_judged_gives_its_cases_and_an_error() {
    let folder = kattis(LIMIT, &["secret/1"]);
    import(&folder, "n", "");
    folder.write("p/problem.yaml", "type: submit-answer").write("p/data/secret/2.in", "2\n");
    let run = folder.write("p/data/secret/2.ans", "2\n").run(&["import", "a", "p"]);
    run.code(2).stderr(predicates::str::contains("submit-answer"));
    assert_eq!(folder.read("cases/a/secret/2.in"), "2\n");
}

#[test]
fn a_validator_keeps_its_time_and_what_stays_behind_is_named() {
    let manifest = "validation: custom\nlimits: {time_limit: 5, validation_time: 90}";
    let folder = kattis(manifest, &["secret/1"]);
    folder.write("p/output_validators/check.c", output_validator("return 42;"));
    folder.write("p/input_validators/valid.c", program("return 42;"));
    folder.write("p/submissions/accepted/a.c", printing("n")).write("p/include/c/judge.h", "");
    let shown = import(&folder, "n", "");
    for left in ["`include`", "1 input validator", "1 solution"] {
        assert!(shown.contains(&format!("skipped its {left}")), "{shown}");
    }
    assert!(folder.read(MANIFEST).contains("tool-time-limit = \"90s\""));
}
