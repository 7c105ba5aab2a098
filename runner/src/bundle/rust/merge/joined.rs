//! The joined text while its parts still behave as separate crates.

use std::collections::{BTreeSet, HashMap};

use crate::bundle::rust::crates::{Crate, CrateId, Extern, SOLUTION};
use crate::bundle::rust::names::{Crates, NodeId, Outline, ROOT, Resolver};
use crate::bundle::rust::syntax::items::{ItemKind, exported_rules};
use crate::bundle::rust::syntax::paths::PathUsage;

pub struct Joined<'a> {
    pub outline: &'a Outline<'a>,
    pub resolver: Resolver<'a>,
    pub crates: &'a [Crate],
    /// The name of each crate's module.
    pub modules: &'a [String],
    /// The module of each crate.
    pub roots: Vec<NodeId>,
    /// The crates that each crate can name, with the names that `extern crate` adds.
    pub externs: Vec<HashMap<&'a str, Extern>>,
    pub macro_names: MacroNames<'a>,
}

/// The names by which the text may call macros.
#[derive(Default)]
pub struct MacroNames<'a> {
    /// The last segment of each call.
    pub called: BTreeSet<&'a str>,
    /// Those that may be called where the call cannot be respelled: from a macro's text, or as a
    /// macro's argument.
    pub indirect: BTreeSet<&'a str>,
}

impl<'a> Joined<'a> {
    pub fn new(outline: &'a Outline<'a>, crates: &'a [Crate], modules: &'a [String]) -> Self {
        let roots = Vec::from_iter(modules.iter().map(|name| root_named(name, outline)));
        let mut externs = Vec::new();
        let mut known = Crates::new();
        for (id, krate) in crates.iter().enumerate() {
            let own = externs_of(krate, id, roots[id], outline);
            let targets = own.iter().map(|(&name, fate)| match fate {
                Extern::Library(library) => (name, Some(roots[*library])),
                _ => (name, None),
            });
            known.insert(roots[id], targets.collect());
            externs.push(own);
        }
        let resolver = Resolver::new(outline, known);
        let macro_names = MacroNames::in_text(outline);
        Joined { outline, resolver, crates, modules, roots, externs, macro_names }
    }

    pub fn crate_of(&self, id: NodeId) -> CrateId {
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
    pub fn is_export(&self, id: NodeId) -> bool {
        self.outline[id].is_exported_macro() && self.crate_of(id) != SOLUTION
    }

    /// Whether `offset` is in the text of a macro that `id`, in a library, is or makes for others.
    pub fn is_in_export(&self, id: NodeId, offset: usize) -> bool {
        let rules = exported_rules(self.outline[id].tokens);
        self.crate_of(id) != SOLUTION && rules.iter().any(|rules| rules.range().contains(&offset))
    }
}

impl<'a> MacroNames<'a> {
    fn in_text(outline: &Outline<'a>) -> Self {
        let mut names = MacroNames::default();
        for node in &outline.nodes {
            for path in &node.references.paths {
                let is_call = path.usage == PathUsage::MacroCall;
                if is_call {
                    names.called.extend(path.segments.last());
                }
                if path.usage == PathUsage::Argument || (is_call && node.kind == ItemKind::Macro) {
                    names.indirect.extend(path.bare());
                }
            }
        }
        names
    }
}

/// The module of this name at the top of the text, or the whole text for the solution.
fn root_named(name: &str, outline: &Outline) -> NodeId {
    let mut top = outline[ROOT].children.iter().copied();
    let is_it =
        |&id: &NodeId| outline[id].kind == ItemKind::Module && outline[id].name == Some(name);
    top.find(is_it).unwrap_or(ROOT)
}

/// The dependencies of `krate`, and the names that an `extern crate` in its `root` gives to them.
fn externs_of<'a>(
    krate: &'a Crate,
    id: CrateId,
    root: NodeId,
    outline: &Outline<'a>,
) -> HashMap<&'a str, Extern> {
    let dependencies = krate.externs.iter().map(|(name, fate)| (name.as_str(), fate.clone()));
    let mut externs = HashMap::from_iter(dependencies);
    let imports = outline[root].children.iter().filter_map(|&child| outline[child].import.as_ref());
    for import in imports.filter(|import| import.path.usage == PathUsage::ExternCrate) {
        let fate = match import.path.segments[0] {
            "self" => Some(Extern::Library(id)),
            name => krate.externs.get(name).cloned(),
        };
        if let (Some(name), Some(fate)) = (import.name, fate) {
            externs.insert(name, fate);
        }
    }
    externs
}
