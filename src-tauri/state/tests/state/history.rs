use serde_json::{Value, json};
use tiller_state::model::*;

use crate::harness::*;

fn opening() -> Harness {
    let mut app = Harness::listed();
    app.command(|conversation, done| conversation.load(done));
    app
}

#[test]
fn a_page_read_mid_turn_gives_the_same_transcript_wherever_it_falls() {
    let page = |app: &mut Harness| {
        let turns = [turn("b", "inProgress", [prompt("hi")]), turn("a", "completed", [message("old")])];
        app.reply("thread/turns/list", json!({ "data": turns }));
    };
    for page_at in 0..=6 {
        let mut app = opening();
        let mut script: Vec<fn(&mut Harness)> = vec![
            |app| app.start_turn("b"),
            |app| app.start_item("b", message("")),
            |app| app.delta("b", "one "),
            |app| app.delta("b", "two"),
            Harness::go_idle,
            |app| app.complete_turn("b", "interrupted"),
        ];
        script.insert(page_at, page);
        script.iter().for_each(|step| step(&mut app));

        let expected =
            ["old: Done", "turn a: Completed", "hi: Delivered", "one two: Unfinished", "turn b: Interrupted"];
        assert_eq!(app.rows(), expected, "page at {page_at}");
    }
}

#[test]
fn a_delta_that_a_page_has_overtaken_is_not_added_twice() {
    let mut app = opening();
    app.start_turn("a");
    app.start_item("a", message(""));
    app.delta("a", "one ");
    app.reply("thread/turns/list", json!({ "data": [turn("a", "inProgress", [message("one two")])] }));
    app.delta("a", "two");
    assert_eq!(app.rows(), ["one two: Done", "turn a: Running"]);
}

#[test]
fn paging_back_ends_at_a_repeated_cursor() {
    let mut app = opening();
    let page = json!({ "data": [turn("a", "completed", [])], "nextCursor": "same" });
    app.reply("thread/turns/list", page.clone());
    let more = app.command(|conversation, done| conversation.load_page(Edge::Older, done));
    assert_eq!(app.reply("thread/turns/list", page)["cursor"], "same");
    assert_eq!((more.take(), app.conversation.head().history.has_older), (Some(Ok(false)), false));
    assert_eq!(app.rows(), ["turn a: Completed"]);
}

/// Answers a listing with cursors that go round in a circle, until the machine stops asking.
#[track_caller]
fn circle(app: &mut Harness, method: &str, data: Value) {
    for cursor in ["x", "y", "x"] {
        app.reply(method, json!({ "data": data, "nextCursor": cursor }));
    }
    assert!(!app.asked().contains(&method), "{method} goes on");
}

#[test]
fn every_listing_ends_when_its_cursors_come_round_again() {
    let mut app = Harness::connecting();
    circle(&mut app, "thread/list", json!([thread(THREAD)]));
    assert_eq!((app.catalog.head(), app.catalog.rows().len()), (&Listing::Complete, 1));

    let model = json!({
        "model": "model", "displayName": "Model", "description": "", "isDefault": true,
        "supportedReasoningEfforts": [], "defaultReasoningEffort": "low",
    });
    circle(&mut app, "model/list", json!([model]));
    assert_eq!(app.status.head().models.len(), 1);

    app.notify("thread/queue/changed", json!({}));
    circle(&mut app, "thread/queue/list", json!([{ "id": "1", "clientUserMessageId": "1", "input": [] }]));
    assert_eq!(app.conversation.head().queue.len(), 1);

    let found = app.command(|conversation, done| conversation.go_to(Place::Turn("missing".into()), done));
    circle(&mut app, "thread/turns/list", json!([turn("a", "completed", [])]));
    assert!(matches!(found.take(), Some(Err(Error::Invalid(_)))));
}

#[test]
fn a_thread_on_two_pages_is_listed_once_and_a_refresh_without_news_is_silent() {
    let mut harness = Harness::connecting();
    harness.reply("thread/list", json!({ "data": [thread("a")], "nextCursor": "more" }));
    harness.reply("thread/list", json!({ "data": [thread("a"), thread("b")] }));
    let before = harness.catalog.snapshot();
    assert_eq!(before.rows.len(), 2);

    harness.events.clear();
    harness.step(|machine| machine.refresh_conversations(outcome().0));
    harness.reply("thread/list", json!({ "data": [thread("a"), thread("b")] }));
    assert_eq!((harness.catalog.snapshot().version, harness.events), (before.version, vec![]));
}

#[test]
fn a_load_ends_with_the_last_of_its_answers() {
    let mut harness = Harness::listed();
    let loaded = harness.command(|conversation, done| conversation.load(done));
    for method in ["thread/turns/list", "thread/queue/list", "thread/goal/get"] {
        assert_eq!(loaded.take(), None);
        harness.reply(method, json!({ "data": [] }));
    }
    assert_eq!(loaded.take(), Some(Ok(())));
}
