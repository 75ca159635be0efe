//! Routes what the server sends unasked.

use tiller_wire::{self as wire, Notification as N, ServerRequest};

use crate::{
    Effect, Machine, adapt,
    conversation::ids,
    model::{EventKind, Mark},
};

impl Machine {
    /// Takes a notification, whose parameters are JSON.
    pub fn notified(&mut self, method: &str, params: &str) {
        match N::decode(method, params) {
            Ok(Some(notification)) => return self.route(notification),
            Ok(None) => {}
            Err(error) => {
                tracing::warn!(method, kind = ?error.classify(), "a notification has an unknown form")
            }
        }
        let kind = EventKind::UnknownNotification { method: method.to_owned(), params: params.into() };
        self.out.events.push((None, kind));
    }

    /// Takes a request of the server's. One that Tiller cannot put to the user is refused, so
    /// that the turn does not wait for ever.
    pub fn requested(&mut self, id: wire::RequestId, method: &str, params: &str) {
        let Ok(Some(request)) = ServerRequest::decode(method, params) else {
            tracing::warn!(method, "refused a request of Codex's");
            return self
                .out
                .effects
                .push(Effect::Respond(id, Err(format!("this client cannot handle {method}"))));
        };
        let (ServerRequest::CommandApproval(wire::CommandApproval { thread_id, .. })
        | ServerRequest::FileChangeApproval(wire::FileChangeApproval { thread_id, .. })
        | ServerRequest::PermissionsApproval(wire::PermissionsApproval { thread_id, .. })) = &request;
        // A sub-agent is not listed, but the user must be able to reach what it waits for.
        if self.catalog.table.get(thread_id).is_none() {
            self.list_thread(thread_id, Box::new(|_, _| {}));
        }
        self.conversation(&thread_id.clone()).approval_requested(id, request);
    }

    fn route(&mut self, notification: N) {
        match notification {
            N::LoginCompleted(outcome) => self.login_completed(outcome),
            N::AccountUpdated(_) => self.account_changed(),

            N::ThreadArchived(n) | N::ThreadDeleted(n) => self.catalog.remove(&mut self.out, &n.thread_id),
            N::ThreadRenamed(n) => match n.thread_name {
                Some(name) => {
                    self.catalog.update(&mut self.out, &n.thread_id, |s| s.title = adapt::title(&name))
                }
                None => self.list_thread(&n.thread_id, Box::new(|_, _| {})),
            },
            N::ReadStateChanged(n) => self.catalog.set_read_state(&mut self.out, &n.thread_id, n.read_state),
            N::StatusChanged(n) => {
                self.catalog.update(&mut self.out, &n.thread_id, |s| s.mark = adapt::mark(&n.status, s.mark));
                let busy = matches!(adapt::mark(&n.status, Mark::Idle), Mark::Running | Mark::Waiting);
                self.conversation(&n.thread_id).readiness_changed(busy);
            }
            N::ThreadClosed(n) => self.conversation(&n.thread_id).unloaded(),
            N::SettingsUpdated(n) => self.conversation(&n.thread_id).settings_changed(&n.thread_settings),
            N::QueueChanged(n) => self.conversation(&n.thread_id).read_queue(),
            N::RequestResolved(n) => self.conversation(&n.thread_id).approval_withdrawn(&n.request_id),

            N::TurnStarted(n) => self.conversation(&n.thread_id).turn_started(&n.turn),
            N::TurnCompleted(n) => self.conversation(&n.thread_id).turn_completed(&n.turn),
            N::TurnError(n) => self.conversation(&n.thread_id).turn_error(&n.turn_id, &n.error, n.will_retry),

            N::ItemStarted(n) => self.conversation(&n.thread_id).item_started(&n.turn_id, n.item),
            N::ItemCompleted(n) => self.conversation(&n.thread_id).item_completed(&n.turn_id, n.item),
            N::PatchUpdated(n) => {
                let kind =
                    wire::ItemKind::FileChange { changes: n.changes, status: wire::ItemStatus::InProgress };
                self.conversation(&n.thread_id).item_started(&n.turn_id, wire::Item { id: n.item_id, kind });
            }
            N::PlanUpdated(n) => {
                self.conversation(&n.thread_id).checklist_changed(&n.turn_id, adapt::checklist(&n));
            }
            N::MessageDelta(n) | N::PlanDelta(n) | N::ReasoningDelta(n) | N::ReasoningSummaryDelta(n) => {
                self.conversation(&n.thread_id).prose_grew(ids::item(&n.turn_id, &n.item_id), n.delta);
            }
            N::ReasoningPartAdded(n) if n.summary_index > 0 => {
                self.conversation(&n.thread_id)
                    .prose_grew(ids::item(&n.turn_id, &n.item_id), "\n\n".to_owned());
            }
            N::ReasoningPartAdded(_) => {}
            N::OutputDelta(n) => {
                self.conversation(&n.thread_id).output_grew(ids::item(&n.turn_id, &n.item_id), n.delta);
            }
        }
    }
}
