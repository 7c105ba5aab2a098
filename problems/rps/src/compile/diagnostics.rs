//! Reading what the compiler says.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::spanish;
use crate::language::{Message, message};

/// The name under which a student's file is compiled.
pub const SOURCE: &str = "player.c";

const UNUSED: &str = "[-Wunused-function]";

/// The start of a compiler's stderr.
#[derive(Default)]
pub struct Log(String);

impl Log {
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(1 << 20).read_to_end(&mut bytes)?;
        Ok(Self(decode(&bytes)))
    }

    /// The first error, or else the last thing that the compiler said.
    pub fn excerpt(&self) -> String {
        let error = self.messages("error: ").next().map(|error| error.text);
        shorten(error.or(self.0.lines().last()).unwrap_or("it gave no reason"))
    }

    /// Whether the compiler was stopped by a limit, and not by a line of the file.
    pub fn is_exhausted(&self) -> bool {
        let signs = ["out of memory", "memory exhausted", "signal", "limit exceeded"];
        (self.0.is_empty() || signs.iter().any(|sign| self.0.contains(sign)))
            && self.messages("error: ").all(|message| message.place.is_none())
    }

    pub fn link_error(&self) -> Message {
        let line = self.0.lines().find(|line| !line.ends_with(':')).unwrap_or_default();
        let text = line.rsplit("): ").next().unwrap_or(line);
        message!("does not link: {}", "no se puede enlazar: {}", translated(text))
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
        self.messages("warning: ").filter(|warning| matches!(warning.place, Some((SOURCE, _))))
    }

    /// Messages read `FILE:LINE:COLUMN: KIND: TEXT`. Quoted source lines are indented.
    fn messages(&self, kind: &str) -> impl Iterator<Item = Diagnostic<'_>> {
        self.0.lines().filter(|line| !line.starts_with(' ')).filter_map(move |line| {
            let (place, text) = line.split_once(kind)?;
            let mut fields = place.trim_start_matches("./").split(':');
            let place = fields.next().zip(fields.next().and_then(|number| number.parse().ok()));
            Some(Diagnostic { place, text })
        })
    }
}

struct Diagnostic<'a> {
    /// The file and the line.
    place: Option<(&'a str, u32)>,
    text: &'a str,
}

impl Diagnostic<'_> {
    fn cause(&self) -> Message {
        // gcc names a word processor's punctuation by its first byte.
        match self.text.starts_with(r"stray '\342'") {
            true => message!(
                "found a curly quote, a long dash or the like; retype it",
                "hay una comilla tipográfica, un guion largo o algo parecido; vuelve a teclearlo"
            ),
            false => translated(self.text),
        }
    }

    fn placed(&self, text: Message) -> Message {
        match self.place {
            Some((SOURCE, line)) => text.at_line(Some(line)),
            Some((header, line)) if header.ends_with(".h") => {
                message!("{header}, {}", "{header}, {}", text.at_line(Some(line)))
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
        let log = Log("player.c:4:9: error: stray '\\342' in program\n".repeat(2));
        let error =
            "line 4: does not compile: found a curly quote, a long dash or the like; retype it";
        assert_eq!(Message::join(&log.errors(), "|").en, error);
    }
}
