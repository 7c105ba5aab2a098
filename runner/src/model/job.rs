//! What to run, and under which limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::base::snapshot::Snapshot;
use crate::base::units::Bytes;

/// One run of one program.
#[derive(Clone, Debug)]
pub struct Job {
    pub program: Program,
    pub limits: Limits,
    /// Without one, stdin is empty.
    pub stdin: Option<PathBuf>,
    /// A name in the working folder, and the file to copy there.
    pub input_file: Option<(String, PathBuf)>,
    /// A name in the working folder. That file is the output, in place of stdout.
    pub output_file: Option<String>,
    /// A working folder to use as it is. Without one, the program gets a new empty folder.
    pub folder: Option<PathBuf>,
    /// How much of the end of stderr is kept.
    pub stderr_limit: Bytes,
}

impl Job {
    pub fn new(program: Program, limits: Limits) -> Self {
        Self {
            program,
            limits,
            stdin: None,
            input_file: None,
            output_file: None,
            folder: None,
            // Enough for a panic's message above a long backtrace.
            stderr_limit: Bytes(32 << 10),
        }
    }

    /// Has the program read `input` and write its output where the problem's solutions do.
    pub fn on_input(mut self, input: &Path, settings: &Settings) -> Self {
        match &settings.input_file {
            Some(name) => self.input_file = Some((name.clone(), input.into())),
            None => self.stdin = Some(input.into()),
        }
        self.output_file = settings.output_file.clone();
        self
    }
}

/// A command that can start from any folder.
#[derive(Clone, Debug)]
pub struct Program {
    pub path: OsString,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub sandbox: Option<Sandbox>,
    pub runtime: Runtime,
    /// The user wrote it as a command, so nothing has checked that what it names can be started.
    pub is_command: bool,
    /// What is started is a student's own executable or script. So it is no launcher, whatever its
    /// name, and it is the student's fault if the system cannot start it.
    pub is_hand_in: bool,
    /// Copied into its working folder before each run. Of two with one name, the later stands.
    pub files: Vec<WorkingFile>,
    /// Its files as they were when it was made ready, if it runs from where the user edits them.
    pub snapshot: Option<Arc<Snapshot>>,
}

/// What runs a program's code. It decides in which form a report of a crash is looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Runtime {
    /// C or C++.
    C,
    Rust,
    Go,
    /// CPython or PyPy.
    Python,
    /// The JVM, which also runs Kotlin.
    Java,
    Node,
    Perl,
    Ruby,
    Tcl,
    /// A shell, which passes on the reports of the programs that it starts.
    Shell,
    /// A user's executable, from a compiler that is not known.
    Native,
    /// A program that may start any other, as `env` does.
    #[default]
    Unknown,
}

/// A file that a program finds in its working folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkingFile {
    /// Its path below the working folder.
    pub name: PathBuf,
    /// The file to copy. The runner reads it outside any sandbox, and follows links.
    pub source: PathBuf,
}

/// What a confined program may use, beside the system's own files, its stdin and its folder.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// What comes before the system's folders in its `PATH`.
    pub path: Vec<PathBuf>,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self {
            path: path.into(),
            args: Vec::new(),
            env: Vec::new(),
            sandbox: None,
            runtime: Runtime::Unknown,
            is_command: false,
            is_hand_in: false,
            files: Vec::new(),
            snapshot: None,
        }
    }

    pub fn with_runtime(self, runtime: Runtime) -> Self {
        Self { runtime, ..self }
    }

    pub fn with_files(mut self, files: impl IntoIterator<Item = WorkingFile>) -> Self {
        self.files.extend(files);
        self
    }

    pub fn with_args<S: Into<OsString>>(mut self, args: impl IntoIterator<Item = S>) -> Self {
        self.args.extend(args.into_iter().map(S::into));
        self
    }

    pub fn with_env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Bytes,
    pub output: Bytes,
}

impl Limits {
    pub fn of_solution(settings: &Settings) -> Self {
        Self {
            cpu: settings.time_limit,
            wall: 3 * settings.time_limit + Duration::from_secs(1),
            memory: settings.memory_limit,
            output: settings.output_limit,
        }
    }

    pub fn of_compiler(settings: &Settings) -> Self {
        let wall = settings.compile_time_limit;
        // A compiler that runs on the JVM keeps two cores busy.
        Self { cpu: 2 * wall, wall, memory: Bytes::mib(2048), output: Bytes::mib(16) }
    }

    /// For the programs that judge. These limits only end one that has gone wrong.
    pub fn of_tool(settings: &Settings) -> Self {
        Self {
            cpu: settings.tool_time_limit,
            wall: settings.tool_time_limit,
            memory: settings.memory_limit.max(Bytes::mib(2048)),
            output: settings.output_limit.max(Bytes::mib(256)),
        }
    }
}
