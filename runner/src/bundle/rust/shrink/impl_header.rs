//! Finds the `impl`s in an item's tokens, at any depth, and reads their headers.

use std::ops::Range;

use crate::bundle::rust::names::{OutlineNode, is_of_trait};
use crate::bundle::rust::syntax::items::{ItemKind, to_block};
use crate::bundle::rust::syntax::paths::{Path, References};
use crate::bundle::rust::syntax::tokens::{
    Token, TokenClass, angle_step, holds, starts_with, walk,
};

/// What stands before an `impl` that is a type, as in `-> impl Iterator`.
const BEFORE_A_TYPE: [&str; 8] = [":", "->", "&", "mut", "<", ",", "=", "const"];

/// The keywords that define what an `impl` can be of or for.
const TYPE_KEYWORDS: [&str; 4] = ["struct", "enum", "union", "trait"];

/// The start of an `impl`, such as `impl<T: Copy> Add<T> for Num where T: Eq`.
pub struct ImplHeader<'a> {
    /// Where the word `impl` is in the text.
    start: usize,
    /// `<T: Copy>`
    generics: &'a [Token<'a>],
    /// `Add<T> for Num`
    subject: &'a [Token<'a>],
    /// The tokens before it and from it on, in the block that it stands in.
    surroundings: [&'a [Token<'a>]; 2],
}

/// The `impl` that `node` is, and those inside it.
pub fn impls_in<'a>(node: &OutlineNode<'a>) -> Vec<ImplHeader<'a>> {
    let mut headers = Vec::new();
    walk(node.tokens, &mut |before, rest| {
        if rest[0].text != "impl" || before.last().is_some_and(comes_before_a_type) {
            return;
        }
        let whole = &rest[..to_block(rest)];
        let has_block = whole.last().is_some_and(|last| last.text == "{");
        // An `impl` that is a node may have given its block to its children, and in a macro the
        // block may be a variable.
        if has_block || node.kind == ItemKind::Impl || is_of_trait(whole) {
            headers.push(ImplHeader::new(whole, [before, rest]));
        }
    });
    headers
}

fn comes_before_a_type(token: &Token) -> bool {
    token.class == TokenClass::Lifetime || BEFORE_A_TYPE.contains(&token.text)
}

impl<'a> ImplHeader<'a> {
    fn new(whole: &'a [Token<'a>], surroundings: [&'a [Token<'a>]; 2]) -> Self {
        let after_keyword = &whole[1..];
        let (generics, rest) = after_keyword.split_at(generics_len(after_keyword));
        let end = rest.iter().position(|token| token.text == "where" || token.text == "{");
        let subject = &rest[..end.unwrap_or(rest.len())];
        ImplHeader { start: whole[0].start, generics, subject, surroundings }
    }

    /// Whether `node` is this very `impl`, and not something that holds or makes it.
    pub fn is_that_of(&self, node: &OutlineNode) -> bool {
        node.item.as_ref().is_some_and(|item| item.rest[0].start == self.start)
    }

    /// Whether it names a type or a trait that is defined in the same block.
    pub fn is_for_a_sibling(&self) -> bool {
        let mut pairs = self.surroundings.iter().flat_map(|tokens| tokens.windows(2));
        pairs.any(|pair| TYPE_KEYWORDS.contains(&pair[0].text) && self.names_bare(pair[1].text))
    }

    pub fn mentions(&self, name: &str) -> bool {
        holds(self.subject, &[name])
    }

    /// Whether it has `name` with no `::` in front.
    pub fn names_bare(&self, name: &str) -> bool {
        let is_qualified = |at: usize| at > 0 && self.subject[at - 1].text == "::";
        (0..self.subject.len()).any(|at| self.subject[at].text == name && !is_qualified(at))
    }

    /// As in `impl<$t>`.
    pub fn takes_generics_from_macro(&self) -> bool {
        self.generics.iter().any(|token| token.text.starts_with('$'))
    }

    /// The paths of the types and traits that a program must have for the `impl` to apply.
    pub fn required_paths(&self) -> Vec<Path<'a>> {
        let projections = projections(self.subject);
        let is_projected =
            |path: &Path| projections.iter().any(|range| range.contains(&path.head.start));
        let mut paths = References::of(self.subject).paths;
        paths.retain(|path| !self.has_parameter(path.segments[0]) && !is_projected(path));
        paths
    }

    fn has_parameter(&self, name: &str) -> bool {
        let mut pairs = self.generics.windows(2);
        pairs.any(|pair| ["<", ",", "const"].contains(&pair[0].text) && pair[1].text == name)
    }
}

/// The length of the `<…>` that `tokens` start with, or 0.
fn generics_len(tokens: &[Token]) -> usize {
    if !starts_with(tokens, &["<"]) {
        return 0;
    }
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        depth += angle_step(token);
        if depth == 0 {
            return index + 1;
        }
    }
    tokens.len()
}

/// Where the `<A as B>` of each `<A as B>::C` stands. A program may have that type under its own
/// name, without `A` or `B`.
fn projections(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut open = Vec::new();
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "<" => open.push(token.start),
            ">" => {
                if let Some(start) = open.pop()
                    && starts_with(&tokens[index + 1..], &["::"])
                {
                    found.push(start..token.end);
                }
            }
            _ => found.extend(projections(&token.inner)),
        }
    }
    found
}
