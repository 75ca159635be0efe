//! Forking, and deleting, editing and retrying turns.

use std::sync::Arc;

use serde_json::json;
use tiller_surface::*;
use tiller_testkit::{AppServer, Sandbox, eventually};

use crate::support::*;

async fn with_turns(world: &World, prompts: &[&str]) -> (Conversation, Vec<String>) {
    let conversation = world.create().await;
    for prompt in prompts {
        run(&conversation, *prompt).await;
    }
    let turns = turn_ids(&conversation);
    (conversation, turns)
}

async fn count_all(surface: &Surface) -> (usize, usize) {
    let count = async |archived| surface.list_conversations(Filter { archived, ..Default::default() }).await;
    (count(false).await.unwrap().len(), count(true).await.unwrap().len())
}

#[tokio::test]
async fn a_fork_inherits_what_it_does_not_change() {
    let world = World::new().await;
    let models = world.surface.status().head().models;
    let model = models.iter().rfind(|model| model.id != "gpt-5.5" && !model.tiers.is_empty()).unwrap();
    let settings = Settings {
        model: Some(model.id.clone()),
        effort: Some("high".into()),
        tier: Some(Tier::Named(model.tiers[0].id.clone())),
        access: Some(Access::ReadOnly),
        mode: Some(Mode::Plan),
        approval: None,
    };
    let mut setup = Setup::default();
    setup.configuration.config.insert("model_verbosity".into(), json!("high"));
    let new = NewConversation { folder: world.folder(), settings, setup };
    let source = world.surface.create_conversation(new).await.unwrap();
    run(&source, "a").await;
    let sent = || {
        let request = world.last_request();
        ["model", "reasoning", "service_tier", "text"].map(|key| request[key].clone())
    };
    let original = sent();
    assert_eq!(original[3]["verbosity"], "high");

    let fork = source.fork(NewConversation::default()).await.unwrap();
    assert_eq!((lines(&fork), world.surface.status().head().selected), (lines(&source), None));
    run(&fork, "b").await;
    assert_eq!(sent(), original);
    assert_eq!(fork.transcript().head().settings, source.transcript().head().settings);

    let settings = Settings { effort: Some("low".into()), ..Default::default() };
    run(&source.fork(NewConversation { settings, ..Default::default() }).await.unwrap(), "c").await;
    assert_eq!((&sent()[0], &sent()[1]["effort"]), (&original[0], &json!("low")));
}

#[tokio::test]
async fn while_a_turn_runs_only_an_earlier_one_can_be_forked() {
    let mut world = World::new().await;
    let (source, turns) = with_turns(&world, &["a", "b"]).await;
    begin_reply(&source).await;
    assert_eq!(source.fork(NewConversation::default()).await.err(), Some(Error::Busy));
    assert!(source.fork_turn(&turn_ids(&source)[2], NewConversation::default()).await.is_err());
    assert_eq!(source.delete_turn(&turns[0]).await, Err(Error::Busy));
    let fork = source.fork_turn(&turns[0], NewConversation::default()).await.unwrap();
    assert_eq!(lines(&fork), ["> a", "echo: a", "Completed"]);
    world.summary(&fork, |summary| summary.title == "a").await;

    let fork = world.reopen(&fork).await;
    assert_eq!(lines(&fork), ["> a", "echo: a", "Completed"]);
    world.summary(&fork, |summary| summary.title == "a").await;
}

#[tokio::test]
async fn turns_are_deleted_edited_and_retried_with_no_backup_left() {
    let mut world = World::new().await;
    let (conversation, turns) = with_turns(&world, &["a", "b", "c", "d"]).await;
    assert_eq!(conversation.count_later_turns(&turns[1]).await, Ok(2));
    conversation.delete_turn(&turns[3]).await.unwrap();
    assert_eq!(turn_ids(&conversation), turns[..3]);
    assert!(conversation.delete_turn(&turns[3]).await.is_err());

    finish(&conversation, conversation.edit_turn(&turns[1], "x")).await;
    let all = ["> a", "echo: a", "Completed", "> x", "echo: x", "Completed"];
    assert_eq!(lines(&conversation), all);
    assert!(!world.last_request().to_string().contains("echo: b"));
    assert_eq!(world.surface.conversations().snapshot().rows.len(), 1);

    let conversation = world.reopen(&conversation).await;
    assert_eq!(lines(&conversation), all);
    finish(&conversation, conversation.retry_turn(&turns[0])).await;
    assert_eq!(lines(&conversation), all[..3]);
    assert_ne!(turn_ids(&conversation), turns[..1]);
    assert_eq!(count_all(&world.surface).await, (1, 0));
    conversation.delete().await.unwrap();
}

#[tokio::test]
async fn history_pages_after_turns_were_removed() {
    let sandbox = Sandbox::new();
    let id = sandbox.generate_history(1, 30);
    let world = World::within(sandbox).await;
    let conversation = world.surface.conversation(id);
    conversation.load().await.unwrap();
    conversation.load_older_history().await.unwrap();
    conversation.delete_turn(&turn_ids(&conversation)[15]).await.unwrap();
    while conversation.load_older_history().await.unwrap() {}
    let history = conversation.read_history().await.unwrap();
    let recorded = history.into_iter().filter(|entry| matches!(entry.body, Body::Turn(_)));
    assert_eq!(turn_ids(&conversation), recorded.filter_map(|entry| entry.turn_id).collect::<Vec<_>>());
    assert_eq!(turn_ids(&conversation).len(), 20);
}

