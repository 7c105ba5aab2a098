//! When an output counts as equal to the expected one.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    /// Tolerances are set only where [`Mode::has_tokens`].
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    pub arithmetic: Arithmetic,
    /// For [`Mode::AnyOrder`].
    pub separators: Separators,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Spacing is free at the end of a line and of the text.
    #[default]
    Lines,
    /// All spacing is free.
    Tokens,
    /// Byte for byte.
    Exact,
    /// Byte for byte, but for the style of line ends. Jutge's `std`.
    Text,
    /// Tokens, and the same bytes between them. Kattis's `space_change_sensitive`.
    SpacedTokens,
    /// As many lines, and the same tokens on each. Jutge's `epsilon`.
    LineTokens,
    /// The same items, each as often. Jutge's `elastic` and `elastic2`.
    AnyOrder,
}

impl Mode {
    /// Whether it compares token by token, and so can allow numbers a tolerance.
    pub fn has_tokens(self) -> bool {
        matches!(self, Self::Tokens | Self::SpacedTokens | Self::LineTokens)
    }

    /// Whether spacing counts at the end of a line and of the text.
    pub fn is_strict(self) -> bool {
        !matches!(self, Self::Lines | Self::Tokens | Self::LineTokens)
    }
}

/// How the error of a number is held against a tolerance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arithmetic {
    /// On the numbers as written.
    #[default]
    Exact,
    /// On the nearest doubles, as Kattis and Jutge do, so that the verdict is theirs.
    Double,
}

/// How a text is cut into items, and an item into parts that may come in any order too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Separators {
    /// Between items. Never empty.
    pub outer: String,
    /// Between the parts of an item. Empty if items have none.
    pub inner: String,
    /// Around the parts of an item.
    pub start: String,
    pub end: String,
}

impl Default for Separators {
    fn default() -> Self {
        let [outer, inner, start, end] = ["\n", "", "", ""].map(String::from);
        Self { outer, inner, start, end }
    }
}
