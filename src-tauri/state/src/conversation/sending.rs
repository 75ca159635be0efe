//! A prompt's way to Codex: into the storage, then by one of three requests.

use tiller_wire as wire;

use super::{
    Actions, ids,
    jobs::Job,
    prompts::{Outgoing, Route, Stage},
};
use crate::{
    Done, StorageJob, adapt,
    effect::nobody,
    model::{Accepted, Activity, Error, Message, Result, StoredPrompt, TurnStatus, Via, Write},
};

impl Actions<'_> {
    /// Sends a prompt. `unique` must never have been used.
    ///
    /// If `stored` gets an error, nothing was kept and `accepted` is not called. After that, a
    /// failure leaves the prompt in the transcript as unconfirmed.
    pub fn send_message(
        &mut self,
        unique: &str,
        message: Message,
        via: Via,
        stored: Done<()>,
        accepted: Done<Accepted>,
    ) {
        if let Err(error) = message.check() {
            return self.out.finish(stored, Err(error));
        }
        let behind_turn = self.must_queue() && !self.data.turns.is_being_stopped();
        let route = match via {
            Via::Replace(_) if self.activity() != Activity::Idle => {
                return self.out.finish(stored, Err(Error::Busy));
            }
            Via::Queue if behind_turn || self.is_sending_directly() => Route::Queue,
            Via::Queue | Via::Replace(_) => Route::Direct,
            Via::Steer | Via::SteerQueued(_) => Route::Steer,
        };
        let (id, stage) = (ids::own_prompt(unique), Stage::Waiting(route));
        self.title_if_untitled(&message.text);
        let write = self.save(&id, &message);
        self.data.prompts.push(Outgoing {
            id: id.clone(),
            message,
            stage: stage.clone(),
            accepted: Some(accepted),
        });
        self.set_stage(&id, stage, "");

        let then = self.later(move |this: &mut Actions, result: Result<()>| match (result, via) {
            (Ok(()), Via::SteerQueued(queued)) => {
                this.dequeue(&queued, |this, result| this.send_if_ready(id, result, stored));
            }
            (Ok(()), Via::Replace(turn_id)) => {
                // Added together, so that if the first fails the prompt does too.
                this.add_jobs([Job::delete_turn(turn_id, nobody()), Job::Send(id)]);
                this.out.finish(stored, Ok(()));
            }
            (result, _) => this.send_if_ready(id, result, stored),
        });
        self.out.storage(StorageJob::Write(write, Box::new(then)));
    }

    /// Codex titles a conversation by what began it, but announces no title.
    pub(super) fn title_if_untitled(&mut self, text: &str) {
        self.catalog.update(self.out, &self.data.id, |summary| {
            if summary.title.is_empty() {
                summary.title = adapt::title(text);
            }
        });
    }

    pub(super) fn save(&self, id: &str, message: &Message) -> Write {
        let folder = self.catalog.table.get(&self.data.id).map(|summary| summary.folder.clone());
        Write::SavePrompt(StoredPrompt {
            id: id.to_owned(),
            conversation_id: self.id(),
            folder: folder.unwrap_or_default(),
            message: message.clone(),
            created_at: self.out.now,
        })
    }

    /// A prompt that follows Stop is meant to run next, and the stop would pause it in the queue.
    /// A steer needs the id of the turn that is starting.
    pub(super) fn must_wait(&self, id: &str) -> bool {
        let turns = &self.data.turns;
        match self.stage(id) {
            Some(Stage::Waiting(Route::Direct)) => turns.is_being_stopped(),
            Some(Stage::Waiting(Route::Steer)) => {
                turns.is_being_stopped() || (turns.is_busy() && turns.active.is_none())
            }
            _ => false,
        }
    }

    pub(super) fn send_prompt(&mut self, id: String) {
        let Some(Outgoing { message, stage: Stage::Waiting(route), .. }) =
            self.data.prompts.iter().find(|p| p.id == id)
        else {
            return self.job_ended();
        };
        let (thread_id, client_user_message_id, input) = (self.id(), id.clone(), adapt::input(message));
        if let Some(turn_id) = self.data.turns.active.clone().filter(|_| *route == Route::Steer) {
            self.set_stage(&id, Stage::Requested(Route::Steer), "");
            let params = wire::SteerParams {
                thread_id,
                client_user_message_id,
                input,
                expected_turn_id: turn_id.clone(),
            };
            self.call(params, move |this, result| this.joined_turn(&id, result.map(|_| turn_id)));
        } else if self.must_queue() {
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
            let client_user_message_id = Some(client_user_message_id);
            let params =
                wire::TurnStartParams { thread_id, client_user_message_id, input, ..Default::default() };
            self.call(params, move |this, result| {
                let turn_id = result.map(|response| response.turn.id);
                this.turn_request_ended(turn_id.as_deref().ok());
                this.joined_turn(&id, turn_id);
            });
        }
    }

    fn send_if_ready(&mut self, id: String, ready: Result<()>, stored: Done<()>) {
        match ready {
            Ok(()) => self.add_job(Job::Send(id)),
            Err(_) => self.forget_prompt(&id),
        }
        self.out.finish(stored, ready);
    }

    fn joined_turn(&mut self, id: &str, turn_id: Result<String>) {
        if let Ok(turn_id) = &turn_id {
            self.set_stage(id, Stage::Started(turn_id.clone()), "");
            // The turn's end, which settles its prompts, may have come first.
            if self.data.transcript.turn(turn_id).is_some_and(|turn| turn.status != TurnStatus::Running) {
                self.doubt_prompts_of(turn_id);
            }
        }
        self.request_ended(id, turn_id.map(|turn_id| Accepted::Started { turn_id }));
    }

    fn request_ended(&mut self, id: &str, result: Result<Accepted>) {
        match result {
            Ok(accepted) => self.tell_sender(id, Ok(accepted)),
            Err(error) => self.prompt_failed(id, error),
        }
        self.job_ended();
    }
}
