//! Takes the nodes that were pruned out of the text.

use std::collections::HashSet;
use std::ops::Range;

use crate::bundle::rust::names::{Outline, OutlineNode};
use crate::bundle::rust::syntax::splice::Splice;

/// `kept` says of each node of `outline` whether it stays.
pub fn only_kept(text: &str, outline: &Outline, kept: &[bool]) -> String {
    let staying = outline.iter().filter(|&(id, _)| kept[id]);
    let needed: HashSet<_> = staying.flat_map(|(_, node)| pieces_around(node)).collect();
    let mut splice = Splice::new(text);
    // A node whose parent goes needs no removal of its own.
    for (_, node) in outline.iter().filter(|&(id, node)| !kept[id] && kept[node.parent]) {
        if let Some(piece) = pieces_around(node).into_iter().find(|it| !needed.contains(it)) {
            splice.remove(piece);
        }
    }
    splice.finish()
}

/// The pieces of text that hold a node, outermost first. The leaves of a `use` tree share some: for
/// the `c` of `use a::{b::{c, d}, e};` they are the whole item, `b::{c, d}` and `c`.
fn pieces_around(node: &OutlineNode) -> Vec<Range<usize>> {
    let Some(item) = &node.item else { return Vec::new() };
    let mut pieces = vec![item.range()];
    if let Some(import) = &node.import {
        pieces.extend(import.elements.clone());
    }
    pieces
}
