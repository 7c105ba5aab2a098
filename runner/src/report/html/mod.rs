//! The HTML report: one page with nothing to fetch, and whole without its script.

mod cells;
mod chart;
mod details;
mod matrix;
mod page;
mod solution;

pub use page::{recognises, render};
