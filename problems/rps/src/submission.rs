//! A compiled file, and which of its functions are entries.

use crate::compile::{Compiled, Function};
use crate::input::source::{Author, Source};
use crate::language::{Message, message};
use crate::login::{Likeness, fold, likeness};
use crate::player::Player;
use crate::rejection::Rejection;

/// How a non-static function was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Entry,
    Helper {
        caller: String,
    },
    WrongType,
    Unrelated,
    /// `--entries` names others.
    Unlisted,
    /// Past `--max-entries`.
    OverLimit,
}

impl Role {
    fn of(function: &Function, login: &str, author: Author) -> Self {
        let likeness = match likeness(&function.name, login) {
            // A teacher's functions need not be named after their file.
            Likeness::Unrelated if author == Author::Teacher => Likeness::Contains,
            likeness => likeness,
        };
        // Under scheme 1 a helper that is taken for an entry ruins a grade. So only the login
        // itself, perhaps with a number, makes an entry of a function that another one calls.
        match (&function.caller, likeness) {
            (Some(caller), Likeness::Contains | Likeness::Unrelated) => {
                Self::Helper { caller: caller.clone() }
            }
            (None, Likeness::Unrelated) => Self::Unrelated,
            _ if function.program.is_some() => Self::Entry,
            _ => Self::WrongType,
        }
    }

    pub fn describe(&self) -> Message {
        match self {
            Self::Entry => message!("entry", "participa"),
            Self::Helper { caller } => {
                message!("helper: {caller} uses it", "auxiliar: {caller} la usa")
            }
            Self::WrongType => {
                message!(
                    "ignored: its type is not int (int)",
                    "no participa: su tipo no es int (int)"
                )
            }
            Self::Unrelated => message!(
                "ignored: its name does not contain the login",
                "no participa: su nombre no contiene el login"
            ),
            Self::Unlisted => message!(
                "ignored: it is not on the teacher's list of entries",
                "no participa: no está en la lista del profesor"
            ),
            Self::OverLimit => message!(
                "ignored: it is past the limit on entries",
                "no participa: se pasa del límite de funciones"
            ),
        }
    }
}

/// Why a file gives no player.
pub enum NoPlayer {
    Rejected(Rejection),
    /// The user must name a function, or another one.
    Unclear(Message),
}

#[derive(Clone)]
pub struct Submission {
    pub source: Source,
    pub build: Result<Compiled, Rejection>,
    /// The non-static functions, in the order of their definitions.
    roles: Vec<(Function, Role)>,
    /// Whether the roles are a guess, and not the teacher's list.
    pub is_guessed: bool,
}

impl Submission {
    pub fn new(source: Source, build: Result<Compiled, Rejection>) -> Self {
        let functions = build.iter().flat_map(|compiled| &compiled.functions);
        let with_role = |function: &Function| {
            (function.clone(), Role::of(function, &source.login, source.author))
        };
        let roles = functions.filter(|function| !function.is_static).map(with_role).collect();
        Self { source, build, roles, is_guessed: true }
    }

    /// Makes `names` the entries, whatever was guessed.
    pub fn set_entries(&mut self, names: &[String]) {
        self.is_guessed = false;
        for (function, role) in &mut self.roles {
            if names.contains(&function.name) {
                *role = Role::Entry;
            } else if *role == Role::Entry {
                *role = match function.caller.clone() {
                    Some(caller) => Role::Helper { caller },
                    None => Role::Unlisted,
                };
            }
        }
    }

    /// How a function with this role was taken.
    pub fn describe(&self, role: &Role) -> Message {
        if *role == Role::Entry && self.rejection().is_some() {
            return message!(
                "does not play: the file is rejected",
                "no participa: se rechazó el archivo"
            );
        }
        role.describe()
    }

    /// Keeps the entries that come first in the file.
    pub fn limit_entries(&mut self, most: usize) {
        let entries = self.roles.iter_mut().filter(|(_, role)| *role == Role::Entry);
        for (_, role) in entries.skip(most) {
            *role = Role::OverLimit;
        }
    }

