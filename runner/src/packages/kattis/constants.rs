//! The `constants` of problem.yaml, which replace each `{{name}}` in programs and group files.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::base::system;
use crate::model::Code;
use crate::packages::Files;
use crate::packages::yaml::{Node, Value};

#[derive(Clone, Default)]
pub struct Constants(HashMap<String, String>);

impl Constants {
    pub fn read(map: Option<&Node>) -> Result<Self> {
        let mut values = HashMap::new();
        for constant in map.map_or(Ok(&[][..]), Node::entries)? {
            let variants = match &constant.value {
                Value::Map(variants) => variants.iter().map(|node| (&*node.key, node)).collect(),
                _ => vec![("value", constant)],
            };
            for (variant, node) in variants {
                values.insert(format!("{}.{variant}", constant.key), node.text()?.to_owned());
                if variant == "value" {
                    values.insert(constant.key.to_string(), node.text()?.to_owned());
                }
            }
        }
        Ok(Self(values))
    }

    pub fn fill(&self, text: &str) -> String {
        let fill_end = |piece: &str| {
            let (before, name) = piece.strip_suffix("}}")?.rsplit_once("{{")?;
            Some(before.to_owned() + self.0.get(name)?)
        };
        text.split_inclusive("}}").map(|piece| fill_end(piece).unwrap_or(piece.into())).collect()
    }

    /// One of the package's programs: itself, or a copy with its constants and links filled in.
    pub fn code(&self, path: &str, files: &Files) -> Result<Code> {
        let original = files.tree(path)?;
        // The sandbox follows no link out of a program's folder, even to the rest of the package.
        let mut inside = WalkDir::new(&original).min_depth(1).into_iter().flatten();
        if self.0.is_empty() && !inside.any(|entry| entry.path_is_symlink()) {
            return Ok(Code::at(original));
        }
        let copy = files.stand_in(path)?;
        self.copy(&original, &copy).with_context(|| files.show(path))?;
        Ok(Code::at(copy))
    }

    /// Copies a file or a folder over what is there, and fills in the constants.
    pub fn copy(&self, from: &Path, to: &Path) -> Result<()> {
        for entry in WalkDir::new(from).follow_links(true) {
            let entry = entry?;
            let copy = PathBuf::from_iter(to.iter().chain(entry.path().strip_prefix(from)?));
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)?;
                continue;
            }
            let bytes = fs::read(entry.path())?;
            let filled = str::from_utf8(&bytes).map(|text| self.fill(text));
            fs::write(&copy, filled.as_ref().map_or(&*bytes, String::as_bytes))?;
            if system::is_executable(entry.path()) {
                system::make_executable(&copy)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packages::yaml;

    #[test]
    fn only_the_names_of_constants_are_replaced() {
        let map = yaml::parse(&b"n: 5\nk: {value: 1e3, tex: '10^3'}"[..], "a.yaml").unwrap();
        let filled = Constants::read(Some(&map)).unwrap().fill("{{{n}}} {{1}} {{k}} {{k.tex}}{{");
        assert_eq!(filled, "{5} {{1}} 1e3 10^3{{");
    }
}
