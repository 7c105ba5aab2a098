//! Groups of cases and how their points add up. Every judge's rules are some choice of these fields.

use std::path::Path;

use super::{Case, Protocol, Settings};

#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Empty for the group that holds all the others.
    pub name: String,
    /// In the order of judging. A case may be in several groups, or in none.
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// `None` if there is no upper bound.
    pub max_score: Option<f64>,
    /// It earns nothing unless every case of these groups is accepted.
    pub requires: Vec<String>,
    pub passes: Passes,
    /// The members after the first that fails do not count.
    pub stops_at_failure: bool,
    /// It counts for nothing in the group that holds it, as samples often do.
    pub is_ignored: bool,
    /// What a failed case earns. With `None` it keeps the partial score that a checker gave it.
    pub reject_score: Option<f64>,
    pub checker_points: CheckerPoints,
}

#[derive(Clone, Debug)]
pub enum Member {
    /// `worth` is `None` if only the checker can say what the case earns.
    Case {
        name: String,
        worth: Option<f64>,
    },
    Group(Group),
}

/// How the members' points make the group's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aggregation {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// The group's `max_score` if it passes, and otherwise nothing.
    PassFail,
}

/// When a group passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passes {
    #[default]
    IfAllDo,
    IfAnyDoes,
    Always,
}

/// What it means when a checker gives a case so many points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CheckerPoints {
    /// They are out of the `full-score` setting, and so a share of the case's worth.
    #[default]
    OfFullScore,
    /// They are what the case earns.
    Absolute,
    /// Likewise, but more than the case's worth is the checker's mistake.
    UpToWorth,
}

impl Aggregation {
    /// `PassFail` does not depend on the members' points, and gives 0 here.
    pub fn of(self, points: &[f64]) -> f64 {
        let all = points.iter().copied();
        let combined = match self {
            Self::Sum => all.reduce(|a, b| a + b),
            Self::Average => all.reduce(|a, b| a + b).map(|sum| sum / points.len() as f64),
            Self::Min => all.reduce(f64::min),
            Self::Max => all.reduce(f64::max),
            Self::PassFail => None,
        };
        combined.unwrap_or(0.0)
    }
}

impl Group {
    /// A group whose points are the sum of those of `members`.
    pub fn sum(name: &str, members: Vec<Member>) -> Self {
        let group = Self { name: name.to_owned(), members, ..Self::default() };
        Self { max_score: group.reachable(), ..group }
    }

    /// A group that earns `points` times its lowest case's share.
    pub fn subtask<'a>(name: &str, points: f64, cases: impl IntoIterator<Item = &'a Case>) -> Self {
        let member = |case: &Case| Member::Case { name: case.name.clone(), worth: Some(points) };
        Self {
            name: name.to_owned(),
            members: cases.into_iter().map(member).collect(),
            aggregation: Aggregation::Min,
            max_score: Some(points),
            ..Self::default()
        }
    }

    /// What the members add up to when each earns all that it is worth.
    pub fn reachable(&self) -> Option<f64> {
        let worths = self.members.iter().filter_map(|member| match member {
            Member::Case { worth, .. } => Some(*worth),
            Member::Group(group) => (!group.is_ignored).then_some(group.max_score),
        });
        worths.collect::<Option<Vec<_>>>().map(|worths| self.aggregation.of(&worths))
    }

    /// The sum of `parts`, if there are any.
    pub fn of_parts(parts: Vec<Self>) -> Option<Self> {
        (!parts.is_empty()).then(|| Self::sum("", parts.into_iter().map(Member::Group).collect()))
    }

    /// The groups of the `groups` setting, which gives points to folders of cases.
    pub fn of_folders(settings: &Settings, cases: &[Case]) -> Option<Self> {
        let checker_points = match settings.protocol {
            Protocol::Kattis => CheckerPoints::UpToWorth,
            _ => CheckerPoints::OfFullScore,
        };
        let part = |(folder, points): &(String, f64)| {
            let inside = cases.iter().filter(|case| Path::new(case.folder()).starts_with(folder));
            Self { checker_points, ..Self::subtask(folder, *points, inside) }
        };
        Self::of_parts(settings.groups.iter().map(part).collect())
    }

    /// Itself and every group below it, each before its members.
    pub fn all(&self) -> Vec<&Self> {
        let below = self.members.iter().flat_map(|member| match member {
            Member::Case { .. } => Vec::new(),
            Member::Group(group) => group.all(),
        });
        [self].into_iter().chain(below).collect()
    }

    /// The groups in it that hold cases and count.
    pub fn subtasks(&self) -> Vec<&Self> {
        let counts = |group: &&Self| !group.is_ignored && group.cases().next().is_some();
        self.all().into_iter().filter(counts).collect()
    }

    /// The names of the cases that are its own members.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.members.iter().filter_map(|member| match member {
            Member::Case { name, .. } => Some(&**name),
            Member::Group(_) => None,
        })
    }
}
