//! Choosing the one file of a student's that plays.

use std::cmp::Reverse;

use super::Work;
use super::identity::{self, Basis, Login, is_same};
use crate::input::class::Ignored;
use crate::input::layout::Place;
use crate::input::lists::FileDecision;
use crate::input::source::{Enrolment, Source, Version};
use crate::language::{Message, message};
use crate::rejection::Rejection;
use crate::submission::Submission;

pub struct Choice {
    pub submission: Submission,
    /// The student's other files.
    pub ignored: Vec<Ignored>,
    /// Present if another file may be the one meant.
    pub question: Option<Message>,
}

/// One of the student's files.
struct Contender<'a> {
    file: &'a Submission,
    /// The login under which it, or a copy of it, has an entry.
    login: Option<Login>,
}

/// The file with the greatest rank plays. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_decided: bool,
    /// `None` if it has no entry.
    sureness: Option<Reverse<Basis>>,
    /// Where no file has an entry, the compiler's complaint is the likeliest to help.
    explains_a_zero: bool,
    is_named_after_login: bool,
    version: Version,
}

/// How one of the other files stands against the chosen one.
enum Comparison {
    /// It is not meant: it has no entry, or the same text, or the teacher chose.
    Beaten,
    /// It may be meant, but ranks lower for this reason.
    Doubtful(Message),
    /// Nothing ranks the two, so neither plays until the teacher says which.
    Tied,
}

pub fn choose(work: Work) -> Choice {
    let mut others = contenders(&work);
    let chosen = others.remove(0);
    let mut source = enrol(&work, &chosen);
    let played = &chosen.file.source.file;

    let mut ignored = Vec::new();
    let mut may_be_meant = vec![played.as_str()];
    for other in &others {
        let name = &other.file.source.file;
        let why = match other.against(&chosen, &work) {
            Comparison::Tied => {
                may_be_meant.push(name);
                source.enrolment.twins.push(name.clone());
                continue;
            }
            Comparison::Doubtful(why) => {
                may_be_meant.push(name);
                Some(why)
            }
            Comparison::Beaten => None,
        };
        let note = message!("{played} plays, and {name} does not", "juega {played}, y no {name}");
        source.enrolment.notes.push(match why {
            Some(why) => Message::join(&[note, why], ": "),
            None => note,
        });
        let reason = message!("{played} plays instead", "en su lugar juega {played}");
        ignored.push(Ignored { name: name.clone(), reason });
    }

    let question = (may_be_meant.len() > 1).then(|| ask_which(&source, &may_be_meant));
    let build = match source.enrolment.twins[..] {
        [] => chosen.file.build.clone(),
        _ => {
            let rejection = reject_twins(&source);
            source.text = Err(rejection.clone());
            Err(rejection)
        }
    };
    let mut submission = Submission::new(source, build);
    if submission.rejection().is_some() {
        // The notes say that the file plays.
        submission.source.enrolment.notes.clear();
        for other in &mut ignored {
            other.reason =
                message!("{played} is graded instead", "en su lugar se califica {played}");
        }
    }
    Choice { submission, ignored, question }
}

/// The student's files, the likeliest to be meant first.
fn contenders(work: &Work) -> Vec<Contender<'_>> {
    let logins: Vec<_> =
        work.files.iter().map(|file| identity::login_with_entry(work, file)).collect();
    let mut contenders = Vec::new();
    for (file, own_login) in work.files.iter().zip(&logins) {
        let mut copies =
            work.files.iter().zip(&logins).filter(|(other, _)| are_copies(file, other));
        let login = own_login.clone().or_else(|| copies.find_map(|(_, login)| login.clone()));
        contenders.push(Contender { file, login });
    }

    let decided = work.decision.as_ref().map(|decision| &decision.file);
    contenders.sort_by_key(|contender| {
        let Submission { source, build, .. } = contender.file;
        Reverse(Rank {
            is_decided: decided == Some(&source.file),
            sureness: contender.login.as_ref().map(|login| Reverse(login.basis)),
            explains_a_zero: contender.login.is_none() && build.is_err(),
            is_named_after_login: contender.is_named_after_login(),
            version: source.version,
        })
    });
    contenders
}

