//! Warnings that come from watching a function play.

use super::Warning;
use crate::budget::Forfeit;
use crate::game::IllegalValue;
use crate::language::{Message, message};
use crate::player::Player;
use crate::submission::Submission;

pub fn illegal(player: &Player, first: Option<IllegalValue>, file: &Submission) -> Option<Warning> {
    let (function, IllegalValue { game, value }) = (&player.function, first?);
    let message = message!(
        "{function} returned illegal values, first {value} at game {game}; only 1, 2 and 3 are throws. Likely cause: {}",
        "{function} hizo tiradas inválidas (la primera fue {value}, en el juego {game}); solo valen 1, 2 y 3. Causa probable: {}",
        likely_cause(first?, player, file)
    );
    Some(Warning::new(player.owner.as_deref(), message))
}

fn likely_cause(first: IllegalValue, player: &Player, submission: &Submission) -> Message {
    let IllegalValue { game, value } = first;
    let text = submission.source.text.as_deref().unwrap_or_default();
    let is_letter = u8::try_from(value).is_ok_and(|byte| {
        byte.is_ascii_alphanumeric() && text.contains(&format!("'{}'", char::from(byte)))
    });
    let is_far = !(-4..=6).contains(&value);
    if is_far && player.calls_rand && (text.contains("32768") || text.contains("32767")) {
        message!(
            "dividing by 32768 or 32767, when RAND_MAX is 2147483647 here",
            "dividir entre 32768 o 32767, cuando aquí RAND_MAX es 2147483647"
        )
    } else if is_letter {
        message!(
            "returning a character, such as '1', for a number",
            "devolver un carácter, como '1', en vez de un número"
        )
    } else if is_far && submission.build.as_ref().is_ok_and(|compiled| compiled.lacks_a_return) {
        message!(
            "a way through the function that ends with no return",
            "en algún caso la función termina sin return"
        )
    } else if value == 0 && game == 1 {
        message!(
            "P is 0 in the first game, a % 3 lacks its + 1, or a return is missing",
            "P vale 0 en el primer juego, a un % 3 le falta su + 1, o falta un return"
        )
    } else if value == 0 {
        message!(
            "a % 3 that lacks its + 1, or a value that was never set",
            "un % 3 sin su + 1, o un valor que nunca se asignó"
        )
    } else if value < 0 {
        message!(
            "an overflow, or the % of a negative number, which is negative",
            "un desbordamiento, o el % de un número negativo, que es negativo"
        )
    } else if is_far {
        message!(
            "a number that is not reduced with % 3 + 1",
            "un número al que le falta el % 3 + 1"
        )
    } else {
        message!(
            "a sum that does not wrap round; what beats P is P % 3 + 1",
            "una suma que se pasa de 3; la tirada que le gana a P es P % 3 + 1"
        )
    }
}

pub fn clock(player: &Player) -> Warning {
    let function = &player.function;
    let message = message!(
        "{function} depends on time or clock, which stand still in a tournament; use rand() for chance",
        "{function} depende de time o clock, que no avanzan en el torneo; para tirar al azar usa rand()"
    );
    Warning::new(player.owner.as_deref(), message)
}

pub fn forfeit(player: &Player, Forfeit { game, fault }: Forfeit) -> Message {
    let function = &player.function;
    message!(
        "{function} {} at game {game}, and forfeits the rest",
        "{function} {} en el juego {game}, y abandona el resto del partido",
        fault.describe()
    )
}
