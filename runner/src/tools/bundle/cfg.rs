//! Decides the `cfg` conditions that depend on cargo: tests and features.
//!
//! The rest, such as `unix` or `ONLINE_JUDGE`, are left for the judge's compiler.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta};

use super::paths::is_punct;
use super::splice::Splice;

#[derive(Clone, Copy)]
pub struct Cfg<'a> {
    pub features: &'a BTreeSet<String>,
}

impl Cfg<'_> {
    /// Whether `attributes` mark a test, or something that is compiled out.
    pub fn disables(self, attributes: &[Attribute]) -> bool {
        attributes.iter().any(|attribute| {
            let is = |name| attribute.path().is_ident(name);
            is("test") || is("bench") || (is("cfg") && self.condition(attribute) == Some(false))
        })
    }

    /// Whether `attribute` is known to have no effect.
    pub fn is_idle(self, attribute: &Attribute) -> bool {
        let is = |name| attribute.path().is_ident(name);
        (is("cfg") && self.condition(attribute) == Some(true))
            || (is("cfg_attr") && self.condition(attribute) == Some(false))
    }

    /// Spells out each `feature = "…"` in a condition, as no feature is on outside cargo.
    pub fn settle_features(self, tokens: TokenStream, in_condition: bool, splice: &mut Splice) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                let name = tokens[..index].iter().rfind(|token| !is_punct(token, '!'));
                let opens =
                    matches!(name, Some(TokenTree::Ident(n)) if n == "cfg" || n == "cfg_attr");
                self.settle_features(group.stream(), in_condition || opens, splice);
            } else if in_condition
                && let Some(predicate @ [_, _, last]) = tokens.get(index..index + 3)
                && let Some(on) = self.feature(predicate)
            {
                let range = token.span().byte_range().start..last.span().byte_range().end;
                splice.replace(range, if on { "all()" } else { "any()" });
            }
        }
    }

    fn condition(self, attribute: &Attribute) -> Option<bool> {
        match &attribute.meta {
            Meta::List(list) => *self.list(list.tokens.clone()).first()?,
            _ => None,
        }
    }

    fn list(self, tokens: TokenStream) -> Vec<Option<bool>> {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let predicates = tokens.split(|token| is_punct(token, ',')).filter(|p| !p.is_empty());
        predicates.map(|predicate| self.evaluate(predicate)).collect()
    }

    /// `None` where only the judge can tell.
    fn evaluate(self, predicate: &[TokenTree]) -> Option<bool> {
        match predicate {
            [TokenTree::Ident(name)] => (name == "test" || name == "doctest").then_some(false),
            [TokenTree::Ident(name), TokenTree::Group(group)] => {
                let values = self.list(group.stream());
                let decisive = match name.to_string().as_str() {
                    "not" => return values.first()?.map(|value| !value),
                    "any" => true,
                    "all" => false,
                    _ => return None,
                };
                if values.contains(&Some(decisive)) {
                    return Some(decisive);
                }
                (!values.contains(&None)).then_some(!decisive)
            }
            _ => self.feature(predicate),
        }
    }

    fn feature(self, predicate: &[TokenTree]) -> Option<bool> {
        match predicate {
            [TokenTree::Ident(key), _, TokenTree::Literal(name)] if key == "feature" => {
                Some(self.features.contains(name.to_string().trim_matches('"')))
            }
            _ => None,
        }
    }
}

/// The outer attributes of any kind of item, statement, field or arm.
pub fn attributes(node: &impl ToTokens) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    leading.parse2(node.to_token_stream()).unwrap_or_default()
}
