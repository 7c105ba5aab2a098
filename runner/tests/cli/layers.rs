//! The source keeps to the shape that docs/architecture.md gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex_lite::Regex;

use crate::support::repository;

/// The folders of `src`. Each may use only those before it.
const LAYERS: [&str; 12] = [
    "base", "model", "load", "compile", "execute", "check", "engine", "report", "packages",
    "bundle", "contest", "commands",
];
const SEAMS: [&str; 3] = ["base/system/", "execute/unix/", "execute/windows/"];

/// Each file's code without comments, strings or unit tests, by its path below `src`.
fn sources() -> BTreeMap<String, String> {
    let comment_or_literal =
        Regex::new(r##"//.*|r#"(?s:.*?)"#|\br"[^"]*"|'(?:\\.|[^\\'])'|"(?s:\\.|[^\\"])*""##)
            .unwrap();
    let root = repository().join("runner/src");
    let mut sources = BTreeMap::new();
    for file in walkdir::WalkDir::new(&root).min_depth(2).into_iter().flatten() {
        let path = file.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.ends_with(".rs") && !path.ends_with("tests.rs") && !file.path_is_symlink() {
            let text = fs::read_to_string(file.path()).unwrap();
            let before_tests = text.split("\nmod tests {").next().unwrap();
            sources.insert(path, comment_or_literal.replace_all(before_tests, "").into_owned());
        }
    }
    assert!(sources.len() > LAYERS.len());
    sources
}

fn layer_of(path: &str) -> &str {
    path.split('/').next().unwrap()
}

/// The modules that the file at `path` names by way of `crate::` or `super::`, in an import or
/// inline. Each is given as the path of its file, less `.rs`, and may go on with an item's name.
fn used_by(path: &str, code: &str) -> BTreeSet<String> {
    let reference = Regex::new(r"\b(crate::|(?:super::)+)((?:\w+::)*)(\w+|\{[^;]*)").unwrap();
    let first_of_each = Regex::new(r"[{,]\s*(\w+)").unwrap();
    let own_module = path.trim_end_matches(".rs").trim_end_matches("/mod");

    let mut used = BTreeSet::new();
    for found in reference.captures_iter(code) {
        let mut module: Vec<&str> = Vec::new();
        if &found[1] != "crate::" {
            module.extend(own_module.split('/'));
            module.truncate(module.len() - found[1].matches("super").count());
        }
        module.extend(found[2].split_terminator("::"));
        let mut names: Vec<&str> = Vec::new();
        names.extend(
            first_of_each.captures_iter(&found[3]).map(|name| name.get(1).unwrap().as_str()),
        );
        if names.is_empty() {
            names.push(&found[3]);
        }
        for name in names {
            used.insert([&module[..], &[name]].concat().join("/"));
        }
    }
    used
}

#[test]
fn imports_and_inline_paths_are_both_seen() {
    let code = "use super::{\n a,\n b};\nfn f() { crate::report::g(super::super::check::H) }";
    let used = Vec::from_iter(used_by("load/one.rs", code));
    assert_eq!(used, ["check/H", "load/a", "load/b", "report/g"]);
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let rank = |path: &str| LAYERS.iter().position(|&layer| layer == layer_of(path)).expect(path);
    for (path, code) in sources() {
        for used in used_by(&path, &code) {
            assert!(rank(&used) <= rank(&path), "{path} uses {used}");
        }
    }
}

#[test]
fn a_types_methods_lie_in_its_own_layer() {
    let inherent_impl = Regex::new(r"(?m)^impl(?:<[^>]*>)? (\w+)(?:<[^>]*>)? \{").unwrap();
    let definition = Regex::new(r"\b(?:struct|enum) (\w+)").unwrap();
    let sources = sources();
    let mut types = BTreeSet::new();
    for (path, code) in &sources {
        for found in definition.captures_iter(code) {
            types.insert((layer_of(path), found[1].to_owned()));
        }
    }
    for (path, code) in &sources {
        for found in inherent_impl.captures_iter(code) {
            let name = found[1].to_owned();
            assert!(types.contains(&(layer_of(path), name)), "{path} has {}", &found[0]);
        }
    }
}

#[test]
fn no_files_of_one_folder_use_each_other_in_a_circle() {
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, code) in sources().iter().filter(|(path, _)| !path.ends_with("/mod.rs")) {
        let (folder, _) = path.rsplit_once('/').unwrap();
        let mut siblings = BTreeSet::new();
        for used in used_by(path, code) {
            if let Some(below) = used.strip_prefix(&format!("{folder}/")) {
                siblings.insert(format!("{folder}/{}.rs", below.split('/').next().unwrap()));
            }
        }
        siblings.remove(path);
        uses.insert(path.clone(), siblings);
    }
    // Take away each file that uses none of those left. The rest lie on a circle, or lead to one.
    loop {
        let is_free = |siblings: &BTreeSet<String>| siblings.iter().all(|s| !uses.contains_key(s));
        let Some((free, _)) = uses.iter().find(|(_, siblings)| is_free(siblings)) else { break };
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
