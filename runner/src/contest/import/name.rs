//! The names that imported cases get.

use std::collections::HashSet;

use crate::base::file_name::portable;
use crate::load::cases::{by_folder, store};

/// For each case, a name that any system can hold and that differs from the others by more than
/// letter case. Folders that say nothing about a case are left out.
pub fn for_cases(names: &[&str]) -> Vec<String> {
    let paths = Vec::from_iter(names.iter().map(|name| parts_of(name)));
    let wrappers = count_wrappers(&paths);
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for path in &paths {
        let (stem, folders) = path[wrappers..].split_last().expect("a wrapper is a folder");
        let mut parts = Vec::from_iter(folders.iter().map(|folder| portable(folder, true)));
        parts.push(portable(stem, false));
        let name =
            store::first_free(&parts.join("/"), |name| !taken.contains(&name.to_lowercase()));
        taken.insert(name.to_lowercase());
        names.push(name);
    }
    names
}

/// The folders and the stem of a name, less a last folder such as `in`.
fn parts_of(name: &str) -> Vec<&str> {
    let mut parts = Vec::from_iter(name.split('/'));
    if let [.., folder, _] = parts[..]
        && by_folder(folder).is_some()
    {
        parts.remove(parts.len() - 2);
    }
    parts
}

/// How many folders, from the top, hold every case.
fn count_wrappers(paths: &[Vec<&str>]) -> usize {
    let Some(first) = paths.first() else { return 0 };
    let is_wrapper = |depth: usize| {
        let holds_all =
            paths.iter().all(|path| depth + 1 < path.len() && path[depth] == first[depth]);
        // Kattis's `sample` and `secret` say something even if every case lies in one of them.
        holds_all && !["sample", "secret"].contains(&first[depth])
    };
    (0..first.len()).take_while(|&depth| is_wrapper(depth)).count()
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
