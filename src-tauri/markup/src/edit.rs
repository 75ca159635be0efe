//! The difference between two versions of a growing tree.

use std::iter::zip;

use serde::Serialize;
use ts_rs::TS;

use crate::Node;

/// Turns one list of nodes into another at the cost of what changed.
///
/// Streamed text changes at its end, so an edit descends to the first difference and replaces
/// everything after it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Edit {
    /// How many leading nodes stay as they are.
    pub keep: u32,
    /// Revises the node at index `keep`, which then stays too.
    pub next: Option<Revision>,
    /// Replaces all the nodes that follow.
    pub add: Vec<Node>,
}

/// A change within one node.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(untagged)]
pub enum Revision {
    /// Cuts a text node to `keep` UTF-16 units, as JavaScript counts them, and appends `text`.
    Text { keep: u32, text: String },
    /// Edits an element's children.
    Children(Box<Edit>),
}

impl Edit {
    /// The edit that turns `old` into `new`, or `None` if they are equal.
    pub fn between(old: &[Node], new: &[Node]) -> Option<Edit> {
        let keep = zip(old, new).take_while(|(old, new)| old == new).count();
        let (next, add) = match (&old[keep..], &new[keep..]) {
            ([], []) => return None,
            ([old, ..], [new, rest @ ..]) if let Some(revision) = Revision::between(old, new) => {
                (Some(revision), rest)
            }
            (_, rest) => (None, rest),
        };
        Some(Edit { keep: keep as u32, next, add: add.to_vec() })
    }

    /// Makes the edit. If it was meant for other nodes, the parts that do not fit are skipped.
    pub fn apply(&self, nodes: &mut Vec<Node>) {
        let mut keep = self.keep as usize;
        if let (Some(revision), Some(node)) = (&self.next, nodes.get_mut(keep)) {
            revision.apply(node);
            keep += 1;
        }
        nodes.truncate(keep);
        nodes.extend_from_slice(&self.add);
    }
}

impl Revision {
    /// `None` if the nodes are too unlike for one to be revised into the other.
    fn between(old: &Node, new: &Node) -> Option<Revision> {
        match (old, new) {
            (Node::Text(old), Node::Text(new)) => {
                let shared_bytes = zip(old.bytes(), new.bytes()).take_while(|(old, new)| old == new).count();
                let (shared, rest) = new.split_at(new.floor_char_boundary(shared_bytes));
                Some(Revision::Text { keep: shared.encode_utf16().count() as u32, text: rest.to_owned() })
            }
            (Node::Element(old), Node::Element(new)) if old.tag == new.tag => {
                Edit::between(&old.children, &new.children).map(|edit| Revision::Children(Box::new(edit)))
            }
            _ => None,
        }
    }

    fn apply(&self, node: &mut Node) {
        match (self, node) {
            (Revision::Text { keep, text }, Node::Text(old)) => {
                old.truncate(byte_offset(old, *keep as usize));
                old.push_str(text);
            }
            (Revision::Children(edit), Node::Element(element)) => edit.apply(&mut element.children),
            _ => {}
        }
    }
}

/// Where the characters that fit in so many UTF-16 units end.
fn byte_offset(text: &str, units: usize) -> usize {
    let mut seen = 0;
    let first_beyond = text.find(|character: char| {
        seen += character.len_utf16();
        seen > units
    });
    first_beyond.unwrap_or(text.len())
}
