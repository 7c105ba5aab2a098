//! The headers that a student's file may include, named as DOS and Windows let one name them.

use std::path::Path;
use std::{fs, io};

use crate::input::files::{ClassFile, Content};

/// A larger header is not provided. The compiler could not take it within its limits.
const MOST_BYTES: u64 = 64 << 20;

/// Copies the headers into a build's folder, which is all of the class that its compiler can read.
/// Of two with one name, the first is kept.
pub fn provide(headers: &[ClassFile], folder: &Path) -> io::Result<()> {
    for header in headers {
        let place = folder.join(header.name());
        if place.exists() {
            continue;
        }
        match &header.content {
            Content::Disk(path) => {
                if let Some(bytes) = read_header(path) {
                    fs::write(place, bytes)?;
                }
            }
            Content::Unpacked(bytes) => fs::write(place, bytes)?,
            Content::Unread => {}
        }
    }
    Ok(())
}

/// `None` if it cannot be read. The compiler then reports it missing, if the file includes it.
fn read_header(path: &Path) -> Option<Vec<u8>> {
    let metadata = path.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > MOST_BYTES {
        return None;
    }
    fs::read(path).ok()
}

/// Spells each included name as the file is named here, so that `<STDIO.H>` is found.
pub fn respell(source: &str, headers: &[ClassFile]) -> String {
    let mut text = String::new();
    for line in source.lines() {
        match included_name(line) {
            Some(written) => text += &line.replacen(written, &spelling(written, headers), 1),
            None => text += line,
        }
        text.push('\n');
    }
    text
}

/// The first line that includes a file by a path that leads out of the folders for headers.
pub fn first_outside(source: &str) -> Option<u32> {
    let is_outside = |name: &str| name.starts_with('/') || name.contains("..");
    let index = source.lines().position(|line| included_name(line).is_some_and(is_outside))?;
    Some(index as u32 + 1)
}

fn included_name(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let name = directive.strip_prefix("include")?.trim_start().strip_prefix(['<', '"'])?;
    name.split(['>', '"']).next()
}

fn spelling(written: &str, headers: &[ClassFile]) -> String {
    let own_names = || headers.iter().map(ClassFile::name);
    if written.starts_with('/') || own_names().any(|name| name == written) {
        return written.into();
    }
    let lower = written.to_lowercase().replace('\\', "/");
    own_names().find(|name| name.to_lowercase() == lower).unwrap_or(&lower).into()
}
