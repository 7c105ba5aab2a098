//! A class as it is handed in: a folder or a zip, read into each student's source files.
//!
//! Nothing is decided here about who a student is or which file plays. `students` does that, once
//! the compiler has told each file's functions.

use std::path::{Path, PathBuf};

use super::files::{self, ClassFile};
use super::layout::{self, Pile, Place, PlacedFile};
use super::names::FileKind;
use super::source::Source;
use super::{text, zip};
use crate::language::{Message, message};
use crate::rejection::Rejection;

pub struct Class {
    pub hand_ins: Vec<HandIn>,
    pub ignored: Vec<Ignored>,
    /// The zip, or the folder's files, which no report may replace.
    pub inputs: Vec<PathBuf>,
}

/// What came in one student's folder, or as one loose file.
pub struct HandIn {
    pub place: Place,
    pub is_stray: bool,
    /// If a folder has no C file, this holds one rejected source that says so.
    pub sources: Vec<Source>,
}

/// What may be somebody's work, and does not play.
pub struct Ignored {
    pub name: String,
    pub reason: Message,
}

/// Reads a folder or a zip. The teacher's own files in a folder are `excluded`.
pub fn read(path: &Path, excluded: &[&Path]) -> Result<Class, Message> {
    let name = path.display();
    let files = if path.is_file() {
        zip::read(path)
            .map_err(|why| message!("cannot read {name}: {}", "no se puede leer {name}: {}", why))?
    } else {
        files::walk(path, excluded).map_err(|error| {
            message!(
                "cannot read the folder {name}: {}",
                "no se puede leer la carpeta {name}: {}",
                text::system_error(error)
            )
        })?
    };
    if !files.iter().any(|file| file.kind().is_source()) {
        return Err(message!(
            "{name} has no .c files; expected one LOGIN.c for each student",
            "{name} no tiene archivos .c; se esperaba un LOGIN.c por estudiante"
        ));
    }

    let mut inputs = vec![path.to_owned()];
    for file in &files {
        if file.kind().is_source() || file.kind() == FileKind::Header {
            inputs.extend(file.disk_path().map(Path::to_owned));
        }
    }

    let layout = layout::sort(files);
    let reason = message!("is not a file named LOGIN.c", "no es un archivo LOGIN.c");
    let ignored = layout.ignored.into_iter().map(|name| Ignored { name, reason: reason.clone() });
    let hand_ins = layout.piles.into_iter().map(|pile| HandIn::read(pile, &layout.headers));
    Ok(Class { hand_ins: hand_ins.collect(), ignored: ignored.collect(), inputs })
}

impl HandIn {
    fn read(pile: Pile, shared_headers: &[ClassFile]) -> Self {
        let own = pile.files.iter().map(|placed| &placed.file);
        let own_headers = own.filter(|file| file.kind() == FileKind::Header && !file.links_out());
        let headers: Vec<_> = own_headers.chain(shared_headers).cloned().collect();

        let c_files = pile.files.iter().filter(|placed| placed.file.kind().is_source());
        let mut sources: Vec<_> = c_files.map(|placed| read_source(placed, &headers)).collect();
        if sources.is_empty() {
            sources.push(without_source(&pile));
        }
        Self { place: pile.place, is_stray: pile.is_stray, sources }
    }
}

fn read_source(placed: &PlacedFile, headers: &[ClassFile]) -> Source {
    let mut source = Source::read(&placed.file);
    source.file.clone_from(&placed.label);
    source.version.folder = placed.folder_copy;
    source.headers = headers.to_vec();
    if placed.file.links_out() {
        source.text = Err(Rejection::because(message!(
            "is a link to a file outside the student's folder",
            "es un enlace a un archivo que está fuera de la carpeta del estudiante"
        )));
    }
    source
}

/// Stands for a student of Moodle's who handed in something else, and must still get a grade.
fn without_source(pile: &Pile) -> Source {
    let names = pile.files.iter().map(|placed| placed.file.name());
    let names: Vec<_> = names.filter(|name| !name.is_empty()).take(5).collect();
    let reason = if names.is_empty() {
        message!("has no .c file", "no tiene ningún archivo .c")
    } else {
        let found = names.join(", ");
        message!("has no .c file, only {found}", "no tiene ningún archivo .c, solo {found}")
    };
    let folder = pile.files[0].label.split('/').next().unwrap_or_default();
    Source::new(folder, "", Err(Rejection::because(reason)))
}
