//! What a package asks of a submission's source: its language, its size, and files to add to it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::constants::Constants;
use super::metadata::Metadata;
use crate::base::units::Bytes;
use crate::model::{Code, LANGUAGES, Solution, Source};
use crate::packages::Files;
use crate::packages::yaml::Node;

#[derive(Default)]
pub struct Admission {
    /// Empty if any will do.
    languages: Vec<String>,
    largest: Option<Bytes>,
    /// The names of the folders in `include`.
    includes: Vec<String>,
    constants: Constants,
}

impl Admission {
    pub fn read(files: &mut Files, metadata: &Metadata) -> Result<Self> {
        let mut languages = Vec::new();
        for item in metadata.get("languages").map_or(&[][..], Node::items) {
            let named = item.text()?.split_whitespace().filter(|&name| name != "all");
            languages.extend(named.map(str::to_owned));
        }
        Ok(Self {
            languages,
            largest: metadata.limit("code")?.map(|kib| Bytes((kib * 1024.0) as u64)),
            includes: files.list("include")?,
            constants: metadata.constants.clone(),
        })
    }

    pub fn has_rules(&self) -> bool {
        !self.languages.is_empty() || self.largest.is_some() || !self.includes.is_empty()
    }

    /// The solution with the files that are to be added to it, unless the judge would refuse it.
    pub fn admit(&self, solution: Solution, files: &Files) -> Result<Solution> {
        if !self.has_rules() {
            return Ok(solution);
        }
        let code = match &solution.source {
            Source::Code(code) => code.clone(),
            Source::Command(line) | Source::Target(_, line) => {
                Code::at(line.base.join(&line.words[0]))
            }
        };
        let (language, size) = survey(&code.path);
        let (name, manifest) = (&solution.name, files.show("problem.yaml"));
        // Such as `cppgmp` and `python3numpy`, which only add a library.
        let is_variant = |allowed: &String| {
            let base = ["gmp", "algs4", "numpy"].iter().find_map(|end| allowed.strip_suffix(end));
            language == Some(base.unwrap_or(allowed))
        };
        // One of a class still gets its row, as a CE.
        let refuse = |reason: String| match &solution.source {
            Source::Code(code) => {
                let source = Source::Code(Code { refusal: Some(reason), ..code.clone() });
                Ok(Solution { source, ..solution.clone() })
            }
            _ => bail!("{name}: {reason}"),
        };
        if !self.languages.is_empty() && !self.languages.iter().any(is_variant) {
            let languages = self.languages.join(", ");
            return refuse(format!(
                "`languages` in {manifest} allows only a source in {languages}"
            ));
        }
        if let Some(largest) = self.largest.filter(|&largest| language.is_some() && size > largest)
        {
            return refuse(format!("it has {size}, and `code` in {manifest} allows {largest}"));
        }
        if language.is_none()
            && !self.includes.is_empty()
            && !matches!(solution.source, Source::Code(_))
        {
            bail!(
                "{} can only be added to a source file, and {name} is none",
                files.show("include")
            );
        }

        let is_there = |folder: &&str| self.includes.iter().any(|name| name == folder);
        let Some(folder) = language.into_iter().chain(["default"]).find(is_there) else {
            return Ok(solution);
        };
        let (included, whole) = (format!("include/{folder}"), files.new_folder()?);
        let assemble = || {
            let file = code.path.file_name().filter(|_| code.path.is_file());
            let place = file.map_or(whole.clone(), |file| whole.join(file));
            Constants::default().copy(&code.path, &place)?;
            self.constants.copy(&files.tree(&included)?, &whole)
        };
        assemble().with_context(|| format!("cannot add {} to {name}", files.show(&included)))?;
        Ok(Solution { source: Source::Code(Code { path: whole, ..code }), ..solution })
    }
}

/// Kattis's code for the language that most of a source's files are in, and the source's size.
/// Hidden files do not count.
fn survey(path: &Path) -> (Option<&'static str>, Bytes) {
    let (mut found, mut size) = (Vec::new(), 0);
    let entries = WalkDir::new(path).into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    for entry in entries.flatten().filter(|entry| entry.path().is_file()) {
        let extension = entry.path().extension().and_then(|e| e.to_str()).unwrap_or_default();
        let having =
            |wanted: &str| LANGUAGES.iter().position(|row| row.extensions.contains(&wanted));
        found.extend(having(extension).or_else(|| having(&extension.to_lowercase())));
        size += entry.path().metadata().map_or(0, |file| file.len());
    }
    let count = |row| found.iter().filter(|&&other| other == row).count();
    let most = (0..LANGUAGES.len()).rev().max_by_key(|&row| count(row));
    (most.filter(|_| !found.is_empty()).and_then(|row| LANGUAGES[row].kattis), Bytes(size))
}
