//! A class in a zip. It is unpacked in memory, so no name in it is ever used as a path.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::files::{Content, File, is_hidden};
use super::names::FileKind;

/// Packed or unpacked.
const MAX_BYTES: u64 = 256 << 20;
const MAX_MEMBERS: usize = 20_000;

/// The upper half of code page 850, in which Windows zips names in Spanish.
const CODE_PAGE: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{AD}±‗¾¶§÷¸°¨·¹³²■\u{A0}";

pub fn read(path: &Path) -> Result<Vec<File>> {
    let most = MAX_BYTES >> 20;
    ensure!(path.metadata()?.len() <= MAX_BYTES, "it is larger than the limit of {most} MiB");
    let bytes = fs::read(path)?;
    let archive = ZipArchive::from_slice(&bytes[..])
        .map_err(|_| anyhow!("it is not a whole zip file; expected a folder or a zip"))?;
    let (mut entries, mut members, mut size) = (archive.entries(), Vec::new(), 0_u64);
    while let Some(member) = entries.next_entry().map_err(damaged)? {
        size = size.saturating_add(member.uncompressed_size_hint());
        ensure!(size <= MAX_BYTES, "unpacked, it is larger than the limit of {most} MiB");
        ensure!(members.len() < MAX_MEMBERS, "it holds more than the limit of {MAX_MEMBERS} files");
        members.push(member);
    }

    let mut files = Vec::new();
    for member in members {
        let name = decode(member.file_path().as_bytes());
        let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let path: Vec<_> = parts.map(str::to_owned).collect();
        if path.is_empty() || path.iter().any(|part| is_hidden(part)) {
            continue;
        }
        let content = match FileKind::of(&name) {
            FileKind::C | FileKind::Cpp | FileKind::Header => {
                let bytes = unpack(&archive, &member).map_err(|error| error.context(name))?;
                Content::Unpacked(bytes.into())
            }
            FileKind::Teachers | FileKind::Other => Content::Unread,
        };
        files.push(File { path, content });
    }
    Ok(files)
}

fn damaged(error: rawzip::Error) -> anyhow::Error {
    anyhow!("it is damaged ({error})")
}

/// No more than the declared size is ever unpacked.
fn unpack(archive: &ZipSliceArchive<&[u8]>, member: &ZipFileHeaderRecord) -> Result<Vec<u8>> {
    ensure!(!member.flags().is_encrypted(), "it has a password; unzip the class first");
    let packed = archive.get_entry(member.wayfinder()).map_err(damaged)?.data();
    let size = member.uncompressed_size_hint() as usize;
    let bytes = match member.compression_method() {
        CompressionMethod::STORE => (packed.len() == size).then(|| packed.to_vec()),
        CompressionMethod::DEFLATE => {
            miniz_oxide::inflate::decompress_to_vec_with_limit(packed, size).ok()
        }
        _ => bail!("it is packed by another method than deflate; unzip the class first"),
    };
    let is_whole = |bytes: &Vec<u8>| rawzip::crc32(bytes) == member.crc32();
    bytes.filter(is_whole).ok_or_else(|| anyhow!("it is damaged; download the class again"))
}

/// Many tools write UTF-8 without saying so, and no other encoding looks like it by chance.
fn decode(name: &[u8]) -> String {
    let letter = |&byte: &u8| match byte.checked_sub(0x80) {
        Some(index) => CODE_PAGE.chars().nth(index.into()).expect("the page has 128 letters"),
        None => byte.into(),
    };
    let name = String::from_utf8(name.into()).unwrap_or_else(|_| name.iter().map(letter).collect());
    name.replace('\0', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_utf8_or_else_in_the_code_page() {
        assert_eq!(decode("Peña".as_bytes()), "Peña");
        assert_eq!(decode(b"\xB5lvaro Pe\xA4a \xE9\xFF"), "Álvaro Peña Ú\u{A0}");
    }
}
