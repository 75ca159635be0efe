//! The server's durable queue. The server starts each entry itself when the turn before it ends.

use tiller_wire as wire;

use super::{Actions, jobs::Job};
use crate::{
    Done,
    adapt::{self, Detail},
    cursors::Cursors,
    effect::logged,
    model::{Error, Excerpt, QueuedPrompt, TurnStatus},
};

const EXCERPT_BYTES: usize = 300;

#[derive(Default)]
pub(super) struct Queue {
    entries: Vec<Queued>,
    pub known: bool,
    /// Counts the reads, so that only the latest one's answer is taken.
    last_read: u64,
    reading: bool,
}

struct Queued {
    submission_id: String,
    prompt: QueuedPrompt,
}

impl Queue {
    pub fn contains(&self, prompt_id: &str) -> bool {
        self.entries.iter().any(|entry| entry.prompt.id == prompt_id)
    }

    pub fn is_being_read(&self) -> bool {
        self.reading
    }

    pub fn add(&mut self, submission: wire::QueuedSubmission) {
        if !self.contains(&submission.client_user_message_id) {
            let text = adapt::prompt(submission.input, Detail::Preview).text;
            let prompt = queued_prompt(submission.client_user_message_id, &text);
            self.entries.push(Queued { submission_id: submission.id, prompt });
        }
    }

    pub fn remove(&mut self, prompt_id: &str) {
        self.entries.retain(|entry| entry.prompt.id != prompt_id);
    }
}

pub(super) fn queued_prompt(id: String, text: &str) -> QueuedPrompt {
    QueuedPrompt { id, text: Excerpt::start(text, EXCERPT_BYTES) }
}

impl Actions<'_> {
    /// Lets a paused queue run.
    pub fn resume_queue(&mut self, done: Done<()>) {
        self.add_job(Job::StartQueue(done));
    }

    /// Takes a prompt out of the queue.
    pub fn delete_queued_prompt(&mut self, prompt_id: &str, done: Done<()>) {
        let gone = || Error::Invalid("That message is not in the queue. It may have started.".to_owned());
        let Some(entry) = self.data.queue.entries.iter().find(|entry| entry.prompt.id == prompt_id) else {
            return self.out.finish(done, Err(gone()));
        };
        let params = wire::QueueDeleteParams {
            thread_id: self.id(),
            queued_submission_id: entry.submission_id.clone(),
        };
        let prompt_id = prompt_id.to_owned();
        self.call(params, move |this, result| {
            let result = result.and_then(|response| response.deleted.then_some(()).ok_or_else(gone));
            if result.is_ok() {
                this.data.queue.remove(&prompt_id);
                this.forget_prompt(&prompt_id);
            }
            this.out.finish(done, result);
        });
    }

    pub(crate) fn read_queue(&mut self) {
        self.data.queue.last_read += 1;
        self.data.queue.reading = true;
        self.read_queue_from(self.data.queue.last_read, None, Cursors::default(), Vec::new());
    }

    /// What the server holds, then what is on its way there.
    pub(super) fn queued_prompts(&self) -> Vec<QueuedPrompt> {
        let held = self.data.queue.entries.iter().map(|entry| entry.prompt.clone());
        held.chain(self.prompts_bound_for_queue()).collect()
    }

    pub(super) fn queue_waits_for_user(&self) -> bool {
        let stalled = self.server_paused_queue() || !self.data.jobs.is_resumed();
        stalled && !self.data.queue.entries.is_empty() && !self.data.turns.is_busy()
    }

    pub(super) fn resuming_starts_queue(&self) -> bool {
        !self.data.queue.entries.is_empty() && !self.server_paused_queue()
    }

    /// Starting a turn while another runs, or is about to, would steer that one instead.
    pub(super) fn must_queue(&self) -> bool {
        self.data.turns.is_busy() || self.resuming_starts_queue()
    }

    pub(super) fn send_queue_start(&mut self, done: Done<()>) {
        let first = self.data.queue.entries.first().map(|entry| entry.submission_id.clone());
        if first.is_none() || self.data.turns.is_busy() {
            self.out.finish(done, Ok(()));
            return self.job_ended();
        }
        let starts_itself = !self.server_paused_queue();
        self.turn_requested();
        self.call(
            wire::QueueStartParams { thread_id: self.id(), queued_submission_id: first },
            move |this, result| {
                this.turn_request_ended(result.as_ref().ok().map(|response| response.turn.id.as_str()));
                // Resuming may have started the queue first, and the news of that can trail the refusal.
                let overtaken = starts_itself && matches!(result, Err(Error::Refused(_)));
                this.out.finish(
                    done,
                    if overtaken || this.data.turns.is_busy() { Ok(()) } else { result.map(drop) },
                );
                this.job_ended();
            },
        );
    }

    /// An interrupt pauses the queue, across restarts too, until the next turn begins.
    fn server_paused_queue(&self) -> bool {
        self.data.transcript.last_turn_status() == Some(TurnStatus::Interrupted)
    }

    fn read_queue_from(
        &mut self,
        read: u64,
        cursor: Option<String>,
        mut cursors: Cursors,
        mut found: Vec<wire::QueuedSubmission>,
    ) {
        self.call(wire::QueueListParams { thread_id: self.id(), cursor }, move |this, result| {
            if read != this.data.queue.last_read {
                return;
            }
            if let Some(page) = logged("reading a queue", result) {
                found.extend(page.data);
                if let next @ Some(_) = cursors.follow(page.next_cursor) {
                    return this.read_queue_from(read, next, cursors, found);
                }
                this.data.queue.entries.clear();
                found.into_iter().for_each(|submission| this.prompt_queued(submission));
            }
            this.data.queue.known = true;
            this.data.queue.reading = false;
            this.settle_restored_prompts();
            this.run_jobs();
        });
    }
}
