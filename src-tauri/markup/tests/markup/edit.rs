use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;
use tiller_markup::{Edit, Node, Revision, Tag};

use crate::{element, paragraph, text};

#[test]
fn an_edit_descends_to_the_change_and_counts_as_javascript_does() {
    let old = [paragraph("same"), paragraph("🦀 é")];
    let new = [paragraph("same"), paragraph("🦀 è!"), element(Tag::Heading { level: 2 }, [text("new")])];
    assert_eq!(
        json!(Edit::between(&old, &new)),
        json!({
            "keep": 1,
            "next": { "keep": 0, "next": { "keep": 3, "text": "è!" }, "add": [] },
            "add": [{ "tag": { "kind": "heading", "level": 2 }, "children": ["new"] }],
        })
    );
}

#[test]
fn a_cut_within_a_character_removes_all_of_it() {
    let mut nodes = vec![text("a🦀")];
    Edit { keep: 0, next: Some(Revision::Text { keep: 2, text: "b".into() }), add: vec![] }.apply(&mut nodes);
    assert_eq!(nodes, [text("ab")]);
}

/// Trees from few parts, so that two of them often begin alike.
fn nodes() -> impl Strategy<Value = Vec<Node>> {
    let node = "[aéè🦀🦁]{0,3}".prop_map(Node::Text).prop_recursive(3, 12, 3, |child| {
        (prop_oneof![Just(Tag::Quote), Just(Tag::Strong)], vec(child, 0..3))
            .prop_map(|(tag, children)| element(tag, children))
    });
    vec(node, 0..3)
}

proptest! {
    #[test]
    fn applying_the_edit_gives_the_new_nodes(shared in nodes(), old in nodes(), new in nodes()) {
        let mut nodes = [shared.clone(), old].concat();
        let new = [shared, new].concat();
        let edit = Edit::between(&nodes, &new);
        prop_assert_eq!(edit.is_none(), nodes == new);
        if let Some(edit) = edit {
            edit.apply(&mut nodes);
        }
        prop_assert_eq!(nodes, new);
    }

    #[test]
    fn an_edit_for_other_nodes_does_not_panic(old in nodes(), new in nodes(), mut other in nodes()) {
        if let Some(edit) = Edit::between(&old, &new) {
            edit.apply(&mut other);
        }
    }
}
