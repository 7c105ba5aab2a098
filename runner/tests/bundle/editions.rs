//! Crates in one edition, and a bundle in another.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Workspace, assert_lacks, stdout};

/// `if let` keeps its borrow through the `else` before edition 2024.
const BORROW: &str = "pub fn f() -> bool {
    let cell = std::cell::RefCell::new(None::<u8>);
    let free = if let Some(_) = *cell.borrow() { false } else { cell.try_borrow_mut().is_ok() };
    free
}";

fn workspace(solution: &str, library: &str, code: &str) -> Workspace {
    let workspace = Workspace::new("");
    workspace.package_in(solution, "app", "algo.path = \"../algo\"");
    workspace.package_in(library, "algo", "");
    workspace.write("algo/src/lib.rs", code);
    // A chain of `let` does not compile before edition 2024.
    let condition = if solution == "2024" { "let 1 = 1 && true" } else { "true" };
    let main = format!("fn main() {{ if {condition} {{ println!(\"{{:?}}\", algo::f()); }} }}");
    workspace.write("app/src/main.rs", main);
    workspace
}

#[test]
fn an_older_library_is_carried_forward_with_its_meaning() {
    let code = format!(
        r#"mod borrow {{ {BORROW} }}
        extern "C" {{ fn abs(x: i32) -> i32; }}
        static mut SEEN: Vec<u8> = Vec::new();
        macro_rules! kind {{ ($e:expr) => {{ 1 }}; (_) => {{ 2 }} }}
        fn gen() -> usize {{ [[0u8; 3]; 2].into_iter().map(|row| std::mem::size_of_val(&row)).sum() }}
        pub fn f() -> (bool, i32, bool, usize, u8) {{
            unsafe {{ SEEN.push(1); (borrow::f(), abs(-2), gen() == 6, SEEN.len(), kind!(_)) }}
        }}"#
    );
    let workspace = workspace("2024", "2018", &code);
    workspace.case("1", "", "(false, 2, false, 1, 2)\n");
    workspace
        .bundle(&[])
        .success()
        .stderr(contains("passes 1 case").and(contains("warning").not()));
}

#[test]
fn a_newer_library_that_may_change_its_meaning_is_named_with_both_editions() {
    let workspace = workspace("2021", "2024", BORROW);
    let warning = "algo is in edition 2024 and the bundle in 2021, and the temporaries of `if let`";
    workspace.bundle(&[]).success().stderr(contains(warning).and(contains("cell.borrow()")));

    workspace.case("1", "", "true\n");
    workspace.bundle(&[]).code(2).stdout("").stderr(contains("algo is in edition 2024"));
    workspace.bundle(&["--edition", "2024"]).success().stderr(contains("passes 1 case"));
}

#[test]
fn a_library_in_edition_2015_may_use_later_keywords() {
    let code = "trait Async { fn async(u8) -> u8 { 2 } } impl Async for u8 {}
        pub fn f() -> Result<u8, ()> { Ok(try!(Ok::<u8, ()>(1)) + u8::async(0)) }";
    let workspace = workspace("2021", "2015", code);
    workspace.case("1", "", "Ok(3)\n");
    workspace
        .bundle(&[])
        .success()
        .stderr(contains("passes 1 case").and(contains("warning").not()));
}

#[test]
fn a_newer_library_may_return_an_iterator_that_borrows() {
    let code = "struct Graph<T>(Vec<T>);
        impl<T: Copy> Graph<T> { fn edges(&self) -> impl Iterator<Item = T> { self.0.iter().copied() } }
        pub fn f() -> u8 { Graph(vec![1, 2]).edges().sum() }";
    let workspace = workspace("2021", "2024", code);
    workspace.case("1", "", "3\n");
    workspace
        .bundle(&[])
        .success()
        .stderr(contains("passes 1 case").and(contains("warning").not()));
}

#[test]
fn a_library_that_needs_its_edition_is_refused_with_the_flag_to_try() {
    let workspace =
        workspace("2021", "2024", "pub fn f() -> u8 { if let 1 = 1 && true { 1 } else { 2 } }");
    workspace.bundle(&[]).code(2).stderr(contains("try `--edition 2024`"));
}

#[test]
fn editions_that_make_no_difference_go_unmentioned() {
    let code =
        format!("pub fn f() -> u8 {{ u8::try_from(1u32).unwrap() }} pub mod idle {{ {BORROW} }}");
    let workspace = workspace("2021", "2024", &code);
    workspace.bundle(&[]).success().stderr(contains("edition").not());
    assert_lacks(&workspace.prints("1\n"), "idle");
}

#[test]
fn the_solution_is_never_rewritten_for_an_edition() {
    let workspace = Workspace::new("");
    let main = format!("{BORROW}\nfn main() {{ f(); }}");
    workspace.write("app/src/main.rs", &main);
    let run = workspace.bundle(&["--site", "atcoder"]);
    let run = run.stderr(contains("app is in edition 2021 and the bundle in 2024"));
    assert!(stdout(run).contains(&main));

    workspace.write("app/src/main.rs", "fn main() { let gen = 1; print!(\"{gen}\"); }");
    let both = contains("compile in edition 2024").and(contains("app is in edition 2021"));
    workspace.bundle(&["--site", "atcoder"]).code(2).stderr(both);
}
