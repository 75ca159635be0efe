//! The tree that Markdown and terminal output become.

use serde::Serialize;
use ts_rs::TS;

/// A piece of a document.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(untagged)]
pub enum Node {
    /// Literal text. It is never empty, and never next to other text.
    Text(String),
    /// Structure or formatting around further nodes.
    Element(Element),
}

/// A tag and what it applies to.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Element {
    /// What the element is.
    pub tag: Tag,
    /// What it holds, in reading order.
    pub children: Vec<Node>,
}

/// The kinds of [`Element`].
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Tag {
    /// Running text, in which `"\n"` is a soft break. Also the source of a block of raw HTML.
    Paragraph,
    /// A heading of level 1 to 6.
    Heading { level: u8 },
    /// A block quotation.
    Quote,
    /// Holds at most one text node, with no trailing newline. `language` is the first word after
    /// the opening fence, or empty.
    CodeBlock { language: String },
    /// Holds the source of a Mermaid diagram. Until its fence closes, or if it is too long to draw,
    /// it is a code block.
    Diagram,
    /// Holds a formula's TeX, without the delimiters. With `display`, it gets a line of its own.
    Math { display: bool },
    /// Holds items. `start` is the first number, or absent for bullets.
    List { start: Option<u32> },
    /// Holds blocks. Its text is in a paragraph whether the list is tight or loose.
    Item,
    /// A task's mark, first in its item's first paragraph.
    Checkbox { checked: bool },
    /// Holds a head, then rows.
    Table,
    /// The header row. Holds cells directly.
    TableHead,
    /// A body row. Holds as many cells as the head.
    TableRow,
    /// A cell, with its column's alignment.
    Cell { align: Option<Align> },
    /// A horizontal rule.
    Rule,
    /// A hard line break.
    Break,
    /// Emphasised text.
    Emphasis,
    /// Strongly emphasised text.
    Strong,
    /// Text that is struck through.
    Strike,
    /// Code within a line.
    Code,
    /// A link whose scheme is `http`, `https` or `mailto`.
    Link { url: String },
    /// Any other link or image, such as a file path or a script. It must be drawn inert.
    Reference { target: String },
    /// An `http` or `https` image, not to be fetched unasked. Holds its alternative text.
    Image { url: String },
    /// Terminal text in other than the default style.
    Styled { style: Style },
}

/// Where a table column's text sits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Align {
    Left,
    Center,
    Right,
}

/// How terminal text looks. An absent colour is the theme's default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Style {
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub bold: bool,
    pub dim: bool,
    pub italic: bool,
    pub underline: bool,
}

/// A terminal colour.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(untagged)]
pub enum Color {
    /// One of the colours 0 to 15, whose look is up to the theme.
    Palette(u8),
    /// An exact colour, as `#rrggbb`.
    Rgb(String),
}

impl Node {
    pub(crate) fn element(tag: Tag, children: Vec<Node>) -> Node {
        Node::Element(Element { tag, children })
    }
}

/// Appends text, joining it to any that comes just before.
pub(crate) fn push_text(nodes: &mut Vec<Node>, text: &str) {
    match nodes.last_mut() {
        Some(Node::Text(last)) => last.push_str(text),
        _ if text.is_empty() => {}
        _ => nodes.push(Node::Text(text.to_owned())),
    }
}
