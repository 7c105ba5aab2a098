//! Choosing the one file of a student's that plays.

use std::cmp::Reverse;

use super::identity::{self, Basis, Login};
use super::work::Work;
use crate::input::class::Ignored;
use crate::input::layout::Place;
use crate::input::lists::FileDecision;
use crate::input::source::{Enrolment, Source, Version};
use crate::language::{Message, message};
use crate::login::{is_plainly_named, is_same};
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
    /// Its own, or that of a copy of it if only the copy has an entry.
    login: Login,
}

/// The file with the greatest rank plays. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_decided: bool,
    sureness: Reverse<Basis>,
    is_named_after_login: bool,
    version: Version,
}

pub fn choose(work: &Work) -> Choice {
    let mut others = contenders(work);
    let chosen = others.remove(0);
    let mut source = enrol(work, &chosen);
    let played = &chosen.file.source.file;

    let mut ignored = Vec::new();
    let mut may_be_meant = vec![played.as_str()];
    for other in &others {
        let name = &other.file.source.file;
        if work.decision.is_none() && other.may_be_meant_instead_of(&chosen) {
            may_be_meant.push(name);
            if other.ties_with(&chosen) {
                source.enrolment.twins.push(name.clone());
                continue;
            }
        }
        let mut note =
            vec![message!("{played} plays, and {name} does not", "juega {played}, y no {name}")];
        if work.decision.is_none() && other.is_earlier_download_of(&chosen) {
            note.push(message!(
                "the copy with the highest number comes first",
                "se prefiere la copia con el número más alto"
            ));
        }
        source.enrolment.notes.push(Message::join(&note, ": "));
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
    let mut contenders = Vec::new();
    for file in &work.files {
        let copies = work.files.iter().filter(|other| are_copies(file, other));
        let mut logins = [file].into_iter().chain(copies).map(|copy| Login::of(work, copy));
        let with_entry = logins.find(|login| login.basis != Basis::Presumed);
        let login = with_entry.unwrap_or_else(|| Login::of(work, file));
        contenders.push(Contender { file, login });
    }

    let decided = work.decision.as_ref().map(|decision| &decision.file);
    contenders.sort_by_key(|contender| {
        Reverse(Rank {
            is_decided: decided == Some(&contender.file.source.file),
            sureness: Reverse(contender.login.basis),
            is_named_after_login: contender.is_named_after_login(),
            version: contender.file.source.version,
        })
    });
    contenders
}

impl Contender<'_> {
    fn has_entry(&self) -> bool {
        self.login.basis != Basis::Presumed
    }

    fn is_named_after_login(&self) -> bool {
        is_same(&self.login.name, &self.file.source.stem)
    }

    /// A file that does not compile shows no functions, so it cannot be ruled out.
    fn may_be_meant_instead_of(&self, chosen: &Self) -> bool {
        let may_be_player =
            self.has_entry() || self.file.build.is_err() || are_copies(self.file, chosen.file);
        may_be_player && self.file.source.text != chosen.file.source.text
    }

    /// Whether nothing ranks the two, so that neither plays until the teacher says which.
    fn ties_with(&self, chosen: &Self) -> bool {
        let ranks_alike = self.login.basis == chosen.login.basis
            && self.is_named_after_login() == chosen.is_named_after_login();
        if are_copies(self.file, chosen.file) {
            return ranks_alike && self.file.source.version == chosen.file.source.version;
        }
        ranks_alike && self.has_entry()
    }

    fn is_earlier_download_of(&self, chosen: &Self) -> bool {
        let numbers = |Self { file, .. }: &Self| {
            (file.source.version.folder.number, file.source.version.file.number)
        };
        are_copies(self.file, chosen.file) && numbers(self) < numbers(chosen)
    }
}

fn are_copies(a: &Submission, b: &Submission) -> bool {
    a.source.stem.to_lowercase() == b.source.stem.to_lowercase()
}

/// The chosen file's source, under its student's names.
fn enrol(work: &Work, Contender { file, login }: &Contender) -> Source {
    let row = work.row.as_ref();
    let in_moodle = match &work.place {
        Place::Moodle(participant) => Some(participant.name.clone()),
        _ => None,
    };
    let is_confirmed = in_moodle.is_some() || work.is_listed();
    let full_name = row.and_then(|row| row.full_name.clone()).or(in_moodle);

    // `juega_bdiaz` and `juega_prueba` share a name too.
    let is_plain = file.plausible_entries().all(|name| is_plainly_named(name, &login.name));
    let is_poor_guess = login.is_guessed() && (!is_plain || work.is_known_only_by_its_file());
    let is_login_in_doubt =
        work.decision.is_none() && (is_poor_guess || row.is_some_and(|row| row.is_in_doubt));

    let mut source = file.source.clone();
    source.owner = identity::owner(work, file, login);
    source.login.clone_from(&login.name);
    let mut aliases = vec![source.login.clone(), source.stem.clone()];
    aliases.extend(work.place.name().map(str::to_owned));
    aliases.extend(full_name.clone());
    aliases.extend(row.iter().flat_map(|row| row.ids.clone()));
    aliases.extend(identity::shared_name(file));
    aliases.retain(|alias| !alias.is_empty());
    source.enrolment =
        Enrolment { full_name, aliases, is_confirmed, is_login_in_doubt, ..Enrolment::default() };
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
