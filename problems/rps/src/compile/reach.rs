//! What a compiler may read while it builds a student's file.
//!
//! `#include "/home/profe/profe.c"` would play the teacher's function, and an error in an included
//! file would quote it on the student's page. So the compiler lists each header that it opens, and
//! the file is rejected unless all are the system's or its own. On Linux the compiler also cannot
//! open other files at all, which stops the assembler's `.incbin` too.

use std::env;
use std::path::{Component, Path, PathBuf};

/// What any program needs in order to run. It is not all of `/usr`, since people work in `/usr/src`.
const SYSTEM: [&str; 13] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/lib",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/dev/null",
];

#[derive(Default)]
pub struct Reach {
    /// Where the compiler looks for `<stdio.h>`, and the folder of the tournament's own headers.
    header_folders: Vec<PathBuf>,
    /// Those, and all that the compiler and the linker are made of.
    readable: Vec<PathBuf>,
}

impl Reach {
    /// `header_folders` and `tool_paths` are what the compiler says that it uses.
    pub fn new(mut header_folders: Vec<PathBuf>, tool_paths: Vec<PathBuf>) -> Self {
        header_folders.retain(|folder| folder.is_absolute());
        header_folders.extend(real_paths(&header_folders));

        let mut readable = [header_folders.clone(), tool_paths].concat();
        readable.extend(SYSTEM.map(PathBuf::from));
        // A compiler may be installed anywhere on the PATH, with its libraries beside it.
        for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
            if folder.ends_with("bin") {
                readable.extend([folder.with_file_name("lib"), folder]);
            }
        }
        readable.retain(|path| path.is_absolute());
        let mut readable = real_paths(&readable);
        readable.sort();
        readable.dedup_by(|path, earlier| path.starts_with(earlier));
        Self { header_folders, readable }
    }

    /// All that a compiler needs to read for a build in `folder`.
    pub fn readable_from(&self, folder: &Path) -> Vec<PathBuf> {
        [&self.readable[..], &[folder.to_owned()]].concat()
    }

    /// Whether a build in `folder` may include `header`, named as the compiler names it.
    pub fn admits(&self, header: &str, folder: &Path) -> bool {
        let path = folder.join(header);
        let Ok(real) = path.canonicalize() else {
            // It is no file, but a quoted line of source that looks like the list of headers.
            return true;
        };
        let is_systems = |path: &Path| self.header_folders.iter().any(|own| path.starts_with(own));
        // A system header may be a link that leads elsewhere.
        let climbs = path.components().any(|part| part == Component::ParentDir);
        is_systems(&real)
            || !climbs && is_systems(&path)
            || folder.canonicalize().is_ok_and(|folder| real.starts_with(folder))
    }
}

/// Those that exist, with their links resolved.
fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_may_include_its_own_and_the_systems_headers_and_no_other() {
        let root = tempfile::tempdir().unwrap();
        let path = |name| root.path().join(name);
        for file in ["include/stdio.h", "build/mine.h", "other/player.c", "profe.c"] {
            std::fs::create_dir_all(path(file).parent().unwrap()).unwrap();
            std::fs::write(path(file), "").unwrap();
        }
        let reach = Reach::new(vec![path("include")], Vec::new());
        let admits = |header: &str| reach.admits(header, &path("build"));
        let absolute = |name| path(name).display().to_string();
        assert!(admits("./mine.h") && admits(&absolute("include/stdio.h")));
        for header in
            ["../other/player.c".into(), absolute("profe.c"), absolute("include/../profe.c")]
        {
            assert!(!admits(&header), "{header}");
        }
    }
}
