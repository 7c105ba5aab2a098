//! The names that imported cases get.

use std::collections::HashSet;

use crate::base::file_name::portable;
use crate::load::cases::{by_folder, store};

/// For each case, a name that any system can hold and that differs from the others by more than
/// letter case. Folders that say nothing about a case are left out.
pub fn for_cases(names: &[&str]) -> Vec<String> {
    let mut paths = Vec::from_iter(names.iter().map(|name| Vec::from_iter(name.split('/'))));
    for path in &mut paths {
        if let Some(last) = path.len().checked_sub(2).filter(|&at| by_folder(path[at]).is_some()) {
            path.remove(last);
        }
    }
    // Kattis's `sample` and `secret` say something even if every case lies in one of them.
    let is_wrapper = |&(depth, folder): &(usize, &&str)| {
        let shared = paths.iter().all(|path| depth + 1 < path.len() && path[depth] == *folder);
        shared && !["sample", "secret"].contains(folder)
    };
    let wrappers = paths.iter().take(1).flatten().enumerate().take_while(is_wrapper).count();

    let mut taken = HashSet::new();
    let name = |path: &Vec<&str>| {
        let (stem, folders) = path[wrappers..].split_last().expect("a wrapper is a folder");
        let parts = folders.iter().map(|folder| portable(folder, true));
        let name = Vec::from_iter(parts.chain([portable(stem, false)])).join("/");
        store::numbered(&name).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    paths.iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_one_that_windows_forbids_or_confuses() {
        let names = ["AUX", "com1.x", "nul /a", "g./a.", "a:b?", "a_b*", "A_B_", "console", "t\n1"];
        let portable =
            ["AUX_", "com1_.x", "nul _/a", "g._/a.", "a_b_", "a_b_-2", "A_B_-3", "console", "t_1"];
        assert_eq!(for_cases(&names), portable);
        assert_eq!(for_cases(&[&"é".repeat(200)]), ["é".repeat(100)]);
    }
}