impl Contender<'_> {
    fn is_named_after_login(&self) -> bool {
        self.login.as_ref().is_some_and(|login| is_same(&login.name, &self.file.source.stem))
    }

    fn against(&self, chosen: &Self, work: &Work) -> Comparison {
        let (own, theirs) = (&self.file.source, &chosen.file.source);
        let basis = |contender: &Self| contender.login.as_ref().map(|login| login.basis);
        let is_copy = are_copies(self.file, chosen.file);
        let is_as_likely = is_copy || self.login.is_some() && basis(self) == basis(chosen);
        if !is_as_likely || own.text == theirs.text || work.decision.is_some() {
            return Comparison::Beaten;
        }
        if chosen.is_named_after_login() && !self.is_named_after_login() {
            return Comparison::Doubtful(message!(
                "the file named after the login comes first",
                "se prefiere el archivo que se llama como el login"
            ));
        }
        if !is_copy || own.version == theirs.version {
            return Comparison::Tied;
        }
        let marks = |source: &Source| [source.version.folder, source.version.file];
        let is_backup = |source: &Source| marks(source).iter().any(|mark| !mark.is_original);
        Comparison::Doubtful(if marks(own) == marks(theirs) {
            message!("C comes before C++", "se prefiere C a C++")
        } else if is_backup(own) && !is_backup(theirs) {
            message!("an original comes before its backup", "se prefiere el original al respaldo")
        } else {
            message!(
                "the copy with the highest number comes first",
                "se prefiere la copia con el número más alto"
            )
        })
    }
}

fn are_copies(a: &Submission, b: &Submission) -> bool {
    a.source.stem.to_lowercase() == b.source.stem.to_lowercase()
}

/// The chosen file's source, under its student's names.
fn enrol(work: &Work, chosen: &Contender) -> Source {
    let file = chosen.file;
    let login = chosen.login.clone().or_else(|| identity::presumed_login(work, file));
    let in_moodle = match &work.place {
        Place::Moodle(participant) => Some(participant.name.clone()),
        _ => None,
    };
    let is_confirmed = in_moodle.is_some() || work.row.is_some() || work.decision.is_some();
    let full_name = work.row.as_ref().and_then(|row| row.full_name.clone()).or(in_moodle);

    let mut source = file.source.clone();
    source.owner = identity::owner(work, file, login.as_ref());
    source.login = login.map(|login| login.name).unwrap_or_default();
    let mut aliases = vec![source.login.clone(), source.stem.clone()];
    aliases.extend(work.place.name().map(str::to_owned));
    aliases.extend(full_name.clone());
    aliases.extend(work.row.iter().flat_map(|row| row.ids.clone()));
    aliases.extend(identity::shared_name(file));
    aliases.retain(|alias| !alias.is_empty());
    source.enrolment = Enrolment { full_name, aliases, is_confirmed, ..Enrolment::default() };
    source
}

fn reject_twins(source: &Source) -> Rejection {
    let paths = [&source.file].into_iter().chain(&source.enrolment.twins);
    let names: Vec<_> = paths.map(|path| path.rsplit('/').next().unwrap_or(path)).collect();
    Rejection::because(message!(
        "{} have the same login; keep one",
        "{} son del mismo estudiante; deja solo uno",
        Message::all_of(&names)
    ))
}

/// The first of `files` is that of `source`.
fn ask_which(source: &Source, files: &[&str]) -> Message {
    let (owner, first) = (&source.owner, files[0]);
    let meanwhile = match source.enrolment.twins[..] {
        [] => message!("For now, {first} counts.", "Por ahora cuenta {first}."),
        _ => message!("For now, none plays.", "Por ahora no juega ninguno."),
    };
    let lines: Vec<_> = files.iter().map(|file| FileDecision::line(owner, file)).collect();
    let sentences = [
        message!(
            "{owner} has files that differ, and each may be the one meant.",
            "{owner} entregó archivos distintos, y cualquiera puede ser el bueno."
        ),
        meanwhile,
        message!(
            "Choose with a line in --entries: {}",
            "Elige con una línea en --entries: {}",
            Message::either(&lines)
        ),
    ];
    Message::join(&sentences, " ")
}
