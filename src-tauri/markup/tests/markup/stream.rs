use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tiller_markup::{Edit, MarkdownStream, Node, markdown};

use crate::paragraph;

/// Follows a stream as the window does.
#[derive(Default)]
struct Reader {
    stream: MarkdownStream,
    text: String,
    sections: Vec<Vec<Node>>,
}

impl Reader {
    /// Returns the size of the edits that the chunk caused, in bytes of JSON.
    fn read(&mut self, chunk: &str) -> usize {
        self.text.push_str(chunk);
        let (first, sections) = self.stream.advance(&self.text);
        self.sections.resize(first + sections.len(), Vec::new());
        let mut bytes = 0;
        for (old, new) in self.sections[first..].iter_mut().zip(&sections) {
            if let Some(edit) = Edit::between(old, new) {
                bytes += serde_json::json!(edit).to_string().len();
                edit.apply(old);
            }
        }
        bytes
    }
}

#[test]
fn finished_sections_are_not_returned_again() {
    let long = "a".repeat(3_000);
    let mut stream = MarkdownStream::default();
    assert_eq!(stream.advance(""), (0, vec![vec![]]));
    assert_eq!(
        stream.advance(&format!("{long}\n\nb\n\n")),
        (0, vec![vec![paragraph(&long)], vec![paragraph("b")]])
    );
    assert_eq!(stream.advance(&format!("{long}\n\nb\n\nc")), (1, vec![vec![paragraph("b"), paragraph("c")]]));
}

#[test]
fn shortened_text_is_parsed_afresh() {
    let mut stream = MarkdownStream::default();
    stream.advance(&format!("{}\n\nb\n\n", "a".repeat(3_000)));
    assert_eq!(stream.advance("c"), (0, vec![vec![paragraph("c")]]));
}

#[test]
fn a_block_that_rejoins_the_one_before_was_not_frozen_apart_from_it() {
    let long = "a".repeat(3_000);
    for (marker, ending) in [
        ("", "\n#tag\n\nb"),
        ("", "\n| a |\n|-|x\n\nb"),
        ("", "\n```a`\n\nb"),
        ("", "\n===\nb\n\nc"),
        ("1. ", "\n\n2. b\n\n   c\n\nd"),
        ("* ", "\n\n* * * b\n\nc"),
        ("    ", "\n\n\n    b\n\nc"),
        ("", "\n\\[\na\n+ b\n+ c\n# d\n\\]\n\nb"),
        ("", "\n$$\na\n# never\n# closed\n\nb"),
        ("```\n", "\n```x\n\nb\n```\n\nc"),
    ] {
        let mut reader = Reader::default();
        reader.read(&format!("{marker}{long}"));
        for chunk in ending.split_inclusive(|_| true) {
            reader.read(chunk);
            assert_eq!(reader.sections, markdown(&reader.text), "{ending:?}");
        }
    }
}

#[test]
fn the_cost_of_a_token_does_not_grow_with_the_reply() {
    for (opening, repeated, ending) in [
        ("", "Some words. ", "And **more** at https://example.com/a now:\n- a list"),
        ("", "One *paragraph*.\n\n", "## Heading\n\nAnother."),
        ("", "- an `item`\n", "- tight\n  - nested\n\n- now loose\n\nAfter."),
        ("", "1. an item\n\n", "2. another\n\nAfter."),
        ("| a | b |\n|---|--:|\n", "| one | two |\n", "| `three` | four |\n\nAfter."),
        ("```rust\n", "let a = 1;\n", "let b = 2;\n```\nAfter."),
        ("", "So \\(x^2\\) costs $5. ", "And $y_1$ too:\n\\[\na\n=\nb\n\\]\nAfter."),
        ("", "> quoted\n", "> more\n> - a list\n\nAfter."),
    ] {
        let mut reader = Reader::default();
        reader.read(&format!("{opening}{}", repeated.repeat(400)));
        for chunk in ending.split_inclusive(|_| true) {
            let bytes = reader.read(chunk);
            assert!(bytes < 400, "{chunk:?} in {ending:?} cost {bytes} bytes");
        }
    }
}

/// Pieces of syntax whose meaning depends on what comes before and after.
#[rustfmt::skip]
const SYNTAX: &[&str] = &[
    "\n", "\n", "\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", "  ", "    ", "\t", "a", "é🦀", "\\",
    "-", "- ", "* ", "1. ", "2) ", "- [ ] ", ">", "> ", "#", "# ", "===", "---", "***", "```", "~~~",
    "|", "| a | b |", "|-|-|", "a | b\n-|-\n", "\n| a |\n|-|", "<div>", "<pre>", "</pre>", "<!--", "-->",
    "*", "**", "`", "[", "](a)", "https://example.com",
    "$", "$$", "\n$$\n", "\\(", "\\)", "\\[", "\n\\[\n", "\\]", "x^2", ":", "\n```mermaid\n",
];

/// Syntax, with a filler now and then that makes the next block start a section.
fn pieces() -> impl Strategy<Value = Vec<String>> {
    vec(prop_oneof![9 => select(SYNTAX).prop_map(String::from), 1 => Just("x".repeat(3_000))], 0..30)
}

proptest! {
    #[test]
    fn streaming_matches_parsing_the_whole(pieces in pieces(), lengths in vec(1..6_usize, 1..8)) {
        let mut reader = Reader::default();
        let mut lengths = lengths.into_iter().cycle();
        let text = pieces.concat();
        let mut rest = text.as_str();
        while !rest.is_empty() {
            // One cut in a filler is as good as many.
            let filler = rest.find(|character| character != 'x').unwrap_or(rest.len());
            let chunk;
            (chunk, rest) = rest.split_at(rest.ceil_char_boundary(filler + lengths.next().unwrap()));
            reader.read(chunk);
            prop_assert_eq!(&reader.sections, &markdown(&reader.text));
        }
    }
}
