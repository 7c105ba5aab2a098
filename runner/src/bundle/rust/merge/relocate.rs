//! Respells paths and visibilities, so that each means in the bundle what it meant in its crate.

use anyhow::Result;

use super::callers::{callers, meaning_of_crate};
use super::joined::Joined;
use crate::bundle::rust::crates::{CrateId, Extern, SOLUTION};
use crate::bundle::rust::names::{NodeId, ROOT};
use crate::bundle::rust::syntax::items::ItemKind;
use crate::bundle::rust::syntax::paths::{Import, Path, PathUsage};
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::{Token, holds};
use crate::model::Edition::{self, E2015, E2021};

/// A trait that edition 2021 added to the prelude.
struct PreludeTrait {
    module: &'static str,
    name: &'static str,
    method: &'static str,
}

const PRELUDE_2021: [PreludeTrait; 3] = [
    PreludeTrait { module: "std::convert", name: "TryFrom", method: "try_from" },
    PreludeTrait { module: "std::convert", name: "TryInto", method: "try_into" },
    PreludeTrait { module: "std::iter", name: "FromIterator", method: "from_iter" },
];

pub fn relocate(joined: &Joined, edition: Edition, splice: &mut Splice) -> Result<()> {
    let relocator = Relocator { joined, edition };
    for (id, node) in joined.outline.iter() {
        let krate = joined.crate_of(id);
        // An import inside another item is respelled as a part of that item.
        let own_import = node.import.iter().filter(|_| node.item.is_some());
        for import in own_import.chain(&node.references.imports) {
            if let Some(head) = relocator.new_head(id, &import.path)? {
                respell_import(import, head, splice);
            }
        }
        for path in &node.references.paths {
            if let Some(head) = relocator.new_head(id, path)? {
                splice.replace(path.head.clone(), head);
            }
        }
        relocator.import_arguments(id, splice);
        if krate != SOLUTION {
            relocator.restrict(id, splice);
        }
        if node.kind == ItemKind::Module && edition < E2021 && joined.crates[krate].edition >= E2021
        {
            relocator.import_prelude(id, splice);
        }
    }
    Ok(())
}

/// Gives an import a new `head`. It must still bind its old name, as in `use crate::algo_lib as
/// algo`.
fn respell_import(import: &Import, head: String, splice: &mut Splice) {
    if let (Some(end), [name]) = (import.alias_at, &import.path.segments[..])
        && head.rsplit([':', ' ']).next() != Some(name)
    {
        splice.insert(end, format!(" as {name}"));
    }
    splice.replace(import.path.head.clone(), head);
}

struct Relocator<'a> {
    joined: &'a Joined<'a>,
    edition: Edition,
}

