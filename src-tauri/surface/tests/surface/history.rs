use std::ops::RangeInclusive;

use serde_json::json;
use tiller_surface::*;
use tiller_testkit::{AppServer, Sandbox};

use crate::support::*;

const TURNS: usize = 300;

async fn long_conversation() -> (World, Conversation) {
    let sandbox = Sandbox::new();
    let id = sandbox.generate_history(1, TURNS);
    let world = World::within(sandbox).await;
    let conversation = world.surface.conversation(id);
    conversation.load().await.unwrap();
    (world, conversation)
}

/// The generated turns that are loaded, once it is checked that they are whole, in order and few.
fn window(conversation: &Conversation) -> RangeInclusive<usize> {
    let lines = lines(conversation);
    let number = |line: &str| line.strip_prefix("> Question ")?.split(':').next()?.parse().ok();
    let first: usize = number(&lines[0]).unwrap();
    let turns = lines.chunks(4).take(TURNS + 1 - first);
    let last = first + turns.len() - 1;
    for (turn, n) in turns.zip(first..) {
        assert_eq!(number(&turn[0]), Some(n));
        assert!(turn[2].starts_with(&format!("Answer {n}:")) && turn[3] == "Completed", "{turn:?}");
    }
    assert!(last - first < TURNS / 2, "far pages are dropped");
    let history = conversation.transcript().head().history;
    assert_eq!(history.has_older, first > 1);
    assert!(history.has_newer || last == TURNS);
    first..=last
}

/// Pages to one end, checking that each page joins on. Gives the last window.
async fn page_to(conversation: &Conversation, edge: Edge) -> RangeInclusive<usize> {
    loop {
        let before = window(conversation);
        let more = match edge {
            Edge::Older => conversation.load_older_history().await,
            Edge::Newer => conversation.load_newer_history().await,
        };
        let after = window(conversation);
        assert!(after.contains(if edge == Edge::Older { before.start() } else { before.end() }));
        if !more.unwrap() {
            return after;
        }
        assert_ne!(after, before);
    }
}

#[tokio::test]
async fn a_long_history_pages_both_ways() {
    let (_world, conversation) = long_conversation().await;
    assert_eq!(window(&conversation), TURNS - 4..=TURNS);
    for _ in 0..2 {
        assert_eq!(*page_to(&conversation, Edge::Older).await.start(), 1);
        assert_eq!(*page_to(&conversation, Edge::Newer).await.end(), TURNS);
    }
}

#[tokio::test]
async fn the_window_can_start_at_any_turn() {
    let (world, conversation) = long_conversation().await;
    let other = AppServer::start(&world.sandbox);
    let mut ids = Vec::new();
    let mut params = json!({ "threadId": conversation.id(), "limit": 100, "sortDirection": "asc" });
    while ids.len() < TURNS {
        let page = other.request("thread/turns/list", params.clone());
        ids.extend(
            page["data"].as_array().unwrap().iter().map(|turn| turn["id"].as_str().unwrap().to_owned()),
        );
        params["cursor"] = page["nextCursor"].clone();
    }

    for (n, edge) in [(150, Edge::Older), (200, Edge::Newer), (1, Edge::Newer), (290, Edge::Older)] {
        conversation.go_to(Place::Turn(ids[n - 1].clone())).await.unwrap();
        assert_eq!(*window(&conversation).start(), n);
        page_to(&conversation, edge).await;
    }
    conversation.go_to(Place::Turn(ids[TURNS - 2].clone())).await.unwrap();
    assert!(window(&conversation).contains(&(TURNS - 1)));
    page_to(&conversation, Edge::Older).await;

    conversation.go_to(Place::Latest).await.unwrap();
    assert_eq!(*window(&conversation).end(), TURNS);
    conversation.go_to(Place::Earliest).await.unwrap();
    assert_eq!(*window(&conversation).start(), 1);
    assert!(matches!(conversation.go_to(Place::Turn("none".into())).await, Err(Error::Invalid(_))));
}

#[tokio::test]
async fn a_turn_goes_on_while_the_reader_is_far_away() {
    let (_world, conversation) = long_conversation().await;
    conversation.go_to(Place::Earliest).await.unwrap();
    let far_away = lines(&conversation);
    let mut events = conversation.events();
    conversation.send_message("!begin half a").await.unwrap();
    events_until(&mut events, |event| matches!(event, EventKind::MessageDelta { .. })).await;
    assert_eq!(lines(&conversation), far_away);
    assert_eq!(conversation.transcript().head().activity, Activity::Running);

    assert_eq!(*page_to(&conversation, Edge::Newer).await.end(), TURNS);
    ends_with(&conversation, &["Completed", "> !begin half a", "Reply Running: half a", "Running"]).await;
}

#[tokio::test]
async fn reading_leaves_a_conversation_to_other_clients() {
    let sandbox = Sandbox::new();
    let id = sandbox.generate_history(1, 8);
    let world = World::within(sandbox).await;
    let conversation = world.surface.conversation(&id);
    conversation.select().await.unwrap();
    conversation.load_older_history().await.unwrap();
    conversation.read_entry(&conversation.transcript().snapshot().rows[1].id).await.unwrap();
    conversation.mark_read().await.unwrap();

    let other = AppServer::start(&world.sandbox);
    other.request("thread/resume", json!({ "threadId": id, "excludeTurns": true }));
    assert_eq!(conversation.prepare().await, Err(Error::OpenElsewhere));
    assert_eq!(conversation.send_message("mine").await, Err(Error::OpenElsewhere));
    ends_with(&conversation, &["Unconfirmed: mine"]).await;

    drop(other);
    run(&conversation, "now").await;
    ends_with(&conversation, &["> now", "echo: now", "Completed"]).await;
}

#[tokio::test]
async fn another_clients_running_turn_is_unfinished_and_followed() {
    let world = World::new().await;
    let other = AppServer::start(&world.sandbox);
    let id = converse(&other, &world.sandbox.project(), "one");
    let input = json!([{ "type": "text", "text": "!say began\n!wait gate\n!say ended" }]);
    other.request("turn/start", json!({ "threadId": id, "input": input }));
    other.notification("item/agentMessage/delta");

    let conversation = world.surface.conversation(id);
    let _view = conversation.view();
    ends_with(&conversation, &["began", "Unfinished"]).await;
    world.sandbox.model().release("gate");
    ends_with(&conversation, &["began", "ended", "Completed"]).await;
}
