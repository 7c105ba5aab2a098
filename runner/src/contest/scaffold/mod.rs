//! Makes workspaces and problems, or leaves things as they were.
//!
//! `init` makes a workspace. For a problem, `choice` picks a `template` (the user's, or one that
//! is `built_in`). `destination` has it rendered from a `blueprint`, and moves the `draft` into place.

mod blueprint;
mod built_in;
mod choice;
mod destination;
mod draft;
mod fill;
pub mod init;
pub mod name;
mod named_files;
mod recall;
mod settings_file;
mod template;

pub use blueprint::Blueprint;
pub use destination::{Destination, Existing};
pub use fill::literal;
pub use recall::recall_written_files;
pub use settings_file::with_settings_in;
