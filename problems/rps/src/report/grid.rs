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

    /// Pads a cell to `width` columns of a terminal, which `format!` would count in characters.
    fn align(self, cell: &str, width: usize) -> String {
        let gap = " ".repeat(width - cell.width());
        match self {
            Text(_) => format!("{cell}{gap}"),
            Number(_) => format!("{gap}{cell}"),
        }
    }
}

pub struct Grid {
    /// Safe to show, as the rows are.
    pub title: String,
    pub columns: Vec<Column>,
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new(title: &str, columns: impl IntoIterator<Item = Column>) -> Self {
        Self { title: visible(title), columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    /// Adds a row, with a cell for each column.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| visible(cell.as_ref())).collect());
    }

    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// Aligned columns under the title; nothing at all if there are no rows.
    pub fn to_text(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let heading: Vec<_> = self.columns.iter().map(|column| column.name().to_owned()).collect();
        let lines: Vec<_> = [&heading].into_iter().chain(&self.rows).collect();
        let widest = |index: usize| lines.iter().map(|row| row[index].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..heading.len()).map(widest).collect();

        let mut text = String::new();
        if !self.title.is_empty() {
            text += &format!("{BOLD}{}{BOLD:#}\n", self.title);
        }
        for row in lines {
            let cells = (0..row.len()).map(|at| self.columns[at].align(&row[at], widths[at]));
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
        let mut grid = Grid::new("", [Text("owner"), Number("n")]);
        grid.push(["Pen\u{303}a", "7"]);
        grid.push(["李明", "7"]);
        assert_eq!(grid.to_text(), "owner  n\nPen\u{303}a   7\n李明   7\n");
    }
}
