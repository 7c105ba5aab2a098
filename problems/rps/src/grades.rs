//! The two grading schemes.

use std::fmt;

use crate::game::Halves;
use crate::input::lists::Picks;
use crate::language::{Message, message};
use crate::login::fold;
use crate::round::{Round, Standing};
use crate::settings::Scheme;

/// A grade from 0 to 10, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(i128);

impl Mark {
    pub const TEN: Self = Self(1000);

    /// How far apart two marks are.
    pub fn distance(self, other: Self) -> Self {
        Self((self.0 - other.0).abs())
    }

    /// 10 × `points` ÷ `top`, rounded half up, and never below 0.
    fn scaled(points: Halves, top: Halves) -> Self {
        let (points, top) = (i128::from(points.halves()), i128::from(top.halves()));
        Self(match points {
            _ if points == top => 1000,
            ..=0 => 0,
            _ => (2000 * points + top) / (2 * top),
        })
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

pub struct Grade {
    pub owner: String,
    pub mark: Mark,
    /// The function that set the grade, and its points. A student with no entry has none.
    pub basis: Option<(String, Halves)>,
    /// The lowest and the highest that a single seed gave, with `--seeds`.
    pub range: Option<[Mark; 2]>,
}

impl Grade {
    pub fn is_outside_range(&self) -> bool {
        self.range.is_some_and(|[low, high]| !(low..=high).contains(&self.mark))
    }
}

pub fn why_outside_range() -> Message {
    message!(
        "A grade over several seeds comes from the summed points, and is no mean of grades. The function that sets the 10, and the one that counts for a student, can differ from seed to seed, so it can lie outside their range.",
        "La calificación con varias semillas sale de la suma de los puntos; no es un promedio de calificaciones. La función que fija el 10, y la que le cuenta a cada quien, pueden cambiar de una semilla a otra, y por eso puede quedar fuera del rango."
    )
}

pub struct Results {
    pub standings: Vec<Standing>,
    /// The second round, under scheme 2.
    pub final_standings: Option<Vec<Standing>>,
    pub grades: Vec<Grade>,
}

impl Results {
    pub fn of(round: &Round, students: &[String], scheme: Scheme, picks: &Picks) -> Self {
        let standings = round.standings();
        let final_standings = (scheme == Scheme::Picked)
            .then(|| round.standings_among(finalists(students, &standings, picks)));
        let grades = grade(students, final_standings.as_ref().unwrap_or(&standings));
        Self { standings, final_standings, grades }
    }

    /// The standings that set the grades.
    pub fn deciding(&self) -> &[Standing] {
        self.final_standings.as_ref().unwrap_or(&self.standings)
    }

    pub fn finalists(&self) -> &[Standing] {
        self.final_standings.as_deref().unwrap_or_default()
    }

    /// The points that earn a 10.
    pub fn top(&self) -> Option<Halves> {
        top(self.deciding())
    }

    /// `singles` holds the same students' grades under each seed alone.
    pub fn set_ranges(&mut self, singles: &[Vec<Grade>]) {
        for (index, grade) in self.grades.iter_mut().enumerate() {
            let marks = singles.iter().map(|grades| grades[index].mark);
            grade.range = marks.clone().min().zip(marks.max()).map(Into::into);
        }
    }
}

/// The house does not set the scale.
fn top(standings: &[Standing]) -> Option<Halves> {
    standings.iter().find(|standing| standing.player.owner.is_some()).map(Standing::points)
}

/// Grades `students` by a round, in the order of their logins.
///
/// This is scheme 1. In scheme 2's second round each student has one function, which is both
/// their best and their worst, so the same rule serves.
fn grade(students: &[String], standings: &[Standing]) -> Vec<Grade> {
    let top = top(standings);
    let mut grades = Vec::new();
    for owner in students {
        let winner = owned_by(owner, standings).find(|own| Some(own.points()) == top);
        let worst = owned_by(owner, standings).next_back();
        let mut grade =
            Grade { owner: owner.clone(), mark: Mark::default(), basis: None, range: None };
        if let (Some(counted), Some(top)) = (winner.or(worst), top) {
            grade.mark = Mark::scaled(counted.points(), top);
            grade.basis = Some((counted.player.function.clone(), counted.points()));
        }
        grades.push(grade);
    }
    grades.sort_by_cached_key(|grade| (fold(&grade.owner), grade.owner.clone()));
    grades
}

/// Each student's pick, or else their best function.
fn finalists(students: &[String], standings: &[Standing], picks: &Picks) -> Vec<usize> {
    let pick = |owner: &String| {
        let is_picked =
            |own: &&Standing| picks.get(owner).is_none_or(|name| *name == own.player.function);
        owned_by(owner, standings).find(is_picked).map(|own| own.index)
    };
    students.iter().filter_map(pick).collect()
}

fn owned_by<'a>(
    owner: &'a String,
    standings: &'a [Standing],
) -> impl DoubleEndedIterator<Item = &'a Standing> {
    standings.iter().filter(move |standing| standing.player.owner.as_ref() == Some(owner))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark(points: i64, top: i64) -> String {
        Mark::scaled(Halves::whole(points), Halves::whole(top)).to_string()
    }

    #[test]
    fn a_grade_is_rounded_half_up_to_two_decimals() {
        assert_eq!([mark(2, 3), mark(1, 16), mark(201, 2000)], ["6.67", "0.63", "1.01"]);
    }

    #[test]
    fn the_top_gets_ten_and_nobody_less_than_zero_whatever_the_signs() {
        assert_eq!([mark(0, 0), mark(-5, -5)], ["10.00"; 2]);
        assert_eq!([mark(-1, 9), mark(-1, 0), mark(-9, -5)], ["0.00"; 3]);
    }
}
