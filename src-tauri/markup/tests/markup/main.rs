//! The crate's tests, in one binary so that they link once.

mod diagram;
mod diff;
mod edit;
mod highlight;
mod markdown;
mod math;
mod stream;
mod terminal;

use tiller_markup::{Element, Node, Tag};

fn text(text: &str) -> Node {
    Node::Text(text.to_owned())
}

fn element(tag: Tag, children: impl Into<Vec<Node>>) -> Node {
    Node::Element(Element { tag, children: children.into() })
}

fn paragraph(content: &str) -> Node {
    element(Tag::Paragraph, [text(content)])
}
