//! The real Codex takes a generated history for its own.

use serde_json::json;
use tiller_testkit::{AppServer, LONG_CONVERSATION, Sandbox};

#[test]
fn a_generated_history_lists_pages_and_resumes() {
    let sandbox = Sandbox::new();
    let id = sandbox.generate_history(4, 30);
    let codex = AppServer::start(&sandbox);

    let list = codex.request("thread/list", json!({ "useStateDbOnly": true, "sortKey": "updated_at" }));
    let threads = list["data"].as_array().unwrap();
    let labels: Vec<_> =
        threads.iter().map(|thread| thread["preview"].as_str().unwrap().split(':').next().unwrap()).collect();
    assert_eq!(labels, ["Question 1", "Topic 1", "Topic 2", "Topic 3"]);
    assert_eq!(threads[0]["id"], id);
    assert_eq!(threads[0]["name"], LONG_CONVERSATION);
    assert_eq!(threads[0]["cwd"], json!(sandbox.project()));

    let page =
        codex.request("thread/turns/list", json!({ "threadId": id, "limit": 100, "itemsView": "full" }));
    assert_eq!(page["data"].as_array().unwrap().len(), 30);
    assert_eq!(page["data"][0]["status"], "completed");
    let items = &page["data"][0]["items"];
    assert!(items[0]["content"][0]["text"].as_str().unwrap().starts_with("Question 30:"));
    assert!(items[1]["aggregatedOutput"].as_str().unwrap().contains("request 1 took"));
    assert!(items[2]["text"].as_str().unwrap().starts_with("Answer 30:"));

    codex.request("thread/resume", json!({ "threadId": id, "excludeTurns": true }));
    codex.request("turn/start", json!({ "threadId": id, "input": [{ "type": "text", "text": "more" }] }));
    assert_eq!(codex.notification("turn/completed")["turn"]["status"], "completed");
    assert!(sandbox.model().requests()[0]["input"].to_string().contains("Answer 30:"));
    let page = codex.request("thread/turns/list", json!({ "threadId": id, "limit": 100 }));
    assert_eq!(page["data"].as_array().unwrap().len(), 31);
}
