//! Turns what the Competitive Companion browser extension sends into a problem.

mod address;
pub mod http;
mod identity;
mod samples;
mod task;

use std::path::PathBuf;

use anyhow::Result;

use self::samples::{SampleChanges, StoredCases};
pub use self::task::Task;
use crate::base::Cancel;
use crate::contest::scaffold::{Destination, Existing};
use crate::load::cases::store;
use crate::load::settings::Flags;
use crate::load::workspace::receipt::Receipt;
use crate::model::Settings;

/// The extension posts each problem to all of these.
pub const PORTS: [u16; 7] = [10043, 10045, 10042, 27121, 6174, 4244, 1327];

/// Takes problems into the workspace around the current folder, one at a time.
pub struct Receiver {
    flags: Flags,
    /// The workspace's, as they were when they could last be read.
    settings: Settings,
}

pub struct Received {
    pub name: String,
    pub title: String,
    pub solution: PathBuf,
    pub is_new: bool,
    pub samples: SampleChanges,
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

    /// Makes the task's problem unless the workspace has it, and brings its samples up to date.
    pub fn receive(&mut self, task: &Task, cancel: &Cancel) -> Result<Received> {
        let destination = Destination::find(cancel)?;
        let mut notes = Vec::new();
        // In a contest, a problem under yesterday's settings is better than none.
        match destination.settings(&self.flags) {
            Ok(settings) => self.settings = settings,
            Err(error) => notes.push(format!("The earlier settings were used: {error:#}")),
        }
        let mut problems = destination.problems(&self.settings).into_iter();
        let known = problems.find(|problem| identity::is_same(task, problem));
        let is_new = known.is_none();
        let problem = match known {
            Some(problem) => problem,
            None => self.create(task, &destination, &mut notes, cancel)?,
        };

        let mut receipt = match Receipt::read(&problem.receipt) {
            Ok(receipt) => receipt.unwrap_or_default(),
            Err(error) => {
                notes.push(format!("{error:#}. Every case is taken to be yours."));
                Receipt::default()
            }
        };
        let samples =
            StoredCases::read(&problem.cases).update(&task.tests, &mut receipt.samples)?;
        Receipt { title: task.title(), group: task.group.clone(), url: task.url(), ..receipt }
            .write(&problem.receipt)?;
        let Existing { name, solution, .. } = problem;
        Ok(Received { name, title: task.title(), solution, is_new, samples, notes })
    }

    fn create(
        &self,
        task: &Task,
        destination: &Destination,
        notes: &mut Vec<String>,
        cancel: &Cancel,
    ) -> Result<Existing> {
        let settings = &self.settings;
        let wanted = identity::name_for(task, &settings.name_pattern);
        let name = store::first_free(&wanted, |name| destination.holder_of(name).is_none());
        let blueprint = task.blueprint(notes);

        let templates = destination.templates();
        let created = templates.chosen(settings, &blueprint).and_then(|template| {
            destination.create(&name, &template, settings, &blueprint, notes, cancel)
        });
        match created {
            Err(error) if templates.users_folder(settings).is_some() => {
                notes.push(format!("The built-in template was used: {error:#}"));
                let template = templates.built_in(settings, &blueprint);
                destination.create(&name, &template, settings, &blueprint, notes, cancel)
            }
            created => created,
        }
    }
}
