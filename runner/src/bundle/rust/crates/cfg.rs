//! Decides the `cfg` conditions that depend on cargo: tests, features and build scripts.
//!
//! The rest, such as `unix` or `ONLINE_JUDGE`, are left for the judge's compiler.

use std::collections::BTreeSet;

use crate::bundle::rust::syntax::items::{
    Attribute, Item, ItemKind, exported_rules, split_attributes,
};
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::{Token, elements, extent, starts_with, walk};

/// Conditions that hold in no build for a judge.
const NEVER: [&str; 3] = ["doc", "doctest", "test"];

pub struct Cfg {
    /// What cargo turned on, as `--cfg` spells it.
    pub options: BTreeSet<String>,
}

impl Cfg {
    /// Whether `attributes` mark a test, or something that is compiled out.
    pub fn disables(&self, attributes: &[Attribute]) -> bool {
        attributes.iter().any(|attribute| match attribute.name() {
            "cfg" => self.condition(*attribute) == Some(false),
            name => name == "test" || name == "bench",
        })
    }

    /// Removes what is compiled out, and spells out the conditions of the rest.
    ///
    /// An exported macro is left alone: its conditions are those of the crate that calls it.
    pub fn apply<'a>(&self, mut tokens: &'a [Token<'a>], splice: &mut Splice) {
        while let Some(first) = tokens.first() {
            let inner = Attribute::at(tokens).is_some_and(Attribute::is_inner);
            let (found, rest) = split_attributes(tokens, inner);
            if !inner
                && self.disables(&found)
                && let Some(len) = element_len(tokens)
            {
                splice.remove(first.lead..tokens[len - 1].end);
                tokens = &tokens[len..];
                continue;
            }
            for &attribute in &found {
                self.simplify(attribute, splice);
            }
            // `macro_rules ! name {…}` and `name ! (…)`, where a group is one token.
            const DEFINITION_LEN: usize = 4;
            const CALL_LEN: usize = 3;
            // What a macro makes of its tokens is unknown, so none of them is removed.
            let len = match rest {
                _ if starts_with(rest, &["macro_rules", "!"]) => {
                    if !Item::at(tokens).is_exported_macro() {
                        self.spell_all(&rest[..rest.len().min(DEFINITION_LEN)], splice);
                    }
                    DEFINITION_LEN
                }
                [name, bang, _, ..] if is_call(name, bang) => {
                    self.spell_all(&rest[..CALL_LEN], splice);
                    CALL_LEN
                }
                // The attributes are done, and what they stand on is read next.
                _ if !found.is_empty() => 0,
                _ => {
                    self.apply(&first.inner, splice);
                    1
                }
            };
            tokens = &rest[len.min(rest.len())..];
        }
    }

    /// Spells out each condition in `tokens`, as none of cargo's options is on at the judge.
    pub fn spell_all<'a>(&self, tokens: &'a [Token<'a>], splice: &mut Splice) {
        let exported = exported_rules(tokens);
        walk(tokens, &mut |before, rest| {
            if exported.iter().any(|rules| rules.range().contains(&rest[0].start)) {
                return;
            }
            let name = before.iter().rfind(|token| token.text != "!").map(|token| token.text);
            if let Some("cfg" | "cfg_attr") = name {
                self.spell(&rest[0].inner, splice);
            }
        });
    }

    /// Writes `all()`, which is true, or `any()`, which is false, for each of cargo's options.
    fn spell<'a>(&self, predicates: &'a [Token<'a>], splice: &mut Splice) {
        for predicate in elements(predicates) {
            match self.option(predicate) {
                Some(on) => splice.replace(extent(predicate), if on { "all()" } else { "any()" }),
                None => {
                    for token in predicate {
                        self.spell(&token.inner, splice);
                    }
                }
            }
        }
    }

    fn simplify(&self, attribute: Attribute, splice: &mut Splice) {
        match (attribute.name(), self.condition(attribute)) {
            ("cfg", Some(true)) | ("cfg_attr", Some(false)) => splice.remove(attribute.range()),
            ("cfg_attr", Some(true)) => {
                let sign = if attribute.is_inner() { "#!" } else { "#" };
                let each = elements(attribute.arguments()).skip(1);
                let each: Vec<String> =
                    each.map(|it| format!("{sign}[{}]", splice.original(extent(it)))).collect();
                splice.replace(attribute.range(), each.join(" "));
            }
            _ => self.spell_all(attribute.content(), splice),
        }
    }

    fn condition(&self, attribute: Attribute) -> Option<bool> {
        self.evaluate(elements(attribute.arguments()).next()?)
    }

    /// `None` where only the judge can tell.
    fn evaluate<'a>(&self, predicate: &'a [Token<'a>]) -> Option<bool> {
        match predicate {
            [name] if NEVER.contains(&name.text) => Some(false),
            [name, group] => {
                let values: Vec<_> = elements(&group.inner).map(|it| self.evaluate(it)).collect();
                // One true part decides `any`, and one false part decides `all`.
                let decisive = match name.text {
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
            _ => self.option(predicate),
        }
    }

    /// Whether `predicate` is on, if it is a feature or something that a build script has set.
    fn option(&self, predicate: &[Token]) -> Option<bool> {
        let option = match predicate {
            [name] => name.text.to_owned(),
            [key, _, value] => format!("{}=\"{}\"", key.text, value.string()?),
            _ => return None,
        };
        let is_on = self.options.contains(&option);
        (is_on || predicate[0].text == "feature").then_some(is_on)
    }
}

fn is_call(name: &Token, bang: &Token) -> bool {
    name.name().is_some() && bang.text == "!" && name.end == bang.start
}

/// The length of the item, statement, field or arm that `tokens` start with, where it is plain.
fn element_len<'a>(tokens: &'a [Token<'a>]) -> Option<usize> {
    let item = Item::at(tokens);
    // A call may be the start of a longer expression.
    let is_whole = item.kind != ItemKind::Call || matches!(item.rest.last()?.text, ";" | "{");
    if starts_with(item.rest, &["let"]) || (item.kind != ItemKind::Other && is_whole) {
        return Some(item.tokens.len());
    }
    let end = tokens.iter().position(|token| [",", ";", "{", "<", "|"].contains(&token.text));
    match end.map(|at| (at, tokens[at].text)) {
        Some((at, ",")) => Some(at),
        Some((at, ";")) => Some(at + 1),
        Some(_) => None,
        None => Some(tokens.len()),
    }
}
