use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;
use tiller_testkit::{AppServer, Sandbox, Window, eventually};

use crate::support::*;

const DIALOG: &str = "[role=dialog]";
const DIALOG_BUTTON: &str = "[role=dialog] button";

fn converse(window: &Window, prompts: &[&str]) {
    for prompt in prompts {
        send(window, prompt);
        window.wait_for(ANSWER, &format!("echo: {prompt}"));
        window.wait_gone(STOP, "");
    }
}

/// Clicks the action with this label in the turn at `index`.
fn act(window: &Window, label: &str, index: usize) {
    let click =
        "const button = document.querySelectorAll(`[aria-label='${arguments[0]}']:enabled`)[arguments[1]];
                 button?.click(); return !!button";
    window.wait_until(label, click, &[label.into(), index.into()]);
}

fn prompts(window: &Window) -> serde_json::Value {
    window.script(
        "return [...document.querySelectorAll(arguments[0])].map((p) => p.textContent)",
        &[PROMPT.into()],
    )
}

#[test]
fn edit_retry_and_delete_say_first_how_many_turns_go() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    converse(&window, &["one", "two", "three", "four"]);

    act(&window, "Delete the turn", 3);
    window.wait_for(DIALOG, "This turn is removed");
    window.click(DIALOG_BUTTON, "Delete");
    window.wait_gone(PROMPT, "four");

    act(&window, "Edit the message", 1);
    window.wait_for(DIALOG, "and 1 later turn are removed");
    window.type_text("[aria-label='New text']", " more");
    window.wait_for("[aria-label='New text']", "more");
    screenshot(&window, "edit");
    window.press("Escape");
    window.wait_gone(DIALOG, "");
    assert_eq!(prompts(&window), json!(["one", "two", "three"]));
    act(&window, "Edit the message", 1);
    window.click(DIALOG_BUTTON, "Send");
    window.wait_for(ANSWER, "more");
    window.wait_gone(DIALOG, "");
    assert_eq!(window.count(PROMPT), 2);

    sandbox.model().script("one", "!say A better answer");
    act(&window, "Retry the turn", 0);
    window.click(DIALOG_BUTTON, "Retry");
    window.wait_for(ANSWER, "A better answer");
    window.wait_gone(DIALOG, "");
    assert_eq!((prompts(&window), window.count(CONVERSATION)), (json!(["one"]), 1));
}

#[test]
fn a_message_is_copied_and_forked_from() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    converse(&window, &["one", "two"]);
    play(&window, &sandbox, "three", "!say With **marks**");
    window.wait_for(ANSWER, "With marks");
    window.click(".latest [aria-label='Copy the reply']", "");
    window.wait_for("[aria-label=Copied]", "");
    screenshot(&window, "message-actions");

    act(&window, "Fork from here", 0);
    window.wait_gone(PROMPT, "two");
    window.wait_for(ANSWER, "echo: one");
    assert_eq!(window.count(CONVERSATION), 2);
    window.type_text(COMPOSER, "");
    window.press("ctrl+v");
    window.wait_for(COMPOSER, "With **marks**");
}

#[test]
fn an_old_format_conversation_offers_a_fork_in_place_of_an_edit() {
    let sandbox = Sandbox::new();
    let codex = AppServer::start(&sandbox);
    let start = json!({ "cwd": sandbox.project(), "historyMode": "legacy" });
    let thread = codex.request("thread/start", start)["thread"]["id"].take();
    for text in ["one", "two"] {
        codex.request(
            "turn/start",
            json!({ "threadId": thread, "input": [{ "type": "text", "text": text }] }),
        );
        codex.notification("turn/completed");
    }
    drop(codex);

    let window = open(&sandbox);
    window.click(CONVERSATION, "one");
    act(&window, "Edit the message", 1);
    window.click(DIALOG_BUTTON, "Send");
    window.wait_for(ALERT, "old format");
    window.click(DIALOG_BUTTON, "Fork at the turn before");
    window.wait_for(COMPOSER, "two");
    window.wait_for(ANSWER, "echo: one");
    assert_eq!(prompts(&window), json!(["one"]));
}

#[test]
fn paths_open_in_the_editor_and_settings_expand_steps() {
    let sandbox = Sandbox::new();
    let (editor, opened) = (sandbox.user_home().join("code"), sandbox.user_home().join("opened"));
    fs::write(&editor, format!("#!/bin/sh\necho \"$@\" >> {}", opened.display())).unwrap();
    fs::set_permissions(&editor, fs::Permissions::from_mode(0o755)).unwrap();
    let preferences = json!({ "editor": editor, "expandCommands": true, "expandEdits": true });
    journal(&sandbox).set_preference("preferences", &preferences).unwrap();
    let window = ready(Window::builder(TILLER, &sandbox).size(1280, 1600).open());
    let lines = r"line\n".repeat(20);
    let script = format!(
        "!patch a.txt {lines}last\n!run seq 3000\n!say See [this](a.txt#L3), `./a.txt:7` and [that](gone.txt)."
    );
    play(&window, &sandbox, "Write", &script);
    window.wait_for(".diff", "last");
    window.wait_for(".output", "1\n2\n3\n");

    let file = sandbox.project().join("a.txt").display().to_string();
    let expect =
        |line: String| eventually(&line, || fs::read_to_string(&opened).ok()?.ends_with(&line).then_some(()));
    window.click("article a", "this");
    expect(format!("--goto {file}:3\n"));
    window.click("article a", "a.txt:7");
    expect(format!("--goto {file}:7\n"));
    window.click("[aria-label='Open in the editor']", "");
    expect(format!("\n{file}\n"));
    window.click("article a", "that");
    window.wait_for(ALERT, "gone.txt is not a file that exists");
}

#[test]
fn a_sub_agent_opens_from_its_parents_transcript() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "Delegate", r#"!call multi_agent_v1.spawn_agent {"message": "Count the files"}"#);
    window.wait_for(".sub-agents a", "Count the files");
    screenshot(&window, "sub-agent");
    window.click(".sub-agents a", "");
    window.wait_for(ANSWER, "echo: Count the files");
}
