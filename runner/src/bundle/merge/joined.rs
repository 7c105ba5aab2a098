//! The joined text while its parts still behave as separate crates.

use std::collections::HashMap;

use crate::bundle::crates::{Crate, CrateId, Extern, SOLUTION};
use crate::bundle::names::{Id, Outline, ROOT, Resolver};
use crate::bundle::syntax::items::exported_rules;
use crate::bundle::syntax::paths::Usage;

pub struct Joined<'a> {
    pub outline: &'a Outline<'a>,
    pub resolver: Resolver<'a>,
    pub crates: &'a [Crate],
    /// The name of each crate's module.
    pub modules: &'a [String],
    pub roots: Vec<Id>,
    /// The crates that each crate can name, with the names that `extern crate` adds.
    pub externs: Vec<HashMap<&'a str, Extern>>,
}

impl<'a> Joined<'a> {
    pub fn new(outline: &'a Outline<'a>, crates: &'a [Crate], modules: &'a [String]) -> Self {
        let root = |name: &String| {
            let named = outline[ROOT].children.iter().find(|&&id| outline[id].name == Some(name));
            *named.unwrap_or(&ROOT)
        };
        let roots: Vec<Id> = modules.iter().map(root).collect();
        let externs_of = |(id, krate): (CrateId, &'a Crate)| {
            let mut externs: HashMap<&str, Extern> =
                krate.externs.iter().map(|(name, fate)| (&name[..], fate.clone())).collect();
            let imports = outline[roots[id]].children.iter().flat_map(|&id| &outline[id].import);
            for import in imports.filter(|import| import.path.usage == Usage::ExternCrate) {
                let fate = match import.path.segments[0] {
                    "self" => Some(Extern::Library(id)),
                    name => krate.externs.get(name).cloned(),
                };
                externs.extend(import.name.zip(fate));
            }
            externs
        };
        let externs: Vec<_> = crates.iter().enumerate().map(externs_of).collect();
        let target = |(&name, fate): (&&'a str, &Extern)| match fate {
            Extern::Library(id) => (name, Some(roots[*id])),
            _ => (name, None),
        };
        let known =
            roots.iter().zip(&externs).map(|(&root, it)| (root, it.iter().map(target).collect()));
        let resolver = Resolver::new(outline, known.collect());
        Joined { outline, resolver, crates, modules, roots, externs }
    }

    pub fn crate_of(&self, id: Id) -> CrateId {
        let root = self.resolver.root_of(id);
        self.roots.iter().position(|&known| known == root).unwrap_or(SOLUTION)
    }

    /// How the bundle names the root of a crate.
    pub fn path_to(&self, krate: CrateId) -> String {
        match krate {
            SOLUTION => "crate".into(),
            library => format!("crate::{}", self.modules[library]),
        }
    }

    /// Whether `id` is a library's macro that other crates can call.
    pub fn is_export(&self, id: Id) -> bool {
        self.outline[id].is_exported_macro() && self.crate_of(id) != SOLUTION
    }

    /// Whether `offset` is in the text of a macro that `id`, in a library, is or makes for others.
    pub fn is_in_export(&self, id: Id, offset: usize) -> bool {
        let rules = exported_rules(self.outline[id].tokens);
        self.crate_of(id) != SOLUTION && rules.iter().any(|rules| rules.range().contains(&offset))
    }
}
