use tiller_markup::{Align, Node, Tag, markdown};

use crate::{element, paragraph, text};

fn blocks(source: &str) -> Vec<Node> {
    markdown(source).concat()
}

#[track_caller]
fn assert_inline(source: &str, expected: impl Into<Vec<Node>>) {
    assert_eq!(blocks(source), [element(Tag::Paragraph, expected)]);
}

fn link(url: &str, label: &str) -> Node {
    element(Tag::Link { url: url.into() }, [text(label)])
}

fn reference(target: &str, label: &str) -> Node {
    element(Tag::Reference { target: target.into() }, [text(label)])
}

fn bullets(items: impl Into<Vec<Node>>) -> Node {
    element(Tag::List { start: None }, items)
}

#[test]
fn blocks_keep_their_structure() {
    assert_eq!(
        blocks("## Title\n> quoted\n\n---\n3. third\n\n```rust title=x\na\n\nb\n```\n\n    indented\n\n```"),
        [
            element(Tag::Heading { level: 2 }, [text("Title")]),
            element(Tag::Quote, [paragraph("quoted")]),
            element(Tag::Rule, []),
            element(Tag::List { start: Some(3) }, [element(Tag::Item, [paragraph("third")])]),
            element(Tag::CodeBlock { language: "rust".into() }, [text("a\n\nb")]),
            element(Tag::CodeBlock { language: "".into() }, [text("indented")]),
            element(Tag::CodeBlock { language: "".into() }, []),
        ]
    );
}

#[test]
fn spans_keep_their_structure_and_text_is_joined() {
    assert_inline(
        "a &amp; \\*b\n*c***d**~~e~~`f`\\\ng",
        [
            text("a & *b\n"),
            element(Tag::Emphasis, [text("c")]),
            element(Tag::Strong, [text("d")]),
            element(Tag::Strike, [text("e")]),
            element(Tag::Code, [text("f")]),
            element(Tag::Break, []),
            text("g"),
        ],
    );
}

#[test]
fn cells_take_their_columns_alignment() {
    let left = |children: &[Node]| element(Tag::Cell { align: None }, children);
    let right = |children: &[Node]| element(Tag::Cell { align: Some(Align::Right) }, children);
    let head = element(Tag::TableHead, [left(&[text("a")]), right(&[text("b")])]);
    let row = element(Tag::TableRow, [left(&[text("c")]), right(&[])]);
    assert_eq!(blocks("| a | b |\n|---|--:|\n| c |"), [element(Tag::Table, [head, row])]);
}

#[test]
fn tight_and_loose_lists_have_one_shape() {
    let task =
        |checked, label| element(Tag::Paragraph, [element(Tag::Checkbox { checked }, []), text(label)]);
    let strong = element(Tag::Paragraph, [element(Tag::Strong, [text("c")])]);
    let expected = [bullets([
        element(Tag::Item, [task(true, "a")]),
        element(Tag::Item, [task(false, "b")]),
        element(Tag::Item, [strong, element(Tag::Rule, []), paragraph("d"), element(Tag::Quote, [])]),
    ])];
    let items = ["- [x] a", "- [ ]\n  b", "- **c**\n  ***\n  d\n  >"];
    assert_eq!(blocks(&items.join("\n")), expected);
    assert_eq!(blocks(&items.join("\n\n")), expected);
}

#[test]
fn the_start_of_a_bullet_does_not_make_a_heading() {
    assert_eq!(blocks("Steps:\n-"), [paragraph("Steps:\n-")]);
    assert_eq!(blocks("Steps:\n- "), [paragraph("Steps:\n-")]);
    assert_eq!(blocks("- a\n  -"), [bullets([element(Tag::Item, [paragraph("a\n-")])])]);

    let heading = element(Tag::Heading { level: 2 }, [text("Title")]);
    assert_eq!(blocks("Title\n--\nSteps:\n-"), [heading.clone(), paragraph("Steps:\n-")]);
    assert_eq!(blocks("Title\n-\n"), [heading]);
}

#[test]
fn bare_addresses_become_links() {
    let url = "https://example.com/a_b?c=[1]&d";
    assert_inline(&format!("See ({url})."), [text("See ("), link(url, url), text(").")]);
    assert_inline("http://localhost:3000", [link("http://localhost:3000", "http://localhost:3000")]);
    assert_inline("file:///a git@example.com main.rs", [text("file:///a git@example.com main.rs")]);
}

