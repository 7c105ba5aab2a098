//! What editors, build tools and archivers leave beside people's work.

use std::path::Path;
use std::sync::LazyLock;

use glob::Pattern;

/// Names of files and folders, as a shell's patterns.
const NAMES: [&str; 14] = [
    ".*",                   // hidden: .git, .idea, .vscode, .venv, .DS_Store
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
    "Thumbs.db",            // Windows
    "desktop.ini",          // Windows
];

/// A folder of any name that holds one of these is a tool's: a Python environment, or a cache
/// such as cargo's `target`.
const MARKS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];

/// Whether a tool, and not a person, made this file or folder. The folders above it do not count.
pub fn is_litter(path: &Path) -> bool {
    static PATTERNS: LazyLock<[Pattern; NAMES.len()]> =
        LazyLock::new(|| NAMES.map(|name| Pattern::new(name).expect("a pattern is valid")));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    PATTERNS.iter().any(|pattern| pattern.matches(&name))
        || MARKS.iter().any(|mark| path.join(mark).is_file())
}
