//! What a run shows and writes.

mod browser;
mod files;
mod formats;
mod html;
mod html_matrix;
mod packages;
mod partial;
mod terminal;
