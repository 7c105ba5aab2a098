//! `runner bundle` and `runner submit`, on the real solutions and on small workspaces.

mod c;
mod editions;
mod expansion;
mod modules;
mod proof;
mod refusals;
mod shapes;
mod sites;
mod sources;
mod submit;
mod support;
mod unix;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

use support::{Workspace, assert_lacks, compile, runner, stdout};

#[test]
fn the_real_solutions_pass_their_cases_as_bundles() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let cache = TempDir::new().unwrap();
    for (problem, edition) in [("poquer", "2015"), ("cardgame", "2015"), ("cardgame", "2024")] {
        let source = stdout(
            runner(root, cache.path())
                .args(["bundle", problem, "--edition", edition, "--no-test"])
                .assert(),
        );
        assert_lacks(&source, "mod random");
        assert_lacks(&source, "cfg(");
        let folder = TempDir::new().unwrap();
        let program = compile(&source, edition, folder.path());
        let files =
            fs::read_dir(root.join("cases").join(problem)).unwrap().map(|e| e.unwrap().path());
        let inputs: Vec<_> = files.filter(|file| file.extension() == Some("in".as_ref())).collect();
        assert!(!inputs.is_empty());
        for input in inputs {
            let expected = fs::read_to_string(input.with_extension("out")).unwrap();
            let mut program = Command::new(&program);
            program.pipe_stdin(input).unwrap().assert().success().stdout(expected);
        }
    }
}

#[test]
fn a_bundle_reads_like_its_sources() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
//! Twice: més o menys.
use algo::double;

fn main() {
    println!("{}",   double(21)); // The answer.
}

#[cfg(test)]
mod tests;
--- algo/src/lib.rs
//! Algorithms.

/// Shortest paths.
pub mod graph;
mod math;

pub use {graph::walk, math::double};
--- algo/src/graph.rs
pub fn walk() {}
--- algo/src/math.rs
/* Exact. */
pub fn double(x: u8) -> u8 { x * crate::math::TWO }

#[test]
fn doubles() {}

const TWO: u8 = 2;"#,
    );
    assert_eq!(
        workspace.prints("42\n"),
        r#"// Made by `runner bundle` from app, for Rust 2021.

//! Twice: més o menys.
use algo::double;

fn main() {
    println!("{}",   double(21)); // The answer.
}

#[allow(unused)]
pub mod algo {
    //! Algorithms.

    mod math {
        /* Exact. */
        pub fn double(x: u8) -> u8 { x * crate::algo::math::TWO }

        const TWO: u8 = 2;
    }

    pub use {math::double};
}
"#
    );
}
