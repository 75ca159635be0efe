//! Finds where formulas start and end.

use std::ops::Range;

use super::guess;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delimiter {
    Dollar,
    Dollars,
    Parenthesis,
    Bracket,
}

impl Delimiter {
    pub fn opening(text: &str) -> Option<Delimiter> {
        match text.as_bytes() {
            [b'$', b'$', ..] => Some(Self::Dollars),
            [b'$', ..] => Some(Self::Dollar),
            [b'\\', b'(', ..] => Some(Self::Parenthesis),
            [b'\\', b'[', ..] => Some(Self::Bracket),
            _ => None,
        }
    }

    /// The opening delimiter is as long as this.
    pub fn closing(self) -> &'static str {
        match self {
            Self::Dollar => "$",
            Self::Dollars => "$$",
            Self::Parenthesis => r"\)",
            Self::Bracket => r"\]",
        }
    }

    pub fn is_display(self) -> bool {
        matches!(self, Self::Dollars | Self::Bracket)
    }
}

pub(super) struct Formula {
    /// Includes the delimiters.
    pub range: Range<usize>,
    /// False if the text ends within the formula.
    pub is_closed: bool,
    /// How many `>` start each of its lines.
    pub quotes: usize,
}

/// Each line is read afresh unless a formula runs into it, so a section can be searched on its own.
pub(super) fn formulas(text: &str) -> Vec<Formula> {
    let mut formulas = Vec::new();
    let (mut at, mut line_start) = (0, 0);
    while let Some(skipped) = text[at..].find(['$', '\\', '`', ':', '\n', '\r']) {
        at += skipped;
        let rest = &text[at..];
        if let Some(formula) = formula_at(text, line_start, at) {
            at = formula.range.end;
            formulas.push(formula);
        } else if rest.starts_with(['\n', '\r']) {
            at += 1;
            line_start = at;
        } else {
            at += literal_length(rest);
        }
    }
    formulas
}

/// The length of the escape, code span, address or run of dollars that starts `text`.
fn literal_length(text: &str) -> usize {
    let run = |text: &str, mark: char| text.len() - text.trim_start_matches(mark).len();
    match text.as_bytes() {
        [b'\\', next, ..] if next.is_ascii_punctuation() => 2,
        [b'$', ..] => run(text, '$'),
        [b':', b'/', b'/', ..] => {
            text.find(|c: char| !c.is_ascii_graphic() || c == ')').unwrap_or(text.len())
        }
        [b'`', ..] => {
            let ticks = run(text, '`');
            let mut at = ticks;
            while let Some(skipped) = text[at..].find(['`', '\n', '\r']) {
                let closing = run(&text[at + skipped..], '`');
                at += skipped + closing;
                match closing {
                    0 => break,
                    _ if closing == ticks => return at,
                    _ => {}
                }
            }
            ticks
        }
        _ => 1,
    }
}

fn formula_at(text: &str, line_start: usize, start: usize) -> Option<Formula> {
    let delimiter = Delimiter::opening(&text[start..])?;
    let before = &text[line_start..start];
    let width = delimiter.closing().len();
    let rest = &text[start + width..];
    let length = tex_length(delimiter, before, rest)?;
    let (tex, after) = rest.split_at(length);
    let after = after.strip_prefix(delimiter.closing());
    let is_multiline = tex.contains(['\n', '\r']);
    let is_formula = match after {
        Some(_) if is_multiline => !tex.trim().is_empty(),
        Some(after) => guess::is_formula(delimiter, before, tex, after),
        None => is_multiline || guess::is_unfinished_formula(delimiter, tex),
    };
    is_formula.then(|| {
        let margin = before.chars().take_while(|c| is_multiline && matches!(c, '>' | ' ' | '\t'));
        Formula {
            range: start..text.len() - after.map_or(0, str::len),
            is_closed: after.is_some(),
            quotes: margin.filter(|c| *c == '>').count(),
        }
    })
}

/// How far it is to the closing delimiter or the end of the text, if a formula can reach that far.
///
/// Giving up at the next opening delimiter keeps the whole search linear.
fn tex_length(delimiter: Delimiter, before: &str, rest: &str) -> Option<usize> {
    let mut line_start = None;
    let mut characters = rest.char_indices().peekable();
    while let Some((at, character)) = characters.next() {
        let here = &rest[at..];
        if here.starts_with(delimiter.closing()) {
            return Some(at);
        }
        if character == '`' || here.starts_with("~~~") || Delimiter::opening(here) == Some(delimiter) {
            return None;
        }
        if character == '\\' {
            characters.next_if(|(_, next)| matches!(next, '\\' | '$'));
        } else if matches!(character, '\n' | '\r') && !here.starts_with("\r\n") {
            let goes_on = match line_start.replace(at + 1) {
                None => delimiter.is_display() && guess::opens_block(before, &rest[..at]),
                Some(start) => !rest[start..at].trim_matches([' ', '\t', '\r', '>']).is_empty(),
            };
            if !goes_on {
                return None;
            }
        }
    }
    Some(rest.len())
}
