//! Approvals, and messages that the machine does not know.

use serde_json::json;
use tiller_state::{Machine, model::*};
use tiller_wire::RequestId;

use crate::harness::*;

fn answer(app: &mut Harness, id: &str, choice: Choice) -> Result<()> {
    app.command(|conversation, done| conversation.resolve_approval(id, &choice, done)).take().unwrap()
}

#[test]
fn an_unknown_or_reshaped_notification_becomes_an_event() {
    for method in ["thread/hologram", "turn/started"] {
        let mut app = Harness::default();
        app.step(|machine| machine.notified(method, r#"{"turn":7}"#));
        let params = r#"{"turn":7}"#.into();
        assert_eq!(app.events, [EventKind::UnknownNotification { method: method.into(), params }]);
    }
}

#[test]
fn an_unknown_or_reshaped_request_is_refused() {
    for method in ["item/hologram/request", "item/fileChange/requestApproval"] {
        let mut app = Harness::default();
        app.step(|machine| machine.requested(RequestId::Number(7), method, "{}"));
        assert!(matches!(&app.responses[..], [(RequestId::Number(7), Err(text))] if text.contains(method)));
    }
}

#[test]
fn an_approval_is_answered_once_and_only_with_a_choice_on_offer() {
    let mut app = Harness::running();
    let id = app.ask_approval(0);
    assert_eq!(app.ask_approval(0), id, "a repeated request is the same approval");
    assert_eq!(app.activity(), Activity::Waiting);

    assert!(answer(&mut app, &id, Choice::AlwaysAllow { prefix: vec!["ls".into()] }).is_err());
    assert_eq!(answer(&mut app, &id, Choice::Deny), Ok(()));
    assert!(answer(&mut app, &id, Choice::Approve).is_err());
    assert_eq!(app.responses, [(RequestId::Number(0), Ok(json!({ "decision": "decline" })))]);
    assert_eq!(app.activity(), Activity::Running);
}

#[test]
fn a_stale_approval_cannot_answer_a_later_request_with_the_same_number() {
    let endings: [fn(&mut Harness); 3] = [
        |app| app.notify("serverRequest/resolved", json!({ "requestId": 0 })),
        |app| app.complete_turn("a", "interrupted"),
        |app| {
            app.kill_server();
            app.step(|machine| machine.connect(outcome().0));
            app.step(Machine::connected);
        },
    ];
    for end in endings {
        let mut app = Harness::running();
        let stale = app.ask_approval(0);
        end(&mut app);
        app.ask_approval(0);

        assert!(matches!(answer(&mut app, &stale, Choice::Approve), Err(Error::Invalid(_))));
        assert_eq!((app.responses.len(), app.conversation.head().approvals.len()), (0, 1));
    }
}
