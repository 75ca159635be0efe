use serde_json::json;
use tiller_state::model::*;

use crate::harness::*;

#[test]
fn going_idle_says_nothing_of_how_the_turn_ended() {
    let mut app = Harness::running();
    app.go_idle();
    assert_eq!(app.activity(), Activity::Idle);
    assert_eq!(app.rows(), ["turn a: Running"]);
    assert!(!app.events.iter().any(|event| matches!(event, EventKind::TurnCompleted { .. })));

    app.complete_turn("a", "failed");
    assert_eq!(app.rows(), ["turn a: Failed"]);
    assert!(
        app.events.contains(&EventKind::TurnCompleted { turn_id: "a".into(), status: TurnStatus::Failed })
    );
}

#[test]
fn a_late_completion_leaves_the_newer_turn_running() {
    let mut app = Harness::running();
    app.start_item("a", message("old"));
    app.go_idle();
    app.start_turn("b");
    app.start_item("b", message("new"));
    app.complete_turn("a", "interrupted");

    assert_eq!(app.rows(), ["old: Unfinished", "turn a: Interrupted", "new: Running", "turn b: Running"]);
    assert_eq!(app.activity(), Activity::Running);
    app.stop();
    assert_eq!(app.reply("turn/interrupt", json!({}))["turnId"], "b");
}

#[test]
fn stop_waits_for_the_turn_to_be_announced() {
    let mut app = Harness::resumed();
    app.send("hi");
    app.run_storage(Ok(()));
    let stopped = app.stop();
    app.reply("turn/start", json!({ "turn": turn("a", "inProgress", []) }));
    assert_eq!((app.activity(), app.asked(), stopped.take()), (Activity::Stopping, vec![], None));

    app.start_turn("a");
    assert_eq!(app.reply("turn/interrupt", json!({}))["turnId"], "a");
    assert_eq!((app.activity(), stopped.take()), (Activity::Stopping, Some(Ok(()))));
    app.complete_turn("a", "interrupted");
    assert_eq!(app.activity(), Activity::Idle);
}

#[test]
fn stop_for_a_turn_that_never_began_spares_the_next_one() {
    let mut app = Harness::resumed();
    app.send("hi");
    app.run_storage(Ok(()));
    let stopped = app.stop();
    app.end_request("turn/start", Err(Error::Refused("no".into())));
    assert_eq!((app.activity(), stopped.take()), (Activity::Idle, Some(Ok(()))));

    app.start_turn("b");
    assert_eq!((app.activity(), app.asked()), (Activity::Running, vec![]));
}

#[test]
fn stop_that_loses_the_race_with_the_turns_end_is_no_failure() {
    let mut app = Harness::running();
    let stopped = app.stop();
    app.complete_turn("a", "completed");
    app.end_request("turn/interrupt", Err(Error::Refused("no active turn".into())));
    assert_eq!((app.activity(), stopped.take()), (Activity::Idle, Some(Ok(()))));
    assert_eq!(app.rows(), ["turn a: Completed"]);
}

#[test]
fn the_servers_death_leaves_the_turn_unfinished_and_keeps_its_text() {
    let mut app = Harness::running();
    app.start_item("a", message(""));
    app.delta("a", "half");
    app.ask_approval(0);
    let (_, accepted) = app.send("next");
    app.run_storage(Ok(()));
    app.kill_server();

    assert_eq!(app.rows(), ["half: Unfinished", "turn a: Unfinished", "next: Unconfirmed"]);
    assert_eq!(accepted.take(), Some(Err(Error::Disconnected)));
    assert_eq!((app.activity(), app.conversation.head().approvals.len()), (Activity::Idle, 0));
    assert_eq!(app.catalog.get(THREAD).unwrap().mark, Mark::Failed);
    assert!(matches!(app.status.head().connection, Connection::Failed { .. }));
    app.run_storage(Ok(()));
    assert!(
        matches!(&app.written[..], [Write::SavePrompt(_), Write::ExtendReply(kept)] if kept.text == "half")
    );
}

#[test]
fn an_edits_whole_diff_is_held_only_while_it_is_under_way() {
    let mut app = Harness::running();
    let changes = json!([{ "path": "file", "kind": { "type": "add" }, "diff": "line\n".repeat(10_000) }]);
    app.start_item(
        "a",
        json!({ "type": "fileChange", "id": "edit", "status": "inProgress", "changes": changes }),
    );
    let whole = app.command(|conversation, done| conversation.read_entry("a/edit", done));
    assert!(matches!(whole.take().unwrap().unwrap().body, Body::Edit(edit) if !edit.files[0].diff.cut));

    app.complete_turn("a", "interrupted");
    let rest = app.command(|conversation, done| conversation.read_entry("a/edit", done));
    app.reply("thread/items/read", json!({ "data": [] }));
    assert_eq!(rest.take().unwrap().unwrap().progress(), Some(Progress::Unfinished));
}

#[test]
fn a_turn_with_no_text_or_start_time_still_ends_and_settles_its_tools() {
    let mut harness = Harness::running();
    let call = json!({
        "type": "mcpToolCall", "id": "call", "server": "s", "tool": "t", "status": "inProgress", "arguments": {},
    });
    harness.start_item("a", call);
    harness.complete_turn("a", "completed");
    assert_eq!(harness.activity(), Activity::Idle);
    let rows: Vec<_> = harness.conversation.rows().collect();
    assert_eq!(rows[0].progress(), Some(Progress::Unfinished));
    assert!(matches!(
        rows[1].body,
        Body::Turn(Turn { status: TurnStatus::Completed, started_at: Some(0), .. })
    ));
}

#[test]
fn an_answer_does_not_end_the_work() {
    let mut harness = Harness::running();
    harness.complete_item("a", message("That is all."));
    assert_eq!(harness.activity(), Activity::Running);
}
