//! A language as a setting describes it, and the commands in such a description.

use std::ffi::OsString;

use anyhow::{Result, bail, ensure};

/// A `languages.NAME` table. What it leaves out stays as the built-in language has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LanguageSetting {
    pub name: String,
    pub extensions: Option<Vec<String>>,
    pub compile: Option<Template>,
    pub run: Option<Template>,
}

/// The words of a command, with placeholders such as `{source}` in them. It may have no words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template(Vec<String>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placeholder {
    /// The main file.
    Source,
    /// Every file of the language, as a word each.
    Sources,
    /// The file that the compiler is to write.
    Binary,
    /// The folder that the compiler runs in, and which is kept.
    Build,
    /// The JVM class in that folder that has a `main`.
    Class,
}

impl Placeholder {
    const ALL: [(Self, &str); 5] = [
        (Self::Source, "{source}"),
        (Self::Sources, "{sources}"),
        (Self::Binary, "{binary}"),
        (Self::Build, "{build}"),
        (Self::Class, "{class}"),
    ];

    /// The text before the first placeholder, the placeholder, and the text after it.
    fn find(text: &str) -> Option<(&str, Self, &str)> {
        let split = |&(found, name): &(Self, &str)| {
            text.split_once(name).map(|(before, after)| (before, found, after))
        };
        Self::ALL.iter().filter_map(split).min_by_key(|(before, ..)| before.len())
    }
}

impl Template {
    pub fn new(words: Vec<String>) -> Result<Self> {
        let known = Placeholder::ALL.map(|(_, name)| name);
        for word in &words {
            if let Some(name) = names_in_braces(word).find(|name| !known.contains(name)) {
                bail!("{name} is not one of {}", known.join(", "));
            }
            let is_alone = word == "{sources}" || !word.contains("{sources}");
            ensure!(is_alone, "{{sources}} must be a word of its own");
        }
        Ok(Self(words))
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    pub fn uses(&self, wanted: Placeholder) -> bool {
        let is_used = |name: &str| self.0.iter().any(|word| word.contains(name));
        Placeholder::ALL.iter().any(|&(placeholder, name)| placeholder == wanted && is_used(name))
    }

    pub fn names_sources(&self) -> bool {
        self.uses(Placeholder::Source) || self.uses(Placeholder::Sources)
    }

    /// Replaces the placeholders. A value is never searched for more of them.
    pub fn fill(&self, values: impl Fn(Placeholder) -> Vec<OsString>) -> Vec<OsString> {
        let fill_word = |word: &String| {
            if word == "{sources}" {
                return values(Placeholder::Sources);
            }
            let (mut filled, mut rest) = (OsString::new(), word.as_str());
            while let Some((before, placeholder, after)) = Placeholder::find(rest) {
                filled.push(before);
                filled.extend(values(placeholder));
                rest = after;
            }
            filled.push(rest);
            vec![filled]
        };
        self.0.iter().flat_map(fill_word).collect()
    }
}

/// Each `{name}` in a word, with its braces. A shell's `${NAME}`, `{}` and `{1,2}` are not such.
pub fn names_in_braces(word: &str) -> impl Iterator<Item = &str> {
    word.match_indices('{').filter_map(|(at, _)| {
        let (name, _) = word[at + 1..].split_once('}')?;
        let is_name = !name.is_empty() && name.chars().all(char::is_alphabetic);
        (is_name && !word[..at].ends_with('$')).then(|| &word[at..at + name.len() + 2])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn template(text: &str) -> Result<Template> {
        Template::new(text.split(' ').map(Into::into).collect())
    }

    #[test]
    fn a_file_name_that_looks_like_a_placeholder_stays_as_it_is() {
        let filled =
            template("cc {sources} -o={binary}:{source}").unwrap().fill(|found| match found {
                Placeholder::Sources => vec!["a b".into(), "c".into()],
                Placeholder::Binary => vec!["{source}".into()],
                _ => vec!["a b".into()],
            });
        assert_eq!(filled, ["cc", "a b", "c", "-o={source}:a b"]);
    }

    #[test]
    fn a_misspelt_placeholder_is_refused_but_other_braces_are_not() {
        assert!(template("cc {file}").unwrap_err().to_string().starts_with("{file} is not one of"));
        assert!(template("cc -i={sources}").is_err());
        assert!(template("sh ${HOME} {} {1,2} {").is_ok());
    }
}
