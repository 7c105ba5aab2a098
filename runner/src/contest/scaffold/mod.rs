//! Makes workspaces and problems, or leaves things as they were.

mod blueprint;
mod built_in;
mod destination;
mod draft;
mod fill;
pub mod init;
pub mod name;
mod named_files;
mod settings_file;
mod template;

pub use blueprint::Blueprint;
pub use destination::{Destination, Existing};
pub use fill::literal;
pub use settings_file::{with_settings, with_settings_in};
