//! Ways in which a bundle could differ from its crate, alone and in seeded mixtures.

use std::fmt::Write;

use fastrand::Rng;

use crate::support::{Workspace, assert_lacks, stdout};

/// Code for a module of a library, statements of the solution, and what those print.
///
/// `LIB` is the library, `HERE` the path from its root to the module, and `NN` makes a name unique.
struct Shape(&'static str, &'static str, &'static str);

const SHAPES: &[Shape] = &[
    // What acts without being named.
    Shape(
        r#"pub struct A(pub u8); pub struct B(pub u8);
        mod far { macro_rules! each { ($($t:ty),*) => { $(impl Drop for $t { fn drop(&mut self) { print!("{}", self.0) } })* } }
            each!(super::A, super::B); }"#,
        "let _a = LIB HERE::A(1);",
        "1",
    ),
    Shape(
        r#"pub struct A; mod far { const _: () = { impl Drop for crate HERE::A { fn drop(&mut self) { print!("c") } } }; }"#,
        "let _a = LIB HERE::A;",
        "c",
    ),
    Shape(
        r#"pub struct A; #[allow(non_local_definitions)] fn idle() { impl Drop for A { fn drop(&mut self) { print!("f") } } }"#,
        "let _a = LIB HERE::A;",
        "f",
    ),
    Shape(
        r#"pub struct A; mod far { type Other = super::A; impl Drop for Other { fn drop(&mut self) { print!("t") } } }"#,
        "let _a = LIB HERE::A;",
        "t",
    ),
    Shape(
        r#"pub struct A; pub struct Key; pub trait Has { type It; } impl Has for Key { type It = A; }
        mod far { impl std::ops::Not for <super::Key as super::Has>::It { type Output = (); fn not(self) { print!("p") } } }"#,
        "!LIB HERE::A;",
        "p",
    ),
    Shape(
        r#"pub struct A; mod own { pub struct Drop; } macro_rules! inner { ($t:ident, $r:ident) => { impl $r for $t { fn drop(&mut self) { print!("n") } } } }
        macro_rules! outer { () => { inner!(A, Drop); } } mod far { use super::A; outer!(); }"#,
        "let _a = LIB HERE::A;",
        "n",
    ),
    Shape(
        r#"mod far { #[unsafe(no_mangle)] extern "C" fn linked_NN() -> u8 { 4 } }"#,
        r#"unsafe extern "C" { fn linked_NN() -> u8; } print!("{}", unsafe { linked_NN() });"#,
        "4",
    ),
    Shape(
        r#"pub trait Size { fn len(self) -> usize where Self: Sized { 9 } } impl Size for Vec<u8> {}
        pub mod prelude { pub use super::Size as _; }"#,
        r#"use LIB HERE::prelude::*; print!("{}", vec![1u8].len());"#,
        "9",
    ),
    Shape(
        r#"pub struct A; impl A { pub fn write_fmt(&self, _: std::fmt::Arguments) { print!("w") } }"#,
        r#"write!(LIB HERE::A, "x");"#,
        "w",
    ),
    Shape(
        r#"pub trait Mark { fn mark(); } impl Mark for u8 { fn mark() {} } pub struct W<T>(pub T);
        pub trait Near { fn tell(&self) -> u8 { 1 } } impl<T: Mark> Near for W<T> {}
        pub trait Far { fn tell(&self) -> u8 { 2 } } impl<T> Far for &W<T> {}"#,
        r#"use LIB HERE::{Far, Near, W}; print!("{}{}", (&W(0u8)).tell(), (&W(0u16)).tell());"#,
        "12",
    ),
    Shape(
        r#"const WIDTH: usize = 2; static NAME: &str = "s"; pub fn f() -> String { format!("{NAME:>WIDTH$}") }"#,
        r#"print!("{}", LIB HERE::f());"#,
        " s",
    ),
    Shape(
        r#"pub struct A; mod far { struct Z; const _: () = { type Z = super::A; impl Drop for Z { fn drop(&mut self) { print!("z") } } }; }"#,
        "let _a = LIB HERE::A;",
        "z",
    ),
    Shape(
        r#"pub struct A; macro_rules! imp { () => { const _: () = { use $crate HERE::A; impl Drop for A { fn drop(&mut self) { print!("u") } } }; } }
        mod far { struct A; imp!(); }"#,
        "let _a = LIB HERE::A;",
        "u",
    ),
    Shape(
        r#"pub struct A<T>(pub T);
        mod far { struct T; macro_rules! imp { ($g:ident) => { impl<$g> Drop for super::A<T> { fn drop(&mut self) { print!("g") } } } } imp!(T); }"#,
        "let _a = LIB HERE::A(0);",
        "g",
    ),
    // Names that could bind differently.
    Shape(
        r#"macro_rules! make { ($n:ident) => { #[macro_export] macro_rules! $n { () => { (crate::MODULUS, cfg!(feature = "local")) } } } } make!(made_NN);"#,
        r#"print!("{:?}", LIB::made_NN!());"#,
        "(7, false)",
    ),
    Shape(
        "#[macro_export] macro_rules! n_NN { () => { 1 } } pub fn f() -> u8 { let a = n_NN!(); macro_rules! n_NN { () => { 2 } } a + n_NN!() }",
        r#"print!("{}", LIB HERE::f());"#,
        "3",
    ),
    Shape(
        "#[macro_export] macro_rules! define_NN { () => { pub(crate) fn min(a: u8, _: u8) -> u8 { a } } } define_NN!(); pub fn five() -> u8 { min(5, 1) }",
        r#"use LIB HERE::*; use std::cmp::*; print!("{}", min(five(), 3));"#,
        "3",
    ),
    Shape(
        "pub const M: u8 = 100; #[macro_export] macro_rules! rem_NN { ($x:expr) => { $x % crate::MODULUS } }",
        r#"print!("{}", LIB::rem_NN!(23));"#,
        "2",
    ),
    Shape(
        "pub const M: u8 = 5; #[macro_export] macro_rules! own_NN { () => { crate HERE::M } } pub fn f() -> u8 { own_NN!() }",
        r#"print!("{}", LIB HERE::f());"#,
        "5",
    ),
    Shape(
        "pub(crate) fn max(a: u8, _: u8) -> u8 { a } pub fn one() -> u8 { max(1, 5) }",
        r#"use LIB HERE::*; use std::cmp::*; print!("{}", max(one(), 3));"#,
        "3",
    ),
    Shape(
        "pub struct A; impl A { pub(crate) fn get(&self) -> u8 { 1 } }",
        r#"trait Get { fn get(&self) -> u8 { 2 } } impl Get for LIB HERE::A {} print!("{}", LIB HERE::A.get());"#,
        "2",
    ),
    Shape(
        r#"#[macro_export] macro_rules! level_NN { () => { if cfg!(feature = "local") { 1 } else { 2 } } }
        macro_rules! private { () => { cfg!(feature = "local") } } pub fn f() -> bool { private!() }"#,
        r#"print!("{}{}", LIB::level_NN!(), LIB HERE::f());"#,
        "2true",
    ),
    Shape(
        "pub fn f() -> &'static str { concat!(1, 2) }",
        r#"print!("{}{}", concat!(3), LIB HERE::f());"#,
        "mine12",
    ),
    Shape(
        "macro_rules! two_NN { () => { 1 } } pub fn a() -> u8 { two_NN!() }
        pub mod later { #[macro_export] macro_rules! two_NN { () => { 2 } } pub fn b() -> u8 { two_NN!() } }",
        r#"print!("{}{}{}", LIB HERE::a(), LIB HERE::later::b(), LIB::two_NN!());"#,
        "122",
    ),
    Shape(
        "pub(in crate) fn max(a: u8, _: u8) -> u8 { a } pub fn one() -> u8 { max(1, 5) }",
        r#"use std::cmp::max; { use LIB HERE::*; print!("{}{}", one(), max(1, 5)); }"#,
        "15",
    ),
    Shape(
        "pub fn f() -> u8 { 1 }",
        r#"{ mod LIB { pub use std::cmp::max; } print!("{}", LIB::max(2, 3)); } print!("{}", LIB HERE::f());"#,
        "31",
    ),
    Shape(
        "pub const N: u8 = 1; macro_rules! from { ($($root:tt)*) => { $($root)* HERE::N } } pub fn f() -> u8 { from!(crate) }",
        r#"print!("{}", LIB HERE::f());"#,
        "1",
    ),
    Shape(
        "macro_rules! text { ($(#[doc = $d:literal])* $n:ident) => { pub const $n: &str = concat!($($d),*); } } text!(/**a*/ A);",
        r#"print!("{}", LIB HERE::A);"#,
        "a",
    ),
    // Valid code that is easily refused.
    Shape(
        "pub fn f() -> f32 { match 2. as f32 { 2. if true => 1. / 2., _ => 0. } }",
        r#"print!("{}", LIB HERE::f());"#,
        "0.5",
    ),
    Shape(
        "pub fn nine() -> u8 { 9 }",
        r#"macro_rules! from { ($k:ident) => { $k HERE::nine() } } print!("{}", from!(LIB));"#,
        "9",
    ),
    Shape(
        "macro_rules! told { (#[$d:meta] $f:ident) => { #[$d] pub fn $f() -> u8 { 1 } } } told!(/** One. */ one);",
        r#"print!("{}", LIB HERE::one());"#,
        "1",
    ),
    Shape(
        "pub fn one() -> u8 { 1 }",
        r#"use ::LIB HERE::one; print!("{}", one() + ::LIB HERE::one());"#,
        "2",
    ),
    Shape(
        "#[cfg(debug_assertions)] #[macro_export] macro_rules! trace_NN { () => { 1 } }
        #[cfg(not(debug_assertions))] #[macro_export] macro_rules! trace_NN { () => { 2 } }
        #[cfg(debug_assertions)] mod debug { #[macro_export] macro_rules! only_NN { () => {} } }",
        r#"use LIB::*; #[cfg(debug_assertions)] only_NN!(); print!("{}", trace_NN!());"#,
        "2",
    ),
    Shape(
        "pub fn seven() -> u8 { 7 } pub mod deep { pub fn eight() -> u8 { 8 } }
        #[macro_export] macro_rules! call_NN { ($f:ident) => { $crate HERE::$f() }; ($m:ident .) => { $crate HERE::$m::eight() } }",
        r#"print!("{}{}", LIB::call_NN!(seven), LIB::call_NN!(deep .));"#,
        "78",
    ),
    Shape(
        "macro_rules! make { ($n:ident, $v:expr) => { #[macro_export] macro_rules! $n { () => { $v } } } } make!(five_NN, 5);",
        r#"use LIB::five_NN; print!("{}{}", LIB::five_NN!(), five_NN!());"#,
        "55",
    ),
    Shape(
        "#[macro_export] macro_rules! one_NN { () => { 1 } } macro_rules! apply { ($m:ident) => { $m!() + one_NN!() } }
        pub mod deep { pub fn f() -> u8 { apply!(one_NN) } }",
        r#"print!("{}", LIB HERE::deep::f());"#,
        "2",
    ),
    Shape(
        "#[macro_export(local_inner_macros)] macro_rules! outer_NN { () => { inner_NN!() } }
        #[macro_export] macro_rules! inner_NN { () => { 6 } } pub use inner_NN as again;",
        r#"print!("{}{}", LIB::outer_NN!(), LIB HERE::again!());"#,
        "66",
    ),
    Shape(
        "macro_rules! define { ($t:ident, $f:ident) => { pub struct $t; impl $t { pub fn $f() -> u8 { 3 } } } } define!(Made, three);
        thread_local!(pub static CELL: u8 = 4);",
        r#"print!("{}{}", LIB HERE::Made::three(), LIB HERE::CELL.with(|cell| *cell));"#,
        "34",
    ),
    Shape(
        "macro_rules! count { () => { 0 }; ($h:tt $($t:tt)*) => { 1 + count!($($t)*) } }
        macro_rules! twice { ($m:ident [] $($t:tt)*) => { $m!($($t)*) }; ($m:ident [$h:tt $($r:tt)*] $($t:tt)*) => { twice!($m [$($r)*] $($t)* $($t)*) } }
        pub fn f() -> u32 { twice!(count [x x x x x x x] x) }",
        r#"print!("{}", LIB HERE::f());"#,
        "128",
    ),
    Shape(
        "macro_rules! quote { ($($t:tt)*) => { stringify!($($t)*) } } pub fn f() -> &'static str { quote!(a + b - -c) }
        pub enum Way { Up } pub mod ways { pub use super::Way::*; pub use std::iter::*; }",
        r#"use LIB HERE::ways; let _ = (ways::Up, ways::empty::<u8>()); print!("{}", LIB HERE::f());"#,
        "a + b - -c",
    ),
];

const LIBRARIES: [&str; 2] = ["algo", "extra"];

/// A workspace of `shapes`, each in a library and at a depth that `rng` picks.
fn workspace(shapes: &[&Shape], rng: &mut Rng) -> Workspace {
    let start = "#![recursion_limit = \"512\"]\npub fn never_used() {}\n";
    let mut libraries = [start.to_owned(), start.to_owned()];
    let mut main = String::from("const MODULUS: u8 = 7;\n");
    main += "macro_rules! concat { ($($t:tt)*) => { \"mine\" } }\n";
    let (mut calls, mut expected) = (String::new(), String::new());
    for (n, Shape(library, solution, output)) in shapes.iter().enumerate() {
        let (which, depth) = (rng.usize(..2), rng.usize(1..=2));
        let fill = |code: &str| {
            let here = format!("::m{n}").repeat(depth);
            let code = code.replace(" HERE", &here).replace("NN", &n.to_string());
            code.replace("LIB", LIBRARIES[which])
        };
        let (open, close) = (format!("pub mod m{n} {{\n").repeat(depth), "}".repeat(depth));
        writeln!(libraries[which], "{open}{}\n{close}", fill(library)).unwrap();
        let function = format!("pub fn f{n}() {{ {} }}", fill(solution));
        match rng.bool() {
            true => writeln!(main, "{function}").unwrap(),
            false => writeln!(main, "mod s{n} {{ {function} }} use s{n}::f{n};").unwrap(),
        }
        write!(calls, "f{n}(); println!(); ").unwrap();
        writeln!(expected, "{output}").unwrap();
    }

    let workspace = Workspace::new("");
    workspace.write("app/src/main.rs", format!("#![allow(unused)]\n{main}fn main() {{ {calls} }}"));
    let mut dependencies = String::new();
    for (name, code) in LIBRARIES.iter().zip(libraries) {
        let edition = ["2021", "2024"][rng.usize(..2)];
        workspace.package_in(edition, name, "[features]\nlocal = []");
        workspace.write(&format!("{name}/src/lib.rs"), code);
        writeln!(dependencies, "{name} = {{ path = \"../{name}\", features = [\"local\"] }}")
            .unwrap();
    }
    workspace.package_in(["2021", "2024"][rng.usize(..2)], "app", &dependencies);
    workspace.case("1", "", &expected);
    workspace
}

/// The crate and the bundle both print what the shapes say, and the bundle was pruned.
fn check(workspace: &Workspace, options: &[&str]) {
    let minified = if options.contains(&"--minify") { "minified" } else { "bytes" };
    let result = predicates::str::contains(format!("{minified}; it passes 1 case"));
    let run = workspace.bundle(options).success().stderr(result);
    assert_lacks(&stdout(run), "never_used");
}

#[test]
fn all_shapes_at_once_behave_as_in_the_crate() {
    let workspace = workspace(&Vec::from_iter(SHAPES), &mut Rng::with_seed(0));
    for options in [&[][..], &["--minify"]] {
        check(&workspace, options);
    }
}

#[test]
fn mixtures_of_shapes_behave_as_in_the_crate() {
    let seeds = std::env::var("BUNDLE_SEEDS").map_or(6, |count| count.parse().unwrap());
    for seed in 1..=seeds {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let count = rng.usize(3..12);
        let shapes: Vec<&Shape> = (0..count).map(|_| &SHAPES[rng.usize(..SHAPES.len())]).collect();
        let options = [&[][..], &["--minify"], &["--edition", "2024"]][rng.usize(..3)];
        check(&workspace(&shapes, &mut rng), options);
    }
}

#[test]
fn an_impl_that_never_runs_stays_if_it_decides_a_constant() {
    let shape = Shape(
        "pub struct W<T>(pub T); pub trait Far { const N: u8 = 2; } impl<T> Far for W<T> {}
        pub trait Mark { fn mark(); } impl Mark for u8 { fn mark() {} }
        impl<T: Mark> W<T> { pub const N: u8 = 1; }",
        r#"use LIB HERE::*; print!("{}", W::<u8>::N);"#,
        "1",
    );
    check(&workspace(&[&shape], &mut Rng::with_seed(0)), &["--minify"]);
}

#[test]
fn macros_of_one_name_stay_apart() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
mod inner { use extra::which; pub fn f() -> u8 { which!() } }
use algo::which;
fn main() { println!("{}{} {:?} {:?}", which!(), inner::f(), vec![1], extra::plain()); }
--- algo/src/lib.rs
#[macro_export] macro_rules! which { () => { 1 } }
#[macro_export] macro_rules! vec { ($($t:tt)*) => { "leaked" } }
--- extra/src/lib.rs
#[macro_export] macro_rules! which { () => { 2 } }
pub fn plain() -> Vec<u8> { vec![3] }"#,
    );
    workspace.package("app", "algo.path = \"../algo\"\nextra.path = \"../extra\"");
    workspace.package("extra", "");
    workspace.prints("12 [1] [3]\n");
}

