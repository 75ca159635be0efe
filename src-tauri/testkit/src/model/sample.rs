//! Filler with the mix of blocks that an agent writes.

use std::iter;

const SAMPLE: &str = include_str!("sample.md");

pub(super) struct Token {
    pub text: &'static str,
    /// Whether a word can follow without changing how the Markdown parses.
    pub in_prose: bool,
}

/// One answer's worth of Markdown, about 200 words.
pub(crate) fn sample_markdown() -> &'static str {
    SAMPLE.trim_end()
}

/// The sample, a word at a time, for ever.
pub(super) fn tokens() -> impl Iterator<Item = Token> {
    iter::repeat(SAMPLE).flat_map(|sample| sample.split_inclusive("\n\n")).flat_map(|block| {
        let is_prose = !block.starts_with(['`', '|']);
        words(block).map(move |text| Token { text, in_prose: is_prose && text.ends_with(' ') })
    })
}

/// Cuts `text` before each word, losing nothing.
pub(super) fn words(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let rest = text.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
        let word = &text[..text.len() - rest.len()];
        text = rest;
        (!word.is_empty()).then_some(word)
    })
}
