//! The steps of one file's build.
//!
//! A file is compiled twice. Unoptimised, its symbols are the ones that the student wrote, and
//! show who calls whom. Optimised, with a table of its functions appended, it is what plays.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

use super::diagnostics::{self, Log, SOURCE};
use super::rules::{self, Offence};
use super::symbols::Symbols;
use super::table::{self, Signature};
use super::toolchain::{CompilerRun, Trust};
use super::{Compiled, Toolchain, flags, functions, includes, mentions};
use crate::budget;
use crate::input::source::{Author, Source};
use crate::language::message;
use crate::os::{self, Program};
use crate::rejection::Rejection;
use crate::settings::Admission;

const C17: &[&str] = &["-std=gnu17"];
/// What new compilers teach by default.
const C23: &[&str] = &["-std=gnu2x", "-include", "stdbool.h"];
/// For a student who has taken a name such as `random`, `index` or `y1`.
const NO_EXTENSIONS: &[&str] = &["-D_ISOC11_SOURCE", "-D_ANSI_SOURCE", "-fno-builtin"];
const TURBO_C: &[&str] = &["-DRPS_TURBO_C"];

/// Tried in order.
const DIALECTS: [&[&[&str]]; 5] = [
    &[C17],
    &[C17, NO_EXTENSIONS, TURBO_C],
    &[C17, NO_EXTENSIONS],
    &[C23],
    &[C23, NO_EXTENSIONS, TURBO_C],
];

/// Warnings that point at real mistakes in a player.
const WARNINGS: &[&str] =
    &["-Wreturn-type", "-Wuninitialized", "-Wparentheses", "-Wunused-function"];

/// Why a build stopped, and whose fault that is.
enum Failure {
    Student(Rejection),
    Machine(anyhow::Error),
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        Self::Student(rejection)
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Machine(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Machine(error.into())
    }
}

/// Builds `source` in a folder of its own.
///
/// The outer error is the machine's fault, and the inner one the student's.
pub fn compile(
    toolchain: &Toolchain,
    source: &Source,
    admission: Admission,
) -> Result<Result<Compiled, Rejection>> {
    let text = match &source.text {
        Ok(text) => includes::respell(text, &source.headers),
        Err(rejection) => return Ok(Err(rejection.clone())),
    };
    // Its name is random, so that no file can count on including a classmate's.
    let folder = os::private_folder(toolchain.scratch())?;
    fs::write(folder.join(SOURCE), text + "\n")?;
    includes::provide(&source.headers, &folder)?;
    let build = Build { toolchain, folder: &folder, source, admission, dialect: Vec::new() };
    match build.run() {
        Ok(compiled) => Ok(Ok(compiled)),
        Err(Failure::Machine(error)) => Err(error),
        Err(Failure::Student(rejection)) => {
            // A full disk fails a compiler too, and must not cost a student the grade.
            fs::write(folder.join("room"), vec![0; 1 << 20])?;
            fs::remove_file(folder.join("room"))?;
            Ok(Err(rejection))
        }
    }
}

struct Build<'a> {
    toolchain: &'a Toolchain,
    folder: &'a Path,
    source: &'a Source,
    admission: Admission,
    dialect: Vec<&'static str>,
}

