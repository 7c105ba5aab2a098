//! The templates that come with the runner. Their sources are in `templates/`.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use super::draft::FileTree;
use super::named_files::Openers;
use crate::model::{Edition, LANGUAGES, Site};

pub const MANIFEST: &str = "Cargo.toml";
pub const RUST_MAIN: &str = "src/main.rs";

/// The sources of a crate, which differ in the library that they read with.
pub struct RustSources {
    main: &'static str,
    pub interactive_main: &'static str,
}

pub const STD: RustSources = RustSources {
    main: include_str!("templates/std/main.rs"),
    interactive_main: include_str!("templates/std/main.interactive.rs"),
};

pub const COMMON: RustSources = RustSources {
    main: include_str!("templates/common/main.rs"),
    interactive_main: include_str!("templates/common/main.interactive.rs"),
};

const PROCONIO: RustSources = RustSources {
    main: include_str!("templates/proconio/main.rs"),
    interactive_main: include_str!("templates/proconio/main.interactive.rs"),
};

/// Of the crates that a site may provide, those that most solutions use, each with the features
/// that it has there. To depend on all of AtCoder's would make the first build take minutes.
const USUAL_CRATES: [(&str, &[&str]); 3] =
    [("proconio", &["derive"]), ("ac-library-rs", &[]), ("itertools", &[])];

/// A crate's template. For a `site`, it has that site's usual crates and no older edition.
pub fn rust_files(sources: &RustSources, has_common: bool, site: Option<&Site>) -> FileTree {
    let usual = Edition::E2021;
    let edition = site.map_or(usual, |site| site.edition_for(usual).max(usual));
    let mut manifest =
        include_str!("templates/manifest.toml").replace("{edition}", &edition.to_string());
    if has_common {
        manifest += "common = { path = \"../common\" }\n";
    }
    let provided = site.map(Site::crates).unwrap_or_default();
    for (name, features) in USUAL_CRATES {
        let version =
            provided.iter().find(|one| one.name == name).and_then(|it| it.version.as_ref());
        match (version, features) {
            (None, _) => {}
            (Some(version), []) => manifest += &format!("{name} = \"={version}\"\n"),
            (Some(version), _) => {
                manifest +=
                    &format!("{name} = {{ version = \"={version}\", features = {features:?} }}\n");
            }
        }
    }
    let sources =
        if provided.iter().any(|one| one.name == "proconio") { &PROCONIO } else { sources };
    FileTree::from([
        (MANIFEST.into(), manifest.into()),
        ("README.md".into(), include_str!("templates/README.md").into()),
        (RUST_MAIN.into(), sources.main.into()),
        (interactive_twin(Path::new(RUST_MAIN)), sources.interactive_main.into()),
    ])
}

/// The file of a template that takes the place of `main` in an interactive problem.
pub fn interactive_twin(main: &Path) -> PathBuf {
    main.with_extension("interactive").with_added_extension(main.extension().unwrap_or_default())
}

/// The template of a plain workspace in one language.
pub struct PlainTemplate {
    /// Its name in the table of languages.
    pub language: &'static str,
    file: &'static str,
    main: &'static str,
    interactive_main: &'static str,
    /// Lines for the workspace's `judge.toml`.
    pub settings: &'static str,
    pub openers: Openers,
}

const C_OPENERS: Openers = Openers {
    after: &["main() {", "main(void) {"],
    input: "    if (!freopen({file}, \"r\", stdin)) return 1;",
    output: "    if (!freopen({file}, \"w\", stdout)) return 1;",
};

const PYTHON: PlainTemplate = PlainTemplate {
    language: "python",
    file: "main.py",
    main: include_str!("templates/plain/main.py"),
    interactive_main: include_str!("templates/plain/main.interactive.py"),
    settings: "",
    openers: Openers {
        after: &["import sys"],
        input: "sys.stdin = open({file})",
        output: "sys.stdout = open({file}, \"w\")",
    },
};

