//! The reports that one tournament was asked for.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::destinations::{Destination, Destinations, cannot_write};
use super::html::{feedback_page, results_page};
use super::{Format, console, csv, json, terminal};
use crate::cli::Tournament;
use crate::input::text::system_error;
use crate::outcome::Outcome;

type Render = fn(&Outcome) -> String;

pub struct Reports {
    files: Vec<(Destination, Render)>,
    feedback_folder: Option<PathBuf>,
    /// One for each student, in their order, or none.
    feedback: Vec<Destination>,
    destinations: Destinations,
}

impl Reports {
    pub fn plan<'a>(options: &Tournament, inputs: impl Iterator<Item = &'a Path>) -> Result<Self> {
        let mut destinations = Destinations::new(inputs, options.wording.language);
        if let Some(folder) = &options.feedback {
            fs::create_dir_all(folder).map_err(|error| {
                cannot_write(folder, &system_error(error)).into_error(options.wording.language)
            })?;
        }
        let mut files = Vec::new();
        for (format, path, render) in [
            (Format::Json, &options.json, json::render as Render),
            (Format::Grades, &options.csv, csv::render),
            (Format::ResultsPage, &options.html, results_page::render),
        ] {
            files.extend(destinations.add(format, path.as_deref())?.map(|file| (file, render)));
        }
        let feedback_folder = options.feedback.clone();
        Ok(Self { files, feedback_folder, feedback: Vec::new(), destinations })
    }

    /// Adds the students' pages, whose names are known only once the class is compiled.
    pub fn plan_feedback(&mut self, students: &[String]) -> Result<()> {
        let Some(folder) = &self.feedback_folder else { return Ok(()) };
        for owner in students {
            let page = folder.join(format!("{owner}.html"));
            self.feedback.extend(self.destinations.add(Format::FeedbackPage, Some(&page))?);
        }
        Ok(())
    }

    /// Writes each report, and the terminal's unless one has taken stdout. A failure stops none
    /// of the others.
    pub fn write(&self, outcome: &Outcome) -> Result<()> {
        let mut results = Vec::new();
        for (file, render) in &self.files {
            results.push(file.write(&mut render(outcome).as_bytes()));
        }
        for (file, submission) in self.feedback.iter().zip(outcome.submissions) {
            results.push(file.write(&mut feedback_page::render(outcome, submission).as_bytes()));
        }
        match self.destinations.takes_stdout() {
            true => console::print_aside(&terminal::attention(outcome)),
            false => results.push(console::print(&terminal::tournament(outcome, true))),
        }
        results.into_iter().collect()
    }
}
