use serde_json::json;
use tiller_testkit::{Sandbox, Window, checkout};

use crate::support::*;

#[test]
fn only_approve_approves() {
    let sandbox = Sandbox::new();
    let marker = sandbox.user_home().join("ran");
    let script = format!("!escalate touch {} # To leave a mark", marker.display());
    let window = open(&sandbox);
    play(&window, &sandbox, "first", &script);
    window.wait_for(&format!("{APPROVAL_BUTTON}:enabled"), "Approve");

    // Someone who was typing when it appeared.
    window.press("y Space a Enter Enter Escape");
    window.wait_for("[aria-label=Queue]", "y a");
    window.click(r#"[aria-label="Remove from the queue"]"#, "");
    window.script("setTimeout(() => location.reload()); window.isOldPage = true", &[]);
    window.wait_until("the page reload", "return !window.isOldPage", &[]);
    window.click(APPROVAL_BUTTON, "Deny");
    window.wait_for(".step-card", "Denied");
    window.wait_gone(STOP, "");
    assert!(!marker.exists());

    play(&window, &sandbox, "second", &script);
    window.click(APPROVAL_BUTTON, "Approve");
    window.wait_for(ANSWER, "done");
    assert!(marker.exists());
}

#[test]
fn changes_and_permissions_say_what_they_are() {
    let sandbox = Sandbox::new();
    sandbox.configure("features.request_permissions_tool = true");
    let notes = sandbox.user_home().join("notes.py");
    let window = ready(Window::builder(TILLER, &sandbox).dark().size(720, 560).open());
    let lines: String = (1..=400).map(|line| format!(r"print('line {line} of the notes')\n")).collect();
    let permissions = r#"{"reason": "To fetch the index", "permissions": {"network": {"enabled": true}}}"#;
    let script = format!("!patch {} {lines}\n!call request_permissions {permissions}", notes.display());
    play(&window, &sandbox, "Write my notes", &script);

    window.wait_for(APPROVAL, &notes.to_string_lossy());
    window.wait_for(APPROVAL, "1 outside the project");
    window.click(APPROVAL_BUTTON, "Show the whole change");
    window.wait_for(APPROVAL, "line 400 of the notes");
    window.wait_for(APPROVAL, "More below");
    window.wait_for(&format!("{APPROVAL_BUTTON}:enabled"), "Approve");
    screenshot(&window, "approval-edit-narrow");
    assert!(!notes.exists());
    window.click(APPROVAL_BUTTON, "Approve");

    window.wait_for(APPROVAL, "To fetch the index");
    window.wait_for(APPROVAL, "Use the network");
    screenshot(&window, "approval-permissions-narrow");
    window.click(APPROVAL_BUTTON, "Deny");
    window.wait_for(ANSWER, "done");
    assert!(notes.exists());
}

#[test]
fn nothing_that_would_happen_is_hidden() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    let command = json!({ "cmd": format!("echo first{}touch second", "\n".repeat(40)), "sandbox_permissions": "require_escalated", "justification": "Why\u{202e}not" });
    play(&window, &sandbox, "command", &format!("!call exec_command {command}"));
    window.wait_for(APPROVAL, "echo first\n⟨39 blank lines⟩\ntouch second");
    window.wait_for(APPROVAL, "Why⟨U+202E⟩not");
    window.wait_for(".command-line", "echo first ⏎");
    window.click(APPROVAL_BUTTON, "Deny");
    window.wait_gone(STOP, "");
    window.press("o k");
    window.wait_for(COMPOSER, "ok");
    window.press("Backspace Backspace");

    let inside: String = (0..60).map(|file| format!("*** Add File: a{file}.md\n+text\n")).collect();
    let patch = format!("*** Begin Patch\n{inside}*** Add File: ../zz.sh\n+a\u{200b}b\n*** End Patch");
    let command = json!({ "cmd": format!("apply_patch <<'END'\n{patch}\nEND") });
    play(&window, &sandbox, "patch", &format!("!call exec_command {command}"));
    window.wait_for(APPROVAL, "61 files, 1 outside the project");
    assert!(window.text(&format!("{APPROVAL} .step-heading")).contains("zz.sh"));
    window.click(APPROVAL_BUTTON, "zz.sh");
    window.wait_for(APPROVAL, "a⟨U+200B⟩b");
    screenshot(&window, "approval-many");
    assert!(window.count(&format!("{TRANSCRIPT} .step-card")) < 25, "every file is drawn at once");
}

#[test]
fn a_tool_call_waits_for_approval() {
    let sandbox = Sandbox::new();
    let server = checkout().join("tests/window/tool_server.mjs");
    sandbox.configure(&format!(
        "mcp_servers.tides = {{ command = 'node', args = [{server:?}], required = true, default_tools_approval_mode = 'prompt' }}"
    ));
    let window = open(&sandbox);
    play(&window, &sandbox, "When?", r#"!call mcp__tides.next {"port": "Brest"}"#);
    window.wait_for(APPROVAL, "tides.next {\n  \"port\": \"Brest\"");
    window.click(APPROVAL_BUTTON, "Approve");
    window.wait_for(".step-card", "High tide in Brest");
}
