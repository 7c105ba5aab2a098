//! Respells paths and visibilities, so that each means in the bundle what it meant in its crate.

use anyhow::Result;

use super::callers::{callers, meaning_of_crate};
use super::joined::Joined;
use crate::bundle::crates::{CrateId, Extern, SOLUTION};
use crate::bundle::names::{Id, ROOT};
use crate::bundle::syntax::items::Kind;
use crate::bundle::syntax::paths::{Path, Usage};
use crate::bundle::syntax::splice::Splice;
use crate::bundle::syntax::tokens::{Token, holds};
use crate::model::Edition::{self, E2015, E2021};

/// What edition 2021 added to the prelude: each trait's path, and the words that show its use.
const PRELUDE_2021: [(&str, [&str; 2]); 3] = [
    ("std::convert", ["TryFrom", "try_from"]),
    ("std::convert", ["TryInto", "try_into"]),
    ("std::iter", ["FromIterator", "from_iter"]),
];

pub fn relocate(joined: &Joined, edition: Edition, splice: &mut Splice) -> Result<()> {
    let relocator = Relocator { joined, edition };
    for (id, node) in joined.outline.iter() {
        let krate = joined.crate_of(id);
        // An import inside another item is respelled as a part of that item.
        let own_import = node.import.iter().filter(|_| node.item.is_some());
        for import in own_import.chain(&node.references.imports) {
            let Some(head) = relocator.head(id, &import.path)? else { continue };
            if let (Some(end), [name]) = (import.alias_at, &import.path.segments[..])
                && head.rsplit([':', ' ']).next() != Some(name)
            {
                splice.insert(end, format!(" as {name}"));
            }
            splice.replace(import.path.head.clone(), head);
        }
        for path in &node.references.paths {
            if let Some(head) = relocator.head(id, path)? {
                splice.replace(path.head.clone(), head);
            }
        }
        relocator.import_arguments(id, splice);
        if krate != SOLUTION {
            relocator.restrict(id, splice);
        }
        if node.kind == Kind::Module && edition < E2021 && joined.crates[krate].edition >= E2021 {
            relocator.import_prelude(id, splice);
        }
    }
    Ok(())
}

struct Relocator<'a> {
    joined: &'a Joined<'a>,
    edition: Edition,
}

