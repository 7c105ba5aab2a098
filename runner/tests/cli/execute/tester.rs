//! Interactive heuristic rounds, whose tester starts the solution itself.

use crate::support::{Folder, Graded};

/// Sends its input to the solution, ends the solution's input, and takes the reply as the score.
const TESTER: &str = r#"reply=$("$@")
echo "record $reply"
case $reply in
    [0-9]*) echo "Score = $reply" >&2 ;;
    *) printf 'not a number: %s\nScore = 0\n' "$reply" >&2 ;;
esac"#;

fn round(tester: &str) -> Folder {
    let folder = Folder::new();
    folder.write("cases/0000.in", "7\n").script("tester", tester);
    folder
}

fn judge(folder: &Folder, flags: &[&str], solution: &str) -> Graded {
    let round = ["--protocol=atcoder", "--interactor=./tester", "--objective=max"];
    folder.judge_shell(&[&round, flags].concat(), solution)
}

#[test]
fn the_tester_gives_the_score_and_its_record_is_the_output() {
    let folder = round(TESTER);
    let graded = judge(&folder, &["-v", "--save-output=kept"], "cat; echo 'Score = 99' >&2");
    graded.is("AC", "").shows("interactor  7\n").shows("solution    7\n");
    assert_eq!(graded.first()["score"], 7.0);
    assert_eq!(folder.read("kept/cases/0000.actual"), "record 7\n");
    judge(&folder, &[], "echo seven").is("WA", "not a number: seven");
}

#[test]
fn the_solution_answers_for_its_own_ending_and_limits() {
    let folder = round(TESTER);
    judge(&folder, &[], "exit 9").is("RE", "code 9");
    judge(&folder, &[], "cat; exit 9").is("RE", "code 9");
    judge(&folder, &["--time-limit=100ms"], "ulimit -t 20; while :; do :; done").is("TLE", "CPU");
}

#[test]
fn a_tester_that_fails_is_je() {
    judge(&round("echo cannot parse >&2; exit 1"), &[], "cat").is("JE", "cannot parse");
    judge(&round("\"$@\" > /dev/null"), &[], "cat").is("JE", "printed no `Score = N`");
}

#[test]
fn the_last_words_of_a_tester_that_does_not_wait_reach_the_solution() {
    let folder = round(
        "{ seq 30000; echo bye; } | \"$@\" > ready &
        until [ -s ready ]; do :; done; echo 'Score = 1' >&2",
    );
    judge(&folder, &[], "echo ready; tail -n 1 | grep -qx bye").is("AC", "");
}

#[test]
#[cfg(target_os = "linux")]
fn each_side_has_its_own_sandbox() {
    let folder = round(TESTER);
    let spy = format!("cat {:?} || echo 5", folder.path("cases/0000.in"));
    assert_eq!(judge(&folder, &["--sandbox"], &spy).is("AC", "").first()["score"], 5.0);
    assert_eq!(judge(&folder, &[], &spy).is("AC", "").first()["score"], 7.0);
}
