//! What the runner adds to the command of a compiler that it knows.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::languages::Languages;
use super::toolchain::Family;
use crate::base::c_flags;
use crate::model::{Code, Profile, Program, Settings};

/// The variables that list folders of headers.
const HEADER_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
/// The other variables that change what a compiler makes.
const OTHER_VARIABLES: [&str; 15] = [
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "DEVELOPER_DIR",
    "JAVA_HOME",
    "CLASSPATH",
    "JDK_JAVAC_OPTIONS",
    "CGO_ENABLED",
    "GOARCH",
    "GOOS",
    "GOFLAGS",
    "GOPATH",
    "GOWORK",
    "GO111MODULE",
    "SDKROOT",
    "LIBRARY_PATH",
];

/// These come last, so that they override the language's own.
pub fn for_compiler(
    family: Option<Family>,
    profile: Profile,
    include: &[PathBuf],
) -> Vec<OsString> {
    let for_profile = match (family, profile) {
        (Some(Family::Gcc), Profile::Checked) => {
            "-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        }
        (Some(Family::Gcc), Profile::Debug) => "-g -O0",
        (Some(Family::Rustc), Profile::Checked) => "-g -Cdebug-assertions -Coverflow-checks",
        (Some(Family::Rustc), Profile::Debug) => "-g -Copt-level=0",
        _ => "",
    };
    // The JVM ignores TMPDIR, and the sandbox has no /tmp.
    let needs_folder = family == Some(Family::Kotlinc) && env::consts::OS == "linux";
    let for_files = if needs_folder { "-J-Djava.io.tmpdir=." } else { "" };
    let words = [for_profile, for_files].into_iter().flat_map(str::split_whitespace);
    let mut options = Vec::from_iter(words.map(OsString::from));
    for folder in include.iter().filter(|_| family == Some(Family::Gcc)) {
        options.extend(["-I".into(), folder.into()]);
    }
    options
}

/// The user's variables that matter to a compiler, as it needs them in another folder.
pub fn variables(code: &Code) -> Vec<(OsString, OsString)> {
    let mut variables = Vec::new();
    for name in HEADER_VARIABLES.into_iter().chain(OTHER_VARIABLES) {
        let Some(value) = env::var_os(name) else { continue };
        let lists_headers = HEADER_VARIABLES.contains(&name);
        let value = if lists_headers && code.stands_alone {
            OsString::new()
        } else if lists_headers || name == "LIBRARY_PATH" {
            env::join_paths(folders_in(name)).unwrap_or(value)
        } else {
            value
        };
        variables.push((name.into(), value));
    }
    variables
}

/// A folder of headers that the user has named.
pub struct HeaderFolder {
    pub path: PathBuf,
    /// `#include <…>` does not look in it.
    pub is_for_quotes_only: bool,
}

/// The user's folders that are searched when a solution is compiled, in the compiler's order.
pub fn header_folders(solution: &Path, settings: &Settings) -> Vec<HeaderFolder> {
    let Ok(languages) = Languages::new(&settings.languages) else { return Vec::new() };
    let Some(language) = languages.of_file(solution) else { return Vec::new() };
    let words = [language.compile.words(), &settings.compile_flags].concat();
    let flags = c_flags::flags_in(&words);
    let after = |option: &str| {
        let named = flags.iter().filter(|flag| flag.option == option);
        Vec::from_iter(named.map(|flag| PathBuf::from(flag.value)))
    };
    let own_variable = if language.name == "c" { "C_INCLUDE_PATH" } else { "CPLUS_INCLUDE_PATH" };
    let for_all = [
        after("-I"),
        folders_in("CPATH"),
        after("-isystem"),
        folders_in(own_variable),
        after("-idirafter"),
    ];
    let mut folders = Vec::new();
    for (paths, is_for_quotes_only) in [(after("-iquote"), true), (for_all.concat(), false)] {
        folders.extend(paths.into_iter().map(|path| HeaderFolder { path, is_for_quotes_only }));
    }
    folders
}

/// The folders that a variable lists. Relative ones start from where the runner was started.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let list = env::var_os(variable).filter(|list| !list.is_empty());
    list.iter().flat_map(env::split_paths).map(|folder| here.join(folder)).collect()
}

/// Turns on the checks that are chosen when a program starts.
pub fn with_checks(mut program: Program, compiler: Option<Family>) -> Program {
    match compiler {
        // No judge minds a leak.
        Some(Family::Gcc) => program.with_env("ASAN_OPTIONS", "detect_leaks=0"),
        Some(Family::Rustc) => program.with_env("RUST_BACKTRACE", "1"),
        _ if Family::of(&program.path) == Some(Family::Java) => {
            program.args.insert(0, "-enableassertions".into());
            program
        }
        _ => program,
    }
}