/// The first is that of a workspace that does not say which it wants.
pub static PLAIN_TEMPLATES: [PlainTemplate; 9] = [
    PlainTemplate {
        language: "cpp",
        file: "main.cpp",
        main: include_str!("templates/plain/main.cpp"),
        interactive_main: include_str!("templates/plain/main.interactive.cpp"),
        settings: "",
        openers: C_OPENERS,
    },
    PlainTemplate {
        language: "c",
        file: "main.c",
        main: include_str!("templates/plain/main.c"),
        interactive_main: include_str!("templates/plain/main.interactive.c"),
        settings: "",
        openers: C_OPENERS,
    },
    PYTHON,
    // Editors and judges know a Python source by `.py`, whatever runs it.
    PlainTemplate {
        language: "pypy",
        settings: "languages.pypy.extensions = [\"py\"]\n",
        ..PYTHON
    },
    PlainTemplate {
        language: "python2",
        main: concat!("# coding: utf-8\n", include_str!("templates/plain/main.py")),
        interactive_main: concat!(
            "# coding: utf-8\n",
            include_str!("templates/plain/main.interactive.py")
        ),
        settings: "languages.python2.extensions = [\"py\"]\n",
        ..PYTHON
    },
    PlainTemplate {
        language: "java",
        file: "Main.java",
        main: include_str!("templates/plain/Main.java"),
        interactive_main: include_str!("templates/plain/Main.interactive.java"),
        settings: "",
        openers: Openers {
            after: &["main(String[] args) throws IOException {"],
            input: "        System.setIn(new java.io.FileInputStream({file}));",
            output: "        System.setOut(new java.io.PrintStream({file}));",
        },
    },
    PlainTemplate {
        language: "kotlin",
        file: "main.kt",
        main: include_str!("templates/plain/main.kt"),
        interactive_main: include_str!("templates/plain/main.interactive.kt"),
        settings: "",
        openers: Openers {
            after: &["fun main() {"],
            input: "    System.setIn(java.io.FileInputStream({file}))",
            output: "    System.setOut(java.io.PrintStream({file}))",
        },
    },
    PlainTemplate {
        language: "go",
        file: "main.go",
        main: include_str!("templates/plain/main.go"),
        interactive_main: include_str!("templates/plain/main.interactive.go"),
        settings: "",
        openers: Openers {
            after: &["func main() {"],
            input: "\tos.Stdin, _ = os.Open({file})",
            output: "\tos.Stdout, _ = os.Create({file})",
        },
    },
    PlainTemplate {
        language: "javascript",
        file: "main.js",
        main: include_str!("templates/plain/main.js"),
        interactive_main: include_str!("templates/plain/main.interactive.js"),
        settings: "",
        openers: Openers {
            after: &["const files = { input: 0, output: 1 };"],
            input: "files.input = {file};",
            output: "files.output = {file};",
        },
    },
];

impl PlainTemplate {
    /// The one for a language's name, alias or extension, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim().to_lowercase();
        let row = LANGUAGES.iter().find(|row| {
            row.name == name || row.aliases.contains(&&*name) || row.extensions.contains(&&*name)
        })?;
        PLAIN_TEMPLATES.iter().find(|template| template.language == row.name)
    }

    /// The one in the language of `source`.
    pub fn like(source: &Path) -> Option<&'static Self> {
        Self::named(source.extension()?.to_str()?)
    }

    pub fn files(&self) -> FileTree {
        FileTree::from([
            (self.file.into(), for_this_system(self.main).into()),
            (interactive_twin(Path::new(self.file)), self.interactive_main().into()),
        ])
    }

    pub fn interactive_main(&self) -> String {
        for_this_system(self.interactive_main)
    }
}

/// Apple's `g++` is clang, which lacks GCC's header that includes all the others.
fn for_this_system(source: &str) -> String {
    if OS != "macos" {
        return source.to_owned();
    }
    let headers = ["algorithm", "cstdio", "iostream", "map", "set", "string", "vector"];
    let includes = headers.map(|header| format!("#include <{header}>")).join("\n");
    source.replace("#include <bits/stdc++.h>", &includes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_of_solutions_but_rust_has_a_plain_template() {
        for row in LANGUAGES.iter().filter(|row| row.kattis.is_some() && row.name != "rust") {
            assert_eq!(PlainTemplate::named(row.name).map(|it| it.language), Some(row.name));
        }
    }
}
