//! Splits the crates into parts that are kept or dropped whole, and lists each module's names.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Attribute, Item, ItemMacro, TraitItem, Visibility};

use super::crates::{Crate, CrateId, Extern};
use super::flatten::Flat;
use super::impls::Impl;
use super::paths::{Import, Path, References, name_of};
use super::splice::range_of;

/// An index into [`Outline::parts`].
pub type PartId = usize;

pub struct Part {
    pub kind: Kind,
    pub krate: CrateId,
    /// The part that holds it, unless it is a crate's root.
    pub owner: Option<PartId>,
    /// The module in which its paths are looked up: itself, if it is one.
    pub scope: PartId,
    /// The text that goes if it is dropped, unless it can go only with its owner.
    pub item: Option<Range<usize>>,
    /// Whether it is kept whenever its owner is.
    pub essential: bool,
    pub paths: Vec<Path>,
    pub members: BTreeSet<String>,
}

pub enum Kind {
    /// A module's own code, apart from the parts that it holds.
    Module {
        path: Vec<String>,
    },
    Import(Import),
    Macro {
        name: Ident,
        exported: bool,
        rules: TokenStream,
    },
}

/// What a name in a module stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// A module, an import or a macro.
    Part(PartId),
    /// A function, type, trait or constant in the module's own code.
    Item,
}

pub struct Binding {
    pub meaning: Meaning,
    pub public: bool,
}

pub struct Outline<'a> {
    pub crates: &'a [Crate],
    pub texts: &'a [Flat],
    pub parts: Vec<Part>,
    pub roots: Vec<Root>,
    /// By module and name. Globs have no name.
    pub bindings: BTreeMap<(PartId, Option<String>), Vec<Binding>>,
    pub impls: Vec<Impl>,
    /// The name of each trait, and those of its methods.
    pub traits: Vec<(String, Vec<String>)>,
}

/// What belongs to a crate as a whole.
pub struct Root {
    pub module: PartId,
    pub attributes: Vec<Attribute>,
    /// Its dependencies, also under the names that `extern crate` gives them.
    pub externs: BTreeMap<String, Extern>,
    /// Each library under `#[macro_use]`, and where that attribute is.
    pub macro_uses: Vec<(CrateId, Range<usize>)>,
}

impl<'a> Outline<'a> {
    pub fn new(crates: &'a [Crate], texts: &'a [Flat]) -> Result<Self> {
        let mut outline = Outline {
            crates,
            texts,
            parts: Vec::new(),
            roots: Vec::new(),
            bindings: BTreeMap::new(),
            impls: Vec::new(),
            traits: Vec::new(),
        };
        for (id, (krate, flat)) in crates.iter().zip(texts).enumerate() {
            let file: syn::File = syn::parse_str(&flat.text)
                .with_context(|| format!("cannot parse the joined files of {}", krate.name))?;
            let module = outline.add(Kind::Module { path: Vec::new() }, None, None);
            let mut externs = krate.externs.clone();
            externs.insert("self".into(), Extern::Library(id));
            outline.roots.push(Root {
                module,
                attributes: file.attrs,
                externs,
                macro_uses: Vec::new(),
            });
            file.items.iter().for_each(|item| outline.add_item(module, item));
        }
        Ok(outline)
    }

    /// The `macro_rules!` that `krate` defines under `name`, and whether each is exported.
    pub fn macros(&self, krate: CrateId, name: &str) -> impl Iterator<Item = (PartId, bool)> {
        let candidates = self.parts.iter().enumerate().filter(move |(_, part)| part.krate == krate);
        candidates.filter_map(move |(id, part)| match &part.kind {
            Kind::Macro { name: own, exported, .. } if own == name => Some((id, *exported)),
            _ => None,
        })
    }

    fn add(&mut self, kind: Kind, owner: Option<PartId>, item: Option<Range<usize>>) -> PartId {
        let id = self.parts.len();
        let holder = owner.map(|owner| &self.parts[owner]);
        self.parts.push(Part {
            krate: holder.map_or(self.roots.len(), |holder| holder.krate),
            scope: match (&kind, holder) {
                (Kind::Import(_) | Kind::Macro { .. }, Some(holder)) => holder.scope,
                _ => id,
            },
            kind,
            owner,
            item,
            essential: false,
            paths: Vec::new(),
            members: BTreeSet::new(),
        });
        id
    }

    fn bind(&mut self, module: PartId, name: Option<String>, meaning: Meaning, public: bool) {
        self.bindings.entry((module, name)).or_default().push(Binding { meaning, public });
    }