#[test]
fn a_module_that_a_glob_brings_hides_a_library_of_its_name() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
#![forbid(unsafe_code)]
mod own { pub mod algo { pub const N: u8 = 1; } }
mod inner { use crate::own::*; pub const N: u8 = algo::N; }
fn main() { println!("{}{}", inner::N, algo::N); }
--- algo/src/lib.rs
pub const N: u8 = unsafe { 2u8.unchecked_add(0) };"#,
    );
    workspace.prints("12\n");
}

#[test]
fn a_macro_that_means_two_things_is_refused() {
    for (body, cause) in
        [("crate::N", "write `$crate`"), ("cfg!(feature = \"on\") as u8", "features")]
    {
        let workspace = Workspace::new(&format!(
            "
--- app/src/main.rs
const N: u8 = 0;
fn main() {{ println!(\"{{}}\", N + algo::get!() + algo::f()); }}
--- algo/src/lib.rs
const N: u8 = 1;
#[macro_export] macro_rules! get {{ () => {{ {body} }} }}
pub fn f() -> u8 {{ N + get!() }}"
        ));
        workspace.package("algo", "[features]\ndefault = [\"on\"]\non = []");
        workspace.bundle(&[]).code(2).stdout("").stderr(predicates::str::contains(cause));
    }
}

#[test]
fn a_function_may_have_the_name_of_a_library() {
    let workspace = Workspace::new(
        r#"
--- app/src/main.rs
fn algo() -> u8 { algo::two() }
fn main() { println!("{}", algo()); }
--- algo/src/lib.rs
pub fn two() -> u8 { crate::one() + 1 }
pub fn one() -> u8 { 1 }"#,
    );
    workspace.prints("2\n");
}
