//! Unpacks a zip into an empty folder, within limits, and with nothing that leads out of it.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::base::Cancel;
use crate::base::system;
use crate::base::text::visible;
use crate::base::units::Bytes;

const LARGEST: Bytes = Bytes::mib(1024);
const MOST_FILES: usize = 100_000;
const LONGEST_LINK: u64 = 4096;
/// How many links a path may go through.
const MOST_HOPS: usize = 16;

pub fn unpack(zip: &Path, into: &Path, cancel: &Cancel) -> Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))
        .context("it is neither a zip archive nor a folder")?;
    let mut budget = Budget::default();
    for index in 0..archive.len() {
        budget.spend(archive.by_index_raw(index)?.size())?;
    }

    let mut links = Vec::new();
    for index in 0..archive.len() {
        cancel.check()?;
        let mut entry = archive.by_index(index)?;
        let name = entry.name()?.replace('\\', "/");
        let path = inside(Path::new(""), &name)
            .with_context(|| format!("{} leads outside it", visible(&name)))?;
        let (size, is_link) = (entry.size(), entry.is_symlink());
        let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        let mut store = || {
            if name.ends_with('/') {
                return Ok(fs::create_dir_all(into.join(&path))?);
            }
            let folder = path.parent().context("it has no name")?;
            fs::create_dir_all(into.join(folder))?;
            if is_link {
                let target = io::read_to_string((&mut entry).take(LONGEST_LINK))?;
                let target = inside(folder, &target).context("it is a link that leads outside")?;
                links.push((path.clone(), target));
                return Ok(());
            }
            let mut file = File::create_new(into.join(&path))?;
            let copied = io::copy(&mut (&mut entry).take(size + 1), &mut file)?;
            ensure!(copied == size, "it is not of its stated size");
            if is_executable {
                system::make_executable(&into.join(&path))?;
            }
            Ok(())
        };
        store().with_context(|| format!("cannot unpack {}", visible(&name)))?;
    }
    replace_links(into, links, &mut budget)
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
fn replace_links(
    root: &Path,
    mut links: Vec<(PathBuf, PathBuf)>,
    budget: &mut Budget,
) -> Result<()> {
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
                budget.spend(0)?;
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

#[derive(Default)]
struct Budget {
    files: usize,
    bytes: u64,
}

impl Budget {
    fn spend(&mut self, bytes: u64) -> Result<()> {
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(bytes));
        ensure!(self.files <= MOST_FILES, "it has more than {MOST_FILES} files");
        ensure!(self.bytes <= LARGEST.0, "it holds more than {LARGEST}; unpack it yourself");
        Ok(())
    }
}
