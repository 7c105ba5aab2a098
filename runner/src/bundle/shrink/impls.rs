//! Finds the `impl`s that an item may hold, which act without being named, and when they matter.
//!
//! An `impl` can apply only if the program has every type and trait in its header.

use std::ops::Range;

use crate::bundle::names::{Id, Node, Resolver, is_of_trait};
use crate::bundle::syntax::items::{Kind, to_block};
use crate::bundle::syntax::paths::{Path, References, Usage};
use crate::bundle::syntax::tokens::{Class, Token, holds, starts_with, walk};

/// What stands before an `impl` that is a type, as in `-> impl Iterator`.
const BEFORE_A_TYPE: [&str; 8] = [":", "->", "&", "mut", "<", ",", "=", "const"];

/// Holds if one item of each list is in the program. With no list, it always holds.
pub type Condition = Vec<Vec<Id>>;

/// The condition of each `impl` in `id`, or in the macros that it calls.
pub fn conditions(resolver: &Resolver, id: Id) -> Vec<Condition> {
    let outline = resolver.outline;
    let expansion = resolver.expansion(id);
    let mut conditions = Vec::new();
    if resolver.made.get(&id).is_some_and(|made| made.is_opaque) {
        conditions.push(any_own_type(resolver, &expansion));
    }
    for &part in &expansion {
        walk(outline[part].tokens, &mut |before, rest| {
            let is_item = rest[0].text == "impl"
                && before.last().is_none_or(|last| {
                    last.class != Class::Lifetime && !BEFORE_A_TYPE.contains(&last.text)
                });
            if !is_item {
                return;
            }
            let whole = &rest[..to_block(rest)];
            let has_body = whole.last().is_some_and(|last| last.text == "{") || is_of_trait(whole);
            let header = Header::of(whole);
            if !(has_body || outline[part].kind == Kind::Impl)
                || header.is_for_a_sibling(before, rest)
            {
                return;
            }
            let is_inside =
                outline[id].item.as_ref().is_none_or(|it| it.rest[0].start != rest[0].start);
            if is_inside && expansion.iter().any(|&part| header.may_be_rebound(&outline[part])) {
                return conditions.push(Condition::new());
            }
            let mut condition = header.condition(resolver, outline[id].module);
            if condition.is_empty() && expansion.len() > 1 {
                condition = any_own_type(resolver, &expansion);
            }
            conditions.push(condition);
        });
    }
    conditions
}

struct Header<'a> {
    /// The trait and the type.
    subject: &'a [Token<'a>],
    generics: &'a [Token<'a>],
}

impl<'a> Header<'a> {
    fn of(tokens: &'a [Token<'a>]) -> Self {
        let mut depth = 0;
        let generics = tokens[1..].iter().take_while(|token| {
            let was_inside = depth > 0;
            depth += i32::from(token.text == "<") - i32::from(token.text == ">");
            was_inside || depth > 0
        });
        let (generics, rest) = tokens[1..].split_at(generics.count());
        let subject = rest.split(|token| token.text == "where" || token.text == "{").next();
        Header { subject: subject.unwrap_or(rest), generics }
    }

    /// Whether it names a type or a trait that is defined beside it, and so comes and goes with it.
    fn is_for_a_sibling(&self, before: &[Token], rest: &[Token]) -> bool {
        let mut pairs = before.windows(2).chain(rest.windows(2));
        pairs.any(|pair| {
            ["struct", "enum", "union", "trait"].contains(&pair[0].text)
                && self.names_bare(pair[1].text)
        })
    }

    /// Whether the text of `around` may give a name in it another meaning than its module does.
    fn may_be_rebound(&self, around: &Node) -> bool {
        let is_used = |name: &str| holds(self.subject, &[name]);
        let has_open_generics = self.generics.iter().any(|token| token.text.starts_with('$'));
        let mut arguments = around.references.paths.iter().filter(|it| it.usage == Usage::Argument);
        let mut is_rebound = around.references.imports.iter().any(|it| it.name.is_none_or(is_used))
            || (has_open_generics && arguments.any(|it| it.bare().is_some_and(is_used)));
        walk(around.tokens, &mut |_, rest| {
            is_rebound |= rest[0].text == "mod"
                || (rest[0].text == "type"
                    && rest.get(1).is_some_and(|name| self.names_bare(name.text)));
        });
        is_rebound
    }

    fn names_bare(&self, name: &str) -> bool {
        let mut qualified = false;
        self.subject.iter().any(|token| {
            !std::mem::replace(&mut qualified, token.text == "::") && token.text == name
        })
    }

    fn condition(&self, resolver: &Resolver, module: Id) -> Condition {
        let is_parameter = |name| {
            let declares = |pair: &[Token]| {
                ["<", ",", "const"].contains(&pair[0].text) && pair[1].text == name
            };
            self.generics.windows(2).any(declares)
        };
        let paths = References::of(self.subject).paths.into_iter();
        let projections = projections(self.subject);
        let is_projected = |path: &Path| projections.iter().any(|it| it.contains(&path.head.start));
        let paths = paths.filter(|path| !is_parameter(path.segments[0]) && !is_projected(path));
        paths.filter_map(|path| own_type(resolver, module, &path).ok().flatten()).collect()
    }
}

/// Where each `<A as B>` stands. The program may have `<A as B>::C` without `A` or `B`.
fn projections(tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "<" => open.push(token.start),
            ">" => {
                let goes_on = starts_with(&tokens[index + 1..], &["::"]);
                found.extend(open.pop().filter(|_| goes_on).map(|start| start..token.end));
            }
            _ => found.extend(projections(&token.inner)),
        }
    }
    found
}

/// A type that the program may have under another name, so that nothing follows from this one.
struct Disguised;

/// The definitions of the type or trait that `path` names, if it surely is one of the bundle's.
fn own_type(resolver: &Resolver, module: Id, path: &Path) -> Result<Option<Vec<Id>>, Disguised> {
    let (mut own, mut is_foreign, mut is_made) = (Vec::new(), false, false);
    for found in resolver.resolve(module, path) {
        match resolver.kind(found.target) {
            Some(Kind::Type | Kind::Trait) => own.extend(found.target),
            Some(Kind::Alias) => return Err(Disguised),
            Some(Kind::Call) => is_made = true,
            None => is_foreign = true,
            Some(_) => {}
        }
    }
    if is_made && own.is_empty() {
        return Err(Disguised);
    }
    Ok(Some(own).filter(|own| !own.is_empty() && !is_foreign))
}

/// The condition of an `impl` whose header a macro fills in. Rust allows none without one of the
/// crate's own types or traits, and that must be named in the call or in the macros.
fn any_own_type(resolver: &Resolver, expansion: &[Id]) -> Condition {
    let outline = resolver.outline;
    let mut any = Vec::new();
    for references in expansion.iter().map(|&part| &outline[part].references) {
        if references.unplaced.iter().any(|name| !resolver.named(name).is_empty()) {
            return Vec::new();
        }
        for path in references.imports.iter().map(|it| &it.path).chain(&references.paths) {
            match own_type(resolver, outline[expansion[0]].module, path) {
                Ok(own) if !path.unfinished => any.extend(own.into_iter().flatten()),
                _ => return Vec::new(),
            }
        }
    }
    if any.is_empty() { Vec::new() } else { vec![any] }
}
