//! Promises about processes that only Linux lets the runner keep, or that only it can test.

use std::time::Duration;
use std::{fs, thread};

use crate::support::{Folder, Graded, eventually, is_alive, send_signal, soon, unix_subject};

fn judge(flags: &[&str], behaviour: &[&str]) -> Graded {
    Folder::with_one_case().judge(flags, &[&[unix_subject()], behaviour].concat())
}

/// A process that has been killed lingers until some other process waits for it.
fn has_ended(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
}

fn parent_of(pid: &str) -> String {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.rsplit(") ").next().unwrap().split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn the_time_of_children_that_nobody_waits_for_is_counted() {
    for behaviour in [["children-ignored", "100", "12"], ["children-unwaited", "4", "600"]] {
        judge(&["--time-limit=300ms"], &behaviour).is("TLE", "CPU time");
    }
}

#[test]
fn the_time_of_children_is_counted_once() {
    let graded = judge(&[], &["children", "40", "5"]);
    let milliseconds = graded.is("AC", "").first()["cpu_ms"].as_f64().unwrap();
    assert!((200.0..300.0).contains(&milliseconds), "{milliseconds}");
}

#[test]
fn memory_is_watched_after_the_main_thread_has_ended() {
    let graded = judge(&["--memory-limit=32MiB"], &["memory-after-main", "700"]);
    let kib = graded.is("MLE", "").first()["memory_kib"].as_u64().unwrap();
    assert!(kib < 300 << 10, "{kib} KiB");
}

#[test]
fn memory_that_a_child_borrows_until_exec_counts_once() {
    judge(&["--memory-limit=64MiB"], &["memory-lent", "45"]).is("AC", "");
}

/// Each case needs 50 ms of a core that 40 share, and has 1.3 s of wall time.
#[test]
fn waiting_for_a_core_is_excused_even_in_threads_and_children_that_have_ended() {
    for behaviour in ["crowded-threads", "crowded-children"] {
        let folder = Folder::new();
        for number in 0..40 {
            folder.case(&number.to_string(), "", "ok\n");
        }
        let command = [unix_subject(), behaviour, "5", "10"];
        folder.judge(&["-j40", "--time-limit=100ms"], &command).is("AC", "");
    }
}

/// The supervisor does not run for 2 s, as on a loaded machine. The case has 1.6 s of wall time.
#[test]
fn waiting_for_the_runner_to_take_output_is_excused() {
    let folders = [("1", Folder::with_one_case()), ("2", Folder::with_one_case())];
    thread::scope(|scope| {
        for (descriptor, folder) in &folders {
            folder.write("pid", "");
            scope.spawn(move || {
                eventually(|| folder.read("pid").ends_with('\n'));
                thread::sleep(Duration::from_secs(2));
                send_signal("CONT", folder.read("pid").trim());
            });
            scope.spawn(move || {
                let command = [unix_subject(), "write-unread", descriptor, "./pid"];
                folder.judge(&["--time-limit=200ms"], &command).is("AC", "");
            });
        }
    });
}

#[test]
fn a_daemon_neither_outlives_its_case_nor_holds_up_the_verdict() {
    let folder = Folder::with_one_case();
    folder.write("pid", "").judge(&[], &[unix_subject(), "daemon", "./pid"]).is("AC", "");
    assert!(!is_alive(folder.read("pid").trim()));
}

#[test]
fn an_interrupted_or_killed_runner_leaves_no_process_and_no_folder() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let folder = Folder::with_one_case();
        let judge = ["judge", "cases", "--time-limit=60s", "--"];
        let command = [unix_subject(), "daemon-then-sleep", "./pid"];
        let mut runner = folder.write("pid", "").start(&[&judge[..], &command].concat());
        eventually(|| folder.read("pid").ends_with('\n'));
        assert_eq!(runner.signal(signal), code);
        if signal == "KILL" {
            soon(|| folder.temporary_folders() == 0);
        }
        assert_eq!(folder.temporary_folders(), 0);
        assert!(!is_alive(folder.read("pid").trim()));
    }
}

#[test]
fn a_killed_supervisor_leaves_no_process_and_no_folder() {
    let folder = Folder::with_one_case();
    let command = [unix_subject(), "daemon-then-kill-parent", "./pid"];
    folder.write("pid", "").judge(&[], &command).is("JE", "was killed");
    assert!(!is_alive(folder.read("pid").trim()));
    assert_eq!(folder.temporary_folders(), 0);
}

#[test]
fn a_solution_dies_when_every_process_of_the_runner_is_killed() {
    let folder = Folder::with_one_case();
    let script = "sleep 1; echo $$ > \"$0\"; exec sleep 20";
    let judge = ["judge", "cases", "--time-limit=60s", "--", "sh", "-c", script, "./pid"];
    let mut runner = folder.write("pid", "").start(&judge);
    eventually(|| folder.read("pid").ends_with('\n'));
    let solution = folder.read("pid").trim().to_owned();
    let supervisor = parent_of(&solution);
    assert!(send_signal("KILL", &parent_of(&supervisor)) && send_signal("KILL", &supervisor));
    runner.kill();
    soon(|| has_ended(&solution));
}

#[test]
fn a_killed_runner_takes_cargo_and_its_children_with_it() {
    let folder = Folder::workspace();
    let pid = folder.path("pid");
    folder.script("cargo", &format!("sleep 20 & sleep 0.5; echo $! > '{}'; wait", pid.display()));
    folder.write("pid", "").problem("a", "fn main() {}", "");
    let mut runner = folder.command(&[]).env("CARGO", folder.path("cargo")).spawn().unwrap();
    eventually(|| folder.read("pid").ends_with('\n'));
    runner.kill().and_then(|()| runner.wait()).unwrap();
    soon(|| has_ended(folder.read("pid").trim()));
}
