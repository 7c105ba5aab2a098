//! What is known of a problem before its crate exists.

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
}

impl Blueprint {
    /// Its manifest's settings, with their values in TOML, given those of its workspace.
    pub(super) fn settings(&self, inherited: &Settings) -> Vec<(&'static str, String)> {
        // A workspace for one site takes problems from others too.
        let site = self.url.as_deref().and_then(Site::of_url);
        let site = site.filter(|&site| inherited.site.is_some_and(|usual| usual != site));
        let texts = [
            ("url", &self.url),
            ("site", &site.map(|site| site.name.to_owned())),
            ("time-limit", &self.time_limit),
            ("memory-limit", &self.memory_limit),
            ("input-file", &self.input_file),
            ("output-file", &self.output_file),
        ];
        let texts =
            texts.into_iter().filter_map(|(key, text)| Some((key, literal(text.as_ref()?))));
        texts.chain(self.interactive.then(|| ("interactive", true.to_string()))).collect()
    }
}
