//! Building source files and folders in each language.

#[cfg(unix)]
mod compilers;
pub mod languages;
