//! Drops what the solution cannot reach of its libraries.
//!
//! An item stays if kept code may name it, and a method if kept code has its name after any `.` or
//! `::`. What acts without being named stays too: an `impl` once all that its header names is kept,
//! an imported trait once one of its methods is named, and whatever speaks to the linker.

use std::collections::HashSet;

use anyhow::Result;

use super::impls::{self, Condition};
use crate::bundle::names::{Crates, Id, Outline, ROOT, Resolver};
use crate::bundle::syntax::items::Kind;
use crate::bundle::syntax::paths::{Path, Usage};
use crate::bundle::syntax::splice::Splice;
use crate::bundle::syntax::tokens::{holds, tokenize, walk};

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
    Ok(without_the_rest(text, &outline, &reach.kept))
}

/// Nodes to keep once a condition holds, and one of some members' names is seen, if any is given.
struct Rule<'a> {
    nodes: Vec<Id>,
    condition: Condition,
    members: Option<Vec<&'a str>>,
}

struct Reach<'a> {
    resolver: &'a Resolver<'a>,
    outline: &'a Outline<'a>,
    absent: &'a [&'a str],
    kept: Vec<bool>,
    /// Kept, but not yet searched for what they refer to.
    unread: Vec<Id>,
    members: HashSet<&'a str>,
    /// The modules in which kept code is expanded.
    entered: HashSet<Id>,
    waiting: Vec<Rule<'a>>,
}

impl<'a> Reach<'a> {
    /// Notes the ways in which a library's node may come to matter without a path to it.
    fn consider(&mut self, id: Id) {
        let (node, resolver) = (&self.outline[id], self.resolver);
        let parent = &self.outline[node.parent];
        let is_split =
            node.kind == Kind::Impl && node.tokens.last().is_some_and(|it| it.text != "{");
        if is_split || matches!(node.kind, Kind::Module | Kind::Import | Kind::Macro) {
            return;
        }
        let mut conditions = impls::conditions(resolver, id);
        let is_unknown = node.kind == Kind::Other && node.tokens.len() > 1;
        let is_guard =
            node.kind == Kind::Call && node.tokens.iter().any(|it| it.text == "compile_error");
        if is_unknown || is_guard || self.speaks_to_the_linker(id) {
            conditions.push(Condition::new());
        }
        // rustc links no library that nothing names.
        let library = Vec::from_iter(self.outline.ancestors(id).last());
        for mut condition in conditions {
            condition.push(library.clone());
            self.waiting.push(Rule { nodes: vec![id], condition, members: None });
        }
        if node.is_member() {
            let (condition, is_optional) = match parent.kind {
                Kind::Trait => (vec![vec![node.parent]], node.block().is_some()),
                _ => (impls::conditions(resolver, node.parent).concat(), true),
            };
            let members = node.name.filter(|_| is_optional).map(|name| vec![name]);
            self.waiting.push(Rule { nodes: vec![id], condition, members });
        }
    }

    fn speaks_to_the_linker(&self, id: Id) -> bool {
        let mut found = false;
        for part in self.resolver.expansion(id) {
            walk(self.outline[part].tokens, &mut |_, rest| {
                found |= rest[0].text == "global_asm"
                    || matches!(rest, [sign, content, ..]
                        if sign.text == "#" && holds(&content.inner, &LINKER_ATTRIBUTES));
            });
        }
        found
    }

    fn keep(&mut self, id: Id) {
        if !std::mem::replace(&mut self.kept[id], true) {
            self.unread.push(id);
            self.keep(self.outline[id].parent);
        }
    }

    fn finish(&mut self) {
        while !self.unread.is_empty() {
            while let Some(id) = self.unread.pop() {
                self.read(id);
            }
            let (kept, seen) = (&self.kept, &self.members);
            let due = self.waiting.extract_if(.., |rule| {
                rule.condition.iter().all(|any| any.iter().any(|&id| kept[id]))
                    && rule
                        .members
                        .as_ref()
                        .is_none_or(|all| all.iter().any(|it| seen.contains(it)))
            });
            let due: Vec<Id> = due.flat_map(|rule| rule.nodes).collect();
            due.into_iter().for_each(|id| self.keep(id));
        }
    }

