//! Keeps what `cargo run` put in the runner's environment away from its children.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::system::{LIBRARY_PATH, executable_at};

/// Variables about the runner's own package. Inherited by cargo, they cause rebuilds.
const OWN_PACKAGE: [&str; 5] =
    ["CARGO_MANIFEST_", "CARGO_PKG_", "CARGO_BIN_", "CARGO_CRATE_", "CARGO_PRIMARY_"];

/// The cargo that started the runner, else the one on the path, to be run in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).env("CARGO_TERM_COLOR", "never");
    if env::consts::OS == "windows" {
        // With MSVC, cargo gives two crates' binaries of one name the same file, even in `deps`,
        // so each would be built again after the other. This makes it add its usual hash.
        cargo.env("__CARGO_DEFAULT_LIB_METADATA", "runner");
    }
    cargo
}

/// The files that configure a cargo which runs in `folder`.
pub fn cargo_configuration(folder: &Path) -> Vec<PathBuf> {
    let mut places = Vec::from_iter(folder.ancestors().map(|folder| folder.join(".cargo")));
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    places.extend(cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo"))));
    let files = places.iter().flat_map(|place| [place.join("config"), place.join("config.toml")]);
    files.filter(|file| file.is_file()).collect()
}

/// What the user typed to start the runner. PowerShell puts the whole path in place of that.
pub fn own_name() -> OsString {
    let given = PathBuf::from(env::args_os().next().unwrap_or_default());
    let name = given.file_stem().unwrap_or_default();
    let path = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&path).find_map(|folder| executable_at(&folder.join(name)));
    if given.is_absolute() && found.as_ref() == Some(&given) { name.into() } else { given.into() }
}

/// A command whose environment is that of a program being judged.
pub fn judged(program: impl AsRef<OsStr>) -> Command {
    let mut command = command(program);
    // A backtrace would be charged to the solution; `--checked` asks for one itself.
    command.env_remove("RUST_BACKTRACE").env("RUNNER_JUDGE", "1");
    command
}

/// A command that gets the environment of the user's shell.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        if OWN_PACKAGE.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    // Each folder on this path slows the start of every solution; the user's own must stay.
    if let (Some(cargo), Some(path)) = (env::var_os("CARGO"), env::var_os(LIBRARY_PATH)) {
        let users = env::split_paths(&path).filter(|dir| !added_by_cargo(dir, Path::new(&cargo)));
        match env::join_paths(users) {
            Ok(path) if !path.is_empty() => command.env(LIBRARY_PATH, path),
            _ => command.env_remove(LIBRARY_PATH),
        };
    }
    command
}

/// Whether `cargo run` put this folder on the path of libraries: the runner's own, or Rust's.
fn added_by_cargo(folder: &Path, cargo: &Path) -> bool {
    let target = env::current_exe().ok().and_then(|exe| exe.parent().map(PathBuf::from));
    let rustup_libraries = env::var_os("RUSTUP_TOOLCHAIN").and(cargo.ancestors().nth(2));
    target.is_some_and(|target| folder.starts_with(target))
        || rustup_libraries.is_some_and(|toolchain| folder == toolchain.join("lib"))
        || folder.iter().any(|part| part == "rustlib")
}
