//! Which functions and variables of a file use which.

use std::collections::{BTreeMap, BTreeSet};

/// For each name, those that it calls, reads or points to. Data with no name goes by `#NUMBER`.
#[derive(Clone, Debug, Default)]
pub struct Uses(BTreeMap<String, BTreeSet<String>>);

impl Uses {
    pub fn add(&mut self, user: &str, used: &str) {
        self.0.entry(user.to_owned()).or_default().insert(used.to_owned());
    }

    /// For each name, those other than itself that use it directly.
    pub fn users(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut users: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (user, all) in &self.0 {
            for used in all.iter().filter(|&used| used != user) {
                users.entry(used).or_default().push(user);
            }
        }
        users
    }

    /// `roots`, and all that they use, directly or not.
    pub fn reached_from<'a>(&'a self, roots: &[&'a str]) -> BTreeSet<&'a str> {
        let (mut reached, mut pending) = (BTreeSet::new(), roots.to_vec());
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(self.0.get(name).into_iter().flatten().map(String::as_str));
            }
        }
        reached
    }
}
