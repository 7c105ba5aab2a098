//! Makes the paths among a command's arguments absolute, since each case runs in an empty folder.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::toolchain::is_bare;

pub struct Anchor<'a> {
    /// The folder that the command was written for.
    pub base: &'a Path,
    /// Files of the working folder, whose names stay as they are.
    pub local: &'a [&'a str],
    /// The program takes this argument for a path, so a plain word may name a folder. Otherwise
    /// only `./word` or `word/` does.
    pub takes_path: bool,
}

/// An argument of a program about which nothing is known.
pub fn argument(word: &OsStr, base: &Path) -> OsString {
    Anchor { base, local: &[], takes_path: false }.apply(word)
}

impl Anchor<'_> {
    /// Anchors a path, the value of `--flag=path`, or a list `path:path`, if it exists.
    pub fn apply(&self, word: &OsStr) -> OsString {
        let whole = self.existing(word.as_ref()).map(PathBuf::into_os_string);
        whole.or_else(|| self.in_parts(word.to_str()?)).unwrap_or_else(|| word.to_owned())
    }

    fn in_parts(&self, word: &str) -> Option<OsString> {
        let (flag, list) =
            word.split_at(if word.starts_with('-') { word.find('=')? + 1 } else { 0 });
        let paths = env::split_paths(list).map(|path| self.existing(&path));
        let mut anchored = OsString::from(flag);
        anchored.push(env::join_paths(paths.collect::<Option<Vec<_>>>()?).ok()?);
        Some(anchored)
    }

    fn existing(&self, path: &Path) -> Option<PathBuf> {
        if path == "" || self.local.iter().any(|name| path == *name) {
            return None;
        }
        let anchored = self.base.join(path);
        let exists = if anchored.is_dir() {
            self.takes_path || !is_bare(path) || path == "." || path == ".."
        } else {
            // Java reads `lib/*` as every archive in `lib`.
            let is_wildcard = path != "*" && anchored.ends_with("*") && anchored.parent()?.is_dir();
            anchored.exists() || is_wildcard
        };
        exists.then_some(anchored)
    }
}
