use std::{fs, path::Path};

use serde_json::json;
use tiller_testkit::Sandbox;

use crate::support::*;

#[tokio::test]
async fn dropped_files_reach_the_page_sorted_by_content() {
    let sandbox = Sandbox::new();
    let host = host(&sandbox);
    let mut page = Page::load(&host);
    let paths = ["picture", "text.png", "gone"].map(|name| sandbox.project().join(name));
    fs::write(&paths[0], b"\x89PNG\r\n\x1a\n").unwrap();
    fs::write(&paths[1], "words").unwrap();
    page.subscribe(json!({ "topic": "drops" })).await;
    host.drop_files(&paths);

    let chosen = page.batch().await["updates"][0][1].take();
    let expected = json!([{ "kind": "image", "path": paths[0] }, { "kind": "file", "path": paths[1] }]);
    assert_eq!(chosen["attachments"], expected);
    assert!(chosen["refusals"][0].as_str().unwrap().contains("gone cannot be attached"));
}

#[tokio::test]
async fn a_pasted_file_stays_in_the_data_folder_whatever_its_name() {
    let sandbox = Sandbox::new();
    let page = Page::load(&host(&sandbox));
    let stored = page.call("store_attachment", json!({ "name": "../../note.txt", "base64": "aGk=" })).await;
    let path = Path::new(stored["path"].as_str().unwrap());
    assert_eq!(path.ancestors().nth(2).unwrap(), sandbox.user_home().join("attachments"));
    assert_eq!(fs::read_to_string(path).unwrap(), "hi");
}
