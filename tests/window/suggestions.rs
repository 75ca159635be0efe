use std::fs;

use tiller_testkit::Sandbox;

use crate::support::*;

const ACTIVE: &str = "[aria-label=Suggestions] [aria-selected=true]";

#[test]
fn accepted_files_and_skills_go_with_the_message() {
    let sandbox = Sandbox::new();
    let skill = sandbox.codex_home().join("skills/knots");
    fs::create_dir_all(&skill).unwrap();
    fs::write(skill.join("SKILL.md"), "---\nname: knots\ndescription: Ties them\n---\nUse a bowline.")
        .unwrap();
    fs::write(sandbox.project().join("anchor.txt"), "").unwrap();
    let window = open(&sandbox);
    window.type_text(COMPOSER, "see @anch");
    window.wait_for(ACTIVE, "anchor.txt");
    window.press("Enter $ k n o");
    window.wait_for(ACTIVE, "knots");
    window.press("Tab");
    window.wait_for("[aria-label=Attachments]", "anchor.txtknots");
    assert_eq!(window.text(COMPOSER).trim_end(), "see @anchor.txt $knots");
    window.press("Enter");
    window.wait_for(ANSWER, "");
    let input = last_input(&sandbox);
    assert!(input.contains("Use a bowline.") && input.contains("/anchor.txt"));
}

#[test]
fn slash_commands_review_and_compact() {
    let sandbox = Sandbox::new();
    sandbox.model().set_fallback("!say All is well.");
    let window = open(&sandbox);
    window.type_text(COMPOSER, "/");
    window.press("Down");
    window.wait_for(ACTIVE, "/plan");
    screenshot(&window, "slash");
    window.press("Up Enter");
    window.click("label", "Something else");
    window.type_text("[name=detail]", "the rigging");
    screenshot(&window, "review");
    window.press("Enter");
    window.wait_for(ANSWER, "All is well.");
    assert!(last_input(&sandbox).contains("the rigging"));

    window.wait_gone(STOP, "");
    wait_for_focus(&window, COMPOSER);
    send(&window, "/comp");
    window.wait_for(TRANSCRIPT, "ompacted");
}

#[test]
fn up_recalls_earlier_prompts_but_never_replaces_typing() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    for prompt in ["one", "two"] {
        send(&window, prompt);
        window.wait_for(ANSWER, &format!("echo: {prompt}"));
    }
    for (keys, text) in [("Up", "two"), ("Up", "one"), ("Down", "two"), ("s Up End t", "twost")] {
        window.press(keys);
        window.wait_for(COMPOSER, text);
    }
}
