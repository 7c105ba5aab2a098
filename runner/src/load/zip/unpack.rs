//! Unpacks a zip into an empty folder, with nothing that leads out of it.

use std::fs::{self, File};
use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::{Kind, MOST_FILES, Zip, ZipMember};
use crate::base::litter::is_litter;
use crate::base::text::visible;
use crate::base::{Cancel, system};

const LONGEST_LINK: u64 = 4096;
/// How many links a path may go through.
const MOST_HOPS: usize = 16;

/// A link in an archive. Both paths start from the archive's top.
struct Link {
    path: PathBuf,
    /// `None` if it leads outside the archive.
    target: Option<PathBuf>,
}

pub fn unpack(zip: &Zip, into: &Path, cancel: &Cancel) -> Result<()> {
    let mut links = Vec::new();
    for member in &zip.members {
        cancel.check()?;
        let name = member.name.replace('\\', "/");
        let path = inside(Path::new(""), &name)
            .with_context(|| format!("{} leads outside it", visible(&name)))?;
        let link = unpack_member(zip, member, path, into)
            .with_context(|| format!("cannot unpack {}", visible(&name)))?;
        links.extend(link);
    }
    replace_links(into, links, zip.members.len())
}

/// Writes a file or a folder. A link is returned instead, since its target may be yet to come.
fn unpack_member(
    zip: &Zip,
    member: &ZipMember,
    path: PathBuf,
    into: &Path,
) -> Result<Option<Link>> {
    let destination = into.join(&path);
    if member.kind == Kind::Folder {
        fs::create_dir_all(destination)?;
        return Ok(None);
    }
    let folder = path.parent().context("it has no name")?;
    fs::create_dir_all(into.join(folder))?;
    if member.kind == Kind::Link {
        ensure!(member.size <= LONGEST_LINK, "it is a link that is too long");
        let mut target = Vec::new();
        zip.copy(member, &mut target)?;
        let target = inside(folder, &String::from_utf8(target)?);
        return Ok(Some(Link { path, target }));
    }
    zip.copy(member, &mut File::create_new(&destination)?)?;
    if member.is_executable {
        system::make_executable(&destination)?;
    }
    Ok(None)
}

/// Where `path` leads from `folder`, unless that is outside the archive.
pub fn inside(folder: &Path, path: &str) -> Option<PathBuf> {
    if path.starts_with('/') {
        return None;
    }
    let mut place = folder.to_owned();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => place = place.parent()?.to_owned(),
            // A drive, or a path of its own, on Windows.
            _ if part.contains('\\') || part.as_bytes().get(1) == Some(&b':') => return None,
            _ => place.push(part),
        }
    }
    Some(place)
}

/// Puts what each link leads to in its place, since not every system lets a user make links.
fn replace_links(root: &Path, mut links: Vec<Link>, mut file_count: usize) -> Result<()> {
    for _ in 0..MOST_HOPS {
        // A link waits while its target is, or holds, another that has not been replaced.
        let mut pending = Vec::from_iter(links.iter().map(|link| link.path.clone()));
        pending.sort();
        let is_ready = |target: &PathBuf| {
            let first_below = pending.get(pending.partition_point(|path| path < target));
            root.join(target).exists() && !first_below.is_some_and(|path| path.starts_with(target))
        };
        for link in mem::take(&mut links) {
            match &link.target {
                Some(target) if is_ready(target) => {
                    duplicate(&root.join(target), &root.join(&link.path), &mut file_count)?;
                }
                _ => links.push(link),
            }
        }
    }
    // No program needs a link in litter, such as that of a `venv` to the system's Python.
    let is_in_litter = |link: &&Link| {
        link.path.ancestors().any(|above| above != "" && is_litter(&root.join(above)))
    };
    let Some(link) = links.iter().find(|link| !is_in_litter(link)) else { return Ok(()) };
    let end = if link.target.is_some() { "nowhere" } else { "outside" };
    bail!("{} is a link that leads {end}", visible(&*link.path.to_string_lossy()))
}

/// Gives a file, or all in a folder, a second name.
fn duplicate(original: &Path, copy: &Path, file_count: &mut usize) -> Result<()> {
    for entry in WalkDir::new(original) {
        let from = entry?.into_path();
        let to = PathBuf::from_iter(copy.iter().chain(from.strip_prefix(original)?));
        *file_count += 1;
        ensure!(*file_count <= MOST_FILES, "it has more than {MOST_FILES} files");
        if from.is_dir() {
            fs::create_dir_all(to)?;
        } else {
            fs::hard_link(from, to)?;
        }
    }
    Ok(())
}
