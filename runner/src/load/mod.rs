//! Reads what users keep on disk into the model.

pub mod cases;
pub mod settings;
pub mod workspace;
#[allow(dead_code)]
pub mod yaml;
