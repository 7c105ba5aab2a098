//! Sorting a class's files into what each student handed in.

use std::collections::BTreeMap;

use super::files::{Content, File};
use super::names::{self, FileKind, Participant};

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

pub struct Item {
    /// Its path in the class, for reports.
    pub label: String,
    /// Its name is without Moodle's prefix.
    pub file: File,
    /// The number of its folder's copy, as in `ana (1)/`.
    pub folder_copy: u32,
}

pub struct HandIn {
    pub place: Place,
    pub items: Vec<Item>,
}

#[derive(Default)]
pub struct Layout {
    pub hand_ins: Vec<HandIn>,
    /// Those in the class folder itself, which everyone may include.
    pub headers: Vec<File>,
    /// What may be somebody's work under the wrong name.
    pub ignored: Vec<String>,
}

pub fn kind(file: &File) -> FileKind {
    match (FileKind::of(file.name()), &file.content) {
        (FileKind::Teachers, _) => FileKind::Teachers,
        (_, Content::Unread) => FileKind::Other,
        (kind, _) => kind,
    }
}

pub fn sort(mut files: Vec<File>) -> Layout {
    files.sort_by(|a, b| a.path.cmp(&b.path));
    while is_wrapped(&files) {
        let wrapper =
            files.iter().find(|file| kind(file).is_source()).map(|file| file.path[0].clone());
        files.retain(|file| file.path.len() > 1 || file.path.first() != wrapper.as_ref());
        for file in files.iter_mut().filter(|file| file.path.first() == wrapper.as_ref()) {
            file.path.remove(0);
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
    }
    let loose: Vec<_> = files.iter().filter(|file| is_loose(file)).map(login_key).collect();
    let has_other_layout = !loose.is_empty() || files.iter().any(is_moodles);

    let mut layout = Layout::default();
    let mut hand_ins: BTreeMap<(u8, String), HandIn> = BTreeMap::new();
    for group in files.chunk_by(|a, b| a.path[0] == b.path[0]) {
        let (first, top) = (&group[0], &group[0].path[0]);
        let (folder, folder_copy) = names::split_copy(top);
        let moodle = names::split_moodle(folder);
        // Beside another layout, a folder is likelier to be the teacher's, such as `old/`.
        let is_students_folder = match has_other_layout {
            true => holds_namesake(group) && !loose.contains(&folder.to_lowercase()),
            false => group.iter().any(|file| kind(file).is_source()),
        };
        let (key, place) = if let Some((participant, _)) = &moodle {
            ((0, participant.id.clone()), Place::Moodle(participant.clone()))
        } else if is_loose(first) {
            ((1, login_key(first)), Place::Loose)
        } else if is_students_folder {
            ((2, folder.to_lowercase()), Place::Folder(folder.into()))
        } else {
            match (first.path.len(), kind(first)) {
                (1, FileKind::Header) => layout.headers.push(first.clone()),
                (1, FileKind::Teachers) => {}
                // Such as the feedback pages of an earlier run.
                _ if group.len() > 1 && group[1..].iter().all(is_report) => {}
                _ => layout.ignored.push(top.clone()),
            }
            continue;
        };
        let items = group.iter().map(|file| {
            let mut item = Item { label: file.path.join("/"), file: file.clone(), folder_copy };
            if let (Some((_, name)), 1) = (&moodle, file.path.len()) {
                item.file.path = vec![(*name).into()];
            }
            item
        });
        hand_ins.entry(key).or_insert(HandIn { place, items: Vec::new() }).items.extend(items);
    }
    layout.hand_ins = hand_ins.into_values().collect();
    layout
}

fn is_moodles(file: &File) -> bool {
    names::split_moodle(&file.path[0]).is_some()
}

fn is_report(file: &File) -> bool {
    kind(file) == FileKind::Teachers
}

fn is_loose(file: &File) -> bool {
    file.path.len() == 1 && kind(file).is_source() && !is_moodles(file)
}

pub fn login_key(file: &File) -> String {
    names::split_source(file.name()).0.to_lowercase()
}

/// Whether a folder holds a source file with its own name, like `ana/ana.c`.
fn holds_namesake(files: &[File]) -> bool {
    let is_namesake =
        |file: &File| login_key(file) == names::split_copy(&file.path[0]).0.to_lowercase();
    files.iter().any(|file| kind(file).is_source() && is_namesake(file))
}

/// Whether the whole class is inside one more folder, as when a folder was zipped.
fn is_wrapped(files: &[File]) -> bool {
    let sources = files.iter().filter(|file| kind(file).is_source());
    let Some(first) = sources.clone().next() else {
        return false;
    };
    let is_beside = |file: &File| is_report(file) || file.path.len() == 1 && !is_loose(file);
    first.path.len() > 1
        && files.iter().all(|file| file.path[0] == first.path[0] || is_beside(file))
        && !is_moodles(first)
        && (sources.count() > 1
            || first.path.iter().any(|part| names::split_moodle(part).is_some()))
        && !holds_namesake(files)
}
