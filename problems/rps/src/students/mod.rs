//! Who each student is, and which of their files plays.
//!
//! This comes after compiling, so that it can go by the functions that a file really has:
//!
//! 1. The teacher's lines in `--entries` and the roster say whose each folder or loose file is.
//! 2. `identity` finds the login that a file's functions are named after.
//! 3. Loose files of one student are put together.
//! 4. `choice` picks one of the student's files. Where another may be meant, it asks the teacher.
//! 5. Students who would be graded under one name are told apart.

mod choice;
mod identity;
mod work;

use std::path::Path;

use crate::input::class::Ignored;
use crate::input::layout::Place;
use crate::input::lists::FileDecision;
use crate::input::roster::Roster;
use crate::input::sheet::Sheet;
use crate::language::{Message, message};
use crate::login::{is_distinctive, is_plainly_named, is_same};
use crate::submission::Submission;
pub use identity::shared_name;
use identity::{Basis, Login};
pub use work::Work;

pub struct Students {
    /// The file that plays for each student, or is rejected, in the order of their names.
    pub submissions: Vec<Submission>,
    /// Their other files, and the folders that are nobody's.
    pub ignored: Vec<Ignored>,
    /// What only the teacher can decide, each with the line of `--entries` that does so.
    pub questions: Vec<Message>,
    pub roster: Option<Roster>,
}

/// A student whose file has been chosen.
struct Student {
    submission: Submission,
    place: Place,
    /// Their position in the roster's sheet.
    row: Option<usize>,
}

/// `sheet` is the roster, with its path for errors.
pub fn identify(
    mut works: Vec<Work>,
    decisions: &[FileDecision],
    sheet: Option<(&Path, Sheet)>,
) -> Result<Students, Message> {
    for decision in decisions {
        apply(decision, &mut works)?;
    }
    let mut ignored = set_aside_namesakes(&mut works);
    let mut roster = None;
    if let Some((path, sheet)) = sheet {
        let clues: Vec<_> = works.iter().map(Work::clues).collect();
        let (found, rows) =
            Roster::new(sheet, &clues).map_err(|why| unusable_roster(path, &why))?;
        works.iter_mut().zip(rows).for_each(|(work, row)| work.row = row);
        roster = Some(found);
    }
    let is_nobodys = |work: &mut Work| {
        work.is_stray && !work.is_listed() && (roster.is_some() || !is_named_after_folder(work))
    };
    ignored.extend(works.extract_if(.., is_nobodys).map(ignore_folder));

    let mut students = Vec::new();
    let mut questions = Vec::new();
    for work in join_loose_files(works) {
        let choice = choice::choose(&work);
        ignored.extend(choice.ignored);
        questions.extend(choice.question);
        let row = work.row_index();
        students.push(Student { submission: choice.submission, place: work.place, row });
    }
    tell_apart(&mut students);
    students.sort_by_cached_key(|student| student.owner().to_lowercase());

    for student in &students {
        if let (Some(roster), Some(row)) = (&mut roster, student.row) {
            roster.set_owner(row, student.owner());
        }
    }
    let submissions = students.into_iter().map(|student| student.submission).collect();
    Ok(Students { submissions, ignored, questions, roster })
}

/// A file as a tournament with no roster would take it.
pub fn on_its_own(file: Submission) -> Submission {
    choice::choose(&Work::new(Place::Loose, false, vec![file])).submission
}

pub fn unusable_roster(path: &Path, why: &Message) -> Message {
    let name = path.display();
    message!("cannot use the roster {name}: {}", "no se puede usar la lista {name}: {}", why)
}

/// Marks the work that holds the decided file.
fn apply(decision: &FileDecision, works: &mut [Work]) -> Result<(), Message> {
    let holds_it = |work: &&mut Work| work.files.iter().any(|own| own.source.file == decision.file);
    let work = works.iter_mut().find(holds_it).expect("a decision names one of the class's files");
    match work.decision.replace(decision.clone()) {
        Some(earlier) if earlier.file != decision.file => {
            let (first, second) = (earlier.file, &decision.file);
            Err(message!(
                "--entries gives {first} and {second} to two students, but they are in one folder",
                "--entries asigna {first} y {second} a dos estudiantes, pero están en una sola carpeta"
            ))
        }
        _ => Ok(()),
    }
}

