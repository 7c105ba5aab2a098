//! Sorts the files of a folder or an archive into cases, by their paths alone.

use std::collections::{BTreeMap, HashSet};

use super::layout::{self, FileRole, LAYOUTS, Named, ROLES};

/// The files of one case, as indices into the paths. Several in one role ought to be copies.
#[derive(Debug, Default)]
pub struct CaseFiles {
    pub name: String,
    pub inputs: Vec<usize>,
    pub answers: Vec<usize>,
}

/// Folders beside Kattis's `secret` that test the package's own programs, not a solution.
const KATTIS_TOOL_TESTS: [&str; 4] =
    ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];
/// Likewise in a Polygon package.
const POLYGON_TOOL_TESTS: [&str; 2] = ["validator-tests", "checker-tests"];

/// Stands for the layout of a file that only its folder gives a role.
const BY_FOLDER: usize = LAYOUTS.len();

/// Every case, and every part of one that has no partner, each under a name of its own.
///
/// `paths` lie below a folder named `root`, and have `/` between their parts.
pub fn pair(root: &str, paths: &[String]) -> Vec<CaseFiles> {
    let cases = pair_below(paths);
    if cases.is_empty() && layout::by_folder(root) == Some(FileRole::Input) {
        return pair_below(&Vec::from_iter(paths.iter().map(|path| format!("{root}/{path}"))));
    }
    cases
}

fn pair_below(paths: &[String]) -> Vec<CaseFiles> {
    let kattis = HashSet::from_iter(paths.iter().filter_map(|path| kattis_data_folder(path)));
    let files = paths.iter().enumerate().filter(|(_, path)| !is_for_a_tool(path, &kattis));
    let in_folders = HashSet::from_iter(paths.iter().filter_map(|path| under_role_folder(path)));
    let files = files.filter_map(|(index, path)| File::new(index, path, &in_folders));

    // Files of one layout in one folder belong together. Any others are paired more loosely.
    let (mut groups, mut rest) = (Vec::new(), Vec::new());
    for group in grouped(files.collect(), |file| file.own.clone()) {
        let is_whole = group[0].own.is_some() && has_both(&group, |file| file.own_role);
        if is_whole { groups.push(in_own_folder(group)) } else { rest.extend(group) }
    }
    for group in grouped(rest, |file| file.name.clone()) {
        if has_both(&group, |file| file.role) {
            groups.push(without_doubtful_extras(group));
        } else {
            // Alone, `in/1.in` is named by its path, as it will be once it has a `1.out`.
            let is_own = |file: &File| file.layout == layout::OWN;
            let alone = grouped(group, |file| file.own.clone()).into_iter();
            groups.extend(alone.map(|g| if is_own(&g[0]) { in_own_folder(g) } else { g }));
        }
    }

    let whole = groups.iter().filter(|group| has_both(group, |file| file.role));
    let proven = HashSet::<_>::from_iter(whole.flatten().map(File::kind));
    groups.retain(|group| group.iter().any(|f| f.is_distinctive || proven.contains(&f.kind())));
    named(groups, &kattis)
}

struct File<'a> {
    index: usize,
    path: &'a str,
    layout: usize,
    /// Its case's name and its layout, and its role, if only its own name is asked.
    own: Option<(String, usize)>,
    own_role: FileRole,
    /// Its case's name and its role, once a folder such as `in` or `out` has had its say.
    name: String,
    role: FileRole,
    is_distinctive: bool,
}

impl<'a> File<'a> {
    /// `in_folders` has what [`under_role_folder`] says of every file.
    fn new(index: usize, path: &'a str, in_folders: &HashSet<(FileRole, String)>) -> Option<Self> {
        let mut folders = Vec::from_iter(path.split('/'));
        let file = folders.pop()?;
        let folder = role_folder(&folders);

        // `in/time_out.txt` and `out/time_out.txt` are one case, whatever that name suggests.
        let is_in_both = under_role_folder(path).is_some_and(|(_, rest)| {
            ROLES.iter().all(|&role| in_folders.contains(&(role, rest.clone())))
        });
        let named = layout::by_name(file).filter(|named| {
            let is_sure_input = named.is_distinctive && named.role == FileRole::Input;
            !is_in_both || is_sure_input || named.layout == layout::OWN
        });
        let own = named.as_ref().map(|named| (joined(&folders, &named.stem), named.layout));

        let Named { stem, role: own_role, layout, is_distinctive } = named.or_else(|| {
            let (stem, role) = (layout::without_txt(file).to_owned(), folder?.1);
            Some(Named { stem, role, layout: BY_FOLDER, is_distinctive: false })
        })?;
        let is_plain = layout::without_txt(file) != file || !file.contains('.');
        let is_distinctive =
            is_distinctive || (is_plain && folder.is_some_and(|(at, _)| at + 1 == folders.len()));
        let mut role = own_role;
        if let Some((at, of_folder)) = folder {
            folders.remove(at);
            role = if own_role == FileRole::Input { of_folder } else { own_role };
        }
        // A lone `output.txt` at the top is more likely someone's scratch file.
        let name = joined(&folders, &stem);
        let is_distinctive = is_distinctive && !name.is_empty();
        Some(Self { index, path, layout, own, own_role, name, role, is_distinctive })
    }

