//! The built-in players, whose sources are part of the executable.

macro_rules! players {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../players/", $name, ".c")))),*] };
}

/// Those that join every tournament. The build script compiles them as one file, so their names
/// must all differ.
pub const HOUSE: &[(&str, &str)] = players![
    "rock",
    "paper",
    "scissors",
    "cycle",
    "random",
    "copy",
    "beat_last",
    "win_stay",
    "frequency",
    "markov"
];

/// Those that play only when named.
const GUESTS: &[(&str, &str)] = players!["champion"];

/// The name and the source of each built-in player.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    HOUSE.iter().chain(GUESTS).copied()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, _)| name)
}
