//! The rules of the tournament, as the teacher's page and each student's state them.

use crate::language::{Message, message};
use crate::settings::{Scheme, Terms};

pub fn grading(scheme: Scheme) -> Message {
    match scheme {
        Scheme::Worst => message!(
            "Scheme 1: the student whose function has the most points among the students’ gets \
             10. Each other student gets 10 × their worst function’s points ÷ those points. \
             House players get no grade and do not set the scale, even when they lead.",
            "Esquema 1: saca 10 el estudiante cuya función haga más puntos entre las del grupo. \
             Cada uno de los demás saca 10 × los puntos de su peor función ÷ esos puntos. \
             Los jugadores de la casa no reciben calificación ni fijan la escala, aunque queden \
             en primer lugar."
        ),
        Scheme::Picked => message!(
            "Scheme 2: each student’s pick plays a final, without the house. \
             Its winner gets 10, and the others in proportion to their points in it.",
            "Esquema 2: la función que eligió cada estudiante juega una final, sin la casa. \
             Quien la gana saca 10, y los demás en proporción a los puntos que hagan en ella."
        ),
    }
}

pub fn scoring(terms: Terms) -> Message {
    let games = terms.series.games;
    let matches = message!(
        "Every function plays every other, and itself. Games in a match: {games}. \
         A win scores 3, a draw 1, a loss 0 and an illegal value −1. \
         A function’s match against itself counts once, as the mean of its two sides, \
         so points may end in a half (.5).",
        "Cada función juega contra todas las demás y contra sí misma. \
         Juegos por partido: {games}. \
         Ganar da 3 puntos, empatar 1, perder 0 y una tirada inválida −1. \
         El partido de una función contra sí misma cuenta una vez, con el promedio de sus dos \
         lados, así que puede haber medios puntos (.5)."
    );
    let mut sentences = vec![matches, terms.series.forfeits.describe()];
    if let Some(seeds @ 2..) = terms.seeds {
        sentences.push(message!(
            "All figures are the sum of {seeds} such tournaments.",
            "Todas las cifras son la suma de {seeds} torneos como este."
        ));
    }
    Message::join(&sentences, " ")
}
