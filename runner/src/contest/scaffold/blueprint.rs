//! What is known of a problem before its folder exists.

use super::fill::literal;
use crate::model::{Settings, Site};

#[derive(Default)]
pub struct Blueprint {
    pub title: String,
    pub url: Option<String>,
    pub time_limit: Option<String>,
    pub memory_limit: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub interactive: bool,
    /// It comes from the browser, and so counts as not started until its folder is changed.
    pub is_received: bool,
}

impl Blueprint {
    /// Its own settings, with their values in TOML, given those of its workspace.
    pub(super) fn settings(&self, inherited: &Settings) -> Vec<(&'static str, String)> {
        // A workspace for one site takes problems from others too.
        let site = self.url.as_deref().and_then(Site::of_url);
        let site = site.filter(|&site| inherited.site.is_some_and(|usual| usual != site));
        let texts = [
            ("url", self.url.as_deref()),
            ("site", site.map(|site| site.name)),
            ("time-limit", self.time_limit.as_deref()),
            ("memory-limit", self.memory_limit.as_deref()),
            ("input-file", self.input_file.as_deref()),
            ("output-file", self.output_file.as_deref()),
        ];
        let mut settings = Vec::new();
        for (key, text) in texts {
            if let Some(text) = text {
                settings.push((key, literal(text)));
            }
        }
        if self.interactive {
            settings.push(("interactive", "true".to_owned()));
        }
        settings
    }
}