    fn add_item(&mut self, module: PartId, item: &Item) {
        match item {
            Item::Mod(child) => {
                let Kind::Module { path } = &self.parts[module].kind else {
                    unreachable!("only modules hold items")
                };
                let name = name_of(&child.ident);
                let path = [&path[..], std::slice::from_ref(&name)].concat();
                let id = self.add(Kind::Module { path }, Some(module), Some(range_of(item)));
                self.bind(module, Some(name), Meaning::Part(id), is_public(&child.vis));
                self.add_code(id, child.vis.to_token_stream());
                let items = child.content.iter().flat_map(|(_, items)| items);
                items.for_each(|item| self.add_item(id, item));
            }
            Item::Use(import) => self.add_imports(module, item, is_public(&import.vis)),
            Item::ExternCrate(import) => {
                let root = &mut self.roots[self.parts[module].krate];
                if let Some(found) = root.externs.get(&name_of(&import.ident)).cloned() {
                    if let Extern::Library(library) = found {
                        let marks = import.attrs.iter().filter(|a| a.path().is_ident("macro_use"));
                        root.macro_uses.extend(marks.map(|mark| (library, range_of(mark))));
                    }
                    root.externs
                        .extend(import.rename.iter().map(|(_, to)| (name_of(to), found.clone())));
                }
                self.add_imports(module, item, is_public(&import.vis));
            }
            Item::Macro(definition @ ItemMacro { ident: Some(name), .. }) => {
                let exported = definition.attrs.iter().any(|a| a.path().is_ident("macro_export"));
                let rules = definition.mac.tokens.clone();
                let kind = Kind::Macro { name: name.clone(), exported, rules: rules.clone() };
                let id = self.add(kind, Some(module), Some(range_of(item)));
                if exported {
                    let root = self.roots[self.parts[id].krate].module;
                    self.bind(root, Some(name_of(name)), Meaning::Part(id), true);
                }
                self.add_code(id, rules);
            }
            _ => {
                self.add_code(module, item.to_token_stream());
                self.add_definition(module, item);
            }
        }
    }

    fn add_imports(&mut self, module: PartId, item: &Item, public: bool) {
        for import in References::of(item.to_token_stream()).imports {
            // A private `use` is there for the module's own code, if only to bring in a trait.
            let essential = !public && matches!(item, Item::Use(_));
            let id = self.add_import(module, import, Some(range_of(item)), public);
            self.parts[id].essential = essential;
        }
    }

    fn add_import(
        &mut self,
        owner: PartId,
        import: Import,
        item: Option<Range<usize>>,
        public: bool,
    ) -> PartId {
        let (name, path) = (import.name.clone(), import.path.clone());
        let id = self.add(Kind::Import(import), Some(owner), item);
        self.parts[id].paths.push(path);
        self.bind(self.parts[id].scope, name, Meaning::Part(id), public);
        id
    }

    /// An import inside a function counts for the whole module, which can only keep too much.
    fn add_code(&mut self, part: PartId, code: TokenStream) {
        let references = References::of(code);
        self.parts[part].paths.extend(references.paths);
        self.parts[part].members.extend(references.members);
        for import in references.imports {
            let id = self.add_import(part, import, None, false);
            self.parts[id].essential = true;
        }
    }

    fn add_definition(&mut self, module: PartId, item: &Item) {
        let (name, visibility) = match item {
            Item::Const(item) => (&item.ident, &item.vis),
            Item::Enum(item) => (&item.ident, &item.vis),
            Item::Fn(item) => (&item.sig.ident, &item.vis),
            Item::Static(item) => (&item.ident, &item.vis),
            Item::Struct(item) => (&item.ident, &item.vis),
            Item::Type(item) => (&item.ident, &item.vis),
            Item::Union(item) => (&item.ident, &item.vis),
            Item::Trait(item) => {
                let methods = item.items.iter().filter_map(|member| match member {
                    TraitItem::Fn(method) => Some(name_of(&method.sig.ident)),
                    TraitItem::Const(constant) => Some(name_of(&constant.ident)),
                    _ => None,
                });
                self.traits.push((name_of(&item.ident), methods.collect()));
                (&item.ident, &item.vis)
            }
            Item::Impl(block) => return self.impls.push(Impl::written(module, block)),
            Item::Macro(call) => return self.add_macro_call(module, &call.mac),
            _ => return,
        };
        self.bind(module, Some(name_of(name)), Meaning::Item, is_public(visibility));
    }

    fn add_macro_call(&mut self, module: PartId, call: &syn::Macro) {
        let called = call.path.segments.last().map(|segment| &segment.ident);
        let rules = self.parts.iter().filter_map(|part| match &part.kind {
            Kind::Macro { name, rules, .. } if Some(name) == called => Some(rules.clone()),
            _ => None,
        });
        self.impls.extend(Impl::expanded(module, call, rules.collect()));
    }
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}
