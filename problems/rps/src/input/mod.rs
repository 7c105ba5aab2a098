//! Reading what teachers and students write.

pub mod class;
pub mod files;
pub mod judge;
pub mod layout;
pub mod lists;
pub mod names;
pub mod roster;
pub mod sheet;
pub mod source;
pub mod text;
mod zip;

use crate::language::{Message, message};

/// A hint to end an error with: the nearest known name, if one is near, else all of them.
fn suggest<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> Message {
    let known: Vec<_> = known.collect();
    let distance =
        |name: &str| strsim::damerau_levenshtein(&found.to_lowercase(), &name.to_lowercase());
    if let Some(name) = known.iter().min_by_key(|name| distance(name))
        && distance(name) <= 2
    {
        return message!("did you mean {name}?", "¿quisiste decir {name}?");
    }
    let all = known.join(", ");
    message!("there are: {all}", "las opciones son: {all}")
}
