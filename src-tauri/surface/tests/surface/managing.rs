//! What is done to a conversation as a whole.

use serde_json::json;
use tiller_surface::*;
use tiller_testkit::{AppServer, Sandbox, eventually};

use crate::support::*;

#[tokio::test]
async fn a_title_and_a_pin_last() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "a").await;
    assert!(conversation.rename(" ").await.is_err());
    conversation.rename(" Digging ").await.unwrap();
    conversation.set_pinned(true).await.unwrap();
    world.summary(&conversation, |summary| summary.title == "Digging" && summary.pinned).await;

    let conversation = world.reopen(&conversation).await;
    world.summary(&conversation, |summary| summary.title == "Digging" && summary.pinned).await;
    conversation.rename("Dug").await.unwrap();
    conversation.set_pinned(false).await.unwrap();
    world.summary(&conversation, |summary| summary.title == "Dug" && !summary.pinned).await;
}

#[tokio::test]
async fn an_archived_conversation_can_be_read_and_brought_back() {
    let world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "a").await;
    conversation.select().await.unwrap();
    conversation.archive().await.unwrap();
    assert!(
        world.surface.conversations().get(conversation.id()).is_none() && world.surface.selected().is_none()
    );
    let archived = world.surface.list_conversations(Filter { archived: true, ..Default::default() }).await;
    assert_eq!(archived.unwrap()[0].id, conversation.id());
    conversation.load().await.unwrap();
    assert_eq!(lines(&conversation), ["> a", "echo: a", "Completed"]);

    conversation.unarchive().await.unwrap();
    assert!(world.surface.conversations().get(conversation.id()).is_some());
    run(&conversation, "b").await;
    assert_eq!(turn_ids(&conversation).len(), 2);
}

#[tokio::test]
async fn deleting_waits_for_forks_and_purges_the_storage() {
    let world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    conversation.send_message("queued").await.unwrap();
    finish(&conversation, conversation.interrupt()).await;
    let fork = conversation.fork(NewConversation::default()).await.unwrap();
    assert_eq!(conversation.delete().await, Err(Error::Forked));
    assert_eq!(world.storage.replies(conversation.id()).unwrap().len(), 1);

    fork.delete().await.unwrap();
    conversation.delete().await.unwrap();
    assert!(world.surface.conversations().snapshot().rows.is_empty());
    world.surface.close().await;
    assert_eq!((world.storage.prompts(), world.storage.replies(conversation.id())), (Ok(vec![]), Ok(vec![])));
}

#[tokio::test]
async fn forgetting_frees_the_lock_and_leaves_the_conversation_usable() {
    let sandbox = Sandbox::new();
    // So that waiting alone could never free it.
    sandbox.configure("thread_unload_delay_secs = 3600");
    let world = World::within(sandbox).await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    assert_eq!(conversation.forget().await, Err(Error::Busy));
    finish(&conversation, conversation.interrupt()).await;
    // Several times, since a prompt may or may not find the thread still closing.
    for prompt in ["a", "b", "c"] {
        conversation.forget().await.unwrap();
        assert!(lines(&conversation).is_empty());
        run(&conversation, prompt).await;
        ends_with(&conversation, &[&format!("echo: {prompt}"), "Completed"]).await;
    }

    assert_eq!(lines(&conversation)[1], "Reply Unfinished: half a");

    let other = AppServer::start(&world.sandbox);
    let resume = || other.try_request("thread/resume", json!({ "threadId": conversation.id() })).ok();
    assert!(resume().is_none());
    conversation.forget().await.unwrap();
    eventually("the lock to be free", resume);
    assert!(world.surface.conversations().get(conversation.id()).is_some());
}

#[tokio::test]
async fn a_sub_agent_is_listed_with_its_parent() {
    let mut world = World::new().await;
    let parent = world.create().await;
    run(&parent, r#"!call multi_agent_v1.spawn_agent {"message":"!say child"}"#).await;
    let Body::SubAgents(spawned) = parent.transcript().snapshot().rows[1].body.clone() else {
        panic!("{:?}", lines(&parent))
    };
    for _ in ["live", "after a restart"] {
        let child = world.surface.conversation(&spawned.conversations[0]);
        world.summary(&child, |summary| summary.parent.as_deref() == Some(parent.id())).await;
        let _view = child.view();
        ends_with(&child, &["> !say child", "child", "Completed"]).await;
        world.restart().await;
    }
}

#[tokio::test]
async fn a_conversation_without_a_prompt_can_be_named_and_deleted() {
    let world = World::new().await;
    let conversation = world.create().await;
    conversation.rename("Empty").await.unwrap();
    world.summary(&conversation, |summary| summary.title == "Empty").await;
    conversation.delete().await.unwrap();
    world.create().await.delete().await.unwrap();
    assert!(world.surface.conversations().snapshot().rows.is_empty());
}

#[tokio::test]
async fn archiving_ends_a_running_turn() {
    let world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    conversation.archive().await.unwrap();
    soon(|| world.sandbox.model().open_responses() == 0).await;
    conversation.unarchive().await.unwrap();
    assert_eq!(conversation.send_message("a").await.map(|how| how == Accepted::Queued), Ok(false));
    ends_with(&conversation, &["> a", "echo: a", "Completed"]).await;
}
