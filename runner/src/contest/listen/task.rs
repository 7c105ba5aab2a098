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
        let interactive = self.interactive == Some(true);
        let mut blueprint = Blueprint {
            title: self.title(),
            url: self.url(),
            interactive,
            is_received: true,
            ..Blueprint::default()
        };
        if !interactive {
            blueprint.input_file = self.input.as_ref().and_then(Stream::file);
            blueprint.output_file = self.output.as_ref().and_then(Stream::file);
        }
        let impossible =
            |limit: String| format!("Its {limit} cannot be right, so the default holds.");
        if let Some(milliseconds) = stated(self.time_limit) {
            let text = format!("{milliseconds}ms");
            if text.parse::<Time>().is_ok() {
                blueprint.time_limit = Some(text);
            } else {
                notes.push(impossible(format!("time limit of {milliseconds} ms")));
            }
        }
        if let Some(mebibytes) = stated(self.memory_limit) {
            let text = format!("{mebibytes}MiB");
            if mebibytes >= LEAST_MEMORY && text.parse::<Bytes>().is_ok() {
                blueprint.memory_limit = Some(text);
            } else {
                notes.push(impossible(format!("memory limit of {mebibytes} MiB")));
            }
        }
        blueprint
    }
}

impl Stream {
    fn file(&self) -> Option<String> {
        self.file_name.clone().filter(|_| self.r#type == "file")
    }
}

/// A limit as a whole number. The extension sends 0 or null where it has found none.
fn stated(limit: Option<f64>) -> Option<f64> {
    limit.filter(|&amount| amount > 0.0).map(f64::round)
}
