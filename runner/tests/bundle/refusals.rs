//! What cannot be bundled, and what is never overwritten.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Workspace;

#[test]
fn broken_code_is_reported_and_nothing_is_written() {
    let workspace = Workspace::new("");
    workspace.write("app/out.txt", "earlier");
    for (main, message) in [
        ("fn main() { let _: u8 = \"\"; }", "mismatched types"),
        ("fn main() { env!(\"CARGO_PKG_NAME\"); }", "not defined at compile time"),
        ("\nfn main() { let = 1; }", "main.rs:2:"),
        ("mod lost;\nfn main() {}", "file not found for module `lost`"),
        ("#[cfg(judge)] #[path = \"main.rs\"] mod again; fn main() {}", "main.rs includes itself"),
        (
            "#[cfg_attr(any(unix, windows), path = \"../../algo/src/lib.rs\")] mod any; fn main() {}",
            "module `any` in app depends on",
        ),
    ] {
        workspace.write("app/src/main.rs", main);
        workspace.bundle(&["-o", "app/out.txt"]).code(2).stderr(contains(message));
        assert_eq!(fs::read(workspace.path("app/out.txt")).unwrap(), b"earlier");
    }
}

#[test]
fn the_output_may_replace_an_earlier_bundle_but_nothing_else() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { print!(include_str!("../data.txt")); }
#[cfg(test)] mod tests;
--- app/src/tests.rs
// Mine.
--- app/data.txt
Mine."#,
    );
    workspace.write("../notes.md", "Mine.");
    for file in [
        "app/src/../src/main.rs",
        "app/src/tests.rs",
        "app/data.txt",
        "app/Cargo.toml",
        "../notes.md",
    ] {
        let before = fs::read(workspace.path(file)).unwrap();
        workspace.bundle(&["-o", file]).code(2).stderr(contains(file).and(contains("overwrite")));
        assert_eq!(fs::read(workspace.path(file)).unwrap(), before);
    }
    for edition in ["2021", "2018"] {
        workspace.bundle(&["-o", "app/all.rs", "--edition", edition]).success().stdout("");
        let written = fs::read_to_string(workspace.path("app/all.rs")).unwrap();
        assert!(written.contains(edition) && written.contains("fn main()"), "{written}");
    }
}
