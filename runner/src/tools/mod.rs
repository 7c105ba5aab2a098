//! The work of the commands that do more than grade.

pub mod bundle;
pub mod companion;
pub mod import;
pub mod run;
pub mod scaffold;
pub mod stress;
pub mod watch;
