use futures_util::future::join_all;
use tiller_surface::*;

use crate::support::*;

fn last_turn(conversation: &Conversation) -> Turn {
    let rows = conversation.transcript().snapshot().rows;
    let Body::Turn(turn) = &rows.last().unwrap().body else { panic!("no turn ends {rows:#?}") };
    turn.clone()
}

#[tokio::test]
async fn events_come_in_order_and_after_their_changes() {
    let world = World::new().await;
    let mut events = world.surface.events();
    let conversation = world.create().await;
    conversation.select().await.unwrap();
    assert_eq!(world.surface.selected().unwrap().id(), conversation.id());

    // On a thread of its own, the reader can catch an event that is ahead of its change.
    let (topic, runtime) = (conversation.transcript(), tokio::runtime::Handle::current());
    let reader = tokio::task::spawn_blocking(move || {
        runtime.block_on(events_until(&mut events, |event| {
            let rows = topic.snapshot().rows;
            let body = |id: &str| &rows.iter().find(|entry| entry.id == id).unwrap().body;
            match event {
                EventKind::MessageAppended { entry_id } => _ = body(entry_id),
                EventKind::MessageDelta { entry_id, text } => {
                    assert!(matches!(body(entry_id), Body::Prose(prose) if prose.text.contains(text)));
                }
                EventKind::TurnCompleted { status, .. } => {
                    assert!(matches!(&rows[2].body, Body::Turn(turn) if turn.status == *status));
                }
                _ => {}
            }
            ends_turn(event)
        }))
    });
    let accepted = conversation.send_message("!pace 100\n!say one two").await.unwrap();
    let Accepted::Started { turn_id } = accepted else { panic!("{accepted:?}") };
    let seen = reader.await.unwrap();

    assert!(seen.windows(2).all(|pair| pair[0].seq + 1 == pair[1].seq));
    let story = seen.iter().filter_map(|event| match &event.kind {
        EventKind::Selected => Some("selected"),
        EventKind::TurnStarted { turn_id: id } if *id == turn_id => Some("started"),
        EventKind::MessageAppended { .. } => Some("appended"),
        EventKind::MessageDelta { text, .. } => Some(text.as_str()),
        EventKind::TurnCompleted { turn_id: id, .. } if *id == turn_id => Some("completed"),
        _ => None,
    });
    let expected = ["selected", "appended", "started", "appended", "one ", "two", "completed"];
    assert_eq!(story.collect::<Vec<_>>(), expected);
}

#[tokio::test]
async fn bad_input_is_refused_and_leaves_nothing_behind() {
    let world = World::new().await;
    let folder = Some(world.sandbox.root().join("nowhere").display().to_string());
    let created = world.surface.create_conversation(NewConversation { folder, ..Default::default() }).await;
    assert!(matches!(created, Err(Error::Invalid(_))));
    assert!(world.surface.conversation("no such id").load().await.is_err());

    let conversation = world.create().await;
    for text in [" \n".to_owned(), "x".repeat(MAX_PROMPT_CHARS + 1)] {
        assert!(matches!(conversation.send_message(text).await, Err(Error::Invalid(_))));
    }
    assert!(lines(&conversation).is_empty() && world.storage.prompts().unwrap().is_empty());
}

#[tokio::test]
async fn several_conversations_run_at_once() {
    let world = World::new().await;
    let conversations = join_all((0..3).map(|_| world.create())).await;
    for (n, conversation) in conversations.iter().enumerate() {
        conversation.send_message(format!("!say began {n}\n!wait gate{n}\n!say ended {n}")).await.unwrap();
        ends_with(conversation, &[&format!("began {n}"), "Running"]).await;
    }
    for (n, conversation) in conversations.iter().enumerate().rev() {
        world.summary(conversation, |row| row.mark == Mark::Running).await;
        world.sandbox.model().release(&format!("gate{n}"));
        ends_with(conversation, &[&format!("began {n}"), &format!("ended {n}"), "Completed"]).await;
        world.summary(conversation, |row| row.mark == Mark::Idle).await;
    }
}

#[tokio::test]
async fn a_turn_can_be_stopped_as_soon_as_it_is_sent() {
    let world = World::new().await;
    let conversation = world.create().await;
    conversation.submit_message("!wait never", false).await.unwrap();
    conversation.interrupt().await.unwrap();
    until(&conversation.transcript(), |now| now.head.activity == Activity::Idle).await;
    let kept = |line: &&String| ["> !wait never", "Unconfirmed: !wait never"].contains(&line.as_str());
    assert_eq!(lines(&conversation).iter().filter(kept).count(), 1, "{:?}", lines(&conversation));
}

#[tokio::test]
async fn a_prompt_sent_straight_after_an_interrupt_runs() {
    let world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    conversation.send_message("queued").await.unwrap();
    let (stopped, sent) =
        tokio::join!(biased; conversation.interrupt(), conversation.send_message("instead"));
    assert!(matches!((&stopped, &sent), (Ok(()), Ok(Accepted::Started { .. }))), "{stopped:?}, {sent:?}");
    let instead = ["Interrupted", "> instead", "echo: instead", "Completed"];
    ends_with(&conversation, &[&instead[..], &["> queued", "echo: queued", "Completed"]].concat()).await;
}

#[tokio::test]
async fn a_command_that_outlives_its_turn_reports_its_own_end() {
    let world = World::new().await;
    let conversation = world.create().await;
    conversation.send_message("!run until [ -e gate ]; do sleep 0.1; done").await.unwrap();
    ends_with(&conversation, &["Command Running", "Running"]).await;
    conversation.interrupt().await.unwrap();
    ends_with(&conversation, &["Command Running", "Interrupted"]).await;
    std::fs::write(world.sandbox.project().join("gate"), "").unwrap();
    ends_with(&conversation, &["Command Done", "Interrupted"]).await;
}

#[tokio::test]
async fn a_retrying_turn_says_so_until_it_gets_on() {
    let world = World::new().await;
    let conversation = world.create().await;
    let model = world.sandbox.model();
    model.script("go", "!say first try\n!wait cut\n!drop");
    conversation.send_message("go").await.unwrap();
    ends_with(&conversation, &["first try", "Running"]).await;

    let mut events = conversation.events();
    model.script("go", "!wait retry\n!say second try");
    model.release("cut");
    events_until(&mut events, |event| matches!(event, EventKind::TurnError { will_retry: true, .. })).await;
    assert!(matches!(last_turn(&conversation), Turn { status: TurnStatus::Running, error: Some(_), .. }));
    assert_eq!(conversation.transcript().head().activity, Activity::Running);

    model.release("retry");
    ends_with(&conversation, &["second try", "Completed"]).await;
    assert_eq!(last_turn(&conversation).error, None);
}

#[tokio::test]
async fn a_failed_turn_leaves_the_conversation_ready() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "!fail 400").await;
    assert_eq!(conversation.transcript().head().activity, Activity::Idle);
    world.summary(&conversation, |row| row.mark == Mark::Failed).await;
    run(&conversation, "again").await;
    world.summary(&conversation, |row| row.mark == Mark::Idle).await;
    run(&conversation, "!fail 400").await;

    for conversation in [&conversation, &world.reopen(&conversation).await] {
        let turn = last_turn(conversation);
        assert_eq!(turn.status, TurnStatus::Failed);
        assert!(turn.error.unwrap().message.contains("Scripted failure 400"));
    }
}
