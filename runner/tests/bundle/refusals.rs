//! What cannot be bundled, and what is never overwritten.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Workspace;

#[test]
fn a_registry_dependency_is_named_only_if_it_is_used() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { println!("{}", algo::plain::ONE); }
--- algo/src/lib.rs
pub mod plain { pub const ONE: u8 = 1; }
pub mod dice;
pub use fast_dice::Rng;
--- algo/src/dice.rs
pub fn roll() -> u8 { fast_dice::u8(1..=6) }"#,
    );
    workspace.package("algo", "fast-dice = \"2\"");
    workspace.prints("1\n");

    workspace.write("app/src/main.rs", "fn main() { algo::dice::roll(); }");
    let message = "dice.rs: `fast_dice::u8` comes from `fast-dice`, a registry dependency";
    workspace.bundle(&[]).code(2).stdout("").stderr(contains(message));
}

#[test]
fn broken_code_is_reported_and_nothing_is_written() {
    let workspace = Workspace::new("");
    workspace.write("app/out.txt", "earlier");
    for (main, message) in [
        ("fn main() { let _: u8 = \"\"; }", "mismatched types"),
        ("fn main() { env!(\"CARGO_PKG_NAME\"); }", "not defined at compile time"),
        ("\nfn main() { let = 1; }", "main.rs: line 2: "),
        ("\n\nfn main() {", "main.rs: line 3: a bracket"),
        ("mod lost;\nfn main() {}", "main.rs: line 1: module `lost` has no file"),
        ("#[path = \"main.rs\"] mod again;", "main.rs includes itself"),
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
