//! Which modules and items a bundle keeps, and where it finds them.

use crate::support::{Workspace, assert_lacks};

#[test]
fn use_is_followed_through_globs_renames_and_relative_paths() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
use algo::{nested::{self, deep as renamed}, prelude::*};
fn main() {
    let unused_graph = gcd();
    let mut out = std::io::stdout();
    writeln!(out, "{} {} {}", unused_graph, renamed::two(), nested::sibling::ONE).unwrap();
    println!("{:?}", (0..algo::ranged::END).len());
}
--- algo/src/lib.rs
mod gcd { pub fn gcd() -> u8 { 6 } }
pub use gcd::*;
pub mod unused_graph { pub fn search() {} }
pub mod ranged { pub const END: u8 = 3; }
mod base { pub const ONE: u8 = 1; }
pub mod nested {
    pub mod deep { pub fn two() -> u8 { 2 * super::super::base::ONE } }
    pub mod sibling { pub use crate::base::ONE; }
    pub mod unused_child {}
}
pub mod prelude {
    pub use crate::{gcd, unused_graph::{self, *}};
    pub use std::io::Write;
}"#,
    );
    let source = workspace.prints("6 2 1\n3\n");
    assert_lacks(&source, "mod unused");
}

#[test]
fn traits_and_impls_are_kept_although_nothing_names_them() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
use algo::*;
fn main() { println!("{} {} {}", Num(1) + Num(2), Num(4).half(), 5.twice()); }
--- algo/src/lib.rs
mod num { pub struct Num(pub u8); }
mod show {
    use std::fmt::*;
    impl Display for crate::Num { fn fmt(&self, f: &mut Formatter) -> Result { write!(f, "{}", self.0) } }
}
mod operators {
    use crate::Num;
    macro_rules! add { ($t:ident) => { impl std::ops::Add for $t { type Output = $t; fn add(self, o: $t) -> $t { $t(self.0 + o.0) } } } }
    add!(Num);
}
mod halving { impl crate::Num { pub fn half(&self) -> u8 { self.0 / 2 } } }
mod twice { pub trait Twice { fn twice(self) -> i32; } }
mod twice_integers { impl crate::twice::Twice for i32 { fn twice(self) -> i32 { self * 2 } } }
mod unused_method { impl crate::Num { pub fn third(&self) {} } }
mod unused_trait { pub trait Thrice { fn thrice(self) where Self: Sized {} } impl Thrice for crate::Num {} }
mod unused_type { pub struct Big; impl From<Big> for crate::Num { fn from(_: Big) -> Self { Self(9) } } }
pub use {num::Num, twice::Twice, unused_trait::Thrice, unused_type::Big};"#,
    );
    assert_lacks(&workspace.prints("3 2 10\n"), "unused_");
}

#[test]
fn tests_of_every_shape_are_left_out() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
#[cfg(all(test, unix))]
use dev_only::GONE;
mod gone_file;
mod gone_inline { #![cfg(test)] }
struct Counter { #[cfg(test)] gone: u8, count: u8 }
impl Counter {
    /// Gone with its method.
    #[cfg(any(test, doctest))]
    fn gone() { include_str!("gone.txt"); }
}
#[cfg(not(test))]
const START: u8 = 1;
#[cfg(any(test, not(debug_assertions)))]
const OPTIMISED: bool = true;
fn main() {
    #[cfg(test)]
    gone();
    let counter = Counter { #[cfg(test)] gone: 0, count: START };
    println!("{} {OPTIMISED}", counter.count);
}
#[test]
fn gone_test() {}
--- app/src/gone_file.rs
#![cfg(test)]"#,
    );
    assert_lacks(&workspace.prints("1 true\n").to_lowercase(), "gone");
}

#[test]
fn own_modules_are_found_where_rustc_looks() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
mod flat;
mod folder;
#[path = "../../algo/shared.rs"]
mod shared;
mod inline { pub mod r#type; }
fn main() { println!("{}{}{}{}{}", flat::child::A, folder::child::B, shared::next::C, inline::r#type::D, flat::E); }
--- app/src/flat.rs
pub mod child;
#[path = "beside.rs"] mod beside;
pub use beside::E;
--- app/src/beside.rs
pub const E: u8 = 5;
--- app/src/flat/child.rs
pub const A: u8 = 1;
--- app/src/folder/mod.rs
pub mod child;
--- app/src/folder/child.rs
pub const B: u8 = 2 * crate::flat::child::A; // A comment ends the file.
--- algo/shared.rs
pub mod next;
--- algo/next.rs
pub const C: u8 = 3;
--- app/src/inline/type.rs
pub const D: u8 = 4;"#,
    );
    workspace.prints("12345\n");
}

#[test]
fn libraries_may_be_chained_renamed_outside_or_named_like_a_module() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
mod algo { pub fn own() -> u8 { ::short::one() + app::two() } }
use short::{self, one};
fn main() { println!("{} {}", algo::own(), short::far_away::ONE * one()); }
--- app/src/lib.rs
pub fn two() -> u8 { 2 * short::one() }
--- algo/src/lib.rs
pub use far_away;
pub fn one() -> u8 { far_away::ONE }
--- ../outside/far-away/src/lib.rs
#![no_std]
#![deny(dead_code)]
extern crate alloc;
pub const ONE: u8 = 1;
pub fn spare() -> alloc::vec::Vec<u8> { use core::iter::empty; empty().collect() }
--- idle/src/lib.rs
pub fn idle() {}"#,
    );
    workspace.package(
        "app",
        "short = { package = \"algo\", path = \"../algo\" }\nidle.path = \"../idle\"",
    );
    workspace.package("algo", "far-away.path = \"../../outside/far-away\"");
    workspace.package("../outside/far-away", "");
    workspace.package("idle", "");
    assert_lacks(&workspace.prints("3 1\n"), "idle");
}

#[test]
fn a_library_in_edition_2015_keeps_its_paths_from_the_root() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { println!("{}", algo::b::two()); }
--- algo/Cargo.toml
package = { name = "algo", version = "0.1.0", edition = "2015" }
--- algo/src/lib.rs
mod a { pub const ONE: u8 = 1; }
pub mod b { use a::ONE; use std::cmp::max; pub fn two() -> u8 { max(ONE, 0) + ::a::ONE } }"#,
    );
    workspace.prints("2\n");
}

#[test]
fn a_library_that_cannot_be_inlined_matters_only_if_it_is_used() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { println!("{}", algo::plain::ONE); }
--- algo/src/lib.rs
pub mod plain { pub const ONE: u8 = 1; }
pub mod clock { pub fn now() -> u8 { system::NOW } }
--- system/src/lib.rs
pub const NOW: u8 = 0;
#[cfg_attr(any(unix, windows), path = "known.rs")]
mod platform;
--- system/src/known.rs
"#,
    );
    workspace.package("algo", "system.path = \"../system\"");
    workspace.package("system", "");
    assert_lacks(&workspace.prints("1\n"), "system");

    workspace.write("app/src/main.rs", "fn main() { algo::clock::now(); }");
    let cause = predicates::str::contains("module `platform` in system depends on");
    workspace.bundle(&[]).code(2).stdout("").stderr(cause);
}
