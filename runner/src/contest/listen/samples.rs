//! Brings a problem's cases up to date with the samples that its page now has.
//!
//! A case is removed only if it was written here and still holds what the extension sent.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::task::Sample;
use crate::base::text::short_path;
use crate::load::cases::{self, store};
use crate::load::workspace::receipt::{Fingerprint, SentSample};
use crate::model::Case;

#[derive(Default)]
pub struct SampleChanges {
    pub added: usize,
    /// Cases that the page no longer has, and that nobody had edited.
    pub removed: usize,
    pub conflicts: Vec<Conflict>,
}

/// An expected file that differs from the page's output for the same input.
pub struct Conflict {
    pub kept: PathBuf,
    /// Where the page's output was put.
    pub aside: PathBuf,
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

    /// Stores `samples`. `record` holds those that were sent before, and is brought up to date.
    pub fn update(
        mut self,
        samples: &[Sample],
        record: &mut Vec<SentSample>,
    ) -> Result<SampleChanges> {
        let mut changes = SampleChanges::default();
        if samples.is_empty() {
            // It is likelier that the extension failed to read the page than that it has no samples.
            return Ok(changes);
        }
        let is_same =
            |old: &SentSample, new: &Sample| (old.input, old.output) == new.fingerprints();
        let before = std::mem::take(record);
        for old in &before {
            if !samples.iter().any(|new| is_same(old, new)) && self.remove_unless_edited(old)? {
                changes.removed += 1;
            }
        }
        for (number, sample) in (1..).zip(samples) {
            let kept = before.iter().find(|old| is_same(old, sample) && self.has_whole(&old.case));
            record.push(match kept {
                Some(old) => old.clone(),
                None => self.add(&format!("sample-{number}"), sample, &mut changes)?,
            });
        }
        Ok(changes)
    }

    /// Whether the case of that name is there with its output, edited or not.
    fn has_whole(&self, name: &str) -> bool {
        self.cases.iter().any(|stored| stored.case.name == name && stored.output.is_some())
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
    fn add(
        &mut self,
        name: &str,
        sample: &Sample,
        changes: &mut SampleChanges,
    ) -> Result<SentSample> {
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
                changes.conflicts.push(Conflict { kept: expected.clone(), aside });
            }
            None => {
                let home = cases::home_of_expected(&stored.case);
                store::write_new(&home, sample.output.as_bytes())?;
                stored.case.expected = Some(home);
                stored.output = Some(output);
                changes.added += 1;
            }
        }
        Ok(SentSample { case: stored.case.name.clone(), input, output, was_there: true })
    }
}

impl StoredCase {
    fn read(case: Case) -> Self {
        let output = case.expected.as_deref().and_then(Fingerprint::of_file);
        Self { input: Fingerprint::of_file(&case.input), output, case }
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
