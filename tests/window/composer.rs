use tiller_surface::{Storage, StoredPrompt, Write};
use tiller_testkit::{Sandbox, eventually};

use crate::support::*;

#[test]
fn enter_during_composition_sends_nothing() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    window.type_text(COMPOSER, "nihon");
    // No input method runs here, so these are the events that Chromium's and WebKit's would send.
    let confirm = "const field = document.querySelector(arguments[0]);
        return [{ isComposing: true }, { keyCode: 229 }].every((mark) =>
            field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true, ...mark })))";
    assert_eq!(window.script(confirm, &[COMPOSER.into()]), true, "the composer took the key");

    window.press("shift+Enter g o Enter");
    window.wait_for(ANSWER, "echo: nihon\ngo");
    assert_eq!(sandbox.model().requests().len(), 1);
}

#[test]
fn sending_while_a_turn_runs_queues() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "first", "!wait never");
    window.wait_for(TRANSCRIPT, "Working");
    play(&window, &sandbox, "second", "!wait go\n!say Second answer");
    send(&window, "third");
    window.wait_for("[aria-label=Queue]", "secondthird");

    window.click(STOP, "");
    window.wait_for("[aria-label=Queue]", "paused");
    screenshot(&window, "queue");
    window.click("[aria-label=Queue] button", "Resume");
    window.wait_for(PROMPT, "second");
    sandbox.model().release("go");
    window.wait_for(ANSWER, "echo: third");
    window.wait_gone("[aria-label=Queue]", "");
    assert_eq!(window.count(PROMPT), 3);
}

#[test]
fn each_draft_survives_a_kill() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox);
    send(&window, "hello");
    window.wait_for(ANSWER, "echo: hello");
    window.type_text(COMPOSER, "for the old one");
    window.click(NEW_CONVERSATION, "");
    window.wait_gone(COMPOSER, "old one");
    window.type_text(COMPOSER, "for a new one");
    let journal = journal(&sandbox);
    let key = sandbox.project().display().to_string();
    eventually("the draft to be saved", || {
        (journal.draft(&key).unwrap().text == "for a new one").then_some(())
    });
    window.kill();

    let window = open(&sandbox);
    window.wait_for(COMPOSER, "for a new one");
    window.click(CONVERSATION, "hello");
    window.wait_for(COMPOSER, "for the old one");
    assert_eq!(window.text(COMPOSER), "for the old one");
}

#[test]
fn a_first_prompt_that_codex_lost_can_be_sent_again() {
    let sandbox = Sandbox::new();
    let prompt = StoredPrompt {
        id: "tiller-lost".into(),
        conversation_id: "01900000-0000-7000-8000-000000000000".into(),
        folder: sandbox.project().display().to_string(),
        message: "Typed before the crash".into(),
        created_at: 0,
    };
    journal(&sandbox).write(Write::SavePrompt(prompt)).unwrap();

    let window = open(&sandbox);
    window.click(CONVERSATION, "Typed before the crash");
    window.click("button", "Move to a new conversation");
    window.wait_for(COMPOSER, "Typed before the crash");
    assert!(sandbox.model().requests().is_empty());
    window.press("Enter");
    window.wait_for(ANSWER, "echo: Typed before the crash");
}

#[test]
fn the_pickers_reach_codex() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    window.wait_for("[aria-label=Access]", "Workspace");
    pick(&window, "Effort", "High");
    pick(&window, "Access", "Read only");
    play(&window, &sandbox, "first", "!run touch first\n!say One");
    window.wait_for(ANSWER, "One");
    assert_eq!(sandbox.model().requests()[0]["reasoning"]["effort"], "high");
    assert!(!sandbox.project().join("first").exists());

    pick(&window, "Access", "Workspace");
    play(&window, &sandbox, "second", "!run touch second\n!say Two");
    window.wait_for(ANSWER, "Two");
    assert!(sandbox.project().join("second").exists());

    let first_model = window.text("[aria-label=Model]");
    window.click("[aria-label=Model]", "");
    window.wait_for("[data-open] [role=option]", &first_model);
    screenshot(&window, "picker");
    window.click("[data-open] [role=option][aria-selected=false]", "");
    window.wait_gone("[aria-label=Model]", &first_model);
    send(&window, "third");
    window.wait_for(ANSWER, "echo: third");
    let requests = sandbox.model().requests();
    assert_ne!(requests[0]["model"], requests[requests.len() - 1]["model"]);
}

#[test]
fn typing_after_a_picker_reaches_the_composer_and_changes_no_setting() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    pick(&window, "Access", "Read only");
    wait_for_focus(&window, COMPOSER);
    window.press("f i x");
    window.wait_for(COMPOSER, "fix");

    window.press("Tab Tab Tab Tab");
    wait_for_focus(&window, "[aria-label=Access]");
    window.press("f Tab");
    wait_for_focus(&window, "[aria-label='Plan mode']");
    assert_eq!(window.text("[aria-label=Access]"), "Read only");
}

#[test]
fn stop_never_takes_the_place_of_send_and_both_leave_the_focus_in_the_composer() {
    let sandbox = Sandbox::new();
    sandbox.model().script("first", "!wait never");
    let window = open(&sandbox);
    let place = "const box = document.querySelector('[aria-label=Send]').getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2]";
    let place = window.script(place, &[]);
    window.type_text(COMPOSER, "first");
    window.click("[aria-label=Send]", "");
    window.wait_for(STOP, "");
    let there = "return document.elementFromPoint(...arguments[0]).closest('button').ariaLabel";
    assert_eq!(window.script(there, &[place]), "Queue");
    window.press("a b");
    window.click(STOP, "");
    window.press("c d");
    window.wait_for(COMPOSER, "abcd");
}

#[test]
fn messages_sent_while_the_conversation_is_created_stay_apart_and_in_order() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    // In one script, so that no answer from Codex can come between them.
    let burst = "return (async () => { for (const text of ['one', 'two', 'three']) {
        document.execCommand('insertText', false, text); await null;
        document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
        await null; } })()";
    wait_for_focus(&window, COMPOSER);
    window.script(burst, &[]);
    window.wait_for(ANSWER, "echo: three");
    let prompts = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent).join()";
    assert_eq!(window.script(prompts, &[PROMPT.into()]), "one,two,three");
    assert_eq!(window.count(CONVERSATION), 1);
}

#[test]
fn a_prompt_over_the_limit_is_refused_in_place() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    let fill = "const field = document.querySelector(arguments[0]);
        field.value = ('word '.repeat(200) + '\\n').repeat(1050);
        field.dispatchEvent(new InputEvent('input', { bubbles: true }))";
    wait_for_focus(&window, COMPOSER);
    window.script(fill, &[COMPOSER.into()]);
    window.wait_for(ALERT, "1,051,050 characters");
    window.press("Enter x");
    window.wait_for(ALERT, "1,051,051 characters");
    window.press("ctrl+a o k Enter");
    window.wait_for(ANSWER, "echo: ok");
    assert_eq!((window.count(ALERT), sandbox.model().requests().len()), (0, 1));
}

#[test]
fn a_paste_is_undone_and_redone() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    window.type_text(COMPOSER, "ab");
    window.press("ctrl+a ctrl+c End ctrl+v");
    window.wait_for(COMPOSER, "abab");
    window.press("ctrl+z");
    window.wait_gone(COMPOSER, "abab");
    assert_eq!(window.text(COMPOSER), "ab");
    window.press("ctrl+shift+z Enter");
    window.wait_for(ANSWER, "echo: abab");
}
