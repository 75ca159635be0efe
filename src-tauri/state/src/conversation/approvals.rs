//! Approvals. They are state, so whoever subscribes later still sees them.

use serde_json::Value;
use tiller_wire as wire;

use super::Actions;
use crate::{
    Done, Effect,
    adapt::Asked,
    model::{Approval, Choice, EventKind},
};

pub(super) struct Pending {
    pub approval: Approval,
    pub request_id: wire::RequestId,
    pub turn_id: String,
    /// What to send for each of the approval's choices.
    answers: Vec<Value>,
}

impl Actions<'_> {
    /// Answers an approval with one of its choices.
    pub fn resolve_approval(&mut self, approval_id: &str, choice: &Choice, done: Done<()>) {
        let pending = &mut self.data.approvals;
        let Some(at) = pending.iter().position(|pending| pending.approval.id == approval_id) else {
            return self.refuse(done, "That approval is no longer pending.");
        };
        let Some(chosen) = pending[at].approval.choices.iter().position(|offered| offered == choice) else {
            return self.refuse(done, "Codex does not offer that choice for this approval.");
        };
        let Pending { approval, request_id, mut answers, .. } = pending.remove(at);
        self.out.effects.push(Effect::Respond(request_id, Ok(answers.swap_remove(chosen))));
        self.emit(EventKind::ApprovalResolved { approval_id: approval.id });
        self.out.finish(done, Ok(()));
    }

    pub(crate) fn approval_requested(&mut self, request_id: wire::RequestId, asked: Asked) {
        // Resuming a loaded thread repeats its pending requests.
        if self.data.approvals.iter().any(|pending| pending.request_id == request_id) {
            return;
        }
        let Asked { mut approval, answers, turn_id } = asked;
        approval.id = self.next_request_id();
        self.emit(EventKind::ApprovalRequested { approval_id: approval.id.clone() });
        self.data.approvals.push(Pending { approval, request_id, turn_id, answers });
    }

    pub(super) fn withdraw_approvals(&mut self, which: impl Fn(&Pending) -> bool) {
        for pending in self.data.approvals.extract_if(.., |pending| which(pending)).collect::<Vec<_>>() {
            // Codex reports no end for a step that was stopped while it waited.
            self.abandon_steps(|entry| Some(&entry.id) == pending.approval.entry_id.as_ref());
            self.emit(EventKind::ApprovalResolved { approval_id: pending.approval.id });
        }
    }
}
