//! Reads a zip archive, within limits on the number and size of its files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use crate::base::units::Bytes;

const LARGEST: Bytes = Bytes::mib(1024);
pub const MOST_FILES: usize = 100_000;
pub const NOT_A_ZIP: &str = "it is neither a zip archive nor a folder";

/// The upper half of code page 437, which the format prescribes for names that are not UTF-8.
const CODE_PAGE: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

pub struct Zip {
    archive: ZipArchive<FileReader>,
    /// In the archive's order, with any that share a name.
    pub members: Vec<Member>,
}

pub struct Member {
    /// Its path as written there. Not to be trusted.
    pub name: String,
    pub kind: Kind,
    pub size: u64,
    pub is_executable: bool,
    is_encrypted: bool,
    method: CompressionMethod,
    place: ZipArchiveEntryWayfinder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// Its contents are the path that it leads to.
    Link,
}

impl Zip {
    pub fn open(path: &Path) -> Result<Self> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(File::open(path)?, &mut buffer).context(NOT_A_ZIP)?;
        let (mut entries, mut members) = (archive.entries(&mut buffer), Vec::new());
        while let Some(entry) = entries.next_entry().context("cannot read its list of files")? {
            ensure!(members.len() < MOST_FILES, "it has more than {MOST_FILES} files");
            let name = decode(entry.file_path().as_bytes());
            let kind = match entry.mode().is_symlink() {
                _ if name.ends_with(['/', '\\']) => Kind::Folder,
                true => Kind::Link,
                false => Kind::File,
            };
            members.push(Member {
                name,
                kind,
                size: entry.uncompressed_size_hint(),
                is_executable: entry.mode().permissions() & 0o100 != 0,
                is_encrypted: entry.flags().is_encrypted(),
                method: entry.compression_method(),
                place: entry.wayfinder(),
            });
        }
        check_size(members.iter().map(|member| member.size))?;
        Ok(Self { archive, members })
    }

    /// Unpacks a member, and never more of it than its stated size.
    pub fn copy(&self, member: &Member, to: &mut dyn Write) -> Result<()> {
        ensure!(!member.is_encrypted, "it has a password; unpack the archive yourself");
        let entry = self.archive.get_entry(member.place)?;
        let unpacked: Box<dyn Read> = match member.method {
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            _ => bail!("it is packed by another method than deflate; unpack the archive yourself"),
        };
        let copied = io::copy(&mut entry.verifying_reader(unpacked).take(member.size + 1), to)?;
        ensure!(copied == member.size, "it is not of its stated size");
        Ok(())
    }
}

pub fn check_size(files: impl Iterator<Item = u64>) -> Result<()> {
    let size = Bytes(files.fold(0, u64::saturating_add));
    ensure!(size <= LARGEST, "it holds {size}, and the limit is {LARGEST}");
    Ok(())
}

/// Many tools write UTF-8 without saying so, and no other encoding looks like it by chance.
fn decode(name: &[u8]) -> String {
    let letter = |&byte: &u8| match byte.checked_sub(0x80) {
        Some(index) => CODE_PAGE.chars().nth(index.into()).expect("the page has 128 letters"),
        None => byte.into(),
    };
    String::from_utf8(name.into()).unwrap_or_else(|_| name.iter().map(letter).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_utf8_or_else_in_the_code_page() {
        assert_eq!(super::decode("añó".as_bytes()), "añó");
        assert_eq!(super::decode(b"a\xa4\xa2\xff"), "añó\u{a0}");
    }
}
