//! Running the system's C compiler.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::diagnostics::Log;
use crate::os::{self, Janitor};

const CPU_SECONDS: u64 = 10;
/// For a compiler that waits instead of working, as on a file that includes a pipe.
const WALL_LIMIT: Duration = Duration::from_secs(60);

const FLAGS: &[&str] = &[
    "-fPIC",
    "-fdiagnostics-color=never",
    // The same arithmetic on every platform, and no surprises from a beginner's undefined acts.
    "-fsigned-char",
    "-ffp-contract=off",
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fno-delete-null-pointer-checks",
    "-fno-builtin-malloc",
    "-fno-builtin-calloc",
    // The object's symbols must be the ones that the student wrote.
    "-fno-common",
    "-fno-lto",
    "-fgnu89-inline",
    "-fno-stack-protector",
    "-U_FORTIFY_SOURCE",
    "-D_FORTIFY_SOURCE=0",
    // Old-style C, which gcc 14 and clang 16 refuse by default.
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-error=return-type",
];

/// Flags that not every compiler knows. The first makes a forgotten initialisation repeatable.
const OPTIONAL_FLAGS: &[&str] = &["-ftrivial-auto-var-init=zero", "-Wno-error=return-mismatch"];

/// What every build finds in the scratch folder.
const SUPPORT: [(&str, &str); 5] = [
    ("prelude.h", include_str!("prelude.h")),
    ("runtime.c", include_str!("runtime.c")),
    // Students on Windows include these by habit. Only what a file uses should count against it.
    ("conio.h", ""),
    ("windows.h", ""),
    ("Windows.h", ""),
];

pub struct Toolchain<'a> {
    janitor: &'a Janitor,
    program: OsString,
    flags: Vec<String>,
}

impl<'a> Toolchain<'a> {
    /// Finds the compiler (`CC`, else `cc`) and builds the runtime with it.
    pub fn new(janitor: &'a Janitor) -> Result<Self> {
        let setting = std::env::var("CC").unwrap_or_default();
        let words: Vec<&str> = match Path::new(&setting).is_file() {
            true => vec![&setting],
            false => setting.split_whitespace().collect(),
        };
        let (&name, own_flags) = words.split_first().unwrap_or((&"cc", &[]));
        // The compiler runs in another folder.
        let program = if name.contains('/') { path::absolute(name)?.into() } else { name.into() };
        let flags = own_flags.iter().chain(FLAGS).map(|&flag| flag.to_owned()).collect();
        let mut toolchain = Self { janitor, program, flags };

        let scratch = janitor.scratch();
        for (file, text) in SUPPORT {
            fs::write(scratch.join(file), text)
                .with_context(|| format!("cannot write in {}", scratch.display()))?;
        }
        for flag in OPTIONAL_FLAGS {
            if toolchain.run(scratch, &["-Werror", flag, "-E", "-xc", "/dev/null"])?.is_ok() {
                toolchain.flags.push(flag.to_string());
            }
        }
        let build = ["-O1", "-w", "-fno-builtin", "-fvisibility=hidden", "-c", "runtime.c"];
        if let Err(log) = toolchain.run(scratch, &build)? {
            bail!(
                "the C compiler `{name}` does not work; set CC to gcc or clang: {}",
                log.excerpt()
            );
        }
        Ok(toolchain)
    }

    pub fn scratch(&self) -> &Path {
        self.janitor.scratch()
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
        let mut compiler = self.janitor.spawn(command).with_context(|| {
            let name = self.program.display();
            format!("cannot run the C compiler `{name}`; install gcc or clang, or set CC")
        })?;
        Ok(match compiler.wait_for(WALL_LIMIT)? {
            Some(status) if status.success() => Ok(Log::read(&log)?),
            Some(_) => Err(Log::read(&log)?),
            None => Err(Log::default()),
        })
    }
}
