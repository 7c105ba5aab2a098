//! Drops what the solution cannot reach of its libraries.
//!
//! An item stays if kept code may name it, and a method if kept code has its name after any `.` or
//! `::`. What acts without being named stays too: an `impl` once all that its header names is kept,
//! an imported trait once one of its methods is named, and whatever speaks to the linker.

use std::collections::HashSet;

use anyhow::Result;

use super::condition::Condition;
use super::impls;
use super::remove::only_kept;
use crate::bundle::rust::names::{Crates, NodeId, Outline, OutlineNode, Referent, Resolver};
use crate::bundle::rust::syntax::items::ItemKind;
use crate::bundle::rust::syntax::paths::{Path, PathUsage};
use crate::bundle::rust::syntax::tokens::{holds, pairs, tokenize};

const LINKER_ATTRIBUTES: [&str; 7] = [
    "export_name",
    "global_allocator",
    "link",
    "link_section",
    "no_mangle",
    "panic_handler",
    "used",
];

/// `libraries` are modules at the root of `text`. `absent` are crates that the judge lacks.
pub fn prune(text: &str, libraries: &[&str], absent: &[&str]) -> Result<String> {
    let tokens = tokenize(text)?;
    let outline = Outline::new(&tokens);
    let resolver = Resolver::new(&outline, Crates::new());
    let mut reach = Reach {
        resolver: &resolver,
        outline: &outline,
        absent,
        kept: vec![false; outline.nodes.len()],
        unread: Vec::new(),
        // `write!` calls it by name.
        members: HashSet::from(["write_fmt"]),
        entered: HashSet::new(),
        waiting: Vec::new(),
    };
    for (id, _) in outline.iter() {
        if outline.is_in_any(id, libraries) { reach.consider(id) } else { reach.keep(id) }
    }
    reach.finish();
    Ok(only_kept(text, &outline, &reach.kept))
}

/// Nodes that are to be kept once they come to matter.
struct KeepRule<'a> {
    nodes: Vec<NodeId>,
    condition: Condition,
    /// If there are any, kept code must also name one of these methods or constants.
    members: Option<Vec<&'a str>>,
}

impl KeepRule<'_> {
    fn is_due(&self, kept: &[bool], named_members: &HashSet<&str>) -> bool {
        let is_named = |names: &Vec<&str>| names.iter().any(|name| named_members.contains(name));
        self.condition.holds(kept) && self.members.as_ref().is_none_or(is_named)
    }
}

/// The search for all that the solution may reach.
struct Reach<'a> {
    resolver: &'a Resolver<'a>,
    outline: &'a Outline<'a>,
    absent: &'a [&'a str],
    kept: Vec<bool>,
    /// Kept, but not yet searched for what they refer to.
    unread: Vec<NodeId>,
    /// The names that kept code may use as a method's or an associated constant's.
    members: HashSet<&'a str>,
    /// The modules in which kept code is expanded.
    entered: HashSet<NodeId>,
    waiting: Vec<KeepRule<'a>>,
}

impl<'a> Reach<'a> {
    /// Notes the ways in which a library's node may come to matter without a path to it.
    fn consider(&mut self, id: NodeId) {
        let node = &self.outline[id];
        // An `impl` with no trait is kept for its members. The outline has made nodes of those, so
        // its own tokens end before the block.
        let has_members =
            node.kind == ItemKind::Impl && node.tokens.last().is_some_and(|last| last.text != "{");
        if has_members || matches!(node.kind, ItemKind::Module | ItemKind::Import | ItemKind::Macro)
        {
            return;
        }
        let mut conditions = impls::conditions(self.resolver, id);
        let is_unknown = node.kind == ItemKind::Other && node.tokens.len() > 1;
        let stops_the_build =
            node.kind == ItemKind::Call && node.tokens.iter().any(|it| it.text == "compile_error");
        if is_unknown || stops_the_build || self.speaks_to_the_linker(id) {
            conditions.push(Condition::always());
        }
        // None of that happens unless something names the library, as rustc links no other.
        let library = Vec::from_iter(self.outline.ancestors(id).last());
        for condition in conditions {
            let condition = condition.and_one_of(library.clone());
            self.waiting.push(KeepRule { nodes: vec![id], condition, members: None });
        }
        if node.is_member() {
            self.waiting.push(self.rule_for_member(id));
        }
    }

