//! Approvals. They are state, so whoever subscribes later still sees them.

use serde_json::Value;
use tiller_wire::{self as wire, ServerRequest};

use super::{Actions, ids};
use crate::{
    Done, Effect, adapt,
    model::{Approval, Choice, Error, EventKind},
};

#[derive(Default)]
pub(super) struct Approvals {
    pending: Vec<Pending>,
    /// The server's ids start again with every server, so approvals get their own.
    last_number: u64,
}

struct Pending {
    approval: Approval,
    request_id: wire::RequestId,
    turn_id: String,
    /// What to send for each of the approval's choices.
    answers: Vec<Value>,
}

impl Approvals {
    pub fn any(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn pending(&self) -> Vec<Approval> {
        self.pending.iter().map(|pending| pending.approval.clone()).collect()
    }
}

impl Actions<'_> {
    /// Answers an approval with one of its choices.
    pub fn resolve_approval(&mut self, approval_id: &str, choice: &Choice, done: Done<()>) {
        let pending = &mut self.data.approvals.pending;
        let refuse = |sentence: &str| Err(Error::Invalid(sentence.to_owned()));
        let Some(at) = pending.iter().position(|pending| pending.approval.id == approval_id) else {
            return self.out.finish(done, refuse("That approval is no longer pending."));
        };
        let Some(chosen) = pending[at].approval.choices.iter().position(|offered| offered == choice) else {
            return self.out.finish(done, refuse("Codex does not offer that choice for this approval."));
        };
        let Pending { approval, request_id, mut answers, .. } = pending.remove(at);
        self.out.effects.push(Effect::Respond(request_id, Ok(answers.swap_remove(chosen))));
        self.emit(EventKind::ApprovalResolved { approval_id: approval.id });
        self.out.finish(done, Ok(()));
    }

    pub(crate) fn approval_requested(&mut self, request_id: wire::RequestId, request: ServerRequest) {
        let approvals = &mut self.data.approvals;
        // Resuming a loaded thread repeats its pending requests.
        if approvals.pending.iter().any(|pending| pending.request_id == request_id) {
            return;
        }
        let (turn_id, item_id) = match &request {
            // Input is for a command that already runs, and that goes on without it.
            ServerRequest::CommandApproval(r) if r.kind == Some(wire::CommandApprovalKind::WriteStdin) => {
                (r.turn_id.clone(), None)
            }
            ServerRequest::CommandApproval(r) => (r.turn_id.clone(), Some(&r.item_id)),
            ServerRequest::FileChangeApproval(r) => (r.turn_id.clone(), Some(&r.item_id)),
            ServerRequest::PermissionsApproval(r) => (r.turn_id.clone(), None),
        };
        let entry_id = item_id.map(|item_id| ids::item(&turn_id, item_id));
        approvals.last_number += 1;
        let approval_id = format!("{}#{}", self.data.id, approvals.last_number);
        let (approval, answers) = adapt::approval(approval_id.clone(), entry_id, request);
        approvals.pending.push(Pending { approval, request_id, turn_id, answers });
        self.emit(EventKind::ApprovalRequested { approval_id });
    }

    pub(crate) fn approval_withdrawn(&mut self, request_id: &wire::RequestId) {
        self.withdraw(|pending| pending.request_id == *request_id);
    }

    pub(super) fn withdraw_approvals(&mut self, of_turn: impl Fn(&str) -> bool) {
        self.withdraw(|pending| of_turn(&pending.turn_id));
    }

    fn withdraw(&mut self, which: impl Fn(&Pending) -> bool) {
        for pending in
            self.data.approvals.pending.extract_if(.., |pending| which(pending)).collect::<Vec<_>>()
        {
            // Codex reports no end for a step that was stopped while it waited.
            self.abandon_steps(|entry| Some(&entry.id) == pending.approval.entry_id.as_ref());
            self.emit(EventKind::ApprovalResolved { approval_id: pending.approval.id });
        }
    }
}
