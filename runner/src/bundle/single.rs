//! Passes a file through unchanged, in a language whose libraries are not joined.
//!
//! A compiled language shows that it needs a neighbour by not compiling alone. A script would show
//! it only on an input that reaches the import, so its imports are read.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use regex_lite::Regex;

use super::alone::SourceFile;
use super::file::Bundle;
use super::output::family;
use crate::base::Cancel;
use crate::base::text::short_path;

const DIFFERENCE: &str = "the bundle is the file alone, without its neighbours; \
                          only Rust, C and C++ are joined with their libraries";

pub fn bundle(file: &SourceFile, cancel: &Cancel) -> Result<Bundle> {
    let text = file.read()?;
    let code = String::from_utf8_lossy(&text);
    let language = family(&file.language);
    let imported = match language {
        "python" => own_python_module(&code, file.path),
        "javascript" => own_javascript_module(&code).map(PathBuf::from),
        _ => None,
    };
    if let Some(module) = imported {
        bail!(
            "{} imports {}, and a judge takes one file: move that code into it\n\
             note: only Rust, C and C++ are joined with their libraries",
            short_path(file.path),
            short_path(&module)
        );
    }
    let may_import_from_elsewhere = language == "python" && code.contains("sys.path");
    let mut bundle = file.bundle_of(text, DIFFERENCE, cancel)?;
    if may_import_from_elsewhere {
        let warning = "it uses `sys.path`: a module that it finds that way is not at the judge";
        bundle.warnings.push(warning.to_owned());
    }
    Ok(bundle)
}

/// The first module that `code` imports from the folder of its `file`, or through `PYTHONPATH`.
fn own_python_module(code: &str, file: &Path) -> Option<PathBuf> {
    let mut folders = vec![file.with_file_name("")];
    if let Some(list) = env::var_os("PYTHONPATH") {
        folders.extend(env::split_paths(&list).filter(|folder| folder.is_absolute()));
    }
    for name in python_imports(code) {
        for folder in &folders {
            let (module, package) = (folder.join(format!("{name}.py")), folder.join(name));
            if module.is_file() && module != file {
                return Some(module);
            }
            if holds_python(&package) {
                return Some(package);
            }
        }
    }
    None
}

fn holds_python(folder: &Path) -> bool {
    let mut entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|extension| extension == "py"))
}

/// The first name of each imported module: `a` and `c` for `import a.b, c as d`.
fn python_imports(code: &str) -> Vec<&str> {
    let lines = code.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let without_comments = lines.filter_map(|line| line.split('#').next());
    let mut names = Vec::new();
    for statement in without_comments.flat_map(|line| line.split([';', ':'])) {
        let modules = match statement.trim().split_once(char::is_whitespace) {
            Some(("import", list)) => list.split(',').collect(),
            // The `import` may be on the next line, after a backslash.
            Some(("from", rest)) if rest.contains("import") || rest.ends_with('\\') => vec![rest],
            _ => Vec::new(),
        };
        let first_names = modules.iter().filter_map(|module| {
            module.trim_start().split(|c: char| c == '.' || c.is_whitespace()).next()
        });
        names.extend(first_names.filter(|name| !name.is_empty()));
    }
    names
}

/// The first relative path that `code` imports or requires.
fn own_javascript_module(code: &str) -> Option<&str> {
    let import = Regex::new(r#"\b(?:require|import|from)\s*\(?\s*["'`](\.\.?/[^"'`]*)"#);
    let import = import.expect("the pattern is valid");
    let mut lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.find_map(|line| Some(import.captures(line)?.get(1)?.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_python_import_is_read() {
        let code = "\u{feff}import a.b, c as d; from e.f import g\r\n# import h\n\
                    def f():\n\tif x: import i # import j\nimportant = 1\n\
                    from k \\\n import(l)\n'''\nfrom brute force\n'''";
        assert_eq!(python_imports(code), ["a", "c", "e", "i", "k"]);
    }

    #[test]
    fn only_a_relative_path_is_a_javascript_neighbour() {
        for (code, expected) in [
            ("const fs = require('fs');\n// require('./old')", None),
            ("const { f } = require( \"./lib.js\" );", Some("./lib.js")),
            ("import {\n f\n} from '../lib.mjs';", Some("../lib.mjs")),
        ] {
            assert_eq!(own_javascript_module(code), expected, "{code}");
        }
    }
}
