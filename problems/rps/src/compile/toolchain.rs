//! Running the system's C compiler.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::diagnostics::Log;
use super::flags;
use crate::language::{Language, message};
use crate::os::{self, Cleanup};

const CPU_SECONDS: u64 = 10;
/// For a compiler that waits instead of working, as on a file that includes a pipe.
const WALL_LIMIT: Duration = Duration::from_secs(60);

/// What every build finds in the scratch folder.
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

pub struct Toolchain<'a> {
    cleanup: &'a Cleanup,
    program: OsString,
    flags: Vec<String>,
    language: Language,
}

impl<'a> Toolchain<'a> {
    /// Finds the compiler (`CC`, else `cc`) and builds the runtime with it.
    pub fn new(cleanup: &'a Cleanup, language: Language) -> Result<Self> {
        let setting = std::env::var("CC").unwrap_or_default();
        let words: Vec<&str> = match Path::new(&setting).is_file() {
            true => vec![&setting],
            false => setting.split_whitespace().collect(),
        };
        let (&name, own_flags) = words.split_first().unwrap_or((&"cc", &[]));
        // The compiler runs in another folder.
        let program = if name.contains('/') { path::absolute(name)?.into() } else { name.into() };
        let flags = own_flags.iter().chain(flags::COMMON).map(|&flag| flag.to_owned()).collect();
        let mut toolchain = Self { cleanup, program, flags, language };

        let scratch = cleanup.scratch();
        for (file, text) in SUPPORT.into_iter().chain(HABITUAL_HEADERS.map(|file| (file, ""))) {
            fs::write(scratch.join(file), text)
                .with_context(|| format!("cannot write in {}", scratch.display()))?;
        }
        for flag in flags::OPTIONAL {
            if toolchain.run(scratch, &["-Werror", flag, "-E", "-xc", "/dev/null"])?.is_ok() {
                toolchain.flags.push(flag.to_string());
            }
        }
        if let Err(log) =
            toolchain.run(scratch, &[flags::RUNTIME, &["-c", "runtime.c"]].concat())?
        {
            let excerpt = log.excerpt();
            let error = message!(
                "the C compiler `{name}` does not work; set CC to gcc or clang: {excerpt}",
                "el compilador de C `{name}` no funciona; pon gcc o clang en CC: {excerpt}"
            );
            bail!("{}", error.get(language));
        }
        Ok(toolchain)
    }

    pub fn scratch(&self) -> &Path {
        self.cleanup.scratch()
    }

    /// Runs the compiler in `folder`. The inner result is its verdict, with what it said.
    pub fn run(&self, folder: &Path, arguments: &[&str]) -> Result<Result<Log, Log>> {
        let log = folder.join("log");
        let mut command = Command::new(&self.program);
        command.args(&self.flags).args(arguments).current_dir(folder);
        // __DATE__ and __TIME__ stand still like `time`.
        command.env("LC_ALL", "C").env("SOURCE_DATE_EPOCH", "1000000000").env("TMPDIR", folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        os::limit_compiler(&mut command, CPU_SECONDS);
        let mut compiler = self.cleanup.spawn(command).with_context(|| {
            let name = self.program.display();
            let error = message!(
                "cannot run the C compiler `{name}`; install gcc or clang, or set CC",
                "no se puede ejecutar el compilador de C `{name}`; instala gcc o clang, o define CC"
            );
            error.get(self.language).to_owned()
        })?;
        Ok(match compiler.wait_for(WALL_LIMIT)? {
            Some(status) if status.success() => Ok(Log::read(&log)?),
            Some(_) => Err(Log::read(&log)?),
            None => Err(Log::default()),
        })
    }
}
