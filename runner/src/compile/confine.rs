//! Works out what a program must be able to read in the sandbox.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::languages::Languages;
use super::request::RunJob;
use super::sources::is_script;
use super::toolchain::{self, Family, Toolchain};
use crate::base::c_flags;
use crate::base::system::NULL_DEVICE;
use crate::model::{Program, Sandbox, Settings};

/// Lets the program read these files and folders, and use these toolchains.
pub fn to(mut program: Program, readable: Vec<PathBuf>, toolchains: &[Toolchain]) -> Program {
    let mut sandbox = Sandbox { readable, ..Sandbox::default() };
    for toolchain in toolchains {
        for part in &toolchain.parts {
            if !sandbox.readable.contains(part) {
                sandbox.readable.push(part.clone());
            }
        }
        if toolchain.family() == Some(Family::Node) {
            // It does not start if it is refused this file.
            program.env.insert(0, ("OPENSSL_CONF".into(), NULL_DEVICE.into()));
        }
        let Some(folder) = toolchain.program.parent() else { continue };
        if sandbox.path.iter().any(|known| known == folder) {
            continue;
        }
        sandbox.path.push(folder.to_owned());
        // Conda's launchers find their programs by this.
        if let Some(prefix) = folder.parent().filter(|prefix| prefix.join("conda-meta").exists()) {
            program.env.insert(0, ("CONDA_PREFIX".into(), prefix.into()));
        }
    }
    // The system's folders go last, as they hold other versions of the same programs.
    sandbox.path.sort_by_key(|folder| folder.starts_with("/usr") || folder.starts_with("/bin"));
    Program { sandbox: Some(sandbox), ..program }
}

/// Lets a program read more, if it is confined.
pub fn allow(program: &mut Program, readable: &[PathBuf]) {
    if let Some(sandbox) = &mut program.sandbox {
        sandbox.readable.extend_from_slice(readable);
    }
}

/// For a program that may start any of them.
pub fn every_toolchain(settings: &Settings, run: RunJob) -> Vec<Toolchain> {
    let mut toolchains = Vec::new();
    for name in Languages::programs(&settings.languages) {
        match toolchain::on_path(name.as_ref(), "".as_ref()).filter(|path| is_the_systems(path)) {
            Some(program) => toolchains.push(Toolchain::at(&program)),
            None => toolchains.extend(found([name.as_str()], run)),
        }
    }
    toolchains
}

/// Such a program needs only folders that every sandbox can read, so it need not be started to ask
/// where its parts are. A script may be a launcher of one elsewhere, and so may rustup's `rustc`.
fn is_the_systems(program: &Path) -> bool {
    let is_in_system =
        |path: &Path| ["/bin", "/usr/bin", "/usr/lib"].iter().any(|own| path.starts_with(own));
    is_in_system(program)
        && fs::canonicalize(program).is_ok_and(|real| is_in_system(&real))
        && !is_script(program)
        && Family::of(program) != Some(Family::Rustc)
}

/// Those of these programs that are installed.
pub fn found<'a>(names: impl IntoIterator<Item = &'a str>, run: RunJob) -> Vec<Toolchain> {
    names.into_iter().filter_map(|name| toolchain::find(name.as_ref(), "", run).ok()).collect()
}

/// The files and folders that the words of a setting name, as in `/a`, `-I/a` and `/a.jar:/b.jar`.
pub fn paths_among(words: &[String]) -> Vec<PathBuf> {
    let flags = c_flags::flags_in(words);
    let paths = flags
        .iter()
        .flat_map(|flag| [flag.value.into()].into_iter().chain(env::split_paths(flag.value)));
    let mut paths =
        Vec::from_iter(paths.filter(|path: &PathBuf| path.is_absolute() && path.exists()));
    paths.dedup();
    paths
}
