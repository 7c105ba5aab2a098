//! Grades solutions on cases.

mod evidence;
mod grade;
pub mod schedule;
pub mod verdict;

pub use evidence::{Evidence, Snippet};
pub use grade::{Graded, grade};
