//! Keeps what compilers made, for any number of runners at once.
//!
//! ```text
//! builds/KEY/UNIQUE/build/        the compiler's folder; it never moves, as scripts record paths
//! builds/KEY/UNIQUE/record.json   what went into it; absent if the build may not be used again
//! builds/KEY/UNIQUE/size          in bytes; the file's time is that of the last use
//! users/N.lock, users/N.list      locked by a living runner, and the builds that it uses
//! total                           the size of all builds, in bytes
//! lock                            shared to take a build into use, exclusive to remove builds
//! ```
//!
//! A finished build is never replaced, and one that a living runner lists is never removed.

mod slot;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;
use std::{cmp, env};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use self::slot::{Record, Slot};
use crate::base::units::Bytes;

const VARIABLE: &str = "RUNNER_CACHE_DIR";
/// Of a key's hash, in the name of its folder.
const KEY_DIGITS: usize = 16;
const LARGEST: Bytes = Bytes::mib(512);
/// Each build counts as at least this much, which bounds their number too.
const SMALLEST_BUILD: Bytes = Bytes(512 << 10);

/// For cargo's executables, where the user has no folder for caches.
static SPARE: OnceLock<Cache> = OnceLock::new();

/// A runner's claim on the builds that it uses.
struct User {
    /// It is locked for as long as it is open.
    _lock: File,
    list: File,
}

pub struct Cache {
    root: PathBuf,
    largest: Bytes,
    /// This runner, from its first use of a build.
    user: Mutex<Option<User>>,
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
    pub fn find(&self, key: &str) -> Result<Option<(Slot, Record)>> {
        self.explained(|| {
            let lock = self.lock_file()?;
            lock.lock_shared()?;
            for slot in latest_first(&[self.folder_of(key)]) {
                let Some(record) = slot.record() else { continue };
                let is_current = || record.stamps.iter().all(|(path, stamp)| stamp.holds_for(path));
                if record.key == key && is_current() && slot.is_whole() {
                    self.take_into_use(&slot)?;
                    open(&slot.size_file())?.set_modified(SystemTime::now())?;
                    return Ok(Some((slot, record)));
                }
            }
            Ok(None)
        })
    }

    /// An empty place for a build.
    pub fn start(&self, key: &str) -> Result<Slot> {
        self.explained(|| {
            let lock = self.lock_file()?;
            lock.lock_shared()?;
            fs::create_dir_all(self.folder_of(key))?;
            let slot = Slot(TempDir::with_prefix_in("", self.folder_of(key))?.keep());
            self.take_into_use(&slot)?;
            fs::create_dir(slot.folder())?;
            Ok(slot)
        })
    }

    /// Counts a finished build, offers it to later runs if it has a record, and makes room.
    pub fn finish(&self, slot: &Slot, record: Option<&Record>) -> Result<()> {
        self.explained(|| {
            fs::write(slot.size_file(), slot.size().to_string())?;
            // A path that is not Unicode cannot be recorded. Half a record does not parse.
            if let Some(text) = record.and_then(|record| serde_json::to_vec(record).ok()) {
                fs::write(slot.record_file(), text)?;
            }
            self.make_room_for(slot)
        })
    }

