//! Bytes per token across the bridge grow with neither the reply nor the conversation.

use serde_json::json;
use tiller_api::Presenter;
use tiller_surface::{
    ConversationState, Entry, Progress,
    table::{Table, Update},
};
use tiller_testkit::Sandbox;

use crate::support::*;

const MARKDOWN: &str = "## A heading\n\nSome **strong words** with `code` and [a link](https://example.test).\n\n\
    1. The first item\n2. The second item\n\n```rust\nlet x = f(1, 2);\n```\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n";

/// What opens a reply, and what it then repeats.
const SHAPES: [(&str, &str); 5] = [
    ("", MARKDOWN),
    ("", "one long paragraph with *no* end "),
    ("```rust\n", "let x = f(1, 2);\n"),
    ("", "- one long list\n"),
    ("| a | b |\n| - | - |\n", "| one | table |\n"),
];

/// Streams a reply one token a patch, which no batching can flatter, and then completes it.
fn bytes_per_token((opening, repeated): (&str, &str), tokens: usize, earlier_entries: usize) -> usize {
    let mut entries = Table::<ConversationState, Entry>::default();
    entries.insert(0, (0..earlier_entries).map(|n| reply(&n.to_string(), MARKDOWN, Progress::Done)));
    entries.take_patch();
    let mut presenter = Presenter::default();
    presenter.present(Update::Snapshot(entries.snapshot()));
    let mut send = |entries: &mut Table<_, _>| {
        let update = presenter.present(Update::Patch(entries.take_patch().unwrap()));
        update.map_or(0, |update| serde_json::to_string(&update).unwrap().len())
    };

    let mut text = opening.to_owned();
    entries.push(reply("reply", &text, Progress::Running));
    let mut bytes = send(&mut entries);
    for token in repeated.split_inclusive([' ', '\n']).cycle().take(tokens) {
        text += token;
        entries.append("reply", token.to_owned());
        bytes += send(&mut entries);
    }
    entries.set(reply("reply", &text, Progress::Done));
    assert_eq!(send(&mut entries), 0, "completing a reply resends nothing");
    bytes / tokens
}

#[test]
fn a_token_costs_the_same_in_a_long_reply() {
    for shape in SHAPES {
        let (short, long) = (bytes_per_token(shape, 200, 0), bytes_per_token(shape, 2000, 0));
        // Versions and offsets gain a digit.
        assert!(long <= short + 10 && long < 300, "{short} bytes, then {long}, for {shape:?}");
    }
}

#[test]
fn a_token_costs_the_same_after_many_entries() {
    let (few, many) = (bytes_per_token(SHAPES[0], 1000, 2), bytes_per_token(SHAPES[0], 1000, 2000));
    assert!(many <= few + 1, "{few} bytes, then {many}");
}

/// The bytes that it takes to open a conversation of so many turns, and then to stream a reply.
async fn bytes_from_codex(turns: usize) -> (usize, usize) {
    let sandbox = Sandbox::new();
    let id = sandbox.generate_history(1, turns);
    let host = host(&sandbox);
    host.surface().connect().await.unwrap();
    let mut page = Page::load(&host);
    page.subscribe(json!({ "topic": "transcript", "conversation": id })).await;
    let opening = page.read_until(r#""loaded":true"#).await;
    let message = json!({ "text": "!stream 3000 0", "attachments": [] });
    page.call("send_message", json!({ "conversation": id, "message": message, "steer": false })).await;
    let streaming = page.read_until(r#""status":"completed""#).await;
    host.close().await;
    (json!(opening).to_string().len(), json!(streaming).to_string().len())
}

#[tokio::test]
async fn a_long_conversation_costs_the_same_as_a_short_one() {
    let (short, long) = (bytes_from_codex(5).await, bytes_from_codex(500).await);
    // The margin is for batching, which depends on timing. Resending history would cost far more.
    assert!(long.0 < 2 * short.0 && long.1 < 2 * short.1, "{short:?} bytes, then {long:?}");
}
