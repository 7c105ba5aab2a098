//! Finds what a path may name.
//!
//! It gives every candidate: it decides no condition, and lets no name hide another. So what it
//! does not give is surely not meant.

use std::collections::HashMap;

use super::made::MacroOutput;
use super::outline::{NodeId, Outline, ROOT};
use crate::bundle::rust::syntax::items::ItemKind;
use crate::bundle::rust::syntax::paths::{Path, PathUsage};

/// An item, or `None` for one of std or of another crate that is not in the text.
pub type Referent = Option<NodeId>;

/// No real chain of imports is longer.
const MAX_ROUNDS: usize = 32;

/// The crates of a text, by their root modules, with the crates that each can name.
/// A text that is one crate needs none.
pub type Crates<'a> = HashMap<NodeId, HashMap<&'a str, Referent>>;

/// What a path may name, with the imports and modules that lead there.
#[derive(Clone)]
pub struct Found {
    pub target: Referent,
    pub via: Vec<NodeId>,
}

/// A module whose names another has in scope, with the glob imports that lead there.
#[derive(Clone)]
pub struct Reached {
    pub module: NodeId,
    pub globs: Vec<NodeId>,
}

pub struct Resolver<'a> {
    pub outline: &'a Outline<'a>,
    crates: Crates<'a>,
    /// For each name, what each module calls by it.
    bindings: HashMap<&'a str, HashMap<NodeId, Vec<NodeId>>>,
    /// The `use …::*` of each module.
    globs: HashMap<NodeId, Vec<NodeId>>,
    /// The macros and their makers, by name. Their scope goes by the text, not by modules.
    macros: HashMap<&'a str, Vec<NodeId>>,
    /// What each import leads to in the end. Any other node leads to itself.
    targets: Vec<Vec<Referent>>,
    /// What each call of a macro may define.
    pub made: HashMap<NodeId, MacroOutput<'a>>,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline<'a>, crates: Crates<'a>) -> Self {
        let targets = outline.iter().map(|(id, node)| match node.kind {
            ItemKind::Import => Vec::new(),
            _ => vec![Some(id)],
        });
        let mut resolver = Resolver {
            outline,
            crates,
            bindings: HashMap::new(),
            globs: HashMap::new(),
            macros: HashMap::new(),
            targets: targets.collect(),
            made: HashMap::new(),
        };
        for id in 1..outline.nodes.len() {
            resolver.bind(id);
        }
        // Imports lead to the macros that are called, and may lead on to what those calls define.
        resolver.follow_imports();
        for (id, node) in outline.iter() {
            if node.kind == ItemKind::Call && !node.is_member() {
                resolver.bind_made_by(id);
            }
        }
        resolver.follow_imports();
        resolver
    }

    fn bind(&mut self, id: NodeId) {
        let node = &self.outline[id];
        if node.is_member() || self.crates.contains_key(&id) {
            return;
        }
        match (node.kind, node.name) {
            (ItemKind::Import, None) => self.globs.entry(node.module).or_default().push(id),
            (ItemKind::Macro, Some(name)) => {
                self.macros.entry(name).or_default().push(id);
                if node.is_exported_macro() {
                    self.bind_in(self.root_of(id), name, id);
                }
            }
            (_, Some(name)) => self.bind_in(node.module, name, id),
            (_, None) => {}
        }
    }

    /// Lets `call` stand for each name that it may define.
    fn bind_made_by(&mut self, call: NodeId) {
        let outline = self.outline;
        let made =
            MacroOutput::by(&Vec::from_iter(self.expansion(call).iter().map(|&id| &outline[id])));
        for &name in &made.names {
            self.bind_in(outline[call].module, name, call);
            if made.has_macros {
                self.macros.entry(name).or_default().push(call);
            }
        }
        self.made.insert(call, made);
    }

    fn bind_in(&mut self, module: NodeId, name: &'a str, id: NodeId) {
        self.bindings.entry(name).or_default().entry(module).or_default().push(id);
    }

    /// Resolves every import by the others, until none changes.
    fn follow_imports(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let mut changed = false;
            for (id, node) in self.outline.iter() {
                let Some(import) = &node.import else { continue };
                // An import does not lead through itself, as `use name::name` would.
                let old = std::mem::take(&mut self.targets[id]);
                let found = self.resolve(node.module, &import.path);
                let mut targets: Vec<Referent> = found.iter().map(|found| found.target).collect();
                targets.sort_unstable();
                targets.dedup();
                changed |= targets != old;
                self.targets[id] = targets;
            }
            if !changed {
                break;
            }
        }
    }

    /// The root module of the crate that holds `id`.
    pub fn root_of(&self, id: NodeId) -> NodeId {
        let top = self.outline.ancestors(id).last();
        top.filter(|top| self.crates.contains_key(top)).unwrap_or(ROOT)
    }

    pub fn targets(&self, id: NodeId) -> &[Referent] {
        &self.targets[id]
    }

    pub fn kind(&self, target: Referent) -> Option<ItemKind> {
        target.map(|id| self.outline[id].kind)
    }

    /// What `path` may name in `module`. A path into a type or a trait ends there.
    pub fn resolve(&self, module: NodeId, path: &Path) -> Vec<Found> {
        let mut found = self.head(module, path);
        for name in &path.segments[1..] {
            found = found.into_iter().flat_map(|so_far| self.step(so_far, name, module)).collect();
        }
        found.retain(|found| match (path.usage, self.kind(found.target)) {
            (PathUsage::Plain, Some(ItemKind::Module)) => path.unfinished,
            (PathUsage::Plain, Some(ItemKind::Macro)) => false,
            (PathUsage::MacroCall, Some(kind)) => kind == ItemKind::Macro || kind == ItemKind::Call,
            _ => true,
        });
        found
    }

    /// Where the segment `name` leads from `so_far`, for code in the module `from`.
    fn step(&self, so_far: Found, name: &str, from: NodeId) -> Vec<Found> {
        let Some(module) = so_far.target.filter(|&id| self.outline[id].kind == ItemKind::Module)
        else {
            return if self.has_members(so_far.target) { vec![so_far] } else { Vec::new() };
        };
        let mut all = self.lookup(module, name, from);
        // The name may come from a glob that cannot be seen into.
        if all.is_empty() {
            all.push(Found { target: None, via: Vec::new() });
        }
        for found in &mut all {
            found.via.extend(&so_far.via);
            found.via.push(module);
        }
        all
    }

    /// What the first segment of `path` may name in `module`.
    fn head(&self, module: NodeId, path: &Path) -> Vec<Found> {
        let name = path.segments[0];
        let direct = |target| Found { target, via: Vec::new() };
        let mut found = if path.global { Vec::new() } else { self.lookup(module, name, module) };
        if path.bare().is_some() {
            let macros = self.macros.get(name).into_iter().flatten();
            for &id in macros.filter(|&&id| self.reaches(id, module)) {
                found.push(direct(Some(id)));
            }
        }
        // Unless the module has a type or a module of this name, it may be a crate's.
        if !found.iter().any(|found| self.has_members(found.target)) {
            match self.crates.get(&self.root_of(module)).and_then(|known| known.get(name)) {
                Some(&target) => found.push(direct(target)),
                None if found.is_empty() || path.bare().is_none() => found.push(direct(None)),
                None => {}
            }
        }
        found
    }

    /// Whether the text of `module` may lie in the scope of the macro `id`.
    fn reaches(&self, id: NodeId, module: NodeId) -> bool {
        let outline = self.outline;
        let mut around = outline.ancestors(outline[id].module);
        // Its scope ends with the first module around it that has no `#[macro_use]`.
        let limit = around.find(|&around| outline[around].attributes("macro_use").is_empty());
        // `#[macro_use] extern crate` takes an exported one anywhere.
        outline[id].is_exported_macro()
            || limit.is_none_or(|limit| outline.ancestors(module).any(|around| around == limit))
    }

    /// Whether a path can go on from `target`.
    pub fn has_members(&self, target: Referent) -> bool {
        !matches!(self.kind(target), Some(ItemKind::Value | ItemKind::Macro))
    }

    /// What `module` calls `name`, as far as code in `from` can see.
    pub fn lookup(&self, module: NodeId, name: &str, from: NodeId) -> Vec<Found> {
        let just = |module| vec![Found { target: Some(module), via: Vec::new() }];
        match name {
            "crate" | "$crate" => return just(self.root_of(module)),
            "self" => return just(module),
            "super" => return just(self.outline[module].module),
            _ => {}
        }
        let Some(by_module) = self.bindings.get(name) else { return Vec::new() };
        let mut found = Vec::new();
        for Reached { module, globs } in self.scope(module, from) {
            let bindings = by_module.get(&module).into_iter().flatten();
            for &binding in bindings.filter(|&&id| self.is_visible(id, from)) {
                for &target in &self.targets[binding] {
                    found.push(Found { target, via: [&globs[..], &[binding]].concat() });
                }
            }
        }
        found
    }

    /// `module`, and the modules whose names it imports by globs that code in `from` can see.
    pub fn scope(&self, module: NodeId, from: NodeId) -> Vec<Reached> {
        let mut scope = vec![Reached { module, globs: Vec::new() }];
        let mut done = 0;
        while let Some(reached) = scope.get(done).cloned() {
            let globs = self.globs.get(&reached.module).into_iter().flatten();
            for &glob in globs.filter(|&&glob| self.is_visible(glob, from)) {
                for &module in self.targets[glob].iter().flatten() {
                    let is_new = scope.iter().all(|known| known.module != module);
                    if is_new && self.outline[module].kind == ItemKind::Module {
                        let globs = [&reached.globs[..], &[glob]].concat();
                        scope.push(Reached { module, globs });
                    }
                }
            }
            done += 1;
        }
        scope
    }

    pub fn is_visible(&self, id: NodeId, from: NodeId) -> bool {
        let node = &self.outline[id];
        node.item.as_ref().is_some_and(|item| item.public)
            || matches!(node.kind, ItemKind::Macro | ItemKind::Call)
            || node.module == self.root_of(from)
            || self.outline.ancestors(from).any(|around| around == node.module)
    }

    /// Everything of this name in any module.
    pub fn named(&self, name: &str) -> Vec<NodeId> {
        self.bindings.get(name).into_iter().flat_map(HashMap::values).flatten().copied().collect()
    }

    /// `id`, and the macros that it may call, directly or not. All of them act in its module.
    pub fn expansion(&self, id: NodeId) -> Vec<NodeId> {
        let mut expansion = vec![id];
        let mut done = 0;
        while let Some(&next) = expansion.get(done) {
            let paths = self.outline[next].references.paths.iter();
            for path in paths.filter(|path| path.usage != PathUsage::Plain) {
                // A macro's paths start where it is called, unless they start with `$crate`.
                let at_home = path.segments[0] == "$crate";
                let module = self.outline[if at_home { next } else { id }].module;
                for called in self.resolve(module, path).iter().filter_map(|found| found.target) {
                    let is_macro = self.outline[called].kind == ItemKind::Macro
                        || self.made.get(&called).is_some_and(|made| made.has_macros);
                    if is_macro && !expansion.contains(&called) {
                        expansion.push(called);
                    }
                }
            }
            done += 1;
        }
        expansion
    }
}
