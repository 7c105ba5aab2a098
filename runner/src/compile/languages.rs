//! The languages as the settings change them, and how a source finds its own.

use std::collections::BTreeSet;
use std::env;
use std::path::Path;

use anyhow::{Context, Result};

use super::toolchain::on_path;
use crate::model::{LANGUAGES, LanguageRow, LanguageSetting, Settings, Template};

#[derive(Clone, Debug, PartialEq)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    aliases: &'static [&'static str],
    pub compile: Template,
    pub run: Template,
    /// The shortest source that compiles. A language that a setting adds has none.
    pub empty_program: Option<&'static str>,
}

impl Language {
    fn built_in(row: &LanguageRow, system: &str) -> Self {
        let template = |command: &str| {
            let mut words = shlex::split(command).expect("a row's quotes are closed");
            if let Some(program) = words.first_mut() {
                *program = name_on_this_machine(program, system).to_owned();
            }
            Template::new(words).expect("a row is valid")
        };
        Self {
            name: row.name.to_owned(),
            extensions: row.extensions.iter().map(|&extension| extension.to_owned()).collect(),
            aliases: row.aliases,
            compile: template(row.compile),
            run: template(row.run),
            empty_program: Some(row.empty_program),
        }
    }

    fn added_by(setting: &LanguageSetting) -> Result<Self> {
        let name = &setting.name;
        let missing = |key| format!("languages.{name} is a new language, so it needs `{key}`");
        Ok(Self {
            name: name.to_lowercase(),
            extensions: setting.extensions.clone().with_context(|| missing("extensions"))?,
            aliases: &[],
            compile: setting.compile.clone().unwrap_or_default(),
            run: setting.run.clone().with_context(|| missing("run"))?,
            empty_program: None,
        })
    }

    fn changed_by(self, setting: &LanguageSetting) -> Self {
        Self {
            extensions: setting.extensions.clone().unwrap_or(self.extensions),
            compile: setting.compile.clone().unwrap_or(self.compile),
            run: setting.run.clone().unwrap_or(self.run),
            ..self
        }
    }

    pub fn is_c_or_cpp(&self) -> bool {
        self.name == "c" || self.name == "cpp"
    }
}

/// The first of a program's usual names that is installed, else the first.
fn name_on_this_machine<'a>(program: &'a str, system: &str) -> &'a str {
    let names: &[&str] = match (program, system) {
        ("gcc", _) => &["gcc", "cc", "clang"],
        ("g++", _) => &["g++", "c++", "clang++"],
        // There `python3` only opens the Microsoft Store. Python from conda comes without `py`.
        ("python3", "windows") => &["py", "python"],
        _ => return program,
    };
    let installed = names.iter().find(|name| on_path(name.as_ref(), "".as_ref()).is_some());
    installed.unwrap_or(&names[0])
}

/// The built-in languages, as the settings change them.
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn new(settings: &[LanguageSetting]) -> Result<Self> {
        let mut all =
            Vec::from_iter(LANGUAGES.iter().map(|row| Language::built_in(row, env::consts::OS)));
        for setting in settings {
            let known = all.iter().position(|old| old.name.eq_ignore_ascii_case(&setting.name));
            let language = match known {
                Some(position) => all.remove(position).changed_by(setting),
                None => Language::added_by(setting)?,
            };
            // A language that is given extensions goes first, and so takes them from any other.
            let position = if setting.extensions.is_some() { None } else { known };
            all.insert(position.unwrap_or(0), language);
        }
        Ok(Self(all))
    }

    /// The programs that these languages start, and the two that build scripts mostly do.
    pub fn programs(settings: &[LanguageSetting]) -> BTreeSet<String> {
        let all = Self::new(settings).map(|languages| languages.0).unwrap_or_default();
        let templates = all.iter().flat_map(|language| [&language.compile, &language.run]);
        let names = templates.filter_map(|template| template.words().first().cloned());
        names.chain(["cc", "make"].map(String::from)).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    /// Letter case counts only where it tells two languages apart, as in `.c` and `.C`.
    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let having = |wanted: &str| self.iter().find(|l| l.extensions.iter().any(|e| e == wanted));
        having(extension).or_else(|| having(&extension.to_lowercase()))
    }

    /// The language that `cpp.g++17`, `java11` or `pypy3` stands for: the longest name wins.
    pub fn named(&self, hint: &str) -> Option<&Language> {
        let hint = hint.trim().to_lowercase();
        let fit = |name: &str| {
            let rest = hint.strip_prefix(name)?;
            (!rest.starts_with(|c: char| c.is_alphabetic() || c == '#')).then_some(name.len())
        };
        let best_fit = |language: &Language| {
            language.aliases.iter().copied().chain([&*language.name]).filter_map(fit).max()
        };
        let fits = self.iter().filter_map(|language| Some((best_fit(language)?, language)));
        fits.max_by_key(|&(length, _)| length).map(|(_, language)| language)
    }
}

/// The name of the language that a file is in, by its extension.
pub fn language_of(file: &Path, settings: &Settings) -> Option<String> {
    Some(Languages::new(&settings.languages).ok()?.of_file(file)?.name.clone())
}

/// A setting that has PyPy run what Python would, if PyPy is installed.
pub fn python_by_pypy() -> Option<LanguageSetting> {
    let row = LANGUAGES.iter().find(|row| row.name == "pypy")?;
    let Language { compile, run, .. } = Language::built_in(row, env::consts::OS);
    on_path(run.words()[0].as_ref(), "".as_ref())?;
    let name = "python".to_owned();
    Some(LanguageSetting { name, extensions: None, compile: Some(compile), run: Some(run) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(language: Option<&Language>) -> &str {
        language.map_or("none", |language| &language.name)
    }

    #[test]
    fn packages_names_for_languages_are_understood() {
        let languages = Languages::new(&[]).unwrap();
        for (hint, expected) in [
            ("cpp.g++17", "cpp"),
            ("C++", "cpp"),
            ("c.gcc", "c"),
            ("csharp.mono", "none"),
            ("java11", "java"),
            ("javascript", "javascript"),
            ("python.3", "python"),
            ("python3", "python"),
            ("python.2", "python2"),
            ("python.pypy3-64", "pypy"),
            ("kotlin1.7", "kotlin"),
        ] {
            assert_eq!(name(languages.named(hint)), expected, "{hint}");
        }
    }

    #[test]
    fn a_setting_takes_an_extension_from_a_built_in_language() {
        let extensions = Some(vec!["py".to_owned()]);
        let pypy = LanguageSetting { name: "PyPy".into(), extensions, ..Default::default() };
        let languages = Languages::new(&[pypy]).unwrap();
        for (file, expected) in [("a.PY", "pypy"), ("a.c", "c"), ("a.C", "cpp"), ("a", "none")] {
            assert_eq!(name(languages.of_file(file.as_ref())), expected);
        }
    }

    #[test]
    fn python_is_started_by_its_launcher_on_windows() {
        let python = LANGUAGES.iter().find(|row| row.name == "python").unwrap();
        assert!(["py", "python"].contains(&&*Language::built_in(python, "windows").run.words()[0]));
        assert_eq!(Language::built_in(python, "linux").run.words()[0], "python3");
    }
}
