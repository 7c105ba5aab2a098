//! The `constants` of problem.yaml, which replace each `{{name}}` in programs and group files.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::base::system;
use crate::model::WorkingFile;
use crate::packages::yaml::{Node, Value};

#[derive(Clone, Default)]
pub struct Constants(HashMap<String, String>);

impl Constants {
    /// A constant is a value, or a map of `value` and other spellings such as `tex`.
    pub fn read(map: Option<&Node>) -> Result<Self> {
        let Some(map) = map else { return Ok(Self::default()) };
        let mut values = HashMap::new();
        for constant in map.entries()? {
            let mut add = |variant: &str, text: &str| {
                values.insert(format!("{}.{variant}", constant.key), text.to_owned());
                if variant == "value" {
                    values.insert(constant.key.to_string(), text.to_owned());
                }
            };
            match &constant.value {
                Value::Map(variants) => {
                    for variant in variants {
                        add(&variant.key, variant.text()?);
                    }
                }
                _ => add("value", constant.text()?),
            }
        }
        Ok(Self(values))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fill(&self, text: &str) -> String {
        let mut filled = String::new();
        for piece in text.split_inclusive("}}") {
            let opened = piece.strip_suffix("}}").and_then(|inner| inner.rsplit_once("{{"));
            match opened.and_then(|(before, name)| Some((before, self.0.get(name)?))) {
                Some((before, value)) => filled.extend([before, value]),
                None => filled += piece,
            }
        }
        filled
    }

    /// Copies files into a folder, over any that are there, and gives the copies.
    pub fn copy_all(&self, files: &[WorkingFile], folder: &Path) -> Result<Vec<WorkingFile>> {
        fs::create_dir_all(folder)?;
        let mut copies = Vec::new();
        for WorkingFile { name, source } in files {
            let copy = folder.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            self.copy_file(source, &copy)?;
            copies.push(WorkingFile { name: name.clone(), source: copy });
        }
        Ok(copies)
    }

    /// Copies a file, and fills in the constants if it is text.
    pub fn copy_file(&self, from: &Path, to: &Path) -> Result<()> {
        let bytes = fs::read(from)?;
        match str::from_utf8(&bytes) {
            Ok(text) => fs::write(to, self.fill(text))?,
            Err(_) => fs::write(to, bytes)?,
        }
        if system::is_executable(from) {
            system::make_executable(to)?;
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
