//! Finds the cases that have the same input, and so test nothing new.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};

use crate::base::text::listed;
use crate::model::{Case, Problem};

/// A warning for each set of such cases. A file that cannot be read is reported when it is graded.
pub fn warnings(problem: &Problem) -> Vec<String> {
    // A link reuses a case on purpose, and a case's own files make it another.
    let mut real_paths = HashSet::new();
    let mut candidates = Vec::new();
    for case in problem.cases.iter().filter(|case| case.files.is_empty()) {
        if fs::canonicalize(&case.input).is_ok_and(|real| real_paths.insert(real)) {
            candidates.push(case);
        }
    }

    let cheap_key = |case: &Case| {
        // Subtasks share cases on purpose too, so with points only neighbours are compared.
        let subtask = problem.groups.as_ref().map(|root| {
            root.all().iter().position(|group| group.cases().any(|name| name == case.name))
        });
        Some((subtask, case.args.clone(), fs::metadata(&case.input).ok()?.len()))
    };
    let mut warnings = Vec::new();
    for alike in sets_with_equal(cheap_key, candidates) {
        for equal in sets_with_equal(hash_of_input, alike) {
            let names: Vec<String> = equal.iter().map(|case| case.name.clone()).collect();
            warnings.push(format!("{}: {} have the same input", problem.name, listed(&names)));
        }
    }
    warnings.sort();
    warnings
}

fn hash_of_input(case: &Case) -> Option<[u8; 32]> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(&case.input).ok()?).ok()?;
    Some(hasher.finalize().into())
}

/// Each set of two or more cases that have the same key.
fn sets_with_equal<K: Ord>(key: impl Fn(&Case) -> Option<K>, cases: Vec<&Case>) -> Vec<Vec<&Case>> {
    let mut sets: BTreeMap<K, Vec<&Case>> = BTreeMap::new();
    for case in cases {
        if let Some(key) = key(case) {
            sets.entry(key).or_default().push(case);
        }
    }
    sets.into_values().filter(|set| set.len() > 1).collect()
}