    /// What it has in common with the files of other cases that are named in the same way.
    fn kind(&self) -> (usize, Option<&'a str>) {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        (self.layout, file.rsplit_once('.').map(|(_, extension)| extension))
    }
}

/// The position and the role of the innermost folder such as `in` or `out`.
fn role_folder(folders: &[&str]) -> Option<(usize, FileRole)> {
    folders.iter().enumerate().rev().find_map(|(at, name)| Some((at, layout::by_folder(name)?)))
}

/// The role that a folder gives a file, and the file's path without that folder.
fn under_role_folder(path: &str) -> Option<(FileRole, String)> {
    let mut parts = Vec::from_iter(path.split('/'));
    let (at, role) = role_folder(parts.split_last()?.1)?;
    parts.remove(at);
    Some((role, parts.join("/")))
}

fn joined(folders: &[&str], stem: &str) -> String {
    let parts = folders.iter().chain([&stem]).filter(|part| !part.is_empty());
    Vec::from_iter(parts.copied()).join("/")
}

fn grouped<'a, K: Ord>(files: Vec<File<'a>>, key: fn(&File) -> K) -> Vec<Vec<File<'a>>> {
    let mut groups: BTreeMap<K, Vec<File>> = BTreeMap::new();
    files.into_iter().for_each(|file| groups.entry(key(&file)).or_default().push(file));
    groups.into_values().collect()
}

fn has_both(group: &[File], role: fn(&File) -> FileRole) -> bool {
    group.iter().any(|file| role(file) != role(&group[0]))
}

/// The group as its files' own names have it.
fn in_own_folder(mut group: Vec<File>) -> Vec<File> {
    for file in &mut group {
        file.name = file.own.clone().unwrap_or_default().0;
        file.role = file.own_role;
    }
    group
}

/// A `1.dat` is no second input beside a `1.in`.
fn without_doubtful_extras(mut group: Vec<File>) -> Vec<File> {
    let sure =
        Vec::from_iter(group.iter().filter(|file| file.is_distinctive).map(|file| file.role));
    group.retain(|file| file.is_distinctive || !sure.contains(&file.role));
    group
}

/// Where two cases want one name, the earlier layout gets it and the other is named by its path.
fn named(mut groups: Vec<Vec<File>>, kattis: &HashSet<&str>) -> Vec<CaseFiles> {
    groups.iter_mut().for_each(|group| group.sort_by_key(|f| (f.role != FileRole::Input, f.path)));
    groups.sort_by_key(|group| (group[0].layout, group[0].role != FileRole::Input, group[0].path));
    let mut taken = HashSet::from([String::new()]);
    let name_one = |mut group: Vec<File>| {
        // Beside a Kattis sample's `.ans`, the `.out` is what the statement shows.
        let is_sample = |data: &&str| group[0].path.starts_with(&format!("{data}sample/"));
        if kattis.iter().any(is_sample) && group.iter().any(|file| file.path.ends_with(".ans")) {
            group.retain(|file| !file.path.ends_with(".out"));
        }
        let path = group[0].path;
        let wanted = [group[0].name.clone(), layout::without_txt(path).to_owned()].into_iter();
        let mut names = wanted.chain((2..).map(|number| format!("{path}-{number}")));
        let name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        let of = |role| group.iter().filter(|f| f.role == role).map(|f| f.index).collect();
        CaseFiles { name, inputs: of(FileRole::Input), answers: of(FileRole::Expected) }
    };
    let mut cases = Vec::from_iter(groups.into_iter().map(name_one));
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    cases
}

/// The start of the path, with its last slash, if that is the data folder of a Kattis package.
fn kattis_data_folder(path: &str) -> Option<&str> {
    let is_folder = |&(at, _): &(usize, &str)| at == 0 || path[..at].ends_with('/');
    let secret = path.match_indices("secret/").find(is_folder).map(|(at, _)| at);
    let sample =
        || path.match_indices("data/sample/").find(is_folder).map(|(at, _)| at + "data/".len());
    secret.or_else(sample).map(|end| &path[..end])
}

