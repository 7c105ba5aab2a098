//! `runner new`

use predicates::str::contains;

use crate::support::{ECHO, Folder};

#[test]
fn a_new_crate_builds_and_is_graded_with_and_without_common() {
    let interactor = r#"fn main() {
        for (number, sum) in [(2, "2"), (3, "5")] {
            println!("{number}");
            assert_eq!(std::io::stdin().lines().next().unwrap().unwrap(), sum);
        }
    }"#;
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

        folder.run(&["new", "guess", "--interactive"]).success();
        let manifest = folder.read("problems/guess/Cargo.toml");
        let with_interactor = manifest.replace("interactive = true", "interactor = 'talk'");
        folder.write("problems/guess/Cargo.toml", with_interactor);
        folder.write("problems/guess/examples/talk.rs", interactor).write("cases/guess/1.in", "");

        folder.case("plain/1", "1 2\n3\n", "6\n").case("milk/1", "-1 5\n", "4\n");
        folder
            .runner(&[])
            .env("RUSTFLAGS", "-Dwarnings")
            .assert()
            .success()
            .stdout(contains("3 cases passed"));
    }
}

#[test]
fn a_name_that_is_taken_or_not_valid_changes_nothing() {
    let folder = Folder::workspace();
    let before = folder.problem("two-sum", ECHO, "").files_in("");
    for name in ["two-sum", "Two_Sum"] {
        folder.run(&["new", name]).code(2).stderr(contains("already exists"));
    }
    for name in [
        "",
        "1st",
        "a b",
        "../up",
        "pòquer",
        "fn",
        "deps",
        "run",
        "Init",
        "verify",
        "nul",
        "COM1",
        &"x".repeat(65),
    ] {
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

/// A workspace whose `template` setting names `mine/`, which uses the library `kit/`.
pub fn with_template(folder: &Folder, manifest: &str, source: &str) {
    let settings = "[workspace.metadata.judge]\ntemplate = \"mine\"\n";
    folder.write("Cargo.toml", folder.read("Cargo.toml") + settings);
    folder.write("kit/Cargo.toml", "[package]\nname = \"kit\"\nedition = \"2021\"\n");
    folder.write("kit/src/lib.rs", "pub const ANSWER: u8 = 42;");
    folder.write("mine/Cargo.toml", manifest).write("mine/src/main.rs", source);
}

#[test]
fn a_template_is_copied_with_its_dependencies_however_it_was_saved() {
    let folder = Folder::workspace();
    let manifest = "\u{feff}[package]\r\nname = \"any\"\r\nedition = \"2021\"\r\n\r\n\
                    [dependencies]\r\nkit = { path = \"../kit\" }\r\n";
    with_template(&folder, manifest, "fn main() { println!(\"{{name}} {}\", kit::ANSWER) }");
    folder.write("mine/notes/{{name}}.bin", b"\xff{{name}}").write("mine/target/junk", "");
    for left_by_an_editor in ["main.rs~", ".main.rs.swp", "#main.rs#"] {
        folder.write(&format!("mine/src/{left_by_an_editor}"), "");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("me@host.1", folder.path("mine/src/.#main.rs")).unwrap();
    folder.run(&["new", "a"]).success();
    folder.run(&["new", "b", "--files", "cow"]).success().stdout(contains("Make it read cow.in"));
    assert_eq!(folder.files_in("problems/a"), ["Cargo.toml", "notes/a.bin", "src/main.rs"]);
    assert_eq!(std::fs::read(folder.path("problems/a/notes/a.bin")).unwrap(), b"\xff{{name}}");
    folder.case("a/1", "", "a 42").grade(&["test", "a"]).is("AC", "");
}

#[test]
fn a_template_that_would_break_the_workspace_changes_nothing() {
    for (manifest, cause) in [
        ("[package]\nname = {{name}}", "Cargo.toml:2"),
        ("[package]\nname = \"x\"\n[dependencies]\ngone = { path = \"../gone\" }", "gone"),
        ("[package]\nname = \"x\"\n[package.metadata.judge]\ntime-limt = 1", "`time-limit`?"),
    ] {
        let folder = Folder::workspace();
        with_template(&folder, manifest, ECHO);
        let before = folder.files_in("");
        folder.run(&["new", "a"]).code(2).stderr(contains(cause));
        folder.run(&["new", "a", "--template", "no"]).code(2).stderr(contains("not a folder"));
        assert_eq!(folder.files_in(""), before);
    }
}

#[test]
fn a_template_that_cargo_could_not_decode_is_refused_by_its_own_file_and_line() {
    for (file, saved, place) in [
        ("mine/Cargo.toml", &b"\xff\xfe[\0"[..], "mine/Cargo.toml:1"),
        ("mine/src/main.rs", b"fn main() {}\n// P\xf2quer\n", "mine/src/main.rs:2"),
    ] {
        let folder = Folder::workspace();
        with_template(&folder, "[package]\nname = \"x\"", ECHO);
        let refused = folder.write(file, saved).run(&["new", "a"]).code(2);
        refused.stderr(contains(format!("{place}: this is not UTF-8")));
        assert!(!folder.path("problems").exists());
    }
}
