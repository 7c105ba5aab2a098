//! What is known of a problem before its crate exists.

use super::fill::literal;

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
    /// Its manifest's settings, with their values in TOML.
    pub(super) fn settings(&self) -> Vec<(&'static str, String)> {
        let texts = [
            ("url", &self.url),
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
