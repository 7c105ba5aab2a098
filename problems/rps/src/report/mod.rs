//! Everything that is printed or written.

pub mod console;
mod csv;
mod destinations;
mod gradebook;
mod grid;
mod history;
mod html;
mod json;
mod json_value;
mod progress;
mod reports;
mod tables;
pub mod terminal;
mod text;
mod trace;

pub use destinations::{Destinations, Format};
pub use history::History;
pub use html::match_page;
pub use progress::Progress;
pub use reports::Reports;
pub use trace::Trace;
