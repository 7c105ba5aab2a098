//! A class in a zip. It is unpacked in memory, so no name in it is ever used as a path.

use std::fs;
use std::io::{BufReader, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::files::{ClassFile, Content, is_hidden};
use super::names::FileKind;
use super::text::system_error;
use crate::language::{Message, message};

/// Packed or unpacked.
const MAX_MEBIBYTES: u64 = 256;
const MAX_MEMBERS: usize = 20_000;

type Archive = ZipArchive<BufReader<fs::File>>;

pub struct Unpacked {
    pub files: Vec<ClassFile>,
    /// Whether two members have one path. Only the later one is among the files.
    pub repeats_a_name: bool,
}

pub fn read(path: &Path) -> Result<Unpacked, Message> {
    let mut archive = open(path)?;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_data(index).map_err(|_| damaged())?;
        let name = member.name().map_err(|_| damaged())?.replace('\0', "");
        let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let path: Vec<_> = parts.map(str::to_owned).collect();
        if path.is_empty() || path.iter().any(|part| is_hidden(part)) {
            continue;
        }
        let content = match FileKind::of(&name) {
            FileKind::C | FileKind::Cpp | FileKind::Header => {
                let bytes = unpack(&mut archive, index).map_err(|why| why.about(&name))?;
                Content::Unpacked(bytes.into())
            }
            FileKind::Teachers | FileKind::Other => Content::Unread,
        };
        files.push(ClassFile { path, content });
    }
    Ok(Unpacked { files, repeats_a_name: archive.has_duplicate_names() })
}

/// Opens a zip that is within the limits.
fn open(path: &Path) -> Result<Archive, Message> {
    let too_large = message!(
        "it is larger than the limit of {MAX_MEBIBYTES} MiB",
        "pesa más que el límite de {MAX_MEBIBYTES} MiB"
    );
    let file = fs::File::open(path).map_err(system_error)?;
    if file.metadata().map_err(system_error)?.len() > MAX_MEBIBYTES << 20 {
        return Err(too_large);
    }
    let archive = ZipArchive::new(BufReader::new(file)).map_err(|_| {
        message!(
            "it is not a whole zip file; expected a folder or a zip",
            "no es un archivo zip completo; se esperaba una carpeta o un zip"
        )
    })?;
    if archive.len() > MAX_MEMBERS {
        return Err(message!(
            "it holds more than the limit of {MAX_MEMBERS} files",
            "tiene más archivos que el límite de {MAX_MEMBERS}"
        ));
    }
    let members = (0..archive.len()).flat_map(|index| archive.by_index_data(index));
    if members.map(|member| member.size()).fold(0, u64::saturating_add) > MAX_MEBIBYTES << 20 {
        return Err(message!("unpacked, {}", "ya descomprimido, {}", too_large));
    }
    Ok(archive)
}

/// No more than the declared size is ever kept.
fn unpack(archive: &mut Archive, index: usize) -> Result<Vec<u8>, Message> {
    if archive.by_index_data(index).is_ok_and(|member| member.encrypted()) {
        return Err(message!(
            "it has a password; unzip the class first",
            "tiene contraseña; primero descomprime las entregas"
        ));
    }
    let member = archive.by_index(index).map_err(|error| match error {
        ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => message!(
            "it is packed by another method than deflate; unzip the class first",
            "no está comprimido con deflate; primero descomprime las entregas"
        ),
        _ => damaged(),
    })?;
    let size = member.size();
    let mut bytes = Vec::new();
    // The checksum is tested at the member's end, so the limit must let the reader get there.
    match member.take(size + 1).read_to_end(&mut bytes) {
        Ok(read) if read as u64 == size => Ok(bytes),
        _ => Err(damaged()),
    }
}

fn damaged() -> Message {
    message!("it is damaged; download the class again", "está dañado; vuelve a bajar las entregas")
}
