//! What only the teacher can decide. Each question ends in the line of `--entries` that settles it.

use super::Warning;
use crate::input::lists::FileDecision;
use crate::input::roster::Roster;
use crate::input::source::Source;
use crate::language::{Message, message};
use crate::login::fold;
use crate::students::shared_name;
use crate::submission::{Role, Submission};

/// A question, marked so that it stands out among the other warnings.
pub fn to_decide(question: &Message) -> Warning {
    Warning::new(None, message!("TO DECIDE: {}", "POR DECIDIR: {}", question))
}

pub fn about(class: &[Submission], roster: Option<&Roster>) -> Vec<Message> {
    let mut questions = possible_copies(class);
    for file in class {
        let left_out = functions_left_out(file);
        let unlisted = roster.and_then(|roster| whose_file(file, roster));
        // Either of those already asks the teacher to look at this file.
        if left_out.is_none() && unlisted.is_none() {
            questions.extend(which_login(file));
        }
        questions.extend(left_out.into_iter().chain(unlisted));
    }
    questions
}

/// `ana_v2.c` beside `ana.c` may be a resubmission or a classmate.
fn possible_copies(class: &[Submission]) -> Vec<Message> {
    let mut questions = Vec::new();
    for original in class {
        for copy in class.iter().filter(|copy| may_be_copy(copy, original)) {
            let owner = &original.source.owner;
            let (copy, original) = (&copy.source.file, &original.source.file);
            let line = FileDecision::line(owner, copy);
            questions.push(message!(
                "{copy} may be a resubmission of {original}, but is graded as another student. If it is the one meant, add to --entries: {line}",
                "{copy} puede ser otra entrega de {original}, pero se califica como de otro estudiante. Si es la buena, agrega a --entries: {line}"
            ));
        }
    }
    questions
}

fn may_be_copy(copy: &Submission, original: &Submission) -> bool {
    if copy.source.enrolment.is_confirmed {
        return false;
    }
    let owner = copy.source.owner.to_lowercase();
    match owner.strip_prefix(&original.source.owner.to_lowercase()) {
        None | Some("") => false,
        Some(suffix) => {
            let entries = original.with_role(&Role::Entry);
            is_version(suffix) || copy.playable().iter().any(|name| entries.contains(name))
        }
    }
}

/// Such as `-1`, `_v2` or `v2`. A bare number is how schools tell namesakes apart.
fn is_version(suffix: &str) -> bool {
    let number = suffix.trim_start_matches([' ', '-', '_', '.', 'v']);
    number != suffix && number.parse::<u8>().is_ok()
}

/// Functions that could play and do not, where the file has no entry or its login is unsure.
fn functions_left_out(file: &Submission) -> Option<Message> {
    let source = &file.source;
    let entries = file.with_role(&Role::Entry);
    let is_login_sure =
        fold(&source.login) == fold(&source.owner) && !source.enrolment.is_login_in_doubt;
    if !file.is_guessed || is_login_sure && !entries.is_empty() {
        return None;
    }
    let mut left_out = file.with_role(&Role::Unrelated);
    left_out.retain(|name| file.playable().contains(name));
    if left_out.is_empty() {
        return None;
    }

    let (path, owner) = (&source.file, &source.owner);
    // A loose file says nothing else of its student, so it is the name that may be wrong.
    if !source.enrolment.is_confirmed
        && *owner == source.stem
        && let Some(login) = shared_name(file)
    {
        let line = FileDecision::line(&login, path);
        return Some(message!(
            "{path} gets 0, since no function is named after {owner}. If the login is {login}, add to --entries: {line}",
            "{path} saca 0, porque ninguna función lleva el nombre {owner}. Si el login es {login}, agrega a --entries: {line}"
        ));
    }
    let names = left_out.join(", ");
    let all = [entries, left_out].concat().join(" ");
    Some(message!(
        "in {path}, these do not play, since they do not seem to be named after the login: {names}. List in --entries all that should play: `{owner} {all}`",
        "en {path}, estas funciones no juegan porque su nombre no parece llevar el login: {names}. Anota en --entries todas las que deban jugar: `{owner} {all}`"
    ))
}

/// A login that was read from the functions' names, where they may be named after something else.
fn which_login(file: &Submission) -> Option<Message> {
    let Source { file: path, login, owner, enrolment, .. } = &file.source;
    let entries = file.with_role(&Role::Entry).join(", ");
    if !enrolment.is_login_in_doubt || !file.is_guessed || entries.is_empty() {
        return None;
    }
    let line = FileDecision::line(if login == owner { login } else { "LOGIN" }, path);
    Some(message!(
        "only the functions of {path} ({entries}) suggest that its login is {login}. Confirm or correct that in --entries: {line}",
        "solo las funciones de {path} ({entries}) sugieren que su login es {login}. Confírmalo o corrígelo en --entries: {line}"
    ))
}

/// A file that is in no row, while some row has no file.
fn whose_file(file: &Submission, roster: &Roster) -> Option<Message> {
    let path = &file.source.file;
    let has_source = !file.source.stem.is_empty();
    if roster.lists(&file.source.owner) || roster.missing().is_empty() || !has_source {
        return None;
    }
    let line = FileDecision::line("LOGIN", path);
    Some(message!(
        "{path} is in no row of the roster. If it is by a student who has no file, add to --entries: {line}",
        "{path} no corresponde a nadie de la lista. Si es de alguien que aparece sin entrega, agrega a --entries: {line}"
    ))
}
