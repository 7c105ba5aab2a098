//! The crates that go into a solution, as cargo built them, and the code of each as one text.

mod cfg;
mod flatten;
mod graph;
mod libraries;
mod notice;
mod package;

pub use flatten::{NOT_INLINED, flatten};
pub use graph::{Crate, CrateId, Extern, Provided, SOLUTION, absent_macros, graph, provided};
pub use libraries::library_artifacts;
pub use notice::add_notices;
