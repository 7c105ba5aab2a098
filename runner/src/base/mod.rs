//! Small things that every stage shares.

mod cancel;
pub mod draft;
pub mod environment;
pub mod file_name;
pub mod shell;
pub mod stable_hash;
pub mod system;
pub mod text;
pub mod trusted;
pub mod units;

pub use cancel::{Cancel, Cancelled};
