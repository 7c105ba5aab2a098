//! Where reports may go, and how they get there. All is checked before the first game is played.
//!
//! A report replaces only an empty file, or an earlier report that nobody has edited, and never a
//! file that the run reads. Where an edit cannot be ruled out, a copy is kept. A file is replaced
//! whole or not at all. The runner does the same in `report/files.rs`.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use tempfile::NamedTempFile;

use super::occupant::{Occupant, keep_copy};
use super::{Format, console, ledger, seal, terminal};
use crate::input::files::identity;
use crate::input::names::FileKind;
use crate::input::text::system_error;
use crate::language::{Language, Message, message};

/// Links that lead on for longer go round in a circle.
const MOST_LINKS: usize = 40;
/// The paths of open descriptors. Replacing the file behind one of these would leave the shell
/// writing to the old one.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// The places that one run's reports have taken.
pub struct Destinations {
    /// The [`identity`] of each file that the run reads.
    inputs: Vec<(u64, u64)>,
    taken: Vec<Place>,
    language: Language,
}

pub struct Destination {
    format: Format,
    /// As the user gave it.
    path: PathBuf,
    place: Place,
    language: Language,
}

/// Where writing to a path leads.
#[derive(Clone, PartialEq)]
enum Place {
    Stdout,
    /// A pipe, a device or a descriptor, which can only be written in place.
    Stream(PathBuf),
    /// With its links resolved. It need not exist yet.
    File(PathBuf),
}

impl Destinations {
    pub fn new<'a>(inputs: impl Iterator<Item = &'a Path>, language: Language) -> Self {
        Self { inputs: inputs.filter_map(identity).collect(), taken: Vec::new(), language }
    }

    /// Refuses a path that cannot be written, or whose writing would destroy somebody's work.
    pub fn add(&mut self, format: Format, path: Option<&Path>) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        let place = self
            .vet(format, path)
            .map_err(|why| cannot_write(path, &why).into_error(self.language))?;
        self.taken.push(place.clone());
        Ok(Some(Destination { format, path: path.into(), place, language: self.language }))
    }

    pub fn takes_stdout(&self) -> bool {
        self.taken.contains(&Place::Stdout)
    }

    fn vet(&self, format: Format, path: &Path) -> Result<Place, Message> {
        let place = Place::of(path)?;
        if self.taken.contains(&place) {
            return Err(message!("another report goes there", "ahí ya va otro reporte"));
        }
        if place != Place::Stdout && identity(path).is_some_and(|file| self.inputs.contains(&file))
        {
            return Err(message!("this run reads that file", "es uno de los archivos que se leen"));
        }
        if let Place::File(file) = &place {
            vet_file(format, file)?;
        }
        Ok(place)
    }
}

fn vet_file(format: Format, file: &Path) -> Result<(), Message> {
    let kind = FileKind::of(&file.to_string_lossy());
    if kind.is_source() || kind == FileKind::Header {
        return Err(message!(
            "that is the name of a source file",
            "ese es el nombre de un archivo de código"
        ));
    }
    match occupant(format, file).map_err(system_error)? {
        // Making a draft shows whether the folder can be written to.
        Occupant::Nothing | Occupant::Untouched | Occupant::Unproven => {
            draft_beside(file).map(drop).map_err(system_error)
        }
        Occupant::Edited => Err(message!(
            "it has been edited since it was written; to keep the edits, rename it or give \
             another name, and to drop them, delete it",
            "alguien lo editó después de que se escribió; para conservar los cambios, cámbiale el \
             nombre o pide el reporte con otro, y para descartarlos, bórralo"
        )),
        Occupant::Foreign => Err(message!(
            "it exists and is not such a report; move it, or give another name",
            "ya existe y no es un reporte de ese tipo; muévelo o usa otro nombre"
        )),
    }
}

impl Place {
    fn of(path: &Path) -> Result<Self, Message> {
        if path == "-" {
            return Ok(Self::Stdout);
        }
        if path.is_dir() || path.to_string_lossy().ends_with('/') {
            return Err(message!("it is a folder", "es una carpeta"));
        }
        let mut path = path::absolute(path).map_err(system_error)?;
        for _ in 0..MOST_LINKS {
            let is_stream = STREAMS.iter().any(|start| path.starts_with(start));
            if is_stream || (path.exists() && !path.is_file()) {
                return Ok(Self::Stream(path));
            }
            if let Ok(target) = path.read_link() {
                path.set_file_name(target);
                continue;
            }
            let Ok(folder) = path.with_file_name("").canonicalize() else {
                return Err(message!("its folder is missing", "su carpeta no existe"));
            };
            return Ok(Self::File(folder.join(path.file_name().unwrap_or_default())));
        }
        Err(message!("its links go round in a circle", "sus enlaces forman un ciclo"))
    }
}

impl Destination {
    pub fn write(&self, content: &mut dyn Read) -> Result<()> {
        let written = match &self.place {
            Place::Stdout => return console::print_verbatim(content),
            Place::Stream(stream) => append(stream, content),
            Place::File(file) => self.replace(file, content),
        };
        written.map_err(|error| {
            cannot_write(&self.path, &system_error(error)).into_error(self.language)
        })
    }

    fn replace(&self, file: &Path, content: &mut dyn Read) -> io::Result<()> {
        let mut draft = draft_beside(file)?;
        if let Ok(old) = file.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        io::copy(content, &mut draft)?;
        self.keep_edits(file, draft.path())?;
        let mut written = draft.persist(file)?;
        written.rewind()?;
        ledger::record(self.format.name(), file, written);
        Ok(())
    }

    /// Keeps a copy of a file that is not proven untouched. It may have been saved during the run.
    fn keep_edits(&self, file: &Path, draft: &Path) -> io::Result<()> {
        let may_hold_edits = match occupant(self.format, file)? {
            Occupant::Nothing | Occupant::Untouched => false,
            Occupant::Unproven => {
                let old = fs::read(file)?;
                !seal::is_intact(&old) && old != fs::read(draft)?
            }
            Occupant::Edited | Occupant::Foreign => true,
        };
        if may_hold_edits {
            let copy = keep_copy(file)?;
            let (old, copy) = (self.path.display(), copy.display());
            let warning = message!(
                "the earlier {old} may hold edits, so it is kept as {copy}",
                "el {old} anterior podría tener cambios a mano, así que se guardó como {copy}"
            );
            console::print_aside(&terminal::warnings(&[warning], self.language));
        }
        Ok(())
    }
}

fn occupant(format: Format, file: &Path) -> io::Result<Occupant> {
    Occupant::of(file, format.name(), |start| format.recognises(start))
}

fn append(stream: &Path, content: &mut dyn Read) -> io::Result<()> {
    io::copy(content, &mut File::options().append(true).open(stream)?)?;
    Ok(())
}

fn draft_beside(file: &Path) -> io::Result<NamedTempFile> {
    // Made as any file is, since a temporary file's own permissions shut others out.
    tempfile::Builder::new().make_in(file.with_file_name(""), |path| File::create_new(path))
}

pub fn cannot_write(path: &Path, why: &Message) -> Message {
    let path = path.display();
    message!(
        "cannot write a report to {path}: {}",
        "no se puede escribir un reporte en {path}: {}",
        why
    )
}
