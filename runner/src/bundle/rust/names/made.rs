//! What the call of a macro may define, judged from its text and the macro's, without expanding it.

use std::collections::BTreeSet;

use super::outline::OutlineNode;
use crate::bundle::rust::syntax::items::to_block;
use crate::bundle::rust::syntax::paths::{PathUsage, is_plain_macro};
use crate::bundle::rust::syntax::tokens::{Token, TokenClass};

/// The keywords that come right before the name that they define.
const DEFINERS: [&str; 10] =
    ["as", "const", "enum", "fn", "mod", "static", "struct", "trait", "type", "union"];

#[derive(Default)]
pub struct MacroOutput<'a> {
    pub names: BTreeSet<&'a str>,
    pub has_macros: bool,
    /// Whether it may bring a trait, or names that are not listed, into scope.
    pub widens_scope: bool,
    /// Whether it calls a macro of a crate that is not in the text.
    pub is_opaque: bool,
    /// Whether a name is one of the macro's arguments.
    takes_names: bool,
}

impl<'a> MacroOutput<'a> {
    /// `expansion` is the call, and then the macros that it may reach.
    pub fn by(expansion: &[&'a OutlineNode<'a>]) -> Self {
        let mut made = MacroOutput::default();
        for item in expansion.iter().filter_map(|node| node.item.as_ref()) {
            // The first token is `macro_rules` or the start of the call, and defines nothing here.
            made.scan(&item.rest[1..]);
        }

        let call = expansion[0].references.paths.iter().find(|it| it.usage == PathUsage::MacroCall);
        let is_of_std = |name: &&str| is_plain_macro(name) || *name == "compile_error";
        made.is_opaque = expansion.len() == 1
            && call.is_some_and(|it| !it.segments.last().is_some_and(is_of_std));
        if made.takes_names || made.is_opaque {
            let paths = expansion.iter().flat_map(|node| &node.references.paths);
            let arguments = paths.filter(|path| path.usage == PathUsage::Argument);
            made.names.extend(arguments.flat_map(|path| &path.segments));
        }
        made
    }

    fn scan(&mut self, mut tokens: &'a [Token<'a>]) {
        while let [first, rest @ ..] = tokens {
            let name = rest.iter().find(|token| !["!", "mut", "ref"].contains(&token.text));
            self.has_macros |= first.text == "macro_rules";
            self.widens_scope |= first.text == "trait" || first.text == "use";
            if DEFINERS.contains(&first.text) || first.text == "macro_rules" {
                self.names.extend(name.and_then(Token::name));
                self.takes_names |= name.is_some_and(|name| name.class == TokenClass::Variable);
            }
            self.scan(&first.inner);
            // What these hold is not named from the module.
            let is_closed = ["fn", "impl", "trait"].contains(&first.text);
            tokens = &tokens[if is_closed { to_block(tokens) } else { 1 }..];
        }
    }
}