    fn read(&mut self, id: Id) {
        let (outline, node) = (self.outline, &self.outline[id]);
        if let Some(import) = &node.import {
            return self.follow(node.module, &import.path);
        }
        // A macro's text means something only where it is called.
        if node.kind == Kind::Module || node.kind == Kind::Macro {
            return;
        }
        let expansion: Vec<_> =
            self.resolver.expansion(id).iter().map(|&id| &outline[id]).collect();
        // The imports in a macro count as those of its own module.
        let importers = expansion.iter().filter(|part| !part.references.imports.is_empty());
        let modules: HashSet<Id> = importers.chain([&node]).map(|part| part.module).collect();
        let mut paths = Vec::new();
        for part in &expansion {
            let references = &part.references;
            paths.extend(references.imports.iter().map(|it| &it.path).chain(&references.paths));
            self.members.extend(&references.members);
            references.unplaced.iter().for_each(|name| self.keep_named(name));
            // A trait must still have the methods that its `impl`s define.
            walk(part.tokens, &mut |_, rest| {
                if let [keyword, name, ..] = rest
                    && keyword.text == "fn"
                {
                    self.members.extend(name.name().filter(|&name| Some(name) != node.name));
                }
            });
        }
        for module in modules {
            self.enter(module);
            paths.iter().for_each(|path| self.follow(module, path));
        }
        // Where a macro joins names into paths, or nests a module, any of them may be meant.
        let is_puzzle = paths.iter().any(|path| path.unfinished)
            || expansion.iter().any(|part| holds(part.tokens, &["mod"]));
        if is_puzzle {
            let names =
                paths.iter().filter(|it| it.usage == Usage::Argument || it.segments[0] == "super");
            names.flat_map(|path| &path.segments).for_each(|name| self.keep_named(name));
        }
    }

    fn keep_named(&mut self, name: &str) {
        self.resolver.named(name).into_iter().for_each(|id| self.keep(id));
    }

    fn follow(&mut self, module: Id, path: &Path) {
        for found in self.resolver.resolve(module, path) {
            found.via.iter().chain(&found.target).for_each(|&id| self.keep(id));
            if let (None, Some(&last)) = (found.target, found.via.last())
                && self.outline[last].kind == Kind::Module
            {
                self.enter_from(last, module);
            }
        }
    }

    fn enter(&mut self, module: Id) {
        if self.entered.insert(module) {
            self.enter_from(module, module);
        }
    }

    /// Notes what `module` has in scope for `from` under names that the code need not spell: traits,
    /// and globs that cannot be seen into.
    fn enter_from(&mut self, module: Id, from: Id) {
        let (outline, resolver) = (self.outline, self.resolver);
        for (module, globs) in resolver.scope(module, from) {
            for &id in outline[module].children.iter().filter(|&&id| resolver.is_visible(id, from))
            {
                let is_glob = outline[id].kind == Kind::Import && outline[id].name.is_none();
                for &target in resolver.targets(id) {
                    let members = match (target, resolver.kind(target)) {
                        (None, _) if self.is_foreign_trait_or_glob(id) => None,
                        (_, Some(Kind::Type | Kind::Alias | Kind::Call)) if is_glob => None,
                        (Some(call), Some(Kind::Call)) if resolver.made[&call].widens_scope => None,
                        (Some(found), Some(Kind::Trait)) => {
                            outline[found].children.iter().map(|&id| outline[id].name).collect()
                        }
                        _ => continue,
                    };
                    let nodes = [&globs[..], &[id]].concat();
                    self.waiting.push(Rule { nodes, condition: Condition::new(), members });
                }
            }
        }
    }

    /// Whether an import from outside the bundle may be either, going by its spelling.
    fn is_foreign_trait_or_glob(&self, id: Id) -> bool {
        self.outline[id].import.as_ref().is_some_and(|import| {
            let segments = &import.path.segments;
            let is_capital = segments[segments.len() - 1].starts_with(char::is_uppercase);
            (is_capital || import.name.is_none_or(|name| name == "_"))
                && !self.absent.contains(&segments[0])
        })
    }
}

fn without_the_rest(text: &str, outline: &Outline, kept: &[bool]) -> String {
    // The pieces of text that hold a node, outermost first. The leaves of a `use` tree share some.
    let extents = |id: Id| {
        let lists = outline[id].import.iter().flat_map(|import| import.elements.clone());
        outline[id].item.as_ref().map(|item| [item.range()].into_iter().chain(lists))
    };
    let (stay, go): (Vec<Id>, Vec<Id>) = (ROOT..kept.len()).partition(|&id| kept[id]);
    let shared: HashSet<_> = stay.into_iter().filter_map(extents).flatten().collect();
    let mut splice = Splice::new(text);
    for id in go.into_iter().filter(|&id| kept[outline[id].parent]) {
        if let Some(range) = extents(id).and_then(|mut it| it.find(|it| !shared.contains(it))) {
            splice.remove(range);
        }
    }
    splice.finish()
}
