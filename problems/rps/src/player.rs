//! A function that is ready to play.

use crate::os::Program;

#[derive(Clone, Debug)]
pub struct Player {
    /// `None` for the house.
    pub owner: Option<String>,
    /// Its name in reports.
    pub function: String,
    /// `LOGIN/FUNCTION`, the name that its `rand()` streams are derived from.
    pub stream_name: String,
    pub program: Program,
    pub calls_rand: bool,
    pub reads_clock: bool,
}
