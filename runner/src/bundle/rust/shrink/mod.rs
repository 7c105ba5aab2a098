//! Makes the libraries of a bundle smaller. The solution's own code is never touched.

mod condition;
mod impl_header;
mod impls;
mod minify;
mod prune;
mod remove;
mod size;
mod unused_impls;

pub use minify::minify;
pub use prune::prune;
pub use size::weights;
pub use unused_impls::drop_unused_impls;
