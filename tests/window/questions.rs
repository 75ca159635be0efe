use tiller_testkit::{Sandbox, checkout};

use crate::support::*;

const QUESTION: &str = "form[aria-label=Question]";
const ASK: &str = r#"!wait go
!call request_user_input {"questions":[{"id":"way","header":"Way","question":"Which way?","options":[{"label":"Left","description":"Uphill"},{"label":"Right","description":"Down"}]}]}
!say Noted"#;

#[test]
fn a_question_leaves_the_draft_and_the_focus_alone() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "ask", ASK);
    window.wait_for(TRANSCRIPT, "Working");
    window.press("a b");
    sandbox.model().release("go");
    window.wait_for(QUESTION, "Which way?");
    window.press("c d");
    window.click(".question label", "Right");
    screenshot(&window, "question");
    window.type_text("[aria-label='Another answer']", "Backwards");
    window.press("Enter");
    window.wait_for(ANSWER, "Noted");
    assert!(last_input(&sandbox).contains("Backwards"));
    assert_eq!(window.text(COMPOSER), "abcd");
}

#[test]
fn an_mcp_form_is_checked_and_filled_in() {
    let sandbox = Sandbox::new();
    let server = checkout().join("src-tauri/surface/tests/surface/mcp_server.mjs");
    sandbox.configure(&format!(
        "mcp_servers.forms = {{ command = 'node', args = [{server:?}], required = true }}"
    ));
    let window = open(&sandbox);
    play(&window, &sandbox, "ask", "!call mcp__forms.ask {}\n!say Noted");
    window.click(APPROVAL_BUTTON, "Approve");
    window.wait_for(QUESTION, "About you");
    window.click(".question button", "Answer");
    window.type_text(".question input:invalid", "7");
    window.click(".question label", "blue");
    window.click(".question button", "Answer");
    window.wait_for(ANSWER, "Noted");
    let input = last_input(&sandbox).replace('\\', "");
    assert!(input.contains(r#""age":7"#) && input.contains(r#""colour":"blue""#), "{input}");
}
