//! Works out what a path names, and which parts it passes through on the way.
//!
//! Where rustc would pick one meaning of a name, by its namespace or by shadowing, this may find
//! several. That can only keep too much.

use std::collections::BTreeSet;
use std::iter;

use crate::load::workspace::metadata::Edition;

use super::crates::{CrateId, Extern};
use super::outline::{Kind, Meaning, Outline, PartId};
use super::paths::{Path, Role};

/// Longer than any real chain of re-exports. It ends the search in code with a cycle of them.
const MAX_ROUNDS: usize = 64;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Module(PartId),
    /// An item in the code of this module.
    Item(PartId),
    Macro(PartId),
    /// Something of a dependency that cannot be inlined, as described for the user.
    Foreign(String),
}

/// Where a path's first segment was found, which decides how the bundle must spell it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    /// It is `crate` or `$crate`.
    OwnCrate,
    /// It names a library.
    Library(CrateId),
    /// It is a name at a crate's root: an exported macro, or the start of a path in edition 2015.
    Root(CrateId),
    /// It is a name in the current module.
    Scope,
    /// It is `self`, `super`, a variable, or from outside the bundle.
    #[default]
    Elsewhere,
}

#[derive(Default)]
pub struct Resolution {
    pub origin: Origin,
    /// Empty for what std defines.
    pub targets: BTreeSet<Target>,
    pub needs: BTreeSet<PartId>,
}

/// A search for one segment.
#[derive(Clone, Copy)]
struct Query<'a> {
    asker: PartId,
    name: &'a str,
    accepts: fn(&Target) -> bool,
}

pub struct Resolver<'a> {
    pub outline: &'a Outline<'a>,
    /// The targets of each part that is an import.
    imported: Vec<BTreeSet<Target>>,
}

