use std::fs;

use serde_json::json;
use tiller_testkit::{AppServer, Sandbox, Window, checkout, eventually};

use crate::support::*;

#[test]
fn every_kind_of_step_is_shown() {
    let sandbox = Sandbox::new();
    let picture = sandbox.project().join("icon.png");
    fs::copy(checkout().join("icons/icon.png"), &picture).unwrap();
    let plan = json!({ "plan": [{ "step": "Look", "status": "completed" }, { "step": "Leap", "status": "in_progress" }] });
    let script = format!(
        "!think **Weighing it** up\n!search rust tiller\n!call update_plan {plan}\n\
         !run printf 'plain \\033[31mred\\033[0m'; exit 3\n!patch new.rs fn main() {{}}\n\
         !call view_image {}\n!say Finished",
        json!({ "path": picture })
    );
    let window = ready(Window::builder(TILLER, &sandbox).size(1280, 1100).open());
    play(&window, &sandbox, "Show me everything", &script);
    window.wait_for(ANSWER, "Finished");
    window.wait_for(".reasoning strong", "Weighing it");
    window.wait_for(".step-line", "Web search rust tiller");
    window.wait_for(".checklist .running", "Leap");
    window.wait_for(".output [style*='--ansi-1']", "red");
    window.wait_for(".step-card", "Exit 3");
    window.wait_for(".diff .added .token-keyword, .diff .added .token-type", "fn");
    window.wait_until("the picture", "return document.querySelector('.picture img')?.naturalWidth > 0", &[]);
    screenshot(&window, "steps");
}

#[test]
fn output_is_live_and_a_long_one_opens_whole() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    let command = "sleep 1; echo early | rev; until [ -e go ]; do sleep 0.1; done; seq 5000";
    play(&window, &sandbox, "Count", &format!("!run {command}"));
    window.wait_for(".output", "ylrae");
    window.wait_for(".step-card", "Running");

    fs::write(sandbox.project().join("go"), "").unwrap();
    window.wait_for(".output", "4999\n5000");
    window.wait_for(".step-card", "Exit 0");
    assert!(!window.text(".output").contains("ylrae"));
    window.click(".step-heading", "seq");
    window.wait_for(".output", "ylrae\n1\n2\n");
}

#[test]
fn markdown_is_drawn_and_nothing_in_it_runs() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    let origin = "http://127.0.0.1:9";
    let reply = [
        "<img src=x onerror='window.owned = true'><script>window.owned = true</script>",
        &format!("[web]({origin}/page) [script](javascript:window.owned=true) ![remote]({origin}/a.png)"),
        r"| a | b |\n|---|---|\n| ~~1~~ | 2 |",
        "- [x] ticked",
        r"```python\nimport os\n```",
    ];
    play(&window, &sandbox, "<b>bold?</b>", &format!("!say {}", reply.join(r"\n\n")));
    window.wait_for(".code-block .token-keyword", "import");
    window.wait_for(PROMPT, "<b>bold?</b>");
    window.wait_for(ANSWER, "<script>");
    window.wait_for("td del", "1");
    assert_eq!(window.count("article :checked"), 1);
    assert_eq!(window.count("article :is(img, script, b, [href^=javascript])"), 0);

    window.click("article a", "web");
    assert_eq!(eventually("a browser to open", || window.opened_urls().pop()), format!("{origin}/page"));
    window.script("location.href = arguments[0]", &[origin.into()]);

    window.click("[aria-label=Copy]", "");
    window.wait_for("[aria-label=Copied]", "");
    window.type_text(COMPOSER, "");
    window.press("ctrl+v");
    window.wait_for(COMPOSER, "import os");
    assert_eq!(window.script("return [location.protocol, 'owned' in window]", &[]), json!(["tauri:", false]));
}

#[test]
fn a_retry_is_not_shown_as_a_failure() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "first", "!wait cut\n!drop");
    eventually("the first attempt", || sandbox.model().requests().pop());
    sandbox.model().script("first", "!wait fail\n!fail 400");
    sandbox.model().release("cut");
    window.wait_for(TRANSCRIPT, "Retrying");
    assert_eq!((window.count(ALERT), window.count(STOP)), (0, 1));
    screenshot(&window, "retrying");

    sandbox.model().release("fail");
    window.wait_for(ALERT, "Scripted failure 400");
    window.wait_gone(STOP, "");
    screenshot(&window, "failed");
}

#[test]
fn what_other_clients_can_start_is_shown_too() {
    let sandbox = Sandbox::new();
    let server = checkout().join("tests/window/tool_server.mjs");
    sandbox.configure(&format!(
        "mcp_servers.tides = {{ command = 'node', args = [{server:?}], required = true }}"
    ));
    let script = r#"!call mcp__tides.next {"port": "Brest"}
        !say <proposed_plan>\n1. Sail at noon\n</proposed_plan>"#;
    sandbox.model().script("When do we sail?", script);
    sandbox.model().set_fallback("!say Nothing to add.");

    let codex = AppServer::start(&sandbox);
    let thread = codex.request("thread/start", json!({ "cwd": sandbox.project() }))["thread"]["id"].take();
    let input = json!([{ "type": "text", "text": "When do we sail?" }]);
    let mode = json!({ "mode": "plan", "settings": { "model": "gpt-5.5" } });
    for (method, params) in [
        ("turn/start", json!({ "threadId": thread, "input": input, "collaborationMode": mode })),
        ("thread/compact/start", json!({ "threadId": thread })),
        ("review/start", json!({ "threadId": thread, "target": { "type": "uncommittedChanges" } })),
    ] {
        codex.request(method, params);
        codex.notification("turn/completed");
    }

    let window = ready(Window::builder(TILLER, &sandbox).dark().open());
    window.click(CONVERSATION, "When do we sail?");
    window.click(".step-heading", "tides.next");
    window.wait_for(".step-card", r#""port": "Brest""#);
    window.wait_for(".step-card", "High tide in Brest at noon");
    window.wait_for("article.plan li", "Sail at noon");
    window.wait_for(".step-line", "Compacted the conversation");
    window.wait_for(".step-line", "Review current changes");
    assert_eq!(window.text(TRANSCRIPT).matches("Nothing to add.").count(), 1);
    assert!(!window.text(TRANSCRIPT).contains("no end"));

    // The other client still holds the conversation.
    send(&window, "Not lost");
    window.wait_for(ALERT, "Another Codex client has this conversation open");
    screenshot(&window, "other-client");
    drop(codex);
    window.click("button", "Move to the composer");
    window.wait_gone(ALERT, "");
    window.click("[aria-label=Send]", "");
    window.wait_for(&format!("{PROMPT}[aria-busy=false]"), "Not lost");
}

#[test]
fn an_unknown_kind_of_step_gets_a_plain_row() {
    let sandbox = Sandbox::new();
    // The default model of the tests has no tool whose item Tiller does not know.
    sandbox.configure("model = 'gpt-6.3-astra'");
    let window = open(&sandbox);
    play(&window, &sandbox, "Rest", r#"!call clock.sleep {"duration_ms": 10}"#);
    window.wait_for(".step-line", "A step that Tiller cannot show: sleep");
    window.wait_for(ANSWER, "done");
}
