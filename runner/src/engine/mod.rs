//! Takes a [`Plan`] of solutions × cases, and tells what becomes of it in [`Event`]s.
//!
//! It builds the programs, spreads the cases over workers, rules on each run and adds up the
//! results. It prints nothing, and the order of its events does not depend on the number of jobs.

pub mod build;
mod case_files;
mod declared;
mod equal_inputs;
mod event;
mod evidence;
mod finish;
mod grade;
mod grader;
mod grading;
mod judge;
mod keep;
mod lazy;
mod overtime;
mod plan;
pub mod prepare;
mod row;
mod run;
mod sandbox;
pub mod schedule;
mod score;
mod selection;
mod time_limit;
mod tool_test;
mod validate;
mod verdict;

pub use event::{Entry, Event, Summary};
pub use evidence::{Evidence, Snippet};
pub use grade::{Graded, grade};
pub use judge::Judge;
pub use plan::{Options, Plan};
pub use run::run;
pub use selection::Selection;
