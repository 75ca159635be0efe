//! A prompt's way to Codex. It is stored before it is sent and stays stored until it is in
//! Codex's history. One whose fate is unknown is shown as such, and never sent again unasked.

use std::collections::BTreeMap;

use tiller_wire as wire;

use super::{Actions, ids, jobs::Job, queue::queued_prompt};
use crate::{
    Done, Machine, StorageJob, adapt,
    effect::logged,
    model::{
        Accepted, Body, Delivery, Entry, Error, EventKind, Mark, Prompt, QueuedPrompt, Result, StoredPrompt,
        Summary, TurnStatus, Write,
    },
};

/// The longest prompt that Codex takes, in characters.
pub const MAX_PROMPT_CHARS: usize = 1 << 20;

pub(super) struct Outgoing {
    id: String,
    text: String,
    stage: Stage,
    accepted: Option<Done<Accepted>>,
}

#[derive(Clone, PartialEq)]
enum Stage {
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
enum Route {
    Direct,
    Queue,
}

impl Actions<'_> {
    /// Sends a prompt, or queues it if a turn is running. `unique` must never have been used.
    ///
    /// If `stored` gets an error, nothing was kept and `accepted` is not called. After that, a
    /// failure leaves the prompt in the transcript as unconfirmed.
    pub fn send_message(&mut self, unique: &str, text: String, stored: Done<()>, accepted: Done<Accepted>) {
        if let Err(error) = check_prompt(&text) {
            return self.out.finish(stored, Err(error));
        }
        let id = ids::own_prompt(unique);
        let behind_turn = self.must_queue() && !self.data.turns.is_being_stopped();
        let route = if behind_turn || self.is_sending_directly() { Route::Queue } else { Route::Direct };
        let stage = Stage::Waiting(route);
        self.data.prompts.push(Outgoing {
            id: id.clone(),
            text: text.clone(),
            stage: stage.clone(),
            accepted: Some(accepted),
        });
        self.set_stage(&id, stage, "");
        self.catalog.update(self.out, &self.data.id, |summary| {
            if summary.title.is_empty() {
                summary.title = adapt::title(&text);
            }
        });

        let folder =
            self.catalog.table.get(&self.data.id).map(|summary| summary.folder.clone()).unwrap_or_default();
        let prompt = StoredPrompt {
            id: id.clone(),
            conversation_id: self.id(),
            folder,
            text,
            created_at: self.out.now,
        };
        let then = self.later(move |this: &mut Actions, result: Result<()>| {
            match result {
                Ok(()) => this.add_job(Job::Send(id)),
                Err(_) => this.forget_prompt(&id),
            }
            this.out.finish(stored, result);
        });
        self.out.storage(StorageJob::Write(Write::SavePrompt(prompt), Box::new(then)));
    }

    /// Drops an unconfirmed prompt.
    pub fn discard_prompt(&mut self, prompt_id: &str, done: Done<()>) {
        if self.stage(prompt_id) != Some(&Stage::Unconfirmed) {
            let error =
                Error::Invalid("Only a message that Codex never confirmed can be discarded.".to_owned());
            return self.out.finish(done, Err(error));
        }
        self.forget_prompt(prompt_id);
        self.out.finish(done, Ok(()));
    }

