//! Ways to run a turn, and the cards above the composer.

use tiller_testkit::{Sandbox, Window};

use crate::support::*;

#[test]
fn an_interrupted_turn_is_continued() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "first", "!begin Half of");
    window.wait_for(ANSWER, "Half of");
    window.click(STOP, "");
    sandbox.model().script("first", "!say The rest");
    sandbox.model().set_fallback("!say The rest");
    window.click(".next-step button", "Continue");
    window.wait_for(ANSWER, "The rest");
    window.wait_gone(".next-step", "");
}

#[test]
fn fast_mode_reaches_the_model_and_the_meter_shows_the_context() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    for (prompt, tier) in [("quick", Some("priority")), ("slow", None)] {
        window.click("[aria-label='Fast mode']", "");
        window.wait_for(&format!("[aria-label='Fast mode'][aria-pressed={}]", tier.is_some()), "");
        send(&window, prompt);
        window.wait_for(ANSWER, &format!("echo: {prompt}"));
        assert_eq!(sandbox.model().requests().last().unwrap()["service_tier"].as_str(), tier);
    }
    window.wait_for("[role=meter][aria-valuetext^='9,500 of']", "%");
}

#[test]
fn a_proposed_plan_is_implemented() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    window.click("[aria-label='Plan mode']", "");
    play(&window, &sandbox, "think", r"!say <proposed_plan>\nDig a hole.\n</proposed_plan>");
    window.wait_for("button", "Implement this");
    screenshot(&window, "plan");
    window.click("button", "Implement this");
    window.wait_for(ANSWER, "echo: Implement the plan.");
    window.wait_for("[aria-label='Plan mode'][aria-pressed=false]", "");
    window.wait_gone("button", "Implement this");
}

#[test]
fn a_goal_spends_its_budget_and_is_cleared() {
    let sandbox = Sandbox::new();
    sandbox.model().set_fallback("!say On it");
    let window = ready(Window::builder(TILLER, &sandbox).dark().size(720, 600).open());
    send(&window, "/goal");
    window.type_text("[name=objective]", "Make the tests pass");
    window.type_text("[name=budget]", "15000");
    screenshot(&window, "goal-dialog");
    window.press("Enter");
    window.wait_for("[aria-label=Goal]", "Budget spent");
    window.wait_for("[aria-label=Goal]", "of 15K tokens");
    screenshot(&window, "goal");
    window.click("[aria-label='Clear the goal']", "");
    window.wait_gone("[aria-label=Goal]", "");
}

#[test]
fn a_background_command_is_stopped() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "serve", r#"!call exec_command {"cmd":"sleep 300","yield_time_ms":250}"#);
    window.wait_for("[aria-label='Background commands']", "sleep 300");
    window.click("[aria-label='Background commands'] button", "Stop command");
    window.wait_gone("[aria-label='Background commands']", "");
    assert_eq!(window.count(ALERT), 0);
}
