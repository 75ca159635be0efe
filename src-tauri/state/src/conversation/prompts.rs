//! The prompts that Codex has not recorded yet. Each is stored before it is sent and stays stored until it is in
//! Codex's history. One whose fate is unknown is shown as such, and never sent again unasked.

use tiller_wire as wire;

use super::{Actions, queue::queued_prompt};
use crate::{
    Done,
    adapt::{self, Detail},
    model::{Accepted, Body, Delivery, Entry, Error, EventKind, Message, QueuedPrompt, Result, Write},
};

pub(super) struct Outgoing {
    pub id: String,
    pub message: Message,
    pub stage: Stage,
    pub accepted: Option<Done<Accepted>>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Stage {
    /// Being stored, or waiting for the jobs before it. The route is a forecast.
    Waiting(Route),
    Requested(Route),
    /// Codex began this turn for it.
    Started(String),
    Queued,
    /// Found in the storage, and not yet compared with the history and the queue.
    Restored,
    Unconfirmed,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    Direct,
    Queue,
    Steer,
}

impl Actions<'_> {
    /// Drops an unconfirmed prompt.
    pub fn discard_prompt(&mut self, prompt_id: &str, done: Done<()>) {
        if self.stage(prompt_id) != Some(&Stage::Unconfirmed) {
            return self.refuse(done, "Only a message that Codex never confirmed can be discarded.");
        }
        self.forget_prompt(prompt_id);
        self.out.finish(done, Ok(()));
    }

    pub(super) fn prompt_queued(&mut self, submission: wire::QueuedSubmission) {
        let id = submission.client_user_message_id.clone();
        // The answer may be older than the news that the prompt has begun to run.
        if !self.is_in_a_turn(&id) {
            self.set_stage(&id, Stage::Queued, "");
            self.data.queue.add(submission);
        }
    }

    pub(super) fn prompt_failed(&mut self, id: &str, error: Error) {
        self.set_stage(id, Stage::Unconfirmed, &error.to_string());
        self.tell_sender(id, Err(error));
    }

    /// Codex has this entry in its history.
    pub(super) fn confirm_prompt(&mut self, entry: &Entry) {
        if self.stage(&entry.id).is_none() {
            return;
        }
        if let Some(turn_id) = entry.turn_id.clone() {
            self.tell_sender(&entry.id, Ok(Accepted::Started { turn_id }));
        }
        self.release(&entry.id);
    }

    pub(super) fn forget_prompt(&mut self, id: &str) {
        if !self.is_in_a_turn(id) {
            self.data.transcript.live_mut().remove(id);
        }
        self.release(id);
    }

    pub(super) fn drop_prompts(&mut self) {
        for id in self.prompts_at(|_| true) {
            self.tell_sender(&id, Err(Error::Invalid("The conversation was deleted.".to_owned())));
            self.forget_prompt(&id);
        }
    }

    /// The user pressed Stop before the prompt had left.
    pub(super) fn hold_back_prompts(&mut self) {
        let error = Error::Invalid("It was stopped before it was sent.".to_owned());
        self.fail_prompts(&error, |stage| matches!(stage, Stage::Waiting(Route::Direct | Route::Steer)));
    }

    /// A turn that is stopped or fails at once can end without having recorded its prompt.
    pub(super) fn doubt_prompts_of(&mut self, turn_id: &str) {
        let error = Error::Invalid("The turn ended before Codex recorded it.".to_owned());
        self.fail_prompts(&error, |stage| matches!(stage, Stage::Started(turn) if turn == turn_id));
    }

    pub(super) fn doubt_sent_prompts(&mut self) {
        let error = Error::Invalid("Codex stopped before it had recorded it.".to_owned());
        self.fail_prompts(&error, |stage| matches!(stage, Stage::Started(_)));
        // The next read of the history and the queue says what became of these.
        for prompt in self.data.prompts.iter_mut().filter(|prompt| prompt.stage == Stage::Queued) {
            prompt.stage = Stage::Restored;
        }
    }

    pub(super) fn is_sending_directly(&self) -> bool {
        self.data.prompts.iter().any(|prompt| prompt.stage == Stage::Waiting(Route::Direct))
    }

    pub(super) fn prompts_bound_for_queue(&self) -> impl Iterator<Item = QueuedPrompt> {
        let bound =
            |p: &&Outgoing| matches!(p.stage, Stage::Waiting(Route::Queue) | Stage::Requested(Route::Queue));
        let prompts = self.data.prompts.iter().filter(bound).filter(|prompt| !self.is_in_a_turn(&prompt.id));
        prompts.map(|prompt| queued_prompt(prompt.id.clone(), &prompt.message))
    }

    /// Moves a prompt on, and shows it in the transcript if that is where it now belongs.
    pub(super) fn set_stage(&mut self, id: &str, stage: Stage, reason: &str) {
        let in_a_turn = self.is_in_a_turn(id);
        let Some(prompt) = self.data.prompts.iter_mut().find(|prompt| prompt.id == id) else { return };
        prompt.stage = stage;
        let table = self.data.transcript.live_mut();
        let delivery = match prompt.stage {
            Stage::Unconfirmed => {
                Delivery::Unconfirmed { prompt_id: id.to_owned(), reason: reason.to_owned() }
            }
            _ if in_a_turn => return,
            Stage::Waiting(Route::Direct | Route::Steer)
            | Stage::Requested(Route::Direct | Route::Steer)
            | Stage::Started(_) => Delivery::Sending,
            _ => {
                table.remove(id);
                return;
            }
        };
        let body = Body::Prompt(adapt::prompt(prompt.message.clone(), delivery, Detail::Whole));
        let entry = Entry { id: id.to_owned(), turn_id: None, item_id: None, body };
        if table.get(id).is_none() {
            table.push(entry);
            self.emit(EventKind::MessageAppended { entry_id: id.to_owned() });
        } else if table.set(entry) {
            self.emit(EventKind::MessageUpdated { entry_id: id.to_owned() });
        }
    }

    fn fail_prompts(&mut self, error: &Error, which: impl Fn(&Stage) -> bool) {
        self.prompts_at(which).iter().for_each(|id| self.prompt_failed(id, error.clone()));
    }

    pub(super) fn tell_sender(&mut self, id: &str, result: Result<Accepted>) {
        if let Some(done) = self.data.prompts.iter_mut().find(|p| p.id == id).and_then(|p| p.accepted.take())
        {
            self.out.finish(done, result);
        }
    }

    pub(super) fn release(&mut self, id: &str) {
        if self.data.prompts.extract_if(.., |prompt| prompt.id == id).count() > 0 {
            self.out.store(Write::ForgetPrompt(id.to_owned()));
        }
    }

    pub(super) fn prompts_at(&self, which: impl Fn(&Stage) -> bool) -> Vec<String> {
        self.data
            .prompts
            .iter()
            .filter(|prompt| which(&prompt.stage))
            .map(|prompt| prompt.id.clone())
            .collect()
    }

    pub(super) fn stage(&self, id: &str) -> Option<&Stage> {
        self.data.prompts.iter().find(|prompt| prompt.id == id).map(|prompt| &prompt.stage)
    }

    pub(super) fn is_in_a_turn(&self, id: &str) -> bool {
        self.data.transcript.get(id).is_some_and(|entry| entry.turn_id.is_some())
    }
}
