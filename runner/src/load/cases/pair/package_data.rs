//! What is special where the files come from a judge's package.

use std::collections::HashSet;

/// Folders beside Kattis's `secret` that test the package's own programs, not a solution.
const KATTIS_TOOL_TESTS: [&str; 4] =
    ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];
/// Likewise, anywhere in a Polygon package.
const POLYGON_TOOL_TESTS: [&str; 2] = ["validator-tests", "checker-tests"];

pub struct PackageData<'a> {
    /// The data folders of Kattis packages, each as the start of a path with its last slash.
    kattis_folders: HashSet<&'a str>,
}

impl<'a> PackageData<'a> {
    pub fn among(paths: &'a [String]) -> Self {
        Self { kattis_folders: paths.iter().filter_map(|path| kattis_data_folder(path)).collect() }
    }

    /// Whether a file is for a validator or a checker, and so is no part of a case.
    pub fn tests_a_tool(&self, path: &str) -> bool {
        // Older packages have `invalid_inputs`.
        let is_kattis_test =
            |folder: &str| KATTIS_TOOL_TESTS.contains(&folder.strip_suffix('s').unwrap_or(folder));
        self.folders_in_kattis_data(path).any(is_kattis_test)
            || path.split('/').any(|folder| POLYGON_TOOL_TESTS.contains(&folder))
    }

    pub fn is_kattis_sample(&self, path: &str) -> bool {
        self.folders_in_kattis_data(path).any(|folder| folder == "sample")
    }

    /// The `secret` of `data/secret/g/1.in`, for each data folder that the path lies in.
    fn folders_in_kattis_data<'p>(&self, path: &'p str) -> impl Iterator<Item = &'p str> {
        self.kattis_folders.iter().filter_map(move |data| {
            let (folder, _) = path.strip_prefix(data)?.split_once('/')?;
            Some(folder)
        })
    }
}

/// A data folder is one that holds `secret`, or one named `data` that holds `sample`.
fn kattis_data_folder(path: &str) -> Option<&str> {
    let position_of = |folders: &'static str| {
        let mut positions = path.match_indices(folders).map(|(at, _)| at);
        positions.find(|&at| at == 0 || path[..at].ends_with('/'))
    };
    let end = match position_of("secret/") {
        Some(secret) => secret,
        None => position_of("data/sample/")? + "data/".len(),
    };
    Some(&path[..end])
}
