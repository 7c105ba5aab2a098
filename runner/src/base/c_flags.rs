//! The options of GCC and Clang that name a file, a folder or a macro.

/// What an option's value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    HeaderFolder,
    /// A header that is read before the source.
    Header,
    Macro,
    LibraryFolder,
    Library,
}

const OPTIONS: [(&str, ValueKind); 10] = [
    ("-I", ValueKind::HeaderFolder),
    ("-iquote", ValueKind::HeaderFolder),
    ("-isystem", ValueKind::HeaderFolder),
    ("-idirafter", ValueKind::HeaderFolder),
    ("-include", ValueKind::Header),
    ("-imacros", ValueKind::Header),
    ("-D", ValueKind::Macro),
    ("-U", ValueKind::Macro),
    ("-L", ValueKind::LibraryFolder),
    ("-l", ValueKind::Library),
];

/// An option with its value, as in `-Ilib` and `-I lib`, or else any one word of a command.
#[derive(Clone, Copy)]
pub struct Flag<'a> {
    /// As it was written: one word or two.
    pub words: &'a [String],
    /// Empty for a word that is none of these options.
    pub option: &'static str,
    pub kind: Option<ValueKind>,
    pub value: &'a str,
}

impl Flag<'_> {
    /// Its words, with another value.
    pub fn with_value(&self, value: &str) -> Vec<String> {
        match self.words {
            [option, _] => vec![option.clone(), value.to_owned()],
            _ => vec![format!("{}{value}", self.option)],
        }
    }
}

pub fn flags_in(mut words: &[String]) -> Vec<Flag<'_>> {
    let mut flags = Vec::new();
    while let Some(word) = words.first() {
        let known = OPTIONS.iter().find(|(option, _)| word.starts_with(option));
        let (option, kind) = known.map_or(("", None), |&(option, kind)| (option, Some(kind)));
        let flag = match words.get(1) {
            Some(next) if kind.is_some() && word == option => {
                Flag { words: &words[..2], option, kind, value: next }
            }
            _ => Flag { words: &words[..1], option, kind, value: &word[option.len()..] },
        };
        words = &words[flag.words.len()..];
        flags.push(flag);
    }
    flags
}

/// The values of the options of one kind, in order.
pub fn values_of(kind: ValueKind, words: &[String]) -> Vec<&str> {
    flags_in(words).iter().filter(|flag| flag.kind == Some(kind)).map(|flag| flag.value).collect()
}

/// The words less the options of these kinds.
pub fn without(kinds: &[ValueKind], words: &[String]) -> Vec<String> {
    let mut flags = flags_in(words);
    flags.retain(|flag| flag.kind.is_none_or(|kind| !kinds.contains(&kind)));
    flags.iter().flat_map(|flag| flag.words).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_may_be_joined_to_its_option_or_follow_it() {
        let words =
            Vec::from_iter("-Ia -O2 -isystem b -D X -DY=1 -lm".split(' ').map(String::from));
        assert_eq!(values_of(ValueKind::HeaderFolder, &words), ["a", "b"]);
        assert_eq!(without(&[ValueKind::HeaderFolder, ValueKind::Macro], &words), ["-O2", "-lm"]);
    }
}
