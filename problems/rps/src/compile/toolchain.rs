//! Running the system's C compiler.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::diagnostics::Log;
use super::reach::Reach;
use super::{flags, prebuilt};
use crate::language::{Language, message};
use crate::os::{self, Cleanup};

const CPU_SECONDS: u64 = 10;
/// For a compiler that waits instead of working, as on a file that includes a pipe.
const WALL_LIMIT: Duration = Duration::from_secs(60);

/// What every build finds in `../support`.
const SUPPORT: [(&str, &str); 2] =
    [("prelude.h", include_str!("prelude.h")), ("runtime.c", include_str!("runtime.c"))];

/// Students on DOS and Windows include these by habit. They are empty here, since only what a file
/// uses should count against it.
const HABITUAL_HEADERS: [&str; 9] = [
    "alloc.h",
    "bios.h",
    "conio.h",
    "dos.h",
    "io.h",
    "mem.h",
    "process.h",
    "windows.h",
    "Windows.h",
];

pub struct Toolchain {
    cleanup: Arc<Cleanup>,
    program: OsString,
    flags: Vec<String>,
    language: Language,
    reach: Reach,
    /// Whether the system is asked to keep a student's build within `reach`.
    is_confined: bool,
}

/// Whose code a compiler is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    /// The teacher's or our own, which may include any file.
    Trusted,
    Untrusted,
}

/// How one run of the compiler ended.
pub struct CompilerRun {
    pub succeeded: bool,
    pub log: Log,
}

impl Toolchain {
    /// Finds the compiler (`CC`, else `cc`) and learns where it reads from.
    pub fn new(cleanup: Arc<Cleanup>, language: Language) -> Result<Self> {
        let support = cleanup.scratch().join("support");
        write_support(&support)
            .with_context(|| format!("cannot write in {}", cleanup.scratch().display()))?;

        let (name, mut flags) = configured_compiler();
        flags.extend(flags::COMMON.iter().map(|flag| flag.to_string()));
        // The compiler runs in another folder.
        let program =
            if name.contains('/') { path::absolute(&name)?.into() } else { name.as_str().into() };
        let mut toolchain =
            Self { cleanup, program, flags, language, reach: Reach::default(), is_confined: true };

        for flag in flags::OPTIONAL {
            let probe = ["-Werror", flag, "-E", "-xc", "/dev/null"];
            if toolchain.run(&support, &probe, Trust::Trusted)?.succeeded {
                toolchain.flags.push(flag.to_string());
            }
        }
        // The first real run builds the runtime, if need be. With `-v` it lists the header folders.
        let job: &[&str] = match prebuilt::RUNTIME {
            [] => &["-v", "-c", "runtime.c"],
            _ => &["-v", "-fsyntax-only", "-xc", "prelude.h"],
        };
        let first = toolchain.run(&support, &[flags::RUNTIME, job].concat(), Trust::Trusted)?;
        if !first.succeeded {
            let excerpt = first.log.excerpt();
            let error = message!(
                "the C compiler `{name}` does not work; set CC to gcc or clang: {excerpt}",
                "el compilador de C `{name}` no funciona; pon gcc o clang en CC: {excerpt}"
            );
            return Err(error.into_error(language));
        }

        let mut header_folders = first.log.header_folders();
        let search = toolchain.run(&support, &["-print-search-dirs"], Trust::Trusted)?;
        let mut tool_paths = search.log.tool_folders();
        tool_paths.push(PathBuf::from(&toolchain.program));
        header_folders.push(support);
        toolchain.reach = Reach::new(header_folders, tool_paths);
        Ok(toolchain)
    }

    /// For a compiler that needs files which it did not declare. Headers are still checked.
    pub fn stop_confining(&mut self) {
        self.is_confined = false;
    }

    pub fn scratch(&self) -> &Path {
        self.cleanup.scratch()
    }

    /// Whether a run in `folder` with `-H` opened, or tried to open, a header out of its reach.
    pub fn overreached(&self, run: &CompilerRun, folder: &Path) -> bool {
        run.log.was_denied_a_header()
            || run.log.opened_headers().any(|header| !self.reach.admits(header, folder))
    }

    /// Runs the compiler in `folder`. An error is the machine's fault, and not the code's.
    pub fn run(&self, folder: &Path, arguments: &[&str], trust: Trust) -> Result<CompilerRun> {
        let log_path = folder.join("log");
        let log = File::create(&log_path)?;
        let mut command = Command::new(&self.program);
        command.args(&self.flags).args(arguments).current_dir(folder);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        command.env("LC_ALL", "C").env("TMPDIR", folder);
        // __DATE__ and __TIME__ stand still like `time`.
        command.env("SOURCE_DATE_EPOCH", "1000000000");
        // A cache would lie out of reach, and no two builds are alike anyway.
        command.env("CCACHE_DISABLE", "1");
        os::limit_compiler(&mut command, CPU_SECONDS);

        let compiler = if self.is_confined && trust == Trust::Untrusted {
            self.cleanup.spawn_confined(command, &self.reach.readable_from(folder))
        } else {
            self.cleanup.spawn(command)
        };
        let mut compiler = compiler.with_context(|| {
            let name = self.program.display();
            let error = message!(
                "cannot run the C compiler `{name}`; install gcc or clang, or set CC",
                "no se puede ejecutar el compilador de C `{name}`; instala gcc o clang, o define CC"
            );
            error.get(self.language).to_owned()
        })?;
        Ok(match compiler.wait_for(WALL_LIMIT)? {
            Some(status) => CompilerRun { succeeded: status.success(), log: Log::read(&log_path)? },
            None => CompilerRun { succeeded: false, log: Log::default() },
        })
    }
}

fn write_support(folder: &Path) -> std::io::Result<()> {
    fs::create_dir(folder)?;
    for (file, text) in SUPPORT {
        fs::write(folder.join(file), text)?;
    }
    for file in HABITUAL_HEADERS {
        fs::write(folder.join(file), "")?;
    }
    fs::write(folder.join("runtime.o"), prebuilt::RUNTIME)
}

/// The program that `CC` names, and the flags after it. A path with spaces in it is one word.
fn configured_compiler() -> (String, Vec<String>) {
    let setting = std::env::var("CC").unwrap_or_default();
    if Path::new(&setting).is_file() {
        return (setting, Vec::new());
    }
    let mut words = setting.split_whitespace().map(str::to_owned);
    (words.next().unwrap_or("cc".into()), words.collect())
}
