//! Names of files and folders that every system allows. Windows is the strictest.

/// Windows takes these for devices, whatever extension follows.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];
/// File systems take 255 bytes, and a number and an extension are still to come.
const LONGEST_PART: usize = 200;

pub fn is_portable(name: &str) -> bool {
    !name.is_empty() && !name.contains('/') && portable(name, true) == name
}

/// A folder's name or a file's stem, changed as little as it takes for every system to allow it.
pub fn portable(part: &str, is_folder: bool) -> String {
    let part = &part[..part.floor_char_boundary(LONGEST_PART)];
    let mut part = part.replace(|c: char| c.is_control() || "<>:\"|?*\\".contains(c), "_");
    if is_folder && part.ends_with(['.', ' ']) {
        part.push('_');
    }
    let first_dot = part.find('.').unwrap_or(part.len());
    if is_device(&part[..first_dot]) {
        part.insert(first_dot, '_');
    }
    part
}

fn is_device(stem: &str) -> bool {
    let stem = stem.trim_end().to_lowercase();
    match stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c)) {
        Some(unnumbered) => NUMBERED_DEVICES.contains(&unnumbered),
        None => DEVICES.contains(&stem.as_str()),
    }
}
