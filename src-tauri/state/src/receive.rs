//! Routes what the server sends unasked.

use tiller_wire::{self as wire, Notification as N, ServerRequest};

use crate::{
    Actions, Effect, Machine,
    account::FEATURES,
    adapt,
    conversation::ids,
    effect::nobody,
    model::{ContextUsage, EventKind, Mark, Warning},
};

/// A server that warns without end must not grow the status.
const MAX_WARNINGS: usize = 20;

impl Machine {
    /// Takes a notification, whose parameters are JSON.
    pub fn notified(&mut self, method: &str, params: &str) {
        let notification = N::decode(method, params).unwrap_or_else(|error| {
            tracing::warn!(method, kind = ?error.classify(), "a notification has an unknown form");
            None
        });
        match (self.generations.hidden_thread(params), notification) {
            (Some(thread_id), Some(notification)) => self.notified_in_hiding(&thread_id, notification),
            (Some(_), None) => {}
            (None, Some(notification)) => self.route(notification),
            (None, None) => {
                let kind =
                    EventKind::UnknownNotification { method: method.to_owned(), params: params.into() };
                self.out.events.push((None, kind));
            }
        }
    }

    /// Takes a request of the server's. One that Tiller cannot put to the user is refused, so
    /// that the turn does not wait for ever.
    pub fn requested(&mut self, id: wire::RequestId, method: &str, params: &str) {
        let request = ServerRequest::decode(method, params).ok().flatten();
        let Some(request) = request.filter(|_| self.generations.hidden_thread(params).is_none()) else {
            tracing::warn!(method, "refused a request of Codex's");
            let refusal = format!("this client cannot handle {method}");
            return self.out.effects.push(Effect::Respond(id, Err(refusal)));
        };
        match request {
            ServerRequest::ToolCall(call) => self.out.effects.push(Effect::CallTool(id, call)),
            ServerRequest::CommandApproval(r) => {
                self.asker(&r.thread_id).approval_requested(id, adapt::command_approval(r))
            }
            ServerRequest::FileChangeApproval(r) => {
                self.asker(&r.thread_id).approval_requested(id, adapt::edit_approval(r))
            }
            ServerRequest::PermissionsApproval(r) => {
                self.asker(&r.thread_id).approval_requested(id, adapt::permissions_approval(r));
            }
            ServerRequest::UserInput(r) => self.asker(&r.thread_id).agent_asked(id, r),
            ServerRequest::Elicitation(r) => match adapt::tool_approval(&r) {
                Some(asked) => self.asker(&r.thread_id).approval_requested(id, asked),
                None => self.asker(&r.thread_id).server_asked(id, r),
            },
        }
    }

    /// The user must be able to reach whatever waits for them.
    fn asker(&mut self, thread_id: &str) -> Actions<'_> {
        self.list_if_missing(thread_id);
        self.conversation(thread_id)
    }

    fn list_if_missing(&mut self, thread_id: &str) {
        if self.catalog.table.get(thread_id).is_none() {
            self.relist(thread_id, nobody());
        }
    }

    fn warned(&mut self, warning: Warning) {
        self.update_status(|status| {
            if !status.warnings.contains(&warning) && status.warnings.len() < MAX_WARNINGS {
                status.warnings.push(warning);
            }
        });
    }

    fn route(&mut self, notification: N) {
        match notification {
            N::LoginCompleted(outcome) => self.login_completed(outcome),
            N::AccountUpdated(_) => self.account_changed(),

            N::SkillsChanged(_) => self.out.events.push((None, EventKind::SkillsChanged)),
            N::McpLoginCompleted(n) => {
                self.out.events.push((None, EventKind::McpLoginCompleted { server: n.name, error: n.error }));
            }
            N::ConfigWarning(n) | N::Deprecation(n) => {
                self.warned(Warning { summary: n.summary, details: n.details })
            }
            // That one is Tiller's doing, not the user's.
            N::Warning(n) if FEATURES.iter().any(|name| n.message.contains(&format!("enabled: {name}."))) => {
            }
            N::Warning(n) => self.warned(Warning { summary: n.message, details: None }),

            // Whoever started it lists it, and a thread of another client's is listed once it runs.
            N::ThreadStarted(_) => {}
            N::ThreadArchived(n) => self.unlist(&n.thread_id, false, nobody()),
            N::ThreadDeleted(n) => self.unlist(&n.thread_id, true, nobody()),
            N::ThreadUnarchived(n) | N::SectionChanged(n) => self.relist(&n.thread_id, nobody()),
            N::ThreadReverted(n) => self.conversation(&n.thread_id).reread(|_| {}),
            N::GoalUpdated(n) => self.conversation(&n.thread_id).goal_changed(Some(n.goal)),
            N::GoalCleared(n) => self.conversation(&n.thread_id).goal_changed(None),
            N::UsageUpdated(wire::UsageUpdated { thread_id, token_usage: usage }) => {
                let context =
                    ContextUsage { used: usage.last.total_tokens, size: usage.model_context_window };
                self.conversation(&thread_id).context_changed(context);
            }
            N::ThreadRenamed(n) => match n.thread_name {
                Some(name) => {
                    self.catalog.update(&mut self.out, &n.thread_id, |s| s.title = adapt::title(&name))
                }
                None => self.relist(&n.thread_id, nobody()),
            },
            N::ReadStateChanged(n) => self.catalog.set_read_state(&mut self.out, &n.thread_id, n.read_state),
            N::StatusChanged(n) => {
                self.catalog.update(&mut self.out, &n.thread_id, |s| s.mark = adapt::mark(&n.status, s.mark));
                let busy = matches!(adapt::mark(&n.status, Mark::Idle), Mark::Running | Mark::Waiting);
                self.conversation(&n.thread_id).readiness_changed(busy);
            }
            N::ThreadClosed(n) => self.conversation(&n.thread_id).unloaded(),
            N::SettingsUpdated(n) => self.conversation(&n.thread_id).settings_changed(n.thread_settings),
            N::QueueChanged(n) => self.conversation(&n.thread_id).read_queue(),
            N::RequestResolved(n) => self.conversation(&n.thread_id).request_withdrawn(&n.request_id),

            N::TurnStarted(n) => self.conversation(&n.thread_id).turn_started(&n.turn),
            N::TurnCompleted(n) => self.conversation(&n.thread_id).turn_completed(&n.turn),
            N::TurnError(n) => self.conversation(&n.thread_id).turn_error(&n.turn_id, &n.error, n.will_retry),

            N::ItemStarted(n) => self.conversation(&n.thread_id).item_started(&n.turn_id, n.item),
            N::ItemCompleted(n) => {
                // A thread that Codex began, such as a sub-agent's, has a title from its first prompt on.
                if matches!(n.item.kind, wire::ItemKind::UserMessage { .. }) {
                    self.list_if_missing(&n.thread_id);
                }
                self.conversation(&n.thread_id).item_completed(&n.turn_id, n.item);
            }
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
