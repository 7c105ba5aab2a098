//! Signals, shells and inherited limits.

use std::process::Command;

use predicates::str::contains;

use crate::support::{Folder, Graded, eventually, send_signal, subject, unix_subject};

fn judge(flags: &[&str], behaviour: &[&str]) -> Graded {
    Folder::with_one_case().judge(flags, &[&[unix_subject()], behaviour].concat())
}

#[test]
fn ignoring_signals_or_being_stopped_is_still_tle() {
    judge(&["--time-limit=100ms"], &["spin-deaf"]).is("TLE", "more than 100 ms of CPU time");
    judge(&["--time-limit=100ms"], &["stop"]).is("TLE", "after 1.3 s of wall time");
}

#[test]
fn a_signal_is_named() {
    judge(&[], &["raise", "8"]).is("RE", "was killed by SIGFPE");
    judge(&[], &["raise", "9"]).is("RE", "was killed by SIGKILL");
    if cfg!(target_os = "linux") {
        judge(&[], &["raise", "40"]).is("RE", "was killed by signal 40");
    }
}

#[test]
fn a_peak_just_before_a_clean_exit_is_mle() {
    Folder::with_one_case()
        .judge(&["--memory-limit=6MiB"], &[subject(), "memory", "7"])
        .is("MLE", "");
}

#[test]
fn shared_pages_count_once() {
    judge(&["--memory-limit=64MiB"], &["memory-shared", "45"]).is("AC", "");
}

#[test]
fn any_program_gets_a_stack_as_large_as_its_memory_limit() {
    // macOS caps the stack at 64 MiB.
    let depth = if cfg!(target_os = "linux") { "1000000" } else { "400000" };
    Folder::with_one_case().judge(&[], &[subject(), "recurse", depth]).is("AC", "");
}

#[test]
fn threads_start_under_a_memory_limit_beyond_the_machines_memory() {
    judge(&["--memory-limit=1024GiB"], &["threads", "0", "1"]).is("AC", "");
}

#[test]
fn a_script_whose_interpreter_is_missing_is_not_blamed() {
    let folder = Folder::with_one_case();
    folder.script("bad", "").write("bad", "#!/no/such/shell\n");
    folder.judge(&[], &["./bad"]).is("JE", "cannot start");
    // Shells differ in their words and their exit code. The `sh` of macOS is bash.
    for shell in ["sh", "bash"] {
        folder.judge(&[], &[shell, "-c", "\"$0\"; exit", "./bad"]).is("JE", "did not start");
    }
}

#[test]
fn a_hang_up_interrupts_the_runner_unless_it_is_under_nohup() {
    for (wrapper, code) in [("env", 130), ("nohup", 0)] {
        let folder = Folder::with_one_case();
        let (started, signalled) = (folder.path("started"), folder.path("signalled"));
        let script = "touch \"$0\"; until [ -e \"$1\" ]; do sleep 0.05; done; echo ok";
        let mut command = Command::new(wrapper);
        command.args([env!("CARGO_BIN_EXE_runner"), "judge", "cases", "--time-limit=10s", "--"]);
        command
            .args(["sh", "-c", script])
            .args([&started, &signalled])
            .current_dir(folder.path(""));
        command.env_remove("GITHUB_ACTIONS");
        let mut runner = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        eventually(|| started.exists());
        assert!(send_signal("HUP", &runner.id().to_string()));
        folder.write("signalled", "");
        let status = runner.wait().unwrap().code();
        // The tests themselves may be under nohup.
        let is_inherited = Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap();
        assert_eq!(status, Some(if is_inherited.success() { 0 } else { code }), "{wrapper}");
    }
}

/// Endless output, where no file may grow past 1 MiB.
fn flood_with_files_capped(output_limit: &str) -> assert_cmd::assert::Assert {
    let folder = Folder::with_one_case();
    let script = "ulimit -f 2048; exec \"$0\" judge cases --output-limit=$1 -- \"$2\" flood";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_runner"), output_limit, subject()]);
    shell.current_dir(folder.path("")).env_remove("GITHUB_ACTIONS").assert()
}

#[test]
fn output_that_the_disk_will_not_take_is_je() {
    flood_with_files_capped("9MiB").code(2).stdout(contains("cannot keep the output"));
}

/// The runner's own cap on files meets the output limit in the same way, from 1 GiB up.
#[test]
fn output_past_the_limit_is_ole_even_if_no_file_could_hold_more() {
    flood_with_files_capped("1MiB").code(1).stdout(contains("wrote more than 1 MiB"));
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
    folder
        .case("1", "", "-Xmx196608k -Xss262144k -XX:+UseG1GC -Xmx9m Main")
        .script("java", "echo \"$@\"");
    folder.judge(&[], &["./java", "-Xmx9m", "Main"]).is("AC", "");
}

#[test]
fn a_templates_script_stays_executable() {
    let folder = Folder::workspace();
    folder.write("mine/src/main.rs", "fn main() {}").script("mine/check", "exit 0");
    folder.run(&["new", "a", "--template", "mine"]).success();
    assert_cmd::Command::new(folder.path("problems/a/check")).assert().success();
}
