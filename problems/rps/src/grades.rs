//! The two grading schemes.

use std::fmt;

use crate::game::Halves;
use crate::input::picks::Picks;
use crate::login::fold;
use crate::referee::Player;
use crate::round::Standing;

/// A grade from 0 to 10, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(i128);

impl Mark {
    /// 10 × `points` ÷ `top`, rounded half up, and never below 0.
    fn scaled(points: Halves, top: Halves) -> Self {
        let (points, top) = (i128::from(points.halves()), i128::from(top.halves()));
        Self(match points {
            _ if points == top => 1000,
            ..=0 => 0,
            _ => (2000 * points + top) / (2 * top),
        })
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 100.0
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
}

/// Grades `students` by a round, in the order of their logins.
///
/// This is scheme 1. In scheme 2's second round each student has one function, which is both
/// their best and their worst, so the same rule serves.
pub fn grade(students: &[String], standings: &[Standing]) -> Vec<Grade> {
    let top =
        standings.iter().find(|standing| standing.player.owner.is_some()).map(Standing::points);
    let grade_of = |owner: &String| {
        let mut own = owned_by(owner, standings);
        let counted =
            own.clone().find(|standing| Some(standing.points()) == top).or(own.next_back());
        Grade {
            owner: owner.clone(),
            mark: counted
                .zip(top)
                .map(|(own, top)| Mark::scaled(own.points(), top))
                .unwrap_or_default(),
            basis: counted.map(|own| (own.player.function.clone(), own.points())),
        }
    };
    let mut grades: Vec<_> = students.iter().map(grade_of).collect();
    grades.sort_by_cached_key(|grade| (fold(&grade.owner), grade.owner.clone()));
    grades
}

/// Each student's pick, or else their best function.
pub fn finalists(students: &[String], standings: &[Standing], picks: &Picks) -> Vec<Player> {
    let pick = |owner: &String| {
        let mut own = owned_by(owner, standings).map(|standing| &standing.player);
        own.find(|player| picks.get(owner).is_none_or(|name| *name == player.function)).cloned()
    };
    students.iter().filter_map(pick).collect()
}

fn owned_by<'a>(
    owner: &'a String,
    standings: &'a [Standing],
) -> impl DoubleEndedIterator<Item = &'a Standing> + Clone {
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
