//! What a contestant does around grading: starting a problem, trying it, and handing it in.

pub mod import;
pub mod listen;
pub mod run;
pub mod scaffold;
pub mod stress;
pub mod submit;
pub mod watch;
