//! Makes workspaces and problems, or leaves things as they were.
//!
//! `init` makes a workspace. For a problem, `destination` picks a `template` (the user's, or one
//! that is `built_in`), has it rendered from a `blueprint`, and moves the `draft` into place.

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
pub use settings_file::with_settings_in;
