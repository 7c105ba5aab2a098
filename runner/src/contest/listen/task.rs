//! A problem as the extension sends it.

use serde::Deserialize;

use crate::base::text::visible;
use crate::base::units::{Bytes, Time};
use crate::contest::scaffold::Blueprint;

/// In MiB. A Rust program that does nothing takes about half of this.
const LEAST_MEMORY: f64 = 4.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    /// The site and the contest.
    pub group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In MB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    pub tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

/// The problems that one click sends.
#[derive(Deserialize)]
struct Batch {
    size: Option<u64>,
}

impl Task {
    pub fn title(&self) -> String {
        Vec::from_iter(self.name.split_whitespace()).join(" ")
    }

    pub fn url(&self) -> Option<String> {
        self.url.as_deref().map(|url| visible(url.trim())).filter(|url| !url.is_empty())
    }

    pub fn came_alone(&self) -> bool {
        self.batch.as_ref().and_then(|batch| batch.size).is_none_or(|size| size <= 1)
    }

    /// Adds to `notes` each limit that it leaves out.
    pub fn blueprint(&self, notes: &mut Vec<String>) -> Blueprint {
        let mut limit = |what, amount: Option<f64>, unit, is_possible: fn(f64, &str) -> bool| {
            // A parser that finds no limit sends 0 or null.
            let amount = amount.filter(|&amount| amount > 0.0)?.round();
            let text = format!("{amount}{unit}");
            if is_possible(amount, &text) {
                return Some(text);
            }
            notes.push(format!(
                "Its {what} limit of {amount} {unit} cannot be right, so the default holds."
            ));
            None
        };
        let interactive = self.interactive == Some(true);
        let file = |stream: &Option<Stream>| {
            stream
                .as_ref()
                .filter(|stream| stream.r#type == "file" && !interactive)?
                .file_name
                .clone()
        };
        Blueprint {
            title: self.title(),
            url: self.url(),
            time_limit: limit("time", self.time_limit, "ms", |_, text| {
                text.parse::<Time>().is_ok()
            }),
            memory_limit: limit("memory", self.memory_limit, "MiB", |amount, text| {
                amount >= LEAST_MEMORY && text.parse::<Bytes>().is_ok()
            }),
            input_file: file(&self.input),
            output_file: file(&self.output),
            interactive,
        }
    }
}
