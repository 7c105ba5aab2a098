//! Finds where items and attributes start and end.

use std::ops::Range;

use super::tokens::{Token, TokenClass, angle_step, extent, holds, starts_with, walk};

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub tokens: &'a [Token<'a>],
}

impl<'a> Attribute<'a> {
    /// The attribute that `tokens` start with.
    pub fn at(tokens: &'a [Token<'a>]) -> Option<Self> {
        let forms = [&["#", "["][..], &["#", "!", "["]];
        let form = forms.into_iter().find(|form| starts_with(tokens, form))?;
        Some(Attribute { tokens: &tokens[..form.len()] })
    }

    pub fn is_inner(self) -> bool {
        self.tokens[1].text == "!"
    }

    fn is_macro_export(self) -> bool {
        holds(self.content(), &["macro_export"])
    }

    /// What lies between its square brackets.
    pub fn content(self) -> &'a [Token<'a>] {
        &self.tokens[self.tokens.len() - 1].inner
    }

    pub fn name(self) -> &'a str {
        self.content().first().map_or("", |token| token.text)
    }

    /// What lies between the brackets of `#[name(…)]`.
    pub fn arguments(self) -> &'a [Token<'a>] {
        self.content().get(1).map_or(&[], |group| &group.inner)
    }

    /// The text of `#[name = "…"]`.
    pub fn value(self) -> Option<String> {
        self.content().get(2)?.string()
    }

    pub fn range(self) -> Range<usize> {
        extent(self.tokens)
    }
}

/// The `#![…]` attributes that `tokens` start with.
pub fn inner_attributes<'a>(tokens: &'a [Token<'a>]) -> Vec<Attribute<'a>> {
    split_attributes(tokens, true).0
}

/// The inner or the outer attributes that `tokens` start with, and the tokens after them.
pub fn split_attributes<'a>(
    mut tokens: &'a [Token<'a>],
    are_inner: bool,
) -> (Vec<Attribute<'a>>, &'a [Token<'a>]) {
    let mut found = Vec::new();
    while let Some(attribute) = Attribute::at(tokens).filter(|it| it.is_inner() == are_inner) {
        tokens = &tokens[attribute.tokens.len()..];
        found.push(attribute);
    }
    (found, tokens)
}

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Module,
    /// `use` or `extern crate`.
    Import,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    Impl,
    /// A function, a constant or a static.
    Value,
    /// `macro_rules!`
    Macro,
    /// A macro's call or an `extern` block, either of which may define any number of things.
    Call,
    /// Anything else, up to the next semicolon.
    Other,
}

#[derive(Clone)]
pub struct Item<'a> {
    pub kind: ItemKind,
    /// All of it.
    pub tokens: &'a [Token<'a>],
    pub attributes: Vec<Attribute<'a>>,
    /// Whether it has any kind of `pub`.
    pub public: bool,
    /// Its tokens from the keyword on.
    pub rest: &'a [Token<'a>],
}

