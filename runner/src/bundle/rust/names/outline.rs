//! The items of a bundle's text as a tree, with what each refers to.

use std::ops::Index;

use crate::bundle::rust::syntax::items::{Attribute, Item, ItemKind, inner_attributes, items};
use crate::bundle::rust::syntax::paths::{Import, References};
use crate::bundle::rust::syntax::tokens::Token;

/// An index into an outline's nodes, which are in the order of the text.
pub type NodeId = usize;

/// The module that is the whole text.
pub const ROOT: NodeId = 0;

/// An item, one leaf of a `use` tree, or a member of a trait or of an `impl` without a trait.
pub struct OutlineNode<'a> {
    pub kind: ItemKind,
    pub name: Option<&'a str>,
    /// `None` for the root, and for an import inside a function or a macro. Such an import counts
    /// as one of the module's, which is to see too much and never too little.
    pub item: Option<Item<'a>>,
    pub import: Option<Import<'a>>,
    pub parent: NodeId,
    /// The module around it.
    pub module: NodeId,
    pub children: Vec<NodeId>,
    /// Its own tokens, without its children's.
    pub tokens: &'a [Token<'a>],
    pub references: References<'a>,
}

pub struct Outline<'a> {
    pub nodes: Vec<OutlineNode<'a>>,
}

impl<'a> Outline<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        let mut outline = Outline { nodes: vec![OutlineNode::new(ItemKind::Module, ROOT, ROOT)] };
        for item in items(tokens) {
            outline.add(item, ROOT, ROOT);
        }
        outline
    }

    fn add(&mut self, item: Item<'a>, parent: NodeId, module: NodeId) {
        // The block whose items become its children, if it has one.
        let block = item.block().filter(|_| match item.kind {
            ItemKind::Impl => !is_of_trait(item.rest),
            kind => kind == ItemKind::Module || kind == ItemKind::Trait,
        });
        let tokens = &item.tokens[..item.tokens.len() - usize::from(block.is_some())];
        let references = References::of(tokens);
        let is_import = item.kind == ItemKind::Import;
        for import in references.imports.clone() {
            let item = is_import.then(|| item.clone());
            let leaf = OutlineNode::new(ItemKind::Import, module, module);
            self.push(OutlineNode { name: import.name, item, import: Some(import), ..leaf });
        }
        if is_import {
            // The leaves share their `pub(crate)`, so one of them answers for it.
            let last = self.nodes.last_mut().expect("there is the root");
            last.references.restrictions.extend(references.restrictions);
            return;
        }
        let (kind, name) = (item.kind, item.name());
        let node = OutlineNode::new(kind, parent, module);
        let id = self.push(OutlineNode { name, item: Some(item), tokens, references, ..node });
        for child in block.map(|block| items(&block.inner)).unwrap_or_default() {
            self.add(child, id, if kind == ItemKind::Module { id } else { module });
        }
    }

    fn push(&mut self, node: OutlineNode<'a>) -> NodeId {
        let id = self.nodes.len();
        self.nodes[node.parent].children.push(id);
        self.nodes.push(node);
        id
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &OutlineNode<'a>)> {
        self.nodes.iter().enumerate()
    }

    /// `id`, and then all that holds it, but for the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent)).take_while(|&id| id != ROOT)
    }

    /// Whether `id` is in one of these modules at the root, or is one.
    pub fn is_in_any(&self, id: NodeId, modules: &[&str]) -> bool {
        let top = self.ancestors(id).last().map(|top| &self[top]);
        top.is_some_and(|it| {
            it.kind == ItemKind::Module && modules.contains(&it.name.unwrap_or(""))
        })
    }
}

impl<'a> Index<NodeId> for Outline<'a> {
    type Output = OutlineNode<'a>;

    fn index(&self, id: NodeId) -> &OutlineNode<'a> {
        &self.nodes[id]
    }
}

impl<'a> OutlineNode<'a> {
    fn new(kind: ItemKind, parent: NodeId, module: NodeId) -> Self {
        OutlineNode {
            kind,
            name: None,
            item: None,
            import: None,
            parent,
            module,
            children: Vec::new(),
            tokens: &[],
            references: References::default(),
        }
    }

    /// Whether it is in a trait or an `impl`.
    pub fn is_member(&self) -> bool {
        self.parent != self.module
    }

    pub fn is_exported_macro(&self) -> bool {
        self.item.as_ref().is_some_and(Item::is_exported_macro)
    }

    pub fn block(&self) -> Option<&'a Token<'a>> {
        self.item.as_ref()?.block()
    }

    /// Its attributes of this name, with a module's inner ones.
    pub fn attributes(&self, name: &str) -> Vec<Attribute<'a>> {
        let outer = self.item.iter().flat_map(|item| item.attributes.iter().copied());
        let inner = self.block().into_iter().flat_map(|block| inner_attributes(&block.inner));
        outer.chain(inner).filter(|attribute| attribute.name() == name).collect()
    }
}

/// Whether the `impl` that `tokens` start with is of a trait. If in doubt, it is.
pub fn is_of_trait(tokens: &[Token]) -> bool {
    tokens.iter().take_while(|token| token.text != "where").any(|token| token.text == "for")
}
