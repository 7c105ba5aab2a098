//! Warnings that come from reading a file.

use crate::compile::Function;
use crate::input::source::Author;
use crate::language::{Message, message};
use crate::login::{Likeness, fold, likeness};
use crate::submission::{Role, Submission};

/// A rejected file's reasons say the rest.
pub fn of(submission: &Submission) -> Vec<Message> {
    let mut warnings = submission.source.enrolment.notes.clone();
    warnings.extend(submission.static_entries());
    if submission.rejection().is_none() {
        warnings.extend(leftovers(submission));
        warnings.extend(over_limit(submission));
        warnings.extend(short_rand(submission));
        if submission.is_guessed {
            warnings.extend(doubtful_roles(submission));
        }
    }
    warnings
}

fn doubtful_roles(submission: &Submission) -> Vec<Message> {
    let mut warnings = Vec::new();
    let is_teachers = submission.source.author == Author::Teacher;
    for (function, role) in submission.roles() {
        // One warning names all of a teacher's helpers.
        if !(is_teachers && matches!(role, Role::Helper { .. })) {
            warnings.extend(doubtful_role(function, role, &submission.source.login));
        }
    }
    if is_teachers {
        warnings.extend(teachers_helpers(submission));
    }
    warnings
}

/// A teacher's players often build on each other, and need no name that tells them from helpers.
fn teachers_helpers(submission: &Submission) -> Option<Message> {
    let playable = submission.playable();
    let entries = submission.with_role(&Role::Entry);
    let helpers: Vec<_> = playable.iter().copied().filter(|name| !entries.contains(name)).collect();
    if helpers.is_empty() {
        return None;
    }
    let helpers = helpers.join(", ");
    let line = format!("{} {}", submission.source.owner, playable.join(" "));
    Some(message!(
        "a function that another one uses is taken for a helper, and does not play: {helpers}. Make a helper static, or enter them all by adding to --entries: `{line}`",
        "una función que es usada por otra se considera auxiliar y no juega: {helpers}. Declara static las auxiliares o, para que jueguen todas, agrega a --entries: `{line}`"
    ))
}

fn leftovers(submission: &Submission) -> Option<Message> {
    let mut found: Vec<_> = submission.build.as_ref().ok()?.forbidden_names().collect();
    found.sort_by_key(|&(_, line)| line.unwrap_or(u32::MAX));
    let &(_, line) = found.first()?;
    let names = found.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    let warning = message!(
        "uses {names}, which no entry reaches, as in a leftover main; remove that code, since a player may not use it",
        "usa {names} solo en código que no juega, como un main de prueba; quita ese código, porque en el torneo no se permite"
    );
    Some(warning.at_line(line))
}

fn over_limit(submission: &Submission) -> Option<Message> {
    let names = submission.with_role(&Role::OverLimit).join(", ");
    if names.is_empty() {
        return None;
    }
    let most = submission.with_role(&Role::Entry).len();
    Some(message!(
        "has more entries than the limit of {most}, so the first in the file play, and not {names}",
        "tiene más funciones que el límite de {most}, así que juegan las primeras del archivo y se quedan fuera {names}"
    ))
}

/// A line that scales `rand()` as if it ended at 32767. The throws may well be legal, and all
/// alike.
fn short_rand(submission: &Submission) -> Option<Message> {
    let is_scaled = |line: &str| {
        let code = line.split("//").next().unwrap_or(line).replace([' ', '\t', '(', ')'], "");
        let has_limit_after = |operator: &str| {
            ["32767", "32768"].iter().any(|limit| code.contains(&format!("{operator}{limit}")))
        };
        let divides = ["/", "/float", "/double"].into_iter().any(has_limit_after);
        let reduces_first = ["%", "&"].into_iter().any(has_limit_after);
        line.contains("rand()") && divides && !reduces_first
    };
    let index = submission.source.text.as_ref().ok()?.lines().position(is_scaled)?;
    let warning = message!(
        "divides rand() by 32768 or 32767, but RAND_MAX is 2147483647 here; divide by RAND_MAX + 1.0",
        "divide rand() entre 32768 o 32767, pero aquí RAND_MAX es 2147483647; divide entre RAND_MAX + 1.0"
    );
    Some(warning.at_line(Some(index as u32 + 1)))
}

/// Where the guess of what is an entry may not be what the author meant.
fn doubtful_role(function: &Function, role: &Role, login: &str) -> Option<Message> {
    let name = &function.name;
    let is_named = likeness(name, login) != Likeness::Unrelated;
    let login = fold(login);
    match (role, &function.caller) {
        (Role::Entry, Some(caller)) => Some(message!(
            "{name} plays as an entry, though {caller} uses it; if it is only a helper, make it static",
            "{name} participa, aunque {caller} la usa; si solo es auxiliar, declárala static"
        )),
        (Role::Helper { caller }, _) if is_named && function.program.is_some() => Some(message!(
            "{name} does not play, because {caller} uses it; to enter it, name it {login} and a number, and otherwise make it static",
            "{name} no participa, porque {caller} la usa; si debe jugar, llámala {login} seguido de un número, y si no, declárala static"
        )),
        (Role::WrongType, None) if is_named => Some(message!(
            "{name} does not play, because its type is not int (int)",
            "{name} no participa, porque su tipo no es int (int)"
        )),
        _ => None,
    }
}
