//! How each judge names its case files.

use crate::base::text::is_number;
use crate::load::cases::FileRole;

#[derive(Debug, PartialEq)]
pub enum Kind {
    /// Part of the case at this path. The last part of the path is the case's own name.
    Case(Vec<String>, FileRole),
    /// What file managers and archivers leave behind.
    Litter,
    /// An absolute path, or one with `..` in it.
    Escaping,
    Unrelated,
}

/// From a file's folders and name: the folders and the name of its case, and its role.
type Layout = for<'a> fn(&'a [&'a str], &'a str) -> Option<(&'a [&'a str], &'a str, FileRole)>;

/// The first that fits decides.
const LAYOUTS: [Layout; 3] = [by_folder, by_name, polygon];

/// AtCoder: `in/NAME.txt` and `out/NAME.txt`. In some contests both are named `NAME.in`.
fn by_folder<'a>(
    folders: &'a [&'a str],
    file: &'a str,
) -> Option<(&'a [&'a str], &'a str, FileRole)> {
    let (last, above) = folders.split_last()?;
    let role = match last.to_lowercase().as_str() {
        "in" | "input" => FileRole::Input,
        "out" | "output" => FileRole::Expected,
        _ => return None,
    };
    Some(match by_name(above, file) {
        Some(found @ (.., FileRole::Expected)) => found,
        Some((_, stem, FileRole::Input)) => (above, stem, role),
        None => (above, file.strip_suffix(".txt").unwrap_or(file), role),
    })
}

/// USACO, oj, Kattis, Jutge and HackerRank: the file's own name tells.
fn by_name<'a>(
    folders: &'a [&'a str],
    file: &'a str,
) -> Option<(&'a [&'a str], &'a str, FileRole)> {
    FileRole::split(file)
        .or(FileRole::split_foreign(file))
        .map(|(stem, role)| (folders, stem, role))
}

/// Polygon: `tests/01` and `tests/01.a`.
fn polygon<'a>(
    folders: &'a [&'a str],
    file: &'a str,
) -> Option<(&'a [&'a str], &'a str, FileRole)> {
    let (name, role) =
        file.strip_suffix(".a").map_or((file, FileRole::Input), |n| (n, FileRole::Expected));
    is_number(name).then_some((folders, name, role))
}

pub fn classify(path: &str) -> Kind {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|&part| part != ".").collect();
    if parts.contains(&"..") || parts.first().is_none_or(|p| p.is_empty() || p.ends_with(':')) {
        return Kind::Escaping;
    }
    let is_litter = |part: &&str| {
        part.starts_with('.')
            || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*part.to_lowercase())
    };
    if parts.iter().any(is_litter) {
        return Kind::Litter;
    }
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    let Some((file, folders)) = parts.split_last() else { return Kind::Unrelated };

    // Kattis and Polygon packages also hold tests of their own validators and checkers.
    let tests_a_tool = |folder: &&str| {
        folder.starts_with("invalid_")
            || ["valid_output", "validator-tests", "checker-tests"].contains(folder)
    };
    match LAYOUTS.iter().find_map(|layout| layout(folders, file)) {
        Some((above, name, role)) if !folders.iter().any(tests_a_tool) => {
            Kind::Case(above.iter().chain([&name]).map(|&part| part.to_owned()).collect(), role)
        }
        _ => Kind::Unrelated,
    }
}

/// How many leading folders all the cases share, and so say nothing about any of them.
/// Kattis's `sample` and `secret` do say something.
pub fn wrapping<'a>(paths: impl Iterator<Item = &'a [String]> + Clone) -> usize {
    let Some(first) = paths.clone().next() else { return 0 };
    let is_wrapper = |&(depth, folder): &(usize, &String)| {
        let shared = paths.clone().all(|path| depth + 1 < path.len() && path[depth] == *folder);
        shared && folder != "sample" && folder != "secret"
    };
    first.iter().enumerate().take_while(is_wrapper).count()
}
