//! Builds nodes from the parser's events, without recursion.

use std::mem;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Tag as Source, TagEnd};

use super::links;
use super::math::{self, Piece, unmask};
use crate::node::{Align, Element, Node, Tag, push_text};

/// The depth from which quotes, lists and spans are left out, so that whatever walks the tree can
/// recurse. The remaining elements cannot hold themselves, and add five levels at most.
const MAX_NESTING: usize = 32;

/// A diagram with more source than this would be slow to lay out and too dense to read.
const MAX_DIAGRAM_BYTES: usize = 10_000;

#[derive(Default)]
pub(super) struct TreeBuilder {
    /// The finished top-level blocks.
    blocks: Vec<Node>,
    /// The unfinished elements, outermost first.
    open: Vec<Element>,
    /// For each tag that the parser has started and not ended, whether it became an element.
    kept: Vec<bool>,
    /// Whether a paragraph is open that the parser did not start. It starts none in a tight list,
    /// but supplying them means that nothing is resent when the list turns loose.
    in_implied_paragraph: bool,
    /// Text not yet in the tree. It comes in pieces, and an address may span several.
    prose: String,
    /// The current table's columns.
    columns: Vec<Alignment>,
}

impl TreeBuilder {
    /// Whether the next event begins a top-level block.
    pub fn is_between_blocks(&self) -> bool {
        self.kept.is_empty()
    }

    /// Removes the finished blocks.
    pub fn take(&mut self) -> Vec<Node> {
        mem::take(&mut self.blocks)
    }

    /// Makes a diagram of the open code block if it is one, now that all its text has come.
    pub fn finish_diagram(&mut self) {
        if let Some(Element { tag, .. }) = self.open.last_mut()
            && matches!(tag, Tag::CodeBlock { language } if language.eq_ignore_ascii_case("mermaid"))
            && !self.prose.trim().is_empty()
            && self.prose.len() <= MAX_DIAGRAM_BYTES
        {
            *tag = Tag::Diagram;
        }
    }

