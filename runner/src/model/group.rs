//! Groups of cases and how their points add up. Every judge's rules are some choice of these fields.

use std::path::Path;

use super::{Case, Protocol, Settings};

#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Empty for the group that holds all the others.
    pub name: String,
    /// In the order of judging. A case may be in several groups, or in none.
    pub members: Vec<GroupMember>,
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
    pub failure: FailureChoice,
    /// The package's grader gives its verdict and its points, in place of the rules above.
    pub has_custom_grader: bool,
    pub grader_args: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum GroupMember {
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

/// Which of its members' failures is the verdict of a group that does not pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FailureChoice {
    #[default]
    First,
    /// A crash is worse than a timeout, which is worse than a wrong answer.
    Worst,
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
    pub fn sum(name: &str, members: Vec<GroupMember>) -> Self {
        let group = Self { name: name.to_owned(), members, ..Self::default() };
        Self { max_score: group.reachable(), ..group }
    }

    /// A group that earns `points` times its lowest case's share.
    pub fn subtask<'a>(name: &str, points: f64, cases: impl IntoIterator<Item = &'a Case>) -> Self {
        let member =
            |case: &Case| GroupMember::Case { name: case.name.clone(), worth: Some(points) };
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
        let mut worths = Vec::new();
        for member in &self.members {
            match member {
                GroupMember::Case { worth, .. } => worths.push((*worth)?),
                GroupMember::Group(group) if group.is_ignored => {}
                GroupMember::Group(group) => worths.push(group.max_score?),
            }
        }
        Some(self.aggregation.of(&worths))
    }

    /// The sum of `parts`, if there are any.
    pub fn of_parts(parts: Vec<Self>) -> Option<Self> {
        if parts.is_empty() {
            return None;
        }
        Some(Self::sum("", parts.into_iter().map(GroupMember::Group).collect()))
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

    /// Its name in a message.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "the problem" } else { &self.name }
    }

    /// Itself and every group below it, each before its members.
    pub fn all(&self) -> Vec<&Self> {
        let mut all = vec![self];
        for member in &self.members {
            if let GroupMember::Group(group) = member {
                all.extend(group.all());
            }
        }
        all
    }

    /// Whether it may pass although one of its cases fails.
    pub fn can_forgive(&self) -> bool {
        self.all().iter().any(|group| {
            group.is_ignored || group.has_custom_grader || group.passes != Passes::IfAllDo
        })
    }

    /// The groups in it that hold cases and count.
    pub fn subtasks(&self) -> Vec<&Self> {
        let counts = |group: &&Self| !group.is_ignored && group.cases().next().is_some();
        self.all().into_iter().filter(counts).collect()
    }

    /// The names of the cases that are its own members.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.members.iter().filter_map(|member| match member {
            GroupMember::Case { name, .. } => Some(&**name),
            GroupMember::Group(_) => None,
        })
    }
}
