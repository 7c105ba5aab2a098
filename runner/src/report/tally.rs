//! The sum of some cases.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::units::Bytes;
use crate::engine::Graded;
use crate::model::Verdict;

#[derive(Default)]
pub struct Tally {
    pub total: usize,
    by_verdict: BTreeMap<Verdict, usize>,
    pub slowest: Duration,
    pub peak: Bytes,
}

impl<'a> FromIterator<&'a Graded> for Tally {
    fn from_iter<I: IntoIterator<Item = &'a Graded>>(cases: I) -> Self {
        let mut tally = Self::default();
        for graded in cases {
            tally.total += 1;
            *tally.by_verdict.entry(graded.verdict()).or_default() += 1;
            tally.slowest = tally.slowest.max(graded.usage.cpu);
            tally.peak = tally.peak.max(graded.usage.memory);
        }
        tally
    }
}

impl Tally {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.by_verdict.get(&verdict).copied().unwrap_or(0)
    }

    pub fn passed(&self) -> usize {
        self.count(Verdict::Accepted)
    }

    pub fn all_passed(&self) -> bool {
        self.passed() == self.total
    }

    /// Each verdict that some case got, and how many got it.
    pub fn verdicts(&self) -> impl Iterator<Item = (Verdict, usize)> {
        self.by_verdict.iter().map(|(&verdict, &count)| (verdict, count))
    }

    pub fn failures_by_verdict(&self) -> impl Iterator<Item = (Verdict, usize)> {
        self.verdicts().filter(|&(verdict, _)| verdict != Verdict::Accepted)
    }

    /// `1 WA, 2 TLE`
    pub fn failures(&self) -> String {
        let parts = self.failures_by_verdict().map(|(verdict, count)| format!("{count} {verdict}"));
        Vec::from_iter(parts).join(", ")
    }
}
