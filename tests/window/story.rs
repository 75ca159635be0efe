use std::fs;

use tiller_testkit::{DEMO_PROMPT, Sandbox, Window};

use crate::support::*;

#[test]
fn a_change_is_asked_for_approved_and_found_again() {
    let sandbox = Sandbox::demo();
    let mut window = open(&sandbox);
    window.wait_for(CONVERSATION, "Tour of the project");
    screenshot(&window, "welcome");

    send(&window, DEMO_PROMPT);
    window.wait_for(PROMPT, DEMO_PROMPT);
    window.wait_for(APPROVAL, "node --test");
    window.wait_for(APPROVAL, "outside the sandbox, to check the fix");
    window.wait_for(APPROVAL, &sandbox.project().to_string_lossy());
    window.wait_for(".step-card", "Needs approval");
    window.wait_for(".diff .added", "const leftover");
    window.wait_for(&format!("{APPROVAL_BUTTON}:enabled"), "Approve");
    screenshot(&window, "approval");
    assert!(fs::read_to_string(sandbox.project().join("split.js")).unwrap().contains("leftover"));

    window.click(APPROVAL_BUTTON, "Approve");
    window.wait_for(".step-card", "pass 3");
    window.wait_gone(STOP, "");
    let answers = "return [...document.querySelectorAll(arguments[0])].at(-1).textContent";
    let answer = window.script(answers, &[ANSWER.into()]);
    screenshot(&window, "answer");
    window.quit();
    assert_eq!(window.codex_pids(), [0; 0], "Codex outlived the app");

    let window = ready(Window::builder(TILLER, &sandbox).args([""; 0]).dark().open());
    window.click(CONVERSATION, "Splitting a bill");
    window.wait_for(ANSWER, answer.as_str().unwrap());
    window.wait_for(".step-card", "pass 3");
    screenshot(&window, "answer-dark");
    assert_eq!(window.count(ALERT), 0);
}

#[test]
fn a_reply_shows_as_it_streams_and_survives_being_cut_short() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox);
    play(&window, &sandbox, "first", "!begin Half a **thought**\n!wait never");
    window.wait_for(&format!("{ANSWER} strong"), "thought");
    window.click(STOP, "");
    window.wait_for(TRANSCRIPT, "Stopped");
    window.wait_gone(STOP, "");

    play(&window, &sandbox, "second", "!begin Quit under me\n!wait never");
    window.wait_for(ANSWER, "Quit under me");
    window.quit();

    let window = open(&sandbox);
    window.click(CONVERSATION, "first");
    window.wait_for(ANSWER, "Half a thought");
    window.wait_for(ANSWER, "Quit under me");
    assert_eq!(window.text(TRANSCRIPT).matches("Tiller kept this text").count(), 2);
    assert_eq!(window.count(STOP), 0);
    screenshot(&window, "unfinished");
}
