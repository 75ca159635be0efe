use proptest::prelude::*;
use tiller_markup::Color::{Palette, Rgb};
use tiller_markup::{Color, Node, Style, Tag, terminal};

use crate::{element, text};

fn styled(style: Style, content: &str) -> Node {
    element(Tag::Styled { style }, [text(content)])
}

fn colored(foreground: Color) -> Style {
    Style { foreground: Some(foreground), ..Style::default() }
}

#[test]
fn styles_last_until_they_are_reset() {
    assert_eq!(
        terminal("a\x1b[1;2;3;4;31mb\nc\x1b[22;23;24md\x1b[me\x1b[32m\x1b[39mf"),
        [
            text("a"),
            styled(
                Style { bold: true, dim: true, italic: true, underline: true, ..colored(Palette(1)) },
                "b\nc"
            ),
            styled(colored(Palette(1)), "d"),
            text("ef"),
        ]
    );
}

#[test]
fn colours_are_read_in_every_notation() {
    for (codes, color) in [
        ("97", Palette(15)),
        ("38;5;9", Palette(9)),
        ("38;5;208", Rgb("#ff8700".into())),
        ("38:5:255", Rgb("#eeeeee".into())),
        ("38;2;1;2;3", Rgb("#010203".into())),
        ("38:2:1:2:3", Rgb("#010203".into())),
        ("38:2::1:2:3", Rgb("#010203".into())),
        ("58;5;1;32", Palette(2)),
        ("32;38;2;1", Palette(2)),
    ] {
        assert_eq!(terminal(&format!("\x1b[{codes}ma")), [styled(colored(color), "a")], "{codes}");
    }
}

#[test]
fn inverse_swaps_the_colours() {
    let pair = |front, back| Style { background: Some(Palette(back)), ..colored(Palette(front)) };
    assert_eq!(
        terminal("\x1b[7ma\x1b[31;104mb\x1b[27mc"),
        [styled(pair(0, 7), "a"), styled(pair(12, 1), "b"), styled(pair(1, 12), "c")]
    );
}

#[test]
fn the_current_line_can_be_rewritten() {
    for (output, shown) in [
        ("a\r\nb\r\r\nc\r", "a\nb\nc"),
        ("a\n 10% é\r100%\n", "a\n100% é\n"),
        ("working\r\x1b[Kdone", "done"),
        ("working\x1b[2Kdone", "done"),
        ("abc\x08\x1b[1K", "c"),
        ("⠋ working\x1b[1G\x1b[0Kdone", "done"),
        ("a\n\x08b|\x08/\tc", "a\nb/\tc"),
    ] {
        assert_eq!(terminal(output), [text(shown)], "{output:?}");
    }
}

#[test]
fn other_escapes_vanish() {
    for output in [
        "\x1b]0;títle\x07ab",
        "\x1b]8;;https://example.com\x1b\\a\x1b]8;;\x1b\\b",
        "a\x1b[2J\x1b[3A\x1b[?25l\x1b[>4;1m\x1b(Bb",
        "a\0\x07\x7f\u{9b}b",
        "ab\x1b",
        "ab\x1b[38;5",
        "ab\x1b]0;tit",
    ] {
        assert_eq!(terminal(output), [text("ab")], "{output:?}");
    }
}

#[test]
fn rewriting_a_long_line_over_and_over_stays_cheap() {
    let output = "a".repeat(200_000) + &"\rb\x1b[1K".repeat(100_000);
    assert_eq!(terminal(&output), [text(&"a".repeat(100_000))]);
}

proptest! {
    #[test]
    fn no_control_characters_get_through(output in r"(\x1b\[[0-9;:]{0,8}[mKG]|[\x00-\x1f\x7f-\x9f]|[]aé🦀]){0,30}") {
        for node in terminal(&output) {
            let children = match node {
                Node::Element(element) => element.children,
                text => vec![text],
            };
            let is_shown = |character: char| !character.is_control() || matches!(character, '\n' | '\t');
            prop_assert!(matches!(&children[..], [Node::Text(text)] if text.chars().all(is_shown)));
        }
    }
}
