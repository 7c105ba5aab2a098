//! `runner test --watch`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::{grading, test};
use crate::base::{Cancel, Cancelled};
use crate::commands::cli::TestArgs;
use crate::load::cases::{self, FileRole};
use crate::load::workspace::{Problem, Workspace};
use crate::report::{Console, notices};

/// One save can be several events. They have all come when there is a pause this long.
const SETTLING: Duration = Duration::from_millis(60);

pub fn run(args: &TestArgs, cancel: &Cancel) -> Result<()> {
    let console = grading::destinations(&args.grading)?.console();
    let mut workspace = Workspace::find(cancel)?;
    workspace.select(&args.problems)?;
    let mut changes = Changes::new(args).context("cannot watch for changes")?;
    // The changes that no finished run has seen. This one affects every problem.
    let mut unseen = BTreeSet::from([workspace.root().join("Cargo.toml")]);
    let mut is_loaded = true;
    loop {
        changes.follow(&workspace).context("cannot watch for changes")?;
        let affects = |path: &Path, problem: &Problem| affects(path, problem, &workspace, args);
        let matters = |path: &Path| {
            let selected = workspace.select(&args.problems).unwrap_or_default();
            path.ends_with("Cargo.toml")
                || path.parent() == Some(&workspace.root().join("problems"))
                || selected.iter().any(|problem| affects(path, problem))
        };
        let round = cancel.child();
        let regrade = || {
            if is_loaded {
                let graded = grading::run(&args.grading, &round, |errors| {
                    let mut due = workspace.select(&args.problems)?;
                    due.retain(|problem| unseen.iter().any(|path| affects(path, problem)));
                    test::prepare(&workspace, &due, args, &round, errors)
                });
                round.check()?;
                graded.map(drop).unwrap_or_else(Console::error);
            }
            notices::watching(console);
            Ok::<_, Cancelled>(is_loaded)
        };
        let (finished, latest) = thread::scope(|scope| {
            let grader = scope.spawn(regrade);
            let latest = changes.next(matters, cancel);
            round.cancel();
            (grader.join().expect("grading does not panic").unwrap_or(false), latest)
        });
        if finished {
            unseen.clear();
        }
        let latest = latest?;
        latest.first().inspect(|path| notices::changed(console, path));
        unseen.extend(latest);

        let reloaded = Workspace::find(cancel);
        cancel.check()?;
        is_loaded = reloaded.map(|fresh| workspace = fresh).map_err(Console::error).is_ok();
    }
}

fn affects(path: &Path, problem: &Problem, workspace: &Workspace, args: &TestArgs) -> bool {
    let cases = workspace.cases_folder();
    let is_loose_case = || {
        let (stem, _) = FileRole::split(path.file_name()?.to_str()?)?;
        let owner = cases::owner(stem, &workspace.names())?;
        Some(path.parent()? == cases && owner == problem.name)
    };
    let is_tool = || {
        let settings = problem.settings(workspace.settings().ok()?).ok()?;
        let settings = test::setting_flags(args).over(settings).ok()?;
        let tools = [settings.checker, settings.interactor].into_iter().flatten();
        let mut files =
            tools.flat_map(|tool| Vec::from_iter(tool.words.iter().map(|w| tool.base.join(w))));
        Some(files.any(|file| file.canonicalize().is_ok_and(|file| file == path)))
    };
    path == workspace.root().join("Cargo.toml")
        || path == cases
        || path.starts_with(cases.join(&problem.name))
        || workspace.source_folders(problem).iter().any(|folder| path.starts_with(folder))
        || is_loose_case() == Some(true)
        || is_tool() == Some(true)
}

/// The stream of saved files.
struct Changes {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// What the runner itself writes. Reacting to it would never end.
    own_files: Vec<PathBuf>,
}

impl Changes {
    fn new(args: &TestArgs) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let grading = &args.grading;
        let reports = [&grading.json, &grading.junit, &grading.html, &grading.save_output];
        let own_files = reports.into_iter().flatten().flat_map(std::path::absolute).collect();
        let config = notify::Config::default().with_event_kinds(notify::EventKindMask::CORE);
        Ok(Self { watcher: RecommendedWatcher::new(sender, config)?, events, own_files })
    }

    /// Watches the workspace's folders, but not cargo's output, and libraries outside it.
    fn follow(&mut self, workspace: &Workspace) -> Result<()> {
        let root = workspace.root();
        let inside = fs::read_dir(root)?.flatten().map(|entry| entry.path());
        let libraries = workspace.problems.iter().flat_map(|p| workspace.source_folders(p));
        let outside = libraries.filter(|folder| !folder.starts_with(root)).map(PathBuf::from);
        self.watcher.watch(root, RecursiveMode::NonRecursive)?;
        for folder in inside.chain(outside).filter(|path| path.is_dir() && !is_litter(path)) {
            if folder != workspace.metadata.target_directory && !folder.ends_with("target") {
                self.watcher.watch(&folder, RecursiveMode::Recursive)?;
            }
        }
        Ok(())
    }

    /// Waits for the next burst of changes in which some matter, and returns those.
    fn next(&self, matters: impl Fn(&Path) -> bool, cancel: &Cancel) -> Result<BTreeSet<PathBuf>> {
        let is_own = |path: &Path| self.own_files.iter().any(|own| path.starts_with(own));
        let mut paths = BTreeSet::new();
        loop {
            cancel.check()?;
            match self.events.recv_timeout(SETTLING) {
                Ok(Ok(event)) if !event.kind.is_access() => {
                    let saved = event.paths.into_iter().filter(|p| !is_litter(p) && !is_own(p));
                    paths.extend(saved.filter(|path| matters(path)));
                }
                Err(_) if !paths.is_empty() => return Ok(paths),
                _ => {}
            }
        }
    }
}

/// Hidden files, and what editors and interpreters write beside a source.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name == "4913" // Vim's test of whether a folder is writable.
        || path.iter().any(|part| part == "__pycache__")
}
