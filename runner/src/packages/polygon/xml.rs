//! An XML file as a tree whose every element knows its file and line.
//!
//! A document type is refused, so no entity can repeat text or name another file.

use std::fmt::Display;
use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::base::text::visible;

const DEEPEST: usize = 32;
const MOST_ELEMENTS: usize = 200_000;

#[derive(Debug)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    text: String,
    file: Rc<str>,
    line: usize,
}

/// Reads the root element. Messages call the text `file`.
pub fn parse(text: &str, file: &str) -> Result<Element> {
    let (mut reader, file) = (Reader::from_str(text), Rc::from(file));
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let (mut line, mut counted, mut elements) = (1, 0, 0);
    loop {
        let position = reader.buffer_position() as usize;
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let mut step = || {
            let content = match reader.read_event()? {
                Event::Start(start) => {
                    elements += 1;
                    ensure!(open.len() < DEEPEST, "nested more than {DEEPEST} deep");
                    ensure!(elements <= MOST_ELEMENTS, "more than {MOST_ELEMENTS} elements");
                    open.push(Element::new(&start, &file, line)?);
                    return Ok(None);
                }
                Event::End(_) => {
                    let element = open.pop().context("this closes nothing")?;
                    let Some(parent) = open.last_mut() else { return Ok(Some(element)) };
                    parent.children.push(element);
                    return Ok(None);
                }
                Event::Text(text) => text.to_string(),
                Event::CData(text) => text.to_string(),
                Event::GeneralRef(name) => escape::unescape(&format!("&{};", &*name))?.into_owned(),
                Event::DocType(_) => bail!("a DOCTYPE is not supported"),
                Event::Eof => bail!("the file ends too early"),
                _ => return Ok(None),
            };
            if let Some(element) = open.last_mut() {
                element.text += &content;
            }
            Ok(None)
        };
        let cause = |error: Error| anyhow!("{file}:{line}: {}", visible(error.to_string()));
        if let Some(root) = step().map_err(cause)? {
            return Ok(root);
        }
    }
}

impl Element {
    fn new(start: &BytesStart, file: &Rc<str>, line: usize) -> Result<Self> {
        let attributes = start.attributes().map(|attribute| {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            Ok((attribute.key.0.to_owned(), value.into_owned()))
        });
        Ok(Self {
            name: start.name().0.to_owned(),
            attributes: attributes.collect::<Result<_>>()?,
            children: Vec::new(),
            text: String::new(),
            file: file.clone(),
            line,
        })
    }

    /// `FILE:LINE: <name> COMPLAINT`
    pub fn error(&self, complaint: impl Display) -> Error {
        let message = visible(format!("<{}> {complaint}", self.name));
        anyhow!("{}:{}: {message}", self.file, self.line)
    }

    /// Every element at a path such as `tests/test`.
    pub fn all(&self, path: &str) -> Vec<&Element> {
        path.split('/').fold(vec![self], |found, name| {
            let children = found.into_iter().flat_map(|element| &element.children);
            children.filter(|child| child.name == name).collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Element> {
        self.all(path).first().copied()
    }

    pub fn child(&self, path: &str) -> Result<&Element> {
        self.first(path).ok_or_else(|| self.error(format!("has no <{path}>")))
    }

    /// An attribute that is there and not empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    pub fn attribute(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| self.error(format!("has no `{name}`")))
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elements_have_their_text_attributes_and_line() {
        let text = "<?xml version='1.0'?>\n<a>\n<b c='1 &lt; 2' d=''/>\n<b> x&amp;y </b></a>";
        let root = parse(text, "p.xml").unwrap();
        let [first, second] = root.all("b")[..] else { panic!() };
        assert_eq!((first.get("c"), first.get("d"), second.text()), (Some("1 < 2"), None, "x&y"));
        assert_eq!(second.attribute("c").unwrap_err().to_string(), "p.xml:4: <b> has no `c`");
    }

    #[test]
    fn entities_depth_and_damage_are_refused() {
        let refusal = |text: &str| parse(text, "p.xml").unwrap_err().to_string();
        let entity = "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>";
        assert_eq!(refusal(entity), "p.xml:1: a DOCTYPE is not supported");
        assert_eq!(refusal(&"<a>".repeat(99)), "p.xml:1: nested more than 32 deep");
        assert_eq!(refusal("<a>\n<b>\n"), "p.xml:3: the file ends too early");
        assert!(refusal("<a>\n<b></a>").starts_with("p.xml:2: "));
    }
}
