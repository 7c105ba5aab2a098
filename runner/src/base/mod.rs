//! Small things that every stage shares.

pub mod c_flags;
mod cancel;
pub mod draft;
pub mod environment;
pub mod file_name;
pub mod litter;
pub mod shell;
pub mod snapshot;
pub mod stable_hash;
pub mod stamp;
pub mod system;
pub mod text;
pub mod trusted;
pub mod units;

pub use cancel::{Cancel, Cancelled};
