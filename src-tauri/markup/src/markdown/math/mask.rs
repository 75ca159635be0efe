//! Hides formulas from the Markdown parser, behind characters that Unicode keeps for internal use.

use super::find::{Delimiter, Formula, formulas};

/// These become the 32 noncharacters from [`FIRST_MASK`] on.
const PUNCTUATION: &[u8; 32] = br##"!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"##;
const FIRST_MASK: u32 = 0xFDD0;
const START: char = '\u{FFFE}';
const END: char = '\u{FFFF}';
/// Keeps the spaces at the end of a formula's line from being a hard break.
const LINE_END: char = '\u{1FFFE}';

/// A text with its formulas masked.
pub struct Masked {
    text: String,
    spans: Vec<Span>,
}

/// Where a formula is in the masked text, and where it ended in the source.
struct Span {
    start: usize,
    end: usize,
    source_end: usize,
}

impl Masked {
    pub fn new(source: &str) -> Masked {
        let mut text = String::with_capacity(source.len());
        let mut spans = Vec::new();
        let mut done = 0;
        for formula in formulas(source) {
            text.push_str(&source[done..formula.range.start]);
            let start = text.len();
            push_masked(&mut text, source, &formula);
            done = formula.range.end;
            spans.push(Span { start, end: text.len(), source_end: done });
        }
        text.push_str(&source[done..]);
        Masked { text, spans }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where an offset of the masked text is in the source. `None` within a formula.
    pub fn source_offset(&self, offset: usize) -> Option<usize> {
        match self.spans[..self.spans.partition_point(|span| span.start < offset)].last() {
            Some(span) => Some(span.source_end + offset.checked_sub(span.end)?),
            None => Some(offset),
        }
    }
}

/// Leaves each line's margin as it is, so that the formula stays in its list or quote.
fn push_masked(text: &mut String, source: &str, formula: &Formula) {
    text.push(START);
    let mut quotes = 0;
    let mut in_margin = false;
    for character in source[formula.range.clone()].chars() {
        match character {
            '\n' | '\r' => {
                text.extend((!in_margin).then_some(LINE_END));
                text.push(character);
                (in_margin, quotes) = (true, formula.quotes);
            }
            ' ' | '\t' => text.push(character),
            '>' if in_margin && quotes > 0 => {
                quotes -= 1;
                text.push(character);
            }
            _ => {
                in_margin = false;
                text.push(mask(character).unwrap_or(character));
            }
        }
    }
    text.extend(formula.is_closed.then_some(END));
}

fn mask(character: char) -> Option<char> {
    let index = PUNCTUATION.iter().position(|mark| char::from(*mark) == character)?;
    char::from_u32(FIRST_MASK + index as u32)
}

/// Masked text as it was written.
pub fn unmask(text: &str) -> String {
    let restore = |character: char| {
        let index = u32::from(character).wrapping_sub(FIRST_MASK) as usize;
        PUNCTUATION.get(index).map_or(character, |mark| char::from(*mark))
    };
    text.chars().filter(|character| !matches!(*character, START | END | LINE_END)).map(restore).collect()
}

pub enum Piece {
    Text(String),
    Formula { tex: String, display: bool },
}

/// Cuts masked prose into text and formulas. An unfinished formula is text.
pub fn pieces(prose: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut follows_display = false;
    for part in prose.split_inclusive(END) {
        let split = part.strip_suffix(END).and_then(|part| part.rsplit_once(START));
        let (mut text, formula) = match split.and_then(|(text, masked)| Some((text, formula(masked)?))) {
            Some((text, formula)) => (text, Some(formula)),
            None => (part, None),
        };
        // A displayed formula brings its own line breaks.
        let is_display = matches!(formula, Some(Piece::Formula { display: true, .. }));
        if follows_display {
            text = text.trim_start();
        }
        if is_display {
            text = text.trim_end();
        }
        follows_display = is_display;
        pieces.push(Piece::Text(unmask(text)));
        pieces.extend(formula);
    }
    pieces
}

fn formula(masked: &str) -> Option<Piece> {
    let source = unmask(masked);
    let delimiter = Delimiter::opening(&source)?;
    let closing = delimiter.closing();
    let tex = source.get(closing.len()..)?.strip_suffix(closing)?.trim();
    (!tex.is_empty()).then(|| Piece::Formula { tex: tex.to_owned(), display: delimiter.is_display() })
}
