//! A compiled file, and which of its functions are entries.

use std::fmt;

use anyhow::{Result, bail};

use crate::compile::{self, Compiled, Function, Toolchain};
use crate::input::source::Source;
use crate::login::{Likeness, fold, likeness};
use crate::parallel;
use crate::referee::Player;
use crate::rejection::Rejection;

/// How a non-static function was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Entry,
    Helper { caller: String },
    WrongType,
    Unrelated,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Entry => write!(f, "entry"),
            Self::Helper { caller } => write!(f, "helper: {caller} uses it"),
            Self::WrongType => write!(f, "ignored: its type is not int (int)"),
            Self::Unrelated => write!(f, "ignored: its name does not contain the login"),
        }
    }
}

fn role(function: &Function, login: &str) -> Role {
    match (likeness(&function.name, login), &function.program, function.callers.first()) {
        (Likeness::Exact, Some(_), _) | (Likeness::Contains, Some(_), None) => Role::Entry,
        (Likeness::Exact, None, _) | (Likeness::Contains, None, None) => Role::WrongType,
        (_, _, Some(caller)) => Role::Helper { caller: caller.clone() },
        (Likeness::Unrelated, _, None) => Role::Unrelated,
    }
}

pub struct Submission {
    pub source: Source,
    pub build: Result<Compiled, Rejection>,
}

/// Compiles all the sources, `jobs` at a time. `progress` is called after each.
pub fn compile_all(
    toolchain: &Toolchain,
    sources: &[Source],
    jobs: usize,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Vec<Submission>> {
    let compile_one = |source: &Source| {
        let build = match &source.text {
            Ok(text) => compile::compile(toolchain, text, source.home())?,
            Err(rejection) => Err(rejection.clone()),
        };
        progress(1);
        Ok(Submission { source: source.clone(), build })
    };
    parallel::map(sources, jobs, compile_one).into_iter().collect()
}

impl Submission {
    /// Each non-static function, with how it was taken.
    pub fn roles(&self) -> impl Iterator<Item = (&Function, Role)> {
        let functions = self.build.iter().flat_map(|compiled| &compiled.functions);
        functions.map(|function| (function, role(function, &self.source.login)))
    }

    fn entries(&self) -> impl Iterator<Item = &Function> {
        self.roles().filter(|(_, role)| *role == Role::Entry).map(|(function, _)| function)
    }

    /// Why the file takes no part in a tournament, if it does not.
    pub fn rejection(&self) -> Option<Rejection> {
        if let Err(rejection) = &self.build {
            return Some(rejection.clone());
        }
        if self.entries().next().is_some() {
            return None;
        }
        let advice = self.advice();
        let others =
            self.roles().take(5).map(|(function, role)| format!("{} ({role})", function.name));
        let others = others.collect::<Vec<_>>().join(", ");
        let found = if others.is_empty() { others } else { format!("; found {others}") };
        Some(Rejection::because(format!("has no entry: {advice}{found}")))
    }

    /// How a file with no entry can get one.
    fn advice(&self) -> String {
        let login = fold(&self.source.login);
        if login.is_empty() {
            return "name the file LOGIN.c".into();
        }
        let prefix = if login.starts_with(char::is_numeric) { "ppt_" } else { "" };
        // As when a browser has saved it as `ana (1).c`.
        let may_be_misnamed = self.roles().any(|(_, role)| role == Role::Unrelated);
        let or_rename =
            if may_be_misnamed { ", or correct the login in the file's name" } else { "" };
        format!("define a non-static int {prefix}{login}_1(int P){or_rename}")
    }

    /// The entries, as they play in a class's tournament.
    pub fn players(&self) -> impl Iterator<Item = Player> {
        self.entries().filter_map(|function| self.player(self.source.owner(), function))
    }

    /// The function called `name`, which need not be an entry; or, with no name, the only entry.
    pub fn choose(&self, owner: Option<&str>, name: Option<&str>) -> Result<Player> {
        let file = &self.source.file;
        let (candidates, problem): (Vec<_>, _) = match (name, self.rejection()) {
            (None, Some(rejection)) => return Err(rejection.into()),
            (None, None) => (self.entries().collect(), "has several entries".to_owned()),
            (Some(name), _) => {
                let functions = self.build.as_ref().map_err(Rejection::clone)?.functions.iter();
                let named = functions.filter(|function| function.name == name);
                (named.collect(), format!("has no non-static int {name}(int)"))
            }
        };
        if let [function] = candidates[..]
            && let Some(player) = self.player(owner, function)
        {
            return Ok(player);
        }
        let playable = self.roles().filter(|(function, _)| function.program.is_some());
        let choices: Vec<_> =
            playable.map(|(function, _)| format!("{file}:{}", function.name)).collect();
        match &choices[..] {
            [] => bail!("{file} {problem}"),
            _ => bail!("{file} {problem}; write {}", choices.join(" or ")),
        }
    }

    fn player(&self, owner: Option<&str>, function: &Function) -> Option<Player> {
        // `random` is the C library's name, so a built-in player goes by its file's.
        let name = if self.source.is_built_in() { &self.source.login } else { &function.name };
        let program = function.program.clone()?;
        Some(Player { owner: owner.map(str::to_owned), function: name.clone(), program })
    }
}
