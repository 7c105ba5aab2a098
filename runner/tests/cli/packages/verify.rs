//! `runner verify` on a workspace's problem.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Folder, stdout};

/// A C program that reads `n` and does `body`.
fn c(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ long long n; scanf(\"%lld\", &n); {body} }}\n")
}

const NARROW: &str = r#"printf("%d\n", (int)(n * 2));"#;
const RIGHT: &str = r#"printf("%lld\n", n * 2);"#;

/// Doubles a number. Its validator takes only digits and one line feed.
fn doubling() -> Folder {
    let own = "fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!(\"{}\", 2 * line.parse::<i64>().unwrap());
    }";
    // Windows's text mode would hide a carriage return.
    let validator = "#include <stdio.h>\n#ifdef _WIN32\n#include <fcntl.h>\n#include <io.h>\n#endif
    int main(void) {
        int c;
        #ifdef _WIN32
        _setmode(0, _O_BINARY);
        #endif
        while ((c = getchar()) >= '0' && c <= '9') {}
        if (c == '\\n' && getchar() == EOF) return 42;
        fprintf(stderr, \"byte %d is no digit\\n\", c);
        return 43;
    }";
    let folder = Folder::workspace();
    folder.problem("p", own, "[package.metadata.judge]\ninput-validator = \"validate.c\"");
    folder.write("problems/p/validate.c", validator);
    folder.case("p/small", "2\n", "4\n").case("p/large", "2000000000\n", "4000000000\n");
    folder.write("problems/p/solutions/wrong_answer/narrow.c", c(NARROW));
    folder
}

#[test]
fn solutions_that_do_as_declared_pass_and_the_only_catching_case_is_named() {
    let folder = doubling();
    folder.write("problems/p/solutions/run_time_error/quits.c", c("return 3;"));
    let shown = stdout(folder.run(&["verify", "--junit=junit.xml", "--csv=table.csv"]).success());
    insta::with_settings!({ omit_expression => true, filters => vec![(r" +[\d.]+ m?s\n", " [TIME]\n")] }, {
        insta::assert_snapshot!("matrix", shown);
    });
    assert!(folder.read("junit.xml").contains(r#"tests="9" failures="0" errors="0""#));
    assert!(folder.read("table.csv").contains("p,wrong_answer/narrow.c,WA,1,2,,,"));

    let json = folder.grade(&["verify", "p"]).json;
    let narrow = &json["problems"][2];
    assert_eq!(narrow["solution"], "wrong_answer/narrow.c");
    assert!(narrow["verdict"] == "WA" && narrow["as_declared"] == true);
}

#[test]
fn a_wrong_solution_that_no_case_catches_and_a_right_one_that_fails_are_not_as_declared() {
    let folder = doubling();
    folder.write("problems/p/solutions/wrong_answer/narrow.c", c(RIGHT));
    folder.write("problems/p/solutions/accepted/narrow.c", c(NARROW));
    let graded = folder.grade(&["verify"]);
    let solutions = graded.json["problems"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(solutions.iter().map(|s| s["as_declared"] == true)),
        [true, false, false]
    );
    assert_eq!(graded.shows("WA on large").shows("no case gives it WA").code, 1);
    let annotated = folder.runner(&["verify"]).env("GITHUB_ACTIONS", "true").assert();
    annotated.stdout(contains("::error file=problems/p/solutions/wrong_answer/narrow.c,"));
}

#[test]
fn inputs_are_validated_byte_for_byte_but_only_by_verify() {
    let folder = doubling();
    folder.case("p/saved-on-windows", "3\r\n", "6\n").grade(&["test"]).is("AC", "");
    let graded = folder.grade(&["verify"]);
    let invalid = graded.json["invalid_inputs"].as_array().unwrap();
    assert_eq!((graded.code, invalid.len()), (1, 1));
    assert!(invalid[0]["path"].as_str().unwrap().ends_with("saved-on-windows.in"));
    assert!(invalid[0]["message"].as_str().unwrap().ends_with("byte 13 is no digit"));
}

#[test]
fn it_says_so_when_no_validator_has_checked_the_inputs() {
    doubling().grade(&["verify", "--input-validator="]).shows("p has no input validator");
}

#[cfg_attr(windows, ignore = "C's clock counts wall time there")]
#[test]
fn a_slow_solution_is_timed_past_the_limit_to_suggest_one() {
    let folder = doubling();
    let spin =
        |ms: u32| c(&format!("while (clock() < {ms}LL * CLOCKS_PER_SEC / 1000) {{}} {RIGHT}"));
    let slow = "problems/p/solutions/time_limit_exceeded/slow.c";
    for (ms, said) in [(600, "slow.c in 6"), (5000, "slow.c in over ")] {
        folder.write(slow, format!("#include <time.h>\n{}", spin(ms)));
        let verified = folder.run(&["verify", "--time-limit=500ms"]).success();
        verified.stdout(contains(said).and(contains("a time limit between them")));
    }

    let no_advice = || contains("between them").not();
    for part in ["--case=small", "--lazy"] {
        let verified = folder.run(&["verify", "--time-limit=100ms", part]);
        verified.stdout(contains("slow.c in over ").and(no_advice()));
    }
    folder.write("problems/p/solutions/accepted/killed.c", folder.read(slow));
    let verified = folder.run(&["verify", "--time-limit=100ms"]);
    verified.stdout(contains("slowest accepted: accepted/killed.c in over ").and(no_advice()));
}

#[test]
fn what_cannot_be_run_or_has_no_label_is_an_error() {
    let folder = doubling();
    let language = "[package.metadata.judge.languages.rare]\nextensions = [\"rare\"]\n\
                    run = \"no-such-interpreter {source}\"";
    let manifest = folder.read("problems/p/Cargo.toml");
    folder.write("problems/p/Cargo.toml", format!("{manifest}\n{language}"));
    folder.write("problems/p/solutions/rejected/a.rare", "");
    assert_eq!(folder.grade(&["verify"]).shows("no-such-interpreter").shows("not run").code, 2);
    folder.write("problems/p/solutions/wrong-answer/a.c", "");
    folder.grade(&["verify"]).is_refused("a solution goes in one of the folders accepted, ");
}

#[test]
fn shards_share_out_whole_solutions_and_the_validator() {
    let folder = doubling();
    folder.case("p/bad", "+3\n", "6\n");
    let shards = ["1/3", "2/3", "3/3"].map(|shard| folder.grade(&["verify", "--shard", shard]));
    assert_eq!(shards.each_ref().map(|shard| shard.code), [1, 0, 0]);
    assert_eq!(shards.each_ref().map(|shard| shard.verdicts().len()), [0, 3, 3]);
}

#[test]
fn a_file_with_a_problems_name_is_not_taken_for_a_package() {
    let folder = Folder::workspace();
    folder.problem("a", crate::support::ECHO, "").case("a/1", "1", "1").write("a", "compiled");
    folder.grade(&["verify", "a"]).is("AC", "");
}