    pub fn push(&mut self, event: Event) {
        if !matches!(event, Event::Text(_) | Event::SoftBreak) {
            self.flush_prose();
        }
        match event {
            Event::Start(source) => self.start(source),
            Event::End(end) => self.end(end),
            Event::Text(text) => self.prose.push_str(&text),
            Event::SoftBreak => self.prose.push('\n'),
            Event::Html(html) | Event::InlineHtml(html) => push_text(self.inline(), &unmask(&html)),
            Event::Code(code) => {
                self.inline().push(Node::element(Tag::Code, vec![Node::Text(unmask(&code))]));
            }
            Event::HardBreak if ends_in_display_math(self.children()) => {}
            Event::HardBreak => self.inline().push(Node::element(Tag::Break, Vec::new())),
            Event::TaskListMarker(checked) => {
                self.inline().push(Node::element(Tag::Checkbox { checked }, Vec::new()));
            }
            Event::Rule => {
                self.close_implied_paragraph();
                self.children().push(Node::element(Tag::Rule, Vec::new()));
            }
            // These extensions are off.
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) => {}
        }
    }

    fn start(&mut self, source: Source) {
        if is_span(source.to_end()) {
            self.imply_paragraph();
        } else if source == Source::Paragraph && self.in_implied_paragraph {
            // A checkbox alone on its line comes before its paragraph. In a tight list they join.
            self.in_implied_paragraph = false;
            self.kept.push(true);
            return;
        } else {
            self.close_implied_paragraph();
        }
        let tag = if self.has_room_for(source.to_end()) { self.tag(source) } else { None };
        self.kept.push(tag.is_some());
        self.open.extend(tag.map(|tag| Element { tag, children: Vec::new() }));
    }

    fn end(&mut self, end: TagEnd) {
        if !is_span(end) {
            self.close_implied_paragraph();
        }
        if matches!(end, TagEnd::CodeBlock | TagEnd::HtmlBlock)
            && let Some(Node::Text(text)) = self.children().pop()
        {
            push_text(self.children(), text.trim_end_matches('\n'));
        }
        if self.kept.pop() == Some(true) {
            self.close();
        }
    }

    fn has_room_for(&self, kind: TagEnd) -> bool {
        let can_nest = is_span(kind) || matches!(kind, TagEnd::BlockQuote(_) | TagEnd::List(_));
        match kind {
            // A list and its items stay or go together.
            TagEnd::Item => self.kept.last() == Some(&true),
            _ => !can_nest || self.open.len() < MAX_NESTING,
        }
    }

    fn tag(&mut self, source: Source) -> Option<Tag> {
        Some(match source {
            Source::Paragraph | Source::HtmlBlock => Tag::Paragraph,
            Source::Heading { level, .. } => Tag::Heading { level: level as u8 },
            Source::BlockQuote(_) => Tag::Quote,
            Source::CodeBlock(CodeBlockKind::Indented) => Tag::CodeBlock { language: String::new() },
            Source::CodeBlock(CodeBlockKind::Fenced(info)) => {
                Tag::CodeBlock { language: unmask(info.split_whitespace().next().unwrap_or_default()) }
            }
            // CommonMark allows nine digits, which fit.
            Source::List(start) => Tag::List { start: start.map(|start| start as u32) },
            Source::Item => Tag::Item,
            Source::Table(columns) => {
                self.columns = columns;
                Tag::Table
            }
            Source::TableHead => Tag::TableHead,
            Source::TableRow => Tag::TableRow,
            Source::TableCell => {
                let column = self.children().len();
                Tag::Cell { align: self.columns.get(column).copied().and_then(align) }
            }
            Source::Emphasis => Tag::Emphasis,
            Source::Strong => Tag::Strong,
            Source::Strikethrough => Tag::Strike,
            Source::Link { link_type, dest_url, .. } => links::link(link_type, &unmask(&dest_url)),
            Source::Image { dest_url, .. } => links::image(&unmask(&dest_url)),
            // The other extensions are off.
            _ => return None,
        })
    }

    fn flush_prose(&mut self) {
        if self.prose.is_empty() {
            return;
        }
        let prose = mem::take(&mut self.prose);
        if let Some(Element { tag: Tag::CodeBlock { .. } | Tag::Diagram, children }) = self.open.last_mut() {
            return push_text(children, &unmask(&prose));
        }
        let is_label = self.open.iter().any(|Element { tag, .. }| {
            matches!(tag, Tag::Link { .. } | Tag::Reference { .. } | Tag::Image { .. })
        });
        let nodes = self.inline();
        for piece in math::pieces(&prose) {
            match piece {
                Piece::Text(text) if is_label => push_text(nodes, &text),
                Piece::Text(text) => links::push_linked(nodes, &text),
                Piece::Formula { tex, display } => {
                    nodes.push(Node::element(Tag::Math { display }, vec![Node::Text(tex)]));
                }
            }
        }
    }

    /// Where the next node goes.
    fn children(&mut self) -> &mut Vec<Node> {
        self.open.last_mut().map_or(&mut self.blocks, |element| &mut element.children)
    }

    /// Where the next node goes, if it is part of a line of text.
    fn inline(&mut self) -> &mut Vec<Node> {
        self.imply_paragraph();
        self.children()
    }

    fn imply_paragraph(&mut self) {
        // A quote stands in for the items of a list that was too deep to keep.
        if let Some(Element { tag: Tag::Item | Tag::Quote, .. }) = self.open.last() {
            self.open.push(Element { tag: Tag::Paragraph, children: Vec::new() });
            self.in_implied_paragraph = true;
        }
    }

    fn close_implied_paragraph(&mut self) {
        if mem::take(&mut self.in_implied_paragraph) {
            self.close();
        }
    }

    fn close(&mut self) {
        if let Some(element) = self.open.pop() {
            self.children().push(Node::Element(element));
        }
    }
}

/// Such a formula ends its line already.
fn ends_in_display_math(nodes: &[Node]) -> bool {
    matches!(nodes.last(), Some(Node::Element(Element { tag: Tag::Math { display: true }, .. })))
}

fn is_span(kind: TagEnd) -> bool {
    matches!(kind, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

fn align(alignment: Alignment) -> Option<Align> {
    match alignment {
        Alignment::None => None,
        Alignment::Left => Some(Align::Left),
        Alignment::Center => Some(Align::Center),
        Alignment::Right => Some(Align::Right),
    }
}
