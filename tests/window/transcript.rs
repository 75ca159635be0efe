use std::fs;

use serde_json::json;
use tiller_testkit::{Sandbox, Window, checkout, eventually};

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