impl Relocator<'_> {
    /// What replaces the first segment of a path in `id`, if it cannot stay.
    fn new_head(&self, id: NodeId, path: &Path) -> Result<Option<String>> {
        let joined = self.joined;
        let krate = joined.crate_of(id);
        let if_library = |krate| (krate != SOLUTION).then(|| joined.path_to(krate));
        let is_lone_word = path.bare().is_some() && !path.is_import();
        Ok(match path.segments[0] {
            "$crate" => if_library(krate).map(|root| format!("${root}")),
            name if path.usage == PathUsage::ExternCrate => self.new_extern_crate(krate, name),
            "self" | "super" => None,
            // A macro that is handed a lone `crate` may start a path with it.
            "crate" if is_lone_word && path.usage != PathUsage::Argument => None,
            "crate" if joined.is_in_export(id, path.head.start) => {
                if_library(meaning_of_crate(joined, id, path)?)
            }
            "crate" => if_library(krate),
            _ if is_lone_word => None,
            _ => self.new_named_head(id, path),
        })
    }

    /// What replaces the words `extern crate NAME` in `krate`.
    fn new_extern_crate(&self, krate: CrateId, name: &str) -> Option<String> {
        let joined = self.joined;
        match joined.externs[krate].get(name) {
            _ if name == "self" => Some(format!("use {}", joined.path_to(krate))),
            Some(Extern::Library(library)) => Some(format!("use {}", joined.path_to(*library))),
            Some(Extern::Provided(provided)) => Some(format!("extern crate {}", provided.name)),
            _ => None,
        }
    }

    /// The same for a path that starts with a plain name: that of a crate, a module or a type.
    fn new_named_head(&self, id: NodeId, path: &Path) -> Option<String> {
        let joined = self.joined;
        let node = &joined.outline[id];
        let krate = joined.crate_of(id);
        let name = path.segments[0];

        // In edition 2015 these start from the root, where only `std` is declared.
        let is_from_root = path.global || path.is_import();
        if is_from_root && joined.crates[krate].edition == E2015 && !["std", "core"].contains(&name)
        {
            let stays = krate == SOLUTION && self.edition == E2015;
            return (!stays).then(|| format!("{}::{name}", joined.path_to(krate)));
        }
        // Code in a macro or in a nested module may end up anywhere.
        let is_in_root =
            node.module == ROOT && node.kind != ItemKind::Macro && !holds(node.tokens, &["mod"]);
        let must_be_from_root = is_from_root && self.edition == E2015;
        let fate = self.external(id, name);
        if fate.is_some() && is_local(node.tokens, path) {
            return None;
        }
        if !path.global && self.is_in_scope(id, path, fate) {
            return (must_be_from_root && !is_in_root).then(|| format!("self::{name}"));
        }
        match fate {
            Some(&Extern::Library(library)) => {
                let stays = is_in_root && !path.global && joined.modules[library] == name;
                (!stays).then(|| joined.path_to(library))
            }
            Some(Extern::Provided(provided)) if provided.name != name => {
                Some(format!("::{}", provided.name))
            }
            None if name == "alloc" || (name == "core" && must_be_from_root) => {
                Some("::std".into())
            }
            _ => None,
        }
    }

    /// The crate that `name` is, for the code of `id`. A macro has the names of its caller.
    fn external(&self, id: NodeId, name: &str) -> Option<&Extern> {
        let externs = &self.joined.externs;
        let own = externs[self.joined.crate_of(id)].get(name);
        if own.is_none() && self.joined.is_export(id) {
            return externs.iter().find_map(|of_caller| of_caller.get(name));
        }
        own
    }

    /// Whether the start of `path` is a name of the module of `id`, and not the crate `fate`.
    fn is_in_scope(&self, id: NodeId, path: &Path, fate: Option<&Extern>) -> bool {
        let Joined { outline, resolver, .. } = self.joined;
        let name = path.segments[0];
        let module = outline[id].module;
        let is_macro = outline[id].kind == ItemKind::Macro;
        resolver.lookup(module, name, module).iter().any(|found| match (found.target, fate) {
            // An import of the crate itself is respelled, and then serves the paths that use it.
            (Some(target), Some(&Extern::Library(id))) if target == self.joined.roots[id] => {
                !path.is_import()
                    && !is_macro
                    && matches!(found.via[..], [it] if outline[it].item.is_some())
            }
            // `use name;` and `use name::name;` hide no crate.
            (None, _) => found.via.last().is_some_and(|&binding| {
                let import = outline[binding].import.as_ref();
                import.is_some_and(|import| import.path.segments[0] != name)
            }),
            // That a macro may define the name is no reason to pass over the crate.
            (target, Some(_)) if resolver.kind(target) == Some(ItemKind::Call) => false,
            (target, _) => {
                resolver.has_members(target) || (path.bare().is_some() && fate.is_none())
            }
        })
    }

    /// Keeps what is `pub(crate)` in a library to that library.
    fn restrict(&self, id: NodeId, splice: &mut Splice) {
        let joined = self.joined;
        let node = &joined.outline[id];
        let krate = joined.crate_of(id);
        let is_just_below_root = joined.outline[node.module].module == joined.roots[krate]
            && node.kind != ItemKind::Macro
            && !holds(node.tokens, &["mod"]);
        let whole = format!("in {}", joined.path_to(krate));
        for word in &node.references.restrictions {
            if !joined.is_in_export(id, word.start) || callers(joined, id) == [krate] {
                splice.replace(word.clone(), if is_just_below_root { "super" } else { &whole });
            }
        }
    }

    /// Imports a library whose bare name `id` hands to a macro, which may start a path with it.
    fn import_arguments(&self, id: NodeId, splice: &mut Splice) {
        let (joined, node) = (self.joined, &self.joined.outline[id]);
        for path in node.references.paths.iter().filter(|path| path.usage == PathUsage::Argument) {
            if let Some(name) = path.bare()
                && let fate @ Some(&Extern::Library(library)) = self.external(id, name)
                && (node.module != ROOT || joined.modules[library] != name)
                && !self.is_in_scope(id, path, fate)
                && node.kind != ItemKind::Macro
            {
                let line =
                    format!("#[allow(unused_imports)] use {} as {name};", joined.path_to(library));
                splice.append(joined.outline[node.module].block(), &line);
            }
        }
    }

    /// Imports into `module` the traits of the 2021 prelude that it uses.
    fn import_prelude(&self, module: NodeId, splice: &mut Splice) {
        let (outline, resolver) = (self.joined.outline, &self.joined.resolver);
        let own = outline.iter().filter(|(id, node)| node.module == module && *id != ROOT);
        let parts: Vec<NodeId> = own.flat_map(|(id, _)| resolver.expansion(id)).collect();
        for PreludeTrait { module: path, name, method } in PRELUDE_2021 {
            let bindings = resolver.lookup(module, name, module);
            let is_imported =
                bindings.iter().any(|it| it.via.iter().all(|&id| outline[id].item.is_some()));
            if !is_imported && parts.iter().any(|&id| holds(outline[id].tokens, &[name, method])) {
                let line = format!("#[allow(unused_imports)] use {path}::{name};");
                splice.append(outline[module].block(), &line);
            }
        }
    }
}

/// Whether a block around `path` defines the module or the type that it starts with.
fn is_local(tokens: &[Token], path: &Path) -> bool {
    let defines = |pair: &[Token]| {
        ["enum", "mod", "struct", "trait", "type"].contains(&pair[0].text)
            && pair[1].name() == Some(path.segments[0])
    };
    let around =
        tokens.iter().find(|token| !path.global && token.range().contains(&path.head.start));
    around.is_some_and(|it| it.inner.windows(2).any(defines) || is_local(&it.inner, path))
}
