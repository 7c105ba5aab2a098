//! The one table of languages, and how a source finds its row.

use std::collections::BTreeSet;
use std::env;
use std::path::Path;

use anyhow::{Context, Result};

use super::toolchain::on_path;
use crate::model::{LanguageSetting, Template};

struct Row {
    name: &'static str,
    extensions: &'static [&'static str],
    /// How a package's name for the language, or a `#!` line's, may start.
    aliases: &'static [&'static str],
    compile: &'static str,
    run: &'static str,
}

/// Of two rows that fit a file or a folder equally, the first wins.
const ROWS: [Row; 11] = [
    Row {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        aliases: &["c++"],
        compile: "g++ -x c++ -std=gnu++20 -O2 -Wall -DONLINE_JUDGE {sources} -o {binary}",
        run: "{binary}",
    },
    Row {
        name: "c",
        extensions: &["c"],
        aliases: &[],
        compile: "gcc -x c -std=gnu17 -O2 -Wall -DONLINE_JUDGE {sources} -o {binary} -lm",
        run: "{binary}",
    },
    Row {
        name: "python",
        extensions: &["py", "py3"],
        aliases: &[],
        compile: "python3 -X pycache_prefix={build} -m py_compile {sources}",
        run: "python3 -B {source}",
    },
    Row {
        name: "pypy",
        extensions: &["pypy"],
        aliases: &["python.pypy"],
        compile: "pypy3 -X pycache_prefix={build} -m py_compile {sources}",
        run: "pypy3 -B {source}",
    },
    Row {
        name: "python2",
        extensions: &["py2"],
        aliases: &["python.2", "python.pypy2"],
        compile: "",
        run: "python2 -B {source}",
    },
    Row {
        name: "java",
        extensions: &["java"],
        aliases: &[],
        compile: "javac -encoding UTF-8 -proc:none -d {build} {sources}",
        run: "java -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {build} {class}",
    },
    Row {
        name: "kotlin",
        extensions: &["kt"],
        aliases: &[],
        compile: "kotlinc -include-runtime -d {build}/main.jar {sources}",
        run: "java -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -jar {build}/main.jar",
    },
    Row {
        name: "go",
        extensions: &["go"],
        aliases: &[],
        compile: "go build -o {binary} {sources}",
        run: "{binary}",
    },
    Row {
        name: "javascript",
        extensions: &["js", "mjs", "cjs"],
        aliases: &["js", "node"],
        compile: "node --check {source}",
        run: "node {source}",
    },
    Row {
        name: "rust",
        extensions: &["rs"],
        aliases: &[],
        compile: "rustc --edition=2021 -Copt-level=3 --crate-name=main {source} -o {binary}",
        run: "{binary}",
    },
    Row {
        name: "checktestdata",
        extensions: &["ctd"],
        aliases: &[],
        compile: "python3 -B -m checktestdata --convert {build}/main.py {source}",
        run: "python3 -B {build}/main.py",
    },
];

#[derive(Clone, Debug, PartialEq)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    aliases: &'static [&'static str],
    pub compile: Template,
    pub run: Template,
}

impl Row {
    fn language(&self, system: &str) -> Language {
        let word = |word| match (word, system) {
            // There `python3` only opens the Microsoft Store. Python from conda comes without `py`.
            ("python3", "windows") if on_path("py".as_ref(), "".as_ref()).is_some() => "py".into(),
            ("python3", "windows") => "python".to_owned(),
            _ => str::to_owned(word),
        };
        let template = |text: &'static str| {
            Template::new(text.split_whitespace().map(word).collect()).expect("a row is valid")
        };
        Language {
            name: self.name.to_owned(),
            extensions: self.extensions.iter().map(|&extension| extension.to_owned()).collect(),
            aliases: self.aliases,
            compile: template(self.compile),
            run: template(self.run),
        }
    }
}

/// The built-in languages, as the settings change them.
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn new(settings: &[LanguageSetting]) -> Result<Self> {
        let mut all = Vec::from_iter(ROWS.iter().map(|row| row.language(env::consts::OS)));
        for LanguageSetting { name, extensions, compile, run } in settings {
            let at = all.iter().position(|language| language.name.eq_ignore_ascii_case(name));
            let old = at.map(|at| all.remove(at));
            let old = old.as_ref();
            let missing = |key| format!("languages.{name} is a new language, so it needs `{key}`");
            let language = Language {
                name: name.to_lowercase(),
                extensions: (extensions.clone().or(old.map(|old| old.extensions.clone())))
                    .with_context(|| missing("extensions"))?,
                aliases: old.map_or(&[], |old| old.aliases),
                compile: (compile.clone().or(old.map(|old| old.compile.clone())))
                    .map_or_else(|| Template::new(Vec::new()), Ok)?,
                run: (run.clone().or(old.map(|old| old.run.clone())))
                    .with_context(|| missing("run"))?,
            };
            // A row that is given extensions takes them from any other.
            all.insert(at.filter(|_| extensions.is_none()).unwrap_or(0), language);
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
        fits.max_by_key(|fit| fit.0).map(|fit| fit.1)
    }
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
        let python = ROWS.iter().find(|row| row.name == "python").unwrap();
        assert!(["py", "python"].contains(&&*python.language("windows").run.words()[0]));
        assert_eq!(python.language("linux").run.words()[0], "python3");
    }
}
