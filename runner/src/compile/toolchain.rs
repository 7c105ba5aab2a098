//! Finds compilers and interpreters, and what is installed with them.

use std::collections::BTreeMap;
use std::env::{self, consts};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail};

use super::request::RunJob;
use crate::base::system::{executable_at, is_executable};
use crate::base::text::{one_line, visible};
use crate::model::{Job, Limits, Program, Run, Settings, Template};

/// The programs whose options the runner knows. A row or a command may name any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// GCC and Clang.
    Gcc,
    Rustc,
    Go,
    Javac,
    Java,
    Kotlinc,
    Node,
    Python,
    PyPy,
}

impl Family {
    /// Goes by the name, less a version or a platform: `x86_64-linux-gnu-g++-12`, `python3.11`.
    pub fn of(program: impl AsRef<Path>) -> Option<Self> {
        let name = program.as_ref().file_name()?.to_str()?.to_lowercase();
        let name = name.strip_suffix(".exe").unwrap_or(&name);
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
        Some(match name {
            "rustc" => Self::Rustc,
            "go" => Self::Go,
            "javac" => Self::Javac,
            "kotlinc" => Self::Kotlinc,
            "java" => Self::Java,
            "node" | "nodejs" => Self::Node,
            "python" | "py" => Self::Python,
            "pypy" => Self::PyPy,
            _ => match name.rsplit('-').next()? {
                "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" => Self::Gcc,
                _ => return None,
            },
        })
    }

    /// Arguments that make it print where it really is, a path on each line.
    fn question(self) -> Option<[&'static str; 2]> {
        const PYTHON: &str = "import sys; print('\\n'.join(\
            [sys.executable, sys.prefix, getattr(sys, 'base_prefix', sys.prefix)]))";
        match self {
            Self::Python | Self::PyPy => Some(["-c", PYTHON]),
            Self::Node => Some(["-p", "process.execPath"]),
            Self::Rustc => Some(["--print", "sysroot"]),
            Self::Go => Some(["env", "GOROOT"]),
            Self::Gcc | Self::Javac | Self::Java | Self::Kotlinc => None,
        }
    }
}

/// An installed program.
#[derive(Clone, Debug)]
pub struct Toolchain {
    pub program: PathBuf,
    /// Its libraries, headers and helpers.
    pub parts: Vec<PathBuf>,
}

impl Toolchain {
    /// Looks behind a launcher such as pyenv's or rustup's, which is slow, may start another
    /// version tomorrow, and needs the user's environment. So it runs outside any sandbox.
    pub fn behind(launcher: &Path, run: RunJob) -> Result<Self> {
        static KNOWN: Mutex<BTreeMap<PathBuf, Result<Toolchain, String>>> =
            Mutex::new(BTreeMap::new());
        let Some(question) = Family::of(launcher).and_then(Family::question) else {
            return Ok(Self::at(launcher));
        };
        let mut known = KNOWN.lock().expect("no thread panics with this lock");
        if !known.contains_key(launcher) {
            let limits = Limits::of_compiler(&Settings::default());
            let answer = run(&Job::new(Program::new(launcher).with_args(question), limits))?;
            let toolchain = Self::from_answer(launcher, &answer).map_err(|error| error.to_string());
            known.insert(launcher.to_owned(), toolchain);
        }
        known[launcher].clone().map_err(anyhow::Error::msg)
    }

    /// The answer starts with the real program, as Python's does, or with the folder that it is
    /// installed in, as rustc's does.
    fn from_answer(launcher: &Path, answer: &Run) -> Result<Self> {
        if !answer.ended_cleanly() {
            let said = one_line(&answer.stderr.bytes);
            bail!("{} does not work: it {}: {said}", launcher.display(), answer.end);
        }
        let mut text = Vec::new();
        answer.output.open()?.read_to_end(&mut text)?;
        let text = String::from_utf8_lossy(&text);
        let mut paths = text.lines().map(Path::new).filter(|p| p.is_absolute() && p.exists());
        Ok(match paths.next() {
            Some(file) if file.is_file() => {
                let mut toolchain = Self::at(file);
                toolchain.parts.extend(paths.flat_map(parts_of));
                toolchain
            }
            Some(root) => {
                let inner = root.join("bin").join(launcher.file_name().unwrap_or_default());
                Self::at(if is_executable(&inner) { &inner } else { launcher })
            }
            None => Self::at(launcher),
        })
    }

