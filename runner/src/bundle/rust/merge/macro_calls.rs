//! Keeps each call of a macro by its bare name meaning the same macro.
//!
//! Such a call means the latest macro of that name before it in the text, or else one that
//! `#[macro_use] extern crate` brings. The first kind may have been renamed, and then the call is
//! too. The second kind is imported into the module of the call.

use std::collections::BTreeSet;

use super::exports::{Export, new_name};
use super::joined::Joined;
use crate::bundle::rust::crates::CrateId;
use crate::bundle::rust::names::{NodeId, OutlineNode};
use crate::bundle::rust::syntax::items::{Item, ItemKind};
use crate::bundle::rust::syntax::paths::{Import, Path, PathUsage};
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::walk;

/// A macro that is in scope by its place in the text.
enum InScope<'a> {
    /// It keeps its name and its scope.
    Plain(&'a str),
    /// The crate's own export, which is in scope under its new name.
    Renamed { export: Export<'a>, new_name: String },
    /// Another crate's, which is no longer in scope.
    Imported(Export<'a>),
}

impl<'a> InScope<'a> {
    fn name(&self) -> &'a str {
        match self {
            Self::Plain(name) => name,
            Self::Renamed { export, .. } | Self::Imported(export) => export.name,
        }
    }

    fn export(&self) -> Option<&Export<'a>> {
        match self {
            Self::Plain(_) => None,
            Self::Renamed { export, .. } | Self::Imported(export) => Some(export),
        }
    }
}

/// `imported` are the macros that `#[macro_use] extern crate` brought to `krate`.
pub fn respell<'a>(
    joined: &Joined<'a>,
    krate: CrateId,
    imported: Vec<Export<'a>>,
    splice: &mut Splice,
) {
    let scope = imported.into_iter().map(InScope::Imported).collect();
    Respeller { joined, splice, scope }.module(joined.roots[krate]);
}

struct Respeller<'a, 'borrow, 'text> {
    joined: &'borrow Joined<'a>,
    splice: &'borrow mut Splice<'text>,
    /// At the place that has been reached, oldest first.
    scope: Vec<InScope<'a>>,
}

impl<'a> Respeller<'a, '_, '_> {
    /// Goes through a module in the order of its text.
    fn module(&mut self, module: NodeId) {
        let outline = self.joined.outline;
        let mut to_import = BTreeSet::new();
        for id in self.items_and_members(module) {
            let node = &outline[id];
            match node.kind {
                ItemKind::Module if self.joined.roots.contains(&id) => {}
                ItemKind::Module => {
                    let outer = self.scope.len();
                    self.module(id);
                    if node.attributes("macro_use").is_empty() {
                        self.scope.truncate(outer);
                    }
                }
                ItemKind::Macro => self.define(id),
                _ => {
                    if let Some(import) = &node.import {
                        self.respell_import(import);
                    }
                    self.respell_calls(node, &mut to_import);
                }
            }
        }
        for name in to_import {
            self.import(name, module);
        }
    }

    fn items_and_members(&self, module: NodeId) -> Vec<NodeId> {
        let outline = self.joined.outline;
        let mut all = Vec::new();
        for &item in &outline[module].children {
            all.push(item);
            all.extend(outline[item].children.iter().filter(|&&child| outline[child].is_member()));
        }
        all
    }

    /// Brings the macro `id` into scope, and renames it if it is exported.
    fn define(&mut self, id: NodeId) {
        let node = &self.joined.outline[id];
        let Some(token) = node.item.as_ref().and_then(Item::name_token) else { return };
        let name = node.name.unwrap_or(token.text);
        if self.joined.is_export(id) {
            let export = Export::of(self.joined, id, name, self.splice);
            let new_name = new_name(self.joined, id);
            self.splice.replace(token.range(), &new_name);
            self.scope.push(InScope::Renamed { export, new_name });
        } else {
            self.scope.push(InScope::Plain(name));
        }
    }

    /// Turns `use sum;` into `use crate::algo_sum as sum;` where `sum!` has been renamed.
    fn respell_import(&mut self, import: &Import) {
        if import.path.usage == PathUsage::Use
            && let Some(name) = import.path.bare()
            && let Some(InScope::Renamed { export, .. }) = latest(&self.scope, name)
        {
            self.splice.replace(import.path.head.clone(), &export.path);
            if let Some(end) = import.alias_at {
                self.splice.insert(end, format!(" as {name}"));
            }
        }
    }

    /// Respells the calls in `node`, or notes the names that its module must import.
    fn respell_calls(&mut self, node: &OutlineNode<'a>, to_import: &mut BTreeSet<&'a str>) {
        let paths = node.references.paths.iter();
        let calls = Vec::from_iter(paths.filter(|path| path.usage == PathUsage::MacroCall));
        if calls.is_empty() {
            return;
        }
        for call in calls {
            let Some(name) = call.bare() else { continue };
            match latest(&self.scope, name) {
                None | Some(InScope::Plain(_)) => {}
                Some(_) if is_defined_inside(node, call) => {}
                Some(InScope::Renamed { new_name, .. }) => {
                    self.splice.replace(call.head.clone(), new_name);
                }
                Some(InScope::Imported(_)) => {
                    to_import.insert(name);
                }
            }
        }
        // Those macros may call others by their old names, in text that all their callers share.
        for name in self.scope.iter().map(InScope::name) {
            let is_export = latest(&self.scope, name).and_then(InScope::export).is_some();
            if is_export && self.joined.macro_names.indirect.contains(name) {
                to_import.insert(name);
            }
        }
    }

    fn import(&mut self, name: &str, module: NodeId) {
        if self.is_imported(name, module) {
            return;
        }
        // Several macros of one name are alternatives, under conditions of their own.
        let namesakes = self.scope.iter().filter(|found| found.name() == name);
        for Export { path, conditions, .. } in namesakes.filter_map(InScope::export) {
            let line = format!("{conditions}#[allow(unused_imports)] use {path} as {name};");
            self.splice.append(self.joined.outline[module].block(), &line);
        }
    }

    /// Whether `module` has a macro of this name by its path, as a library's root has its exports.
    fn is_imported(&self, name: &str, module: NodeId) -> bool {
        let Joined { outline, resolver, .. } = self.joined;
        resolver.lookup(module, name, module).iter().any(|found| {
            let is_direct = matches!(found.via[..], [binding] if outline[binding].item.is_some());
            is_direct && matches!(resolver.kind(found.target), Some(ItemKind::Macro) | None)
        })
    }
}

fn latest<'s, 'a>(scope: &'s [InScope<'a>], name: &str) -> Option<&'s InScope<'a>> {
    scope.iter().rfind(|found| found.name() == name)
}

/// Whether `node`, such as a function, defines the macro of `call` itself before calling it.
fn is_defined_inside(node: &OutlineNode, call: &Path) -> bool {
    let mut is_defined = false;
    walk(node.tokens, &mut |_, rest| {
        if let [keyword, _, name, ..] = rest
            && keyword.text == "macro_rules"
        {
            is_defined |= name.text == call.segments[0] && name.start < call.head.start;
        }
    });
    is_defined
}
