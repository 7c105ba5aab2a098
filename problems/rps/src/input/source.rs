//! A player's C source, from a file or built in.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::{suggest, text};
use crate::house;
use crate::rejection::Rejection;

#[derive(Clone, Debug)]
pub struct Source {
    /// The file's name without its folder.
    pub file: String,
    pub login: String,
    /// `None` if it is built in.
    pub path: Option<PathBuf>,
    pub text: Result<String, Rejection>,
}

impl Source {
    pub fn built_in((name, text): (&str, &str)) -> Self {
        Self { file: format!("{name}.c"), login: name.into(), path: None, text: Ok(text.into()) }
    }

    /// A file that cannot be read is rejected like any other.
    pub fn read(path: &Path) -> Self {
        // Opening a pipe would wait for ever.
        let text = match path.is_file() {
            true => text::read_file(path).map_err(|error| format!("cannot be read: {error}")),
            false => Err("cannot be read: it is not a regular file".into()),
        };
        Self {
            file: readable(path.file_name()),
            login: readable(path.file_stem()).trim().to_owned(),
            path: Some(path.to_owned()),
            text: text.map_err(Rejection::because),
        }
    }

    /// A file that the user named, and which must therefore be there.
    pub fn named(path: &Path) -> Result<Self> {
        ensure!(path.exists(), "there is no file {}", path.display());
        ensure!(!path.is_dir(), "{} is a folder; expected a C file", path.display());
        Ok(Self::read(path))
    }

    pub fn is_built_in(&self) -> bool {
        self.path.is_none()
    }

    /// Whose its functions are in a class's tournament. Built-in ones belong to the house.
    pub fn owner(&self) -> Option<&str> {
        (!self.is_built_in()).then_some(&self.login)
    }

    pub fn is(&self, other: &Self) -> bool {
        (&self.path, &self.file) == (&other.path, &other.file)
    }

    /// The folder that its own headers are in.
    pub fn home(&self) -> Option<&Path> {
        let parent = self.path.as_deref()?.parent()?;
        Some(if parent.as_os_str().is_empty() { Path::new(".") } else { parent })
    }
}

/// A file's name as text. Names out of old archives are often in Latin-1.
pub fn readable(name: Option<&OsStr>) -> String {
    text::utf8_or_latin1(name.unwrap_or_default().as_encoded_bytes())
}

pub fn is_c_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("c"))
}

/// A PLAYER as users give it: a built-in name, `FILE.c` or `FILE.c:FUNCTION`.
#[derive(Clone, Debug)]
pub struct PlayerSpec {
    pub source: Source,
    pub function: Option<String>,
}

impl PlayerSpec {
    pub fn parse(spec: &str) -> Result<Self> {
        let (file, function) = match spec.rsplit_once(':') {
            Some((file, function)) if is_c_file(file.as_ref()) => (file, Some(function.into())),
            _ => (spec, None),
        };
        if is_c_file(file.as_ref()) {
            return Ok(Self { source: Source::named(file.as_ref())?, function });
        }
        let Some(player) = house::find(spec) else {
            let (found, hint) = (text::quote(spec), suggest(spec, house::names()));
            bail!("found {found}, expected FILE.c, FILE.c:FUNCTION or a built-in player; {hint}");
        };
        Ok(Self { source: Source::built_in(player), function: None })
    }
}
