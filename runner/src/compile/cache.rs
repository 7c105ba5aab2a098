//! Keeps what compilers made, for any number of runners at once.
//!
//! ```text
//! builds/KEY/UNIQUE/build/        the compiler's folder; it never moves, as scripts record paths
//! builds/KEY/UNIQUE/record.json   what went into it; absent if the build may not be used again
//! builds/KEY/UNIQUE/size          in bytes; the file's time is that of the last use
//! users/N.lock, users/N.list      locked by a living runner, and the builds that it uses
//! lock                            shared to take a build into use, exclusive to remove builds
//! ```
//!
//! A finished build is never replaced, and one that a living runner lists is never removed.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;
use std::{cmp, env};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::stack;
use crate::base::units::Bytes;

const VARIABLE: &str = "RUNNER_CACHE_DIR";
const LARGEST: Bytes = Bytes::mib(512);
/// Each build counts as at least this much, which bounds their number too.
const SMALLEST_BUILD: Bytes = Bytes(512 << 10);

/// For cargo's executables, where the user has no folder for caches.
static SPARE: OnceLock<Cache> = OnceLock::new();

/// The state of a file at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stamp {
    Absent,
    /// A hash, for a user's file: its time says nothing once an older one is moved in.
    Content(u64),
    /// A length and a time, for the hundreds of files that come with a compiler.
    Installed(u64, SystemTime),
}

impl Stamp {
    pub fn of_content(path: &Path) -> Self {
        // Reading a device or a pipe might never end.
        let bytes = path.is_file().then(|| fs::read(path).ok()).flatten();
        bytes.map_or(Self::Absent, |bytes| Self::Content(hash(&bytes)))
    }

    pub fn of_installed(path: &Path) -> Self {
        let stamp = |file: fs::Metadata| Ok(Self::Installed(file.len(), file.modified()?));
        fs::metadata(path).and_then(stamp).unwrap_or(Self::Absent)
    }

    fn holds_for(&self, path: &Path) -> bool {
        match self {
            Self::Absent => !path.is_file(),
            Self::Content(_) => *self == Self::of_content(path),
            Self::Installed(..) => *self == Self::of_installed(path),
        }
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// All that is known of a build before it runs. It is compared whole, so that no source can
    /// get another's build by having the same hash.
    pub key: String,
    /// What the compiler read, and where a new file would have been read instead.
    pub inputs: Vec<(PathBuf, Stamp)>,
    pub warnings: String,
}

/// One build's place in the cache.
pub struct Entry(PathBuf);

impl Entry {
    pub fn folder(&self) -> PathBuf {
        self.0.join("build")
    }

