//! Keeps each library's exported macros to the code that could see them before.
//!
//! `#[macro_export]` puts a macro at the root of the bundle, where it would meet the solution's
//! names and other libraries' macros. So it gets a name of its own there, and its library exports
//! it under the old one.

use std::collections::BTreeSet;

use super::joined::Joined;
use crate::bundle::crates::{CrateId, Extern, SOLUTION};
use crate::bundle::names::Id;
use crate::bundle::syntax::items::{Attribute, Item, Kind, exported_rules};
use crate::bundle::syntax::paths::Usage;
use crate::bundle::syntax::splice::Splice;
use crate::bundle::syntax::tokens::{extent, holds, walk};

/// A macro in scope by its place in the text.
#[derive(Clone)]
struct Macro<'a> {
    name: &'a str,
    /// `None` if it keeps its name and its scope.
    export: Option<Export>,
}

#[derive(Clone)]
struct Export {
    /// From the root of the bundle.
    path: String,
    /// The `#[cfg]` attributes under which it exists.
    conditions: String,
    /// Its new name, where it is in scope by that.
    renamed: Option<String>,
}

pub fn confine(joined: &Joined, splice: &mut Splice) {
    let mut confiner = Confiner::new(joined, splice);
    let libraries = (1..joined.crates.len()).map(|library| confiner.export(library));
    let exports: Vec<Vec<Macro>> = [Vec::new()].into_iter().chain(libraries).collect();
    for (krate, &root) in joined.roots.iter().enumerate() {
        let mut scope = confiner.macro_use(krate, &exports);
        confiner.module(root, &mut scope);
    }
}

struct Confiner<'a, 'splice, 'text> {
    joined: &'a Joined<'a>,
    splice: &'splice mut Splice<'text>,
    /// The names that may be called where their call cannot be respelled: from a macro's text, or
    /// as a macro's argument.
    indirect: BTreeSet<&'a str>,
    /// The last names of all calls.
    called: BTreeSet<&'a str>,
}

impl<'a, 'splice, 'text> Confiner<'a, 'splice, 'text> {
    fn new(joined: &'a Joined<'a>, splice: &'splice mut Splice<'text>) -> Self {
        let (mut indirect, mut called) = (BTreeSet::new(), BTreeSet::new());
        for node in &joined.outline.nodes {
            for path in &node.references.paths {
                let is_call = path.usage == Usage::MacroCall;
                if path.usage == Usage::Argument || (is_call && node.kind == Kind::Macro) {
                    indirect.extend(path.bare());
                }
                called.extend(path.segments.last().filter(|_| is_call));
            }
        }
        Confiner { joined, splice, indirect, called }
    }

