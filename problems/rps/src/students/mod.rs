//! Who each student is, and which of their files plays.
//!
//! This comes after compiling, so that it can go by the functions that a file really has:
//!
//! 1. The teacher's lines in `--entries` and the roster say whose each hand-in is.
//! 2. `identity` finds the login that a file's functions are named after.
//! 3. `choice` picks one of the student's files. Where another may be meant, it asks the teacher.
//! 4. Students who would be graded under one name are told apart.

mod choice;
mod identity;

use std::collections::BTreeSet;
use std::path::Path;

use crate::input::class::Ignored;
use crate::input::layout::Place;
use crate::input::lists::FileDecision;
use crate::input::roster::{Clues, Roster, StudentRow};
use crate::input::sheet::Sheet;
use crate::language::{Message, message};
use crate::login::fold;
use crate::submission::Submission;
pub use identity::shared_name;

/// One student's compiled files, and what is known of whose they are.
pub struct Work {
    place: Place,
    /// Never empty.
    files: Vec<Submission>,
    decision: Option<FileDecision>,
    row: Option<StudentRow>,
}

pub struct Students {
    /// The file that plays for each student, or is rejected, in the order of their names.
    pub submissions: Vec<Submission>,
    /// Their other files.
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

/// `roster` is the sheet, with its path for errors.
pub fn identify(
    mut works: Vec<Work>,
    decisions: &[FileDecision],
    roster: Option<(&Path, Sheet)>,
) -> Result<Students, Message> {
    for decision in decisions {
        apply(decision, &mut works)?;
    }
    let mut roster = match roster {
        Some((path, sheet)) => {
            Some(find_rows(sheet, &mut works).map_err(|why| unusable_roster(path, &why))?)
        }
        None => None,
    };

    let mut students = Vec::new();
    let mut ignored = Vec::new();
    let mut questions = Vec::new();
    for work in works {
        let place = work.place.clone();
        let row = work.row.as_ref().map(|row| row.index);
        let choice = choice::choose(work);
        ignored.extend(choice.ignored);
        questions.extend(choice.question);
        students.push(Student { submission: choice.submission, place, row });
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

pub fn unusable_roster(path: &Path, why: &Message) -> Message {
    let name = path.display();
    message!("cannot use the roster {name}: {}", "no se puede usar la lista {name}: {}", why)
}

/// Marks the work that holds the decided file, and joins to it a loose file named after its login.
fn apply(decision: &FileDecision, works: &mut Vec<Work>) -> Result<(), Message> {
    let holder = works.iter().position(|work| work.file(&decision.file).is_some());
    let mut work = works.remove(holder.expect("a decision names one of the class's files"));
    if let Some(earlier) = work.decision.take().filter(|earlier| earlier.file != decision.file) {
        let (first, second) = (earlier.file, &decision.file);
        return Err(message!(
            "--entries gives {first} and {second} to two students, but they are one hand-in",
            "--entries asigna {first} y {second} a dos estudiantes, pero son una sola entrega"
        ));
    }
    let is_namesake = |other: &mut Work| {
        matches!(other.place, Place::Loose)
            && other.decision.is_none()
            && fold(&other.files[0].source.stem) == fold(&decision.login)
    };
    for namesake in works.extract_if(.., is_namesake) {
        work.files.extend(namesake.files);
    }
    work.decision = Some(decision.clone());
    works.push(work);
    Ok(())
}

/// Gives each work its row, and joins the loose files that have the same one.
fn find_rows(sheet: Sheet, works: &mut Vec<Work>) -> Result<Roster, Message> {
    let clues: Vec<_> = works.iter().map(Work::clues).collect();
    let (roster, rows) = Roster::new(sheet, &clues)?;
    for (mut work, row) in std::mem::take(works).into_iter().zip(rows) {
        work.row = row;
        match works.iter_mut().find(|other| other.shares_row_with(&work)) {
            Some(other) => {
                other.files.extend(work.files);
                other.decision = other.decision.take().or(work.decision);
            }
            None => works.push(work),
        }
    }
    Ok(roster)
}

impl Work {
    pub fn new(place: Place, files: Vec<Submission>) -> Self {
        Self { place, files, decision: None, row: None }
    }

    fn file(&self, path: &str) -> Option<&Submission> {
        self.files.iter().find(|file| file.source.file == path)
    }

    fn shares_row_with(&self, other: &Self) -> bool {
        matches!((&self.row, &other.row), (Some(own), Some(other)) if own.index == other.index)
    }

    fn clues(&self) -> Clues {
        let stems = self.files.iter().map(|file| file.source.stem.clone());
        Clues {
            decided: self.decision.as_ref().map(|decision| decision.login.clone()),
            participant: match &self.place {
                Place::Moodle(participant) => Some(participant.id.clone()),
                _ => None,
            },
            folder: self.place.name().map(str::to_owned),
            stems: stems.filter(|stem| !stem.is_empty()).collect(),
            functions: self.files.iter().flat_map(Submission::playable).map(Into::into).collect(),
            unbuilt_functions: self.files.iter().flat_map(unbuilt_functions).collect(),
        }
    }
}

/// The words that come before a `(` in a file that could not be built, and so has no symbols.
fn unbuilt_functions(file: &Submission) -> BTreeSet<String> {
    const MOST: usize = 1000;
    let (Err(_), Ok(text)) = (&file.build, &file.source.text) else {
        return BTreeSet::new();
    };
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let pieces = text.split('(').take(MOST);
    pieces.filter_map(|piece| piece.trim_end().rsplit(is_gap).next()).map(Into::into).collect()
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

/// Of students with one name, those whom the roster does not list take their folder's. Any who
/// still share one then add what is theirs alone.
fn tell_apart(students: &mut [Student]) {
    for index in repeated(students.iter().map(Student::owner)) {
        let student = &mut students[index];
        if let (None, Some(folder)) = (student.row, student.place.name()) {
            student.rename(folder.into());
        }
    }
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
