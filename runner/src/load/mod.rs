//! Reads what users keep on disk into the model.

pub mod bests;
pub mod cases;
pub mod folder;
pub mod settings;
pub mod solutions;
pub mod workspace;
pub mod zip;
