//! Turns what the Competitive Companion browser extension sends into a problem.

pub mod http;

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use crate::base::Cancel;
use crate::load::cases::store;
use crate::tools::scaffold::{Blueprint, Site, name};

/// The extension posts each problem to all of these.
pub const PORTS: [u16; 7] = [10043, 10045, 10042, 27121, 6174, 4244, 1327];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In MB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

pub struct Received {
    pub name: String,
    pub title: String,
    pub solution: PathBuf,
    pub is_new: bool,
    pub samples_added: usize,
    pub is_interactive: bool,
}

/// Makes the task's crate unless an earlier request did, and adds the samples that are new.
pub fn receive(task: &Task, cancel: &Cancel) -> Result<Received> {
    let (site, blueprint) = (Site::find(cancel)?, task.blueprint());
    // Titles repeat across contests and judges, so it is the URL that identifies a problem.
    let is_this_task = |name: &str| {
        let problem = site.workspace.as_ref().and_then(|workspace| workspace.member(name).ok());
        let settings = problem.and_then(|problem| problem.settings(Default::default()).ok());
        settings.is_some_and(|settings| settings.url == blueprint.url)
    };
    let wanted = name::from_title(&task.name);
    let name =
        store::numbered(&wanted).find(|name| site.holder_of(name).is_none() || is_this_task(name));
    let name = name.expect("the names never run out");

    let is_new = site.holder_of(&name).is_none();
    if is_new {
        site.create(&name, &blueprint, cancel)?;
    }
    let mut samples_added = 0;
    for (number, Sample { input, output }) in (1..).zip(&task.tests) {
        let (folder, case) = (site.cases_of(&name), format!("sample-{number}"));
        let stored = store::add(&folder, &case, input.as_bytes(), Some(output.as_bytes()))?;
        samples_added += usize::from(stored.is_new);
    }
    let (title, solution) = (task.name.clone(), site.solution_of(&name));
    let is_interactive = task.interactive == Some(true);
    Ok(Received { name, title, solution, is_new, samples_added, is_interactive })
}

impl Task {
    fn blueprint(&self) -> Blueprint {
        // A parser that finds no limit sends 0 or null; the workspace's default then holds.
        let limit = |amount: Option<f64>, unit| {
            amount.filter(|&amount| amount >= 1.0).map(|amount| format!("{}{unit}", amount.round()))
        };
        let file = |stream: &Option<Stream>| {
            stream.as_ref().filter(|stream| stream.r#type == "file")?.file_name.clone()
        };
        let url = self.url.as_deref().map(|url| crate::base::text::visible(url.trim()));
        Blueprint {
            title: self.name.clone(),
            url: url.filter(|url| !url.is_empty()),
            time_limit: limit(self.time_limit, "ms"),
            memory_limit: limit(self.memory_limit, "MiB"),
            input_file: file(&self.input),
            output_file: file(&self.output),
        }
    }
}
