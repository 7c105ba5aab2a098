//! Finding and reading cases, and what is kept about them.

mod case_files;
mod class;
mod discovery;
mod layouts;
mod objective;