    /// All of them, the static ones too.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.build.iter().flat_map(|compiled| &compiled.functions)
    }

    /// The functions that can play, and are no other function's helper.
    pub fn plausible_entries(&self) -> impl Iterator<Item = &str> {
        let playable = self.functions().filter(|function| function.program.is_some());
        playable.filter(|function| function.caller.is_none()).map(|function| function.name.as_str())
    }

    pub fn has_entry_named_after(&self, login: &str) -> bool {
        self.functions().any(|function| Role::of(function, login, Author::Student) == Role::Entry)
    }

    /// Each non-static function, with how it was taken, in the order of their names.
    pub fn roles(&self) -> Vec<&(Function, Role)> {
        let mut roles: Vec<_> = self.roles.iter().collect();
        roles.sort_by_key(|(function, _)| &function.name);
        roles
    }

    pub fn with_role(&self, wanted: &Role) -> Vec<&str> {
        let roles = self.roles().into_iter().filter(|(_, role)| role == wanted);
        roles.map(|(function, _)| function.name.as_str()).collect()
    }

    /// The functions that could be entries.
    pub fn playable(&self) -> Vec<&str> {
        let roles = self.roles().into_iter().filter(|(function, _)| function.program.is_some());
        roles.map(|(function, _)| function.name.as_str()).collect()
    }

    /// A note for each static function that is named like an entry and is no helper.
    pub fn static_entries(&self) -> Vec<Message> {
        let is_meant = |function: &&Function| {
            let is_named = likeness(&function.name, &self.source.login) != Likeness::Unrelated;
            function.is_static && function.caller.is_none() && is_named
        };
        let note = |Function { name, .. }: &Function| {
            message!(
                "{name} is static, so it does not play; remove `static` to enter it",
                "{name} es static, así que no participa; quítale `static` para que juegue"
            )
        };
        self.functions().filter(is_meant).take(5).map(note).collect()
    }

    /// Why the file takes no part in a tournament, if it does not.
    pub fn rejection(&self) -> Option<Rejection> {
        match (&self.build, &self.with_role(&Role::Entry)[..]) {
            (Err(rejection), _) => Some(rejection.clone()),
            (Ok(_), []) => Some(Rejection::because(message!(
                "has no entry: {}",
                "no tiene ninguna función que pueda jugar: {}",
                self.advice()
            ))),
            (Ok(compiled), entries) => compiled.rejection(entries),
        }
    }

    /// How a file with no entry can get one.
    fn advice(&self) -> Message {
        let (login, statics) = (fold(&self.source.login), self.static_entries());
        if !statics.is_empty() {
            return Message::join(&statics, "; ");
        }
        let login = if login.is_empty() { "LOGIN".into() } else { login };
        let prefix = if login.starts_with(char::is_numeric) { "ppt_" } else { "" };
        let mut advice = vec![message!(
            "define a non-static int {prefix}{login}_1(int P)",
            "escribe una función int {prefix}{login}_1(int P), sin static"
        )];
        let Source { stem, enrolment, .. } = &self.source;
        let is_named_by_file = self.source.login == *stem && !enrolment.is_confirmed;
        if is_named_by_file && !self.with_role(&Role::Unrelated).is_empty() {
            advice.push(message!(
                ", or correct the login in the file's name",
                ", o corrige el login en el nombre del archivo"
            ));
        }
        let describe = |(Function { name, .. }, role): &(Function, Role)| {
            message!("{name} ({})", "{name} ({})", role.describe())
        };
        let found: Vec<_> = self.roles().into_iter().take(5).map(describe).collect();
        if !found.is_empty() {
            advice.push(message!(
                "; found {}",
                "; el archivo tiene {}",
                Message::join(&found, ", ")
            ));
        }
        Message::join(&advice, "")
    }

    /// The entries, as they play in a class's tournament.
    pub fn players(&self) -> Vec<Player> {
        let entries =
            if self.rejection().is_none() { self.with_role(&Role::Entry) } else { Vec::new() };
        entries.into_iter().filter_map(|name| self.player(self.source.student(), name)).collect()
    }

    /// The function called `name`, which need not be an entry; or, with no name, the only entry.
    pub fn choose(&self, owner: Option<&str>, name: Option<&str>) -> Result<Player, NoPlayer> {
        let rejection = match (name, &self.build) {
            (Some(name), Ok(compiled)) => compiled.rejection(&[name]),
            _ => self.rejection(),
        };
        if let Some(rejection) = rejection {
            return Err(NoPlayer::Rejected(rejection));
        }
        if let [name] = name.map_or_else(|| self.with_role(&Role::Entry), |name| vec![name])[..]
            && let Some(player) = self.player(owner, name)
        {
            return Ok(player);
        }
        let file = &self.source.file;
        let problem = match name {
            Some(name) => message!(
                "{file} has no non-static int {name}(int)",
                "{file} no tiene una función int {name}(int) sin static"
            ),
            None => message!(
                "{file} has several entries",
                "{file} tiene varias funciones que pueden jugar"
            ),
        };
        let choices: Vec<_> = self.playable().iter().map(|name| format!("{file}:{name}")).collect();
        if choices.is_empty() {
            return Err(NoPlayer::Unclear(problem));
        }
        let advice = message!("write {}", "escribe {}", Message::either(&choices));
        Err(NoPlayer::Unclear(Message::join(&[problem, advice], "; ")))
    }

    fn player(&self, owner: Option<&str>, name: &str) -> Option<Player> {
        let (source, compiled) = (&self.source, self.build.as_ref().ok()?);
        let (function, _) = self.roles.iter().find(|(function, _)| function.name == name)?;
        // `random` is the C library's name, so a built-in player goes by its file's.
        let shown = if source.is_built_in() { &source.login } else { name };
        let stream = match owner {
            // The judge format may give a file to any owner, or to the house.
            Some(owner) if owner != source.owner => owner,
            None if source.author != Author::Teacher => "",
            // A teacher's file draws as a student's would, so that `rps match` replays it.
            _ => source.stream_name(),
        };
        Some(Player {
            owner: owner.map(str::to_owned),
            function: shown.into(),
            stream_name: format!("{stream}/{shown}"),
            program: function.program.clone()?,
            calls_rand: compiled.calls_rand(name),
            reads_clock: compiled.reads_clock(name),
        })
    }
}
