use std::fs;

use tiller_testkit::{Sandbox, Window};

use crate::support::*;

#[test]
fn marks_show_what_other_conversations_are_doing() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    let scripts = [
        ("Still going", "!wait never", "Running"),
        ("Needs a yes", "!escalate true", "Waiting for you"),
        ("Went wrong", "!fail 400", "Failed"),
        ("Ends unseen", "!wait later\n!say Finished", "Running"),
    ];
    let marked = |mark: &str| format!(r#"{CONVERSATION}:has([aria-label="{mark}"])"#);
    for (prompt, script, mark) in scripts {
        play(&window, &sandbox, prompt, script);
        window.wait_for(&marked(mark), prompt);
        window.wait_for(TRANSCRIPT, prompt);
        window.click(NEW_CONVERSATION, "");
    }
    sandbox.model().release("later");
    window.wait_for(&marked("Unread"), "Ends unseen");
    screenshot(&window, "marks");

    window.click(CONVERSATION, "Ends unseen");
    window.wait_for(ANSWER, "Finished");
    window.wait_gone(&marked("Unread"), "");
    assert_eq!((window.count(STOP), window.count(APPROVAL)), (0, 0));
    window.click(CONVERSATION, "Needs a yes");
    window.wait_for(APPROVAL, "true");
}

#[test]
fn every_conversation_is_listed_under_its_project() {
    let sandbox = Sandbox::new();
    sandbox.generate_history(130, 1);
    let other = sandbox.user_home().join("other folder");
    fs::create_dir(&other).unwrap();
    let window = ready(Window::builder(TILLER, &sandbox).args([&other]).open());
    play(&window, &sandbox, "Where am I?", "!run pwd");
    window.wait_for(".output", &other.to_string_lossy());
    assert_eq!(window.text(PROJECT), "other folder");

    let scroll = "document.querySelector('nav').scrollTop = 1e6; return document.querySelector('nav').textContent.includes('Topic 129:')";
    window.wait_until("the oldest conversation", scroll, &[]);
    assert!(window.count(CONVERSATION) < 50);

    window.type_text("[aria-label='Filter conversations']", "topic 77");
    window.wait_gone(CONVERSATION, "Topic 129:");
    window.wait_for(CONVERSATION, "Topic 77:");
    window.press("Escape");
    window.click(PROJECT, "project");
    window.wait_gone(CONVERSATION, "Topic");
    assert_eq!(window.text(CONVERSATION), "Where am I?");
}

#[test]
fn opening_a_folder_adds_a_project() {
    let sandbox = Sandbox::new();
    let folder = sandbox.user_home().join("chosen");
    fs::create_dir(&folder).unwrap();
    let window = ready(Window::builder(TILLER, &sandbox).args([""; 0]).open());
    window.wait_for("nav", "No conversations yet");
    screenshot(&window, "first-run");
    window.click("button", "Open a folder");
    window.choose_in_dialog(&folder);
    assert_eq!(window.text(PROJECT), "chosen");
    play(&window, &sandbox, "Where am I?", "!run pwd");
    window.wait_for(".output", &folder.to_string_lossy());
}
