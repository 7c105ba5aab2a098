//! Sorting a class's files into what each student handed in.

use std::collections::BTreeMap;

use super::files::ClassFile;
use super::names::{self, CopyMark, FileKind, Participant};

/// Where one student's files were.
#[derive(Clone, Debug)]
pub enum Place {
    /// In the class folder itself.
    Loose,
    Folder(String),
    Moodle(Participant),
}

impl Place {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Loose => None,
            Self::Folder(name) | Self::Moodle(Participant { name, .. }) => Some(name),
        }
    }
}

/// One of a student's files.
pub struct PlacedFile {
    /// Its path in the class, for reports.
    pub label: String,
    /// Its name is without Moodle's prefix.
    pub file: ClassFile,
    /// Which copy its folder is, as in `ana (1)/`.
    pub folder_copy: CopyMark,
}

/// The files of one folder and its copies, or one loose file.
pub struct Pile {
    pub place: Place,
    /// Whether it is a folder that may be the teacher's, such as `old/` beside loose files.
    pub is_stray: bool,
    pub files: Vec<PlacedFile>,
}

/// What the files of one pile have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum PileKey {
    ParticipantId(String),
    FileName(String),
    FolderName(String),
}

#[derive(Default)]
pub struct Layout {
    pub piles: Vec<Pile>,
    /// Those in the class folder itself, which everyone may include.
    pub headers: Vec<ClassFile>,
    /// What may be somebody's work under the wrong name.
    pub ignored: Vec<String>,
}

pub fn sort(mut files: Vec<ClassFile>) -> Layout {
    files.sort_by(|a, b| a.path.cmp(&b.path));
    while let Some(wrapper) = wrapper(&files) {
        remove_wrapper(&mut files, &wrapper);
    }
    let loose_stems: Vec<_> = files.iter().filter(|file| is_loose(file)).map(stem).collect();
    let has_only_folders = loose_stems.is_empty() && !files.iter().any(is_moodles);

    let mut layout = Layout::default();
    let mut piles = BTreeMap::new();
    // A group is a file of the class folder, or a folder and all that it holds.
    for group in files.chunk_by(|a, b| a.path[0] == b.path[0]) {
        let first = &group[0];
        let (name, folder_copy) = names::split_copy(&first.path[0]);
        let (key, place) = if let Some((participant, _)) = names::split_moodle(name) {
            (PileKey::ParticipantId(participant.id.clone()), Place::Moodle(participant))
        } else if is_loose(first) {
            (PileKey::FileName(first.name().into()), Place::Loose)
        } else if group.iter().any(|file| file.kind().is_source()) {
            (PileKey::FolderName(name.to_lowercase()), Place::Folder(name.into()))
        } else {
            layout.set_aside(group);
            continue;
        };
        // Beside another layout, only a folder like `ana/ana.c` with no `ana.c` is surely Ana's.
        let is_sure = has_only_folders
            || holds_namesake(group) && !loose_stems.contains(&name.to_lowercase());
        let is_stray = matches!(place, Place::Folder(_)) && !is_sure;
        let pile = piles.entry(key).or_insert(Pile { place, is_stray, files: Vec::new() });
        pile.is_stray &= is_stray;
        pile.files.extend(group.iter().map(|file| PlacedFile::new(file, folder_copy)));
    }
    layout.piles = piles.into_values().collect();
    layout
}

impl Layout {
    /// Takes a group that is no student's.
    fn set_aside(&mut self, group: &[ClassFile]) {
        let first = &group[0];
        let is_file = first.path.len() == 1;
        // Such as the feedback pages of an earlier run.
        let holds_only_reports = group.len() > 1 && group[1..].iter().all(is_teachers);
        if is_file && first.kind() == FileKind::Header {
            self.headers.push(first.clone());
        } else if !(is_file && is_teachers(first) || holds_only_reports) {
            self.ignored.push(first.path[0].clone());
        }
    }
}

impl PlacedFile {
    fn new(original: &ClassFile, folder_copy: CopyMark) -> Self {
        let mut file = original.clone();
        if let [name] = &original.path[..]
            && let Some((_, own_name)) = names::split_moodle(name)
        {
            file.path = vec![own_name.into()];
        }
        Self { label: original.path.join("/"), file, folder_copy }
    }
}

fn is_moodles(file: &ClassFile) -> bool {
    names::split_moodle(&file.path[0]).is_some()
}

fn is_teachers(file: &ClassFile) -> bool {
    file.kind() == FileKind::Teachers
}

fn is_loose(file: &ClassFile) -> bool {
    file.path.len() == 1 && file.kind().is_source() && !is_moodles(file)
}

fn stem(file: &ClassFile) -> String {
    names::split_source(file.name()).0.to_lowercase()
}

/// Whether a folder holds a source file with its own name, like `ana/ana.c`.
fn holds_namesake(files: &[ClassFile]) -> bool {
    files.iter().any(|file| {
        let (folder, _) = names::split_copy(&file.path[0]);
        file.kind().is_source() && stem(file) == folder.to_lowercase()
    })
}

/// The folder that holds the whole class, if there is one, as when a folder was zipped.
fn wrapper(files: &[ClassFile]) -> Option<String> {
    let sources: Vec<_> = files.iter().filter(|file| file.kind().is_source()).collect();
    let first = sources.first()?;
    let [folder, _, ..] = &first.path[..] else {
        return None;
    };
    // Reports and notes may lie beside the wrapper. Another folder or a source may not.
    let is_note = |file: &ClassFile| is_teachers(file) || file.path.len() == 1 && !is_loose(file);
    if !files.iter().all(|file| file.path[0] == *folder || is_note(file)) {
        return None;
    }
    // In a class of one, the only folder is that student's own.
    if is_moodles(first) || holds_namesake(files) {
        return None;
    }
    let holds_moodles = first.path.iter().any(|part| names::split_moodle(part).is_some());
    (sources.len() > 1 || holds_moodles).then(|| folder.clone())
}

/// Moves what `wrapper` holds up to the class folder.
fn remove_wrapper(files: &mut Vec<ClassFile>, wrapper: &str) {
    files.retain(|file| file.path != [wrapper]);
    for file in files.iter_mut().filter(|file| file.path[0] == wrapper) {
        file.path.remove(0);
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
}
