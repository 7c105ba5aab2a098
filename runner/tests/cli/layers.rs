//! The source keeps to the shape that docs/architecture.md gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::repository;

const STAGES: [&str; 12] = [
    "base", "model", "load", "compile", "execute", "check", "engine", "report", "packages",
    "bundle", "contest", "commands",
];
const SEAMS: [&str; 3] = ["base/system/", "execute/unix/", "execute/windows/"];

/// Each file's code without comments or unit tests, by its path below `src`.
fn sources() -> BTreeMap<String, String> {
    let root = repository().join("runner/src");
    let mut sources = BTreeMap::new();
    for file in walkdir::WalkDir::new(&root).min_depth(2).into_iter().flatten() {
        let path = file.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.ends_with(".rs") && !path.ends_with("tests.rs") && !file.path_is_symlink() {
            let text = fs::read_to_string(file.path()).unwrap();
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
            let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
            sources.insert(path, code.join("\n"));
        }
    }
    assert!(sources.len() > STAGES.len());
    sources
}

/// The names that follow `prefix` in the code's imports.
fn imported<'a>(code: &'a str, prefix: &str) -> impl Iterator<Item = &'a str> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let imports =
        code.lines().filter(|line| line.starts_with("use ") || line.starts_with("pub use "));
    imports.filter_map(move |line| line.split_once(prefix)).flat_map(move |(_, rest)| {
        let most = if rest.starts_with('{') { usize::MAX } else { 1 };
        rest.split(move |c| !is_name(c)).filter(|name| !name.is_empty()).take(most)
    })
}

#[test]
fn each_stage_uses_only_those_before_it() {
    let rank = |stage: &str| STAGES.iter().position(|known| *known == stage).expect(stage);
    for (path, code) in sources() {
        let own = rank(path.split('/').next().unwrap());
        for stage in imported(&code, " crate::") {
            assert!(rank(stage) <= own, "{path} uses {stage}");
        }
    }
}

#[test]
fn no_files_of_one_folder_use_each_other_in_a_circle() {
    let sources = sources();
    let mut uses = BTreeMap::new();
    for (path, code) in sources.iter().filter(|(path, _)| !path.ends_with("/mod.rs")) {
        let (folder, _) = path.rsplit_once('/').unwrap();
        let siblings = imported(code, " super::").map(|name| format!("{folder}/{name}.rs"));
        uses.insert(path.clone(), BTreeSet::from_iter(siblings));
    }
    // What is left when every file that uses nothing left is taken away lies on or behind a circle.
    while let Some((free, _)) =
        uses.iter().find(|f| f.1.iter().all(|used| !uses.contains_key(used)))
    {
        uses.remove(&free.clone());
    }
    assert!(uses.is_empty(), "{uses:#?}");
}

#[test]
fn only_the_seams_know_the_system_and_only_commands_know_clap() {
    for (path, code) in sources() {
        let is_seam = SEAMS.iter().any(|seam| path.starts_with(seam));
        for mark in ["std::os::", "libc::", "windows_sys::", "unsafe {"] {
            assert!(is_seam || !code.contains(mark), "{path} has {mark}");
        }
        assert!(path.starts_with("commands/") || !code.contains("clap::"), "{path} uses clap");
    }
}
