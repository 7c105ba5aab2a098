//! A table of text, and its layout in a terminal.

use unicode_width::UnicodeWidthStr;

use super::console::BOLD;
use super::text::visible;

#[derive(Clone, Copy)]
pub enum Column {
    Text(&'static str),
    Number(&'static str),
}
use Column::{Number, Text};

impl Column {
    pub fn name(self) -> &'static str {
        let (Text(name) | Number(name)) = self;
        name
    }
}

pub struct Grid {
    pub title: String,
    pub columns: Vec<Column>,
    /// Safe to print.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new(title: &str, columns: &[Column], mut rows: Vec<Vec<String>>) -> Self {
        rows.iter_mut().flatten().for_each(|cell| *cell = visible(cell));
        Self { title: visible(title), columns: columns.into(), rows }
    }

    /// Aligned columns under the title; nothing at all if there are no rows.
    pub fn to_text(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let heading: Vec<_> = self.columns.iter().map(|column| column.name().to_owned()).collect();
        let lines = || [&heading].into_iter().chain(&self.rows);
        let widest = |index: usize| lines().map(|row| row[index].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..heading.len()).map(widest).collect();
        let mut text = if self.title.is_empty() {
            String::new()
        } else {
            format!("{BOLD}{}{BOLD:#}\n", self.title)
        };
        for row in lines() {
            let cells =
                row.iter().zip(&self.columns).zip(&widths).map(|((cell, column), &width)| {
                    let gap = " ".repeat(width - cell.width());
                    match column {
                        Text(_) => format!("{cell}{gap}"),
                        Number(_) => format!("{gap}{cell}"),
                    }
                });
            text += cells.collect::<Vec<_>>().join("  ").trim_end();
            text.push('\n');
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_after_a_combining_accent_or_a_wide_letter() {
        let rows = ["Pen\u{303}a", "李明"].map(|owner| vec![owner.to_owned(), "7".to_owned()]);
        let text = Grid::new("", &[Text("owner"), Number("n")], rows.into()).to_text();
        assert_eq!(text, "owner  n\nPen\u{303}a   7\n李明   7\n");
    }
}
