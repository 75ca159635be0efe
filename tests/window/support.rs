use std::fs;

use tiller_journal::Journal;
use tiller_testkit::{Sandbox, Window, checkout};

pub const TILLER: &str = env!("CARGO_BIN_EXE_tiller");

pub const CONVERSATION: &str = r#"nav[aria-label="Conversations"] a"#;
pub const PROJECT: &str = r#"nav[aria-label="Conversations"] button"#;
pub const TRANSCRIPT: &str = r#"[role="feed"][aria-label="Transcript"]"#;
pub const PROMPT: &str = r#"article[data-author="user"]"#;
pub const ANSWER: &str = r#"article[data-author="agent"]"#;
pub const COMPOSER: &str = r#"[aria-label="Message"]"#;
pub const NEW_CONVERSATION: &str = r#"button[aria-label="New conversation"]"#;
pub const STOP: &str = r#"button[aria-label="Stop"]"#;
pub const APPROVAL: &str = r#"[role="group"][aria-label="Approval"]"#;
pub const APPROVAL_BUTTON: &str = r#"[role="group"][aria-label="Approval"] button"#;
pub const ALERT: &str = r#"[role="alert"]"#;

/// Opens the app, and waits until Codex has answered.
pub fn open(sandbox: &Sandbox) -> Window {
    ready(Window::open(TILLER, sandbox))
}

pub fn ready(window: Window) -> Window {
    window.wait_for("[role=status]", "Codex is ready");
    window
}

/// Sends a message, and waits for it to leave the composer.
pub fn send(window: &Window, text: &str) {
    window.type_text(COMPOSER, text);
    window.wait_for(COMPOSER, text);
    window.press("Enter");
    window.wait_gone(COMPOSER, text);
}

/// Sends a short prompt that the model answers by playing `script`.
pub fn play(window: &Window, sandbox: &Sandbox, prompt: &str, script: &str) {
    sandbox.model().script(prompt, script);
    send(window, prompt);
}

pub fn pick(window: &Window, picker: &str, option: &str) {
    let trigger = format!("button[aria-label={picker}]");
    window.click(&trigger, "");
    window.click("[data-open] [role=option]", option);
    window.wait_for(&trigger, option);
}

pub fn journal(sandbox: &Sandbox) -> Journal {
    Journal::open(&sandbox.user_home().join(".local/share/tiller")).expect("the app's journal")
}

pub fn screenshot(window: &Window, name: &str) {
    let folder = checkout().join("target/screenshots");
    fs::create_dir_all(&folder).expect("a folder for screenshots");
    window.screenshot(folder.join(format!("{name}.png")));
}

pub fn wait_for_focus(window: &Window, selector: &str) {
    window.wait_until("the focus", "return document.activeElement.matches(arguments[0])", &[selector.into()]);
}

/// All that the model was last told, as JSON.
pub fn last_input(sandbox: &Sandbox) -> String {
    sandbox.model().requests().last().expect("a request")["input"].to_string()
}
