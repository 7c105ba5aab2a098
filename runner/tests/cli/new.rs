//! `runner new`

use predicates::str::contains;

use crate::support::{ECHO, Folder};

#[test]
fn a_new_crate_builds_and_is_graded_with_and_without_common() {
    for has_common in [false, true] {
        let folder = Folder::workspace();
        if has_common {
            folder.add_common();
        }
        folder.run(&["new", "plain"]).success().stdout(contains("problems/plain/src/main.rs"));
        folder.run(&["new", "milk", "--files", "cow"]).success();
        assert!(folder.path("cases/plain").is_dir());
        assert!(folder.read("problems/milk/Cargo.toml").contains("input-file = \"cow.in\""));
        assert_eq!(folder.read("problems/plain/src/main.rs").contains("common::"), has_common);

        folder.case("plain/1", "1 2\n3\n", "6\n").case("milk/1", "-1 5\n", "4\n");
        folder
            .runner(&[])
            .env("RUSTFLAGS", "-Dwarnings")
            .assert()
            .success()
            .stdout(contains("2 cases"));
    }
}

#[test]
fn a_name_that_is_taken_or_not_valid_changes_nothing() {
    let folder = Folder::workspace();
    let before = folder.problem("two-sum", ECHO, "").files_in("");
    for name in ["two-sum", "Two_Sum"] {
        folder.run(&["new", name]).code(2).stderr(contains("already exists"));
    }
    for name in ["", "1st", "a b", "../up", "pòquer", "fn", "deps", &"x".repeat(65)] {
        folder.run(&["new", name]).code(2).stderr(contains("not a valid name"));
    }
    folder.run(&["new", "fine", "--files", "../x"]).code(2).stderr(contains("--files"));
    assert_eq!(folder.files_in(""), before);
    assert_eq!(folder.read("problems/two-sum/src/main.rs"), ECHO);
}

#[test]
fn a_crate_that_would_not_be_a_member_is_taken_back() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[workspace]\nmembers = [\"problems/old\"]\n");
    let before = folder.problem("old", ECHO, "").files_in("");
    folder.run(&["new", "fresh"]).code(2).stderr(contains("needs \"problems/*\""));
    assert_eq!(folder.files_in(""), before);
}
