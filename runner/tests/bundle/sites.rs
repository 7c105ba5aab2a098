//! What a judge provides, and how much it takes.

use std::fmt::Write;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Workspace, assert_lacks, stdout};

/// A workspace whose registry is a folder, with a `proconio` of its own that has a procedural
/// macro.
fn with_registry(main: &str) -> Workspace {
    let workspace = Workspace::new(
        r#"
--- ../.cargo/config.toml
source.crates-io.replace-with = "folder"
source.folder.directory = "vendor"
--- ../vendor/proconio/Cargo.toml
package = { name = "proconio", version = "0.4.5", edition = "2018", license = "MIT" }
dependencies = { marks = "1", old = { package = "base", version = "0.1" }, base = "0.2" }
--- ../vendor/proconio/LICENSE
Copyright (c) Some One

Permission is given.
--- ../vendor/proconio/src/lib.rs
pub use marks::*;
pub use marks::Nothing;
#[macro_export] macro_rules! input { () => { $crate::read() } }
pub fn read() -> u8 { old::VERSION + base::VERSION + include!(concat!(env!("OUT_DIR"), "/n.rs")) + BUILT }
#[cfg(built)] const BUILT: u8 = 1;
#[cfg(not(built))] const BUILT: u8 = 0;
--- ../vendor/proconio/build.rs
fn main() {
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/n.rs", "100").unwrap();
    println!("cargo:rustc-cfg=built");
}
--- ../vendor/marks/Cargo.toml
package = { name = "marks", version = "1.0.0", edition = "2021" }
lib.proc-macro = true
--- ../vendor/marks/src/lib.rs
use proc_macro::TokenStream;
#[proc_macro_attribute] pub fn fastout(_: TokenStream, item: TokenStream) -> TokenStream { item }
#[proc_macro_derive(Nothing)] pub fn nothing(_: TokenStream) -> TokenStream { TokenStream::new() }
--- ../vendor/base1/Cargo.toml
package = { name = "base", version = "0.1.0" }
--- ../vendor/base1/src/lib.rs
pub const VERSION: u8 = 10;
--- ../vendor/base2/Cargo.toml
package = { name = "base", version = "0.2.0" }
--- ../vendor/base2/src/lib.rs
// Copyright Another One.
pub const VERSION: u8 = 20;
--- algo/src/lib.rs
#[macro_use] extern crate reader;
pub fn twice() -> u32 { u32::from(input!()) + u32::from(reader::read()) }"#,
    );
    for package in ["proconio", "marks", "base1", "base2"] {
        workspace.write(&format!("../vendor/{package}/.cargo-checksum.json"), r#"{"files":{}}"#);
    }
    workspace.package("app", "algo.path = \"../algo\"\nproconio = \"0.4\"");
    workspace.package("algo", "reader = { package = \"proconio\", version = \"0.4\" }");
    let body = "fn main() { println!(\"{} {}\", proconio::input!(), algo::twice()); }";
    workspace.write("app/src/main.rs", format!("{main}{body}"));
    workspace.case("1", "", "131 262\n");
    workspace
}

#[test]
fn a_crate_that_the_judge_provides_stays_outside_and_others_are_inlined() {
    let workspace = with_registry("#[proconio::fastout] ");
    // rustc alone cannot link libraries that were built like this. It is slow, so only here.
    let profile = "profile.release = { lto = true, panic = \"abort\" }\n";
    workspace.write("../.cargo/config.toml", workspace.read("../.cargo/config.toml") + profile);
    let run = workspace.bundle(&["--site", "atcoder"]).stderr(contains("passes 1 case"));
    let run =
        run.stderr(contains("the judge has proconio 0.5.0, and the bundle was checked with 0.4.5"));
    let source = stdout(run);
    assert!(source.contains("for Rust 2024") && source.contains("pub mod algo"), "{source}");
    assert_lacks(&source, "mod proconio");

    let chosen = ["--site", "codeforces", "--external-crates", "proconio@0.4"];
    workspace.bundle(&chosen).success().stderr(contains("the judge has").not());
    let cause = contains("`marks` is a procedural macro");
    workspace.bundle(&["--site", "codeforces"]).code(2).stdout("").stderr(cause);
}

#[test]
fn each_crate_gets_the_version_that_cargo_gave_it() {
    let workspace = with_registry("");
    // Cargo gives the newest version that fits. The first requirement fits both.
    workspace.package("algo", "base = \">=0.1\"");
    workspace.package("app", "algo.path = \"../algo\"\nbase = \"<0.2\"");
    workspace.write("algo/src/lib.rs", "pub use base::VERSION;");
    let main = "fn main() { println!(\"{} {}\", base::VERSION, algo::VERSION); }";
    workspace.write("app/src/main.rs", main);
    workspace.case("1", "", "10 20\n");
    workspace.bundle(&[]).success().stderr(contains("passes 1 case"));
}

#[test]
fn a_library_may_reexport_the_macros_of_the_judges_crate() {
    let workspace = with_registry("");
    let main = "#[macro_use] extern crate algo;\nfn main() { println!(\"{}\", input!()); }";
    workspace.write("app/src/main.rs", main);
    workspace.case("1", "", "131\n");
    for reexport in ["pub use reader::input;", "pub use reader::*;"] {
        workspace.write("algo/src/lib.rs", reexport);
        let run = workspace.bundle(&["--external-crates", "proconio"]);
        run.success().stderr(contains("passes 1 case"));
    }
}

#[test]
fn an_inlined_crate_keeps_its_licence_notice() {
    let run = with_registry("").bundle(&["--site", "codeforces", "--minify"]);
    let source = stdout(run.stderr(contains("passes 1 case")));
    let notice = "// proconio 0.4.5: MIT\n// Copyright (c) Some One\n// Permission is given.\n";
    assert!(source.contains(notice) && source.contains("// Copyright Another One."), "{source}");
    assert_lacks(&source, "// algo");
}

#[test]
fn the_site_comes_from_the_flag_the_setting_or_the_address() {
    let workspace = Workspace::new("\n--- app/src/main.rs\nfn main() {}");
    let table = "[package.metadata.judge]\nurl = \"https://jutge.org/problems/P1\"";
    workspace.package("app", table);
    let run = workspace.bundle(&[]).stdout(contains("for Rust 2021"));
    run.stderr(contains("Jutge compiles in edition 2015").and(contains("Rust 1.63")));
    workspace.bundle(&["--site", "Jutge"]).success().stdout(contains("for Rust 2015"));

    workspace.package("app", &format!("{table}\nsite = \"kattis\""));
    workspace.bundle(&[]).success().stderr(contains("(limit 131072)"));
    workspace.bundle(&["--site", "dmoj"]).success().stderr(contains("(limit 65536)"));
    workspace.bundle(&["--site", "nowhere"]).code(2).stderr(contains("one of atcoder, codeforces"));
}

#[test]
fn a_bundle_that_is_too_big_is_minified_and_then_weighed() {
    let main =
        "// Mine.\nfn  main() {\n    println!(\"{}\", algo::big::sum() + algo::small::ONE);\n}\n";
    let mut library = String::from("pub mod small { pub const ONE: u32 = 1; }\n");
    library += "pub mod big { pub fn sum() -> u32 { 0\n";
    (0..100).for_each(|n| writeln!(library, "        + {n} // A comment of some length.").unwrap());
    let workspace = Workspace::new("");
    workspace.write("algo/src/lib.rs", library + "} }");
    workspace.write("app/src/main.rs", main);
    workspace.case("1", "", "4951\n");

    let run = workspace.bundle(&["--source-limit", "1KiB"]);
    let source = stdout(run.stderr(contains("minified; it passes 1 case")));
    assert!(source.contains(main) && source.len() <= 1024, "{source}");
    assert_lacks(&source, "comment");

    let limit = (source.len() - 7).to_string();
    let excess = || predicate::str::is_match(r"7 over the limit.*\n.*\d+  algo::big\n").unwrap();
    workspace.bundle(&["--source-limit", &limit]).success().stdout(source).stderr(excess());
    let named = ["--source-limit", &limit, "--site", "kattis"];
    workspace.bundle(&named).code(1).stdout("").stderr(excess());
}

#[test]
fn minifying_drops_the_impls_that_never_run_unless_the_judge_may_need_them() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn main() { println!("{}", algo::name::<u8>()); }
--- algo/src/lib.rs
pub trait Base { fn base(); }
pub trait Name: Base { fn name() -> &'static str; }
pub fn name<T: Name>() -> &'static str { T::name() }
impl Base for u8 { fn base() { println!("needed by the types") } }
impl Name for u8 { fn name() -> &'static str { "byte" } }
fn helper() -> &'static str { "idle" }
macro_rules! named { ($($t:ty)*) => { $(impl Name for $t { fn name() -> &'static str { helper() } })* } }
named!(i8 i16);
impl Base for i8 { fn base() {} }
impl Base for i16 { fn base() {} }"#,
    );
    workspace.case("1", "", "byte\n");
    assert_lacks(&stdout(workspace.bundle(&["--minify"]).stderr(contains("passes"))), "idle");

    let main = "fn main() { #[cfg(ONLINE_JUDGE)] algo::name::<i8>(); }";
    workspace.write("app/src/main.rs", main);
    workspace.bundle(&["--minify", "--no-test"]).success().stdout(contains("idle"));
}
