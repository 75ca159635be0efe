use serde_json::{Value, json};
use tiller_surface::Error;
use tiller_testkit::Sandbox;

use crate::support::*;

#[tokio::test]
async fn a_reloaded_page_sees_and_answers_a_pending_approval() {
    let sandbox = Sandbox::new();
    let host = host(&sandbox);
    let mut page = Page::load(&host);
    page.call("reconnect", json!({})).await;
    let message = json!({ "text": "!escalate touch ../approved", "attachments": [] });
    let start = json!({ "folder": sandbox.project(), "settings": {}, "message": message });
    let id = page.call("start_conversation", start).await;
    let transcript = json!({ "topic": "transcript", "conversation": id });
    page.subscribe(transcript.clone()).await;
    page.read_until(r#""activity":"waiting""#).await;
    drop(page);

    let mut page = Page::load(&host);
    page.subscribe(transcript).await;
    let approval = page.batch().await["updates"][0][1]["snapshot"]["head"]["approvals"][0].take();
    assert_eq!(approval["subject"], json!({ "kind": "command", "line": "touch ../approved" }));
    let answer = json!({ "conversation": id, "approval": approval["id"], "choice": { "kind": "approve" } });
    page.call("resolve_approval", answer).await;
    page.read_until(r#""status":"completed""#).await;
    assert!(sandbox.root().join("approved").exists());
    host.close().await;
}

#[tokio::test]
async fn only_web_and_mail_links_open() {
    let sandbox = Sandbox::new();
    let page = Page::load(&host(&sandbox));
    let allowed = ["https://example.test/a", "http://example.test/", "mailto:robin@example.test"];
    let refused =
        ["file:///notes.txt", "FILE:///notes.txt", "javascript:void(0)", " java\tscript:0", "notes.txt", ""];
    for address in allowed.iter().chain(&refused) {
        let result = page.session.call("open_link", json!({ "address": address })).await;
        assert_eq!(result.is_ok(), allowed.contains(address), "{address}");
    }
    assert_eq!(*page.desktop.0.lock().unwrap(), allowed);
}

#[tokio::test]
async fn an_unknown_or_malformed_command_is_named_and_does_no_harm() {
    let sandbox = Sandbox::new();
    let page = Page::load(&host(&sandbox));
    for (name, arguments) in [
        ("no_such_command", json!({})),
        ("save_draft", json!({ "key": "k" })),
        ("save_draft", json!({ "key": "k", "draft": 7 })),
        ("read_draft", Value::Null),
        ("subscribe", json!({ "number": 1, "key": { "topic": "none" } })),
    ] {
        let result = page.session.call(name, arguments).await;
        assert!(matches!(&result, Err(Error::Invalid(sentence)) if sentence.contains(name)), "{result:?}");
    }
    let draft = json!({ "text": "kept", "attachments": [] });
    page.call("save_draft", json!({ "key": "k", "draft": draft })).await;
    assert_eq!(page.call("read_draft", json!({ "key": "k" })).await, draft);
}
