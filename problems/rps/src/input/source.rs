//! A player's C source, from a file or built in.

use std::path::{Path, PathBuf};

use super::files::{self, ClassFile};
use super::names::{self, CopyMark, FileKind};
use super::{suggest, text};
use crate::house;
use crate::language::{Message, message};
use crate::login::fold;
use crate::rejection::Rejection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Student,
    Teacher,
    BuiltIn,
}

/// How a file ranks among copies of one name. The greatest plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub folder: CopyMark,
    pub file: CopyMark,
    /// C comes before C++.
    pub is_c: bool,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// Its name in reports: its path within the class.
    pub file: String,
    /// Its file's name, without an extension or the mark of a copy.
    pub stem: String,
    pub version: Version,
    pub author: Author,
    /// `None` if it is built in or out of a zip.
    pub path: Option<PathBuf>,
    pub text: Result<String, Rejection>,
    /// Those that it may include.
    pub headers: Vec<ClassFile>,

    /// What its entries are named after; empty if that is not known. It starts as the stem, as
    /// `owner` does, and in a class `students` settles both.
    pub login: String,
    /// Whom it is graded under.
    pub owner: String,
    pub enrolment: Enrolment,
}

/// What `students` found out about the file that plays for a student.
#[derive(Clone, Debug, Default)]
pub struct Enrolment {
    /// From the roster, or else from Moodle.
    pub full_name: Option<String>,
    /// What else the teacher may call the student in a list.
    pub aliases: Vec<String>,
    /// Whether Moodle, the roster or the teacher says that this is a student.
    pub is_confirmed: bool,
    /// Whether the login was read from functions that may be named after something else.
    pub is_login_in_doubt: bool,
    /// Whether a classmate's entries are named after the same login.
    pub shares_login: bool,
    /// The student's other files, if all are rejected because any of them may be the one meant.
    pub twins: Vec<String>,
    /// What the student should know of how the file was chosen.
    pub notes: Vec<Message>,
}

impl Source {
    pub fn new(file: &str, stem: &str, text: Result<String, Rejection>) -> Self {
        let is_c = FileKind::of(file) != FileKind::Cpp;
        Self {
            file: file.into(),
            stem: stem.into(),
            version: Version { folder: CopyMark::NONE, file: CopyMark::NONE, is_c },
            author: Author::Student,
            path: None,
            text,
            headers: Vec::new(),
            login: stem.into(),
            owner: stem.into(),
            enrolment: Enrolment::default(),
        }
    }

    pub fn built_in((name, text): (&str, &str)) -> Self {
        Self { author: Author::BuiltIn, ..Self::new(&format!("{name}.c"), name, Ok(text.into())) }
    }

    /// A file that cannot be read is rejected like any other.
    pub fn read(file: &ClassFile) -> Self {
        let text = file.text().map_err(|why| {
            Rejection::because(message!("cannot be read: {}", "no se puede leer: {}", why))
        });
        let name = names::split_moodle(file.name()).map_or(file.name(), |(_, name)| name);
        let (stem, copy) = names::split_source(name);
        let mut source = Self::new(file.name(), stem, text);
        source.version.file = copy;
        source.path = file.disk_path().map(Path::to_owned);
        source
    }

    /// A file that the user named, and which must therefore be there.
    pub fn named(path: &Path) -> Result<Self, Message> {
        let name = path.display();
        if !path.exists() {
            return Err(message!("there is no file {name}", "no existe el archivo {name}"));
        }
        if path.is_dir() {
            return Err(message!(
                "{name} is a folder; expected a C file",
                "{name} es una carpeta; se esperaba un archivo de C"
            ));
        }
        let folder = std::path::absolute(path).map_err(text::system_error)?.with_file_name("");
        let beside = files::list(&folder).unwrap_or_default();
        let beside = beside.iter().map(|path| ClassFile::on_disk(path));
        let headers = beside.filter(|file| file.kind() == FileKind::Header).collect();
        Ok(Self { headers, ..Self::read(&ClassFile::on_disk(path)) })
    }

    /// What `--house` names: a C file, a folder of them, or a built-in player.
    pub fn house(path: &Path) -> Result<Vec<Self>, Message> {
        if let Some(player) = path.to_str().filter(|_| !path.exists()).and_then(find_built_in) {
            return Ok(vec![player]);
        }
        let mut paths = vec![path.to_owned()];
        if path.is_dir() {
            let name = path.display();
            paths = files::list(path).map_err(|error| text::system_error(error).about(&name))?;
            paths.retain(|path| {
                is_source_file(path) && !files::is_hidden(ClassFile::on_disk(path).name())
            });
            if paths.is_empty() {
                return Err(message!(
                    "{name} has no .c files for the house",
                    "{name} no tiene archivos .c para la casa"
                ));
            }
        }
        let read = |path: &PathBuf| Ok(Self { author: Author::Teacher, ..Self::named(path)? });
        paths.iter().map(read).collect()
    }

    pub fn is_built_in(&self) -> bool {
        self.author == Author::BuiltIn
    }

    /// Who gets a grade for it.
    pub fn student(&self) -> Option<&str> {
        (self.author == Author::Student).then_some(&self.owner)
    }

    /// The name that its players' `rand()` streams come from. That is the login, so that the same
    /// functions play the same matches however they were handed in.
    pub fn stream_name(&self) -> &str {
        let is_distinct = !self.login.is_empty() && !self.enrolment.shares_login;
        if is_distinct { &self.login } else { &self.owner }
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.author == other.author && self.path == other.path && self.file == other.file
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.stem == other.stem && self.text == other.text
    }

    /// The files on disk that it is made of.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.path.as_deref().into_iter().chain(self.headers.iter().filter_map(ClassFile::disk_path))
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
    pub fn parse(spec: &str, class: &[Source]) -> Result<Self, Message> {
        let student = |name: &str| {
            let is_name = |known: &str| known.to_lowercase() == name.to_lowercase();
            let by_login = || class.iter().find(|source| is_name(source.stream_name()));
            class.iter().find(|source| is_name(&source.owner)).or_else(by_login)
        };
        let (name, function) = match spec.rsplit_once(':') {
            Some((name, function)) if is_source_file(name.as_ref()) || student(name).is_some() => {
                (name, Some(function.into()))
            }
            _ => (spec, None),
        };
        if is_source_file(name.as_ref()) {
            return Ok(Self { source: Source::named(name.as_ref())?, function });
        }
        let Some(source) = student(name).cloned().or_else(|| find_built_in(name)) else {
            let logins = class.iter().map(|source| source.owner.as_str());
            let known: Vec<_> = house::names().collect();
            let found = text::quote(spec);
            return Err(message!(
                "found {found}, expected FILE.c, FILE.c:FUNCTION or a built-in player; {}",
                "{found} no es ARCHIVO.c, ARCHIVO.c:FUNCIÓN ni un jugador de la casa; {}",
                suggest(spec, known.into_iter().chain(logins))
            ));
        };
        Ok(Self { source, function })
    }
}
