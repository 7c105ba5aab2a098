//! Nothing outlives its case.

use std::fs::File;

use crate::support::{Folder, eventually, soon, subject};

/// The fixture's `hold` locks a file for as long as its process lives.
fn is_held(folder: &Folder) -> bool {
    File::options().write(true).open(folder.path("lock")).unwrap().try_lock().is_err()
}

fn with_lock() -> (Folder, String) {
    let folder = Folder::with_one_case();
    let lock = folder.write("lock", "").path("lock").display().to_string();
    (folder, lock)
}

#[test]
fn a_child_neither_outlives_its_case_nor_holds_up_the_verdict() {
    let (folder, lock) = with_lock();
    folder.judge(&[], &[subject(), "start-holding", &lock]).is("AC", "");
    assert!(folder.path("lock.held").exists() && !is_held(&folder));
}

#[test]
fn a_killed_runner_takes_the_solution_and_its_children_with_it() {
    let (folder, lock) = with_lock();
    let judge = ["judge", "cases", "--time-limit=60s", "--"];
    let mut runner =
        folder.start(&[&judge[..], &[subject(), "start-holding", &lock, "sleep"]].concat());
    eventually(|| folder.path("lock.held").exists());
    assert!(is_held(&folder));
    runner.kill();
    soon(|| !is_held(&folder));
}

#[test]
fn each_case_starts_in_an_empty_folder_whatever_the_last_one_left() {
    // Deeper than a path can be long.
    let depth = if cfg!(windows) { "200" } else { "3000" };
    for steps in [&["litter"][..], &["nest", depth]] {
        let folder = Folder::with_one_case();
        let command = [&[subject()], steps].concat();
        folder.case("2", "", "ok\n").judge(&["-j1", "--time-limit=15s"], &command).is("AC", "");
        assert_eq!(folder.temporary_folders(), 0);
    }
}
