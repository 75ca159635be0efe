use tiller_markup::{Node, Tag, markdown};

use crate::{element, text};

fn code(source: &str) -> Node {
    element(Tag::CodeBlock { language: "mermaid".into() }, [text(source)])
}

#[test]
fn a_diagram_is_code_until_its_fence_closes() {
    assert_eq!(markdown("```mermaid\npie\n"), [[code("pie")]]);
    assert_eq!(markdown("```mermaid\npie\n``"), [[code("pie\n``")]]);
    assert_eq!(markdown("````mermaid\npie\n```"), [[code("pie\n```")]]);

    let diagram = element(Tag::Diagram, [text("pie $x$")]);
    assert_eq!(markdown("```mermaid\npie $x$\n```"), [[diagram.clone()]]);
    assert_eq!(markdown("> ~~~Mermaid\n> pie $x$\n> ~~~\n"), [[element(Tag::Quote, [diagram])]]);
}

#[test]
fn an_empty_or_huge_diagram_stays_code() {
    let huge = "a".repeat(10_001);
    assert_eq!(markdown(&format!("```mermaid\n{huge}\n```")), [[code(&huge)]]);
    assert_eq!(markdown("```mermaid\n```"), [[element(Tag::CodeBlock { language: "mermaid".into() }, [])]]);
}