impl<'a> Resolver<'a> {
    /// Imports depend on one another in any order, so they are resolved until none changes.
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut resolver =
            Resolver { outline, imported: vec![BTreeSet::new(); outline.parts.len()] };
        for _ in 0..MAX_ROUNDS {
            let before = resolver.imported.clone();
            for (id, part) in outline.parts.iter().enumerate() {
                if let Kind::Import(import) = &part.kind {
                    resolver.imported[id] = resolver.resolve(id, &import.path).targets;
                }
            }
            if resolver.imported == before {
                break;
            }
        }
        resolver
    }

    /// Resolves `path` as it stands in the part `asker`.
    pub fn resolve(&self, asker: PartId, path: &Path) -> Resolution {
        let query = |index: usize| Query {
            asker,
            name: &path.segments[index],
            accepts: match (path.role, index + 1 == path.segments.len()) {
                (_, false) => |target| !matches!(target, Target::Macro(_)),
                (Role::MacroCall, _) => {
                    |target| matches!(target, Target::Macro(_) | Target::Foreign(_))
                }
                // A variable may well be called `graph`, like a module that a glob brings in.
                (Role::Plain, _) if index == 0 => {
                    |target| matches!(target, Target::Item(_) | Target::Foreign(_))
                }
                _ => |_| true,
            },
        };
        let mut found = self.first_segment(query(0), path);
        for query in (1..path.segments.len()).map(query) {
            for target in std::mem::take(&mut found.targets) {
                match target {
                    Target::Module(module) => _ = self.look_up(module, query, &mut found),
                    other => _ = found.targets.insert(other),
                }
            }
        }
        found
    }

    fn first_segment(&self, query: Query, path: &Path) -> Resolution {
        let part = &self.outline.parts[query.asker];
        let root = &self.outline.roots[part.krate];
        let mut found = Resolution::default();
        let (is_import, is_alone) = (path.role == Role::Use, path.segments.len() == 1);
        if query.name == "crate" && (is_import || !is_alone) {
            found.origin = Origin::OwnCrate;
            found.add(Target::Module(root.module));
            return found;
        }
        if path.role != Role::ExternCrate {
            let is_2015 = self.outline.crates[part.krate].edition == Edition::E2015;
            if matches!(query.name, "self" | "super") {
                self.look_up(part.scope, query, &mut found);
                return found;
            } else if is_2015 && (is_import || path.global) {
                if self.look_up(root.module, query, &mut found) {
                    found.origin = Origin::Root(part.krate);
                }
            } else if !path.global && self.look_up(part.scope, query, &mut found) {
                found.origin = Origin::Scope;
            }
        }
        if is_alone && (is_import || path.role == Role::MacroCall) {
            self.macro_in_scope(part.krate, query.name, &mut found);
        }

        // A function does not hide a crate: `use gcd::gcd;` leaves `gcd::lcm` as it was.
        let is_function = |target: &Target| matches!(target, Target::Item(_));
        let is_hidden = found.origin != Origin::Elsewhere
            && (found.targets.is_empty() || !found.targets.iter().all(is_function));
        let can_be_crate = !is_alone || is_import || path.role == Role::ExternCrate;
        if can_be_crate
            && !is_hidden
            && let Some(dependency) = root.externs.get(query.name)
        {
            found = Resolution::default();
            match dependency {
                Extern::Foreign(description) => found.add(Target::Foreign(description.clone())),
                Extern::Library(library) => {
                    found.origin = Origin::Library(*library);
                    found.add(Target::Module(self.outline.roots[*library].module));
                }
            }
        }
        found
    }

    /// Finds a macro that needs no import: one of `krate`'s own, or one under `#[macro_use]`.
    fn macro_in_scope(&self, krate: CrateId, name: &str, found: &mut Resolution) {
        let macro_uses = self.outline.roots[krate].macro_uses.iter().map(|(library, _)| *library);
        for source in iter::once(krate).chain(macro_uses) {
            let visible = self
                .outline
                .macros(source, name)
                .filter(|&(_, exported)| exported || source == krate);
            let macros: Vec<(PartId, bool)> = visible.collect();
            if macros.is_empty() || (source != krate && found.origin != Origin::Elsewhere) {
                continue;
            }
            if macros.iter().all(|&(_, exported)| exported) {
                found.origin = Origin::Root(source);
            }
            return macros.into_iter().for_each(|(id, _)| found.add(Target::Macro(id)));
        }
    }

    /// Adds what the name means in `module`, and tells whether it is there.
    fn look_up(&self, module: PartId, query: Query, found: &mut Resolution) -> bool {
        let relative = match query.name {
            "self" => Some(module),
            "super" => self.outline.parts[module].owner,
            _ => None,
        };
        if let Some(module) = relative {
            found.add(Target::Module(module));
            return true;
        }
        let viewer = self.outline.parts[query.asker].scope;
        self.search(module, viewer, query, found, &mut BTreeSet::new())
    }

    /// Searches `module` and its globs, for names that the module `viewer` may see.
    fn search(
        &self,
        module: PartId,
        viewer: PartId,
        query: Query,
        found: &mut Resolution,
        visited: &mut BTreeSet<PartId>,
    ) -> bool {
        if !visited.insert(module) {
            return false;
        }
        let parts = &self.outline.parts;
        let is_inside =
            iter::successors(Some(viewer), |&id| parts[id].owner).any(|id| id == module);
        let visible = |name: Option<&str>| {
            let bindings = self.outline.bindings.get(&(module, name.map(String::from)));
            let bindings = bindings.into_iter().flatten().filter(|b| b.public || is_inside);
            bindings.map(|binding| binding.meaning)
        };

        let mut is_there = false;
        for meaning in visible(Some(query.name)) {
            let (part, targets) = self.targets(module, meaning);
            let matches = targets.is_empty() || targets.iter().any(query.accepts);
            if matches && !self.is_same_import(part, query.asker) {
                found.needs.insert(part);
                found.targets.extend(targets.into_iter().filter(query.accepts));
                is_there = true;
            }
        }
        for glob in visible(None) {
            let (part, targets) = self.targets(module, glob);
            for target in targets {
                if let Target::Module(source) = target
                    && part != query.asker
                    && self.search(source, module, query, found, visited)
                {
                    found.needs.insert(part);
                    is_there = true;
                }
            }
        }
        is_there
    }

    /// The part that makes a binding of `module`, and what the binding stands for.
    fn targets(&self, module: PartId, meaning: Meaning) -> (PartId, BTreeSet<Target>) {
        let Meaning::Part(id) = meaning else {
            return (module, [Target::Item(module)].into());
        };
        match self.outline.parts[id].kind {
            Kind::Module { .. } => (id, [Target::Module(id)].into()),
            Kind::Macro { .. } => (id, [Target::Macro(id)].into()),
            Kind::Import(_) => (id, self.imported[id].clone()),
        }
    }

    /// Whether both are leaves under one first segment, which neither of them can define.
    fn is_same_import(&self, first: PartId, second: PartId) -> bool {
        let [first, second] = [first, second].map(|id| &self.outline.parts[id]);
        matches!((&first.kind, &second.kind), (Kind::Import(a), Kind::Import(b))
            if first.krate == second.krate && a.path.head == b.path.head)
    }
}

impl Resolution {
    fn add(&mut self, target: Target) {
        if let Target::Module(part) | Target::Item(part) | Target::Macro(part) = target {
            self.needs.insert(part);
        }
        self.targets.insert(target);
    }

    /// The dependency that cannot be inlined, if the path leads into one.
    pub fn foreign(&self) -> Option<&str> {
        self.targets.iter().find_map(|target| match target {
            Target::Foreign(description) => Some(description.as_str()),
            _ => None,
        })
    }
}
