//! What a run shows and writes.

mod formats;
mod html;
mod terminal;