    /// Exports the macros of `library` from its module, and lists them.
    fn export(&mut self, library: CrateId) -> Vec<Macro<'a>> {
        let (joined, mut exports) = (self.joined, Vec::new());
        let root = joined.roots[library];
        for (id, node) in joined.outline.iter().filter(|(id, _)| joined.crate_of(*id) == library) {
            if let (true, Some(item), Some(name)) = (joined.is_export(id), &node.item, node.name) {
                let export = Export { renamed: None, ..self.rename(id, name) };
                let Export { path, conditions, .. } = &export;
                let line = format!("{conditions}pub use {path} as {name};");
                self.splice.append(joined.outline[root].block(), &line);
                self.qualify_inner_macros(id, item);
                exports.push(Macro { name, export: Some(export) });
            }
            self.unexport_nested(id);
            for name in self.exported_by_call(id) {
                let conditions = self.conditions(id);
                for module in joined.outline.ancestors(node.module).take_while(|&it| it != root) {
                    let child = joined.outline[module].name.unwrap_or_default();
                    let line = format!("{conditions}pub(crate) use self::{child}::{name};");
                    self.splice
                        .append(joined.outline[joined.outline[module].parent].block(), &line);
                }
                let path = format!("{}::{name}", joined.path_to(library));
                let export = Export { path, conditions, renamed: None };
                exports.push(Macro { name, export: Some(export) });
            }
        }
        exports
    }

    fn rename(&self, id: Id, name: &str) -> Export {
        let renamed = format!("{}_{name}", self.joined.modules[self.joined.crate_of(id)]);
        let (path, conditions) = (format!("crate::{renamed}"), self.conditions(id));
        Export { path, conditions, renamed: Some(renamed) }
    }

    fn conditions(&self, id: Id) -> String {
        let outline = self.joined.outline;
        let attributes = outline.ancestors(id).flat_map(|id| outline[id].attributes("cfg"));
        attributes.map(|it| format!("#[{}] ", self.splice.original(extent(it.content())))).collect()
    }

    /// Does the work of `#[macro_export(local_inner_macros)]`, which would look at the wrong root.
    fn qualify_inner_macros(&mut self, id: Id, item: &Item<'a>) {
        let Some(export) = item.attribute("macro_export").filter(|it| !it.arguments().is_empty())
        else {
            return;
        };
        self.splice.replace(export.range(), "#[macro_export]");
        let prefix = format!("${}::", self.joined.path_to(self.joined.crate_of(id)));
        let paths = self.joined.outline[id].references.paths.iter();
        for call in paths.filter(|it| it.usage == Usage::MacroCall && it.bare().is_some()) {
            self.splice.insert(call.head.start, &prefix);
        }
    }

    /// A macro that another macro exports cannot be renamed, so it is imported instead.
    fn unexport_nested(&mut self, id: Id) {
        for group in self.joined.outline[id].tokens {
            walk(&group.inner, &mut |_, rest| {
                if let Some(export) = Attribute::at(rest).filter(|it| it.name() == "macro_export")
                    && let item = Item::at(rest)
                    && let Some(name) = item.name_token().filter(|_| item.kind == Kind::Macro)
                {
                    self.splice.remove(export.range());
                    self.splice.insert(item.range().end, format!(" pub(crate) use {};", name.text));
                }
            });
        }
    }

    /// The macros that the call `id` may export, of those that anything calls.
    fn exported_by_call(&self, id: Id) -> Vec<&'a str> {
        let (outline, resolver) = (self.joined.outline, &self.joined.resolver);
        let exports = |&part: &Id| {
            outline[part].tokens.iter().any(|group| !exported_rules(&group.inner).is_empty())
        };
        let made = resolver.made.get(&id).filter(|_| resolver.expansion(id).iter().any(exports));
        let is_plain = |name: &&str| {
            let mut namesakes =
                outline.iter().filter(|(_, it)| it.kind == Kind::Macro && it.name == Some(name));
            namesakes.any(|(other, _)| resolver.root_of(other) == resolver.root_of(id))
        };
        let names =
            made.into_iter().flat_map(|made| made.names.intersection(&self.called).copied());
        names.filter(|name| !is_plain(name)).collect()
    }

    /// Takes over from each `#[macro_use] extern crate` of a crate, and lists what they bring.
    fn macro_use(&mut self, krate: CrateId, exports: &[Vec<Macro<'a>>]) -> Vec<Macro<'a>> {
        let (joined, mut scope) = (self.joined, Vec::new());
        for node in
            joined.outline[joined.roots[krate]].children.iter().map(|&id| &joined.outline[id])
        {
            let (Some(import), [attribute, ..]) = (&node.import, &node.attributes("macro_use")[..])
            else {
                continue;
            };
            match joined.externs[krate].get(import.path.segments[0]) {
                Some(&Extern::Library(library)) => {
                    let chosen = attribute.arguments();
                    let is_chosen = |it: &&Macro| chosen.is_empty() || holds(chosen, &[it.name]);
                    scope.extend(exports[library].iter().filter(is_chosen).cloned());
                }
                _ if krate == SOLUTION => continue,
                // Only the root may say so.
                Some(Extern::Provided(provided)) => {
                    let line = format!("#[macro_use] extern crate {} as _;", provided.name);
                    self.splice.append(None, &line);
                }
                _ => {}
            }
            self.splice.replace(attribute.range(), "#[allow(unused_imports)]");
        }
        scope
    }

    /// Goes through a module in the order of its text, and keeps its calls meaning the same macros.
    fn module(&mut self, module: Id, scope: &mut Vec<Macro<'a>>) {
        let (joined, outline) = (self.joined, self.joined.outline);
        let mut imports = BTreeSet::new();
        let members = |&id: &Id| {
            let members = outline[id].children.iter().filter(|&&child| outline[child].is_member());
            [id].into_iter().chain(members.copied())
        };
        for id in outline[module].children.iter().flat_map(members) {
            let node = &outline[id];
            match (node.kind, node.item.as_ref().and_then(Item::name_token)) {
                (Kind::Module, _) if joined.roots.contains(&id) => {}
                (Kind::Module, _) => {
                    let outer = scope.len();
                    self.module(id, scope);
                    if node.attributes("macro_use").is_empty() {
                        scope.truncate(outer);
                    }
                }
                (Kind::Macro, Some(token)) => {
                    let name = node.name.unwrap_or(token.text);
                    let export = joined.is_export(id).then(|| self.rename(id, name));
                    if let Some(renamed) = export.as_ref().and_then(|it| it.renamed.as_ref()) {
                        self.splice.replace(token.range(), renamed);
                    }
                    scope.push(Macro { name, export });
                }
                _ => self.calls(id, scope, &mut imports),
            }
        }
        imports.retain(|name| !self.is_imported(module, name));
        for name in imports {
            // Several macros of one name are alternatives, under conditions of their own.
            let exports = scope.iter().filter(|it| it.name == name);
            for Export { path, conditions, .. } in exports.filter_map(|it| it.export.as_ref()) {
                let line = format!("{conditions}#[allow(unused_imports)] use {path} as {name};");
                self.splice.append(outline[module].block(), &line);
            }
        }
    }

    /// Respells the calls in `id` of renamed macros, or notes that its module must import them.
    fn calls(&mut self, id: Id, scope: &[Macro<'a>], imports: &mut BTreeSet<&'a str>) {
        let node = &self.joined.outline[id];
        let export = |name: &str| scope.iter().rfind(|it| it.name == name)?.export.as_ref();
        if let Some(import) = &node.import
            && let Some(name) = import.path.bare().filter(|_| import.path.usage == Usage::Use)
            && let Some(Export { path, renamed: Some(_), .. }) = export(name)
        {
            self.splice.replace(import.path.head.clone(), path);
            import
                .alias_at
                .into_iter()
                .for_each(|end| self.splice.insert(end, format!(" as {name}")));
        }
        let mut own_macros = Vec::new();
        walk(node.tokens, &mut |_, rest| {
            own_macros.extend(rest.get(2).filter(|_| rest[0].text == "macro_rules"))
        });
        for call in node.references.paths.iter().filter(|path| path.usage == Usage::MacroCall) {
            let is_own = |name: &&str| {
                own_macros.iter().any(|it| it.text == *name && it.start < call.head.start)
            };
            match call
                .bare()
                .filter(|name| !is_own(name))
                .and_then(|name| Some((name, export(name)?)))
            {
                Some((_, Export { renamed: Some(renamed), .. })) => {
                    self.splice.replace(call.head.clone(), renamed);
                }
                Some((name, _)) => imports.extend([name]),
                None => {}
            }
            let names = scope.iter().map(|found| found.name);
            imports.extend(names.filter(|&it| self.indirect.contains(it) && export(it).is_some()));
        }
    }

    /// Whether `module` has a macro of this name by its path, as a library's root has its exports.
    fn is_imported(&self, module: Id, name: &str) -> bool {
        let (outline, resolver) = (self.joined.outline, &self.joined.resolver);
        resolver.lookup(module, name, module).iter().any(|found| {
            matches!(found.via[..], [binding] if outline[binding].item.is_some())
                && (resolver.kind(found.target) == Some(Kind::Macro) || found.target.is_none())
        })
    }
}