/// Takes out each stray folder that has a loose file's name, as `ana/` beside `ana.c`.
fn set_aside_namesakes(works: &mut Vec<Work>) -> Vec<Ignored> {
    let loose = works.iter().filter(|work| matches!(work.place, Place::Loose));
    let stems: Vec<_> = loose.map(|work| work.files[0].source.stem.to_lowercase()).collect();
    let is_namesake = |work: &mut Work| {
        let name = work.place.name().unwrap_or_default().to_lowercase();
        work.is_stray && work.decision.is_none() && stems.contains(&name)
    };
    works.extract_if(.., is_namesake).map(ignore_folder).collect()
}

fn is_named_after_folder(work: &Work) -> bool {
    let folder = work.place.name().unwrap_or_default();
    let mut functions = work.files.iter().flat_map(Submission::playable);
    is_distinctive(folder) && functions.any(|function| is_plainly_named(function, folder))
}

fn ignore_folder(work: Work) -> Ignored {
    let path = &work.files[0].source.file;
    let line = FileDecision::line("LOGIN", path);
    let reason = message!(
        "does not seem to be a student's folder; if it is, add to --entries: {line}",
        "no parece la carpeta de un estudiante; si lo es, agrega a --entries: {line}"
    );
    Ignored { name: path.split('/').next().unwrap_or(path).into(), reason }
}

/// Puts together the loose files that have one row, and those with no row that go by one name.
fn join_loose_files(mut works: Vec<Work>) -> Vec<Work> {
    works.sort_by_key(|work| (work.decision.is_none(), work.row.is_none()));
    let mut students: Vec<(String, Work)> = Vec::new();
    for work in works {
        let file = &work.files[0];
        let login = Login::of(&work, file);
        let name = identity::owner(&work, file, &login);
        // `final.c` with `int ana(int)` has no entry under its own name.
        let in_functions = shared_name(file).filter(|_| login.basis == Basis::Presumed);

        let is_theirs = |(owner, student): &&mut (String, Work)| {
            if !work.is_known_only_by_its_file() {
                return work.row.is_some() && work.row_index() == student.row_index();
            }
            let is_loose = matches!(student.place, Place::Loose);
            let has_their_name = match student.decision {
                Some(_) => is_same(owner, &name),
                None => is_loose && owner.to_lowercase() == name.to_lowercase(),
            };
            let has_their_functions = in_functions.as_ref().is_some_and(|own| is_same(own, owner));
            has_their_name || is_loose && student.is_listed() && has_their_functions
        };
        match students.iter_mut().find(is_theirs) {
            Some((_, student)) => student.files.extend(work.files),
            None => students.push((name, work)),
        }
    }
    students.into_iter().map(|(_, work)| work).collect()
}

impl Student {
    fn owner(&self) -> &str {
        &self.submission.source.owner
    }

    fn rename(&mut self, owner: String) {
        let source = &mut self.submission.source;
        let taken = std::mem::replace(&mut source.owner, owner.clone());
        if taken != owner {
            source.enrolment.notes.push(message!(
                "is graded as {owner}, because another file of the class also goes by {taken}",
                "se califica como {owner}, porque otra entrega del grupo también usa el nombre {taken}"
            ));
        }
    }
}

/// Renames the students who would be graded under one name.
fn tell_apart(students: &mut [Student]) {
    // A student whom the roster lists keeps the login. The others take their folder's name.
    for index in repeated(students.iter().map(Student::owner)) {
        let student = &mut students[index];
        if let (None, Some(folder)) = (student.row, student.place.name()) {
            student.rename(folder.into());
        }
    }
    // Two folders may have one name too, so Moodle's number or the roster's row is added.
    for index in repeated(students.iter().map(Student::owner)) {
        let student = &mut students[index];
        student.rename(match (&student.place, student.row) {
            (Place::Moodle(participant), _) => format!("{} {}", participant.name, participant.id),
            (Place::Folder(name), _) => format!("{name} (folder)"),
            (Place::Loose, Some(row)) => format!("{} (row {})", student.owner(), row + 1),
            (Place::Loose, None) => continue,
        });
    }
    for index in repeated(students.iter().map(|student| &*student.submission.source.login)) {
        students[index].submission.source.enrolment.shares_login = true;
    }
}

/// The positions of the names that occur more than once, in any letter case.
fn repeated<'a>(names: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let names: Vec<_> = names.map(str::to_lowercase).collect();
    let count = |name: &String| names.iter().filter(|other| *other == name).count();
    (0..names.len()).filter(|&index| count(&names[index]) > 1).collect()
}
