//! A class as it is handed in: one source file for each student, and the login that it goes by.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::files::{self, File};
use super::layout::{self, HandIn, Item, Place, kind, login_key};
use super::names::{self, FileKind};
use super::source::Source;
use super::zip;
use crate::language::{Message, message};
use crate::login::{Likeness, fold, likeness};
use crate::rejection::Rejection;

pub struct Class {
    pub sources: Vec<Source>,
    pub ignored: Vec<Ignored>,
    /// The zip, or the folder's files, which no report may replace.
    pub inputs: Vec<PathBuf>,
}

/// What may be somebody's work, and was not read.
pub struct Ignored {
    pub name: String,
    pub reason: Message,
}

/// Reads a folder or a zip. The teacher's own files in a folder are `excluded`.
pub fn read(path: &Path, excluded: &[&Path]) -> Result<Class> {
    let name = path.display();
    let files = match path.is_file() {
        true => {
            zip::read(path).map_err(|why| anyhow::anyhow!("cannot read {name}: {}", why.en))?.files
        }
        false => {
            files::walk(path, excluded).with_context(|| format!("cannot read the folder {name}"))?
        }
    };
    let is_read = |file: &&File| kind(file).is_source() || kind(file) == FileKind::Header;
    let inputs = files.iter().filter(is_read).filter_map(File::disk_path).chain([path]);
    let inputs = inputs.map(Path::to_owned).collect();
    ensure!(
        files.iter().any(|file| kind(file).is_source()),
        "{name} has no .c files; expected one LOGIN.c for each student"
    );

    let layout = layout::sort(files);
    let reason = message!("is not a file named LOGIN.c", "no es un archivo llamado LOGIN.c");
    let ignore = |name| Ignored { name, reason: reason.clone() };
    let mut ignored: Vec<_> = layout.ignored.into_iter().map(ignore).collect();
    let choose =
        |hand_in: &HandIn| (choose(hand_in, &layout.headers, &mut ignored), hand_in.place.clone());
    let sources = tell_apart(layout.hand_ins.iter().map(choose).collect());
    Ok(Class { sources, ignored, inputs })
}

/// The one file of a student's that plays.
fn choose(hand_in: &HandIn, shared_headers: &[File], ignored: &mut Vec<Ignored>) -> Source {
    let HandIn { place, items } = hand_in;
    let mut sources: Vec<_> = items.iter().filter(|item| kind(&item.file).is_source()).collect();
    sources.sort_by_key(|item| std::cmp::Reverse(age(item)));
    let candidates = likeliest(&sources, place);
    let Some(&chosen) = candidates.first() else {
        return without_source(hand_in);
    };

    let own_headers =
        items.iter().map(|item| &item.file).filter(|file| kind(file) == FileKind::Header);
    let mut source = Source::read(&chosen.file);
    source.file.clone_from(&chosen.label);
    source.headers = own_headers.chain(shared_headers).cloned().collect();
    source.login = login(&source, place);
    source.owner.clone_from(&source.login);
    if let Place::Moodle(participant) = place {
        source.participant = Some(participant.clone());
    }

    // Only the teacher can tell which of `ana.c` and `Ana.C` is meant, so neither plays.
    let is_rival = |item: &&&Item| {
        age(item) == age(chosen) || login_key(&item.file) != login_key(&chosen.file)
    };
    let rivals: Vec<_> = candidates.iter().filter(is_rival).map(|item| item.file.name()).collect();
    if rivals.len() > 1 {
        source.text = Err(same_login(&rivals));
        source.twins =
            candidates.iter().filter(is_rival).skip(1).map(|item| item.label.clone()).collect();
        return source;
    }
    let played = &chosen.label;
    for other in sources.iter().filter(|item| item.label != *played) {
        let name = other.label.clone();
        let rule = match (
            login_key(&other.file) == login_key(&chosen.file),
            age(other).0 == age(chosen).0,
        ) {
            (true, false) => {
                message!("the copy with the highest number", "la copia con el número más alto")
            }
            (true, true) => message!("C comes before C++", "C va antes que C++"),
            (false, _) => message!(
                "the file named after the student",
                "el archivo con el nombre del estudiante"
            ),
        };
        source.notes.push(message!(
            "{played} plays, and {name} does not: {}",
            "juega {played}, y no {name}: {}",
            rule
        ));
        ignored.push(Ignored {
            name,
            reason: message!("{played} plays instead", "en su lugar juega {played}"),
        });
    }
    source
}

/// Greater for the file that should play: the later copy, and then C over C++.
fn age(item: &Item) -> ((u32, u32), bool) {
    let (_, copy) = names::split_source(item.file.name());
    ((item.folder_copy, copy), kind(&item.file) == FileKind::C)
}