    /// Takes the program as it is, and runs nothing.
    pub fn at(program: &Path) -> Self {
        let real = fs::canonicalize(program).unwrap_or_else(|_| program.to_owned());
        let prefix = real.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
        let mut parts = prefix.map(parts_of).unwrap_or_default();
        parts.push(real);
        Self { program: program.to_owned(), parts }
    }

    pub fn family(&self) -> Option<Family> {
        Family::of(&self.program)
    }
}

/// What a toolchain needs of the folder that it is installed in. Never the whole folder: that may
/// be `~/.local`, or hold a registry's token.
fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let has = |name: &str| prefix.join(name).exists();
    let mut names = vec!["bin", "lib", "lib64", "libexec", "include"];
    // A virtual environment, and PyPy's own layout.
    names.extend(["pyvenv.cfg", "lib-python", "lib_pypy"]);
    let (is_java, is_go, is_kotlin) =
        (has("lib/modules"), has("pkg/tool"), has("lib/kotlin-compiler.jar"));
    if is_java {
        names.extend(["conf", "release"]);
    }
    if is_go {
        names.extend(["pkg", "src", "go.env", "VERSION"]);
    }
    if is_kotlin {
        names.push("build.txt");
    }
    let sysroots = ["conda", "pc"].map(|vendor| format!("{}-{vendor}-linux-gnu", consts::ARCH));
    names.extend(sysroots.iter().map(String::as_str));
    names.into_iter().filter(|name| has(name)).map(|name| prefix.join(name)).collect()
}

/// Whether a name has no folder in it.
pub fn is_bare(name: &Path) -> bool {
    !name.as_os_str().as_encoded_bytes().iter().any(|&byte| std::path::is_separator(byte.into()))
}

/// The executable that a shell in `base` would start for a name with no folder in it.
/// The `which` crate would also offer Windows's `.js` and `.vbs` files, which only a shell can start.
pub fn on_path(name: &Path, base: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH").filter(|_| is_bare(name))?;
    env::split_paths(&path).find_map(|folder| executable_at(&base.join(folder).join(name)))
}

/// The program that a language's command starts, unless that is one that a placeholder names.
pub fn of_command(command: &Template, language: &str, run: RunJob) -> Result<Option<Toolchain>> {
    let name = command.words().first().filter(|word| !word.contains('{'));
    name.map(|name| find(name.as_ref(), language, run)).transpose()
}

pub fn find(name: &Path, language: &str, run: RunJob) -> Result<Toolchain> {
    let here = env::current_dir().unwrap_or_default();
    let given = name.is_absolute().then(|| executable_at(name)).flatten();
    match given.or_else(|| on_path(name, &here)) {
        Some(launcher) => Toolchain::behind(&launcher, run),
        None => bail!(
            "{} is not installed; install it, or name another program in languages.{language}",
            visible(name.as_os_str().as_encoded_bytes())
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::Family::*;
    use super::*;

    #[test]
    fn a_program_is_known_whatever_its_version_or_platform() {
        for (name, family) in [
            ("/usr/bin/x86_64-linux-gnu-g++-12", Some(Gcc)),
            ("clang++-14", Some(Gcc)),
            ("python3.11", Some(Python)),
            ("pypy3", Some(PyPy)),
            ("Java.EXE", Some(Java)),
            ("tcc", None),
            ("sol-go", None),
        ] {
            assert_eq!(Family::of(name), family, "{name}");
        }
    }
}
