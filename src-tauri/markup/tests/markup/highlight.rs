use proptest::prelude::*;
use proptest::sample::select;
use tiller_markup::{Token, highlight};

/// The highlighted code, with each classed token written as `‹Class text›`.
fn marked(language: &str, code: &str) -> Option<String> {
    let mark = |token: &Token| match token.class {
        Some(class) => format!("‹{class:?} {}›", token.text),
        None => token.text.clone(),
    };
    let lines: Vec<String> =
        highlight(language, code)?.iter().map(|line| line.iter().map(mark).collect()).collect();
    Some(lines.join("\n"))
}

#[test]
fn classes_follow_the_grammar() {
    for (language, code, expected) in [
        (
            "rust",
            "fn f() { 1 + 2 } // a",
            "‹Keyword fn› ‹Function f›() { ‹Number 1› + ‹Number 2› } ‹Comment // a›",
        ),
        ("rust", "/* a\n\nb */ c\n", "‹Comment /* a›\n\n‹Comment b */› c\n"),
        ("ts", "let a: B = `c${d}`", "‹Keyword let› a: ‹Type B› = ‹String `c›${d}‹String `›"),
        ("tsx", "<a id='b' />", "<‹Tag a› ‹Property id›=‹String 'b'› />"),
        ("sh", "cargo test 'a'", "‹Function cargo› test ‹String 'a'›"),
        ("json", r#"{"a": "b"}"#, r#"{‹Property "a"›: ‹String "b"›}"#),
        ("yml", "a: b", "‹Property a›: ‹String b›"),
        ("toml", "a = true", "‹Property a› = ‹Number true›"),
        ("css", "a { top: 1px }", "‹Tag a› { ‹Property top›: ‹Number 1px› }"),
        ("diff", "-a\n+b", "‹Deleted -a›\n‹Inserted +b›"),
    ] {
        assert_eq!(marked(language, code).as_deref(), Some(expected));
    }
}

#[test]
fn languages_go_by_fence_word_or_extension() {
    for language in
        "rust rs Rust ts tsx jsx mjs sh shell console py c++ csharp jsonc yml toml docker objc".split(' ')
    {
        assert_eq!(highlight(language, ""), Some(vec![vec![]]), "{language}");
    }
    assert_eq!(highlight("", "a"), None);
    assert_eq!(highlight("no-such-language", "a"), None);
}

#[test]
fn a_very_long_line_is_left_plain() {
    let long = "1 ".repeat(1_001);
    assert_eq!(marked("rust", &format!("{long}\n1")), Some(format!("{long}\n‹Number 1›")));
}

proptest! {
    #[test]
    fn tokens_join_to_the_input(
        language in select(&["rust", "json", "yml", "sh"]),
        code in r#"(fn |/\*|\*/|[-a1é🦀"'`#$:{}()<>\\ \t\r\n]){0,30}"#,
    ) {
        let lines = highlight(language, &code).unwrap();
        let joined: Vec<String> = lines.iter().map(|line| line.iter().map(|token| &*token.text).collect()).collect();
        prop_assert_eq!(joined, code.split('\n').collect::<Vec<_>>());
        for line in lines {
            prop_assert!(line.iter().all(|token| !token.text.is_empty()));
            prop_assert!(line.is_sorted_by(|left, right| left.class != right.class));
        }
    }
}
