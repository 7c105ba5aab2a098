//! From what a user types as PROBLEM to the problems that it means.

mod paths;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use glob::Pattern;

use super::receipt::FolderContents;
use super::{PROBLEMS, WITHOUT_A_WORKSPACE, Workspace, WorkspaceKind, WorkspaceMember};
use crate::base::text::{listed, probably_meant, visible};

/// A problem that the command line asks for.
#[derive(Clone)]
pub struct Selected<'a> {
    pub member: &'a WorkspaceMember,
    /// A word meant this problem alone. A glob or a folder of problems names none.
    pub(super) is_named: bool,
    /// The sources whose paths were typed. They take the place of its usual solution.
    pub(super) sources: Vec<PathBuf>,
    /// What `listen` would write for it now. This stands in for a receipt that lists no files.
    pub from_template: FolderContents,
}

/// What one word means.
enum Meaning<'a> {
    Problem(&'a WorkspaceMember),
    /// A source of this problem.
    Source(&'a WorkspaceMember, PathBuf),
    /// Those that fit a pattern or lie in a folder, however few.
    Group(Vec<&'a WorkspaceMember>),
}

impl Workspace {
    /// The problems that `words` mean, in natural order, or all of them if there is no word.
    pub fn select(&self, words: &[String]) -> Result<Vec<Selected<'_>>> {
        self.require_problems()?;
        let meanings =
            words.iter().map(|word| self.meaning_of(word)).collect::<Result<Vec<_>>>()?;
        let mut selected = Vec::new();
        for member in &self.members {
            let mut one = Selected {
                member,
                is_named: false,
                sources: Vec::new(),
                from_template: FolderContents::new(),
            };
            let mut is_in_a_group = words.is_empty();
            for meaning in &meanings {
                match meaning {
                    Meaning::Problem(meant) if meant.name == member.name => one.is_named = true,
                    Meaning::Source(meant, file) if meant.name == member.name => {
                        one.is_named = true;
                        if !one.sources.contains(file) {
                            one.sources.push(file.clone());
                        }
                    }
                    Meaning::Group(group) => {
                        is_in_a_group |= group.iter().any(|meant| meant.name == member.name);
                    }
                    _ => {}
                }
            }
            if one.is_named || is_in_a_group {
                selected.push(one);
            }
        }
        Ok(selected)
    }

    /// The one problem that `word` means.
    pub fn member(&self, word: &str) -> Result<&WorkspaceMember> {
        Ok(self.select_one(word)?.member)
    }

    pub(super) fn select_one(&self, word: &str) -> Result<Selected<'_>> {
        match &self.select(&[word.to_owned()])?[..] {
            [only] => Ok(Selected { is_named: true, ..only.clone() }),
            several => bail!("name one problem: {}", names(several.iter().map(|one| one.member))),
        }
    }

    /// Tries each way to name problems in turn.
    fn meaning_of(&self, word: &str) -> Result<Meaning<'_>> {
        let path = Path::new(word);
        if let Some(member) = self.members.iter().find(|member| Path::new(&member.name) == path) {
            return Ok(Meaning::Problem(member));
        }
        if let Some(meaning) = self.meaning_of_path(word)? {
            return Ok(meaning);
        }
        if word.is_empty() {
            return Err(self.unknown(word));
        }
        if let Some(member) = self.members.iter().find(|member| Path::new(&member.path) == path) {
            return Ok(Meaning::Problem(member));
        }
        // A glob, or the `abc1` of `abc1/a`.
        let glob = Pattern::new(word).ok();
        let fits = |name: &str| {
            Path::new(name).starts_with(path)
                || glob.as_ref().is_some_and(|glob| glob.matches(name))
        };
        let fitting = self.those(|member| fits(&member.name) || fits(&member.path));
        if !fitting.is_empty() {
            return Ok(Meaning::Group(fitting));
        }
        // A path as the shell completes it at the root, though it was typed in another folder.
        let is_completed = |member: &&WorkspaceMember| {
            [PROBLEMS, "cases"].iter().any(|top| path.ends_with(Path::new(top).join(&member.name)))
        };
        match self.members.iter().find(is_completed) {
            Some(member) => Ok(Meaning::Problem(member)),
            None => self.ending_in(word).map(Meaning::Problem),
        }
    }

    /// The problem whose path ends in `word`, as `abc1/a` does in `a`. Of several, it is the one
    /// that is in or around the current folder.
    fn ending_in(&self, word: &str) -> Result<&WorkspaceMember> {
        let ending = self.those(|member| Path::new(&member.path).ends_with(word));
        let mut nearby = match self.meaning_of_path(".")? {
            Some(Meaning::Problem(member)) => vec![member],
            Some(Meaning::Group(members)) => members,
            _ => Vec::new(),
        };
        nearby.retain(|member| Path::new(&member.path).ends_with(word));
        match (&nearby[..], &ending[..]) {
            ([only], _) | (_, [only]) => Ok(only),
            (_, []) => Err(self.unknown(word)),
            _ => bail!("`{}` could be any of {}", visible(word), names(ending)),
        }
    }

    fn those(&self, is_wanted: impl Fn(&WorkspaceMember) -> bool) -> Vec<&WorkspaceMember> {
        self.members.iter().filter(|member| is_wanted(member)).collect()
    }

    fn unknown(&self, word: &str) -> anyhow::Error {
        let all = format!("the problems are {}", names(&self.members));
        let Some(last_part) = Path::new(word).file_name().and_then(|name| name.to_str()) else {
            return anyhow!("there is no problem in or around `{word}`; {all}");
        };
        if word.contains(['*', '?', '[']) {
            return anyhow!("no problem matches `{word}`; {all}");
        }
        match [word, last_part].into_iter().find_map(|typed| probably_meant(typed, self.names())) {
            Some(meant) => anyhow!("no problem is named `{word}`; did you mean `{meant}`?"),
            None => anyhow!("no problem is named `{word}`; {all}"),
        }
    }

    fn require_problems(&self) -> Result<()> {
        if !self.members.is_empty() {
            return Ok(());
        }
        let wanted = match self.root.kind {
            WorkspaceKind::Cargo => "a binary under problems/, or anywhere if no crate is there,",
            WorkspaceKind::Plain => "folders under problems/",
        };
        bail!(
            "no problems here: looked for {wanted} in the workspace {}\n\
             To start one: runner new NAME\n{WITHOUT_A_WORKSPACE}",
            self.root.folder.display()
        )
    }
}

fn names<'a>(members: impl IntoIterator<Item = &'a WorkspaceMember>) -> String {
    listed(&Vec::from_iter(members.into_iter().map(|member| visible(&member.name))))
}
