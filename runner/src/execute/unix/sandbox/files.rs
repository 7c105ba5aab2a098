//! Which files a sandboxed program may use: Landlock's rules.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use linux_raw_sys::landlock::*;

const READ: u32 =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE;
/// No symbolic links or pipes: the runner, which is not confined, reads what a program leaves.
const WRITE: u32 = READ
    | LANDLOCK_ACCESS_FS_WRITE_FILE
    | LANDLOCK_ACCESS_FS_TRUNCATE
    | LANDLOCK_ACCESS_FS_MAKE_REG
    | LANDLOCK_ACCESS_FS_MAKE_DIR
    | LANDLOCK_ACCESS_FS_REMOVE_FILE
    | LANDLOCK_ACCESS_FS_REMOVE_DIR
    | LANDLOCK_ACCESS_FS_REFER;
const OF_FOLDERS: u32 = LANDLOCK_ACCESS_FS_READ_DIR
    | LANDLOCK_ACCESS_FS_MAKE_REG
    | LANDLOCK_ACCESS_FS_MAKE_DIR
    | LANDLOCK_ACCESS_FS_REMOVE_FILE
    | LANDLOCK_ACCESS_FS_REMOVE_DIR
    | LANDLOCK_ACCESS_FS_REFER;

/// Not all of `/usr` or `/etc`: people work in `/usr/src`, and root could read `/etc/shadow`.
/// In `/proc`, Landlock itself hides the memory, files and environment of other processes.
const SYSTEM: &str = "/bin /lib /lib64 /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec \
    /usr/share /usr/local/bin /usr/local/include /usr/local/lib /nix/store \
    /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/crypto-policies \
    /proc /sys/devices/system/cpu /dev/zero /dev/random /dev/urandom";
/// Distributions move these runtimes' own settings to `/etc`, under a name with a version.
const IN_ETC: [&str; 3] = ["java", "python", "pypy"];

pub fn system() -> Vec<PathBuf> {
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
        IN_ETC.iter().any(|name| entry.file_name().as_encoded_bytes().starts_with(name.as_bytes()))
    });
    let paths = SYSTEM.split(' ').map(PathBuf::from).chain(settings.map(|entry| entry.path()));
    let mut real = Vec::from_iter(paths.filter_map(|path| fs::canonicalize(path).ok()));
    real.sort();
    real.dedup();
    real
}

/// 0 if there is no Landlock.
pub fn version() -> u32 {
    // SAFETY: with this flag the call reads no pointer.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            LANDLOCK_CREATE_RULESET_VERSION,
        )
    };
    version.try_into().unwrap_or(0)
}

struct Rule {
    place: File,
    access: u32,
}

impl Rule {
    fn new(path: &Path, access: u32) -> io::Result<Self> {
        let place = File::options().read(true).custom_flags(libc::O_PATH).open(path)?;
        let access = if place.metadata()?.is_dir() { access } else { access & !OF_FOLDERS };
        Ok(Self { place, access })
    }
}

pub struct Landlock {
    version: u32,
    /// Opened once, for every run.
    system: Vec<Rule>,
    /// What those let every program read.
    covered: Vec<PathBuf>,
}

impl Landlock {
    pub fn new(version: u32) -> Self {
        let covered = system();
        let readable = covered.iter().map(|path| Rule::new(path, READ));
        let system = readable.chain([Rule::new("/dev/null".as_ref(), WRITE)]).flatten().collect();
        Self { version, system, covered }
    }

    pub fn scopes_signals(&self) -> bool {
        self.version >= 6
    }

    /// A set of rules that forbids every other use of a file. A path that is gone grants nothing.
    pub fn rules<'a>(
        &self,
        readable: impl Iterator<Item = &'a PathBuf>,
        writable: impl Iterator<Item = &'a PathBuf>,
    ) -> io::Result<OwnedFd> {
        // Each right is a bit, and each version adds the next.
        let last =
            if self.version >= 3 { LANDLOCK_ACCESS_FS_TRUNCATE } else { LANDLOCK_ACCESS_FS_REFER };
        let handled = last | (last - 1);
        let attributes = landlock_ruleset_attr {
            handled_access_fs: handled.into(),
            handled_access_net: 0,
            scoped: if self.scopes_signals() { LANDLOCK_SCOPE_SIGNAL.into() } else { 0 },
        };
        // SAFETY: the pointer and the size describe `attributes`. A new descriptor is ours alone.
        let set = unsafe {
            let size = size_of_val(&attributes);
            match libc::syscall(libc::SYS_landlock_create_ruleset, &attributes, size, 0) {
                ..0 => return Err(io::Error::last_os_error()),
                descriptor => OwnedFd::from_raw_fd(descriptor as i32),
            }
        };
        let add = |rule: &Rule| {
            let rule = landlock_path_beneath_attr {
                allowed_access: (rule.access & handled).into(),
                parent_fd: rule.place.as_raw_fd(),
            };
            let kind = landlock_rule_type::LANDLOCK_RULE_PATH_BENEATH as u32;
            // SAFETY: `rule` is of that kind and outlives the call; both descriptors are open.
            match unsafe {
                libc::syscall(libc::SYS_landlock_add_rule, set.as_raw_fd(), kind, &rule, 0)
            } {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            }
        };
        self.system.iter().try_for_each(add)?;
        let readable = readable.filter(|path| !self.covered.contains(path));
        let own = readable.map(|path| (path, READ)).chain(writable.map(|path| (path, WRITE)));
        own.flat_map(|(path, access)| Rule::new(path, access)).try_for_each(|rule| add(&rule))?;
        Ok(set)
    }
}
