//! Writes the kept parts as one crate, in which each library is a module after the solution.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::load::workspace::metadata::Edition;
use anyhow::Result;

use super::crates::{CrateId, SOLUTION};
use super::outline::{Kind, Outline, Part, PartId};
use super::paths::{Path, Role, name_of};
use super::reach::Kept;
use super::resolve::{Origin, Resolver};
use super::splice::{self, Splice, range_of};

/// A library's attributes that only a crate may have, or that would make unused code an error.
const CRATE_ATTRIBUTES: [&str; 8] =
    ["crate_name", "crate_type", "deny", "feature", "forbid", "no_std", "recursion_limit", "warn"];

pub fn render(resolver: &Resolver, kept: &Kept, edition: Edition) -> Result<String> {
    let outline = resolver.outline;
    let renderer = Renderer { resolver, outline, kept, edition, modules: module_names(outline) };
    let mut source = renderer.code(SOLUTION).trim().to_owned() + "\n";
    for (library, root) in outline.roots.iter().enumerate().skip(1) {
        if kept.contains(root.module) {
            let (name, block) =
                (&renderer.modules[library], splice::block(&renderer.code(library), "")?);
            source += &format!("\n#[allow(unused)]\npub mod {name} {block}\n");
        }
    }
    Ok(source)
}

/// Each library's own name, with `_lib` added while that is taken.
fn module_names(outline: &Outline) -> Vec<String> {
    let root = outline.roots[SOLUTION].module;
    let at_root = outline.bindings.keys().filter(|(module, _)| *module == root);
    let mut taken: BTreeSet<String> = at_root.filter_map(|(_, name)| name.clone()).collect();
    let libraries = outline.crates[1..].iter().map(|library| {
        let mut name = library.name.clone();
        while !taken.insert(name.clone()) {
            name += "_lib";
        }
        name
    });
    [String::new()].into_iter().chain(libraries).collect()
}

struct Renderer<'a> {
    resolver: &'a Resolver<'a>,
    outline: &'a Outline<'a>,
    kept: &'a Kept,
    edition: Edition,
    /// The module that each crate becomes.
    modules: Vec<String>,
}

impl Renderer<'_> {
    fn code(&self, krate: CrateId) -> String {
        let mut splice = Splice::new(&self.outline.texts[krate].text);
        let mut exports = BTreeSet::new();
        let parts = self.outline.parts.iter().enumerate().filter(|(_, part)| part.krate == krate);
        let (kept, dropped): (Vec<_>, Vec<_>) = parts.partition(|(id, _)| self.kept.contains(*id));

        let shared: Vec<_> = kept.iter().flat_map(|(_, part)| extents(part)).collect();
        for (_, part) in dropped {
            if let Some(range) = extents(part).find(|range| !shared.contains(range)) {
                splice.remove(range.clone());
            }
        }
        for (id, part) in kept {
            part.paths.iter().for_each(|path| self.respell(id, path, &mut splice));
            // An exported macro lands at the bundle's root, where its name could clash with the
            // solution's import of it. So it gets another, and its library exports the old one.
            if let Kind::Macro { name, exported: true, .. } = &part.kind
                && krate != SOLUTION
            {
                let unique = format!("{}_{}", self.modules[krate], name_of(name));
                exports.insert(format!("pub use crate::{unique} as {name};\n"));
                splice.replace(range_of(name), unique);
            }
        }

        let root = &self.outline.roots[krate];
        for (_, attribute) in &root.macro_uses {
            splice.replace(attribute.clone(), "#[allow(unused_imports)]");
        }
        for attribute in root.attributes.iter().filter(|_| krate != SOLUTION) {
            let sets_up_rustdoc =
                attribute.path().is_ident("doc") && attribute.meta.require_list().is_ok();
            if sets_up_rustdoc
                || CRATE_ATTRIBUTES.iter().any(|name| attribute.path().is_ident(name))
            {
                splice.remove(range_of(attribute));
            }
        }
        format!("{}\n\n{}", splice.finish().trim_end(), String::from_iter(exports))
    }

    /// Rewrites the start of `path` so that it names in the bundle what it named before.
    fn respell(&self, id: PartId, path: &Path, splice: &mut Splice) {
        let part = &self.outline.parts[id];
        let name = &path.segments[0];
        let at_root = id == self.outline.roots[SOLUTION].module
            || (path.role == Role::Use && part.owner == Some(self.outline.roots[SOLUTION].module));
        // In edition 2015 an import starts from the root, where only `std` is declared.
        let is_2015_import = self.edition == Edition::E2015 && path.role == Role::Use;

        let origin = self.resolver.resolve(id, path).origin;
        let spelling = match origin {
            Origin::OwnCrate => self.path_to(part.krate),
            Origin::Library(library) if at_root && self.modules[library] == *name => return,
            Origin::Library(library) => self.path_to(library),
            Origin::Root(SOLUTION) if self.edition == self.outline.crates[SOLUTION].edition => {
                return;
            }
            Origin::Root(krate) => format!("{}::{name}", self.path_to(krate)),
            Origin::Scope if is_2015_import && !at_root => format!("self::{name}"),
            Origin::Elsewhere if path.role == Role::ExternCrate => return,
            Origin::Elsewhere if name == "core" && is_2015_import => "std".into(),
            Origin::Elsewhere if name == "alloc" && path.segments.len() > 1 => "std".into(),
            Origin::Scope | Origin::Elsewhere => return,
        };
        let keyword = if path.role == Role::ExternCrate { "use " } else { "" };
        splice.replace(path.head.clone(), format!("{keyword}{spelling}"));

        if let (Origin::Library(library), Kind::Import(import)) = (origin, &part.kind)
            && let Some(end) = import.alias_at
            && path.segments.len() == 1
            && self.modules[library] != *name
        {
            splice.replace(end..end, format!(" as {name}"));
        }
    }

    fn path_to(&self, krate: CrateId) -> String {
        match krate {
            SOLUTION => "crate".into(),
            library => format!("crate::{}", self.modules[library]),
        }
    }
}

/// The pieces of text that hold a part, outermost first. The leaves of a `use` tree share some.
fn extents(part: &Part) -> impl Iterator<Item = &Range<usize>> {
    let elements = match &part.kind {
        Kind::Import(import) if part.item.is_some() => &import.elements[..],
        _ => &[],
    };
    part.item.iter().chain(elements)
}