    pub fn discard(self) {
        // What cannot be removed now goes when the cache is next trimmed.
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub struct Cache {
    root: PathBuf,
    largest: Bytes,
    /// This runner's lock and list, from its first use of a build.
    user: Mutex<Option<(File, File)>>,
}

impl Cache {
    /// The cache in the user's folder for such things.
    pub fn shared() -> Result<&'static Self> {
        static SHARED: OnceLock<Option<Cache>> = OnceLock::new();
        let cache = SHARED.get_or_init(|| Some(Self::new(cache_folder()?, LARGEST)));
        cache.as_ref().with_context(|| format!("there is no home folder; set {VARIABLE}"))
    }

    fn new(root: PathBuf, largest: Bytes) -> Self {
        Self { root, largest, user: Mutex::new(None) }
    }

    /// A build with this key whose inputs are as they were.
    pub fn find(&self, key: &str) -> Result<Option<(Entry, Record)>> {
        self.explained(|| {
            let lock = self.lock_file()?;
            lock.lock_shared()?;
            for path in children(&self.folder_of(key)) {
                let text = fs::read(path.join("record.json")).unwrap_or_default();
                let Ok(record) = serde_json::from_slice::<Record>(&text) else { continue };
                let is_current = |(path, stamp): &(PathBuf, Stamp)| stamp.holds_for(path);
                let is_whole = || size_of(&path.join("build")) >= recorded_size(&path);
                if record.key == key && record.inputs.iter().all(is_current) && is_whole() {
                    self.take_into_use(&path)?;
                    open(&path.join("size"))?.set_modified(SystemTime::now())?;
                    return Ok(Some((Entry(path), record)));
                }
            }
            Ok(None)
        })
    }

    fn copies(&self, key: &str, files: &[PathBuf]) -> Result<PathBuf> {
        if let Some((entry, _)) = self.find(key)? {
            return Ok(entry.folder());
        }
        let entry = self.start(key)?;
        for file in files {
            let copy = entry.folder().join(name_of(file));
            fs::copy(file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
        }
        self.finish(&entry, Some(&Record { key: key.to_owned(), ..Record::default() }))?;
        Ok(entry.folder())
    }

    /// An empty place for a build.
    pub fn start(&self, key: &str) -> Result<Entry> {
        self.explained(|| {
            let lock = self.lock_file()?;
            lock.lock_shared()?;
            fs::create_dir_all(self.folder_of(key))?;
            let entry = Entry(TempDir::with_prefix_in("", self.folder_of(key))?.keep());
            self.take_into_use(&entry.0)?;
            fs::create_dir(entry.folder())?;
            Ok(entry)
        })
    }

    /// Counts a finished build, offers it to later runs if it has a record, and makes room.
    pub fn finish(&self, entry: &Entry, record: Option<&Record>) -> Result<()> {
        self.explained(|| {
            fs::write(entry.0.join("size"), size_of(&entry.folder()).to_string())?;
            // A path that is not Unicode cannot be recorded. Half a record does not parse.
            if let Some(text) = record.and_then(|record| serde_json::to_vec(record).ok()) {
                fs::write(entry.0.join("record.json"), text)?;
            }
            self.trim()
        })
    }

    /// Removes the builds that were used longest ago, until the rest fit.
    fn trim(&self) -> io::Result<()> {
        let lock = self.lock_file()?;
        lock.lock()?;
        let mut in_use = HashSet::new();
        for list in children(&self.root.join("users")) {
            let is_list = list.extension().is_some_and(|extension| extension == "list");
            if is_list && open(&list.with_extension("lock"))?.try_lock().is_err() {
                in_use.extend(fs::read_to_string(list)?.lines().map(OsString::from));
            }
        }
        let last_use =
            |path: &Path| fs::metadata(path.join("size")).and_then(|f| f.modified()).ok();
        let mut keys = children(&self.root.join("builds"));
        // The variable may name a folder that holds other things.
        let is_hash = |name: &str| name.len() == 16 && u64::from_str_radix(name, 16).is_ok();
        keys.retain(|key| name_of(key).to_str().is_some_and(is_hash));
        let mut builds = Vec::from_iter(keys.iter().flat_map(|key| children(key)));
        builds.sort_by_cached_key(|path| cmp::Reverse(last_use(path)));
        let mut total = 0;
        for path in builds {
            total += recorded_size(&path).max(SMALLEST_BUILD.0);
            let is_unwanted = total > self.largest.0 || !path.join("record.json").exists();
            if is_unwanted && !in_use.contains(&name_of(&path)) {
                Entry(path).discard();
            }
        }
        // This fails for each folder that still holds a build.
        keys.iter().for_each(|key| drop(fs::remove_dir(key)));
        Ok(())
    }

    fn take_into_use(&self, entry: &Path) -> io::Result<()> {
        let mut user = self.user.lock().expect("no thread panics with this lock");
        let mut numbers = 0..;
        while user.is_none() {
            let path = self.root.join(format!("users/{}", numbers.next().unwrap_or(0)));
            let lock = open(&path.with_extension("lock"))?;
            match lock.try_lock() {
                Ok(()) => *user = Some((lock, File::create(path.with_extension("list"))?)),
                Err(fs::TryLockError::WouldBlock) => {}
                Err(fs::TryLockError::Error(error)) => return Err(error),
            }
        }
        user.iter_mut().try_for_each(|(_, list)| writeln!(list, "{}", name_of(entry).display()))
    }

    fn folder_of(&self, key: &str) -> PathBuf {
        self.root.join("builds").join(format!("{:016x}", hash(key.as_bytes())))
    }

    fn lock_file(&self) -> io::Result<File> {
        fs::create_dir_all(self.root.join("users"))?;
        open(&self.root.join("lock"))
    }

    fn explained<T>(&self, work: impl FnOnce() -> io::Result<T>) -> Result<T> {
        let root = self.root.display();
        work().with_context(|| format!("cannot use the cache in {root} ({VARIABLE} moves it)"))
    }
}

/// The runner's folder among the user's caches.
pub fn cache_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let caches = variable("XDG_CACHE_HOME").or(variable("LOCALAPPDATA"));
    let caches = caches.or_else(|| Some(env::home_dir()?.join(".cache")));
    let root = variable(VARIABLE).or(caches.map(|caches| caches.join("runner")));
    std::path::absolute(root?).ok()
}

/// A folder with copies of the files, which nothing replaces or removes while this runner lives.
/// The same key gives the same copies. Without a usable cache they are kept in `spare_root`.
pub(super) fn keep_copies(key: &str, files: &[PathBuf], spare_root: &Path) -> Result<PathBuf> {
    let kept = Cache::shared().and_then(|cache| cache.copies(key, files));
    kept.or_else(|_| {
        SPARE.get_or_init(|| Cache::new(spare_root.into(), LARGEST)).copies(key, files)
    })
}

/// Lets the builds that this runner has used so far be removed when room is needed.
pub fn release_builds() {
    for cache in [Cache::shared().ok(), SPARE.get()].into_iter().flatten() {
        *cache.user.lock().expect("no thread panics with this lock") = None;
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn name_of(entry: &Path) -> OsString {
    entry.file_name().unwrap_or_default().to_owned()
}

fn size_of(folder: &Path) -> u64 {
    // Those copies come later, and are made again if they are lost.
    let files = WalkDir::new(folder).into_iter().flatten().filter(|f| !stack::is_copy(f.path()));
    let files = files.filter_map(|file| file.metadata().ok());
    files.filter(|file| file.is_file()).map(|file| file.len()).sum()
}

fn recorded_size(entry: &Path) -> u64 {
    fs::read_to_string(entry.join("size")).ok().and_then(|size| size.parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(cache: &Cache, key: &str) -> PathBuf {
        let entry = cache.start(key).unwrap();
        fs::write(entry.folder().join("program"), key).unwrap();
        cache.finish(&entry, Some(&Record { key: key.to_owned(), ..Record::default() })).unwrap();
        entry.folder()
    }

    #[test]
    fn the_builds_used_longest_ago_go_unless_a_living_runner_uses_them() {
        let root = TempDir::new().unwrap();
        let runner = || Cache::new(root.path().to_owned(), Bytes(2 * SMALLEST_BUILD.0));
        let living = runner();
        let builds = [add(&living, "held"), add(&runner(), "old"), add(&runner(), "reused")];
        for (age, build) in [(3, &builds[0]), (1, &builds[1]), (2, &builds[2])] {
            let then = SystemTime::now() - std::time::Duration::from_secs(age * 100);
            open(&build.with_file_name("size")).unwrap().set_modified(then).unwrap();
        }
        assert!(runner().find("reused").unwrap().is_some());
        assert!(add(&runner(), "new").exists());
        assert_eq!(builds.each_ref().map(|build| build.exists()), [true, false, true]);
    }

    #[test]
    fn a_build_that_lost_a_file_or_was_never_finished_is_not_found() {
        let root = TempDir::new().unwrap();
        let cache = Cache::new(root.path().to_owned(), LARGEST);
        fs::remove_file(add(&cache, "damaged").join("program")).unwrap();
        cache.start("unfinished").unwrap();
        assert!(cache.find("damaged").unwrap().is_none());
        assert!(cache.find("unfinished").unwrap().is_none());
    }
}