impl Relocator<'_> {
    /// The new start of a path in `id`, if it needs one.
    fn head(&self, id: Id, path: &Path) -> Result<Option<String>> {
        let (joined, node) = (self.joined, &self.joined.outline[id]);
        let (name, krate) = (path.segments[0], joined.crate_of(id));
        let is_library = |krate: &CrateId| *krate != SOLUTION;
        if name == "$crate" {
            return Ok(Some(krate).filter(is_library).map(|it| format!("${}", joined.path_to(it))));
        }
        if path.usage == Usage::ExternCrate {
            return Ok(match joined.externs[krate].get(name) {
                _ if name == "self" => Some(format!("use {}", joined.path_to(krate))),
                Some(Extern::Library(library)) => Some(format!("use {}", joined.path_to(*library))),
                Some(Extern::Provided(provided)) => Some(format!("extern crate {}", provided.name)),
                _ => None,
            });
        }
        // A macro that is handed `crate` may start a path with it.
        let is_handed_root = name == "crate" && path.usage == Usage::Argument;
        if (path.bare().is_some() && !path.is_import() && !is_handed_root)
            || ["self", "super"].contains(&name)
        {
            return Ok(None);
        }
        if name == "crate" {
            let is_callers = joined.is_in_export(id, path.head.start);
            let krate = if is_callers { meaning_of_crate(joined, id, path)? } else { krate };
            return Ok(Some(krate).filter(is_library).map(|krate| joined.path_to(krate)));
        }

        // In edition 2015 these start from the root, where only `std` is declared.
        let is_from_root = path.global || path.is_import();
        if is_from_root && joined.crates[krate].edition == E2015 && !["std", "core"].contains(&name)
        {
            let stays = krate == SOLUTION && self.edition == E2015;
            return Ok((!stays).then(|| format!("{}::{name}", joined.path_to(krate))));
        }
        let is_in_root =
            node.module == ROOT && node.kind != Kind::Macro && !holds(node.tokens, &["mod"]);
        let must_be_from_root = is_from_root && self.edition == E2015;
        let fate = self.external(id, name);
        if fate.is_some() && is_local(node.tokens, path) {
            return Ok(None);
        }
        if !path.global && self.is_in_scope(id, path, fate) {
            return Ok((must_be_from_root && !is_in_root).then(|| format!("self::{name}")));
        }
        Ok(match fate {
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
        })
    }

    /// The crate that `name` is, for the code of `id`. A macro has the names of its caller.
    fn external(&self, id: Id, name: &str) -> Option<&Extern> {
        let externs = &self.joined.externs;
        let callers = externs.iter().filter(|_| self.joined.is_export(id));
        let mut all = [&externs[self.joined.crate_of(id)]].into_iter().chain(callers);
        all.find_map(|externs| externs.get(name))
    }

    /// Whether the start of `path` is a name of the module of `id`, and not the crate `fate`.
    fn is_in_scope(&self, id: Id, path: &Path, fate: Option<&Extern>) -> bool {
        let (outline, resolver, name) =
            (self.joined.outline, &self.joined.resolver, path.segments[0]);
        let (module, is_macro) = (outline[id].module, outline[id].kind == Kind::Macro);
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
            (target, Some(_)) if resolver.kind(target) == Some(Kind::Call) => false,
            (target, _) => {
                resolver.has_members(target) || (path.bare().is_some() && fate.is_none())
            }
        })
    }

    /// Keeps what is `pub(crate)` in a library to that library.
    fn restrict(&self, id: Id, splice: &mut Splice) {
        let (joined, node, krate) =
            (self.joined, &self.joined.outline[id], self.joined.crate_of(id));
        let is_just_below_root = joined.outline[node.module].module == joined.roots[krate]
            && node.kind != Kind::Macro
            && !holds(node.tokens, &["mod"]);
        let whole = format!("in {}", joined.path_to(krate));
        for word in &node.references.restrictions {
            if !joined.is_in_export(id, word.start) || callers(joined, id) == [krate] {
                splice.replace(word.clone(), if is_just_below_root { "super" } else { &whole });
            }
        }
    }

    /// Imports a library whose bare name `id` hands to a macro, which may start a path with it.
    fn import_arguments(&self, id: Id, splice: &mut Splice) {
        let (joined, node) = (self.joined, &self.joined.outline[id]);
        for path in node.references.paths.iter().filter(|path| path.usage == Usage::Argument) {
            if let Some(name) = path.bare()
                && let fate @ Some(&Extern::Library(library)) = self.external(id, name)
                && (node.module != ROOT || joined.modules[library] != name)
                && !self.is_in_scope(id, path, fate)
                && node.kind != Kind::Macro
            {
                let line =
                    format!("#[allow(unused_imports)] use {} as {name};", joined.path_to(library));
                splice.append(joined.outline[node.module].block(), &line);
            }
        }
    }

    fn import_prelude(&self, module: Id, splice: &mut Splice) {
        let (outline, resolver) = (self.joined.outline, &self.joined.resolver);
        let own = outline.iter().filter(|(id, node)| node.module == module && *id != ROOT);
        let parts: Vec<Id> = own.flat_map(|(id, _)| resolver.expansion(id)).collect();
        for (path, words @ [name, _]) in PRELUDE_2021 {
            let bindings = resolver.lookup(module, name, module);
            let is_imported =
                bindings.iter().any(|it| it.via.iter().all(|&id| outline[id].item.is_some()));
            if !is_imported && parts.iter().any(|&id| holds(outline[id].tokens, &words)) {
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
