//! What survives an interrupt, a crash and a restart.

use tiller_surface::*;
use tiller_testkit::eventually;

use crate::support::*;

const CUT_SHORT: [&str; 2] = ["> !begin half a", "Reply Unfinished: half a"];

#[tokio::test]
async fn a_killed_turn_is_unfinished_and_the_conversation_goes_on() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    world.kill_codex().await;

    let Connection::Failed { problem } = world.surface.status().head().connection else { unreachable!() };
    assert_eq!(problem.code, ProblemCode::CodexStopped);
    assert_eq!(lines(&conversation), [&CUT_SHORT[..], &["Unfinished"]].concat());
    assert_eq!(conversation.transcript().head().activity, Activity::Idle);
    world.summary(&conversation, |row| row.mark == Mark::Failed).await;

    world.surface.reconnect().await.unwrap();
    run(&conversation, "again").await;
    let expected = [&CUT_SHORT[..], &["Unfinished", "> again", "echo: again", "Completed"]].concat();
    assert_eq!(lines(&conversation), expected);
    assert_eq!(lines(&world.reopen(&conversation).await), expected);
}

#[tokio::test]
async fn an_interrupted_reply_is_restored_in_place() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    world.sandbox.model().script("go", "!say first\n!run true\n!begin half a");
    conversation.send_message("go").await.unwrap();
    ends_with(&conversation, &["Reply Running: half a", "Running"]).await;
    conversation.interrupt().await.unwrap();
    ends_with(&conversation, &["Interrupted"]).await;
    run(&conversation, "next").await;

    let stopped = ["> go", "first", "Command Done", "Reply Unfinished: half a", "Interrupted"];
    let expected = [&stopped[..], &["> next", "echo: next", "Completed"]].concat();
    assert_eq!(lines(&conversation), expected);
    assert_eq!(lines(&world.reopen(&conversation).await), expected);
    assert_eq!(world.storage.prompts().unwrap(), []);
    assert_eq!(world.storage.replies(conversation.id()).unwrap().len(), 1);
}

#[tokio::test]
async fn quitting_in_mid_reply_keeps_its_text() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    assert_eq!(lines(&world.reopen(&conversation).await), [&CUT_SHORT[..], &["Interrupted"]].concat());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reply_is_stored_while_it_streams() {
    let world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    let stored =
        eventually("the reply to be stored", || world.storage.replies(conversation.id()).ok()?.pop());
    assert_eq!(stored.text, "half a");
}

#[tokio::test]
async fn a_prompt_that_codex_never_got_comes_back_unconfirmed() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "one").await;
    world.kill_codex().await;
    assert_eq!(conversation.send_message("lost").await, Err(Error::Disconnected));

    let conversation = world.reopen(&conversation).await;
    let transcript = ends_with(&conversation, &["Completed", "Unconfirmed: lost"]).await;
    run(&conversation, "two").await;
    let requests = world.sandbox.model().requests();
    assert_eq!(requests.len(), 2);
    assert!(!requests[1]["input"].to_string().contains(r#""lost""#));

    conversation.discard_prompt(&transcript.rows[3].id).await.unwrap();
    let conversation = world.reopen(&conversation).await;
    assert_eq!(lines(&conversation), ["> one", "echo: one", "Completed", "> two", "echo: two", "Completed"]);
    assert_eq!(world.storage.prompts().unwrap(), []);
}

#[tokio::test]
async fn a_lost_first_prompt_stays_in_reach() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    world.kill_codex().await;
    conversation.submit_message("lost", false).await.unwrap();

    world.restart().await;
    world.summary(&conversation, |row| row.title == "lost" && row.mark == Mark::Failed).await;
    let conversation = world.surface.conversation(conversation.id());
    let _view = conversation.view();
    ends_with(&conversation, &["Unconfirmed: lost"]).await;
    assert!(world.sandbox.model().requests().is_empty());
}