#[test]
fn addresses_in_code_and_links_stay_text() {
    let url = "https://example.com";
    assert_inline(&format!("`{url}`"), [element(Tag::Code, [text(url)])]);
    assert_inline(&format!("[{url}](https://example.org)"), [link("https://example.org", url)]);
    assert_inline(&format!("[{url}](a.rs)"), [reference("a.rs", url)]);
    assert_eq!(blocks(&format!("    {url}")), [element(Tag::CodeBlock { language: "".into() }, [text(url)])]);
}

#[test]
fn only_web_and_mail_targets_are_links() {
    assert_inline("[a](HTTPS://example.com)", [link("HTTPS://example.com", "a")]);
    assert_inline("[a](mailto:a@example.com)", [link("mailto:a@example.com", "a")]);
    assert_inline("<a@example.com>", [link("mailto:a@example.com", "a@example.com")]);
    assert_inline("<javascript:run()>", [reference("javascript:run()", "javascript:run()")]);
    assert_inline("[a](&#106;avascript:run())", [reference("javascript:run()", "a")]);
    for target in
        ["JavaScript:run()//https://", "data:text/html,x", "file:///a", "//example.com", "ééééé.rs:1"]
    {
        assert_inline(&format!("[a]({target})"), [reference(target, "a")]);
        assert_inline(&format!("![a]({target})"), [reference(target, "a")]);
    }
}

#[test]
fn only_web_targets_are_images() {
    let url = "https://example.com/a.png";
    assert_inline(&format!("![alt]({url})"), [element(Tag::Image { url: url.into() }, [text("alt")])]);
    assert_inline("![alt](mailto:a@example.com)", [reference("mailto:a@example.com", "alt")]);
}

#[test]
fn html_stays_text() {
    let script = "<script>\nrun('https://example.com')\n</script>";
    assert_eq!(blocks(&format!("{script}\n")), [paragraph(script)]);
    let inline = "a <img src=\"https://example.com\" onerror=run()> <!-- b -->";
    assert_eq!(blocks(inline), [paragraph(inline)]);
}

#[test]
fn a_section_ends_at_the_first_block_3000_bytes_in() {
    assert_eq!(markdown(""), [[]]);
    let (short, long) = ("a".repeat(2_997), "a".repeat(2_998));
    assert_eq!(markdown(&format!("{short}\n\nb")), [[paragraph(&short), paragraph("b")]]);
    assert_eq!(markdown(&format!("{long}\n\nb")), [[paragraph(&long)], [paragraph("b")]]);
}

#[test]
fn definitions_reach_across_sections() {
    let sections = markdown(&format!("[a]\n\n{}\n\nb\n\n[a]: https://example.com", "x".repeat(3_000)));
    assert_eq!(sections.len(), 2);
    assert_eq!(sections[0][0], element(Tag::Paragraph, [link("https://example.com", "a")]));
}

#[test]
fn lists_too_deep_to_keep_become_paragraphs() {
    let quotes = ">".repeat(32);
    let expected =
        (0..32).fold(vec![paragraph("a"), paragraph("b")], |inner, _| vec![element(Tag::Quote, inner)]);
    assert_eq!(blocks(&format!("{quotes} - *a*\n{quotes} - b")), expected);
}

#[test]
fn endless_nesting_is_flattened_and_keeps_its_content() {
    fn depth_of_core(nodes: &[Node]) -> Option<usize> {
        nodes.iter().find_map(|node| match node {
            Node::Text(text) => text.contains("core").then_some(0),
            Node::Element(element) => depth_of_core(&element.children).map(|depth| depth + 1),
        })
    }

    for (open, close, times) in [
        (">", "", 100_000),
        ("[", "]", 100_000),
        ("> 1. ", "", 10_000),
        ("**", "**", 10_000),
        ("![", "](a)", 10_000),
    ] {
        let source = format!("{}core{}", open.repeat(times), close.repeat(times));
        let depth = depth_of_core(&blocks(&source));
        assert!(matches!(depth, Some(..=37)), "{open:?} put the content at depth {depth:?}");
    }
}