impl<'a> Item<'a> {
    /// The item that `tokens`, of which there is at least one, start with.
    pub fn at(tokens: &'a [Token<'a>]) -> Self {
        let (attributes, mut rest) = split_attributes(tokens, false);
        let public = starts_with(rest, &["pub"]);
        if starts_with(rest, &["pub", "("]) {
            rest = &rest[2..];
        } else if public {
            rest = &rest[1..];
        }
        while starts_with_qualifier(rest) {
            rest = &rest[1..];
        }
        let text = |index: usize| rest.get(index).map_or("", |token| token.text);
        let to_semicolon = rest.iter().position(|t| t.text == ";").map_or(rest.len(), |at| at + 1);
        let with_semicolon = |len: usize| len + usize::from(text(len) == ";");
        let path_len =
            rest.iter().take_while(|t| t.class == TokenClass::Word || t.text == "::").count();
        let (kind, len) = match (text(0), text(1)) {
            // A group is one token, so `macro_rules! name { … }` is four, and a module three.
            ("macro_rules", "!") => (ItemKind::Macro, with_semicolon(4)),
            ("use", _) | ("extern", "crate") => (ItemKind::Import, to_semicolon),
            ("mod", _) => (ItemKind::Module, 3),
            ("type", _) => (ItemKind::Alias, to_semicolon),
            ("const" | "static", _) => (ItemKind::Value, to_semicolon),
            ("fn", _) => (ItemKind::Value, to_block(rest)),
            ("struct" | "enum", _) => (ItemKind::Type, to_block(rest)),
            ("union", _) if path_len > 1 => (ItemKind::Type, to_block(rest)),
            ("trait", _) => (ItemKind::Trait, to_block(rest)),
            ("impl", _) => (ItemKind::Impl, to_block(rest)),
            ("extern", _) => (ItemKind::Call, to_block(rest)),
            _ if is_call(rest, path_len) => (ItemKind::Call, with_semicolon(path_len + 2)),
            _ => (ItemKind::Other, to_semicolon),
        };
        let len = len.min(rest.len());
        let tokens = &tokens[..tokens.len() - rest.len() + len];
        Item { kind, tokens, attributes, public, rest: &rest[..len] }
    }

    pub fn name_token(&self) -> Option<&'a Token<'a>> {
        match self.kind {
            ItemKind::Import | ItemKind::Impl | ItemKind::Call | ItemKind::Other => None,
            _ => self.rest.iter().skip(1).find(|token| !["!", "mut"].contains(&token.text)),
        }
    }

    pub fn name(&self) -> Option<&'a str> {
        self.name_token()?.name()
    }

    /// The braces that end it.
    pub fn block(&self) -> Option<&'a Token<'a>> {
        self.rest.last().filter(|token| token.text == "{")
    }

    pub fn attribute(&self, name: &str) -> Option<Attribute<'a>> {
        self.attributes.iter().copied().find(|attribute| attribute.name() == name)
    }

    pub fn is_exported_macro(&self) -> bool {
        self.kind == ItemKind::Macro && self.attributes.iter().any(|found| found.is_macro_export())
    }

    /// Its text, with its comments.
    pub fn range(&self) -> Range<usize> {
        self.tokens[0].lead..extent(self.tokens).end
    }
}

/// Whether a path of `len` tokens is a macro's that is being called, and no `if !(…)`.
fn is_call(tokens: &[Token], len: usize) -> bool {
    let is_path = tokens[..len].windows(2).all(|pair| pair[0].class != pair[1].class);
    len > 0 && is_path && starts_with(&tokens[len..], &["!"]) && tokens[0].text != "if"
}

/// Whether `tokens` start with something like the `unsafe` of `unsafe fn`.
fn starts_with_qualifier(tokens: &[Token]) -> bool {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let is_abi = |index: usize| text(index).starts_with('"');
    let keywords = ["async", "extern", "fn", "impl", "static", "trait", "unsafe"];
    match text(0) {
        "async" | "const" | "safe" | "unsafe" => keywords.contains(&text(1)),
        "extern" => text(1 + usize::from(is_abi(1))) == "fn",
        _ => is_abi(0) && text(1) == "fn",
    }
}

/// How many tokens an item takes that ends with a block or a semicolon.
pub fn to_block(tokens: &[Token]) -> usize {
    // Braces between angle brackets hold a constant.
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        depth += angle_step(token);
        if token.text == ";" || (token.text == "{" && depth <= 0) {
            return index + 1;
        }
    }
    tokens.len()
}

/// The items of a file, or of the block of a module, a trait or an `impl`.
pub fn items<'a>(tokens: &'a [Token<'a>]) -> Vec<Item<'a>> {
    let (_, mut rest) = split_attributes(tokens, true);
    let mut found = Vec::new();
    while !rest.is_empty() {
        let item = Item::at(rest);
        rest = &rest[item.tokens.len()..];
        found.push(item);
    }
    found
}

/// The rules of each exported macro that `tokens` define, at any depth.
pub fn exported_rules<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a Token<'a>> {
    let mut found = Vec::new();
    walk(tokens, &mut |_, rest| {
        if Attribute::at(rest).is_some_and(Attribute::is_macro_export)
            && let Item { kind: ItemKind::Macro, rest, .. } = Item::at(rest)
        {
            found.extend(rest.get(3));
        }
    });
    found
}

/// `mod name { … }`
pub struct Module<'a> {
    pub name: &'a str,
    pub block: &'a Token<'a>,
    pub item: Item<'a>,
}

/// The modules among `tokens` that have a block.
pub fn modules<'a>(tokens: &'a [Token<'a>]) -> Vec<Module<'a>> {
    let modules = items(tokens).into_iter().filter(|item| item.kind == ItemKind::Module);
    let with_block =
        |item: Item<'a>| Some(Module { name: item.name()?, block: item.block()?, item });
    modules.filter_map(with_block).collect()
}