fn is_for_a_tool(path: &str, kattis: &HashSet<&str>) -> bool {
    let in_data = kattis.iter().filter_map(|data| path.strip_prefix(data)?.split_once('/'));
    let mut in_data = in_data.map(|(folder, _)| folder.strip_suffix('s').unwrap_or(folder));
    in_data.any(|folder| KATTIS_TOOL_TESTS.contains(&folder))
        || path.split('/').any(|folder| POLYGON_TOOL_TESTS.contains(&folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `NAME: INPUTS > ANSWERS` for each case.
    fn paired(root: &str, paths: &str) -> String {
        let paths = Vec::from_iter(paths.split(' ').map(String::from));
        let list = |files: &[usize]| Vec::from_iter(files.iter().map(|&at| &*paths[at])).join(" ");
        let cases = pair(root, &paths).into_iter();
        let lines =
            cases.map(|c| format!("{}: {} > {}", c.name, list(&c.inputs), list(&c.answers)));
        Vec::from_iter(lines).join("; ")
    }

    #[test]
    fn each_layout_pairs_and_names_its_files() {
        for (name, input, answer) in [
            ("a.b", "a.b.IN", "a.b.Ok"),
            ("g/sample", "g/sample.inp", "g/sample.cor"),
            ("1", "1.input", "1.output"),
            ("1", "1.in", "1.expected"),
            ("1", "I.1", "O.1"),
            ("1", "in1.txt", "ans1.txt"),
            ("1", "IN_1.TXT", "out_1.txt"),
            ("00", "input/input00.txt", "output/output00.txt"),
            ("sum-0", "sum_input0.txt", "sum_output0.txt"),
            ("task.dummy-1a", "task.dummy.in.1a", "task.dummy.out.1a"),
            ("1", "1.in.txt", "1.out.txt"),
            ("big", "big-in", "big-out"),
            ("tests/01", "tests/01", "tests/01.a"),
            ("test", "test/in", "test/correct"),
            ("input", "input.txt", "output.txt"),
            ("1", "1.dat", "1.sol"),
            ("1", "1.stdin", "1.stdout"),
            ("1", "1.i", "1.o"),
            ("1", "input1.dat", "output1.dat"),
            ("1", "1in.txt", "1out.txt"),
            ("test-1", "test1in.txt", "test1out.txt"),
            ("big", "input_big.txt", "output_big.txt"),
            ("1_2", "in_1_2", "ans_1_2"),
            ("sum-big", "sum-input-big.txt", "sum-output-big.txt"),
            ("big", "in/input_big.txt", "out/output_big.txt"),
            ("time_out", "in/time_out", "out/time_out"),
            ("max_ans", "in/max_ans.txt", "out/max_ans.txt"),
            ("all_in_one", "in/all_in_one.txt", "out/all_in_one.txt"),
            ("A/hand_1", "A/in/hand_1.txt", "A/out/hand_1.txt"),
            ("01", "in/in01.txt", "out/out01.txt"),
            ("b", "in/b.in", "out/b.in"),
            ("b", "in/b.in", "out/b.out"),
            ("01", "In/01", "Out/01"),
            ("g/1", "inputs/g/1.txt", "answers/g/1.txt"),
            ("in/c", "in/c.in", "in/c.out"),
            ("out/c", "out/c.in", "out/c.out"),
        ] {
            let wanted = format!("{name}: {input} > {answer}");
            assert_eq!(paired("cases", &format!("{answer} README.md {input}")), wanted);
        }
    }

    #[test]
    fn cases_that_want_one_name_stay_apart_and_the_runners_own_layout_keeps_it() {
        assert_eq!(
            paired("cases", "in1.txt ans1.txt in/1.txt out/1.txt 1 1.a 1.in 1.out"),
            "1: 1.in > 1.out; 1-2: 1 > 1.a; in/1: in/1.txt > out/1.txt; in1: in1.txt > ans1.txt"
        );
        assert_eq!(paired("cases", "in1.txt ans1.txt 1.in"), "1: 1.in > ; in1: in1.txt > ans1.txt");
    }

    #[test]
    fn what_looks_like_part_of_a_case_is_returned_alone() {
        for (paths, wanted) in [
            ("in/0000.txt", "0000: in/0000.txt > "),
            ("in/1.in", "in/1: in/1.in > "),
            ("output/1.in", "output/1: output/1.in > "),
            ("in/big_in", "big: in/big_in > "),
            ("t01 t01.a", "t-01:  > t01.a"),
            ("ans2.txt", "2:  > ans2.txt"),
            ("two/in", "two: two/in > "),
            ("1.dat 1.sol 2.dat", "1: 1.dat > 1.sol; 2: 2.dat > "),
            (
                "in/g/a.txt in/g/b.txt out/g/a.txt",
                "g/a: in/g/a.txt > out/g/a.txt; g/b: in/g/b.txt > ",
            ),
        ] {
            assert_eq!(paired("cases", paths), wanted);
        }
        assert_eq!(paired("in", "0000.txt"), "0000: 0000.txt > ");
    }

    #[test]
    fn other_files_are_left_alone() {
        let paths = "main1.txt 1.cpp 2024.txt output.txt in/gen.py out/Main.class table.dat login";
        assert_eq!(paired("cases", paths), "");
        assert_eq!(paired("cases", "input_format.txt input_gen.py output_gen.py a.i a.o"), "");
    }

    #[test]
    fn only_a_kattis_data_folder_has_files_that_are_not_for_solutions() {
        let paths = "sample/1.in sample/1.ans sample/1.out invalid_input/2.in";
        assert_eq!(
            paired("data", &format!("{paths} secret/notes")),
            "sample/1: sample/1.in > sample/1.ans"
        );
        assert_eq!(
            paired("cases", paths),
            "invalid_input/2: invalid_input/2.in > ; sample/1: sample/1.in > sample/1.ans sample/1.out"
        );
    }
}
