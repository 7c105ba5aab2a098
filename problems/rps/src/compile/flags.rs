//! The compiler's flags. The build script uses them too.

pub const COMMON: &[&str] = &[
    "-fPIC",
    "-fdiagnostics-color=never",
    // The same arithmetic on every platform, and no surprises from a beginner's undefined acts.
    "-fsigned-char",
    "-ffp-contract=off",
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fno-delete-null-pointer-checks",
    "-fno-builtin-malloc",
    "-fno-builtin-calloc",
    // The object's symbols must be the ones that the student wrote.
    "-fno-common",
    "-fno-lto",
    "-fgnu89-inline",
    "-fno-stack-protector",
    "-U_FORTIFY_SOURCE",
    "-D_FORTIFY_SOURCE=0",
    // Old-style C, which gcc 14 and clang 16 refuse by default.
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-error=return-type",
];

/// Those that not every compiler knows. The first makes a forgotten initialisation repeatable.
pub const OPTIONAL: &[&str] = &["-ftrivial-auto-var-init=zero", "-Wno-error=return-mismatch"];

/// For code that defines the library's own functions.
pub const RUNTIME: &[&str] = &["-O1", "-w", "-fno-builtin", "-fvisibility=hidden"];

/// For a loadable library in which every symbol is accounted for.
pub const LINK: &[&str] = match cfg!(target_os = "macos") {
    true => &["-dynamiclib"],
    false => &["-shared", "-nostartfiles", "-Wl,-z,defs", "-lm"],
};
