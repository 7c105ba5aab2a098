//! Makes workspaces and problems, or leaves things as they were.

mod blueprint;
mod destination;
mod draft;
mod fill;
pub mod init;
mod manifest;
pub mod name;
mod template;

pub use blueprint::Blueprint;
pub use destination::{Destination, Existing};
pub use fill::literal;
pub use manifest::with_settings;
