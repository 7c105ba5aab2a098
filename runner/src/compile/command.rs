//! Makes a command that was written for one folder work from any other.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::java;
use crate::base::system::executable_at;
use crate::model::Program;

const SCRIPT_EXTENSIONS: [&str; 9] = ["py", "js", "rb", "pl", "sh", "php", "lua", "jar", "java"];

/// Finds the program, and makes absolute each argument that names something in `base`.
/// The names in `local` are files of the working folder, and stay as they are.
pub fn resolve(words: &[impl AsRef<OsStr>], base: &Path, local: &[&str]) -> Result<Program> {
    let (name, args) = words.split_first().context("the command is empty")?;
    let name = Path::new(name);

    // An interpreter's complaint about a missing script would pass for the script's own exit.
    let mut operands = args.iter().map(Path::new);
    if let Some(script) = operands.find(|arg| !arg.to_string_lossy().starts_with('-'))
        && script.extension().is_some_and(|found| SCRIPT_EXTENSIONS.iter().any(|e| found == *e))
        && !script.to_string_lossy().contains(' ')
    {
        ensure!(base.join(script).exists(), "no such file: {}", script.display());
    }

    let args = args.iter().map(|arg| anchor(arg.as_ref(), base, local));
    let program = Program::new(find_program(name, base)?).with_args(args);
    Ok(java::with_class_path(program, base))
}

fn find_program(name: &Path, base: &Path) -> Result<PathBuf> {
    if name.parent() == Some(Path::new("")) {
        let path = env::var_os("PATH").unwrap_or_default();
        let mut candidates = env::split_paths(&path).map(|folder| base.join(folder).join(name));
        if let Some(found) = candidates.find_map(|candidate| executable_at(&candidate)) {
            return Ok(found);
        }
    }
    if let Some(found) = executable_at(&base.join(name)) {
        return Ok(found.components().collect());
    }
    match base.join(name) {
        found if found.is_file() => bail!(
            "{} is not executable; compile it, or put its interpreter before it",
            name.display()
        ),
        _ if name.to_string_lossy().contains(' ') => {
            bail!("no such program: {name:?}; do not quote a command with its arguments")
        }
        _ => bail!("no such program: {}", name.display()),
    }
}

/// Anchors a path, the value of `--flag=path`, or a list `path:path`, if it exists in `base`.
pub fn anchor(word: &OsStr, base: &Path, local: &[&str]) -> OsString {
    let existing = |path: &OsStr| {
        let anchored = base.join(path);
        // Java reads `lib/*` as every archive in `lib`.
        let exists = anchored.exists()
            || (path != "*" && anchored.ends_with("*") && anchored.parent()?.is_dir());
        let is_local = local.iter().any(|name| path == *name);
        (exists && !path.is_empty() && !is_local).then(|| anchored.into_os_string())
    };
    let in_parts = || {
        let text = word.to_str()?;
        let value_at = if text.starts_with('-') { text.find('=')? + 1 } else { 0 };
        let paths = text[value_at..].split(':').map(|path| existing(path.as_ref()));
        let mut anchored = OsString::from(&text[..value_at]);
        anchored.push(paths.collect::<Option<Vec<_>>>()?.join(OsStr::new(":")));
        Some(anchored)
    };
    existing(word).or_else(in_parts).unwrap_or_else(|| word.to_owned())
}
