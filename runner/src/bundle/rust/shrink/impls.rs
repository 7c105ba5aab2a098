//! Says when a library's `impl`s matter to the program.
//!
//! No code names an `impl`, so the pruning cannot wait for a path to one. But
//! `impl Add<Big> for Num` can apply only in a program that has both `Big` and `Num`. So each
//! `impl` gets a [`Condition`]: the bundle's own types and traits that its header names.
//!
//! To drop an `impl` that matters could change the program silently, as with `Drop`. So a name
//! whose meaning is in any doubt adds no need, and an `impl` with no needs is always kept.

use super::condition::Condition;
use super::impl_header::{ImplHeader, impls_in};
use crate::bundle::rust::names::{NodeId, OutlineNode, Resolver};
use crate::bundle::rust::syntax::items::ItemKind;
use crate::bundle::rust::syntax::paths::{Path, PathUsage};
use crate::bundle::rust::syntax::tokens::{holds, pairs};

/// A condition for each `impl` that the item `id` is, holds, or makes by calling macros. The item
/// matters if any of them holds.
pub fn conditions(resolver: &Resolver, id: NodeId) -> Vec<Condition> {
    let holder = Holder { resolver, item: &resolver.outline[id], parts: resolver.expansion(id) };
    let mut conditions = Vec::new();
    // A macro of a crate that is not in the text may make any `impl`.
    if resolver.made.get(&id).is_some_and(|made| made.is_opaque) {
        conditions.push(holder.needs_any_mentioned_type());
    }
    for part in holder.parts() {
        for header in impls_in(part) {
            // An `impl` for a type that is defined in the same block comes and goes with the block.
            if !header.is_for_a_sibling() {
                conditions.push(holder.condition_of(&header));
            }
        }
    }
    conditions
}

/// An item, with the macros that it calls.
struct Holder<'a> {
    resolver: &'a Resolver<'a>,
    item: &'a OutlineNode<'a>,
    /// The item itself, and then the macros.
    parts: Vec<NodeId>,
}

/// What a path in a header stands for.
enum PathMeaning {
    /// Surely a type or a trait of the bundle, with these definitions.
    Own(Vec<NodeId>),
    /// An alias or a name that a macro makes. The program may have that type by another name.
    Disguised,
    /// What is not a type, or may be one of std's or of the judge's crates.
    Other,
}

impl<'a> Holder<'a> {
    fn parts(&self) -> impl Iterator<Item = &'a OutlineNode<'a>> {
        self.parts.iter().map(|&part| &self.resolver.outline[part])
    }

    fn condition_of(&self, header: &ImplHeader) -> Condition {
        // The names are looked up in the item's module. Deeper in the item they may mean other
        // things.
        let is_nested = !header.is_that_of(self.item);
        if is_nested && self.parts().any(|part| may_rebind_names(part, header)) {
            return Condition::always();
        }
        let mut condition = Condition::always();
        for path in header.required_paths() {
            if let PathMeaning::Own(definitions) = self.meaning(&path) {
                condition = condition.and_one_of(definitions);
            }
        }
        let calls_macros = self.parts.len() > 1;
        if condition.is_always() && calls_macros {
            return self.needs_any_mentioned_type();
        }
        condition
    }

    /// The condition of an `impl` whose header a macro fills in, such as `impl $name for $type`.
    ///
    /// Rust allows no `impl` without one of the crate's own types or traits, and that one must be
    /// mentioned in the call or in the macros.
    fn needs_any_mentioned_type(&self) -> Condition {
        let mut mentioned = Vec::new();
        for part in self.parts() {
            let references = &part.references;
            // The `Name` of `$module::Name` could be any of the items that have this name.
            if references.unplaced.iter().any(|name| !self.resolver.named(name).is_empty()) {
                return Condition::always();
            }
            for path in references.all_paths() {
                match self.meaning(path) {
                    _ if path.unfinished => return Condition::always(),
                    PathMeaning::Disguised => return Condition::always(),
                    PathMeaning::Own(definitions) => mentioned.extend(definitions),
                    PathMeaning::Other => {}
                }
            }
        }
        if mentioned.is_empty() {
            return Condition::always();
        }
        Condition::always().and_one_of(mentioned)
    }

    fn meaning(&self, path: &Path) -> PathMeaning {
        let mut definitions = Vec::new();
        let mut may_be_foreign = false;
        let mut may_be_made_by_macro = false;
        for found in self.resolver.resolve(self.item.module, path) {
            match self.resolver.kind(found.target) {
                Some(ItemKind::Type | ItemKind::Trait) => definitions.extend(found.target),
                Some(ItemKind::Alias) => return PathMeaning::Disguised,
                Some(ItemKind::Call) => may_be_made_by_macro = true,
                Some(_) => {}
                None => may_be_foreign = true,
            }
        }
        if definitions.is_empty() && may_be_made_by_macro {
            PathMeaning::Disguised
        } else if definitions.is_empty() || may_be_foreign {
            PathMeaning::Other
        } else {
            PathMeaning::Own(definitions)
        }
    }
}

/// Whether the text of `part` may give a name in `header` another meaning than its module does.
fn may_rebind_names(part: &OutlineNode, header: &ImplHeader) -> bool {
    let references = &part.references;
    // `use other::Name;` or `use other::*;`
    let is_imported = (references.imports.iter())
        .any(|import| import.name.is_none_or(|name| header.mentions(name)));
    // `type Name = Other;`
    let is_aliased = pairs(part.tokens)
        .any(|(keyword, name)| keyword.text == "type" && header.names_bare(name.text));
    // `impl<$t> Trait for Name`, in a macro that is called with `Name`.
    let mut arguments = references.paths.iter().filter(|path| path.usage == PathUsage::Argument);
    let is_parameter = header.takes_generics_from_macro()
        && arguments.any(|path| path.bare().is_some_and(|name| header.mentions(name)));
    let has_own_module = holds(part.tokens, &["mod"]);
    is_imported || is_aliased || is_parameter || has_own_module
}
