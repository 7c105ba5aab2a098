//! Macros, features and included files.

use crate::support::{Workspace, assert_lacks};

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
    ($a:expr, $($rest:expr),+) => {{ use $crate::sum::add; add($a, $crate::sum!($($rest),+)) }};
}
#[macro_export]
macro_rules! triple { ($a:expr) => { sum!($a, double!($a)) } }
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
mod inner { pub fn six() -> u8 { triple!(other::sum::add(1, 1)) } }
fn main() { println!("{} {}", sum!(1, 2), inner::six() + other::sum::add(0, 0)); }"#;
    assert_lacks(&Workspace::new(&[MACROS, main].concat()).prints("3 6\n"), "unused_m");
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
fn macro_use_brings_the_macros_that_a_library_only_reexports() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
#[macro_use]
extern crate algo;
fn one() -> u8 { one!() }
mod inner { pub fn f() -> u8 { renamed!() + three!() } }
fn main() { println!("{} {}", one(), inner::f()); }
--- algo/src/lib.rs
pub use base::{one, two as renamed};
mod prelude { pub use base::three; }
pub use prelude::*;
--- base/src/lib.rs
pub fn one() -> u8 { 1 }
#[macro_export] macro_rules! one { () => { $crate::one() } }
#[macro_export] macro_rules! two { () => { 2 } }
#[macro_export] macro_rules! three { () => { 3 } }
#[macro_export] macro_rules! unused_macro { () => { 4 } }"#,
    );
    workspace.package("algo", "base.path = \"../base\"");
    workspace.package("base", "");
    assert_lacks(&workspace.prints("1 5\n"), "unused_m");
}
