use serde_json::json;
use tiller_state::model::*;

use crate::harness::*;

#[test]
fn a_prompt_is_stored_before_it_is_sent_and_until_codex_has_recorded_it() {
    let mut app = Harness::resumed();
    let (stored, _) = app.send("hi");
    assert_eq!(app.rows(), ["hi: Sending"]);
    assert_eq!((app.asked(), stored.take()), (vec![], None));

    app.run_storage(Ok(()));
    assert_eq!(stored.take(), Some(Ok(())));
    let sent = app.reply("turn/start", json!({ "turn": turn("a", "inProgress", []) }));
    app.start_turn("a");
    app.start_item("a", prompt("hi"));
    app.run_storage(Ok(()));
    assert!(matches!(&app.written[..], [Write::SavePrompt(kept)] if sent["clientUserMessageId"] == kept.id));

    app.complete_item("a", prompt("hi"));
    app.run_storage(Ok(()));
    assert!(matches!(&app.written[1], Write::ForgetPrompt(id) if sent["clientUserMessageId"] == *id));
    assert_eq!(app.rows(), ["hi: Delivered", "turn a: Running"]);
}

#[test]
fn a_prompt_that_cannot_be_stored_is_not_sent() {
    let mut app = Harness::resumed();
    let (stored, accepted) = app.send("hi");
    let full = Err(Error::Storage("the disk is full".into()));
    app.run_storage(full.clone());
    assert_eq!((stored.take(), accepted.take()), (Some(full), None));
    assert_eq!((app.asked(), app.rows(), app.activity()), (vec![], vec![], Activity::Idle));
}

#[test]
fn stop_holds_back_a_prompt_that_is_still_being_stored() {
    let mut app = Harness::resumed();
    app.send("hi");
    assert_eq!(app.stop().take(), Some(Ok(())));
    app.run_storage(Ok(()));
    assert_eq!((app.asked(), app.activity()), (vec![], Activity::Idle));
    assert_eq!(app.rows(), ["hi: Unconfirmed"]);
}

#[test]
fn a_second_prompt_queues_behind_a_turn_that_is_not_announced_yet() {
    let mut app = Harness::resumed();
    app.send("one");
    app.send("two");
    app.run_storage(Ok(()));
    assert_eq!(app.asked(), ["turn/start"]);
    app.reply("turn/start", json!({ "turn": turn("a", "inProgress", []) }));
    assert_eq!(app.asked(), ["thread/queue/add"]);
}

#[test]
fn a_start_reply_after_the_whole_turn_does_not_revive_it() {
    let mut app = Harness::resumed();
    let (_, accepted) = app.send("hi");
    app.run_storage(Ok(()));
    app.start_turn("a");
    app.complete_item("a", prompt("hi"));
    app.go_idle();
    app.complete_turn("a", "completed");
    app.reply("turn/start", json!({ "turn": turn("a", "inProgress", []) }));

    assert_eq!(app.rows(), ["hi: Delivered", "turn a: Completed"]);
    assert_eq!(app.activity(), Activity::Idle);
    assert_eq!(accepted.take(), Some(Ok(Accepted::Started { turn_id: "a".into() })));
}

#[test]
fn a_prompt_that_its_turn_never_recorded_is_unconfirmed_wherever_the_reply_falls() {
    for reply_at in 0..=3 {
        let mut app = Harness::resumed();
        app.send("hi");
        app.run_storage(Ok(()));
        let mut script: Vec<fn(&mut Harness)> =
            vec![|app| app.start_turn("a"), Harness::go_idle, |app| app.complete_turn("a", "failed")];
        script.insert(reply_at, |app| {
            drop(app.reply("turn/start", json!({ "turn": turn("a", "inProgress", []) })))
        });
        script.iter().for_each(|step| step(&mut app));

        assert_eq!(app.rows(), ["hi: Unconfirmed", "turn a: Failed"], "reply at {reply_at}");
        assert_eq!(app.activity(), Activity::Idle);
    }
}

#[test]
fn a_prompt_that_follows_stop_waits_for_the_turns_end_and_then_runs() {
    for send_at in 0..=3 {
        let mut app = Harness::running();
        app.stop();
        let mut script: Vec<fn(&mut Harness)> =
            vec![|app| drop(app.reply("turn/interrupt", json!({}))), Harness::go_idle, |app| {
                assert!(app.asked().is_empty());
                app.complete_turn("a", "interrupted");
            }];
        script.insert(send_at, |app| {
            app.send("instead");
            app.run_storage(Ok(()));
        });
        script.iter().for_each(|step| step(&mut app));
        assert_eq!(app.asked(), ["turn/start"], "sent at {send_at}");
    }
}

#[test]
fn starting_a_queue_that_has_just_started_itself_is_no_failure() {
    let mut app = Harness::resumed();
    app.notify("thread/queue/changed", json!({}));
    app.reply(
        "thread/queue/list",
        json!({ "data": [{ "id": "1", "clientUserMessageId": "1", "input": [] }] }),
    );
    let resumed = app.command(|conversation, done| conversation.resume_queue(done));
    app.end_request("thread/queue/start", Err(Error::Refused("queued submission not found".into())));
    assert_eq!(resumed.take(), Some(Ok(())));
}
