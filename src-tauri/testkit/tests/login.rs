//! The real Codex signs in and out against the mock.

use serde_json::{Value, json};
use tiller_testkit::{ACCOUNT_EMAIL, AppServer, Sandbox, visit};

#[test]
fn visiting_the_link_signs_in() {
    let sandbox = Sandbox::signed_out();
    let codex = AppServer::start(&sandbox);
    let account = || codex.request("account/read", json!({}))["account"].take();
    assert_eq!(account(), Value::Null);

    let login = codex.request("account/login/start", json!({ "type": "chatgpt" }));
    visit(login["authUrl"].as_str().unwrap());
    assert_eq!(codex.notification("account/login/completed")["success"], true);
    assert_eq!(account()["email"], ACCOUNT_EMAIL);
    let limits = codex.request("account/rateLimits/read", Value::Null);
    assert_eq!(limits["rateLimits"]["primary"]["usedPercent"], 25);

    codex.request("account/logout", Value::Null);
    assert_eq!(account(), Value::Null);
}
