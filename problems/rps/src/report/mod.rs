//! Everything that is printed or written.

pub mod console;
mod csv;
mod destinations;
mod format;
mod gradebook;
mod grid;
mod history;
mod html;
mod json;
mod ledger;
mod occupant;
mod progress;
mod reports;
mod seal;
mod spreadsheet;
mod tables;
pub mod terminal;
mod text;
mod trace;

pub use destinations::Destinations;
pub use format::Format;
pub use history::History;
pub use html::match_page;
pub use progress::Progress;
pub use reports::Reports;
pub use trace::Trace;
