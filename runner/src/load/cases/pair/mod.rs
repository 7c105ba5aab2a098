//! Sorts the files of a folder or an archive into cases, by their paths alone.
//!
//! 1. Each path is read by itself, as a [`Candidate`].
//! 2. Files of one layout in one folder are paired: `1.in` with `1.out`.
//! 3. The rest are paired by the name of their case alone: `in/1.txt` with `out/1.txt`.
//! 4. A file with no partner is dropped, unless it looks like part of a case.
//! 5. Each case gets a name that no other has.

mod candidate;
mod package_data;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use self::candidate::{Candidate, RoleFolderFiles};
use self::package_data::PackageData;
use super::layout::{self, FileRole};

/// The files of one case, as indices into the paths. Several in one role ought to be copies.
#[derive(Debug, Default)]
pub struct CaseFiles {
    pub name: String,
    pub inputs: Vec<usize>,
    pub answers: Vec<usize>,
}

/// The files that are thought to make one case. It is never empty.
type Group<'a> = Vec<Candidate<'a>>;

/// Every case, and every part of one that has no partner, each under a name of its own.
///
/// `paths` lie below a folder named `root`, and have `/` between their parts.
pub fn pair(root: &str, paths: &[String]) -> Vec<CaseFiles> {
    let cases = pair_below(paths);
    // If the folder itself is `in`, it is what makes `0000.txt` an input.
    if cases.is_empty() && layout::by_folder(root) == Some(FileRole::Input) {
        return pair_below(&Vec::from_iter(paths.iter().map(|path| format!("{root}/{path}"))));
    }
    cases
}

fn pair_below(paths: &[String]) -> Vec<CaseFiles> {
    let package = PackageData::among(paths);
    let in_role_folders = RoleFolderFiles::among(paths);
    let mut candidates = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        if !package.tests_a_tool(path) {
            candidates.extend(Candidate::read(index, path, &in_role_folders));
        }
    }

    let mut groups = Vec::new();
    let rest = pair_within_folders(candidates, &mut groups);
    pair_by_case_name(rest, &mut groups);
    drop_unlikely(&mut groups);
    name_cases(groups, &package)
}

/// Pairs the files that have one folder, layout and stem. Returns the others.
fn pair_within_folders<'a>(
    candidates: Vec<Candidate<'a>>,
    groups: &mut Vec<Group<'a>>,
) -> Vec<Candidate<'a>> {
    let mut rest = Vec::new();
    for mut group in group_by(candidates, Candidate::own_case) {
        let own_roles = group.iter().filter_map(|file| Some(file.by_own_name.as_ref()?.role));
        if has_both_roles(own_roles) {
            group.iter_mut().for_each(Candidate::go_by_own_name);
            groups.push(group);
        } else {
            rest.extend(group);
        }
    }
    rest
}

/// Pairs files across folders and layouts. Those that find no partner form groups too.
fn pair_by_case_name<'a>(candidates: Vec<Candidate<'a>>, groups: &mut Vec<Group<'a>>) {
    for group in group_by(candidates, |file| file.reading.case.clone()) {
        if is_whole(&group) {
            groups.push(without_doubtful_extras(group));
            continue;
        }
        for mut lone in group_by(group, Candidate::own_case) {
            // Alone, `in/1.in` is the case `in/1`, as it will be once `in/1.out` is written.
            if lone[0].layout == layout::OWN {
                lone.iter_mut().for_each(Candidate::go_by_own_name);
            }
            groups.push(lone);
        }
    }
}

/// A `1.dat` is no second input beside a `1.in`.
fn without_doubtful_extras(mut group: Group) -> Group {
    let distinctive = group.iter().filter(|file| file.is_distinctive);
    let filled_roles = Vec::from_iter(distinctive.map(|file| file.reading.role));
    group.retain(|file| file.is_distinctive || !filled_roles.contains(&file.reading.role));
    group
}

/// A lone `2.dat` counts only if other files so named, such as `1.dat`, are parts of whole cases.
fn drop_unlikely(groups: &mut Vec<Group>) {
    let in_whole_cases = groups.iter().filter(|group| is_whole(group)).flatten();
    let proven: HashSet<_> = in_whole_cases.map(Candidate::naming).collect();
    let is_likely = |file: &Candidate| file.is_distinctive || proven.contains(&file.naming());
    groups.retain(|group| group.iter().any(is_likely));
}

/// Where two cases want one name, the earlier layout gets it and the other is named by its path.
fn name_cases(mut groups: Vec<Group>, package: &PackageData) -> Vec<CaseFiles> {
    for group in &mut groups {
        group.sort_by_key(|file| (!file.is_input(), file.path));
    }
    groups.sort_by_key(|group| (group[0].layout, !group[0].is_input(), group[0].path));

    let mut taken = HashSet::from([String::new()]);
    let mut cases = Vec::new();
    for mut group in groups {
        // Beside a Kattis sample's `.ans`, the `.out` is only what the statement shows.
        let has_ans = group.iter().any(|file| file.path.ends_with(".ans"));
        if has_ans && package.is_kattis_sample(group[0].path) {
            group.retain(|file| !file.path.ends_with(".out"));
        }
        let mut case = CaseFiles { name: free_name(&group[0], &taken), ..CaseFiles::default() };
        for file in &group {
            let files = if file.is_input() { &mut case.inputs } else { &mut case.answers };
            files.push(file.index);
        }
        taken.insert(case.name.clone());
        cases.push(case);
    }
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    cases
}

fn free_name(file: &Candidate, taken: &HashSet<String>) -> String {
    let preferred = [&file.reading.case, layout::without_txt(file.path)].map(str::to_owned);
    let numbered = (2..).map(|number| format!("{}-{number}", file.path));
    let mut names = preferred.into_iter().chain(numbered);
    names.find(|name| !taken.contains(name)).expect("the numbers never run out")
}

fn group_by<'a, K: Ord>(files: Vec<Candidate<'a>>, key: fn(&Candidate<'a>) -> K) -> Vec<Group<'a>> {
    let mut groups: BTreeMap<K, Group> = BTreeMap::new();
    for file in files {
        groups.entry(key(&file)).or_default().push(file);
    }
    groups.into_values().collect()
}

fn is_whole(group: &Group) -> bool {
    has_both_roles(group.iter().map(|file| file.reading.role))
}

fn has_both_roles(mut roles: impl Iterator<Item = FileRole>) -> bool {
    let first = roles.next();
    roles.any(|role| Some(role) != first)
}
