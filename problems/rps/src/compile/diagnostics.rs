//! Reading what the compiler says.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::spanish;
use crate::language::{Message, message};

/// The name under which a student's file is compiled.
pub const SOURCE: &str = "player.c";

const UNUSED: &str = "[-Wunused-function]";

/// How much of a compiler's messages is kept.
const MOST_BYTES: usize = 1 << 20;

/// What a compiler printed.
#[derive(Default)]
pub struct Log {
    /// The start of its messages.
    text: String,
    /// All the headers that it listed, if it was given `-H`.
    opened_headers: BTreeSet<String>,
}

impl Log {
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut log = Self::default();
        // After that list, gcc names some of the headers again, under this heading.
        let mut is_in_advice = false;
        for line in BufReader::new(File::open(path)?).split(b'\n') {
            let line = decode(&line?);
            is_in_advice |= line == "Multiple include guards may be useful for:";
            if let Some(header) = listed_header(&line) {
                log.opened_headers.insert(header.into());
            } else if log.text.len() < MOST_BYTES && (!is_in_advice || line.contains(": ")) {
                log.text += &line;
                log.text.push('\n');
            }
        }
        Ok(log)
    }

    pub fn opened_headers(&self) -> impl Iterator<Item = &str> {
        self.opened_headers.iter().map(String::as_str)
    }

    /// Whether an `#include` named a file that the compiler was not allowed to open.
    pub fn was_denied_a_header(&self) -> bool {
        self.messages("fatal error: ").any(|error| error.text.ends_with(": Permission denied"))
    }

    /// Where `-v` says that headers are looked for.
    pub fn header_folders(&self) -> Vec<PathBuf> {
        let lines = self.text.lines().skip_while(|line| !line.ends_with("search starts here:"));
        let list = lines.take_while(|line| *line != "End of search list.");
        let folders = list.filter_map(|line| line.strip_prefix(' '));
        folders.map(|folder| folder.trim_end_matches(" (framework directory)").into()).collect()
    }

    /// Where `-print-search-dirs` says that programs and libraries are looked for.
    pub fn tool_folders(&self) -> Vec<PathBuf> {
        let lists = self.text.lines().filter_map(|line| line.split_once(": ="));
        lists.flat_map(|(_, folders)| std::env::split_paths(folders)).collect()
    }

    /// The first error, or else the last thing that the compiler said.
    pub fn excerpt(&self) -> String {
        let error = self.messages("error: ").next().map(|error| error.text);
        shorten(error.or(self.text.lines().last()).unwrap_or("it gave no reason"))
    }

    /// Whether the compiler was stopped by a limit, and not by a line of the file.
    pub fn is_exhausted(&self) -> bool {
        let signs = ["out of memory", "memory exhausted", "signal", "limit exceeded"];
        (self.text.is_empty() || signs.iter().any(|sign| self.text.contains(sign)))
            && self.messages("error: ").all(|message| message.place.is_none())
    }

    pub fn link_error(&self) -> Message {
        let line = self.text.lines().find(|line| !line.ends_with(':')).unwrap_or_default();
        let text = line.rsplit("): ").next().unwrap_or(line);
        message!("does not link: {}", "falla al enlazar: {}", translated(text))
    }

    /// Why the file did not compile: its first few errors.
    pub fn errors(&self) -> Vec<Message> {
        let preface = |text: Message| message!("does not compile: {}", "no compila: {}", text);
        let found = self.messages("error: ").take(3);
        let mut errors: Vec<_> = found.map(|error| error.placed(preface(error.cause()))).collect();
        errors.dedup();
        if self.is_exhausted() {
            vec![preface(message!(
                "the compiler ran out of time or memory; look for a huge initialised array, macro or #include",
                "el compilador agotó el tiempo o la memoria; busca un arreglo inicializado, una macro o un #include enormes"
            ))]
        } else if errors.is_empty() {
            vec![preface(translated(&self.excerpt()))]
        } else {
            errors
        }
    }

    /// The first few warnings about the student's own lines.
    pub fn warnings(&self) -> Vec<Message> {
        let found = self.own_warnings().filter(|warning| !warning.text.ends_with(UNUSED));
        found.take(10).map(|warning| warning.placed(warning.cause())).collect()
    }

    /// The static functions that nothing calls. clang leaves them out of the object.
    pub fn unused_functions(&self) -> impl Iterator<Item = &str> {
        let found = self.own_warnings().filter(|warning| warning.text.ends_with(UNUSED));
        found.filter_map(|warning| warning.text.split('\'').nth(1))
    }

    /// Whether some function can end without returning a value.
    pub fn lacks_a_return(&self) -> bool {
        self.own_warnings().any(|warning| warning.text.ends_with("[-Wreturn-type]"))
    }

    fn own_warnings(&self) -> impl Iterator<Item = Diagnostic<'_>> {
        self.messages("warning: ")
            .filter(|warning| matches!(warning.place, Some(Place { file: SOURCE, .. })))
    }

    /// Messages read `FILE:LINE:COLUMN: KIND: TEXT`. Quoted source lines are indented.
    fn messages(&self, kind: &str) -> impl Iterator<Item = Diagnostic<'_>> {
        self.text.lines().filter(|line| !line.starts_with(' ')).filter_map(move |line| {
            let (place, text) = line.split_once(kind)?;
            Some(Diagnostic { place: Place::parse(place), text })
        })
    }
}

struct Diagnostic<'a> {
    place: Option<Place<'a>>,
    text: &'a str,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    file: &'a str,
    line: u32,
}

impl<'a> Place<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut fields = text.trim_start_matches("./").split(':');
        Some(Self { file: fields.next()?, line: fields.next()?.parse().ok()? })
    }
}

/// `-H` prints a dot for each level of inclusion, a space and the header's path.
fn listed_header(line: &str) -> Option<&str> {
    line.strip_prefix('.')?.trim_start_matches('.').strip_prefix(' ')
}

impl Diagnostic<'_> {
    fn cause(&self) -> Message {
        // gcc names a word processor's punctuation by its first byte.
        match self.text.starts_with(r"stray '\342'") {
            true => message!(
                "found a curly quote, a long dash or the like; retype it",
                "hay comillas tipográficas, un guion largo o algo parecido; bórralo y vuelve a escribirlo"
            ),
            false => translated(self.text),
        }
    }

    fn placed(&self, text: Message) -> Message {
        match self.place {
            Some(Place { file: SOURCE, line }) => text.at_line(Some(line)),
            Some(Place { file, line }) if file.ends_with(".h") => {
                message!("{file}, {}", "{file}, {}", text.at_line(Some(line)))
            }
            _ => text,
        }
    }
}

fn translated(text: &str) -> Message {
    let en = shorten(text);
    Message { es: spanish::translate(&en), en }
}

/// The compiler's output as text. gcc writes the `ñ` of a name as `\U000000f1`.
pub fn decode(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut pieces = text.split("\\U");
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code = piece.get(..8).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        match code.and_then(char::from_u32) {
            Some(letter) => decoded += &format!("{letter}{}", &piece[8..]),
            None => decoded += &format!("\\U{piece}"),
        }
    }
    decoded
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_of_curly_quotes_is_one_error_in_plain_words() {
        let text = "player.c:4:9: error: stray '\\342' in program\n".repeat(2);
        let log = Log { text, ..Log::default() };
        let error =
            "line 4: does not compile: found a curly quote, a long dash or the like; retype it";
        assert_eq!(Message::join(&log.errors(), "|").en, error);
    }
}
