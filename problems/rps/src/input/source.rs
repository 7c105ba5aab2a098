//! A player's C source, from a file or built in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::files::{self, File};
use super::names::{self, FileKind, Participant};
use super::{suggest, text};
use crate::house;
use crate::language::{Language, Message, message};
use crate::login::fold;
use crate::rejection::Rejection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Student,
    Teacher,
    BuiltIn,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// Its name in reports: its path within the class.
    pub file: String,
    /// What its entries are named after.
    pub login: String,
    /// Whom it is graded under. That is the login, unless a classmate's file has the same.
    pub owner: String,
    pub author: Author,
    pub participant: Option<Participant>,
    /// `None` if it is built in or out of a zip.
    pub path: Option<PathBuf>,
    pub text: Result<String, Rejection>,
    /// Those that it may include.
    pub headers: Vec<File>,
    /// The student's other files, if all are rejected because any of them may be the one meant.
    pub twins: Vec<String>,
    /// What its owner should know of how it was chosen.
    pub notes: Vec<Message>,
}

impl Source {
    pub fn new(file: &str, login: &str, text: Result<String, Rejection>) -> Self {
        Self {
            file: file.into(),
            login: login.into(),
            owner: login.into(),
            author: Author::Student,
            participant: None,
            path: None,
            text,
            headers: Vec::new(),
            twins: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn built_in((name, text): (&str, &str)) -> Self {
        Self { author: Author::BuiltIn, ..Self::new(&format!("{name}.c"), name, Ok(text.into())) }
    }

    /// A file that cannot be read is rejected like any other.
    pub fn read(file: &File) -> Self {
        let unreadable =
            |why| Rejection::because(message!("cannot be read: {}", "no se puede leer: {}", why));
        let name = names::split_moodle(file.name()).map_or(file.name(), |(_, name)| name);
        let (login, _) = names::split_source(name);
        let path = file.disk_path().map(Path::to_owned);
        Self { path, ..Self::new(file.name(), login, file.text().map_err(unreadable)) }
    }

    /// A file that the user named, and which must therefore be there.
    pub fn named(path: &Path, language: Language) -> Result<Self> {
        let name = path.display();
        let absent = message!("there is no file {name}", "no existe el archivo {name}");
        ensure!(path.exists(), "{}", absent.get(language));
        let folder = message!(
            "{name} is a folder; expected a C file",
            "{name} es una carpeta; se esperaba un archivo de C"
        );
        ensure!(!path.is_dir(), "{}", folder.get(language));
        let beside =
            files::list(&std::path::absolute(path)?.with_file_name("")).unwrap_or_default();
        let beside = beside.iter().map(|path| File::on_disk(path));
        let headers = beside.filter(|file| FileKind::of(file.name()) == FileKind::Header).collect();
        Ok(Self { headers, ..Self::read(&File::on_disk(path)) })
    }

    /// What `--house` names: a C file, a folder of them, or a built-in player.
    pub fn house(path: &Path) -> Result<Vec<Self>> {
        if let Some(player) = path.to_str().filter(|_| !path.exists()).and_then(find_built_in) {
            return Ok(vec![player]);
        }
        let mut paths = vec![path.to_owned()];
        if path.is_dir() {
            paths = files::list(path).with_context(|| format!("cannot read {}", path.display()))?;
            paths.retain(|path| {
                is_source_file(path) && !files::is_hidden(File::on_disk(path).name())
            });
            ensure!(!paths.is_empty(), "{} has no .c files for the house", path.display());
        }
        let read = |path: &PathBuf| {
            Ok(Self { author: Author::Teacher, ..Self::named(path, Language::English)? })
        };
        paths.iter().map(read).collect()
    }

    pub fn is_built_in(&self) -> bool {
        self.author == Author::BuiltIn
    }

    pub fn is_cpp(&self) -> bool {
        FileKind::of(&self.file) == FileKind::Cpp
    }

    /// Who gets a grade for it.
    pub fn student(&self) -> Option<&str> {
        (self.author == Author::Student).then_some(&self.owner)
    }

    pub fn is(&self, other: &Self) -> bool {
        (&self.path, &self.file) == (&other.path, &other.file)
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        (&self.login, &self.text) == (&other.login, &other.text)
    }

    /// The files on disk that it is made of.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.path.as_deref().into_iter().chain(self.headers.iter().filter_map(File::disk_path))
    }
}

pub fn is_source_file(path: &Path) -> bool {
    FileKind::of(&path.to_string_lossy()).is_source()
}

fn find_built_in(name: &str) -> Option<Source> {
    house::all().find(|(known, _)| fold(known) == fold(name)).map(Source::built_in)
}

/// A PLAYER as users give it: a built-in name, `FILE.c` or a login, perhaps with `:FUNCTION`.
#[derive(Clone, Debug)]
pub struct PlayerSpec {
    pub source: Source,
    pub function: Option<String>,
}

impl PlayerSpec {
    /// A login is looked for in `class`.
    pub fn parse(spec: &str, class: &[Source], language: Language) -> Result<Self> {
        let student = |name: &str| {
            class.iter().find(|source| source.owner.to_lowercase() == name.to_lowercase())
        };
        let (name, function) = match spec.rsplit_once(':') {
            Some((name, function)) if is_source_file(name.as_ref()) || student(name).is_some() => {
                (name, Some(function.into()))
            }
            _ => (spec, None),
        };
        if is_source_file(name.as_ref()) {
            return Ok(Self { source: Source::named(name.as_ref(), language)?, function });
        }
        let Some(source) = student(name).cloned().or_else(|| find_built_in(name)) else {
            let logins = class.iter().map(|source| source.owner.as_str());
            let known: Vec<_> = house::names().collect();
            let found = text::quote(spec);
            let error = message!(
                "found {found}, expected FILE.c, FILE.c:FUNCTION or a built-in player; {}",
                "se encontró {found}; se esperaba ARCHIVO.c, ARCHIVO.c:FUNCIÓN o un jugador de la casa; {}",
                suggest(spec, known.into_iter().chain(logins))
            );
            bail!("{}", error.get(language));
        };
        Ok(Self { source, function })
    }
}
