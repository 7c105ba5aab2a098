//! Building source files and folders in each language.

#[cfg(unix)]
mod compilers;
mod headers;
pub mod languages;
