//! Self-contained pages, with no scripts. Students may see any of them, so none shows the seed.

pub mod feedback_page;
mod heat_map;
pub mod match_page;
mod parts;
pub mod results_page;
mod rules;
