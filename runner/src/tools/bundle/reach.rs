//! Decides which parts the bundle keeps: all of the solution, and what that needs of the libraries.

use std::collections::BTreeSet;
use std::iter;

use super::crates::SOLUTION;
use super::impls::Impl;
use super::outline::{Kind, PartId};
use super::paths::{Path, Role};
use super::resolve::{Resolver, Target};
use crate::base::text::short_path;

#[derive(Default)]
pub struct Kept {
    parts: BTreeSet<PartId>,
    /// The names that the kept code may call as methods.
    members: BTreeSet<String>,
}

impl Kept {
    pub fn used(resolver: &Resolver) -> Kept {
        let parts = &resolver.outline.parts;
        Kept::closure(
            resolver,
            (0..parts.len()).filter(|&id| parts[id].krate == SOLUTION).collect(),
        )
    }

    /// Every module and macro of the libraries that `self` has anything of.
    pub fn with_whole_libraries(&self, resolver: &Resolver) -> Kept {
        let outline = resolver.outline;
        let wanted = (0..outline.parts.len()).filter(|&id| {
            let part = &outline.parts[id];
            let is_import = matches!(part.kind, Kind::Import(_));
            self.contains(id) || (!is_import && self.contains(outline.roots[part.krate].module))
        });
        Kept::closure(resolver, wanted.collect())
    }

    pub fn contains(&self, part: PartId) -> bool {
        self.parts.contains(&part)
    }

    /// Describes the first use of a dependency that cannot be inlined.
    pub fn foreign_use(&self, resolver: &Resolver) -> Option<String> {
        let outline = resolver.outline;
        let mut parts = outline.parts.iter().enumerate();
        parts.find_map(|(id, part)| {
            // The macros of a `#[macro_use] extern crate` are used with no path that leads to it.
            let is_extern = part.paths.iter().any(|path| path.role == Role::ExternCrate);
            if !self.contains(part.owner.filter(|_| is_extern).unwrap_or(id)) {
                return None;
            }
            let (path, dependency) = part
                .paths
                .iter()
                .find_map(|path| Some((path, resolver.resolve(id, path).foreign()?.to_owned())))?;
            let mut holders = iter::successors(Some(id), |&id| outline.parts[id].owner);
            let file = holders.find_map(|id| match &outline.parts[id].kind {
                Kind::Module { path } => outline.texts[part.krate].module_files.get(path),
                _ => None,
            })?;
            Some(format!(
                "{}: `{}` comes from {dependency}, which cannot be inlined; \
                 a bundle can hold only std and libraries that are given by path",
                short_path(file),
                path.segments.join("::"),
            ))
        })
    }

    fn closure(resolver: &Resolver, mut pending: Vec<PartId>) -> Kept {
        let mut kept = Kept::default();
        while !pending.is_empty() {
            while let Some(id) = pending.pop() {
                if kept.parts.insert(id) {
                    let part = &resolver.outline.parts[id];
                    kept.members.extend(part.members.iter().cloned());
                    pending.extend(part.owner);
                    pending.extend(part.paths.iter().flat_map(|p| resolver.resolve(id, p).needs));
                }
            }
            pending.extend(kept.imports(resolver));
            pending.extend(kept.traits(resolver));
            let impls = resolver.outline.impls.iter();
            pending.extend(impls.filter(|block| kept.can_use(block, resolver)).map(|b| b.module));
            pending.retain(|&id| !kept.contains(id));
        }
        kept
    }

    /// The imports of kept code that it needs, or that cost nothing more, such as those of std.
    fn imports(&self, resolver: &Resolver) -> Vec<PartId> {
        let parts = resolver.outline.parts.iter().enumerate();
        let wanted = parts.filter(|(id, part)| {
            let Kind::Import(import) = &part.kind else {
                return false;
            };
            let is_free = || {
                let found = resolver.resolve(*id, &import.path);
                found.foreign().is_none() && found.needs.is_subset(&self.parts)
            };
            part.owner.is_some_and(|owner| self.contains(owner)) && (part.essential || is_free())
        });
        wanted.map(|(id, _)| id).collect()
    }

    /// What brings a trait into a kept module that may call its methods, itself or by a macro.
    fn traits(&self, resolver: &Resolver) -> Vec<PartId> {
        let outline = resolver.outline;
        let kept = || self.parts.iter().map(|&id| (id, &outline.parts[id]));
        let macros = kept().filter(|(_, part)| matches!(part.kind, Kind::Macro { .. }));
        let in_macros: BTreeSet<&String> = macros.flat_map(|(_, part)| &part.members).collect();

        let mut needs = Vec::new();
        for (id, module) in kept().filter(|(_, part)| matches!(part.kind, Kind::Module { .. })) {
            let is_called = |method| module.members.contains(method) || in_macros.contains(method);
            let called = outline.traits.iter().filter(|(_, methods)| methods.iter().any(is_called));
            for name in called.map(|(name, _)| name.as_str()).chain(["_"]) {
                let path = Path { segments: vec![name.into()], ..Path::default() };
                needs.extend(resolver.resolve(id, &path).needs);
            }
        }
        needs
    }

    /// Whether all that an impl is about is kept, and it has a trait or a method that is called.
    fn can_use(&self, block: &Impl, resolver: &Resolver) -> bool {
        let resolutions = block.header.iter().map(|path| resolver.resolve(block.module, path));
        let mut subjects = resolutions.flat_map(|found| found.targets).peekable();
        !self.contains(block.module)
            && block
                .methods
                .as_deref()
                .is_none_or(|methods| methods.iter().any(|method| self.members.contains(method)))
            && subjects.peek().is_some()
            && subjects.all(|subject| match subject {
                Target::Module(id) | Target::Item(id) | Target::Macro(id) => self.contains(id),
                Target::Foreign(_) => false,
            })
    }
}
