//! Wording that reports share.

use std::fmt::Display;

use crate::language::Language;
use crate::player::Player;

/// One line with nothing hidden in it, and nothing that a terminal would obey. A second pass
/// leaves it as it is.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if has_glyph(c) => shown.push(c),
            '\t' | '\r' | '\n' => shown.extend(c.escape_default()),
            _ if c.is_ascii() => shown += &format!("\\x{:02x}", u32::from(c)),
            _ => shown.extend(c.escape_unicode()),
        }
    }
    shown
}

fn has_glyph(c: char) -> bool {
    match c {
        _ if c.is_ascii() => !c.is_ascii_control(),
        // Fillers and selectors: printable by category, blank on screen.
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => false,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => false,
        // std's table of printable characters; after a letter it lets combining marks through.
        _ => format!("a{c}").escape_debug().count() == 2,
    }
}

/// `ana1 (ana)`, or `rock (house)`.
pub fn with_owner(player: &Player, language: Language) -> String {
    format!("{} ({})", player.function, owner_of(player, language))
}

pub fn owner_of(player: &Player, language: Language) -> &str {
    player.owner.as_deref().unwrap_or(language.pick("house", "casa"))
}

/// "1 match", "2 matches".
pub fn count(number: impl Display, [one, many]: [&str; 2]) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { many })
}

pub fn games(number: impl Display, language: Language) -> String {
    count(number, language.pick(["game", "games"], ["juego", "juegos"]))
}
