//! Builds every target that a run needs with one call of cargo.

mod stale;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, PackageId, Target};

use self::stale::is_stale;
use super::{Recipe, Source};
use crate::base::Cancel;
use crate::base::environment::cargo;
use crate::base::trusted::run_to_end;
use crate::load::workspace::{Problem, Workspace};
use crate::model::Program;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Release,
    /// Release speed, with overflow checks, debug assertions and backtraces.
    Checked,
}

impl Profile {
    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Release => &["--release"],
            Self::Checked => &[
                "--profile=checked",
                "--config=profile.checked.inherits='release'",
                "--config=profile.checked.overflow-checks=true",
                "--config=profile.checked.debug-assertions=true",
                "--config=profile.checked.debug='line-tables-only'",
                "--config=profile.checked.strip=false",
            ],
        }
    }
}

type Wanted<'a> = (&'a Problem, &'a Target);
/// A package, and the name of one of its targets and whether that is an example.
type Key = (PackageId, String, bool);

fn key(package: &PackageId, target: &Target) -> Key {
    (package.clone(), target.name.clone(), target.is_example())
}

#[derive(Default)]
pub struct Built {
    executables: HashMap<Key, Result<PathBuf, String>>,
    backtraces: bool,
}

impl Built {
    /// A target that [`build`] was asked for, or what the compiler said against it.
    pub fn program(&self, problem: &Problem, target: &Target) -> Result<Program, &String> {
        let program = Program::new(self.executables[&key(&problem.package.id, target)].as_ref()?);
        Ok(if self.backtraces { program.with_env("RUST_BACKTRACE", "1") } else { program })
    }
}

/// Builds the recipes' targets, passing cargo's status lines to `on_status`.
pub fn build<'a>(
    workspace: &Workspace,
    recipes: impl IntoIterator<Item = &'a Recipe<'a>>,
    profile: Profile,
    cancel: &Cancel,
    mut on_status: impl FnMut(&str),
) -> Result<Built> {
    let mut built = Built { executables: HashMap::new(), backtraces: profile == Profile::Checked };
    let rounds = rounds(recipes);
    for round in &rounds {
        let mut outcome = Outcome::of(round, workspace, profile, cancel, &mut on_status)?;
        if !outcome.stale.is_empty() {
            let mut clean = cargo(workspace.root());
            clean.arg("clean").args(profile.arguments());
            clean.args(outcome.stale.iter().map(|package| format!("--package={package}")));
            let output = run_to_end(&mut clean, cancel, &mut on_status)?;
            ensure!(output.succeeded, "cargo cannot clean:\n{}", output.stderr.trim_end());
            outcome = Outcome::of(round, workspace, profile, cancel, &mut on_status)?;
        }
        for &(problem, target) in round {
            let key = key(&problem.package.id, target);
            // Only cargo's word counts: a failed build leaves the old executable in place.
            let executable = match outcome.executables.get(&key) {
                Some(path) if rounds.len() > 1 => Ok(set_aside(path, problem)?),
                Some(path) => Ok(path.clone()),
                None => Err(outcome.log_of(workspace, (problem, target))),
            };
            built.executables.insert(key, executable);
        }
    }
    Ok(built)
}

/// Targets of one name overwrite each other's file, so their crates are built in separate
/// rounds. Without such a clash there is one round.
fn rounds<'a>(recipes: impl IntoIterator<Item = &'a Recipe<'a>>) -> Vec<Vec<Wanted<'a>>> {
    let clash = |(a, a_target): Wanted, (b, b_target): Wanted| {
        a.name != b.name
            && (a.target(&b_target.name).is_some() || b.target(&a_target.name).is_some())
    };
    let mut rounds: Vec<Vec<Wanted>> = Vec::new();
    for recipe in recipes {
        let Source::Target(problem, target, _) = recipe.source else { continue };
        let wanted = (problem, target);
        match rounds.iter_mut().find(|round| !round.iter().any(|&other| clash(wanted, other))) {
            Some(round) => round.push(wanted),
            None => rounds.push(vec![wanted]),
        }
    }
    rounds
}

/// Links an executable to a name that a later round will not overwrite.
fn set_aside(executable: &Path, problem: &Problem) -> Result<PathBuf> {
    let folder = executable.with_file_name(".by-problem").join(&problem.name);
    let kept = folder.join(executable.file_name().unwrap_or_default());
    fs::create_dir_all(folder)?;
    let _ = fs::remove_file(&kept);
    fs::hard_link(executable, &kept).or_else(|_| fs::copy(executable, &kept).map(drop))?;
    Ok(kept)
}

/// What one call of cargo reported.
#[derive(Default)]
struct Outcome {
    executables: HashMap<Key, PathBuf>,
    errors: Vec<(PackageId, Target, String)>,
    stale: Vec<PackageId>,
    finished: bool,
    stderr: String,
}

impl Outcome {
    fn of(
        wanted: &[Wanted],
        workspace: &Workspace,
        profile: Profile,
        cancel: &Cancel,
        on_status: impl FnMut(&str),
    ) -> Result<Self> {
        let mut command = cargo(workspace.root());
        command.args(["build", "--keep-going", "--message-format=json"]).args(profile.arguments());
        let selectors = wanted.iter().flat_map(|(problem, target)| {
            let kind = if target.is_example() { "example" } else { "bin" };
            [format!("--package={}", problem.package.id), format!("--{kind}={}", target.name)]
        });
        command.args(selectors.collect::<BTreeSet<_>>());
        let output = run_to_end(&mut command, cancel, on_status)?;
        let outcome = Self { stderr: output.stderr, ..Self::parse(&output.stdout) };
        ensure!(outcome.finished, "cargo cannot build:\n{}", outcome.stderr.trim_end());
        Ok(outcome)
    }

    fn parse(messages: &str) -> Self {
        let mut outcome = Self::default();
        for message in Message::parse_stream(messages.as_bytes()).flatten() {
            match message {
                Message::CompilerArtifact(made) => {
                    outcome.stale.extend(is_stale(&made).then(|| made.package_id.clone()));
                    let key = key(&made.package_id, &made.target);
                    outcome.executables.extend(made.executable.map(|path| (key, path.into())));
                }
                Message::CompilerMessage(said)
                    if matches!(
                        said.message.level,
                        DiagnosticLevel::Error | DiagnosticLevel::Ice
                    ) =>
                {
                    let text = said.message.rendered.unwrap_or(said.message.message);
                    outcome.errors.push((said.package_id, said.target, text));
                }
                Message::BuildFinished(_) => outcome.finished = true,
                _ => {}
            }
        }
        outcome
    }

    /// The target's own errors, else those of the libraries that it uses, else cargo's.
    fn log_of(&self, workspace: &Workspace, (problem, target): Wanted) -> String {
        let sources = workspace.source_folders(problem);
        let concerns_it = |package: &PackageId, failed: &Target| {
            let is_library = !failed.is_bin() && !failed.is_example();
            key(package, failed) == key(&problem.package.id, target)
                || (is_library && sources.iter().any(|folder| failed.src_path.starts_with(folder)))
        };
        let errors = self.errors.iter().filter(|(package, failed, _)| concerns_it(package, failed));
        let log: String = errors.map(|(_, _, text)| text.as_str()).collect();
        let from_cargo = &self.stderr[self.stderr.find("error").unwrap_or(0)..];
        if log.is_empty() { from_cargo.to_owned() } else { log }
    }
}