#[tokio::test]
async fn a_thread_in_the_old_format_can_be_forked_but_not_edited() {
    let world = World::new().await;
    let other = AppServer::start(&world.sandbox);
    let mut started =
        other.request("thread/start", json!({ "cwd": world.folder(), "historyMode": "legacy" }));
    let id = started["thread"]["id"].take();
    other.request("turn/start", json!({ "threadId": id, "input": [{ "type": "text", "text": "a" }] }));
    other.notification("turn/completed");
    drop(other);

    let conversation = world.surface.conversation(id.as_str().unwrap());
    conversation.load().await.unwrap();
    let turn = &turn_ids(&conversation)[0];
    assert_eq!(conversation.delete_turn(turn).await, Err(Error::OldFormat));
    assert_eq!(conversation.edit_turn(turn, "b").await, Err(Error::OldFormat));
    let fork = conversation.fork_turn(turn, NewConversation::default()).await.unwrap();
    assert_eq!(lines(&fork), lines(&conversation));
}

#[tokio::test]
async fn an_edit_that_fails_half_way_loses_neither_the_turns_nor_the_prompt() {
    let sandbox = Sandbox::new();
    let transport = proxy(&sandbox, Arc::new(|line| line.contains("turn/start") && line.contains("doomed")));
    let world = World::with(sandbox, |options| options.transport = transport).await;
    let (conversation, turns) = with_turns(&world, &["a", "b", "c"]).await;
    let before = lines(&conversation);
    assert!(matches!(conversation.edit_turn(&turns[1], "doomed").await, Err(Error::Refused(_))));
    assert_eq!(lines(&conversation), ["> a", "echo: a", "Completed", "Unconfirmed: doomed"]);

    let list = world.surface.conversations().snapshot().rows;
    let backup = list.iter().find(|summary| summary.title == "a (before the edit)").unwrap();
    let backup = world.surface.conversation(&backup.id);
    backup.load().await.unwrap();
    assert_eq!(lines(&backup), before);
    world.surface.close().await;
}

#[tokio::test]
async fn an_edit_that_fails_before_any_turn_is_removed_leaves_no_backup() {
    for method in ["thread/archive", "thread/revert"] {
        let sandbox = Sandbox::new();
        let transport = proxy(&sandbox, Arc::new(move |line| line.contains(method)));
        let world = World::with(sandbox, |options| options.transport = transport).await;
        let (conversation, turns) = with_turns(&world, &["a"]).await;
        assert!(matches!(conversation.edit_turn(&turns[0], "b").await, Err(Error::Refused(_))));
        assert_eq!((turn_ids(&conversation), count_all(&world.surface).await), (turns, (1, 0)));
        assert_eq!(world.sandbox.model().requests().len(), 1);
        world.surface.close().await;
    }
}

#[tokio::test]
async fn an_edit_runs_ahead_of_a_paused_queue() {
    let world = World::new().await;
    let (conversation, _) = with_turns(&world, &["a"]).await;
    begin_reply(&conversation).await;
    conversation.send_message("queued").await.unwrap();
    finish(&conversation, conversation.interrupt()).await;
    conversation.edit_turn(&turn_ids(&conversation)[1], "b").await.unwrap();
    ends_with(&conversation, &["> b", "echo: b", "Completed", "> queued", "echo: queued", "Completed"]).await;
    world.surface.close().await;
    assert_eq!(world.storage.replies(conversation.id()), Ok(vec![]));
}

#[tokio::test]
async fn a_paused_queue_stays_paused_when_the_interrupted_turn_is_deleted() {
    let world = World::new().await;
    let (conversation, _) = with_turns(&world, &["a"]).await;
    begin_reply(&conversation).await;
    conversation.send_message("queued").await.unwrap();
    finish(&conversation, conversation.interrupt()).await;
    conversation.delete_turn(&turn_ids(&conversation)[1]).await.unwrap();
    assert!(conversation.transcript().head().queue_paused);

    // A thread that is loaded would start it. Only one that is not can be archived by another client.
    let (other, thread) = (AppServer::start(&world.sandbox), json!({ "threadId": conversation.id() }));
    eventually("the thread to unload", || other.try_request("thread/archive", thread.clone()).ok());
    other.request("thread/unarchive", thread);
    assert_eq!(world.sandbox.model().requests().len(), 2);
    conversation.resume_queue().await.unwrap();
    ends_with(&conversation, &["echo: a", "Completed", "> queued", "echo: queued", "Completed"]).await;
}

#[tokio::test]
async fn a_conversation_goes_on_after_all_its_turns_are_deleted() {
    let mut world = World::new().await;
    let (conversation, turns) = with_turns(&world, &["a"]).await;
    conversation.delete_turn(&turns[0]).await.unwrap();
    let conversation = world.reopen(&conversation).await;
    assert!(lines(&conversation).is_empty());
    run(&conversation, "b").await;
    assert_eq!(lines(&conversation), ["> b", "echo: b", "Completed"]);
}
