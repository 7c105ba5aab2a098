//! Finds what a path may name.
//!
//! It gives every candidate: it decides no condition, and lets no name hide another. So what it
//! does not give is surely not meant.

use std::collections::HashMap;

use super::made::Made;
use super::outline::{Id, Outline, ROOT};
use crate::bundle::syntax::items::Kind;
use crate::bundle::syntax::paths::{Path, Usage};

/// An item, or `None` for one of std or of another crate that is not in the text.
pub type Target = Option<Id>;

/// No real chain of imports is longer.
const MAX_ROUNDS: usize = 32;

/// The crates of a text, by their root modules, with the crates that each can name.
/// A text that is one crate needs none.
pub type Crates<'a> = HashMap<Id, HashMap<&'a str, Target>>;

/// What a path may name, with the imports and modules that lead there.
#[derive(Clone)]
pub struct Found {
    pub target: Target,
    pub via: Vec<Id>,
}

pub struct Resolver<'a> {
    pub outline: &'a Outline<'a>,
    crates: Crates<'a>,
    /// For each name, what each module calls by it.
    bindings: HashMap<&'a str, HashMap<Id, Vec<Id>>>,
    globs: HashMap<Id, Vec<Id>>,
    /// The macros and their makers, by name. Their scope goes by the text, not by modules.
    macros: HashMap<&'a str, Vec<Id>>,
    /// What each import leads to in the end. Any other node leads to itself.
    targets: Vec<Vec<Target>>,
    /// What each call of a macro may define.
    pub made: HashMap<Id, Made<'a>>,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline<'a>, crates: Crates<'a>) -> Self {
        let targets = outline.iter().map(|(id, node)| match node.kind {
            Kind::Import => Vec::new(),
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
        (1..outline.nodes.len()).for_each(|id| resolver.bind(id));
        resolver.follow_imports();
        for (id, node) in outline.iter().filter(|(_, it)| it.kind == Kind::Call && !it.is_member())
        {
            let made = Made::by(resolver.expansion(id).into_iter().map(|id| &outline[id]));
            for &name in &made.names {
                resolver.bindings.entry(name).or_default().entry(node.module).or_default().push(id);
                resolver.macros.entry(name).or_default().extend(made.has_macros.then_some(id));
            }
            resolver.made.insert(id, made);
        }
        resolver.follow_imports();
        resolver
    }

    fn bind(&mut self, id: Id) {
        let node = &self.outline[id];
        let module = match (node.kind, node.name) {
            _ if node.is_member() || self.crates.contains_key(&id) => return,
            (Kind::Import, None) => return self.globs.entry(node.module).or_default().push(id),
            (Kind::Macro, Some(name)) => {
                self.macros.entry(name).or_default().push(id);
                node.is_exported_macro().then(|| self.root_of(id))
            }
            _ => Some(node.module),
        };
        if let Some((module, name)) = module.zip(node.name) {
            self.bindings.entry(name).or_default().entry(module).or_default().push(id);
        }
    }

    fn follow_imports(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let mut changed = false;
            for (id, node) in self.outline.iter() {
                let Some(import) = &node.import else { continue };
                // An import does not lead through itself, as `use name::name` would.
                let old = std::mem::take(&mut self.targets[id]);
                let found = self.resolve(node.module, &import.path);
                let mut targets: Vec<Target> = found.iter().map(|found| found.target).collect();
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
    pub fn root_of(&self, id: Id) -> Id {
        self.outline
            .ancestors(id)
            .last()
            .filter(|top| self.crates.contains_key(top))
            .unwrap_or(ROOT)
    }

    pub fn targets(&self, id: Id) -> &[Target] {
        &self.targets[id]
    }

    pub fn kind(&self, target: Target) -> Option<Kind> {
        target.map(|id| self.outline[id].kind)
    }

    /// What `path` may name in `module`. A path into a type or a trait ends there.
    pub fn resolve(&self, module: Id, path: &Path) -> Vec<Found> {
        let mut found = self.head(module, path);
        for name in &path.segments[1..] {
            let step = |so_far: Found| match so_far.target {
                Some(id) if self.outline[id].kind == Kind::Module => {
                    let mut next = self.lookup(id, name, module);
                    next.iter_mut()
                        .for_each(|next| next.via.extend(so_far.via.iter().chain([&id])));
                    // The name may come from a glob that cannot be seen into.
                    if next.is_empty() {
                        next.push(Found { target: None, via: [so_far.via, vec![id]].concat() });
                    }
                    next
                }
                target if self.has_members(target) => vec![so_far],
                _ => Vec::new(),
            };
            found = found.into_iter().flat_map(step).collect();
        }
        found.retain(|found| match (path.usage, self.kind(found.target)) {
            (Usage::Plain, Some(Kind::Module)) => path.unfinished,
            (Usage::Plain, Some(Kind::Macro)) => false,
            (Usage::MacroCall, Some(kind)) => kind == Kind::Macro || kind == Kind::Call,
            _ => true,
        });
        found
    }

    fn head(&self, module: Id, path: &Path) -> Vec<Found> {
        let name = path.segments[0];
        let direct = |target| Found { target, via: Vec::new() };
        let mut found = if path.global { Vec::new() } else { self.lookup(module, name, module) };
        if path.bare().is_some() {
            let macros = self.macros.get(name).into_iter().flatten();
            found
                .extend(macros.filter(|&&id| self.reaches(id, module)).map(|&id| direct(Some(id))));
        }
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
    fn reaches(&self, id: Id, module: Id) -> bool {
        let outline = self.outline;
        let mut around = outline.ancestors(outline[id].module);
        let limit = around.find(|&around| outline[around].attributes("macro_use").is_empty());
        // `#[macro_use] extern crate` takes an exported one anywhere.
        outline[id].is_exported_macro()
            || limit.is_none_or(|limit| outline.ancestors(module).any(|around| around == limit))
    }

    /// Whether a path can go on from `target`.
    pub fn has_members(&self, target: Target) -> bool {
        !matches!(self.kind(target), Some(Kind::Value | Kind::Macro))
    }

    /// What `module` calls `name`, as far as code in `from` can see.
    pub fn lookup(&self, module: Id, name: &str, from: Id) -> Vec<Found> {
        let named = match name {
            "crate" | "$crate" => self.root_of(module),
            "self" => module,
            "super" => self.outline[module].module,
            _ => {
                let Some(by_module) = self.bindings.get(name) else { return Vec::new() };
                let mut found = Vec::new();
                for (module, globs) in self.scope(module, from) {
                    let bindings = by_module.get(&module).into_iter().flatten();
                    for &binding in bindings.filter(|&&id| self.is_visible(id, from)) {
                        let via = [&globs[..], &[binding]].concat();
                        let each = |&target| Found { target, via: via.clone() };
                        found.extend(self.targets[binding].iter().map(each));
                    }
                }
                return found;
            }
        };
        vec![Found { target: Some(named), via: Vec::new() }]
    }

    /// `module` and those whose names it imports by globs, each with the globs that lead there.
    pub fn scope(&self, module: Id, from: Id) -> Vec<(Id, Vec<Id>)> {
        let (mut scope, mut done) = (vec![(module, Vec::new())], 0);
        while let Some((module, via)) = scope.get(done).cloned() {
            let globs = self.globs.get(&module).into_iter().flatten();
            for &glob in globs.filter(|&&glob| self.is_visible(glob, from)) {
                for &id in self.targets[glob].iter().flatten() {
                    if self.outline[id].kind == Kind::Module && scope.iter().all(|it| it.0 != id) {
                        scope.push((id, [&via[..], &[glob]].concat()));
                    }
                }
            }
            done += 1;
        }
        scope
    }

    pub fn is_visible(&self, id: Id, from: Id) -> bool {
        let node = &self.outline[id];
        node.item.as_ref().is_some_and(|item| item.public)
            || matches!(node.kind, Kind::Macro | Kind::Call)
            || node.module == self.root_of(from)
            || self.outline.ancestors(from).any(|around| around == node.module)
    }

    /// Everything of this name in any module.
    pub fn named(&self, name: &str) -> Vec<Id> {
        self.bindings.get(name).into_iter().flat_map(HashMap::values).flatten().copied().collect()
    }

    /// `id`, and the macros that it may call, directly or not. All of them act in its module.
    pub fn expansion(&self, id: Id) -> Vec<Id> {
        let (mut expansion, mut done) = (vec![id], 0);
        while let Some(&next) = expansion.get(done) {
            let paths = self.outline[next].references.paths.iter();
            for path in paths.filter(|path| path.usage != Usage::Plain) {
                let at_home = path.segments[0] == "$crate";
                let module = self.outline[if at_home { next } else { id }].module;
                for called in self.resolve(module, path).iter().filter_map(|found| found.target) {
                    let is_macro = self.outline[called].kind == Kind::Macro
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
