//! Compiles Go: inside the source's module if it has one, and in the sandbox with a standard library
//! that is compiled already.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::blame;
use super::build::{self, Build, BuildKey, Dependencies, Made};
use super::compiler::{Compiler, CompilerRun, Places, TEMPORARY, for_shared_work, write_temporary};
use super::request::RunJob;
use super::unit::{Attempt, Unit};
use crate::base::text::short_path;
use crate::model::{Job, Placeholder};

/// What solutions import. Any other package is compiled for each source that imports it.
const COMMON_PACKAGES: &str = "bufio bytes container/heap container/list fmt io log math math/big \
    math/bits math/rand os sort strconv strings time";
/// The name of Go's cache of compiled packages, in a folder of ours.
const GO_CACHE: &str = "go-cache";
/// A file of one of these names, in any folder above a source, decides what its imports mean.
const MODULE_FILES: [&str; 4] = ["go.mod", "go.sum", "go.work", "vendor/modules.txt"];
/// Has `go list` print the folder and the `go.mod` of each imported package that is not standard,
/// and a question mark for a package that reads other files too.
const IMPORTS: &str = "{{if not .Standard}}\
    {{if or .CgoFiles .EmbedPatterns}}?\n{{end}}\
    {{if .DepOnly}}{{.Dir}}\n{{with .Module}}{{.GoMod}}{{end}}{{end}}{{end}}";

pub fn compile(unit: &Unit, folder: &Path, run: RunJob) -> Result<Attempt> {
    let files = main_package(unit);
    let main = files.iter().find(|file| *file == unit.main).unwrap_or(&files[0]);
    let mut job = unit.job(&Places::new(main, &files, folder), run);
    let start = module_of(main, unit).unwrap_or(folder);
    start_in(start, &mut job);
    if unit.compiler.is_sandboxed {
        lend_standard_library(unit.compiler, folder, &mut job, run)?;
        turn_telemetry_off(&folder.join(TEMPORARY)).context("cannot write Go's settings")?;
    }
    let ran = CompilerRun::of(&job, folder, run)?;

    // In the sandbox it can read only the program's own files, which are known.
    let mut dependencies = Dependencies::default();
    if !unit.compiler.is_sandboxed {
        job.program.args = ["list", "-e", "-deps", "-f", IMPORTS].map(Into::into).into();
        job.program = job.program.with_args(&files);
        dependencies = imported(&CompilerRun::of(&job, folder, run)?, main);
    }
    Ok(Attempt { log: with_whole_paths(&ran.log(), start), ran, dependencies })
}

/// `go build` takes the files of one folder, and finds those of other packages by itself.
fn main_package(unit: &Unit) -> Vec<PathBuf> {
    let is_in_main = |file: &Path| {
        let text = fs::read_to_string(file).unwrap_or_default();
        text.lines().any(|line| line.split_whitespace().take(2).eq(["package", "main"]))
    };
    let mut candidates = [unit.main].into_iter().chain(unit.files.iter().map(PathBuf::as_path));
    let folder = candidates.find(|file| is_in_main(file)).unwrap_or(unit.main).parent();
    unit.files.iter().filter(|file| file.parent() == folder).cloned().collect()
}

/// The folder with the source's `go.mod`, if the compiler is to work there.
fn module_of<'a>(source: &'a Path, unit: &Unit) -> Option<&'a Path> {
    let module = source.ancestors().find(|folder| folder.join("go.mod").is_file())?;
    let is_readable = unit.readable.iter().any(|readable| module.starts_with(readable));
    // Any other command would leave the program in the user's folder.
    let names_its_output = [Placeholder::Binary, Placeholder::Build]
        .into_iter()
        .any(|placeholder| unit.compiler.template.uses(placeholder));
    (names_its_output && (is_readable || !unit.compiler.is_sandboxed)).then_some(module)
}

