//! Reading what teachers and students write.

pub mod class;
pub mod judge;
pub mod picks;
pub mod source;
mod text;

/// A hint to end an error with: the nearest known name, if one is near, else all of them.
fn suggest<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    let distance =
        |name: &str| strsim::damerau_levenshtein(&found.to_lowercase(), &name.to_lowercase());
    match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= 2 => format!("did you mean {name}?"),
        _ => format!("there are: {}", known.join(", ")),
    }
}
