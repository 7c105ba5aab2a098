//! Unpacks a zip into an empty folder, within limits, and with nothing that leads out of it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::base::Cancel;
use crate::base::system;
use crate::base::text::visible;
use crate::load::zip::{Kind, MOST_FILES, Zip};

const LONGEST_LINK: u64 = 4096;
/// How many links a path may go through.
const MOST_HOPS: usize = 16;

pub fn unpack(zip: &Path, into: &Path, cancel: &Cancel) -> Result<()> {
    let zip = Zip::open(zip)?;
    let mut links = Vec::new();
    for member in &zip.members {
        cancel.check()?;
        let name = member.name.replace('\\', "/");
        let path = inside(Path::new(""), &name)
            .with_context(|| format!("{} leads outside it", visible(&name)))?;
        let mut store = || {
            if member.kind == Kind::Folder {
                return Ok(fs::create_dir_all(into.join(&path))?);
            }
            let folder = path.parent().context("it has no name")?;
            fs::create_dir_all(into.join(folder))?;
            if member.kind == Kind::Link {
                ensure!(member.size <= LONGEST_LINK, "it is a link that is too long");
                let mut target = Vec::new();
                zip.copy(member, &mut target)?;
                let target = String::from_utf8(target)?;
                let target = inside(folder, &target).context("it is a link that leads outside")?;
                links.push((path.clone(), target));
                return Ok(());
            }
            zip.copy(member, &mut File::create_new(into.join(&path))?)?;
            if member.is_executable {
                system::make_executable(&into.join(&path))?;
            }
            Ok(())
        };
        store().with_context(|| format!("cannot unpack {}", visible(&name)))?;
    }
    replace_links(into, links, zip.members.len())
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
            ".." => place.pop().then_some(())?,
            // A drive, or a path of its own, on Windows.
            _ if part.contains('\\') || part.as_bytes().get(1) == Some(&b':') => return None,
            _ => place.push(part),
        }
    }
    Some(place)
}

/// Puts what each link leads to in its place, since not every system lets a user make links.
fn replace_links(root: &Path, mut links: Vec<(PathBuf, PathBuf)>, mut files: usize) -> Result<()> {
    for _ in 0..MOST_HOPS {
        let mut pending = Vec::from_iter(links.iter().map(|(link, _)| link.clone()));
        pending.sort();
        let is_whole = |target: &Path| {
            let next = pending.get(pending.partition_point(|link| link.as_path() < target));
            root.join(target).exists() && !next.is_some_and(|link| link.starts_with(target))
        };
        let ready;
        (ready, links) = links.into_iter().partition::<Vec<_>, _>(|(_, target)| is_whole(target));
        for (link, target) in ready {
            let (link, target) = (root.join(link), root.join(target));
            for entry in WalkDir::new(&target) {
                let from = entry?.into_path();
                let to = PathBuf::from_iter(link.iter().chain(from.strip_prefix(&target)?));
                files += 1;
                ensure!(files <= MOST_FILES, "it has more than {MOST_FILES} files");
                if from.is_dir() {
                    fs::create_dir_all(to)?;
                } else {
                    fs::hard_link(from, to)?;
                }
            }
        }
    }
    match links.first() {
        Some((link, _)) => bail!("the link {} leads nowhere", visible(&*link.to_string_lossy())),
        None => Ok(()),
    }
}
