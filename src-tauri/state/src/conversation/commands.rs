//! What can be done to a conversation besides talking: turns without a prompt, removing turns,
//! and letting the thread go.

use tiller_wire as wire;

use super::{Actions, jobs::Job};
use crate::{
    Done, SLOW, adapt,
    model::{Activity, BackgroundCommand, Error, ReviewTarget, TurnStatus, Write},
};

impl Actions<'_> {
    /// Has the agent go on with a turn that was cut short, with no new prompt.
    pub fn continue_interrupted_turn(&mut self, done: Done<()>) {
        if !self.data.jobs.is_resumed() && self.pursues_goal() {
            // Resuming starts the goal's next turn, and a second request would collide with it.
            return self.add_job(Job::work(done, |this, done| {
                this.finish_job(done, Ok(()));
            }));
        }
        self.add_job(Job::when_idle(done, |this, done| {
            if !this.can_continue() {
                this.refuse(done, "The latest turn was not cut short, so there is nothing to continue.");
                return this.job_ended();
            }
            this.start_turn(wire::TurnStartParams { thread_id: this.id(), ..Default::default() }, done);
        }));
    }

    /// Starts a turn in which a reviewer looks at some changes.
    pub fn start_review(&mut self, target: ReviewTarget, done: Done<()>) {
        let params = wire::ReviewParams { thread_id: self.id(), target: adapt::review_target(target) };
        self.add_job(Job::when_idle(done, |this, done| this.start_turn(params, done)));
    }

    /// Starts a turn that summarises the history, to make room.
    pub fn compact(&mut self, done: Done<()>) {
        self.add_job(Job::when_idle(done, |this, done| {
            // The reply names no turn, and a prompt that came before its start would steer it.
            this.turn_requested();
            this.call(wire::CompactParams { thread_id: this.id() }, |this, result| {
                this.nameless_turn_request_ended(result.is_ok());
                this.finish_job(done, result.map(drop));
            });
        }));
    }

    /// Removes a turn and all later ones. Files stay as they are.
    pub fn delete_turn(&mut self, turn_id: String, done: Done<()>) {
        self.add_job(Job::delete_turn(turn_id, done));
    }

    /// Lets the thread go, with its writer lock and its MCP servers. Unless it is being viewed, its
    /// entries go too. Refused while anything runs or waits in it.
    pub fn forget(&mut self, done: Done<()>) {
        if self.is_in_use() {
            return self.out.finish(done, Err(Error::Busy));
        }
        if !self.data.jobs.is_resumed() {
            self.drop_history();
            return self.out.finish(done, Ok(()));
        }
        if self.data.transcript.last_turn_status().is_none() {
            return self.refuse(done, "Codex has not recorded this conversation yet, so it would be lost.");
        }
        self.add_job(Job::work(done, |this, done| {
            this.call(wire::UnsubscribeParams { thread_id: this.id() }, |this, result| {
                if result.is_ok() {
                    this.no_longer_resumed();
                    this.data.queue.held = false;
                    this.drop_history();
                }
                this.finish_job(done, result.map(drop));
            });
        }));
    }

    /// The conversation was archived or deleted, which unloads it.
    pub(crate) fn removed(&mut self, deleted: bool) {
        self.unloaded();
        self.drop_history();
        if deleted {
            self.drop_prompts();
            self.out.store(Write::ForgetConversation(self.id()));
        }
    }

    pub(super) fn can_continue(&self) -> bool {
        let last = self.data.transcript.last_turn_status();
        self.activity() == Activity::Idle
            && matches!(last, Some(TurnStatus::Interrupted | TurnStatus::Unfinished))
    }

    pub(super) fn background_commands(&self) -> Vec<BackgroundCommand> {
        let outlived =
            self.data.commands.values().filter(|(_, turn)| Some(turn) != self.data.turns.active.as_ref());
        outlived.map(|(command, _)| command.clone()).collect()
    }

    /// The queue that an interrupt paused would now start by itself, but not in an unloaded thread.
    fn turns_removed(&mut self, done: Done<()>) {
        // The prompt of an edit follows, and goes ahead of the queue.
        self.data.queue.held = self.data.jobs.has_waiting();
        // Unloading would end any command that is still running.
        if self.resuming_starts_queue() && self.data.commands.is_empty() {
            return self.call(wire::UnsubscribeParams { thread_id: self.id() }, |this, result| {
                if result.is_ok() {
                    this.no_longer_resumed();
                }
                this.finish_job(done, Ok(()));
            });
        }
        self.finish_job(done, Ok(()));
    }

    fn is_in_use(&self) -> bool {
        self.activity() != Activity::Idle
            || self.data.jobs.has_work()
            || !self.data.questions.is_empty()
            || !self.data.commands.is_empty()
            || (self.data.jobs.is_resumed() && self.resuming_starts_queue())
    }

    fn start_turn<R: wire::Request<Response = wire::TurnResponse> + 'static>(
        &mut self,
        params: R,
        done: Done<()>,
    ) {
        self.turn_requested();
        self.call(params, |this, result| {
            this.turn_request_ended(result.as_ref().ok().map(|response| response.turn.id.as_str()));
            this.finish_job(done, result.map(drop));
        });
    }
}

impl Job {
    pub fn delete_turn(turn_id: String, done: Done<()>) -> Self {
        Self::when_idle(done, |this, done| {
            let params = wire::RevertParams { thread_id: this.id(), before_turn_id: turn_id.clone() };
            let then = this.later(move |this: &mut Actions, result| match result {
                Ok(wire::Done {}) => {
                    this.data.queue.held = true;
                    this.forget_streams_from(&turn_id);
                    this.withdraw_questions(|_| true);
                    this.reread(|this| this.turns_removed(done));
                }
                Err(error) => this.job_failed(done, error),
            });
            this.out.call_within(Some(SLOW), params, then);
        })
    }
}
