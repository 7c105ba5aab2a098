//! Does the work of `#[macro_use] extern crate`, which has no effect once the crate is a module.

use super::exports::{Export, conditions};
use super::joined::Joined;
use crate::bundle::rust::crates::{CrateId, Extern, Provided, SOLUTION};
use crate::bundle::rust::names::Found;
use crate::bundle::rust::syntax::items::ItemKind;
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::holds;

/// Disarms each `#[macro_use] extern crate` of `krate`, and lists the macros that they bring.
/// `exports` has those that each library defines.
pub fn take_over<'a>(
    joined: &Joined<'a>,
    krate: CrateId,
    exports: &[Vec<Export<'a>>],
    splice: &mut Splice,
) -> Vec<Export<'a>> {
    let mut imported = Vec::new();
    for &id in &joined.outline[joined.roots[krate]].children {
        let node = &joined.outline[id];
        let Some(import) = &node.import else { continue };
        let Some(&attribute) = node.attributes("macro_use").first() else { continue };
        match joined.externs[krate].get(import.path.segments[0]) {
            Some(&Extern::Library(library)) => {
                let mut macros = exports[library].clone();
                macros.extend(reexports(joined, library, krate, exports, splice));
                // `#[macro_use(a, b)]` brings only those.
                let chosen = attribute.arguments();
                macros.retain(|export| chosen.is_empty() || holds(chosen, &[export.name]));
                imported.extend(macros);
                for provided in reexported_whole(joined, library, krate) {
                    use_macros_of(provided, splice);
                }
            }
            // The solution stays the root, so there it still works for the judge's crates.
            _ if krate == SOLUTION => continue,
            Some(Extern::Provided(provided)) => use_macros_of(provided, splice),
            _ => {}
        }
        splice.replace(attribute.range(), "#[allow(unused_imports)]");
    }
    imported
}

/// Only the root of the bundle may bring in another crate's macros.
fn use_macros_of(provided: &Provided, splice: &mut Splice) {
    splice.append(None, &format!("#[macro_use] extern crate {} as _;", provided.name));
}

/// The macros that `library` offers to `user` by a `pub use` at its root, of those that are called.
fn reexports<'a>(
    joined: &Joined<'a>,
    library: CrateId,
    user: CrateId,
    exports: &[Vec<Export<'a>>],
    splice: &Splice,
) -> Vec<Export<'a>> {
    let Joined { outline, resolver, roots, macro_names, .. } = joined;
    let mut macros: Vec<Export> = Vec::new();
    for &name in macro_names.called.union(&macro_names.indirect) {
        if exports[library].iter().any(|own| own.name == name) {
            continue;
        }
        for Found { target, via } in resolver.lookup(roots[library], name, roots[user]) {
            let mut export = match target {
                Some(id) if outline[id].kind == ItemKind::Macro => {
                    Export::of(joined, id, name, splice)
                }
                // What the judge's crate has by this name is not known, but it is called as a
                // macro.
                None if macro_names.called.contains(name) => {
                    let path = format!("{}::{name}", joined.path_to(library));
                    Export { name, path, conditions: String::new() }
                }
                _ => continue,
            };
            for import in via.into_iter().filter(|&id| outline[id].kind == ItemKind::Import) {
                export.conditions += &conditions(joined, import, splice);
            }
            if !macros.iter().any(|known| known.name == name && known.path == export.path) {
                macros.push(export);
            }
        }
    }
    macros
}

/// The judge's crates of which `library` offers everything to `user`, as by `pub use proconio::*`.
fn reexported_whole<'a>(joined: &'a Joined, library: CrateId, user: CrateId) -> Vec<&'a Provided> {
    let Joined { outline, resolver, roots, externs, .. } = joined;
    let mut crates = Vec::new();
    for reached in resolver.scope(roots[library], roots[user]) {
        for &id in &outline[reached.module].children {
            if let Some(import) = &outline[id].import
                && let (None, [name]) = (import.name, &import.path.segments[..])
                && resolver.is_visible(id, roots[user])
                && let Some(Extern::Provided(provided)) = externs[joined.crate_of(id)].get(name)
            {
                crates.push(provided);
            }
        }
    }
    crates
}
