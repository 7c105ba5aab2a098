//! The items of a text, and which of them each path may name. It knows no types.

mod made;
mod outline;
mod resolve;

pub use outline::{NodeId, Outline, OutlineNode, ROOT, is_of_trait};
pub use resolve::{Crates, Found, Referent, Resolver};
