//! Nothing outlives its case. Only Linux can keep that promise for a daemon.

use crate::support::{Folder, eventually, is_alive, subject};

#[test]
fn a_daemon_neither_outlives_its_case_nor_holds_up_the_verdict() {
    let folder = Folder::with_one_case();
    folder.write("pid", "").judge(&[], &[subject(), "daemon", "pid"]).is("AC", "");
    assert!(!is_alive(folder.read("pid").trim()));
}

#[test]
fn an_interrupted_or_killed_runner_leaves_no_process_and_no_folder() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let folder = Folder::with_one_case();
        let judge =
            ["judge", "cases", "--time-limit=60s", "--", subject(), "daemon-then-sleep", "pid"];
        let mut runner = folder.write("pid", "").start(&judge);
        eventually(|| folder.read("pid").ends_with('\n'));
        assert_eq!(runner.signal(signal), code);
        if signal == "KILL" {
            eventually(|| folder.temporary_folders() == 0);
        }
        assert_eq!(folder.temporary_folders(), 0);
        assert!(!is_alive(folder.read("pid").trim()));
    }
}
