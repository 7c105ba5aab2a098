//! The verdicts that a labelled solution must get.

use super::Verdict::{self, *};

#[derive(Clone, Debug)]
pub struct Declared {
    pub label: String,
    /// Every case gets one of these.
    pub permitted: Vec<Verdict>,
    /// Unless it is empty, some case gets one of these.
    pub required: Vec<Verdict>,
}

const CRASHES: &[Verdict] = &[RuntimeError, MemoryLimit];
const LABELS: [(&str, &[Verdict]); 6] = [
    ("accepted", &[]),
    ("wrong_answer", &[WrongAnswer, OutputLimit]),
    ("time_limit_exceeded", &[TimeLimit]),
    ("run_time_error", CRASHES),
    ("rejected", &[WrongAnswer, OutputLimit, TimeLimit, RuntimeError, MemoryLimit]),
    ("brute_force", &[TimeLimit, RuntimeError, MemoryLimit]),
];

impl Declared {
    pub fn labels() -> impl Iterator<Item = &'static str> {
        LABELS.iter().map(|row| row.0)
    }

    pub fn of_label(label: &str) -> Option<Self> {
        let &(_, required) = LABELS.iter().find(|row| row.0 == label)?;
        let permitted = [&[Accepted], required].concat();
        Some(Self { label: label.to_owned(), permitted, required: required.to_vec() })
    }

    /// It must pass every case, so the time limit must leave room for it.
    pub fn is_accepted(&self) -> bool {
        self.permitted == [Accepted]
    }

    /// It must run out of time, so the time limit must stop it.
    pub fn is_too_slow(&self) -> bool {
        self.required == [TimeLimit]
    }
}
