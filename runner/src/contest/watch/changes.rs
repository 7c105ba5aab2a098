//! The stream of saved files.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::dependencies::Dependencies;
use crate::base::Cancel;
use crate::base::litter::is_litter;
use crate::engine::Event;
use crate::model::Problem;

/// One save can be several events. They have all come when there is a pause this long.
const SETTLING: Duration = Duration::from_millis(60);

/// Vim makes and removes a file of this name, to see whether a folder is writable.
const VIMS_PROBE: &str = "4913";

enum Message {
    Changed(Vec<PathBuf>),
    /// The files and folders that went into a problem, in the round that `began` then.
    Inputs {
        problem: Arc<Problem>,
        paths: Vec<PathBuf>,
        began: SystemTime,
    },
}

pub struct Changes {
    watcher: RecommendedWatcher,
    /// In this round. A folder may have been replaced since an earlier one.
    watched: HashMap<PathBuf, RecursiveMode>,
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
        Ok(Self { watcher, watched: HashMap::new(), sender, messages, own_files })
    }

    /// Listens to the engine in a round that begins now.
    pub fn observer(&self) -> impl Fn(&Event) + Sync + use<> {
        let (sender, began) = (self.sender.clone(), SystemTime::now());
        move |event| {
            if let Event::Inputs(problem, paths) = event {
                let (problem, paths) = (Arc::clone(problem), paths.clone());
                let _ = sender.send(Message::Inputs { problem, paths, began });
            }
        }
    }

    pub fn follow(&mut self, dependencies: &Dependencies) -> Result<()> {
        self.watched.clear();
        self.follow_more(dependencies)
    }

    fn follow_more(&mut self, dependencies: &Dependencies) -> Result<()> {
        for (folder, mode) in dependencies.folders() {
            if folder.is_dir() && self.watched.get(&folder) != Some(&mode) {
                self.watcher.watch(&folder, mode)?;
                self.watched.insert(folder, mode);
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
                Ok(Message::Inputs { problem, paths, began }) => {
                    // Nothing watched these while the compiler read them, so a save may have been missed.
                    let mut new_files = dependencies.learn(&problem, &paths);
                    self.follow_more(dependencies)?;
                    new_files.retain(|file| was_modified_since(file, began));
                    new_files
                }
                Err(_) => continue,
            };
            let is_own = |path: &Path| self.own_files.iter().any(|own| path.starts_with(own));
            for path in saved {
                if !is_litter(&path)
                    && !path.ends_with(VIMS_PROBE)
                    && !is_own(&path)
                    && dependencies.matters(&path)
                {
                    paths.insert(path);
                    last = Instant::now();
                }
            }
        }
        Ok(paths)
    }
}

/// A time in the future says nothing of when it was saved.
fn was_modified_since(file: &Path, then: SystemTime) -> bool {
    let modified = file.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| (then..SystemTime::now()).contains(&time))
}
