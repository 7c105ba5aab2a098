//! Shorthands for reading problem.xml, with errors that name the file and the line.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow};
use roxmltree::{Document, Node, ParsingOptions};

use crate::base::text::visible;

/// Elements and the texts between them.
const MOST_NODES: u32 = 400_000;

/// Messages call the text `file`.
pub fn parse<'a>(text: &'a str, file: &str) -> Result<Document<'a>> {
    // With no document type, no entity can repeat text or name another file.
    let options =
        ParsingOptions { allow_dtd: false, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options).map_err(|error| match error {
        roxmltree::Error::DtdDetected => anyhow!("{file}: a DOCTYPE is not supported"),
        roxmltree::Error::NodesLimitReached => {
            anyhow!("{file}: over {MOST_NODES} elements and texts")
        }
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            anyhow!("{file}:{}: the file ends too early", text.lines().count())
        }
        _ => anyhow!("{file}:{}: {}", error.pos().row, visible(error.to_string())),
    })
}

#[derive(Clone, Copy, PartialEq)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    file: &'a str,
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>, file: &'a str) -> Self {
        Self { node: document.root_element(), file }
    }

    /// `FILE:LINE: <name> COMPLAINT`
    pub fn error(self, complaint: impl Display) -> Error {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        let message = visible(format!("<{}> {complaint}", self.node.tag_name().name()));
        anyhow!("{}:{line}: {message}", self.file)
    }

    /// Every element at a path such as `tests/test`.
    pub fn all(self, path: &str) -> Vec<Self> {
        let mut found = vec![self.node];
        for name in path.split('/') {
            let children = found.iter().flat_map(Node::children);
            found = children.filter(|child| child.has_tag_name(name)).collect();
        }
        found.into_iter().map(|node| Self { node, ..self }).collect()
    }

    pub fn first(self, path: &str) -> Option<Self> {
        self.all(path).first().copied()
    }

    pub fn child(self, path: &str) -> Result<Self> {
        self.first(path).ok_or_else(|| self.error(format!("has no <{path}>")))
    }

    /// An attribute that is there and not empty.
    pub fn get(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn attribute(self, name: &str) -> Result<&'a str> {
        self.get(name).ok_or_else(|| self.error(format!("has no `{name}`")))
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// The names of its attributes and of its children.
    pub fn names_inside(self) -> impl Iterator<Item = &'a str> {
        let attributes = self.node.attributes().map(|attribute| attribute.name());
        let children = self.node.children().filter(Node::is_element);
        attributes.chain(children.map(|child| child.tag_name().name()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elements_have_their_text_attributes_and_line() {
        let text = "<?xml version='1.0'?>\n<a>\n<b c='1 &lt; 2' d=''/>\n<b> x&amp;y </b></a>";
        let document = parse(text, "p.xml").unwrap();
        let [first, second] = Element::root(&document, "p.xml").all("b")[..] else { panic!() };
        assert_eq!((first.get("c"), first.get("d"), second.text()), (Some("1 < 2"), None, "x&y"));
        assert_eq!(second.attribute("c").unwrap_err().to_string(), "p.xml:4: <b> has no `c`");
    }

    #[test]
    fn entities_endless_nesting_and_damage_are_refused() {
        let refusal = |text: &str| parse(text, "p.xml").unwrap_err().to_string();
        let entity = "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>";
        assert_eq!(refusal(entity), "p.xml: a DOCTYPE is not supported");
        assert_eq!(refusal(&"<a>".repeat(400_001)), "p.xml: over 400000 elements and texts");
        assert_eq!(refusal("<a>\n<b>\n"), "p.xml:2: the file ends too early");
        assert!(refusal("<a>\n<b></a>").starts_with("p.xml:2: "));
    }
}
