//! Real programs that go wrong in each way, and unusual ones that do not.

use std::process::Stdio;

use crate::support::{Folder, Graded, subject, subject_line};

const SEGFAULT: &str = if cfg!(windows) { "an access violation" } else { "SIGSEGV" };

fn judge(flags: &[&str], behaviour: &[&str]) -> Graded {
    Folder::with_one_case().judge(flags, &[&[subject()], behaviour].concat())
}

fn memory_mib(graded: &Graded) -> f64 {
    graded.first()["memory_kib"].as_f64().unwrap() / 1024.0
}

#[test]
fn the_right_output_is_ac_and_any_other_is_wa() {
    judge(&[], &["read", "repeat", "exit", "0"]).is("AC", "");
    judge(&[], &["say", "no", "exit", "0"]).is("WA", "no");
}

#[test]
fn a_case_with_no_expected_output_is_missing() {
    Folder::new().write("cases/1.in", "").judge(&[], &[subject()]).is("MISSING", "");
}

#[test]
fn a_checker_accepts_rejects_or_breaks() {
    let with = |steps| judge(&[&format!("--checker={}", subject_line(steps))], &["say", "no"]);
    with("exit 0").is("AC", "");
    with("warn shorter exit 1").is("WA", "shorter");
    with("segfault").is("JE", SEGFAULT);
}

#[test]
fn spinning_is_tle_even_in_a_child() {
    for steps in [&["spin"][..], &["start", "spin", "sleep"]] {
        judge(&["--time-limit=200ms"], steps).is("TLE", "more than 200 ms of CPU time");
    }
}

#[test]
fn sleeping_is_tle_at_the_wall_cap() {
    judge(&["--time-limit=200ms"], &["sleep"]).is("TLE", "after 1.6 s of wall time");
}

#[test]
fn too_much_memory_is_mle_and_stopped_early() {
    // At about 3 MiB a millisecond at most, so that a late measurement is not a failure.
    let steps = ["memory", "10", "nap", "3"].repeat(100);
    let peak = memory_mib(judge(&["--memory-limit=32MiB"], &steps).is("MLE", "more than 32 MiB"));
    assert!((32.0..200.0).contains(&peak), "{peak} MiB");
}

#[test]
fn processes_add_up() {
    let steps = ["start", "memory 45 sleep", "memory", "45", "sleep"];
    judge(&["--memory-limit=64MiB"], &steps).is("MLE", "");
}

#[test]
fn memory_that_is_reserved_but_untouched_is_free() {
    judge(&["--memory-limit=32MiB"], &["reserve", "900"]).is("AC", "");
}

#[test]
fn reported_memory_is_the_solutions_own() {
    for taken in [0, 50] {
        let graded = judge(&[], &["memory", &taken.to_string(), "nap", "200"]);
        let reported = memory_mib(graded.is("AC", ""));
        // The program itself takes about 2 MiB on top, and more with the libraries of Windows.
        let own = if cfg!(windows) { 16.0 } else { 4.0 };
        assert!((0.0..own).contains(&(reported - f64::from(taken))), "{reported} for {taken}");
    }
}

#[test]
fn endless_output_is_ole() {
    judge(&["--output-limit=1MiB"], &["flood"]).is("OLE", "more than 1 MiB");
    judge(&["--output-limit=1MiB", "--output-file=a.out"], &["flood-file", "a.out"]).is("OLE", "");
}

#[test]
fn the_output_limit_is_exact() {
    judge(&["--output-limit=3B"], &["plain"]).is("AC", "");
    judge(&["--output-limit=2B"], &["plain"]).is("OLE", "");
}

#[test]
fn a_bad_ending_is_re_even_after_the_right_output() {
    judge(&[], &["say", "ok", "segfault"]).is("RE", &format!("was killed by {SEGFAULT}"));
    judge(&[], &["say", "ok", "exit", "3"]).is("RE", "exited with code 3");
    judge(&[], &["abort"]).is("RE", if cfg!(windows) { "abort" } else { "killed by SIGABRT" });
}

#[test]
fn an_output_file_that_was_never_written_is_named() {
    judge(&["--output-file=a.out"], &["plain"])
        .is("WA", "never wrote a.out, but printed to stdout");
}

#[test]
fn named_files_replace_stdin_and_stdout() {
    let flags = ["--input-file=a.in", "--output-file=a.out"];
    let steps =
        ["read", "expect", "nothing", "exit 1", "load", "a.in", "save", "a.out", "say", "no"];
    judge(&flags, &steps).is("AC", "");
}

#[test]
fn a_talkative_stderr_is_accepted() {
    judge(&["--output-limit=1KiB"], &["chatter"]).is("AC", "");
}

#[test]
fn a_closed_stdout_changes_nothing_else() {
    for flags in [&["-v"][..], &["--json", "-"]] {
        let folder = Folder::with_one_case();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command =
            folder.command(&[&["judge", "cases"], flags, &["--", subject()]].concat());
        assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    }
}

#[test]
fn a_program_that_cannot_start_is_not_blamed() {
    let folder = Folder::with_one_case();
    folder.judge(&[], &["./absent"]).is_refused("no such program: ./absent");
    folder.judge(&[], &[subject(), "absent.sh"]).is_refused("no such file: absent.sh");
    folder.write("sol.txt", "").judge(&[], &["./sol.txt"]).is_refused("is not executable");
}

#[test]
fn trouble_with_the_scratch_folder_is_je() {
    let folder = Folder::with_one_case();
    std::fs::remove_dir(folder.path(".tmp")).unwrap();
    folder.write(".tmp", "a file");
    folder.judge(&[], &[subject()]).is("JE", "cannot make a temporary folder");
}
