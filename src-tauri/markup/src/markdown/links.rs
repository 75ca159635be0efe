//! Decides which targets the window may open.

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::LinkType;

use crate::node::{Node, Tag, push_text};

pub(super) fn link(kind: LinkType, target: &str) -> Tag {
    if kind == LinkType::Email {
        Tag::Link { url: format!("mailto:{target}") }
    } else if is_web(target) || has_prefix(target, "mailto:") {
        Tag::Link { url: target.to_owned() }
    } else {
        Tag::Reference { target: target.to_owned() }
    }
}

pub(super) fn image(target: &str) -> Tag {
    if is_web(target) {
        Tag::Image { url: target.to_owned() }
    } else {
        Tag::Reference { target: target.to_owned() }
    }
}

/// Appends prose, making links of the web addresses in it.
///
/// Bare email addresses stay text: here they are more often `git@host.com` or `icon@2x.png`.
pub(super) fn push_linked(nodes: &mut Vec<Node>, prose: &str) {
    for span in LinkFinder::new().kinds(&[LinkKind::Url]).spans(prose) {
        let text = span.as_str();
        if span.kind().is_some() && is_web(text) {
            nodes.push(Node::element(Tag::Link { url: text.to_owned() }, vec![Node::Text(text.to_owned())]));
        } else {
            push_text(nodes, text);
        }
    }
}

fn is_web(target: &str) -> bool {
    has_prefix(target, "https://") || has_prefix(target, "http://")
}

fn has_prefix(target: &str, prefix: &str) -> bool {
    target.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
