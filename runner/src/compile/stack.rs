//! Gives a Windows executable a stack as large as its memory limit.
//!
//! There the size is a field that the linker writes in the file's header. A linker's flag would
//! differ with each compiler, and would have cargo rebuild every crate for each limit. So we set
//! the field in a copy, which also leaves the original free to be rebuilt while the copy runs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::model::Program;

/// In the name of every copy.
const MARK: &str = ".stack-";
const SMALLEST: Bytes = Bytes::mib(8);
/// Every thread reserves as much, and a 32-bit program has 2 GiB of addresses in all.
const LARGEST_32_BIT: Bytes = Bytes::mib(256);
const LARGEST_64_BIT: Bytes = Bytes::mib(2048);

/// Any program that is not an `.exe` gets its stack when it starts, and is returned as it is.
pub fn with_stack(program: Program, size: Bytes) -> Result<Program> {
    let original = Path::new(&program.path);
    if original.extension().is_none_or(|extension| extension != "exe") {
        return Ok(program);
    }
    let copy = copy_with_stack(original, size.max(SMALLEST))
        .with_context(|| format!("cannot set the stack of {}", short_path(original)))?;
    Ok(Program { path: copy.into(), ..program })
}

pub fn is_copy(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.to_string_lossy().contains(MARK))
}

/// The copy lies beside the original, where its debugging information is looked for.
fn copy_with_stack(original: &Path, size: Bytes) -> Result<PathBuf> {
    let folder = original.parent().context("it is in no folder")?;
    let any_build = format!("{}{MARK}", original.file_stem().unwrap_or_default().display());
    let built = original.metadata()?.modified()?.duration_since(UNIX_EPOCH)?;
    let this_build = format!("{any_build}{:x}-", built.as_nanos());
    let copy = folder.join(format!("{this_build}{}k.exe", size.as_kib()));
    if copy.exists() {
        return Ok(copy);
    }
    for entry in fs::read_dir(folder)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(&any_build) && !name.starts_with(&this_build) {
            // One that is still running cannot be removed, and waits for the next build.
            let _ = fs::remove_file(entry.path());
        }
    }

    let mut image = fs::read(original)?;
    set_stack(&mut image, size).context("it is not a Windows executable")?;
    let mut draft = NamedTempFile::with_prefix_in(this_build, folder)?;
    draft.write_all(&image)?;
    match draft.persist_noclobber(&copy) {
        // Another thread or runner may have made the same copy meanwhile.
        Err(refusal) if !copy.exists() => Err(refusal.error.into()),
        _ => Ok(copy),
    }
}

/// Sets `SizeOfStackReserve` in the optional header of the PE format.
fn set_stack(image: &mut [u8], size: Bytes) -> Option<()> {
    let signature = u32::from_le_bytes(*image.get(0x3c..)?.first_chunk()?) as usize;
    let headers = image.get_mut(signature..).filter(|rest| rest.starts_with(b"PE\0\0"))?;
    let optional = headers.get_mut(24..)?;
    let (largest, width) = match u16::from_le_bytes(*optional.first_chunk()?) {
        0x10b => (LARGEST_32_BIT, 4),
        0x20b => (LARGEST_64_BIT, 8),
        _ => return None,
    };
    optional.get_mut(72..72 + width)?.copy_from_slice(&size.min(largest).0.to_le_bytes()[..width]);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_not_a_windows_executable_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.exe");
        for contents in [&b""[..], &[0; 200], &[0xff; 200]] {
            fs::write(&path, contents).unwrap();
            let error = with_stack(Program::new(&path), SMALLEST).unwrap_err();
            assert!(format!("{error:#}").ends_with("it is not a Windows executable"));
        }
    }
}
