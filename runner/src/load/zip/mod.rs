//! Reads a zip archive, within limits on the number and size of its files.

mod unpack;

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::read::{Config, OwnedZipFileEntry, ZipFileEntry};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipReadOptions};

pub use self::unpack::{inside, unpack};
use crate::base::units::Bytes;

const LARGEST: Bytes = Bytes::mib(1024);
pub const MOST_FILES: usize = 100_000;
pub const NOT_A_ZIP: &str = "it is neither a zip archive nor a folder";

pub struct Zip {
    file: File,
    /// In the archive's order, with any that share a name.
    pub members: Vec<ZipMember>,
}

pub struct ZipMember {
    /// Its path as written there. Not to be trusted.
    pub name: String,
    pub kind: Kind,
    pub size: u64,
    pub is_executable: bool,
    entry: OwnedZipFileEntry,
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
        let file = File::open(path)?;
        // `ZipArchive` would keep just one of two members that share a name, and not say which.
        let mut list =
            ZipIterable::try_new(BufReader::new(&file), Config::default()).context(NOT_A_ZIP)?;
        ensure!(list.len() <= MOST_FILES, "it has more than {MOST_FILES} files");
        let members = list.files()?.map(|entry| ZipMember::new(entry?));
        let members: Vec<_> =
            members.collect::<Result<_>>().context("cannot read its list of files")?;

        let zip = Self { file, members };
        check_size(zip.size())?;
        Ok(zip)
    }

    /// What its members say that they hold in all, unpacked.
    pub fn size(&self) -> Bytes {
        total(self.members.iter().map(|member| member.size))
    }

    /// Unpacks a member, and never more of it than its stated size.
    pub fn copy(&self, member: &ZipMember, to: &mut dyn Write) -> Result<()> {
        let entry = member.entry.as_ref();
        ensure!(!entry.encrypted(), "it has a password; unpack the archive yourself");
        ensure!(
            matches!(entry.compression(), CompressionMethod::STORE | CompressionMethod::DEFLATE),
            "it is packed by another method than deflate; unpack the archive yourself"
        );
        let mut file = &self.file;
        let contents = entry.with_reader(&mut file, ZipReadOptions::new())?;
        let copied = io::copy(&mut contents.take(member.size + 1), to)?;
        ensure!(copied == member.size, "it is not of its stated size");
        Ok(())
    }
}

impl ZipMember {
    fn new(entry: ZipFileEntry) -> Result<Self> {
        let kind = if entry.is_dir() {
            Kind::Folder
        } else if entry.is_symlink() {
            Kind::Link
        } else {
            Kind::File
        };
        Ok(Self {
            name: entry.name()?.into_owned(),
            kind,
            size: entry.size(),
            is_executable: entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0),
            entry: entry.into(),
        })
    }
}

pub fn total(sizes: impl Iterator<Item = u64>) -> Bytes {
    Bytes(sizes.fold(0, u64::saturating_add))
}

pub fn check_size(size: Bytes) -> Result<()> {
    ensure!(size <= LARGEST, "it holds {size}, and the limit is {LARGEST}");
    Ok(())
}
