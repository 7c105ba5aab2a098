//! Which files a sandboxed program may use: Landlock's rules.
//!
//! They are only made here. The child takes them on by a raw call, since it may not allocate.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};

use crate::execute::os_text::OsText;

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
/// No symbolic links or pipes: the runner, which is not confined, reads what a program leaves.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    ReadFile | ReadDir | Execute | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir
        | Refer
});

/// Not all of `/usr` or `/etc`: people work in `/usr/src`, and root could read `/etc/shadow`.
/// In `/proc`, Landlock itself hides the memory, files and environment of other processes.
const SYSTEM: &str = "/bin /lib /lib64 /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec \
    /usr/share /usr/local/bin /usr/local/include /usr/local/lib /nix/store \
    /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/crypto-policies \
    /proc /sys/devices/system/cpu /dev/zero /dev/random /dev/urandom";
/// Distributions move these runtimes' own settings to `/etc`, under a name with a version.
const IN_ETC: [&str; 3] = ["java", "python", "pypy"];

/// What every sandboxed program may read.
pub fn system() -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(SYSTEM.split(' ').map(PathBuf::from));
    for entry in fs::read_dir("/etc").into_iter().flatten().flatten() {
        if IN_ETC.iter().any(|name| entry.file_name().to_string_lossy().starts_with(name)) {
            paths.push(entry.path());
        }
    }
    let mut real = Vec::from_iter(paths.iter().filter_map(|path| fs::canonicalize(path).ok()));
    real.sort();
    real.dedup();
    real
}

/// The newest version of Landlock that we use and the kernel has, unless it is too old.
pub fn version() -> Option<ABI> {
    [ABI::V6, ABI::V3, ABI::V2].into_iter().find(|&version| forbidding_all(version).is_ok())
}

/// The second version governs moving a file, the third truncating one, and the sixth signals.
fn forbidding_all(version: ABI) -> Result<Ruleset, RulesetError> {
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(version.min(ABI::V3)))?;
    if version >= ABI::V6 { ruleset.scope(Scope::Signal) } else { Ok(ruleset) }
}

/// Rights to a file, or to all that is in a folder.
struct Grant {
    place: PathFd,
    access: BitFlags<AccessFs>,
}

impl Grant {
    /// A path that is gone grants nothing.
    fn open(path: impl AsRef<Path>, access: BitFlags<AccessFs>) -> Option<Self> {
        Some(Self { place: PathFd::new(path).ok()?, access })
    }
}

pub struct Landlock {
    version: ABI,
    /// Opened once, for every run.
    system: Vec<Grant>,
    /// What those let every program read.
    covered: BTreeSet<OsString>,
}

impl Landlock {
    pub fn new(version: ABI) -> Self {
        let covered = system();
        let mut system = Vec::from_iter(covered.iter().filter_map(|path| Grant::open(path, READ)));
        system.extend(Grant::open("/dev/null", WRITE));
        Self { version, system, covered: covered.into_iter().map(OsString::from).collect() }
    }

    pub fn scopes_signals(&self) -> bool {
        self.version >= ABI::V6
    }

    /// A set of rules that forbids every other use of a file.
    pub fn rules(&self, readable: &[OsText], writable: &[OsText]) -> io::Result<OwnedFd> {
        let mut own = Vec::new();
        for path in readable {
            if !self.covered.contains(&**path) {
                own.extend(Grant::open(path, READ));
            }
        }
        for path in writable {
            own.extend(Grant::open(path, WRITE));
        }
        let rules = self.create(self.system.iter().chain(&own)).map_err(io::Error::other)?;
        rules.ok_or_else(|| io::Error::other("Landlock is not available"))
    }

    fn create<'a>(
        &self,
        grants: impl Iterator<Item = &'a Grant>,
    ) -> Result<Option<OwnedFd>, RulesetError> {
        let handled = AccessFs::from_all(self.version.min(ABI::V3));
        // "Best effort" has a rule for a file drop the rights that only a folder can have.
        let mut rules =
            forbidding_all(self.version)?.create()?.set_compatibility(CompatLevel::BestEffort);
        for Grant { place, access } in grants {
            rules = rules.add_rule(PathBeneath::new(place, *access & handled))?;
        }
        Ok(rules.into())
    }
}
