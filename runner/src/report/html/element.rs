//! Builds HTML in which everything is escaped but the names that the source code itself gives.

use std::fmt::{self, Display, Write};

pub struct Element {
    name: &'static str,
    classes: String,
    attributes: String,
    content: String,
}

/// `tag("td.number.bad")` is a `td` of the classes `number` and `bad`.
pub fn tag(selector: &'static str) -> Element {
    let (name, classes) = selector.split_once('.').unwrap_or((selector, ""));
    // A parser drops the line end that follows `<pre>`, which must not be the text's own.
    let content = if name == "pre" { "\n" } else { "" }.to_owned();
    Element { name, classes: classes.replace('.', " "), attributes: String::new(), content }
}

impl Element {
    pub fn class(mut self, class: &'static str) -> Self {
        self.classes = [&*self.classes, class].join(" ").trim().to_owned();
        self
    }

    pub fn attribute(mut self, name: &'static str, value: impl Display) -> Self {
        let _ = write!(self.attributes, " {name}=\"{}\"", escaped(&value.to_string()));
        self
    }

    /// An attribute such as `open`, which is true by being there.
    pub fn flag(self, name: &'static str, is_set: bool) -> Self {
        if is_set { self.attribute(name, "") } else { self }
    }

    pub fn text(mut self, text: impl Display) -> Self {
        self.content += &escaped(&text.to_string());
        self
    }

    /// For a style sheet or a script, which only the source code can give.
    pub fn code(mut self, code: &'static str) -> Self {
        self.content += code;
        self
    }

    pub fn child(mut self, child: Self) -> Self {
        let _ = write!(self.content, "{child}");
        self
    }

    pub fn children(self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().fold(self, Self::child)
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, classes, attributes, content } = self;
        write!(f, "<{name}")?;
        if !classes.is_empty() {
            write!(f, " class=\"{classes}\"")?;
        }
        match *name {
            "meta" => write!(f, "{attributes}>"),
            _ => write!(f, "{attributes}>{content}</{name}>"),
        }
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_attributes_cannot_become_markup() {
        let link = tag("a.note").class("bad").attribute("title", "\"><b>").text("</a>&lt;");
        assert_eq!(
            tag("p").flag("hidden", true).flag("inert", false).child(link).to_string(),
            r#"<p hidden=""><a class="note bad" title="&quot;&gt;&lt;b&gt;">&lt;/a&gt;&amp;lt;</a></p>"#
        );
    }
}
