//! From a student's C source to a loadable library, or to the reasons why not.
//!
//! A file is compiled twice. Unoptimised, its symbols are the ones that the student wrote, and
//! show who calls whom. Optimised, with a table of its functions appended, it is what plays.

mod diagnostics;
mod libc_names;
mod rules;
mod symbols;
mod table;
mod toolchain;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::budget;
use crate::os::{self, Program};
use crate::rejection::Rejection;
use diagnostics::{Log, SOURCE, at, line_of};
use symbols::Symbols;
use table::Signature;
pub use toolchain::Toolchain;

/// Tried in order. The second hides the library's extensions, for a student who has taken a name
/// such as `random`, `index` or `y1`. The third is C23, which new compilers teach by default.
const DIALECTS: [&[&str]; 3] = [
    &["-std=gnu17"],
    &["-std=gnu17", "-D_ISOC11_SOURCE", "-D_ANSI_SOURCE", "-fno-builtin"],
    &["-std=gnu2x", "-include", "stdbool.h"],
];

/// Warnings that point at real mistakes in a player.
const WARNINGS: [&str; 3] = ["-Wreturn-type", "-Wuninitialized", "-Wparentheses"];

/// A non-static function other than `main`.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// Those that call it, apart from itself and a leftover `main`.
    pub callers: Vec<String>,
    /// Present if its type is `int (int)`.
    pub program: Option<Program>,
}

#[derive(Clone, Debug)]
pub struct Compiled {
    pub functions: Vec<Function>,
    pub warnings: Vec<String>,
}

/// Builds `source` in a folder of its own. Its own headers are looked for in `home`.
///
/// The outer error is the machine's fault, and the inner one the student's.
pub fn compile(
    toolchain: &Toolchain,
    source: &str,
    home: Option<&Path>,
) -> Result<Result<Compiled, Rejection>> {
    // Its name is random, so that no file can count on including a classmate's.
    let folder = tempfile::tempdir_in(toolchain.scratch())?.keep();
    fs::write(folder.join(SOURCE), format!("{source}\n\n"))?;
    if let Some(home) = home {
        link_headers(home, &folder)?;
    }
    let rejection = match (Build { toolchain, folder: &folder, dialect: DIALECTS[0] }).run() {
        Ok(compiled) => return Ok(Ok(compiled)),
        Err(error) => error.downcast()?,
    };
    // A full disk fails a compiler too, and must not cost a student the grade.
    tempfile::tempfile_in(&folder)?.write_all(&vec![0; 1 << 20])?;
    Ok(Err(rejection))
}

/// Only headers: a classmate's source must stay out of reach of `#include "…"`.
fn link_headers(home: &Path, folder: &Path) -> Result<()> {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("h")) {
            std::os::unix::fs::symlink(std::path::absolute(path)?, folder.join(entry.file_name()))?;
        }
    }
    Ok(())
}

struct Build<'a> {
    toolchain: &'a Toolchain<'a>,
    folder: &'a Path,
    dialect: &'static [&'static str],
}

impl Build<'_> {
    fn run(mut self) -> Result<Compiled> {
        let warnings = self.compile_plain()?.warnings();
        let (_, plain) = self.inspect("plain.o")?;
        let names: Vec<&str> =
            plain.functions.keys().map(String::as_str).filter(|&name| name != "main").collect();

        fs::write(self.folder.join("table.c"), table::source(&names))?;
        let optimise = ["-w", "-O2", "-fvisibility=hidden", "-c", "table.c"];
        self.cc(&optimise)?.map_err(|log| Rejection(log.errors()))?;
        // The rules are checked again, on the code that will run.
        let (object, _) = self.inspect("table.o")?;
        self.link(plain.static_bytes)?;

        let folder = self.folder.strip_prefix(self.toolchain.scratch())?;
        let mut functions = Vec::new();
        for (function, (&name, signature)) in
            names.iter().zip(table::signatures(&object)).enumerate()
        {
            let plays = match signature {
                Signature::IntOfInt => true,
                Signature::OldStyle => self.takes_one_int(name)?,
                Signature::Other => false,
            };
            let library = format!("./{}/player.so", folder.display());
            functions.push(Function {
                name: name.to_owned(),
                callers: plain.functions[name].iter().filter(|&c| c != "main").cloned().collect(),
                program: plays.then_some(Program {
                    library,
                    function,
                    static_bytes: plain.static_bytes,
                }),
            });
        }
        Ok(Compiled { functions, warnings })
    }

    fn cc(&self, arguments: &[&str]) -> Result<Result<Log, Log>> {
        let prelude = ["-include", "../prelude.h", "-idirafter", ".."];
        self.toolchain.run(self.folder, &[self.dialect, &prelude, arguments].concat())
    }

    /// Settles on the first dialect that takes the file.
    fn compile_plain(&mut self) -> Result<Log> {
        let arguments = [
            &WARNINGS[..],
            &["-O0", "-fno-builtin", "-ffunction-sections", "-c", SOURCE, "-o", "plain.o"],
        ]
        .concat();
        let first = match self.cc(&arguments)? {
            Ok(log) => return Ok(log),
            Err(log) => log,
        };
        if !first.is_exhausted() {
            for dialect in &DIALECTS[1..] {
                self.dialect = dialect;
                if let Ok(log) = self.cc(&arguments)? {
                    return Ok(log);
                }
            }
        }
        Err(Rejection(first.errors()).into())
    }

    /// Reads an object, and rejects it if it breaks a rule.
    fn inspect(&self, name: &str) -> Result<(Vec<u8>, Symbols)> {
        let object =
            fs::read(self.folder.join(name)).context("the compiler wrote no object file")?;
        let symbols = Symbols::read(&object).map_err(|error| {
            Rejection::because(format!("compiles to an unreadable object: {error}"))
        })?;
        let offences = rules::offences(&symbols);
        if offences.is_empty() {
            return Ok((object, symbols));
        }
        // Without the preprocessor's output the reasons only lack their lines.
        let _ = self.cc(&["-w", "-E", SOURCE, "-o", "player.i"])?;
        let text = fs::read(self.folder.join("player.i")).unwrap_or_default();
        let text = diagnostics::decode(&text);
        let mut placed: Vec<_> = offences
            .iter()
            .take(10)
            .map(|offence| (line_of(&text, offence.name, offence.inside_function), &offence.text))
            .collect();
        placed.sort_by_key(|&(line, _)| line.unwrap_or(u32::MAX));
        Err(Rejection(placed.into_iter().map(|(line, text)| at(line, text)).collect()).into())
    }

    fn link(&self, static_bytes: u64) -> Result<()> {
        let arguments = [&["table.o", "../runtime.o", "-o", "player.so"], os::LINK_FLAGS].concat();
        let Err(log) = self.toolchain.run(self.folder, &arguments)? else {
            return Ok(());
        };
        let reason = if static_bytes > budget::MEMORY {
            let (size, budget) = (static_bytes >> 20, budget::MEMORY >> 20);
            format!("has {size} MiB of static variables; the memory budget is {budget} MiB")
        } else {
            log.link_error()
        };
        Err(Rejection::because(reason).into())
    }

    fn takes_one_int(&self, name: &str) -> Result<bool> {
        fs::write(self.folder.join("probe.c"), table::probe(name))?;
        Ok(self.cc(&["-w", "-fsyntax-only", "probe.c"])?.is_ok())
    }
}
