use std::time::Duration;

use serde_json::json;
use tiller_api::release_idle_conversations;
use tiller_surface::{Activity, Backend, Choice, Conversation, NewConversation, Surface};
use tiller_testkit::{AppServer, Sandbox, eventually};

use crate::support::*;

const IDLE_AFTER: Duration = Duration::from_millis(300);

async fn begin(surface: &Surface, sandbox: &Sandbox, script: &str, activity: Activity) -> Conversation {
    let folder = Some(sandbox.project().display().to_string());
    let new = NewConversation { folder, ..NewConversation::default() };
    let conversation = surface.create_conversation(new).await.unwrap();
    conversation.send_message(script).await.unwrap();
    eventually("the activity", || (conversation.transcript().head().activity == activity).then_some(()));
    conversation
}

fn can_take_over(other: &AppServer, conversation: &Conversation) -> bool {
    other.try_request("thread/resume", json!({ "threadId": conversation.id(), "excludeTurns": true })).is_ok()
}

// The waits block this thread, so the surface needs others.
#[tokio::test(flavor = "multi_thread")]
async fn only_idle_conversations_are_let_go_and_they_can_be_used_again() {
    let sandbox = Sandbox::new();
    let backend = Backend::new(Surface::new(options(&sandbox)));
    let _releasing = release_idle_conversations(&backend, IDLE_AFTER);
    let surface = backend.surface();
    surface.connect().await.unwrap();
    let running = begin(surface, &sandbox, "!wait later\n!say Finished", Activity::Running).await;
    let waiting = begin(surface, &sandbox, "!escalate touch ../approved", Activity::Waiting).await;
    let idle = begin(surface, &sandbox, "!say Done", Activity::Idle).await;

    // It was used last, so the others have been passed over by the time it goes.
    let other = AppServer::start(&sandbox);
    eventually("the idle one to be let go", || can_take_over(&other, &idle).then_some(()));
    assert!(!can_take_over(&other, &running) && !can_take_over(&other, &waiting));

    let approval = waiting.transcript().head().approvals[0].id.clone();
    waiting.resolve_approval(&approval, Choice::Approve).await.unwrap();
    eventually("the approved command", || sandbox.root().join("approved").exists().then_some(()));
    sandbox.model().release("later");
    eventually("the finished one to be let go", || can_take_over(&other, &running).then_some(()));

    drop(other);
    idle.send_message("!run touch again").await.unwrap();
    eventually("the second turn", || sandbox.project().join("again").exists().then_some(()));
    backend.close().await;
}
