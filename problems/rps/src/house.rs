//! The built-in players, whose sources are part of the executable.

macro_rules! players {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../players/", $name, ".c")))),*] };
}

/// The teacher's players, which join every tournament.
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

pub fn names() -> impl Iterator<Item = &'static str> {
    HOUSE.iter().chain(GUESTS).map(|&(name, _)| name)
}

/// The name and the source of a built-in player.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = crate::login::fold(name);
    HOUSE.iter().chain(GUESTS).copied().find(|(known, _)| crate::login::fold(known) == name)
}
