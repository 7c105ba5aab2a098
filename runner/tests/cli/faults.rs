//! Real programs that go wrong in each way, and unusual ones that do not.

use std::process::Stdio;

use crate::support::{Folder, Graded, subject};

fn judge(flags: &[&str], behaviour: &[&str]) -> Graded {
    Folder::with_one_case().judge(flags, &[&[subject()], behaviour].concat())
}

fn memory_mib(graded: &Graded) -> f64 {
    graded.first()["memory_kib"].as_f64().unwrap() / 1024.0
}

#[test]
fn spinning_is_tle_even_with_signals_ignored_or_in_a_child() {
    for behaviour in ["spin", "spin-in-child"] {
        judge(&["--time-limit=100ms"], &[behaviour]).is("TLE", "more than 100 ms of CPU time");
    }
}

#[test]
fn sleeping_or_being_stopped_is_tle_at_the_wall_cap() {
    for behaviour in ["sleep", "stop"] {
        judge(&["--time-limit=100ms"], &[behaviour]).is("TLE", "after 1.3 s of wall time");
    }
}

#[test]
fn too_much_memory_is_mle_and_stopped_early() {
    let graded = judge(&["--memory-limit=32MiB"], &["memory-then-sleep", "1000"]);
    assert!(memory_mib(graded.is("MLE", "more than 32 MiB")) < 900.0);
}

#[test]
fn a_peak_just_before_a_clean_exit_is_mle() {
    judge(&["--memory-limit=6MiB"], &["memory", "7"]).is("MLE", "");
}

#[test]
fn processes_add_up_but_shared_pages_count_once() {
    judge(&["--memory-limit=64MiB"], &["memory-in-two", "45"]).is("MLE", "");
    judge(&["--memory-limit=64MiB"], &["memory-shared", "45"]).is("AC", "");
}

#[test]
fn memory_that_is_reserved_but_untouched_is_free() {
    judge(&["--memory-limit=32MiB"], &["reserve", "900"]).is("AC", "");
}

#[test]
fn reported_memory_is_the_solutions_own() {
    for taken in [0, 50] {
        let reported = memory_mib(judge(&[], &["memory", &taken.to_string()]).is("AC", ""));
        // The program itself takes about 1 MiB on top.
        assert!((0.0..4.0).contains(&(reported - f64::from(taken))), "{reported} for {taken}");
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
    judge(&[], &["segfault"]).is("RE", "killed by SIGSEGV");
    judge(&[], &["exit", "3"]).is("RE", "exited with code 3");
}

#[test]
fn an_output_file_that_was_never_written_is_named() {
    judge(&["--output-file=a.out"], &["plain"])
        .is("WA", "never wrote a.out, but printed to stdout");
}

#[test]
fn named_files_replace_stdin_and_stdout() {
    let flags = ["--input-file=a.in", "--output-file=a.out"];
    Folder::with_one_case().judge_shell(&flags, "cat - a.in > a.out; echo noise").is("AC", "");
}

#[test]
fn deep_recursion_and_a_talkative_stderr_are_accepted() {
    // macOS caps the stack at 64 MiB.
    let depth = if cfg!(target_os = "linux") { "1000000" } else { "400000" };
    judge(&[], &["recurse", depth]).is("AC", "");
    judge(&["--output-limit=1KiB"], &["chatter"]).is("AC", "");
}

#[test]
fn each_case_starts_in_an_empty_folder() {
    let folder = Folder::with_one_case();
    folder.case("2", "", "ok\n").judge(&["-j1"], &[subject(), "litter"]).is("AC", "");
    assert_eq!(folder.temporary_folders(), 0);
}

#[test]
fn a_closed_stdout_changes_nothing_else() {
    for flags in [&["-v"][..], &["--json", "-"]] {
        let folder = Folder::with_one_case();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&[&["judge", "cases"], flags, &["--", "cat"]].concat());
        assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    }
}

#[test]
fn a_program_that_cannot_start_is_not_blamed() {
    let folder = Folder::with_one_case();
    folder.judge(&[], &["./absent"]).is_refused("no such program: ./absent");
    folder.judge(&[], &["sh", "absent.sh"]).is_refused("no such file: absent.sh");
    folder.write("sol.py", "").judge(&[], &["./sol.py"]).is_refused("is not executable");
    folder.script("bad", "").write("bad", "#!/no/such/shell\n");
    folder.judge(&[], &["./bad"]).is("JE", "cannot start");
    folder.judge_shell(&[], "./bad").is("JE", "did not start");
}

#[test]
fn trouble_with_the_scratch_folder_is_je() {
    let folder = Folder::with_one_case();
    std::fs::remove_dir(folder.path(".tmp")).unwrap();
    folder.judge(&[], &["cat"]).is("JE", "cannot make a temporary folder");
}

#[test]
fn output_that_the_disk_will_not_take_is_je() {
    let folder = Folder::with_one_case();
    let script = "ulimit -f 64; exec \"$0\" judge cases --output-limit=9MiB -- \"$1\" flood";
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_runner"), subject()])
        .current_dir(folder.path(""));
    shell.env_remove("GITHUB_ACTIONS");
    shell.assert().code(2).stdout(predicates::str::contains("cannot keep the output"));
}

#[test]
fn a_lost_supervisor_costs_one_case_only() {
    let folder = Folder::new();
    folder.case("1", "kill\n", "").case("2", "live\n", "");
    let graded = folder.judge_shell(&["-j1"], "read word; [ $word = live ] || kill -9 $PPID");
    assert_eq!(graded.verdicts(), ["cases/1 JE", "cases/2 AC"]);
}

#[test]
fn relative_paths_in_the_command_work() {
    let folder = Folder::with_one_case();
    folder.write("data/word", "ok\n").script("bin/sol.sh", "cat \"$1\"");
    folder.judge(&[], &["bin/sol.sh", "data/word"]).is("AC", "");
    folder.judge(&[], &["sh", "./bin/sol.sh", "cases/../data/word"]).is("AC", "");
    folder
        .script("flag", "cat \"${1#--from=}\"")
        .judge(&[], &["./flag", "--from=data/word"])
        .is("AC", "");
}

#[test]
fn java_is_given_a_heap_and_a_stack_that_fit_the_memory_limit() {
    let folder = Folder::new();
    folder.case("1", "", "-Xmx196608k -Xss262144k -Xmx9m Main").script("java", "echo \"$@\"");
    folder.judge(&[], &["./java", "-Xmx9m", "Main"]).is("AC", "");
}