fn start_in(folder: &Path, job: &mut Job) {
    if job.program.sandbox.is_none() {
        job.folder = Some(folder.to_owned());
    } else if job.folder.as_deref() != Some(folder) {
        // The sandbox lets a job write in its own folder, so that must stay the build's.
        let go = std::mem::replace(&mut job.program.path, "/bin/sh".into());
        let shell = ["-c".into(), r#"cd "$0" && exec "$@""#.into(), folder.into(), go];
        job.program.args.splice(..0, shell);
    }
}

/// Go comes with no compiled library since version 1.20, and the sandbox hides the user's cache.
/// Each build gets a copy of one that no submission had a part in, so none can spoil another's.
fn lend_standard_library(
    compiler: &Compiler,
    folder: &Path,
    job: &mut Job,
    run: RunJob,
) -> Result<()> {
    // If it cannot be built, the source's own build will say why.
    let Some(library) = standard_library(compiler, run) else { return Ok(()) };
    let copy = folder.join(TEMPORARY).join(GO_CACHE);
    copy_folder(&library.folder.join(GO_CACHE), &copy).context("cannot copy Go's library")?;
    job.program.env.push(("GOCACHE".into(), copy.into()));
    Ok(())
}

fn standard_library(compiler: &Compiler, run: RunJob) -> Option<Build> {
    // Waiting for another thread is quicker than compiling the same beside it.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().expect("no thread panics with this lock");
    let imports = COMMON_PACKAGES.split_whitespace().map(|name| format!("import _ {name:?}\n"));
    let text = format!("package main\n{}func main() {{}}\n", String::from_iter(imports));
    let key = BuildKey::new(&format!("{text} {}", compiler.recipe()), &[]);
    let built = build::cached(&key, |folder| {
        let source = write_temporary(folder, "main.go", &text)?;
        let mut job = compiler.job(&Places::of_one(&source, folder), run);
        job.program = job.program.with_env("GOCACHE", folder.join(GO_CACHE));
        job.limits = for_shared_work(job.limits);
        let ran = CompilerRun::of(&job, folder, run)?;
        if ran.succeeded() { Ok(Made::default()) } else { Err(blame::of_source(&ran, ran.log())) }
    });
    built.ok().filter(|library| library.folder.join(GO_CACHE).is_dir())
}

/// As `go telemetry off` does. In the sandbox Go cannot start that process, and would warn of it.
fn turn_telemetry_off(home: &Path) -> io::Result<()> {
    let settings = home.join(".config/go/telemetry");
    fs::create_dir_all(&settings)?;
    fs::write(settings.join("mode"), "off")
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// Reads what `go list` printed for [`IMPORTS`].
fn imported(list: &CompilerRun, source: &Path) -> Dependencies {
    let mut dependencies = Dependencies { is_incomplete: !list.succeeded(), ..Default::default() };
    for path in list.stdout.lines().filter(|line| !line.is_empty()).map(PathBuf::from) {
        if !path.is_absolute() {
            dependencies.is_incomplete = true;
        } else if let Ok(entries) = fs::read_dir(&path) {
            let files = entries.flatten().map(|entry| entry.path()).filter(|file| file.is_file());
            dependencies.own.extend(files);
            dependencies.looked_at.push(path);
        } else {
            dependencies.own.push(path);
        }
    }
    for folder in source.ancestors().skip(1) {
        dependencies.looked_at.extend(MODULE_FILES.map(|name| folder.join(name)));
    }
    dependencies
}

/// Go gives the place of an error from the folder that it works in.
fn with_whole_paths(log: &str, start: &Path) -> String {
    let mut reworded = String::new();
    for line in log.split_inclusive('\n') {
        let file = line.find(".go:").map(|at| line.split_at(at + ".go".len()));
        match file.and_then(|(file, rest)| Some((start.join(file).canonicalize().ok()?, rest))) {
            Some((file, rest)) => reworded += &format!("{}{rest}", short_path(&file)),
            None => reworded += line,
        }
    }
    reworded
}
