//! `runner bundle`, on the real solutions and on small workspaces.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::TempDir;

/// A workspace with the problem `app`, which depends on the library `algo`.
struct Workspace(TempDir);

impl Workspace {
    /// `files` holds each file after a line `--- PATH`, relative to `problems/`.
    fn new(files: &str) -> Workspace {
        let workspace = Workspace(TempDir::new().unwrap());
        let root =
            "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\nexclude = [\"outside\"]\n";
        workspace.write("../Cargo.toml", root);
        workspace.package("app", "algo = { path = \"../algo\" }");
        workspace.package("algo", "");
        workspace.write("algo/src/lib.rs", "");
        for file in files.split("\n--- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            workspace.write(path, format!("{text}\n"));
        }
        workspace
    }

    fn package(&self, folder: &str, dependencies: &str) {
        let name = folder.rsplit('/').next().unwrap();
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"");
        let manifest = format!("{package}\n[dependencies]\n{dependencies}\n");
        self.write(&format!("{folder}/Cargo.toml"), manifest);
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("problems").join(file)
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    fn bundle(&self, options: &[&str]) -> Assert {
        bundle(&self.path(""), "app", options)
    }

    /// The bundle, once it is seen to print `output` both in its own edition and in 2015.
    fn prints(&self, output: &str) -> String {
        let [own, _] =
            [(&[][..], "2021"), (&["--edition", "2015"], "2015")].map(|(options, edition)| {
                let source = stdout(self.bundle(options));
                Command::new(compile(&source, edition, self.0.path()))
                    .assert()
                    .success()
                    .stdout(output.to_owned());
                source
            });
        own
    }
}

fn bundle(folder: &Path, problem: &str, options: &[&str]) -> Assert {
    let mut runner = Command::new(env!("CARGO_BIN_EXE_runner"));
    runner.current_dir(folder).args(["bundle", problem]).args(options).assert()
}

fn stdout(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

/// Builds `source` alone, and fails on any warning.
fn compile(source: &str, edition: &str, folder: &Path) -> PathBuf {
    let (file, program) = (folder.join("program.rs"), folder.join("program"));
    fs::write(&file, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition", edition, "-o"]).args([&program, &file]);
    rustc.assert().append_context("source", source.to_owned()).success().stderr("");
    program
}

#[track_caller]
fn assert_lacks(source: &str, unwanted: &str) {
    assert!(!source.contains(unwanted), "`{unwanted}` is in:\n{source}");
}

#[test]
fn the_real_solutions_pass_their_cases_as_bundles() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for (problem, edition) in [("poquer", "2015"), ("cardgame", "2015"), ("cardgame", "2024")] {
        let source = stdout(bundle(root, problem, &["--edition", edition]));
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

const MACROS: &str = r#"
--- algo/src/lib.rs
#[macro_use]
mod macros;
pub mod sum { pub fn add(a: u8, b: u8) -> u8 { a + b + zero!() } }
pub mod unused_module { pub fn call() {} }
--- algo/src/macros.rs
macro_rules! zero { () => { 0 } }
#[macro_export]
macro_rules! sum {
    ($a:expr) => { $a };
    ($a:expr, $($rest:expr),+) => {{ use $crate::sum::add; add($a, sum!($($rest),+)) }};
}
#[macro_export]
macro_rules! double { ($a:expr) => { $crate::sum!($a, $a) } }
#[macro_export]
macro_rules! unused_macro { () => { $crate::unused_module::call() } }"#;

#[test]
fn exported_macros_work_by_import_and_by_path() {
    let main = r#"
--- app/src/main.rs
use algo::sum;
mod inner { pub fn six() -> u8 { algo::double!(3) } }
fn main() { println!("{} {} {}", sum!(1, 2, 3), inner::six(), sum::add(1, 1)); }"#;
    assert_lacks(&Workspace::new(&[MACROS, main].concat()).prints("6 6 2\n"), "unused_m");
}

#[test]
fn extern_crate_and_macro_use_work() {
    let main = r#"
--- app/src/main.rs
#[macro_use]
extern crate algo;
extern crate algo as other;
mod inner { pub fn six() -> u8 { double!(other::sum::add(1, 2)) } }
fn main() { println!("{} {}", sum!(1, 2), inner::six() + other::sum::add(0, 0)); }"#;
    assert_lacks(&Workspace::new(&[MACROS, main].concat()).prints("3 6\n"), "unused_m");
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
fn a_name_that_a_macro_defines_is_found() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { println!("{}", algo::seven()); }
--- algo/src/lib.rs
mod made {
    macro_rules! define { ($name:ident) => { pub fn $name() -> u8 { 7 } } }
    define!(seven);
}
pub use made::*;"#,
    );
    workspace.prints("7\n");
}

#[test]
fn features_are_those_that_cargo_would_turn_on() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { println!("{:?} {}", algo::on(), cfg!(feature = "wide")); }
--- algo/src/lib.rs
#[cfg(feature = "default-one")]
compile_error!("gone");
#[cfg(all(feature = "implied", not(debug_assertions)))]
pub fn on() -> [bool; 2] { [cfg!(feature = "wide"), extra::DEEP] }
--- extra/src/lib.rs
pub const DEEP: bool = cfg!(feature = "deep");"#,
    );
    workspace.package(
        "app",
        r#"algo = { path = "../algo", default-features = false, features = ["wide"] }"#,
    );
    workspace.package(
        "algo",
        r#"extra = { path = "../extra", optional = true }
        [features]
        default = ["default-one"]
        default-one = []
        wide = ["implied"]
        implied = ["extra/deep"]"#,
    );
    workspace.package("extra", "[features]\ndeep = []");
    assert_lacks(&workspace.prints("[true, true] false\n"), "gone");
}

#[test]
fn included_files_are_inlined() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
include!("parts/items.rs");
fn main() {
    let bytes = std::include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data.bin"));
    println!("{:?} {:?} {}", TEXT, bytes, 2 * include!("parts/sum.rs"));
}
--- app/src/parts/items.rs
const TEXT: &str = include_str!("text.txt");
--- app/src/parts/sum.rs
algo::one::ONE + 2 // three
--- algo/src/lib.rs
#![doc = include_str!("lib.rs")]
pub mod one { pub const ONE: u8 = 1; }"#,
    );
    workspace.write("app/src/parts/text.txt", "\"à\"\r\n\\");
    workspace.write("app/data.bin", [0, 255]);
    assert_lacks(&workspace.prints("\"\\\"à\\\"\\r\\n\\\\\" [0, 255] 6\n"), "doc");
}

#[test]
fn strings_survive_indentation_crlf_and_a_byte_order_mark() {
    let workspace = Workspace::new("\n--- algo/src/lib.rs\npub mod art;");
    let main = "#!/usr/bin/env rust\nfn main() { print!(\"{}\", algo::art::ART.concat()); }\n";
    let art = "\u{feff}pub const ART: [&str; 2] = [\"é\n\n\n a\n\", r#\"\n// b\n}\"#];\n";
    workspace.write("app/src/main.rs", main.replace('\n', "\r\n"));
    workspace.write("algo/src/art.rs", art.replace('\n', "\r\n"));
    workspace.prints("é\n\n\n a\n\n// b\n}");
}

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
fn the_output_may_replace_an_earlier_bundle_but_no_source() {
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
    for file in ["app/src/../src/main.rs", "app/src/tests.rs", "app/data.txt", "app/Cargo.toml"] {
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
