use tiller_surface::*;

use crate::support::*;

const DRAINED: [&str; 6] = ["> a", "echo: a", "Completed", "> b", "echo: b", "Completed"];

fn queued(conversation: &Conversation) -> Vec<String> {
    conversation.transcript().head().queue.into_iter().map(|prompt| prompt.text.text).collect()
}

/// A conversation whose reply has stalled, with these prompts behind it.
async fn with_queue(world: &World, prompts: &[&str]) -> Conversation {
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    for prompt in prompts {
        assert_eq!(conversation.send_message(*prompt).await, Ok(Accepted::Queued));
    }
    conversation
}

#[tokio::test]
async fn prompts_sent_in_a_burst_run_by_themselves_in_order() {
    let world = World::new().await;
    let conversation = world.create().await;
    for prompt in ["!wait gate", "a", "b"] {
        conversation.submit_message(prompt, false).await.unwrap();
    }
    assert_eq!(queued(&conversation), ["a", "b"]);
    world.sandbox.model().release("gate");

    let end = ends_with(&conversation, &DRAINED).await;
    assert_eq!((end.head.queue, end.head.queue_paused), (vec![], false));
    world.surface.close().await;
    assert_eq!(world.storage.prompts().unwrap(), []);
}

#[tokio::test]
async fn an_interrupt_pauses_the_queue_until_it_is_resumed() {
    let world = World::new().await;
    let conversation = with_queue(&world, &["a", "unwanted", "b"]).await;
    conversation.interrupt().await.unwrap();
    let paused = until(&conversation.transcript(), |now| now.head.queue_paused).await;

    let unwanted = &paused.head.queue[1].id;
    conversation.delete_queued_prompt(unwanted).await.unwrap();
    assert!(matches!(conversation.delete_queued_prompt(unwanted).await, Err(Error::Invalid(_))));
    assert_eq!(queued(&conversation), ["a", "b"]);
    assert_eq!(world.sandbox.model().requests().len(), 1);

    conversation.resume_queue().await.unwrap();
    ends_with(&conversation, &[&["Interrupted"], &DRAINED[..]].concat()).await;
}

#[tokio::test]
async fn a_prompt_sent_to_a_paused_queue_runs_first() {
    let world = World::new().await;
    let conversation = with_queue(&world, &["b"]).await;
    conversation.interrupt().await.unwrap();
    until(&conversation.transcript(), |now| now.head.queue_paused).await;
    conversation.send_message("a").await.unwrap();
    ends_with(&conversation, &DRAINED).await;
}

#[tokio::test]
async fn a_prompt_sent_after_a_crash_goes_behind_the_queue() {
    let world = World::new().await;
    let conversation = with_queue(&world, &["a"]).await;
    world.kill_codex().await;
    world.surface.reconnect().await.unwrap();
    conversation.send_message("b").await.unwrap();
    ends_with(&conversation, &[&["Unfinished"], &DRAINED[..]].concat()).await;
}

#[tokio::test]
async fn a_queue_waits_for_the_user_after_a_quit_or_a_crash() {
    for crash in [false, true] {
        let mut world = World::new().await;
        let conversation = with_queue(&world, &["a", "b"]).await;
        if crash {
            world.kill_codex().await;
        }
        let conversation = world.reopen(&conversation).await;
        let _view = conversation.view();
        assert_eq!(conversation.prepare().await.is_err(), crash, "after a crash, resuming would start it");

        // A second restart ends whatever the first might have begun.
        let conversation = world.reopen(&conversation).await;
        assert_eq!(queued(&conversation), ["a", "b"]);
        assert!(conversation.transcript().head().queue_paused);
        assert_eq!((lines(&conversation).len(), world.sandbox.model().requests().len()), (3, 1));

        conversation.resume_queue().await.unwrap();
        ends_with(&conversation, &DRAINED).await;
        assert_eq!(world.sandbox.model().requests().len(), 3);
    }
}
