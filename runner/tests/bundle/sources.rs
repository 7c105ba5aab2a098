//! Which source is bundled, and files that pass through.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Workspace, stdout};

#[test]
fn a_sources_path_means_that_source() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { println!("own"); }
--- app/main.c
int puts(const char *);
int main() { puts("7"); }
--- app/second.rs
fn main() { println!("{}", algo::SEVEN); }
--- algo/src/lib.rs
pub const SEVEN: u8 = 7;"#,
    );
    workspace.case("1", "", "7\n");
    let passes = || contains("it passes 1 case");
    let run = workspace.runner(&["bundle", "app/main.c"]).assert();
    run.success().stdout(contains("from main.c")).stderr(passes());
    let run = workspace.bundle(&["--solution", "app/second.rs"]);
    run.success().stdout(contains("from second.rs").and(contains("mod algo"))).stderr(passes());

    workspace.bundle(&["-o", "sub.c"]).code(2).stderr(contains("--solution"));
    assert!(!workspace.path("sub.c").exists());
}

#[test]
fn a_single_file_passes_through_unless_it_needs_a_neighbour() {
    let workspace = Workspace::plain("\n--- app/helper.py\nONE = 1\n--- app/one.txt\n1");
    workspace.case("1", "", "1\n");
    for source in ["import sys\r\nprint(1)", "print(2 - 1)\n"] {
        workspace.write("app/main.py", source);
        workspace.bundle(&["-o", "sub.py"]).success().stderr(contains("it passes 1 case"));
        assert_eq!(workspace.read("sub.py"), source);
    }
    assert_eq!(stdout(workspace.bundle(&["--no-test"])), "print(2 - 1)\n");

    for (source, cause) in [
        ("def idle():\n    from helper import ONE\nprint(1)", "imports app/helper.py"),
        ("print(open(__file__[:-7] + 'one.txt').read())", "the solution gets AC and the bundle RE"),
    ] {
        workspace.write("app/main.py", source);
        workspace.bundle(&[]).code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn a_copy_is_not_written_where_it_would_rival_the_only_source() {
    let workspace = Workspace::plain("\n--- app/sol.py\nimport sys; sys.path.append('lib')");
    workspace.bundle(&["-o", "app/sub.py"]).code(2).stderr(contains("in place of the solution"));
    workspace.bundle(&["-o", "sub.py"]).success().stderr(contains("it uses `sys.path`"));
}

#[test]
fn a_bundle_that_is_not_proven_untouched_is_kept_beside_the_new_one() {
    let workspace = Workspace::plain("\n--- app/main.c\nint main() {}");
    let edited = stdout(workspace.bundle(&[]).success()) + "// A note.\n";
    workspace.write("sub.c", &edited);
    workspace.bundle(&["-o", "sub.c"]).success().stderr(contains("kept as sub.old.c"));
    assert_eq!(workspace.read("sub.old.c"), edited);
}