    pub(super) fn send_prompt(&mut self, id: String) {
        let Some(prompt) =
            self.data.prompts.iter().find(|p| p.id == id && matches!(p.stage, Stage::Waiting(_)))
        else {
            return self.job_ended();
        };
        let (thread_id, client_user_message_id) = (self.id(), id.clone());
        let input = vec![wire::TextInput::Text { text: prompt.text.clone() }];
        if self.must_queue() {
            self.set_stage(&id, Stage::Requested(Route::Queue), "");
            self.call(
                wire::QueueAddParams { thread_id, client_user_message_id, input },
                move |this, result| {
                    let result = result.map(|response| this.prompt_queued(response.queued_submission));
                    this.request_ended(&id, result.map(|()| Accepted::Queued));
                },
            );
        } else {
            self.set_stage(&id, Stage::Requested(Route::Direct), "");
            self.turn_requested();
            self.call(
                wire::TurnStartParams { thread_id, client_user_message_id, input },
                move |this, result| {
                    let turn_id = result.map(|response| response.turn.id);
                    this.turn_request_ended(turn_id.as_deref().ok());
                    if let Ok(turn_id) = &turn_id {
                        this.set_stage(&id, Stage::Started(turn_id.clone()), "");
                        // The turn's end, which settles its prompts, may have come first.
                        if this
                            .data
                            .transcript
                            .turn(turn_id)
                            .is_some_and(|turn| turn.status != TurnStatus::Running)
                        {
                            this.doubt_prompts_of(turn_id);
                        }
                    }
                    this.request_ended(&id, turn_id.map(|turn_id| Accepted::Started { turn_id }));
                },
            );
        }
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

    /// The user pressed Stop before the prompt had left.
    pub(super) fn hold_back_prompts(&mut self) {
        let error = Error::Invalid("It was stopped before it was sent.".to_owned());
        self.fail_prompts(&error, |stage| *stage == Stage::Waiting(Route::Direct));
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

    pub(super) fn settle_restored_prompts(&mut self) {
        let queue = &self.data.queue;
        if !self.data.history.was_tried() || !queue.known || queue.is_being_read() || self.is_reading_latest()
        {
            return;
        }
        for id in self.prompts_at(|stage| *stage == Stage::Restored) {
            if self.is_in_a_turn(&id) {
                self.release(&id);
            } else if self.data.queue.contains(&id) {
                self.set_stage(&id, Stage::Queued, "");
            } else {
                self.set_stage(
                    &id,
                    Stage::Unconfirmed,
                    "It is not among the latest turns that Codex recorded.",
                );
            }
        }
    }

    /// A prompt that follows Stop is meant to run next, and the stop would pause it in the queue.
    pub(super) fn waits_for_stop(&self, id: &str) -> bool {
        self.data.turns.is_being_stopped() && self.stage(id) == Some(&Stage::Waiting(Route::Direct))
    }

    pub(super) fn is_sending_directly(&self) -> bool {
        self.data.prompts.iter().any(|prompt| prompt.stage == Stage::Waiting(Route::Direct))
    }

    pub(super) fn prompts_bound_for_queue(&self) -> impl Iterator<Item = QueuedPrompt> {
        let bound =
            |p: &&Outgoing| matches!(p.stage, Stage::Waiting(Route::Queue) | Stage::Requested(Route::Queue));
        let prompts = self.data.prompts.iter().filter(bound).filter(|prompt| !self.is_in_a_turn(&prompt.id));
        prompts.map(|prompt| queued_prompt(prompt.id.clone(), &prompt.text))
    }

    fn request_ended(&mut self, id: &str, result: Result<Accepted>) {
        match result {
            Ok(accepted) => self.tell_sender(id, Ok(accepted)),
            Err(error) => self.prompt_failed(id, error),
        }
        self.job_ended();
    }

    /// Moves a prompt on, and shows it in the transcript if that is where it now belongs.
    fn set_stage(&mut self, id: &str, stage: Stage, reason: &str) {
        let in_a_turn = self.is_in_a_turn(id);
        let Some(prompt) = self.data.prompts.iter_mut().find(|prompt| prompt.id == id) else { return };
        prompt.stage = stage;
        let table = self.data.transcript.live_mut();
        let delivery = match prompt.stage {
            Stage::Unconfirmed => {
                Delivery::Unconfirmed { prompt_id: id.to_owned(), reason: reason.to_owned() }
            }
            _ if in_a_turn => return,
            Stage::Waiting(Route::Direct) | Stage::Requested(Route::Direct) | Stage::Started(_) => {
                Delivery::Sending
            }
            _ => {
                table.remove(id);
                return;
            }
        };
        let body = Body::Prompt(Prompt { text: prompt.text.clone(), images: Vec::new(), delivery });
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

    fn tell_sender(&mut self, id: &str, result: Result<Accepted>) {
        if let Some(done) = self.data.prompts.iter_mut().find(|p| p.id == id).and_then(|p| p.accepted.take())
        {
            self.out.finish(done, result);
        }
    }

    fn release(&mut self, id: &str) {
        if self.data.prompts.extract_if(.., |prompt| prompt.id == id).count() > 0 {
            self.out.store(Write::ForgetPrompt(id.to_owned()));
        }
    }

    fn prompts_at(&self, which: impl Fn(&Stage) -> bool) -> Vec<String> {
        self.data
            .prompts
            .iter()
            .filter(|prompt| which(&prompt.stage))
            .map(|prompt| prompt.id.clone())
            .collect()
    }

    fn stage(&self, id: &str) -> Option<&Stage> {
        self.data.prompts.iter().find(|prompt| prompt.id == id).map(|prompt| &prompt.stage)
    }

    fn is_in_a_turn(&self, id: &str) -> bool {
        self.data.transcript.get(id).is_some_and(|entry| entry.turn_id.is_some())
    }
}

/// Whether Codex would take this text as a prompt.
pub fn check_prompt(text: &str) -> Result<()> {
    let length = text.chars().count();
    if text.trim().is_empty() {
        Err(Error::Invalid("The message is empty.".to_owned()))
    } else if length > MAX_PROMPT_CHARS {
        Err(Error::Invalid(format!(
            "The message has {length} characters, and Codex takes at most {MAX_PROMPT_CHARS}. \
             Save it as a file and name the file instead."
        )))
    } else {
        Ok(())
    }
}

impl Machine {
    /// Takes back the prompts that an earlier run stored and never saw confirmed.
    pub(crate) fn restore_prompts(&mut self) {
        self.out.storage(StorageJob::Prompts(Box::new(|machine, result| {
            let mut firsts = BTreeMap::new();
            for prompt in logged("reading unsent prompts", result).unwrap_or_default() {
                let mut conversation = machine.conversation(&prompt.conversation_id);
                if conversation.stage(&prompt.id).is_none() {
                    let (id, text) = (prompt.id.clone(), prompt.text.clone());
                    conversation.data.prompts.push(Outgoing {
                        id,
                        text,
                        stage: Stage::Restored,
                        accepted: None,
                    });
                    conversation.settle_restored_prompts();
                    firsts.entry(prompt.conversation_id.clone()).or_insert(prompt);
                }
            }
            firsts.into_values().for_each(|prompt| machine.list_if_unrecorded(prompt));
        })));
    }

    /// Codex lists no conversation whose first prompt it lost, and the prompt must stay in reach.
    fn list_if_unrecorded(&mut self, prompt: StoredPrompt) {
        self.out.call(
            wire::ThreadReadParams { thread_id: prompt.conversation_id.clone() },
            move |machine, result| {
                let recorded = result.is_ok_and(|response| !response.thread.preview.is_empty());
                if !recorded && machine.catalog.table.get(&prompt.conversation_id).is_none() {
                    let summary = Summary {
                        id: prompt.conversation_id,
                        title: adapt::title(&prompt.text),
                        folder: prompt.folder,
                        updated_at: prompt.created_at,
                        mark: Mark::Failed,
                        unread: false,
                    };
                    machine.catalog.announce(&mut machine.out, summary);
                }
            },
        );
    }
}