    fn rule_for_member(&self, id: NodeId) -> KeepRule<'a> {
        let node = &self.outline[id];
        let own_name = node.name.map(|name| vec![name]);
        if self.outline[node.parent].kind == ItemKind::Trait {
            // A member with no default must stay with its trait, whose `impl`s define it.
            let members = if node.block().is_some() { own_name } else { None };
            let condition = Condition::always().and_one_of(vec![node.parent]);
            return KeepRule { nodes: vec![id], condition, members };
        }
        let of_the_impl = impls::conditions(self.resolver, node.parent).into_iter();
        let condition = of_the_impl.fold(Condition::always(), Condition::and);
        KeepRule { nodes: vec![id], condition, members: own_name }
    }

    fn speaks_to_the_linker(&self, id: NodeId) -> bool {
        let parts = self.resolver.expansion(id).into_iter().map(|part| &self.outline[part]);
        parts.flat_map(|part| pairs(part.tokens)).any(|(first, next)| {
            first.text == "global_asm"
                || (first.text == "#" && holds(&next.inner, &LINKER_ATTRIBUTES))
        })
    }

    /// Keeps `id`, and all that holds it.
    fn keep(&mut self, id: NodeId) {
        if !self.kept[id] {
            self.kept[id] = true;
            self.unread.push(id);
            self.keep(self.outline[id].parent);
        }
    }

    /// Reads what is kept and applies the rules that fall due, until neither keeps anything new.
    fn finish(&mut self) {
        while !self.unread.is_empty() {
            while let Some(id) = self.unread.pop() {
                self.read(id);
            }
            let due = self.waiting.extract_if(.., |rule| rule.is_due(&self.kept, &self.members));
            let due: Vec<NodeId> = due.flat_map(|rule| rule.nodes).collect();
            for id in due {
                self.keep(id);
            }
        }
    }

    /// Keeps all that `id`, or a macro that it calls, may refer to.
    fn read(&mut self, id: NodeId) {
        let outline = self.outline;
        let node = &outline[id];
        if let Some(import) = &node.import {
            return self.follow(node.module, &import.path);
        }
        // A macro's text means something only where it is called.
        if node.kind == ItemKind::Module || node.kind == ItemKind::Macro {
            return;
        }
        let parts = Vec::from_iter(self.resolver.expansion(id).iter().map(|&id| &outline[id]));
        for part in &parts {
            self.note_names(part, node);
        }

        let paths = Vec::from_iter(parts.iter().flat_map(|part| part.references.all_paths()));
        // The imports in a macro count as those of its own module.
        let importers = parts.iter().filter(|part| !part.references.imports.is_empty());
        let modules: HashSet<NodeId> = importers.chain([&node]).map(|part| part.module).collect();
        for module in modules {
            self.enter(module);
            for path in &paths {
                self.follow(module, path);
            }
        }

        // Where a macro joins names into paths, or nests a module, a name may mean any namesake.
        let joins_paths = paths.iter().any(|path| path.unfinished);
        if joins_paths || parts.iter().any(|part| holds(part.tokens, &["mod"])) {
            let is_loose =
                |path: &Path| path.usage == PathUsage::Argument || path.segments[0] == "super";
            for name in paths.iter().filter(|it| is_loose(it)).flat_map(|path| &path.segments) {
                self.keep_named(name);
            }
        }
    }

    /// Notes the names in `part`, which is `node` or a macro that it calls, that start no path.
    fn note_names(&mut self, part: &'a OutlineNode<'a>, node: &OutlineNode) {
        self.members.extend(&part.references.members);
        for name in &part.references.unplaced {
            self.keep_named(name);
        }
        // A trait must still have the methods that its `impl`s define.
        for (keyword, name) in pairs(part.tokens) {
            if keyword.text == "fn" && name.name() != node.name {
                self.members.extend(name.name());
            }
        }
    }

    fn keep_named(&mut self, name: &str) {
        for id in self.resolver.named(name) {
            self.keep(id);
        }
    }

    /// Keeps what `path` may name in `module`, and the imports that lead there.
    fn follow(&mut self, module: NodeId, path: &Path) {
        for found in self.resolver.resolve(module, path) {
            for &id in found.via.iter().chain(&found.target) {
                self.keep(id);
            }
            // The last module on the way must have the name by a glob that cannot be seen into.
            if let (None, Some(&last)) = (found.target, found.via.last())
                && self.outline[last].kind == ItemKind::Module
            {
                self.enter_from(last, module);
            }
        }
    }

    fn enter(&mut self, module: NodeId) {
        if self.entered.insert(module) {
            self.enter_from(module, module);
        }
    }

    /// Notes what `module` has in scope for `from` under names that the code need not spell:
    /// traits, and globs that cannot be seen into.
    fn enter_from(&mut self, module: NodeId, from: NodeId) {
        let (outline, resolver) = (self.outline, self.resolver);
        for reached in resolver.scope(module, from) {
            let children = outline[reached.module].children.iter();
            for &id in children.filter(|&&id| resolver.is_visible(id, from)) {
                for &target in resolver.targets(id) {
                    self.waiting.extend(self.rule_for_unspelled(id, target, &reached.globs));
                }
            }
        }
    }

    /// The rule for the item or import `id`, which `globs` bring into scope, if the `target` that
    /// it leads to can be used without its name.
    fn rule_for_unspelled(
        &self,
        id: NodeId,
        target: Referent,
        globs: &[NodeId],
    ) -> Option<KeepRule<'a>> {
        let (outline, resolver) = (self.outline, self.resolver);
        let is_glob = outline[id].kind == ItemKind::Import && outline[id].name.is_none();
        let members = match (target, resolver.kind(target)) {
            (None, _) if self.is_foreign_trait_or_glob(id) => None,
            // `use Enum::*`
            (_, Some(ItemKind::Type | ItemKind::Alias | ItemKind::Call)) if is_glob => None,
            (Some(call), Some(ItemKind::Call)) if resolver.made[&call].widens_scope => None,
            // If a macro makes one of its members, the names are not known and it always stays.
            (Some(found), Some(ItemKind::Trait)) => {
                outline[found].children.iter().map(|&member| outline[member].name).collect()
            }
            _ => return None,
        };
        Some(KeepRule { nodes: [globs, &[id]].concat(), condition: Condition::always(), members })
    }

    /// Whether an import from outside the bundle may be either, going by its spelling.
    fn is_foreign_trait_or_glob(&self, id: NodeId) -> bool {
        self.outline[id].import.as_ref().is_some_and(|import| {
            let segments = &import.path.segments;
            let is_capital = segments[segments.len() - 1].starts_with(char::is_uppercase);
            (is_capital || import.name.is_none_or(|name| name == "_"))
                && !self.absent.contains(&segments[0])
        })
    }
}
