//! Precompiles `<bits/stdc++.h>`, which takes three quarters of the time of a small solution's build.
//!
//! It stands in only where it must give the same program: for GCC's own header, with the same flags,
//! in a source that includes it before anything else.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Context;

use super::includes::starts_by_including;
use super::search_path::SearchPath;
use crate::base::c_flags::{self, ValueKind};
use crate::compile::build::{self, Build, BuildKey, Made};
use crate::compile::compiler::{
    Compiler, Places, for_shared_work, temporary_source, write_temporary,
};
use crate::compile::outcome::Failure;
use crate::compile::request::RunJob;
use crate::compile::unit::{Attempt, Unit};
use crate::compile::{blame, confine};
use crate::model::Job;

const HEADER: &str = "bits/stdc++.h";
/// The file that is compiled to make it, and which only includes it.
const SOURCE: &str = "all.h";
/// Precompiling costs about as much as it saves in this many builds.
const BUILDS_THAT_PAY: usize = 3;

/// This run's, for each set of flags.
static DEMANDS: Mutex<BTreeMap<String, Demand>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct Demand {
    /// How many builds have not found it.
    builds: usize,
    /// A thread is making it, or has tried.
    is_taken_up: bool,
}

/// A folder to search for headers, in which `bits/stdc++.h` has a precompiled twin.
pub struct Precompiled(Build);

/// If anything goes wrong, the unit is compiled without it.
pub fn for_unit(unit: &Unit, search_path: &SearchPath, run: RunJob) -> Option<Precompiled> {
    if !gives_the_same_program(unit, search_path) {
        return None;
    }
    let recipe = format!("{HEADER} {}", unit.compiler.recipe());
    let key = BuildKey::new(&recipe, &[]);
    let build = match build::find(&key).ok()? {
        Some(build) => build,
        None if is_worth_making(&recipe) => {
            build::cached(&key, |folder| make(unit.compiler, search_path, folder, run)).ok()?
        }
        None => return None,
    };
    twin_in(&build.folder).exists().then_some(Precompiled(build))
}

fn gives_the_same_program(unit: &Unit, search_path: &SearchPath) -> bool {
    let includes_it_first =
        |file: &PathBuf| fs::read(file).is_ok_and(|text| starts_by_including(HEADER, &text));
    search_path.is_of_gcc
        && unit.files.iter().all(includes_it_first)
        && c_flags::values_of(ValueKind::Header, &unit.compiler.arguments()).is_empty()
        && search_path.find(HEADER).is_some_and(|header| search_path.is_installed(&header))
        // The user has a header of that name, or has precompiled it already.
        && !unit.main.with_file_name(HEADER).exists()
        && search_path.find(&format!("{HEADER}.gch")).is_none()
}

/// A one-off build must not wait for it. So it is made when a second run wants it, or when one run
/// has wanted it often. Only one thread is told to make it, and the others go on without.
fn is_worth_making(recipe: &str) -> bool {
    let mut demands = DEMANDS.lock().expect("no thread panics with this lock");
    let demand = demands.entry(recipe.to_owned()).or_default();
    let pays = match demand.builds {
        0 => was_wanted_before(recipe),
        builds => builds >= BUILDS_THAT_PAY,
    };
    demand.builds += 1;
    if !pays || demand.is_taken_up {
        return false;
    }
    demand.is_taken_up = true;
    true
}

fn was_wanted_before(recipe: &str) -> bool {
    // The note is an empty build, so that the cache bounds it like any other.
    let note = BuildKey::new(&format!("wanted {recipe}"), &[]);
    let was_noted = matches!(build::find(&note), Ok(Some(_)));
    let _ = build::cached(&note, |_| Ok(Made::default()));
    was_noted
}

/// Starts a new run, as each round of `--watch` is.
pub fn forget_demand() {
    DEMANDS.lock().expect("no thread panics with this lock").clear();
}

fn make(
    compiler: &Compiler,
    search_path: &SearchPath,
    folder: &Path,
    run: RunJob,
) -> Result<Made, Failure> {
    // GCC takes the twin for the first include only. Any later one goes on to the real header.
    let header = folder.join(HEADER);
    fs::create_dir_all(header.with_file_name(""))
        .and_then(|()| fs::write(&header, format!("#include_next <{HEADER}>\n")))
        .context("cannot write a header")?;

    let source = write_temporary(folder, SOURCE, &format!("#include <{HEADER}>\n"))?;
    let binary = twin_in(folder);
    let mut job = compiler.job(&Places { binary, ..Places::of_one(&source, folder) }, run);
    let arguments = &mut job.program.args;
    let position =
        arguments.iter().position(|word| *word == source).context("it takes no source")?;
    arguments.splice(position..position, ["-c", "-x", "c++-header"].map(Into::into));
    job.limits = for_shared_work(job.limits);

    let Attempt { ran, log, mut dependencies } =
        super::compile_and_list(job, search_path, folder, run)?;
    if !ran.succeeded() {
        return Err(blame::of_source(&ran, log));
    }
    search_path.add_places_looked_at(&mut dependencies, compiler);
    if dependencies.is_incomplete || !dependencies.own.is_empty() {
        // It is not made of the compiler's own headers alone. The build is kept without it, so
        // that later runs do not wait to learn the same.
        fs::remove_file(twin_in(folder)).context("cannot remove a precompiled header")?;
        dependencies.is_incomplete = false;
    }
    Ok(Made { warnings: String::new(), dependencies })
}

fn twin_in(folder: &Path) -> PathBuf {
    folder.join(HEADER).with_added_extension("gch")
}

impl Precompiled {
    pub fn add_to(&self, job: &mut Job) {
        job.program.args.extend(["-isystem".into(), self.0.folder.clone().into()]);
        confine::allow(&mut job.program, std::slice::from_ref(&self.0.folder));
    }

    /// Makes the attempt read as if the compiler had gone through the real header.
    pub fn account_for(self, attempt: &mut Attempt, main: &Path) {
        let Build { folder, record } = self.0;
        let dependencies = &mut attempt.dependencies;
        dependencies.own.retain(|file| !file.starts_with(&folder));
        // It has no stamps if a header changed while it was made.
        dependencies.is_incomplete |= record.stamps.is_empty();
        dependencies.stamped = record.stamps;
        let source = temporary_source(&folder, SOURCE);
        attempt.log = attempt.log.replace(&*source.to_string_lossy(), &main.to_string_lossy());
    }
}
