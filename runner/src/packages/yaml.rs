//! YAML files as a tree whose every node knows its file, line and key.
//!
//! A scalar stays the text that was written, and the reader says what it expects of it. So `1e-6`,
//! `010` and `no` are never changed on their way to a program's arguments.
//!
//! Only the parser is a crate's. The crates' own trees and serde turn such scalars into numbers,
//! lose the lines, or put no bound on what aliases repeat.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::Read;
use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use granit_parser::{Event, Parser, ScalarStyle, StrInput};

use crate::base::text::{probably_meant, visible};
use crate::base::units::Bytes;

/// Of the file, and of its text once every alias is replaced.
const LARGEST: Bytes = Bytes::mib(16);
const MOST_NODES: usize = 200_000;
const DEEPEST: usize = 32;

#[derive(Clone, Debug)]
pub struct Node {
    /// Its key in the map that holds it, or else the key of the list that holds it.
    pub key: Rc<str>,
    pub value: Value,
    file: Rc<str>,
    line: usize,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Text(String),
    List(Vec<Node>),
    /// In the order of the file.
    Map(Vec<Node>),
}

/// Reads one document. Messages call it `file`.
pub fn parse(from: impl Read, file: &str) -> Result<Node> {
    let mut bytes = Vec::new();
    let unreadable = || format!("cannot read {file}");
    from.take(LARGEST.0 + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    ensure!(bytes.len() as u64 <= LARGEST.0, "{file} is larger than {LARGEST}");
    // An author's name in Latin-1 is no reason to refuse the file.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);

    let mut reader = TreeBuilder {
        parser: Parser::new_from_str(&text),
        file: file.into(),
        line: 1,
        anchors: HashMap::new(),
        nodes: 0,
        bytes: 0,
    };
    let document = reader.node(&"".into(), 0)?;
    if let Some(second) = reader.node(&"".into(), 0)?.filter(|node| !node.is_null()) {
        return Err(second.error("starts a second document"));
    }
    Ok(document.unwrap_or(Node { key: "".into(), value: Value::Null, file: reader.file, line: 1 }))
}

impl Node {
    /// `FILE:LINE: `key` COMPLAINT`
    pub fn error(&self, complaint: impl Display) -> Error {
        let Self { file, line, key, .. } = self;
        match &**key {
            "" => anyhow!("{file}:{line}: this {complaint}"),
            key => anyhow!("{file}:{line}: `{}` {complaint}", visible(key)),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// The entries of a map. A key with nothing after it counts as an empty map.
    pub fn entries(&self) -> Result<&[Node]> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            Value::Null => Ok(&[]),
            _ => Err(self.error("must hold lines of `key: value`")),
        }
    }

    /// The entry at `key`, if this is a map and the key has a value.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().ok()?.iter().find(|entry| *entry.key == *key && !entry.is_null())
    }

    /// An error for each entry of this map whose key is not `known`.
    pub fn unknown_keys(&self, known: &[&str]) -> Result<Vec<Error>> {
        let unknown = self.entries()?.iter().filter(|entry| !known.contains(&&*entry.key));
        Ok(unknown.map(|entry| entry.unknown_key(known)).collect())
    }

    /// The error for this entry, whose key is not one of the `known`.
    pub fn unknown_key(&self, known: &[&str]) -> Error {
        match probably_meant(&self.key, known.iter().copied()) {
            Some(meant) => self.error(format!("is not a known key; did you mean `{meant}`?")),
            None => self.error("is not a known key"),
        }
    }

    /// The items of a list. Any other value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            Value::Null => Ok(""),
            _ => Err(self.error("must be a single value")),
        }
    }

    /// The error for a value that is not what was `expected`.
    pub fn unexpected(&self, expected: &str) -> Error {
        match self.text() {
            Ok(text) => self.error(format!("is \"{}\": expected {expected}", visible(text))),
            Err(_) => self.error(format!("must be {expected}")),
        }
    }

    /// A finite number.
    pub fn number(&self) -> Result<f64> {
        let number = self.text().ok().and_then(|text| text.trim().replace('_', "").parse().ok());
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| self.unexpected("a number"))
    }

    /// What the text stands for, among some words and their meanings.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        if let Some((_, meaning)) = choices.iter().find(|(word, _)| *word == text) {
            return Ok(*meaning);
        }
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        Err(self.unexpected(&words.join(" or ")))
    }

    pub fn boolean(&self) -> Result<bool> {
        match &*self.text()?.to_lowercase() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(self.unexpected("true or false")),
        }
    }
}

struct TreeBuilder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    file: Rc<str>,
    line: usize,
    anchors: HashMap<usize, Node>,
    nodes: usize,
    bytes: usize,
}