impl Build<'_> {
    fn run(mut self) -> Result<Compiled, Failure> {
        let log = self.compile_plain()?;
        let (_, plain) = self.read_object("plain.o")?;
        let test_code = plain.uses.reached_from(&["main"]);
        let forbidden = self.enforce_rules(&plain, &test_code, !self.admission.is_strict)?;

        let exported = plain.exported_functions();
        self.compile_optimised(&exported)?;
        // The rules are checked again, on the code that will run.
        let (object, optimised) = self.read_object("table.o")?;
        let leftovers = self.enforce_rules(&optimised, &test_code, !forbidden.is_empty())?;
        self.link(&leftovers, plain.static_bytes)?;

        let programs = self.programs(&exported, &object, plain.static_bytes)?;
        Ok(Compiled {
            functions: functions::list(&plain, &log, &forbidden, &programs),
            warnings: log.warnings(),
            lacks_a_return: log.lacks_a_return(),
            uses: plain.uses,
            forbidden,
        })
    }

    fn trust(&self) -> Trust {
        match self.source.author {
            Author::Teacher => Trust::Trusted,
            // A built-in player is the test of whether a student's build works.
            Author::Student | Author::BuiltIn => Trust::Untrusted,
        }
    }

    /// Runs the compiler on the file. Nothing that it said is kept if it read what it may not.
    fn cc(&self, arguments: &[&str]) -> Result<CompilerRun, Failure> {
        let headers = ["-H", "-include", "../support/prelude.h", "-idirafter", "../support"];
        let arguments = [&self.dialect[..], &headers, arguments].concat();
        let run = self.toolchain.run(self.folder, &arguments, self.trust())?;
        if self.trust() == Trust::Untrusted && self.toolchain.overreached(&run, self.folder) {
            let reason = message!(
                "includes a file that it may not; only the system's headers and the .h files that came with it are allowed",
                "incluye un archivo no permitido; solo se pueden incluir los encabezados del sistema y los archivos .h de la entrega"
            );
            let line = self.source.text.as_deref().ok().and_then(includes::first_outside);
            return Err(Rejection::because(reason.at_line(line)).into());
        }
        Ok(run)
    }

    /// Settles on the first dialect that takes the file.
    fn compile_plain(&mut self) -> Result<Log, Failure> {
        let plain = ["-O0", "-fno-builtin", "-ffunction-sections", "-fdata-sections"];
        let arguments = [WARNINGS, &plain, &["-c", SOURCE, "-o", "plain.o"]].concat();
        let mut failures = Vec::new();
        for dialect in DIALECTS {
            self.dialect = dialect.concat();
            let CompilerRun { succeeded, log } = self.cc(&arguments)?;
            if succeeded {
                return Ok(log);
            }
            if log.is_exhausted() {
                return Err(Rejection(log.errors()).into());
            }
            failures.push(log.errors());
        }
        // The dialect with the fewest complaints is the likeliest to be the student's.
        let mut reasons = failures.into_iter().min_by_key(Vec::len).unwrap_or_default();
        if !self.source.version.is_c {
            let reason = message!(
                "is a C++ file, which plays only if it is also valid C",
                "es un archivo de C++, que solo juega si también es C válido"
            );
            reasons.insert(0, reason);
        }
        Err(Rejection(reasons).into())
    }

    /// Compiles the file with a table of the `exported` functions after it.
    fn compile_optimised(&self, exported: &[&str]) -> Result<(), Failure> {
        fs::write(self.folder.join("table.c"), table::source(exported))?;
        let run = self.cc(&["-w", "-O2", "-fvisibility=hidden", "-c", "table.c"])?;
        if run.succeeded { Ok(()) } else { Err(Rejection(run.log.errors()).into()) }
    }

    fn read_object(&self, name: &str) -> Result<(Vec<u8>, Symbols), Failure> {
        let object =
            fs::read(self.folder.join(name)).context("the compiler wrote no object file")?;
        let symbols = Symbols::read(&object).map_err(|error| {
            Rejection::because(message!(
                "compiles to an unreadable object: {error}",
                "al compilarse da un archivo objeto que no se puede leer: {error}"
            ))
        })?;
        Ok((object, symbols))
    }

    /// Rejects an object that breaks a rule, unless only by what may be left over from testing.
    /// It then returns those offences.
    fn enforce_rules(
        &self,
        symbols: &Symbols,
        test_code: &BTreeSet<&str>,
        allows_leftovers: bool,
    ) -> Result<Vec<Offence>, Failure> {
        let mut offences = rules::offences(symbols, self.admission);
        if offences.is_empty() {
            return Ok(offences);
        }
        // Without the preprocessor's output the reasons only lack their lines.
        self.cc(&["-w", "-E", SOURCE, "-o", "player.i"])?;
        let text = diagnostics::decode(&fs::read(self.folder.join("player.i")).unwrap_or_default());
        for offence in offences.iter_mut().take(3 * rules::MOST_REASONS) {
            offence.mentions = mentions::find(&text, &offence.name);
        }
        let is_excusable =
            |offence: &Offence| allows_leftovers && offence.can_be_left_over(test_code);
        if offences.iter().all(is_excusable) {
            return Ok(offences);
        }
        // What only `main` reaches is not among the things to mend.
        let others: Vec<_> = symbols.functions_but_main().map(|other| &*other.name).collect();
        let reached = symbols.uses.reached_from(&others);
        offences.retain(|offence| !is_excusable(offence) || reached.contains(&*offence.symbol));
        Err(rules::reject(&Vec::from_iter(&offences), &reached).into())
    }

    fn link(&self, leftovers: &[Offence], static_bytes: u64) -> Result<(), Failure> {
        let mut inputs = vec!["table.o", "../support/runtime.o"];
        let undefined = leftovers.iter().filter(|offence| !offence.is_variable());
        let names: Vec<_> = undefined.map(|offence| &*offence.symbol).collect();
        if !names.is_empty() {
            fs::write(self.folder.join("stubs.c"), table::stubs(&names))?;
            inputs.extend(flags::RUNTIME.iter().chain(&["stubs.c"]));
        }
        let arguments = [&inputs[..], &["-o", "player.so"], flags::LINK].concat();
        let run = self.toolchain.run(self.folder, &arguments, self.trust())?;
        if run.succeeded {
            return Ok(());
        }
        let (size, most) = (static_bytes >> 20, budget::MEMORY >> 20);
        let reason = match static_bytes > budget::MEMORY {
            true => message!(
                "has {size} MiB of static variables; the memory budget is {most} MiB",
                "tiene {size} MiB de variables static; el límite de memoria es de {most} MiB"
            ),
            false => run.log.link_error(),
        };
        Err(Rejection::because(reason).into())
    }

    /// How to load each function of the table whose type is `int (int)`.
    fn programs<'n>(
        &self,
        names: &[&'n str],
        object: &[u8],
        static_bytes: u64,
    ) -> Result<BTreeMap<&'n str, Program>, Failure> {
        let folder = self.folder.file_name().unwrap_or_default();
        let mut programs = BTreeMap::new();
        for (function, (&name, signature)) in
            names.iter().zip(table::signatures(object)).enumerate()
        {
            let plays = match signature {
                Signature::IntOfInt => true,
                Signature::OldStyle => self.takes_one_int(name)?,
                Signature::Other => false,
            };
            if plays {
                let library = format!("./{}/player.so", folder.display());
                programs.insert(name, Program { library, function, static_bytes });
            }
        }
        Ok(programs)
    }

    fn takes_one_int(&self, name: &str) -> Result<bool, Failure> {
        fs::write(self.folder.join("probe.c"), table::probe(name))?;
        Ok(self.cc(&["-w", "-fsyntax-only", "probe.c"])?.succeeded)
    }
}
