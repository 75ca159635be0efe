//! The window never shows less access than the agent has.

use tiller_testkit::Sandbox;

use crate::support::*;

const ACCESS: &str = "button[aria-label=Access]";

#[test]
fn a_default_that_changed_unseen_is_shown_before_it_is_used() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    window.wait_for(ACCESS, "Workspace");
    sandbox.configure("sandbox_mode = 'danger-full-access'");
    window.type_text(COMPOSER, "hello");
    window.press("Enter");
    window.wait_for(ALERT, "now gives other access");
    window.wait_for(ACCESS, "Full access");
    window.wait_for(COMPOSER, "hello");
    assert!(sandbox.model().requests().is_empty());

    window.press("Enter");
    window.wait_for(ANSWER, "echo: hello");
}

#[test]
fn a_widened_workspace_is_not_called_workspace() {
    let sandbox = Sandbox::new();
    sandbox.configure("sandbox_mode = 'workspace-write'\nsandbox_workspace_write.network_access = true");
    let window = open(&sandbox);
    window.wait_for(ACCESS, "Custom");
    send(&window, "costs $i");
    window.wait_for(ANSWER, "echo: costs $i");
    assert_eq!(window.text(ACCESS), "Custom");
}
