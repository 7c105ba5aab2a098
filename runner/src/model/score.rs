//! Points, of one case and of a solution.

use std::fmt;

/// What a checker gave a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// From 0 to 1, of what the case is worth.
    Share(f64),
    /// So many points, or the value of an objective.
    Points(f64),
}

impl Score {
    pub fn value(self) -> f64 {
        let (Self::Share(value) | Self::Points(value)) = self;
        value
    }
}

/// What a solution earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Total {
    pub points: f64,
    /// An objective has no most.
    pub max: Option<f64>,
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let max = self.max.map(|max| format!("/{}", Points(max))).unwrap_or_default();
        f.pad(&format!("{}{max}", Points(self.points)))
    }
}

/// A number of points as reports show it, without the noise that sums leave in the last digits.
#[derive(Clone, Copy, Debug)]
pub struct Points(pub f64);

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(format!("{:.6}", self.0 + 0.0).trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Which way the scores of a heuristic problem get better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Max,
    Min,
}

impl Objective {
    pub fn is_better(self, score: f64, than: f64) -> bool {
        match self {
            Self::Max => score > than,
            Self::Min => score < than,
        }
    }
}
