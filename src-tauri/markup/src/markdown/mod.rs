//! Markdown, cut into sections so that a long message is never parsed or drawn all at once.

mod links;
mod math;
mod stream;
mod tree;

use pulldown_cmark::{Event, Options, Parser, TagEnd};

use self::math::Masked;
pub use self::stream::MarkdownStream;
use self::tree::TreeBuilder;
use crate::Node;

/// How much source a section covers before the next block starts a new one.
const SECTION_BYTES: usize = 3_000;

const EXTENSIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_TASKLISTS).union(Options::ENABLE_STRIKETHROUGH);

/// Parses a message as GitHub-flavoured Markdown.
///
/// The result is cut into sections: runs of whole top-level blocks, each ending at the first block
/// that starts 3,000 bytes or more after the section did. There is always at least one, which may
/// be empty.
///
/// Formulas stand between `$`, `$$`, `\(` and `\)`, or `\[` and `\]`, unless they read as prices,
/// shell variables or escaped brackets.
///
/// Raw HTML stays visible text. Content that nests more than 32 elements deep is kept, without
/// the further quotes, lists and spans around it.
pub fn markdown(text: &str) -> Vec<Vec<Node>> {
    sections(text).into_iter().map(|section| section.nodes).collect()
}

struct Section {
    /// The byte offset from which the section can be parsed on its own.
    start: usize,
    nodes: Vec<Node>,
}

fn sections(source: &str) -> Vec<Section> {
    let masked = Masked::new(source);
    let text = masked.text();
    let mut sections = Vec::new();
    let mut start = 0;
    let mut tree = TreeBuilder::default();
    let mut previous_text_end = 0;
    for (event, range) in Parser::new_ext(text, EXTENSIONS).into_offset_iter() {
        if tree.is_between_blocks() {
            // The parser's offset skips indentation, which decides what kind of block this is.
            let block_start = text[..range.start].trim_end_matches([' ', '\t']).len();
            if let Some(block_start) = masked.source_offset(block_start)
                && block_start >= start + SECTION_BYTES
            {
                sections.push(Section { start, nodes: tree.take() });
                start = block_start;
            }
        }
        let is_false_heading = || range.end == text.len() && ends_in_lone_dash(&text[range.start..]);
        match event {
            Event::Start(pulldown_cmark::Tag::Heading { .. }) if is_false_heading() => {
                tree.push(Event::Start(pulldown_cmark::Tag::Paragraph));
            }
            Event::End(TagEnd::Heading(_)) if is_false_heading() => {
                tree.push(Event::Text("\n-".into()));
                tree.push(Event::End(TagEnd::Paragraph));
            }
            Event::Text(_) => {
                previous_text_end = range.end;
                tree.push(event);
            }
            Event::End(TagEnd::CodeBlock) => {
                // The parser ends a block alike whether its fence closed or the text ran out.
                let after_code = text.get(previous_text_end..range.end).unwrap_or_default();
                if after_code.contains(['`', '~']) {
                    tree.finish_diagram();
                }
                tree.push(event);
            }
            event => tree.push(event),
        }
    }
    sections.push(Section { start, nodes: tree.take() });
    sections
}

/// CommonMark reads one dash below a paragraph as a heading's underline. At the very end of the
/// text it is nearly always a bullet whose words have yet to arrive, and obeying would resend the
/// paragraph and flash it large for one token.
fn ends_in_lone_dash(text: &str) -> bool {
    let before_dash = text.trim_end_matches(' ').strip_suffix('-');
    before_dash.is_some_and(|before| before.trim_end_matches([' ', '\t', '>']).ends_with('\n'))
}