impl TreeBuilder<'_> {
    /// The next node, or `None` at the end of the list, map or file.
    fn node(&mut self, key: &Rc<str>, depth: usize) -> Result<Option<Node>> {
        let file = self.file.clone();
        let (event, line) = loop {
            match self.parser.next() {
                None => return Ok(None),
                Some(Err(error)) => bail!("{file}:{}: {}", error.marker().line(), error.info()),
                Some(Ok((event, span))) if event.is_node() => break (event, span.start.line()),
                Some(Ok((Event::SequenceEnd { .. } | Event::MappingEnd { .. }, _))) => {
                    return Ok(None);
                }
                Some(Ok(_)) => {}
            }
        };
        self.line = line;
        self.count(event.scalar().map_or(0, |(text, _)| text.len()), depth)?;

        let value = match &event {
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. }
                if matches!(&**value, "" | "~" | "null" | "Null" | "NULL") =>
            {
                Value::Null
            }
            Event::Scalar { value, .. } => Value::Text(value.to_string()),
            Event::SequenceStart { .. } => {
                let mut items = Vec::new();
                while let Some(item) = self.node(key, depth + 1)? {
                    items.push(item);
                }
                Value::List(items)
            }
            Event::MappingStart { .. } => Value::Map(self.entries(depth + 1)?),
            _alias => {
                let anchored = event.alias_id().and_then(|id| self.anchors.get(&id)).cloned();
                let copy =
                    anchored.with_context(|| format!("{file}:{line}: an alias holds itself"))?;
                self.count_copy(&copy, depth)?;
                copy.value
            }
        };
        let node = Node { key: key.clone(), value, file, line };
        if let Some(id) = event.anchor_id() {
            self.count_copy(&node, depth)?;
            self.anchors.insert(id, node.clone());
        }
        Ok(Some(node))
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<Node>> {
        let mut entries = Vec::new();
        let mut keys = HashSet::new();
        while let Some(name) = self.node(&"".into(), depth)? {
            let key: Rc<str> = name.text()?.into();
            let Some(value) = self.node(&key, depth)? else { break };
            let entry = Node { line: name.line, ..value };
            ensure!(keys.insert(key), entry.error("is given twice"));
            entries.push(entry);
        }
        Ok(entries)
    }

    /// Counts one more node towards the limits.
    fn count(&mut self, bytes: usize, depth: usize) -> Result<()> {
        self.nodes += 1;
        self.bytes += bytes;
        let Self { file, line, .. } = self;
        ensure!(depth <= DEEPEST, "{file}:{line}: nested more than {DEEPEST} deep");
        ensure!(
            self.nodes <= MOST_NODES && self.bytes as u64 <= LARGEST.0,
            "{file}:{line}: over {MOST_NODES} values or {LARGEST}, counting what aliases repeat"
        );
        Ok(())
    }

    /// Counts all of a node again, since an anchor or an alias copies it.
    fn count_copy(&mut self, node: &Node, depth: usize) -> Result<()> {
        match &node.value {
            Value::Null => self.count(0, depth),
            Value::Text(text) => self.count(text.len(), depth),
            Value::List(nodes) | Value::Map(nodes) => {
                self.count(0, depth)?;
                nodes.iter().try_for_each(|node| self.count_copy(node, depth + 1))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        parse(text.as_bytes(), "a.yaml").unwrap_err().to_string()
    }

    #[test]
    fn values_keep_their_spelling_and_line_however_the_file_is_saved() {
        let plain = "# note\nlimits: &l\n  memory: 010\nagain: *l\nargs: [no, 1e-6, '']\nnone:\n";
        let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
        let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [plain.as_bytes(), windows.as_bytes(), &utf16] {
            let root = parse(bytes, "a.yaml").unwrap();
            let memory = root.get("again").unwrap().get("memory").unwrap();
            assert_eq!(memory.text().unwrap(), "010");
            assert_eq!(memory.error("is odd").to_string(), "a.yaml:3: `memory` is odd");
            let args = root.get("args").unwrap().items().iter().map(|arg| arg.text().unwrap());
            assert_eq!(Vec::from_iter(args), ["no", "1e-6", ""]);
            assert!(root.get("none").is_none());
        }
    }

    #[test]
    fn an_empty_file_is_an_empty_map() {
        for text in ["", "# nothing\n", "---\n"] {
            assert!(parse(text.as_bytes(), "a.yaml").unwrap().entries().unwrap().is_empty());
        }
    }

    #[test]
    fn what_is_ambiguous_or_broken_is_refused_with_its_line() {
        assert_eq!(refusal("a: 1\nb: 2\na: 3\n"), "a.yaml:3: `a` is given twice");
        assert_eq!(refusal("a: 1\n---\na: 2\n"), "a.yaml:3: this starts a second document");
        assert_eq!(refusal("a: &a [*a]\n"), "a.yaml:1: an alias holds itself");
        assert!(refusal("a: 1\nb: c: d\n").starts_with("a.yaml:2: "));
    }

    #[test]
    fn size_nesting_and_aliases_are_limited() {
        assert_eq!(refusal(&"#".repeat(17 << 20)), "a.yaml is larger than 16 MiB");
        assert_eq!(refusal(&"- ".repeat(100)), "a.yaml:1: nested more than 32 deep");
        let chain = |copies| -> String {
            let level = |n| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(copies));
            "k0: &k0 x\n".to_owned() + &String::from_iter((1..100).map(level))
        };
        assert!(refusal(&chain(1)).ends_with("nested more than 32 deep"));
        assert!(refusal(&chain(9)).ends_with("counting what aliases repeat"));
    }
}
