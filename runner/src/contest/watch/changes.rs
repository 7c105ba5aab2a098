//! The stream of saved files.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::dependencies::Dependencies;
use crate::base::Cancel;
use crate::engine::Event;
use crate::model::Problem;

/// One save can be several events. They have all come when there is a pause this long.
const SETTLING: Duration = Duration::from_millis(60);

enum Message {
    Changed(Vec<PathBuf>),
    /// What went into a problem, in a round that began at that time.
    Inputs(Arc<Problem>, Vec<PathBuf>, SystemTime),
}

pub struct Changes {
    watcher: RecommendedWatcher,
    /// In this round. A folder may have been replaced since an earlier one.
    watched: HashSet<(PathBuf, bool)>,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// What the runner itself writes. Reacting to it would never end.
    own_files: Vec<PathBuf>,
}

impl Changes {
    pub fn new(own_files: Vec<PathBuf>) -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let changes = sender.clone();
        let forward = move |event: notify::Result<notify::Event>| {
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                let _ = changes.send(Message::Changed(event.paths));
            }
        };
        let config = notify::Config::default().with_event_kinds(notify::EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(forward, config)?;
        Ok(Self { watcher, watched: HashSet::new(), sender, messages, own_files })
    }

    /// Listens to the engine in a round that begins now.
    pub fn observer(&self) -> impl Fn(&Event) + Sync + use<> {
        let (sender, began) = (self.sender.clone(), SystemTime::now());
        move |event| {
            if let Event::Inputs(problem, paths) = event {
                let _ = sender.send(Message::Inputs(Arc::clone(problem), paths.clone(), began));
            }
        }
    }

    pub fn follow(&mut self, dependencies: &Dependencies) -> Result<()> {
        self.watched.clear();
        self.follow_more(dependencies)
    }

    fn follow_more(&mut self, dependencies: &Dependencies) -> Result<()> {
        for (folder, is_whole) in dependencies.folders() {
            if folder.is_dir() && self.watched.insert((folder.clone(), is_whole)) {
                let mode =
                    if is_whole { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
                self.watcher.watch(&folder, mode)?;
            }
        }
        Ok(())
    }

    /// Waits for the next burst of changes that matter, and returns those.
    pub fn next(
        &mut self,
        dependencies: &mut Dependencies,
        cancel: &Cancel,
    ) -> Result<BTreeSet<PathBuf>> {
        let (mut paths, mut last) = (BTreeSet::new(), Instant::now());
        while paths.is_empty() || last.elapsed() < SETTLING {
            cancel.check()?;
            let saved = match self.messages.recv_timeout(Cancel::LATENCY) {
                Ok(Message::Changed(saved)) => saved,
                Ok(Message::Inputs(problem, inputs, began)) => {
                    // Nothing watched these while the compiler read them.
                    let mut new = dependencies.learn(&problem, &inputs);
                    self.follow_more(dependencies)?;
                    let since = began..SystemTime::now();
                    new.retain(|file| {
                        file.metadata().and_then(|f| f.modified()).is_ok_and(|t| since.contains(&t))
                    });
                    new
                }
                Err(_) => continue,
            };
            let is_own = |path: &Path| self.own_files.iter().any(|own| path.starts_with(own));
            for path in saved {
                if !is_litter(&path) && !is_own(&path) && dependencies.matters(&path) {
                    paths.insert(path);
                    last = Instant::now();
                }
            }
        }
        Ok(paths)
    }
}

/// Hidden files, and what editors, interpreters and cargo write beside a source.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_cargos = |folder: &Path| folder.join("CACHEDIR.TAG").exists();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name == "4913" // Vim's test of whether a folder is writable.
        || path.iter().any(|part| part == "__pycache__")
        || path.ancestors().any(|folder| folder.ends_with("target") && is_cargos(folder))
}
