//! Names of files and folders that every system allows. Windows is the strictest.

/// Windows takes these for devices, whatever extension follows.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];
/// File systems take 255 bytes, and a number and an extension are still to come.
const LONGEST_PART: usize = 200;

pub fn is_portable(name: &str) -> bool {
    !name.is_empty() && !name.contains('/') && portable(name, true) == name
}

/// The nearest such name to a folder's name, or to a file's stem.
pub fn portable(part: &str, is_folder: bool) -> String {
    let part = &part[..part.floor_char_boundary(LONGEST_PART)];
    let mut part = part.replace(|c: char| c.is_control() || "<>:\"|?*\\".contains(c), "_");
    if is_folder && part.ends_with(['.', ' ']) {
        part.push('_');
    }
    let end = part.find('.').unwrap_or(part.len());
    let base = part[..end].trim_end().to_lowercase();
    let unnumbered = base.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    if DEVICES.contains(&&*base) || unnumbered.is_some_and(|b| NUMBERED_DEVICES.contains(&b)) {
        part.insert(end, '_');
    }
    part
}
