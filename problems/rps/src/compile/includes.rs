//! The headers that a student's file may include, named as DOS and Windows let one name them.

use std::path::Path;
use std::{fs, io};

use crate::input::files::{ClassFile, Content};

/// Only headers: a classmate's source must stay out of reach of `#include "…"`. Of two with one
/// name, the first is kept.
pub fn provide(headers: &[ClassFile], folder: &Path) -> io::Result<()> {
    for header in headers {
        let place = folder.join(header.name());
        if place.symlink_metadata().is_ok() {
            continue;
        }
        match &header.content {
            Content::Disk(path) => std::os::unix::fs::symlink(std::path::absolute(path)?, place)?,
            Content::Unpacked(bytes) => fs::write(place, bytes)?,
            Content::Unread => {}
        }
    }
    Ok(())
}

/// Spells each included name as the file is named here, so that `<STDIO.H>` is found.
pub fn respell(source: &str, headers: &[ClassFile]) -> String {
    let respell_line = |line: &str| {
        let directive =
            line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        let written = directive.trim_start().strip_prefix(['<', '"'])?.split(['>', '"']).next()?;
        let own = || headers.iter().map(ClassFile::name);
        if written.starts_with('/') || own().any(|name| name == written) {
            return None;
        }
        let lower = written.to_lowercase().replace('\\', "/");
        let name = own().find(|name| name.to_lowercase() == lower).unwrap_or(&lower);
        Some(line.replacen(written, name, 1))
    };
    source.lines().map(|line| respell_line(line).unwrap_or_else(|| line.into()) + "\n").collect()
}
