use serde_json::json;
use tiller_testkit::Sandbox;

use crate::support::*;

#[tokio::test]
async fn a_page_that_does_not_acknowledge_is_held_back_and_then_caught_up_at_once() {
    let sandbox = Sandbox::new();
    let host = host(&sandbox);
    let (mut slow, mut quick) = (Page::load(&host), Page::load(&host));
    for page in [&mut slow, &mut quick] {
        page.subscribe(json!({ "topic": "projects" })).await;
        page.batch().await;
    }
    // The quick page gets each change in a frame of its own, as the slow one would if it were sent them.
    let mut changes = 0;
    let mut change = async || {
        changes += 1;
        let folder = format!("/project-{changes}");
        quick.call("set_current_project", json!({ "folder": folder })).await;
        quick.read_until(&folder).await;
    };

    let (mut asked, mut version) = (0, json!(0));
    while asked < 2 {
        change().await;
        let batch = slow.batch().await;
        asked += usize::from(batch["acknowledge"] == true);
        version = batch["updates"][0][1]["patch"]["version"].clone();
    }
    for _ in 0..20 {
        change().await;
    }
    assert!(slow.batches.is_empty());

    slow.call("acknowledge", json!({})).await;
    let patch = slow.batch().await["updates"][0][1]["patch"].take();
    assert_eq!((&patch["base"], &patch["version"]), (&version, &json!(changes)));
    assert_eq!(patch["changes"].as_array().unwrap().len(), 1, "only the latest head is sent");
}

#[tokio::test]
async fn an_ended_subscription_is_sent_nothing_more() {
    let sandbox = Sandbox::new();
    let mut page = Page::load(&host(&sandbox));
    page.subscribe(json!({ "topic": "projects" })).await;
    page.batch().await;
    page.call("unsubscribe", json!({ "number": 1 })).await;
    page.call("set_current_project", json!({ "folder": "/project" })).await;
    page.call("subscribe", json!({ "number": 2, "key": { "topic": "status" } })).await;
    assert_eq!(page.batch().await["updates"][0][0], 2);

    drop(page.session);
    assert_eq!(page.batches.recv().await, None);
}
