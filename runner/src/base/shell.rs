//! Commands as a user types them: from words to a line, and back.

#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each system uses one")]
pub enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    /// A command that the shell splits into exactly these words.
    pub fn line<S: AsRef<str>>(self, words: impl IntoIterator<Item = S>) -> String {
        let words = Vec::from_iter(words.into_iter().map(|word| self.quote(word.as_ref())));
        match (self, words.join(" ")) {
            // A string in the first place would be printed instead of run.
            (Self::PowerShell, line) if line.starts_with('\'') => format!("& {line}"),
            (_, line) => line,
        }
    }

    fn quote(self, word: &str) -> String {
        let is_made_of = |marks: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
        };
        match self {
            Self::Posix if is_made_of("-_./=:,+@%") => word.to_owned(),
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            Self::PowerShell => {
                // It takes `-a.b` and `-a:b` for a parameter of its own and a value.
                let is_parameter = word.starts_with('-') && !word.starts_with("--");
                if is_made_of(if is_parameter { "-_=" } else { r"-_./\=:+" }) {
                    return word.to_owned();
                }
                // A quote is escaped by doubling it. Curly quotes end a string too.
                let mut escaped = word.to_owned();
                for quote in ['\'', '‘', '’', '‚', '‛'] {
                    escaped = escaped.replace(quote, &format!("{quote}{quote}"));
                }
                format!("'{escaped}'")
            }
        }
    }

    /// The words of a command in a setting, unless a quote is left open. Quotes are those of a
    /// POSIX shell everywhere, but a backslash escapes nothing where it is part of paths.
    pub fn split(self, line: &str) -> Option<Vec<String>> {
        match self {
            Self::Posix => shlex::split(line),
            Self::PowerShell => {
                // Backslashes are hidden from shlex as NULs, which no argument can hold.
                let words = shlex::split(&line.replace('\\', "\0"))?;
                Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shell::*;

    #[test]
    fn a_posix_shell_reads_back_the_same_words() {
        let words = ["plain", "", "two words", "it's", "$(x)", "*", "~", r"a\b"];
        assert_eq!(shlex::split(&Posix.line(words)).unwrap(), words);
    }

    #[test]
    fn what_powershell_would_interpret_is_quoted() {
        let words =
            [r"C:\My Tools\runner.exe", r"cases\a", "-j2", "-Dx.y", "a,b", "@a", "$x", "it's"];
        let line = r"& 'C:\My Tools\runner.exe' cases\a -j2 '-Dx.y' 'a,b' '@a' '$x' 'it''s'";
        assert_eq!(PowerShell.line(words), line);
        assert_eq!(PowerShell.line(["runner", "--", "l’a"]), "runner -- 'l’’a'");
    }

    #[test]
    fn a_windows_path_in_a_setting_keeps_its_backslashes() {
        let words = PowerShell.split(r#"py tools\check.py "C:\a b\" '\\host\c'"#).unwrap();
        assert_eq!(words, ["py", r"tools\check.py", r"C:\a b\", r"\\host\c"]);
    }
}
