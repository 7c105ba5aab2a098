//! Interactive problems: who is blamed when one side fails.

use crate::support::{Folder, Graded, subject};

/// Says the number in its input, and accepts its double.
const DOUBLING: &str = "n=$(cat \"$1\"); echo $n; read reply || reply=nothing
[ \"$reply\" = $((2 * n)) ] && exit $ACCEPT
echo \"got $reply\" >&2; echo -1; sleep 0.05; exit $REJECT";

fn converse(flags: &[&str], interactor: &str, solution: &str) -> Graded {
    let folder = Folder::new();
    let codes = if flags.contains(&"--protocol=kattis") { (42, 43) } else { (0, 1) };
    let script = format!("ACCEPT={} REJECT={}\n{interactor}", codes.0, codes.1);
    folder.write("cases/1.in", "21\n").script("talk", &script);
    folder.judge_shell(&[&["--interactor=./talk"], flags].concat(), solution)
}

const PROTOCOLS: [&str; 2] = ["--protocol=testlib", "--protocol=kattis"];

#[test]
fn a_right_dialogue_needs_no_expected_file() {
    for protocol in PROTOCOLS {
        converse(&[protocol], DOUBLING, "read n; echo $((n + n))").is("AC", "");
    }
}

#[test]
fn a_rejection_shows_the_message_and_the_transcript() {
    for protocol in PROTOCOLS {
        let graded = converse(&[protocol], DOUBLING, "read n; echo 7");
        graded.is("WA", "got 7").shows("| interactor  21\n    | solution    7\n");
    }
}

#[test]
fn a_rejection_that_causes_a_crash_or_a_hang_is_wa() {
    for ending in ["read x; read y || exit 9", "read x; sleep 20"] {
        converse(&[], DOUBLING, &format!("read n; echo 7; {ending}")).is("WA", "got 7");
    }
}

#[test]
fn a_crash_that_causes_a_rejection_or_a_crash_is_re() {
    for protocol in PROTOCOLS {
        converse(&[protocol], DOUBLING, "read n; exit 9").is("RE", "code 9");
        converse(&[protocol], "read reply || kill -s SEGV $$", "exit 9").is("RE", "code 9");
    }
}

#[test]
fn a_crash_after_acceptance_is_re() {
    converse(&[], DOUBLING, "read n; echo 42; read x; exit 9").is("RE", "code 9");
}

#[test]
fn leaving_early_is_wa() {
    converse(&[], DOUBLING, "true").is("WA", "got nothing");
}

#[test]
fn a_deadlock_is_tle_and_suggests_a_flush() {
    converse(&["--time-limit=100ms"], DOUBLING, "read n; read m").is("TLE", "flush");
}

#[test]
fn the_solution_keeps_its_own_limits() {
    let run = |flag, behaviour| {
        converse(&[flag], "cat >/dev/null", &format!("exec {} {behaviour}", subject()))
    };
    run("--time-limit=100ms", "spin").is("TLE", "CPU");
    run("--memory-limit=16MiB", "memory-then-sleep 100").is("MLE", "");
    run("--output-limit=1MiB", "flood").is("OLE", "");
}

#[test]
fn an_interactor_that_crashes_hangs_or_breaks_its_protocol_is_je() {
    converse(&[], "kill -s SEGV $$", "read n || exit 9").is("JE", "SIGSEGV");
    converse(&["--time-limit=100ms"], "exec sleep 20", "read n")
        .is("JE", "the interactor had not ended");
    converse(&["--tool-time-limit=200ms"], "exec sleep 20", "true")
        .is("JE", "the interactor had not ended");
    converse(&["--protocol=kattis"], "exit 0", "true").is("JE", "not 42 or 43");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let checker = "--checker=sh -c 'grep -q right \"$1\"'";
    converse(&[checker], "cat > \"$2\"", "echo right").is("AC", "");
    converse(&[checker], "cat > \"$2\"", "echo wrong").is("WA", "rejected by the checker");
}

#[test]
fn more_than_a_pipe_holds_gets_through_both_ways() {
    let interactor = "seq 100000; exec >&-; [ $(wc -l) = 100000 ]";
    converse(&[], interactor, "sort").is("AC", "");
}

#[test]
fn a_long_transcript_keeps_its_start_and_its_end() {
    let interactor = "for i in $(seq 50); do echo $i; read x; done; exit 1";
    let graded = converse(&[], interactor, "while read i; do echo re $i; done");
    graded
        .is("WA", "")
        .shows("interactor  1\n")
        .shows("(80 turns left out)")
        .shows("solution    re 50\n");
}