    fn copies(&self, key: &str, files: &[PathBuf]) -> Result<PathBuf> {
        if let Some((slot, _)) = self.find(key)? {
            return Ok(slot.folder());
        }
        let slot = self.start(key)?;
        for file in files {
            let copy = slot.folder().join(file.file_name().unwrap_or_default());
            fs::copy(file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
        }
        self.finish(&slot, Some(&Record { key: key.to_owned(), ..Record::default() }))?;
        Ok(slot.folder())
    }

    /// Looking at every build is slow, so that waits until the running total passes the bound.
    fn make_room_for(&self, slot: &Slot) -> io::Result<()> {
        let lock = self.lock_file()?;
        lock.lock()?;
        let file = self.root.join("total");
        let before = fs::read_to_string(&file).ok().and_then(|text| text.parse::<u64>().ok());
        let total = match before.map(|before| before.saturating_add(weight_of(slot))) {
            Some(total) if total <= self.largest.0 => total,
            _ => self.trim()?,
        };
        fs::write(file, total.to_string())
    }

    /// Removes the builds that were used longest ago, until an eighth of the room is free.
    /// Gives the size of what is left.
    fn trim(&self) -> io::Result<u64> {
        let in_use = self.names_in_use()?;
        let mut keys = children(&self.root.join("builds"));
        // The variable may name a folder that holds other things.
        keys.retain(|folder| is_folder_of_key(folder));
        let room = self.largest.0 / 8 * 7;
        let (mut reusable_so_far, mut kept) = (0, 0);
        for slot in latest_first(&keys) {
            let (weight, is_reusable) = (weight_of(&slot), slot.record_file().exists());
            if is_reusable {
                reusable_so_far += weight;
            }
            if in_use.contains(slot.name()) || (is_reusable && reusable_so_far <= room) {
                kept += weight;
            } else {
                slot.discard();
            }
        }
        for folder in keys {
            // This fails for each folder that still holds a build.
            let _ = fs::remove_dir(folder);
        }
        Ok(kept)
    }

    /// The slots that living runners have listed.
    fn names_in_use(&self) -> io::Result<HashSet<OsString>> {
        let mut names = HashSet::new();
        for list in children(&self.root.join("users")) {
            let is_list = list.extension().is_some_and(|extension| extension == "list");
            if is_list && open(&list.with_extension("lock"))?.try_lock().is_err() {
                names.extend(fs::read_to_string(list)?.lines().map(OsString::from));
            }
        }
        Ok(names)
    }

    fn take_into_use(&self, slot: &Slot) -> io::Result<()> {
        let mut user = self.user.lock().expect("no thread panics with this lock");
        let user = match &mut *user {
            Some(user) => user,
            vacant => vacant.insert(self.new_user()?),
        };
        writeln!(user.list, "{}", slot.name().display())
    }

    /// Takes the lowest number that no living runner has.
    fn new_user(&self) -> io::Result<User> {
        let mut number = 0;
        loop {
            let lock = open(&self.root.join(format!("users/{number}.lock")))?;
            match lock.try_lock() {
                Ok(()) => {
                    let list = File::create(self.root.join(format!("users/{number}.list")))?;
                    return Ok(User { _lock: lock, list });
                }
                Err(fs::TryLockError::WouldBlock) => number += 1,
                Err(fs::TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    fn folder_of(&self, key: &str) -> PathBuf {
        self.root.join("builds").join(&blake3::hash(key.as_bytes()).to_hex()[..KEY_DIGITS])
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
pub fn release() {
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

fn weight_of(slot: &Slot) -> u64 {
    slot.recorded_size().unwrap_or(0).max(SMALLEST_BUILD.0)
}

fn is_folder_of_key(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.len() == KEY_DIGITS && name.iter().all(u8::is_ascii_hexdigit)
}

/// The slots in these keys' folders, by their last use.
fn latest_first(keys: &[PathBuf]) -> Vec<Slot> {
    let mut slots = Vec::from_iter(keys.iter().flat_map(|key| children(key)).map(Slot));
    slots.sort_by_cached_key(|slot| cmp::Reverse(slot.last_use()));
    slots
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(cache: &Cache, key: &str) -> PathBuf {
        let slot = cache.start(key).unwrap();
        fs::write(slot.folder().join("program"), key).unwrap();
        cache.finish(&slot, Some(&Record { key: key.to_owned(), ..Record::default() })).unwrap();
        slot.folder()
    }

    #[test]
    fn the_builds_used_longest_ago_go_unless_a_living_runner_uses_them() {
        let root = TempDir::new().unwrap();
        let runner = || Cache::new(root.path().to_owned(), Bytes(SMALLEST_BUILD.0 * 5 / 2));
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
