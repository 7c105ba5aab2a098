//! Brings a problem's cases up to date with the samples that its page now has.
//!
//! A case is removed only if it was written here and still holds what the extension sent.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::receipt::{Fingerprint, SentSample};
use super::task::Sample;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::load::cases::{self, clean, store};
use crate::model::Case;

/// No page shows a sample of this size, so a larger file is not read.
const LARGEST: Bytes = Bytes::mib(16);

#[derive(Default)]
pub struct Changes {
    pub added: usize,
    /// Cases that the page no longer has, and that nobody had edited.
    pub removed: usize,
    /// An expected file that differs from the page's, and the file where the page's was put.
    pub conflicts: Vec<(PathBuf, PathBuf)>,
}

/// The cases in a problem's folder.
pub struct StoredCases {
    folder: PathBuf,
    cases: Vec<StoredCase>,
}

struct StoredCase {
    case: Case,
    input: Option<Fingerprint>,
    output: Option<Fingerprint>,
}

impl StoredCases {
    pub fn read(folder: &Path) -> Self {
        // Whatever is wrong with the folder is reported when the problem is graded.
        let cases = cases::in_folder(folder, &mut Vec::new());
        Self { folder: folder.to_owned(), cases: cases.into_iter().map(StoredCase::read).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub fn has(&self, sample: &Sample) -> bool {
        let (input, output) = sample.fingerprints();
        self.cases.iter().any(|stored| stored.holds(input, output))
    }

    /// Stores `samples`, given those sent `before`, and returns what to remember of them.
    pub fn update(
        mut self,
        samples: &[Sample],
        before: Vec<SentSample>,
    ) -> Result<(Changes, Vec<SentSample>)> {
        let mut changes = Changes::default();
        if samples.is_empty() {
            // The extension failed to read the page, more likely than that its samples are gone.
            return Ok((changes, before));
        }
        let sent = Vec::from_iter(samples.iter().map(Sample::fingerprints));
        for old in before.iter().filter(|old| !sent.contains(&(old.input, old.output))) {
            changes.removed += usize::from(self.remove_unless_edited(old)?);
        }
        let mut now = Vec::new();
        for (number, (sample, (input, output))) in (1..).zip(samples.iter().zip(sent)) {
            let is_kept = |old: &&SentSample| {
                (old.input, old.output) == (input, output)
                    && self.cases.iter().any(|s| s.case.name == old.case && s.output.is_some())
            };
            now.push(match before.iter().find(is_kept) {
                Some(old) => old.clone(),
                None => self.add(&format!("sample-{number}"), sample, &mut changes)?,
            });
        }
        Ok((changes, now))
    }

    fn remove_unless_edited(&mut self, sent: &SentSample) -> Result<bool> {
        let is_it = |stored: &StoredCase| {
            !sent.was_there
                && stored.case.name == sent.case
                && stored.holds(sent.input, sent.output)
        };
        let Some(place) = self.cases.iter().position(is_it) else { return Ok(false) };
        let Case { input, expected, .. } = self.cases.remove(place).case;
        for path in expected.into_iter().chain([input]) {
            fs::remove_file(&path)
                .with_context(|| format!("cannot remove {}", short_path(&path)))?;
        }
        Ok(true)
    }

    /// Stores the sample, unless a case has its input already.
    fn add(&mut self, name: &str, sample: &Sample, changes: &mut Changes) -> Result<SentSample> {
        let (input, output) = sample.fingerprints();
        let Some(stored) = self.cases.iter_mut().find(|stored| stored.input == Some(input)) else {
            let answer = Some(sample.output.as_bytes());
            let added = store::add(&self.folder, name, sample.input.as_bytes(), answer)?;
            changes.added += 1;
            let case = added.case.name.clone();
            self.cases.push(StoredCase::read(added.case));
            return Ok(SentSample { case, input, output, was_there: false });
        };
        match &stored.case.expected {
            Some(_) if stored.output == Some(output) => {}
            // A second case would contradict this one, so the page's output is not made a case.
            Some(expected) => {
                let aside = expected.with_added_extension("new");
                fs::write(&aside, &sample.output)
                    .with_context(|| format!("cannot write {}", short_path(&aside)))?;
                changes.conflicts.push((expected.clone(), aside));
            }
            None => {
                let home = stored.case.home_of_expected();
                store::write_new(&home, sample.output.as_bytes())?;
                (stored.case.expected, stored.output) = (Some(home), Some(output));
                changes.added += 1;
            }
        }
        Ok(SentSample { case: stored.case.name.clone(), input, output, was_there: true })
    }
}

impl StoredCase {
    fn read(case: Case) -> Self {
        let fingerprint = |path: &Path| {
            let file = File::open(path).ok()?;
            let mut text = Vec::new();
            (Bytes(file.metadata().ok()?.len()) <= LARGEST && clean::copy(file, &mut text).is_ok())
                .then(|| Fingerprint::of(&text))
        };
        let output = case.expected.as_deref().and_then(fingerprint);
        Self { input: fingerprint(&case.input), output, case }
    }

    fn holds(&self, input: Fingerprint, output: Fingerprint) -> bool {
        (self.input, self.output) == (Some(input), Some(output))
    }
}

impl Sample {
    fn fingerprints(&self) -> (Fingerprint, Fingerprint) {
        (Fingerprint::of(self.input.as_bytes()), Fingerprint::of(self.output.as_bytes()))
    }
}
