use tiller_markup::{Node, Tag, markdown};

use crate::{element, paragraph, text};

fn inline(tex: &str) -> Node {
    element(Tag::Math { display: false }, [text(tex)])
}

fn display(tex: &str) -> Node {
    element(Tag::Math { display: true }, [text(tex)])
}

fn line(children: impl Into<Vec<Node>>) -> Node {
    element(Tag::Paragraph, children)
}

#[test]
fn all_four_delimiters_keep_their_tex_whole() {
    for tex in ["x", "2", "a*b*c", r"\{a\}_1 \\ b_1", "P(A|B)", "|x|", "a<b>c", "0^+", "f(x, y)", r"\$5"] {
        for source in [format!("(${tex}$)"), format!(r"(\({tex}\))"), format!(r"(\( {tex} \))")] {
            assert_eq!(markdown(&source), [[line([text("("), inline(tex), text(")")])]], "{source}");
        }
        for source in [format!("$${tex}$$"), format!(r"\[ {tex} \]"), format!("\\[\n{tex}\n\\]")] {
            assert_eq!(markdown(&source), [[line([display(tex)])]], "{source}");
        }
    }
    assert_eq!(markdown("**$x$**"), [[line([element(Tag::Strong, [inline("x")])])]]);
}

#[test]
fn the_lines_of_a_formula_are_not_markdown() {
    let expected = line([text("So:"), display("a\n=\nb\n+ c\n> d"), text("Done.")]);
    let source = "So:\n\\[  \na\n=\nb\n+ c\n> d\n\\]  \nDone.";
    assert_eq!(markdown(source), [[expected.clone()]]);
    assert_eq!(markdown(&source.replace('\n', "\r\n")), [[expected.clone()]]);
    let quoted = format!("> {}", source.replace('\n', "\n> "));
    assert_eq!(markdown(&quoted), [[element(Tag::Quote, [expected.clone()])]]);
    let listed = format!("- {}", source.replace('\n', "\n  "));
    assert_eq!(markdown(&listed), [[element(Tag::List { start: None }, [element(Tag::Item, [expected])])]]);
}

#[test]
fn prices_and_shell_variables_stay_text() {
    for source in [
        "$5 and $10",
        "$5-$10, or $5/$6",
        "from $5 to 10$",
        "5$ or 6$",
        "US$5 and CA$",
        "$HOME/$USER",
        "$HOME/$",
        "$PATH:$HOME and $A$B",
        "${A}${B} $(a)$(b)",
        "$1 $2 $@ $? $#",
        "$$ is the process, and $$ again",
        "rated $, $$ or $$$",
    ] {
        assert_eq!(markdown(source), [[paragraph(source)]]);
    }
}

#[test]
fn cells_hold_prices_or_formulas() {
    let row =
        |tag, cells: [Node; 2]| element(tag, cells.map(|cell| element(Tag::Cell { align: None }, [cell])));
    for (source, cells) in [
        ("| $100.00 | $99.99 |", [text("$100.00"), text("$99.99")]),
        ("|$100.00|$99.99|", [text("$100.00"), text("$99.99")]),
        ("|$5|$|", [text("$5"), text("$")]),
        ("| $5 | 6$ |", [text("$5"), text("6$")]),
        (r"| $|x|$ | \(y\) |", [inline("|x|"), inline("y")]),
    ] {
        let table = element(Tag::Table, [row(Tag::TableHead, cells)]);
        assert_eq!(markdown(&format!("{source}\n|-|-|")), [[table]], "{source}");
    }
}

#[test]
fn escapes_stay_text() {
    for source in
        [r"\[1\]", r"\[optional\]", r"a\[i+1\]", r"\[key=value\]", r"file\(s\)", r"\(see above\)", r"\$x\$"]
    {
        assert_eq!(markdown(source), [[paragraph(&source.replace('\\', ""))]]);
    }
    assert_eq!(markdown(r"\\(x\\)"), [[paragraph(r"\(x\)")]]);
}

#[test]
fn code_and_addresses_stay_as_written() {
    let code = "$x$ \\(y\\)\n$$\n  a*b  \n$$\n\\[";
    let block = element(Tag::CodeBlock { language: "".into() }, [text(code)]);
    assert_eq!(markdown(&format!("```\n{code}\n```\n\\]")), [[block.clone(), paragraph("]")]]);
    assert_eq!(markdown(&format!("    {}", code.replace('\n', "\n    "))), [[block]]);
    assert_eq!(markdown("`$x$\n$y$`"), [[line([element(Tag::Code, [text("$x$ $y$")])])]]);
    assert_eq!(
        markdown("[a](b/$x$)"),
        [[line([element(Tag::Reference { target: "b/$x$".into() }, [text("a")])])]]
    );
    let url = "https://example.com/$x$/a";
    assert_eq!(markdown(url), [[line([element(Tag::Link { url: url.into() }, [text(url)])])]]);
}

#[test]
fn an_unfinished_formula_shows_its_source() {
    for source in [r"So \(\frac{a*b*c}{", r"$\frac{a}{", "\\[\na\n=\nb", "$$\na\n- b"] {
        assert_eq!(markdown(source), [[paragraph(source)]]);
    }
    assert_eq!(markdown("$$\na\n\nb\n$$"), [[paragraph("$$\na"), paragraph("b\n$$")]]);
}

#[test]
fn endless_delimiters_are_read_through() {
    for unit in ["$", "$a ", r"\(", r"\[", "\\[\n", "$$ ", "`$"] {
        let blocks = markdown(&format!("{}\n\nend", unit.repeat(50_000))).concat();
        assert_eq!(blocks.last(), Some(&paragraph("end")), "{unit:?}");
    }
}
