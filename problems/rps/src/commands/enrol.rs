//! From a class as it was handed in to its students, for the commands that take one.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::engine::Engine;
use crate::input::class::{self, Class};
use crate::input::lists::{FileDecision, List};
use crate::input::sheet::Sheet;
use crate::input::source::Source;
use crate::language::Message;
use crate::settings::Admission;
use crate::students::{self, Students, Work};

/// The files that say who the students are.
pub struct ClassPaths<'a> {
    pub class: &'a Path,
    pub roster: Option<&'a Path>,
    pub entries: Option<&'a Path>,
}

/// Those files, read. No compiler is needed to find most faults in them.
pub struct ClassInput<'a> {
    class: Class,
    roster: Option<(&'a Path, Sheet)>,
    decisions: Vec<FileDecision>,
}

impl<'a> ClassInput<'a> {
    /// The teacher's `other_files` and `house` are left out, if they lie among the class's files.
    pub fn read(
        paths: &ClassPaths<'a>,
        other_files: &[&Path],
        house: &[Source],
    ) -> Result<Self, Message> {
        let lists: Vec<_> = paths.roster.into_iter().chain(paths.entries).collect();
        let mut class = class::read(paths.class, &[&lists, other_files].concat())?;
        class.inputs.extend(lists.into_iter().map(PathBuf::from));

        let is_teachers =
            |source: &Source| house.iter().any(|own| !own.is_built_in() && own.is_copy_of(source));
        for hand_in in &mut class.hand_ins {
            hand_in.sources.retain(|source| !is_teachers(source));
        }
        class.hand_ins.retain(|hand_in| !hand_in.sources.is_empty());

        let mut roster = None;
        if let Some(path) = paths.roster {
            let sheet = Sheet::read(path).map_err(|why| students::unusable_roster(path, &why))?;
            roster = Some((path, sheet));
        }
        let mut decisions = Vec::new();
        if let Some(path) = paths.entries {
            let sources = class.hand_ins.iter().flat_map(|hand_in| &hand_in.sources);
            let files: Vec<_> = sources.map(|source| source.file.as_str()).collect();
            decisions = List::read(path)?.file_decisions(&files)?;
        }
        Ok(Self { class, roster, decisions })
    }

    /// What was read, which no report may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.class.inputs.clone()
    }

    /// Compiles every file that was handed in, and finds out whose each is.
    pub fn enrol(self, engine: &Engine, admission: Admission) -> Result<Students> {
        let Class { hand_ins, ignored, .. } = self.class;
        let sources: Vec<_> = hand_ins.iter().flat_map(|hand_in| hand_in.sources.clone()).collect();
        let mut compiled = engine.compile(&sources, admission)?.into_iter();
        let mut works = Vec::new();
        for hand_in in hand_ins {
            let files = compiled.by_ref().take(hand_in.sources.len()).collect();
            works.push(Work::new(hand_in.place, hand_in.is_stray, files));
        }
        let mut students = students::identify(works, &self.decisions, self.roster)
            .map_err(|error| error.into_error(engine.language))?;
        students.ignored.splice(..0, ignored);
        Ok(students)
    }
}
