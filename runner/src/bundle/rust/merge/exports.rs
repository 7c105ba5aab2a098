//! Makes each library's module export the macros that the library did.
//!
//! `#[macro_export]` puts a macro at the root of the bundle, where it would meet the solution's
//! names and other libraries' macros. So `sum!` of `algo` is renamed `algo_sum!` there, and the
//! module `algo` exports it under the old name. `macro_use` and `macro_calls` then mend its
//! callers.

use super::joined::Joined;
use crate::bundle::rust::crates::{CrateId, SOLUTION};
use crate::bundle::rust::names::NodeId;
use crate::bundle::rust::syntax::items::{Attribute, Item, ItemKind, exported_rules};
use crate::bundle::rust::syntax::paths::PathUsage;
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::{extent, walk};

/// A macro that other crates can call.
#[derive(Clone)]
pub struct Export<'a> {
    /// What they call it.
    pub name: &'a str,
    /// From the root of the bundle.
    pub path: String,
    /// The `#[cfg]` attributes under which it exists, each with a space after it.
    pub conditions: String,
}

impl<'a> Export<'a> {
    /// The `#[macro_export] macro_rules!` at `id`, to be called `name`.
    pub fn of(joined: &Joined, id: NodeId, name: &'a str, splice: &Splice) -> Self {
        let path = format!("crate::{}", new_name(joined, id));
        Export { name, path, conditions: conditions(joined, id, splice) }
    }
}

/// The name of the exported macro `id` at the root of the bundle.
pub fn new_name(joined: &Joined, id: NodeId) -> String {
    let library = &joined.modules[joined.crate_of(id)];
    format!("{library}_{}", joined.outline[id].name.unwrap_or_default())
}

/// The `#[cfg]` attributes of `id` and of all that holds it.
pub fn conditions(joined: &Joined, id: NodeId, splice: &Splice) -> String {
    let outline = joined.outline;
    let attributes = outline.ancestors(id).flat_map(|id| outline[id].attributes("cfg"));
    attributes.map(|cfg| format!("#[{}] ", splice.original(extent(cfg.content())))).collect()
}

/// Exports the macros that each library defines, and lists them by crate.
pub fn export_all<'a>(joined: &Joined<'a>, splice: &mut Splice) -> Vec<Vec<Export<'a>>> {
    let mut exports = vec![Vec::new(); joined.crates.len()];
    for (id, node) in joined.outline.iter() {
        let library = joined.crate_of(id);
        if library == SOLUTION {
            continue;
        }
        if let (true, Some(item), Some(name)) = (joined.is_export(id), &node.item, node.name) {
            let export = Export::of(joined, id, name, splice);
            let line = format!("{}pub use {} as {name};", export.conditions, export.path);
            splice.append(joined.outline[joined.roots[library]].block(), &line);
            qualify_inner_macros(joined, id, item, splice);
            exports[library].push(export);
        }
        unexport_nested(joined, id, splice);
        for name in exported_by_call(joined, id) {
            exports[library].push(pass_up(joined, id, name, library, splice));
        }
    }
    exports
}

/// Does the work of `#[macro_export(local_inner_macros)]`, which would look at the wrong root.
fn qualify_inner_macros(joined: &Joined, id: NodeId, item: &Item, splice: &mut Splice) {
    let Some(export) = item.attribute("macro_export") else { return };
    if export.arguments().is_empty() {
        return;
    }
    splice.replace(export.range(), "#[macro_export]");
    let prefix = format!("${}::", joined.path_to(joined.crate_of(id)));
    for path in &joined.outline[id].references.paths {
        if path.usage == PathUsage::MacroCall && path.bare().is_some() {
            splice.insert(path.head.start, &prefix);
        }
    }
}

/// A macro that another macro exports cannot be renamed, as its name may be a variable. So it loses
/// its `#[macro_export]`, and the module in which it is made imports it.
fn unexport_nested(joined: &Joined, id: NodeId, splice: &mut Splice) {
    for group in joined.outline[id].tokens {
        walk(&group.inner, &mut |_, rest| {
            if let Some(export) = Attribute::at(rest).filter(|it| it.name() == "macro_export")
                && let item = Item::at(rest)
                && item.kind == ItemKind::Macro
                && let Some(name) = item.name_token()
            {
                splice.remove(export.range());
                splice.insert(item.range().end, format!(" pub(crate) use {};", name.text));
            }
        });
    }
}

/// The macros that the macro call `id` may define and export, of those that anything calls.
fn exported_by_call<'a>(joined: &Joined<'a>, id: NodeId) -> Vec<&'a str> {
    let Joined { outline, resolver, .. } = joined;
    let Some(made) = resolver.made.get(&id) else { return Vec::new() };
    let mut groups = resolver.expansion(id).into_iter().flat_map(|part| outline[part].tokens);
    if groups.all(|group| exported_rules(&group.inner).is_empty()) {
        return Vec::new();
    }
    // The name of a plain `macro_rules!` of the same crate is only mentioned in the call.
    let is_plain_macro = |name: &str| {
        outline.iter().any(|(other, node)| {
            node.kind == ItemKind::Macro
                && node.name == Some(name)
                && resolver.root_of(other) == resolver.root_of(id)
        })
    };
    let called = made.names.intersection(&joined.macro_names.called).copied();
    called.filter(|name| !is_plain_macro(name)).collect()
}

/// Imports the macro `name`, which the call `id` makes, into each module up to its library's root.
fn pass_up<'a>(
    joined: &Joined,
    id: NodeId,
    name: &'a str,
    library: CrateId,
    splice: &mut Splice,
) -> Export<'a> {
    let outline = joined.outline;
    let conditions = conditions(joined, id, splice);
    let root = joined.roots[library];
    for module in outline.ancestors(outline[id].module).take_while(|&module| module != root) {
        let child = outline[module].name.unwrap_or_default();
        let line = format!("{conditions}pub(crate) use self::{child}::{name};");
        splice.append(outline[outline[module].parent].block(), &line);
    }
    Export { name, path: format!("{}::{name}", joined.path_to(library)), conditions }
}
