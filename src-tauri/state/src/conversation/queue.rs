//! The server's durable queue. The server starts each entry itself when the turn before it ends.

use tiller_wire as wire;

use super::{Actions, jobs::Job};
use crate::{
    Done, adapt,
    cursors::Cursors,
    effect::logged,
    model::{Error, Excerpt, Message, QueuedPrompt, Result, TurnStatus},
};

const EXCERPT_BYTES: usize = 300;

#[derive(Default)]
pub(super) struct Queue {
    entries: Vec<Queued>,
    pub known: bool,
    /// Turns were just removed. That lifts the server's pause, though it takes seconds to notice.
    pub held: bool,
    /// Counts the reads, so that only the latest one's answer is taken.
    last_read: u64,
    reading: bool,
}

struct Queued {
    submission_id: String,
    prompt: QueuedPrompt,
    message: Message,
}

impl Queue {
    pub fn contains(&self, prompt_id: &str) -> bool {
        self.get(prompt_id).is_ok()
    }

    fn get(&self, prompt_id: &str) -> Result<&Queued> {
        self.entries.iter().find(|entry| entry.prompt.id == prompt_id).ok_or_else(not_queued)
    }

    pub fn is_being_read(&self) -> bool {
        self.reading
    }

    pub fn add(&mut self, submission: wire::QueuedSubmission) {
        if !self.contains(&submission.client_user_message_id) {
            let message = adapt::message(submission.input);
            let prompt = queued_prompt(submission.client_user_message_id, &message);
            self.entries.push(Queued { submission_id: submission.id, prompt, message });
        }
    }

    pub fn remove(&mut self, prompt_id: &str) {
        self.entries.retain(|entry| entry.prompt.id != prompt_id);
    }
}

pub(super) fn queued_prompt(id: String, message: &Message) -> QueuedPrompt {
    QueuedPrompt {
        id,
        text: Excerpt::start(&message.text, EXCERPT_BYTES),
        attachments: message.attachments.len(),
    }
}

fn not_queued() -> Error {
    Error::Invalid("That message is not in the queue. It may have started.".to_owned())
}

impl Actions<'_> {
    /// Lets a paused queue run.
    pub fn resume_queue(&mut self, done: Done<()>) {
        self.add_job(Job::work(done, |this, done| this.send_queue_start(done)));
    }

    /// Takes a prompt out of the queue.
    pub fn delete_queued_prompt(&mut self, prompt_id: &str, done: Done<()>) {
        self.dequeue(prompt_id, |this, result| this.out.finish(done, result));
    }

    /// All that a queued prompt says.
    pub fn read_queued_prompt(&mut self, prompt_id: &str, done: Done<Message>) {
        self.out.finish(done, self.data.queue.get(prompt_id).map(|entry| entry.message.clone()));
    }

    /// Changes what a queued prompt says.
    pub fn update_queued_prompt(&mut self, prompt_id: &str, message: Message, done: Done<()>) {
        let queued_submission_id = match message.check().and(self.data.queue.get(prompt_id)) {
            Ok(entry) => entry.submission_id.clone(),
            Err(error) => return self.out.finish(done, Err(error)),
        };
        let params = wire::QueueUpdateParams {
            thread_id: self.id(),
            queued_submission_id,
            input: adapt::input(&message),
        };
        let prompt_id = prompt_id.to_owned();
        self.call(params, move |this, result| {
            if let Some(own) = this.data.prompts.iter_mut().find(|own| result.is_ok() && own.id == prompt_id)
            {
                own.message = message.clone();
                this.out.store(this.save(&prompt_id, &message));
            }
            let mut entries = this.data.queue.entries.iter_mut();
            if let Some(entry) = entries.find(|entry| result.is_ok() && entry.prompt.id == prompt_id) {
                (entry.prompt, entry.message) = (queued_prompt(prompt_id, &message), message);
            }
            this.queue_changed(result.map(drop), done);
        });
    }

    /// Puts the queue in a new order, which must name each of its prompts once.
    pub fn reorder_queue(&mut self, prompt_ids: &[String], done: Done<()>) {
        let submission = |id: &String| self.data.queue.get(id).map(|entry| entry.submission_id.clone());
        match prompt_ids.iter().map(submission).collect() {
            Ok(queued_submission_ids) => {
                let params = wire::QueueReorderParams { thread_id: self.id(), queued_submission_ids };
                let order = prompt_ids.to_vec();
                self.call(params, move |this, result| {
                    if result.is_ok() {
                        let place = |entry: &Queued| order.iter().position(|id| *id == entry.prompt.id);
                        this.data.queue.entries.sort_by_key(|entry| place(entry).unwrap_or(usize::MAX));
                    }
                    this.queue_changed(result.map(drop), done);
                });
            }
            Err(error) => self.out.finish(done, Err(error)),
        }
    }

    pub(super) fn dequeue(
        &mut self,
        prompt_id: &str,
        then: impl FnOnce(&mut Actions, Result<()>) + Send + 'static,
    ) {
        let queued_submission_id = match self.data.queue.get(prompt_id) {
            Ok(entry) => entry.submission_id.clone(),
            Err(error) => return then(self, Err(error)),
        };
        let prompt_id = prompt_id.to_owned();
        self.call(
            wire::QueueDeleteParams { thread_id: self.id(), queued_submission_id },
            move |this, result| {
                let result =
                    result.and_then(|response| response.deleted.then_some(()).ok_or_else(not_queued));
                if result.is_ok() {
                    this.data.queue.remove(&prompt_id);
                    this.forget_prompt(&prompt_id);
                }
                then(this, result);
            },
        );
    }

    /// The server announces no change to the queue of a thread that is not resumed.
    fn queue_changed(&mut self, result: Result<()>, done: Done<()>) {
        self.read_queue();
        self.out.finish(done, result);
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

    fn send_queue_start(&mut self, done: Done<()>) {
        let first = self.data.queue.entries.first().map(|entry| entry.submission_id.clone());
        if first.is_none() || self.data.turns.is_busy() {
            return self.finish_job(done, Ok(()));
        }
        let starts_itself = !self.server_paused_queue();
        self.turn_requested();
        self.call(
            wire::QueueStartParams { thread_id: self.id(), queued_submission_id: first },
            move |this, result| {
                this.turn_request_ended(result.as_ref().ok().map(|response| response.turn.id.as_str()));
                // Resuming may have started the queue first, and the news of that can trail the refusal.
                let overtaken = starts_itself && matches!(result, Err(Error::Refused(_)));
                this.finish_job(
                    done,
                    if overtaken || this.data.turns.is_busy() { Ok(()) } else { result.map(drop) },
                );
            },
        );
    }

    /// An interrupt pauses the queue, across restarts too, until the next turn begins.
    fn server_paused_queue(&self) -> bool {
        self.data.queue.held || self.data.transcript.last_turn_status() == Some(TurnStatus::Interrupted)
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
            this.finish_loads();
            this.settle_restored_prompts();
            this.run_jobs();
        });
    }
}
