//! Makes a command that was written for one folder work from any other.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::toolchain::{Family, is_bare, on_path};
use crate::base::system::executable_at;
use crate::model::Program;

const SCRIPT_EXTENSIONS: [&str; 10] =
    ["py", "js", "rb", "pl", "sh", "tcl", "php", "lua", "jar", "java"];
const JAVA_PATH_OPTIONS: [&str; 5] = ["-cp", "-classpath", "--class-path", "-p", "--module-path"];

/// Finds the program, and makes absolute each argument that is the path of something in `base`.
/// The names in `local` are files of the working folder, and stay as they are.
pub fn resolve(words: &[impl AsRef<OsStr>], base: &Path, local: &[&str]) -> Result<Program> {
    let words = Vec::from_iter(words.iter().map(AsRef::as_ref));
    let (name, args) = words.split_first().context("the command is empty")?;
    let family = Family::of(name);
    let is_python = matches!(family, Some(Family::Python | Family::PyPy));
    let operand = args.iter().position(|arg| !arg.as_encoded_bytes().starts_with(b"-"));
    let module = operand.filter(|&at| is_python && words[at] == "-m");

    // An interpreter's complaint about a missing script would pass for the script's own exit.
    if let Some(script) = operand.filter(|_| module.is_none()).map(|at| Path::new(args[at]))
        && script.extension().is_some_and(|found| SCRIPT_EXTENSIONS.iter().any(|e| found == *e))
        && !script.to_string_lossy().contains(' ')
    {
        ensure!(base.join(script).exists(), "no such file: {}", script.display());
    }

    let anchored = args.iter().enumerate().map(|(at, &arg)| {
        let option = arg.to_str().and_then(|arg| arg.split_once('=')).map(|parts| parts.0.as_ref());
        let is_path = match family {
            Some(Family::Java) => {
                JAVA_PATH_OPTIONS.iter().any(|known| option.unwrap_or(words[at]) == *known)
            }
            Some(Family::Python | Family::PyPy | Family::Node) => operand == Some(at),
            _ => false,
        };
        match module == Some(at) {
            true => arg.to_owned(),
            false => anchor_as(arg, base, local, is_path),
        }
    });
    let program = Program::new(find_program(name.as_ref(), base)?).with_args(anchored);

    // `java Main` and `python3 -m sol` would look in the case's own folder.
    Ok(if family == Some(Family::Java) && env::var_os("CLASSPATH").is_none() {
        program.with_env("CLASSPATH", base)
    } else if module.is_some() || (is_python && args.first().is_some_and(is_joined_module)) {
        let own = env::var_os("PYTHONPATH");
        let folders = [base.to_owned()].into_iter().chain(own.iter().flat_map(env::split_paths));
        program.with_env("PYTHONPATH", env::join_paths(folders)?)
    } else {
        program
    })
}

/// `-msol`
fn is_joined_module(arg: &&OsStr) -> bool {
    arg.as_encoded_bytes().starts_with(b"-m")
}

fn find_program(name: &Path, base: &Path) -> Result<PathBuf> {
    let path = base.join(name);
    match on_path(name, base).or_else(|| executable_at(&path)) {
        Some(found) => Ok(found.components().collect()),
        None if path.is_file() => bail!(
            "{} is not executable; compile it, or put its interpreter before it",
            name.display()
        ),
        None if name.to_string_lossy().contains(' ') => {
            bail!("no such program: {name:?}; do not quote a command with its arguments")
        }
        None => bail!("no such program: {}", name.display()),
    }
}

/// Anchors a path, the value of `--flag=path`, or a list `path:path`, if it exists in `base`.
/// A plain word that a folder happens to share is not a path, unlike `./word` or `word/`.
pub fn anchor(word: &OsStr, base: &Path, local: &[&str]) -> OsString {
    anchor_as(word, base, local, false)
}

fn anchor_as(word: &OsStr, base: &Path, local: &[&str], is_path: bool) -> OsString {
    let existing = |path: &Path| {
        let anchored = base.join(path);
        let is_path = is_path || !is_bare(path) || path == "." || path == "..";
        // Java reads `lib/*` as every archive in `lib`.
        let exists = (anchored.exists() && (is_path || !anchored.is_dir()))
            || (path != "*" && anchored.ends_with("*") && anchored.parent()?.is_dir());
        let is_local = local.iter().any(|name| path == *name);
        (exists && path != "" && !is_local).then(|| anchored.into_os_string())
    };
    let in_parts = || {
        let text = word.to_str()?;
        let value_at = if text.starts_with('-') { text.find('=')? + 1 } else { 0 };
        let paths = env::split_paths(&text[value_at..]).map(|path| existing(&path));
        let mut anchored = OsString::from(&text[..value_at]);
        anchored.push(env::join_paths(paths.collect::<Option<Vec<_>>>()?).ok()?);
        Some(anchored)
    };
    existing(word.as_ref()).or_else(in_parts).unwrap_or_else(|| word.to_owned())
}