/// Among a folder's files, leaves out those such as `test.c`, if the player can be told from them.
fn likeliest<'a>(sources: &[&'a Item], place: &Place) -> Vec<&'a Item> {
    let folder = place.name().unwrap_or_default();
    let is_namesake = |item: &Item| fold(&login_key(&item.file)) == fold(folder);
    let has_player = |item: &Item| {
        let text = item.file.text().unwrap_or_default();
        defines(&text, folder) || defines(&text, &login_key(&item.file))
    };
    for test in [&is_namesake as &dyn Fn(&Item) -> bool, &has_player] {
        let keys: Vec<_> =
            sources.iter().filter(|item| test(item)).map(|item| login_key(&item.file)).collect();
        if !keys.is_empty() {
            return sources
                .iter()
                .copied()
                .filter(|item| keys.contains(&login_key(&item.file)))
                .collect();
        }
    }
    sources.into()
}

/// The file's name, unless its functions show that the folder's is meant, as in `ana/main.c`.
fn login(source: &Source, place: &Place) -> String {
    let (stem, text) = (source.login.as_str(), source.text.as_deref().unwrap_or_default());
    let is_folders = |folder| match place {
        _ if fold(folder) == fold(stem) => false,
        Place::Moodle(_) => !defines(text, stem) && (defines(text, folder) || fold(stem) == "main"),
        _ => !defines(text, stem) || defines(text, folder),
    };
    place.name().filter(|folder| is_folders(folder)).unwrap_or(stem).into()
}

/// Whether the text seems to declare an `int` function that is named after `login`.
fn defines(text: &str, login: &str) -> bool {
    let is_identifier = |c: char| c.is_alphanumeric() || c == '_';
    text.split_inclusive('(').filter_map(|piece| piece.strip_suffix('(')).any(|piece| {
        let before = piece.trim_end().trim_end_matches(is_identifier);
        let name = &piece.trim_end()[before.len()..];
        let is_head =
            before.is_empty() || before.ends_with('\n') || before.trim_end().ends_with("int");
        is_head && name != "main" && likeness(name, login) != Likeness::Unrelated
    })
}

/// A student of Moodle's who handed in something else, and must still be in the grades.
fn without_source(HandIn { place, items }: &HandIn) -> Source {
    let names: Vec<_> =
        items.iter().map(|item| item.file.name()).filter(|name| !name.is_empty()).collect();
    let found = names[..names.len().min(5)].join(", ");
    let reason = match found.is_empty() {
        true => message!("has no .c file", "no tiene ningún archivo .c"),
        false => {
            message!("has no .c file, only {found}", "no tiene ningún archivo .c, solo {found}")
        }
    };
    let mut source = Source::new(
        items[0].label.split('/').next().unwrap_or_default(),
        place.name().unwrap_or_default(),
        Err(Rejection::because(reason)),
    );
    if let Place::Moodle(participant) = place {
        source.participant = Some(participant.clone());
    }
    source
}

fn same_login(files: &[&str]) -> Rejection {
    let (en, es) = (files.join(" and "), files.join(" y "));
    Rejection::because(message!(
        "{en} have the same login; keep one",
        "{es} corresponden al mismo usuario; deja solo uno"
    ))
}

/// Where two students' files have one name, such as `tarea.c`, each is graded under their folder's
/// name, and with Moodle's number if that is not enough.
fn tell_apart(mut sources: Vec<(Source, Place)>) -> Vec<Source> {
    let with_id = |place: &Place| match place {
        Place::Moodle(participant) => Some(format!("{} {}", participant.name, participant.id)),
        _ => place.name().map(|name| format!("{name} (folder)")),
    };
    for rename in
        [&(|place: &Place| place.name().map(str::to_owned)) as &dyn Fn(&Place) -> _, &with_id]
    {
        sources.sort_by_cached_key(|(source, _)| source.owner.to_lowercase());
        let is_same = |a: &(Source, Place), b: &(Source, Place)| {
            a.0.owner.to_lowercase() == b.0.owner.to_lowercase()
        };
        for (source, place) in sources.chunk_by_mut(is_same).filter(|same| same.len() > 1).flatten()
        {
            source.owner = rename(place).unwrap_or_else(|| source.owner.clone());
        }
    }
    sources.sort_by_cached_key(|(source, _)| source.owner.to_lowercase());
    let explain = |(mut source, _): (Source, Place)| {
        let (owner, login) = (&source.owner, &source.login);
        if owner != login {
            source.notes.push(message!(
                "is graded as {owner}, because another file of the class also goes by {login}",
                "se califica como {owner}, porque otro archivo del grupo también se llama {login}"
            ));
        }
        source
    };
    sources.into_iter().map(explain).collect()
}
