use tiller_testkit::{Sandbox, Window};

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
    window.wait_for(APPROVAL, "line 400 of the notes");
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
