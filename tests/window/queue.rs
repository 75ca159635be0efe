use tiller_testkit::{Sandbox, Window};

use crate::support::*;

const QUEUE: &str = "section[aria-label=Queue]";

fn queue_behind_a_turn(sandbox: &Sandbox, prompts: &[&str]) -> Window {
    let window = open(sandbox);
    play(&window, sandbox, "first", "!wait go\n!say Went");
    window.wait_for(TRANSCRIPT, "Working");
    prompts.iter().for_each(|prompt| send(&window, prompt));
    window.wait_for(QUEUE, &prompts.concat());
    window
}

#[test]
fn queued_messages_are_edited_reordered_and_removed_with_undo() {
    let sandbox = Sandbox::new();
    let window = queue_behind_a_turn(&sandbox, &["red", "green", "blue"]);
    window.click("[aria-label='Move down']", "");
    window.wait_for(QUEUE, "greenredblue");
    window.click("[aria-label='Remove from the queue']", "");
    window.wait_gone(QUEUE, "green");
    window.click("button", "Undo");
    window.wait_for(COMPOSER, "green");

    window.click("[aria-label='Edit queued message']", "");
    wait_for_focus(&window, "[aria-label='Queued message']");
    screenshot(&window, "queue-edit");
    window.press("d e r Enter");
    window.wait_gone("[aria-label='Queued message']", "");
    sandbox.model().release("go");
    window.wait_for(ANSWER, "echo: redder");
    window.wait_for(ANSWER, "echo: blue");
    assert_eq!(window.text(COMPOSER), "green");
}

#[test]
fn an_edit_survives_its_message_starting() {
    let sandbox = Sandbox::new();
    let window = queue_behind_a_turn(&sandbox, &["red"]);
    window.click("[aria-label='Edit queued message']", "");
    wait_for_focus(&window, "[aria-label='Queued message']");
    window.press("d e r");
    window.wait_for("[aria-label='Queued message']", "redder");
    sandbox.model().release("go");
    window.wait_for(COMPOSER, "redder");
}

#[test]
fn steering_joins_the_running_turn() {
    let sandbox = Sandbox::new();
    let window = queue_behind_a_turn(&sandbox, &["portside"]);
    window.click("[aria-label='Steer with this now']", "");
    window.wait_gone(QUEUE, "");
    window.type_text(COMPOSER, "starboard");
    window.press("ctrl+Enter");
    window.wait_for(PROMPT, "starboard");
    assert_eq!(window.count(QUEUE), 0);
    sandbox.model().release("go");
    window.wait_for(ANSWER, "echo: starboard");
    assert!(last_input(&sandbox).contains("portside"));
}
