//! Interactive problems: who is blamed when one side fails.

use crate::support::{Folder, Graded, subject, subject_line};

/// The exit codes with which each protocol accepts and rejects.
const PROTOCOLS: [(&str, i32, i32); 2] =
    [("--protocol=testlib", 0, 1), ("--protocol=kattis", 42, 43)];

/// Says 21 and accepts 42. It tells a solution that it rejects, and ends a moment later.
fn doubling(accept: i32, reject: i32) -> String {
    format!("say 21 read expect 42 'say -1 nap 50 exit {reject}' exit {accept}")
}

/// Each side is given as steps of the fixture.
fn converse(flags: &[&str], interactor: &str, solution: &str) -> Graded {
    let interactor = format!("--interactor={}", subject_line(interactor));
    let mut command = vec![subject().to_owned()];
    command.extend(shlex::split(&format!("{solution} exit 0")).unwrap());
    let command: Vec<_> = command.iter().map(String::as_str).collect();
    Folder::new().write("cases/1.in", "").judge(&[&[&*interactor], flags].concat(), &command)
}

#[test]
fn a_right_dialogue_needs_no_expected_file() {
    for (protocol, accept, reject) in PROTOCOLS {
        converse(&[protocol], &doubling(accept, reject), "read say 42").is("AC", "");
    }
}

#[test]
fn a_rejection_shows_the_message_and_the_transcript() {
    for (protocol, accept, reject) in PROTOCOLS {
        let graded = converse(&[protocol], &doubling(accept, reject), "read say 7");
        graded.is("WA", "got 7").shows("| interactor  21\n    | solution    7\n");
    }
}

#[test]
fn a_rejection_that_causes_a_crash_or_a_hang_is_wa() {
    for ending in ["read read exit 9", "read sleep"] {
        converse(&[], &doubling(0, 1), &format!("read say 7 {ending}")).is("WA", "got 7");
    }
}

#[test]
fn a_crash_that_causes_a_rejection_or_a_crash_is_re() {
    for (protocol, accept, reject) in PROTOCOLS {
        converse(&[protocol], &doubling(accept, reject), "read exit 9").is("RE", "code 9");
        converse(&[protocol], "read segfault", "exit 9").is("RE", "code 9");
    }
}

#[test]
fn a_crash_after_acceptance_is_re() {
    converse(&[], &doubling(0, 1), "read say 42 read exit 9").is("RE", "code 9");
}

#[test]
fn a_solution_that_closes_stdout_answers_for_how_it_ends() {
    let after_closing = |flags: &[&str], steps: &str| {
        converse(flags, &doubling(0, 1), &format!("close-stdout {steps}"))
    };
    after_closing(&[], "nap 500 exit 3").is("RE", "code 3");
    after_closing(&["--time-limit=500ms"], "spin").is("TLE", "CPU time");
    after_closing(&[], "").is("WA", "got nothing");
}

#[test]
fn the_dialogue_of_a_pass_is_shown_only_if_asked_for() {
    let pass = |flags| converse(flags, &doubling(0, 1), "read say 42");
    pass(&["-v"]).is("AC", "").shows("| interactor  21\n    | solution    42\n");
    assert!(!pass(&[]).is("AC", "").shown.contains("interactor"));
}

#[test]
fn leaving_early_is_wa() {
    converse(&[], &doubling(0, 1), "").is("WA", "got nothing");
}

#[test]
fn a_deadlock_is_tle_and_suggests_a_flush() {
    converse(&["--time-limit=200ms"], &doubling(0, 1), "read read").is("TLE", "flush");
}

#[test]
fn the_solution_keeps_its_own_limits() {
    let run = |flag, steps| converse(&[flag], "read-all exit 0", steps);
    run("--time-limit=200ms", "spin").is("TLE", "CPU");
    run("--memory-limit=32MiB", "memory 100 sleep").is("MLE", "");
    run("--output-limit=1MiB", "flood").is("OLE", "");
}

#[test]
fn a_solution_that_floods_its_interactor_is_tle() {
    for interactor in ["answer-slowly 1000 exit 1", "answer-slowly 0 exit 1"] {
        converse(&["--time-limit=500ms"], interactor, "ask-without-reading")
            .is("TLE", "more than the interactor could answer");
    }
}

#[test]
fn a_solution_that_uses_up_its_interactors_time_is_tle() {
    converse(&["--tool-time-limit=400ms"], "answer-busily 20000 exit 1", "ask 1000000")
        .is("TLE", "more than the interactor could answer");
}

#[test]
fn a_limit_that_the_solution_passed_stands_however_slow_the_interactor_is() {
    converse(&["--output-limit=1KiB"], "answer-slowly 100000 exit 1", "ask-without-reading")
        .is("OLE", "");
}

#[test]
fn an_interactor_that_crashes_hangs_or_breaks_its_protocol_is_je() {
    converse(&[], "segfault", "read exit 9").is("JE", "was killed by");
    converse(&["--tool-time-limit=400ms"], "read spin", "say 1 read").is("JE", "CPU time");
    // Each of these only waits, for about three seconds.
    std::thread::scope(|scope| {
        for solution in ["read", "flood"] {
            scope.spawn(move || {
                converse(&["--time-limit=200ms"], "sleep", solution)
                    .is("JE", "interactor had not ended");
            });
        }
    });
    converse(&["--tool-time-limit=200ms"], "sleep", "").is("JE", "the interactor had not ended");
    converse(&["--protocol=kattis"], "exit 0", "").is("JE", "not 42 or 43");
}

#[test]
fn what_an_interactor_starts_is_not_charged_to_the_solution() {
    let flags = ["--time-limit=1s", "--tool-time-limit=1200ms"];
    converse(&flags, "start spin sleep", "read").is("JE", "the interactor used more than");
    // One child keeps its parent, and the other loses it at once.
    for steps in ["start 'memory 100 sleep'", "start 'start-memory 100 exit 0'"] {
        let interactor = format!("{steps} nap 500 say 1 read-all exit 0");
        converse(&["--memory-limit=64MiB"], &interactor, "read").is("AC", "");
    }
}

#[cfg(unix)]
#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let flags = ["--interactor=sh -c 'cat > \"$1\"'", "--checker=sh -c 'grep -q right \"$1\"'"];
    let folder = Folder::new();
    folder.write("cases/1.in", "").judge(&flags, &["echo", "right"]).is("AC", "");
    folder.judge(&flags, &["echo", "wrong"]).is("WA", "rejected by the checker");
}

#[test]
fn more_than_a_pipe_holds_gets_through_both_ways() {
    let interactor = "count 100000 close-stdout read-all count-lines expect 100000 'exit 1' exit 0";
    converse(&[], interactor, "read-all repeat").is("AC", "");
}

#[test]
fn a_long_transcript_keeps_its_start_and_its_end() {
    converse(&[], "ask 50 exit 1", "answer-slowly 0")
        .is("WA", "")
        .shows("interactor  1\n")
        .shows("(80 turns left out)")
        .shows("solution    re 50\n");
}
