//! The names that the format treats as absent.

/// Whether a file or folder of this name is part of the package.
///
/// The format's pattern is `[a-zA-Z0-9_][a-zA-Z0-9_.-]*`, but its table of languages has `.c++`.
pub fn is_valid(name: &str) -> bool {
    let name = name.strip_suffix(".c++").unwrap_or(name);
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
    name.chars().all(is_allowed) && !name.starts_with(['.', '-'])
}

/// What to say of a case or a program whose name is not valid.
pub const IGNORED: &str =
    "left out, as the format ignores a name with anything but letters, digits, `_`, `.` and `-`";

/// What follows the last dot, if there is one.
pub fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}
