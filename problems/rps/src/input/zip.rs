//! A class in a zip. It is unpacked in memory, so no name in it is ever used as a path.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use zip::read::{Config, OwnedZipFileEntry, ZipFileEntry};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipReadOptions};

use super::files::{ClassFile, Content, is_hidden};
use super::names::FileKind;
use super::text::system_error;
use crate::language::{Message, message};

/// Packed or unpacked.
const MAX_MEBIBYTES: u64 = 256;
const MAX_MEMBERS: usize = 20_000;

pub fn read(path: &Path) -> Result<Vec<ClassFile>, Message> {
    let archive = File::open(path).map_err(system_error)?;
    let mut files = Vec::new();
    for member in members(&archive)? {
        let member = member.as_ref();
        let name = member.name().map_err(|_| damaged())?.replace('\0', "");
        let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let path: Vec<_> = parts.map(str::to_owned).collect();
        if path.is_empty() || path.iter().any(|part| is_hidden(part)) {
            continue;
        }
        let content = match FileKind::of(&name) {
            FileKind::C | FileKind::Cpp | FileKind::Header => {
                let bytes = unpack(&archive, member).map_err(|why| why.about(&name))?;
                Content::Unpacked(bytes.into())
            }
            FileKind::Teachers | FileKind::Other => Content::Unread,
        };
        files.push(ClassFile { path, content });
    }
    Ok(files)
}

/// Lists a zip that is within the limits. `ZipArchive` would drop one of two members with one name.
fn members(archive: &File) -> Result<Vec<OwnedZipFileEntry>, Message> {
    let too_large = message!(
        "it is larger than the limit of {MAX_MEBIBYTES} MiB",
        "pesa más que el límite de {MAX_MEBIBYTES} MiB"
    );
    if archive.metadata().map_err(system_error)?.len() > MAX_MEBIBYTES << 20 {
        return Err(too_large);
    }
    let mut list =
        ZipIterable::try_new(BufReader::new(archive), Config::default()).map_err(|_| {
            message!(
                "it is not a whole zip file; expected a folder or a zip",
                "no es un archivo zip completo; se esperaba una carpeta o un zip"
            )
        })?;
    if list.len() > MAX_MEMBERS {
        return Err(message!(
            "it holds more than the limit of {MAX_MEMBERS} files",
            "tiene más archivos que el límite de {MAX_MEMBERS}"
        ));
    }
    let mut members = Vec::new();
    let mut size = 0_u64;
    for member in list.files().map_err(|_| damaged())? {
        let member = member.map_err(|_| damaged())?;
        size = size.saturating_add(member.size());
        members.push(member.into());
    }
    if size > MAX_MEBIBYTES << 20 {
        return Err(message!("unpacked, {}", "ya descomprimido, {}", too_large));
    }
    Ok(members)
}

/// No more than the declared size is ever kept.
fn unpack(mut archive: &File, member: ZipFileEntry) -> Result<Vec<u8>, Message> {
    if member.encrypted() {
        return Err(message!(
            "it has a password; unzip the class first",
            "tiene contraseña; primero descomprime las entregas"
        ));
    }
    if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&member.compression()) {
        return Err(message!(
            "it is packed by another method than deflate; unzip the class first",
            "no está comprimido con deflate; primero descomprime las entregas"
        ));
    }
    let size = member.size();
    let contents =
        member.with_reader(&mut archive, ZipReadOptions::new()).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    // The checksum is tested at the member's end, so the limit must let the reader get there.
    match contents.take(size + 1).read_to_end(&mut bytes) {
        Ok(read) if read as u64 == size => Ok(bytes),
        _ => Err(damaged()),
    }
}

fn damaged() -> Message {
    message!("it is damaged; download the class again", "está dañado; vuelve a bajar las entregas")
}
