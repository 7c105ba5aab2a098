//! Turns what the Competitive Companion browser extension sends into a problem.

mod address;
pub mod http;
mod identity;
mod receipt;
mod samples;
mod task;

use std::path::PathBuf;

use anyhow::Result;

use self::receipt::Receipt;
use self::samples::{Changes, StoredCases};
pub use self::task::Task;
use crate::base::Cancel;
use crate::contest::scaffold::{Destination, Existing};
use crate::load::cases::store;
use crate::load::settings::Flags;
use crate::model::Settings;

/// The extension posts each problem to all of these.
pub const PORTS: [u16; 7] = [10043, 10045, 10042, 27121, 6174, 4244, 1327];

/// Takes problems into the workspace around the current folder, one at a time.
pub struct Receiver {
    flags: Flags,
    /// The last that could be read.
    settings: Settings,
}

pub struct Received {
    pub name: String,
    pub title: String,
    pub solution: PathBuf,
    pub is_new: bool,
    pub samples: Changes,
    pub notes: Vec<String>,
}

impl Receiver {
    /// Refuses settings or a template that are wrong, while there is time to mend them.
    pub fn open(flags: Flags, cancel: &Cancel) -> Result<Self> {
        let destination = Destination::find(cancel)?;
        let settings = destination.settings(&flags)?;
        destination.try_template(&settings)?;
        Ok(Self { flags, settings })
    }

    /// Makes the task's crate unless the workspace has it, and brings its samples up to date.
    pub fn receive(&mut self, task: &Task, cancel: &Cancel) -> Result<Received> {
        let (destination, mut notes) = (Destination::find(cancel)?, Vec::new());
        let mut problems = destination.problems().into_iter();
        let known = problems.find(|problem| identity::is_same(task, problem, &destination));
        let is_new = known.is_none();
        let problem = match known {
            Some(problem) => problem,
            None => self.create(task, &destination, &mut notes, cancel)?,
        };

        let path = identity::receipt_path(&problem);
        let before = Receipt::read(&path).unwrap_or_else(|error| {
            notes.push(format!("{error:#}. Every case is taken to be yours."));
            None
        });
        let before = before.map(|receipt| receipt.samples).unwrap_or_default();
        let stored = StoredCases::read(&destination.cases_of(&problem.name));
        let (changes, samples) = stored.update(&task.tests, before)?;
        let (title, group, url) = (task.title(), task.group.clone(), task.url());
        Receipt { title: title.clone(), group, url, samples }.write(&path)?;
        let Existing { name, solution, .. } = problem;
        Ok(Received { name, title, solution, is_new, samples: changes, notes })
    }

    fn create(
        &mut self,
        task: &Task,
        destination: &Destination,
        notes: &mut Vec<String>,
        cancel: &Cancel,
    ) -> Result<Existing> {
        // In a contest, a problem under yesterday's settings is better than none.
        match destination.settings(&self.flags) {
            Ok(settings) => self.settings = settings,
            Err(error) => notes.push(format!("The earlier settings were used: {error:#}")),
        }
        let wanted = identity::name_for(task, &self.settings.name_pattern);
        let name = store::numbered(&wanted).find(|name| destination.holder_of(name).is_none());
        let name = name.expect("the names never run out");
        let blueprint = task.blueprint(notes);
        match destination.create(&name, &self.settings, &blueprint, notes, cancel) {
            Err(error) if self.settings.template.is_some() => {
                notes.push(format!("The built-in template was used: {error:#}"));
                let plain = Settings { template: None, ..self.settings.clone() };
                destination.create(&name, &plain, &blueprint, notes, cancel)
            }
            created => created,
        }
    }
}
