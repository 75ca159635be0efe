//! The examples, compiled in as modules so that no test can run a stale build of them.

use tiller_surface::Options;
use tiller_testkit::Sandbox;

use crate::support::*;

#[expect(dead_code, reason = "its `main` would use the developer's own Codex")]
#[path = "../../examples/ask.rs"]
mod ask;
#[expect(dead_code, reason = "its `main` would use the developer's own Codex")]
#[path = "../../examples/notes.rs"]
mod notes;

fn in_project(sandbox: &Sandbox) -> Options {
    let mut options = options(sandbox);
    options.policy.folder = Some(sandbox.project().display().to_string());
    options
}

#[tokio::test]
async fn ask_prints_the_reply_or_fails_with_the_reason() {
    let (sandbox, mut printed) = (Sandbox::new(), Vec::new());
    ask::run(in_project(&sandbox), "!say Forty-two.", &mut printed).await.unwrap();
    assert_eq!(printed, b"Forty-two.\n");
    let failure = ask::run(in_project(&sandbox), "!fail 400", &mut printed).await.unwrap_err();
    assert!(failure.to_string().contains("Scripted failure"));
}

#[tokio::test]
async fn notes_keeps_what_the_agent_gives_its_tool() {
    let sandbox = Sandbox::new();
    let notes = notes::run(in_project(&sandbox), r#"!call take_note {"text":"Buy rope"}"#).await;
    assert_eq!(notes.unwrap(), ["Buy rope"]);
}
