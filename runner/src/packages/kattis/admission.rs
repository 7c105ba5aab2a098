//! What a package asks of a submission's source: its language, its size, and files to add to it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::constants::Constants;
use super::metadata::Metadata;
use super::programs::has_valid_name;
use crate::base::units::Bytes;
use crate::model::{Code, LANGUAGES, LanguageRow, Solution, Source, WorkingFile};
use crate::packages::PackageFiles;
use crate::packages::yaml::Node;

/// Codes such as `cppgmp` and `python3numpy` only add a library to a language.
const LIBRARY_SUFFIXES: [&str; 3] = ["gmp", "algs4", "numpy"];
/// An included file with one of these names, before its extension, is where the program starts.
const DRIVER_STEMS: [&str; 2] = ["main", "__main__"];

#[derive(Default)]
pub struct Admission {
    /// Empty if any will do.
    languages: Vec<String>,
    largest: Option<Bytes>,
    /// The names of the folders in `include`.
    includes: Vec<String>,
    constants: Constants,
}

/// What a submitted file or folder holds, without its hidden files.
struct Submitted {
    files: Vec<WorkingFile>,
    /// The one that most of the files are in.
    language: Option<&'static LanguageRow>,
    size: Bytes,
}

impl Admission {
    pub fn read(files: &mut PackageFiles, metadata: &Metadata) -> Result<Self> {
        let mut languages = Vec::new();
        for item in metadata.get("languages").into_iter().flat_map(Node::items) {
            let named = item.text()?.split_whitespace().filter(|&name| name != "all");
            languages.extend(named.map(str::to_owned));
        }
        let mut includes = Vec::new();
        for name in files.list("include")? {
            let path = format!("include/{name}");
            match files.has_folder(&path) {
                true => includes.push(name),
                false => files.warn(&path, "not included, as it is in no language's folder"),
            }
        }
        Ok(Self {
            languages,
            largest: metadata.limit("code")?.map(|kib| Bytes((kib * 1024.0) as u64)),
            includes,
            constants: metadata.constants.clone(),
        })
    }

    pub fn has_rules(&self) -> bool {
        !self.languages.is_empty() || self.largest.is_some() || !self.includes.is_empty()
    }

    /// The solution with the files that are to be added to it, unless the judge would refuse it.
    pub fn admit(&self, solution: Solution, files: &PackageFiles) -> Result<Solution> {
        if !self.has_rules() {
            return Ok(solution);
        }
        let name = &solution.name;
        let is_own = !matches!(solution.source, Source::Code(_));
        let code = match &solution.source {
            Source::Code(code) => code.clone(),
            Source::Command(line) | Source::Target(_, line) => {
                Code::at(line.base.join(&line.words[0]))
            }
        };
        let submitted = Submitted::at(&code.path);
        if let Some(reason) = self.refusal(&submitted, &files.show("problem.yaml")) {
            if is_own {
                bail!("{name}: {reason}");
            }
            // One of a class or of the package still gets its row, as a CE.
            let source = Source::Code(Code { refusal: Some(reason), ..code });
            return Ok(Solution { source, ..solution });
        }
        if is_own && submitted.kattis_code().is_none() && !self.includes.is_empty() {
            let folder = files.show("include");
            bail!("{folder} can only be added to a source file, and {name} is none");
        }

        let mut candidates = submitted.kattis_code().into_iter().chain(["default"]);
        let Some(folder) = candidates.find(|folder| self.includes.iter().any(|f| f == folder))
        else {
            return Ok(solution);
        };
        let folder = format!("include/{folder}");
        let whole = self
            .with_included(code, &submitted, &folder, files)
            .with_context(|| format!("cannot add {} to {name}", files.show(&folder)))?;
        Ok(Solution { source: Source::Code(whole), ..solution })
    }

    /// Why the judge would not compile it.
    fn refusal(&self, submitted: &Submitted, manifest: &str) -> Option<String> {
        let language = submitted.kattis_code();
        let fits = |allowed: &String| {
            let base = LIBRARY_SUFFIXES.iter().find_map(|suffix| allowed.strip_suffix(suffix));
            language == Some(base.unwrap_or(allowed))
        };
        if !self.languages.is_empty() && !self.languages.iter().any(fits) {
            let languages = self.languages.join(", ");
            return Some(format!("`languages` in {manifest} allows only a source in {languages}"));
        }
        let size = submitted.size;
        let largest = self.largest.filter(|&largest| language.is_some() && size > largest)?;
        Some(format!("it has {size}, and `code` in {manifest} allows {largest}"))
    }

    /// A copy of the submission, with the files of `folder` copied over it.
    fn with_included(
        &self,
        code: Code,
        submitted: &Submitted,
        folder: &str,
        files: &PackageFiles,
    ) -> Result<Code> {
        let mut included = files.files_below(folder)?;
        included.retain(has_valid_name);
        // A folder's name may tell which of its files is the main one, so the copy keeps it.
        let whole = files.new_folder()?.join(code.path.file_stem().unwrap_or_default());
        let mut parts = Constants::default().copy_all(&submitted.files, &whole)?;
        parts.extend(self.constants.copy_all(&included, &whole)?);
        let main = submitted.entry_point(&code, &included).map(|name| whole.join(name));
        Ok(Code { path: whole, main, files: parts, ..code })
    }
}

impl Submitted {
    fn at(path: &Path) -> Self {
        let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        let base = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let mut submitted = Self { files: Vec::new(), language: None, size: Bytes(0) };
        for source in entries.flatten().map(walkdir::DirEntry::into_path).filter(|p| p.is_file()) {
            submitted.size.0 += source.metadata().map_or(0, |file| file.len());
            let name = source.strip_prefix(base).unwrap_or(&source).to_owned();
            submitted.files.push(WorkingFile { name, source });
        }

        // Of two languages with as many files, the first in the table wins.
        let mut most = 0;
        for row in LANGUAGES.iter() {
            let count = submitted.files.iter().filter(|file| is_in(row, &file.name)).count();
            if count > most {
                most = count;
                submitted.language = Some(row);
            }
        }
        submitted
    }

    fn kattis_code(&self) -> Option<&'static str> {
        self.language?.kattis
    }

    /// The file that the program starts from: a driver among the `included` files, or the one
    /// that the package names, or else the only source that was submitted.
    fn entry_point(&self, code: &Code, included: &[WorkingFile]) -> Option<PathBuf> {
        let is_source =
            |file: &&WorkingFile| self.language.is_some_and(|row| is_in(row, &file.name));
        let is_driver = |file: &&WorkingFile| {
            let stem = file.name.file_stem().unwrap_or_default();
            DRIVER_STEMS.iter().any(|driver| stem.eq_ignore_ascii_case(driver))
        };
        let named = self.files.iter().find(|file| Some(&file.source) == code.main.as_ref());
        let driver = included.iter().filter(is_source).find(is_driver);
        let sources: Vec<&WorkingFile> = self.files.iter().filter(is_source).collect();
        let only = if let [only] = sources[..] { Some(only) } else { None };
        driver.or(named).or(only).map(|file| file.name.clone())
    }
}

/// Letter case counts only where it tells two languages apart, as in `.c` and `.C`.
fn is_in(language: &LanguageRow, file: &Path) -> bool {
    let extension = file.extension().and_then(|text| text.to_str()).unwrap_or_default();
    let is_exact = LANGUAGES.iter().any(|row| row.extensions.contains(&extension));
    let wanted = if is_exact { extension.to_owned() } else { extension.to_lowercase() };
    language.extensions.contains(&&*wanted)
}
