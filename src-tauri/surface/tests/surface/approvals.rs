use std::{fs, path::PathBuf};

use serde_json::json;
use tiller_surface::*;
use tiller_testkit::Sandbox;

use crate::support::*;

/// An agent that waits for leave to write `file`, which is outside its workspace.
struct Asking {
    conversation: Conversation,
    approval: Approval,
    file: PathBuf,
    world: World,
}

impl Asking {
    /// In the script, `OUTSIDE` stands for the file's folder.
    async fn new(script: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.configure("features.request_permissions_tool = true");
        let outside = sandbox.root().join("outside");
        fs::create_dir(&outside).unwrap();
        let world = World::within(sandbox).await;
        let conversation = world.create().await;
        conversation.send_message(script.replace("OUTSIDE", outside.to_str().unwrap())).await.unwrap();

        let mut head = until(&conversation.transcript(), |now| !now.head.approvals.is_empty()).await.head;
        assert_eq!(head.activity, Activity::Waiting);
        world.summary(&conversation, |row| row.mark == Mark::Waiting).await;
        Self { conversation, approval: head.approvals.remove(0), file: outside.join("file"), world }
    }

    async fn choose(&self, choice: Choice) -> Result<()> {
        self.conversation.resolve_approval(&self.approval.id, choice).await
    }

    /// Waits for the transcript to end so, with nothing pending. Gives whether the file was written.
    async fn wrote(&self, end: &[&str]) -> bool {
        let head = ends_with(&self.conversation, end).await.head;
        assert_eq!((head.approvals, head.activity), (vec![], Activity::Idle));
        assert!(matches!(self.choose(Choice::Approve).await, Err(Error::Invalid(_))));
        self.file.exists()
    }
}

const COMMAND: &str = "!escalate touch OUTSIDE/file # May I?";
const EDIT: &str = "!patch OUTSIDE/file hello";

fn permissions() -> String {
    let wanted = json!({ "network": { "enabled": true }, "file_system": { "write": ["OUTSIDE"] } });
    let request = json!({ "reason": "r", "permissions": wanted });
    format!("!call request_permissions {request}\n!run touch OUTSIDE/file")
}

#[tokio::test]
async fn an_approved_command_runs() {
    let asking = Asking::new(COMMAND).await;
    let Approval { subject, reason, folder, .. } = &asking.approval;
    assert_eq!(*subject, Subject::Command { line: format!("touch {}", asking.file.display()) });
    assert_eq!((reason.as_deref(), folder), (Some("May I?"), &asking.world.folder()));

    let not_offered = Choice::AlwaysAllow { prefix: vec!["rm".to_owned()] };
    assert!(matches!(asking.choose(not_offered).await, Err(Error::Invalid(_))));
    assert!(!asking.file.exists());
    asking.choose(Choice::Approve).await.unwrap();
    assert!(asking.wrote(&["Command Done", "done", "Completed"]).await);
}

#[tokio::test]
async fn a_command_that_is_always_allowed_asks_only_once() {
    let asking = Asking::new(&format!("{COMMAND}\n{COMMAND}")).await;
    let always = asking.approval.choices.iter().find(|choice| matches!(choice, Choice::AlwaysAllow { .. }));
    asking.choose(always.unwrap().clone()).await.unwrap();
    assert!(asking.wrote(&["Command Done", "Command Done", "done", "Completed"]).await);
}

#[tokio::test]
async fn a_refused_command_does_not_run() {
    let asking = Asking::new(COMMAND).await;
    asking.choose(Choice::DenyAndStop).await.unwrap();
    assert!(!asking.wrote(&["Command Declined", "Interrupted"]).await);
}

#[tokio::test]
async fn an_approved_edit_is_shown_first_and_then_made() {
    let asking = Asking::new(EDIT).await;
    assert_eq!(asking.approval.subject, Subject::Edit);
    let entry_id = asking.approval.entry_id.as_ref().unwrap();
    let Body::Edit(edits) = asking.conversation.read_entry(entry_id).await.unwrap().body else { panic!() };
    assert_eq!(
        (edits.files[0].path.as_ref(), &*edits.files[0].diff.text),
        (asking.file.as_path(), "hello\n")
    );

    asking.choose(Choice::Approve).await.unwrap();
    assert!(asking.wrote(&["Edit Done", "done", "Completed"]).await);
}

#[tokio::test]
async fn a_refused_edit_is_not_made() {
    let asking = Asking::new(EDIT).await;
    asking.choose(Choice::Deny).await.unwrap();
    assert!(!asking.wrote(&["Edit Declined", "done", "Completed"]).await);
}

#[tokio::test]
async fn permissions_apply_only_if_granted() {
    for (choice, granted) in [(Choice::Approve, true), (Choice::Deny, false)] {
        let asking = Asking::new(&permissions()).await;
        let path = asking.file.parent().unwrap().display().to_string();
        let grants = [Grant::Network { host: None }, Grant::Files { access: "write".to_owned(), path }];
        assert_eq!((&asking.approval.subject, &asking.approval.grants[..]), (&Subject::Access, &grants[..]));
        asking.choose(choice).await.unwrap();
        assert_eq!(asking.wrote(&["done", "Completed"]).await, granted);
    }
}

#[tokio::test]
async fn an_interrupt_withdraws_the_approval() {
    for script in [COMMAND, EDIT, &permissions()] {
        let asking = Asking::new(script).await;
        asking.conversation.interrupt().await.unwrap();
        assert!(!asking.wrote(&["Interrupted"]).await);
        let lines = lines(&asking.conversation);
        assert!(!lines.iter().any(|line| line.ends_with("Running")), "{lines:?}");
    }
}

#[tokio::test]
async fn a_crash_withdraws_the_approval() {
    let asking = Asking::new(COMMAND).await;
    asking.world.kill_codex().await;
    assert!(!asking.wrote(&["Command Unfinished", "Unfinished"]).await);
}
