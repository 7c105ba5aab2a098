//! What editors, build tools and archivers leave beside people's work.

use std::path::Path;
use std::sync::LazyLock;

use glob::{MatchOptions, Pattern};

/// Names of files and folders, as a shell's patterns. Their letter case does not count.
const NAMES: [&str; 17] = [
    ".git",                 // a clone
    ".*.sw[op]",            // Vim's swap file
    ".#*",                  // Emacs's lock
    "*~",                   // an editor's backup
    "#*#",                  // Emacs's unsaved copy
    "tempCodeRunnerFile.*", // VS Code's Code Runner
    "cmake-build-*",        // CLion
    "CMakeFiles",           // CMake
    "*.dSYM",               // Apple's debugging information
    "*.class",              // javac
    "__pycache__",          // Python
    "venv",                 // Python
    "node_modules",         // npm
    "__MACOSX",             // a zip made on a Mac
    ".DS_Store",            // macOS
    "Thumbs.db",            // Windows
    "desktop.ini",          // Windows
];

/// A folder of any name that holds one of these is a tool's: a Python environment, or a cache
/// such as cargo's `target`.
const MARKS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];

/// Whether this file or folder is hidden or a leftover. The folders above it do not count.
pub fn is_litter(path: &Path) -> bool {
    is_litter_name(&path.file_name().unwrap_or_default().to_string_lossy()) || is_marked(path)
}

/// As [`is_litter`], for a name in an archive or for one that is yet to be written.
pub fn is_litter_name(name: &str) -> bool {
    name.starts_with('.') || is_listed(name)
}

/// Whether a tool made it. A hidden file that a person wrote, such as `.clang-format`, is none.
pub fn is_leftover(path: &Path) -> bool {
    is_listed(&path.file_name().unwrap_or_default().to_string_lossy()) || is_marked(path)
}

fn is_listed(name: &str) -> bool {
    static PATTERNS: LazyLock<[Pattern; NAMES.len()]> =
        LazyLock::new(|| NAMES.map(|name| Pattern::new(name).expect("a pattern is valid")));
    let any_case = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    PATTERNS.iter().any(|pattern| pattern.matches_with(name, any_case))
}

fn is_marked(folder: &Path) -> bool {
    MARKS.iter().any(|mark| folder.join(mark).is_file())
}
