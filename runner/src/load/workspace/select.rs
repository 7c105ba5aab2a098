//! From what a user types as PROBLEM to the problems that it means.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use glob::Pattern;

use super::{Member, WITHOUT_A_WORKSPACE, Workspace};
use crate::base::text::{listed, probably_meant, visible};

impl Workspace {
    /// The problems that `words` mean, in natural order, or all of them if there is no word.
    pub fn select(&self, words: &[String]) -> Result<Vec<&Member>> {
        self.require_problems()?;
        let mut named = Vec::new();
        for word in words {
            named.extend(self.meant_by(word)?.into_iter().map(|member| &member.name));
        }
        Ok(self.those(|member| words.is_empty() || named.contains(&&member.name)))
    }

    /// The one problem that `word` means.
    pub fn member(&self, word: &str) -> Result<&Member> {
        self.require_problems()?;
        match self.meant_by(word)?[..] {
            [only] => Ok(only),
            ref several => bail!("name one problem: {}", names(several)),
        }
    }

    /// A name, a path, a glob, the start of names such as `abc1/a`, or the end of one.
    fn meant_by(&self, word: &str) -> Result<Vec<&Member>> {
        let (path, glob) = (Path::new(word), Pattern::new(word).ok());
        let fits = |name: &String| {
            (!word.is_empty() && Path::new(name).starts_with(path))
                || glob.as_ref().is_some_and(|glob| glob.matches(name))
        };
        let as_completed = |member: &Member| {
            ["problems", "cases"]
                .iter()
                .any(|top| path.ends_with(Path::new(top).join(&member.name)))
        };
        let ways: [&dyn Fn() -> _; 4] = [
            &|| self.those(|member| Path::new(&member.name) == path),
            &|| self.at(path),
            &|| self.those(|member| fits(&member.name) || fits(&member.path)),
            &|| self.those(as_completed),
        ];
        if let Some(found) = ways.iter().map(|way| way()).find(|found| !found.is_empty()) {
            return Ok(found);
        }
        let ending =
            self.those(|member| !word.is_empty() && Path::new(&member.path).ends_with(path));
        let mut nearby = self.at(Path::new("."));
        nearby.retain(|near| ending.iter().any(|member| member.name == near.name));
        match (nearby.len(), ending.len()) {
            (1, _) => Ok(nearby),
            (_, 1) => Ok(ending),
            (_, 0) => Err(self.unknown(word)),
            _ => bail!("`{}` could be any of {}", visible(word), names(&ending)),
        }
    }

    /// The problem whose source or cases hold `path`, or else all those that lie in it.
    fn at(&self, path: &Path) -> Vec<&Member> {
        let (Ok(path), Ok(root)) = (path.canonicalize(), self.root().canonicalize()) else {
            return Vec::new();
        };
        let Ok(path) = path.strip_prefix(root).map(|below| self.root().join(below)) else {
            return Vec::new();
        };
        let places = |member: &Member| -> [PathBuf; 3] {
            let cases = self.cases_folder().join(&member.name);
            [member.solution.src_path.clone(), member.folder().to_owned(), cases]
        };
        let depth = |member: &Member| {
            let around = places(member).into_iter().filter(|place| path.starts_with(place));
            around.map(|place| place.iter().count()).max()
        };
        match self.members.iter().filter_map(depth).max() {
            Some(deepest) => self.those(|member| depth(member) == Some(deepest)),
            None => {
                self.those(|member| places(member).iter().any(|place| place.starts_with(&path)))
            }
        }
    }

    fn those(&self, is_wanted: impl Fn(&Member) -> bool) -> Vec<&Member> {
        self.members.iter().filter(|member| is_wanted(member)).collect()
    }

    fn unknown(&self, word: &str) -> anyhow::Error {
        let all = format!("the problems are {}", names(&self.those(|_| true)));
        let last = Path::new(word).file_name().and_then(|name| name.to_str());
        let meant = [Some(word), last].into_iter().find_map(|w| probably_meant(w?, self.names()));
        match meant {
            _ if last.is_none() => anyhow!("there is no problem in or around `{word}`; {all}"),
            _ if word.contains(['*', '?', '[']) => anyhow!("no problem matches `{word}`; {all}"),
            Some(meant) => anyhow!("no problem is named `{word}`; did you mean `{meant}`?"),
            None => anyhow!("no problem is named `{word}`; {all}"),
        }
    }

    fn require_problems(&self) -> Result<()> {
        ensure!(
            !self.members.is_empty(),
            "no problems here: looked for workspace members with a binary under {}\n\
             To start one: runner new NAME\n{WITHOUT_A_WORKSPACE}",
            self.root().join("problems").display()
        );
        Ok(())
    }
}

fn names(members: &[&Member]) -> String {
    listed(&Vec::from_iter(members.iter().map(|member| member.name.clone())))
}
