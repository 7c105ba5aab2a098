//! Where a program comes from.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::WorkingFile;

#[derive(Clone, Debug)]
pub enum Source {
    /// As a user wrote it: an executable, or a source file or folder, and its arguments.
    Command(CommandLine),
    /// Someone else's: a package's own, or one of a class. By default it runs in the sandbox.
    Code(Code),
    /// Built by cargo. The line's first word is the target's name.
    Target(Target, CommandLine),
}

impl Source {
    /// The file or folder that it is, if it is given by a whole path.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Command(line) => Some(Path::new(&line.words[0])).filter(|p| p.is_absolute()),
            Self::Code(code) => Some(&code.path),
            Self::Target(..) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CommandLine {
    /// Never empty.
    pub words: Vec<OsString>,
    /// The folder that relative paths start from.
    pub base: PathBuf,
}

impl CommandLine {
    pub fn new<S: Into<OsString>>(words: impl IntoIterator<Item = S>, base: PathBuf) -> Self {
        Self { words: words.into_iter().map(S::into).collect(), base }
    }
}

/// A source file, or a folder that holds one program.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// Absolute, as the other paths are.
    pub path: PathBuf,
    /// Folders of headers, such as the one with `testlib.h`.
    pub include: Vec<PathBuf>,
    /// A package's name for the language, such as `cpp.g++17`.
    pub language: Option<String>,
    /// Why its judge would not even compile it.
    pub refusal: Option<String>,
    /// The file of a folder that the program starts from, if the package says.
    pub main: Option<PathBuf>,
    pub args: Vec<OsString>,
    /// What the program must find in its working folder.
    pub files: Vec<WorkingFile>,
    /// If it is one of a class's hand-ins, the folder that holds them all.
    pub class: Option<PathBuf>,
    /// It is built as on a judge, without the user's macros and folders of headers.
    pub stands_alone: bool,
    /// Set if `path` lies in an unpacked zip.
    pub unpacked: Option<Arc<Unpacked>>,
}

/// A zip's contents, which last as long as this does.
#[derive(Debug)]
pub struct Unpacked {
    pub zip: PathBuf,
    /// The top of its contents.
    pub folder: PathBuf,
    pub _temporary: TempDir,
}

impl Code {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}

/// A binary or an example of a Cargo workspace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub workspace: PathBuf,
    /// Where cargo puts what it builds.
    pub output_folder: PathBuf,
    pub manifest: PathBuf,
    /// Cargo's id of the package.
    pub package: String,
    pub name: String,
    pub is_example: bool,
    /// The names of all of the package's binaries and examples.
    pub siblings: Vec<String>,
    /// The folders of the package and of the libraries that it has by path.
    pub folders: Vec<PathBuf>,
    /// A Rust file that is built in this target's place, with its package's libraries and edition.
    pub main_file: Option<PathBuf>,
}

/// What a program that is not a solution is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolRole {
    Checker,
    Interactor,
    Generator,
    Reference,
    Validator,
    Grader,
}

impl fmt::Display for ToolRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Reference => "reference",
            Self::Validator => "input validator",
            Self::Grader => "grader",
        })
    }
}

/// How programs are compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Profile {
    /// As a judge does.
    #[default]
    Release,
    /// Optimised, with checks for overflow and the like, and backtraces.
    Checked,
    /// For a debugger: not optimised, with every variable visible.
    Debug,
}
