//! What needs the thread to be resumed. Jobs run one at a time and in order, so a prompt never
//! overtakes the one before it or the change of access that the user made for it.

use std::{collections::VecDeque, mem, time::Duration};

use tiller_wire as wire;

use super::Actions;
use crate::{
    Done, Effect, SLOW, adapt,
    effect::nobody,
    model::{Access, Error, Result, Settings},
};

/// A thread that was just let go cannot be resumed until it has closed, with its MCP servers.
const CLOSING_PAUSE: Duration = Duration::from_millis(100);
const CLOSING_RETRIES: u32 = 150;

#[derive(Default)]
pub(super) struct Jobs {
    waiting: VecDeque<Job>,
    running: bool,
    resumed: bool,
}

/// It must end with [`Actions::job_ended`].
type Work = Box<dyn FnOnce(&mut Actions, Done<()>) + Send>;

pub(super) enum Job {
    /// Gets ready for work. It is no reason to resume a thread that would then start by itself.
    Setup(Work, Done<()>),
    Work(Work, Done<()>),
    /// Must not meet a turn, not even one that resuming would start. If it does, the jobs behind it
    /// fail with it.
    WhenIdle(Work, Done<()>),
    /// Sends the prompt with this id.
    Send(String),
}

impl Job {
    pub fn work(done: Done<()>, work: impl FnOnce(&mut Actions, Done<()>) + Send + 'static) -> Self {
        Self::Work(Box::new(work), done)
    }

    pub fn when_idle(done: Done<()>, work: impl FnOnce(&mut Actions, Done<()>) + Send + 'static) -> Self {
        Self::WhenIdle(Box::new(work), done)
    }
}

impl Jobs {
    pub fn is_resumed(&self) -> bool {
        self.resumed
    }

    pub fn has_work(&self) -> bool {
        self.running || self.has_waiting()
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }
}

impl Actions<'_> {
    /// Resumes the thread ahead of a prompt, unless that would start a queue or a goal.
    pub fn prepare(&mut self, done: Done<()>) {
        let work = |this: &mut Actions, done| {
            this.finish_job(done, Ok(()));
        };
        self.add_job(Job::Setup(Box::new(work), done));
    }

    /// Changes the settings for the turns to come.
    pub fn update_settings(&mut self, mut change: Settings, done: Done<()>) {
        change.access.take_if(|access| *access == Access::Custom);
        if change == Settings::default() {
            return self.out.finish(done, Ok(()));
        }
        self.add_job(Job::Setup(Box::new(|this, done| this.send_settings(change, done)), done));
    }

    /// The thread was just made, so it has no queue and nothing to resume.
    pub(crate) fn created(&mut self, loaded: wire::LoadedThread, is_empty: bool) {
        if is_empty {
            self.data.history.begin_empty();
        }
        self.data.queue.known = true;
        self.resumed(loaded);
    }

    pub(crate) fn settings_changed(&mut self, settings: wire::ThreadSettings) {
        self.data.settings = adapt::settings(settings);
    }

    /// Another client may now change its access, which only resuming tells.
    pub(super) fn no_longer_resumed(&mut self) {
        self.data.jobs.resumed = false;
        (self.data.settings.access, self.data.settings.approval) = (None, None);
    }

    pub(super) fn add_job(&mut self, job: Job) {
        self.add_jobs([job]);
    }

    pub(super) fn add_jobs(&mut self, jobs: impl IntoIterator<Item = Job>) {
        self.data.jobs.waiting.extend(jobs);
        // Another client may have added turns or queued prompts since they were last read.
        if !self.data.jobs.running {
            self.load(nobody());
        }
        self.run_jobs();
    }

    pub(super) fn job_ended(&mut self) {
        self.data.jobs.running = false;
        self.run_jobs();
    }

    /// Ends a job, and tells its caller how.
    pub(super) fn finish_job(&mut self, done: Done<()>, result: Result<()>) {
        self.out.finish(done, result);
        self.job_ended();
    }

    /// Ends a job on which those behind it may depend.
    pub(super) fn job_failed(&mut self, done: Done<()>, error: Error) {
        self.fail_jobs(&error);
        self.finish_job(done, Err(error));
    }

    pub(super) fn call_as_job<R: wire::Request + 'static>(&mut self, params: R, done: Done<()>) {
        self.call(params, |this, result| {
            this.finish_job(done, result.map(drop));
        });
    }

    pub(super) fn run_jobs(&mut self) {
        if self.data.jobs.running {
            return;
        }
        if !self.data.jobs.resumed {
            return self.resume_for_jobs();
        }
        if self.is_reading_latest()
            || matches!(self.data.jobs.waiting.front(), Some(Job::Send(id)) if self.must_wait(id))
        {
            return;
        }
        let Some(job) = self.data.jobs.waiting.pop_front() else { return };
        self.data.jobs.running = true;
        match job {
            Job::WhenIdle(_, done) if self.data.turns.is_busy() => self.job_failed(done, Error::Busy),
            Job::Setup(work, done) | Job::Work(work, done) | Job::WhenIdle(work, done) => work(self, done),
            Job::Send(prompt_id) => self.send_prompt(prompt_id),
        }
    }

    fn resume_for_jobs(&mut self) {
        if self.is_reading_latest() || self.is_reading_queue_or_goal() || self.data.jobs.waiting.is_empty() {
            return;
        }
        let first_work = self.data.jobs.waiting.iter().find(|job| !matches!(job, Job::Setup(..)));
        if matches!(first_work, None | Some(Job::WhenIdle(..)))
            && let Some(sentence) = self.what_resuming_would_start()
        {
            return self.fail_jobs(&Error::Invalid(sentence.to_owned()));
        }
        self.data.jobs.running = true;
        let folder = self.catalog.table.get(&self.data.id).map(|summary| summary.folder.clone());
        let then = self.later(|this: &mut Actions, setup: Result<_>| match setup {
            Ok(setup) => this.resume(setup, CLOSING_RETRIES),
            Err(error) => this.job_failed(nobody(), error),
        });
        self.out.effects.push(Effect::Configure(self.id(), folder, Box::new(then)));
    }

    fn what_resuming_would_start(&self) -> Option<&'static str> {
        if self.resuming_starts_queue() {
            return Some("Queued messages are waiting here. Send or remove them first.");
        }
        self.pursues_goal().then_some(
            "A goal is waiting here. Continue it, with the access that it last had, or clear it first.",
        )
    }

    fn resume(&mut self, setup: wire::ThreadSetup, retries: u32) {
        let again = setup.clone();
        let then = self.later(move |this: &mut Actions, result: Result<wire::LoadedThread>| match result {
            Ok(loaded) => {
                let is_busy = matches!(loaded.thread.status, wire::ThreadStatus::Active { .. });
                this.resumed(loaded);
                this.join_running_turn(is_busy);
                this.job_ended();
            }
            Err(Error::Refused(reason)) if retries > 0 && reason.contains("is closing") => {
                this.after(CLOSING_PAUSE, move |this| this.resume(again, retries - 1));
            }
            Err(error) => this.job_failed(nobody(), error),
        });
        let params = wire::ThreadResumeParams {
            thread_id: self.id(),
            exclude_turns: true,
            setup: self.out.completed(setup),
        };
        self.out.call_within(Some(SLOW), params, then);
    }

    fn resumed(&mut self, loaded: wire::LoadedThread) {
        self.data.jobs.resumed = true;
        self.settings_changed(wire::ThreadSettings {
            model: loaded.model,
            effort: loaded.reasoning_effort,
            approval_policy: loaded.approval_policy,
            approvals_reviewer: loaded.approvals_reviewer,
            sandbox_policy: loaded.sandbox,
            service_tier: loaded.service_tier,
            collaboration_mode: loaded.collaboration_mode,
        });
    }

    fn send_settings(&mut self, change: Settings, done: Done<()>) {
        let before = self.data.settings.clone();
        self.call(adapt::settings_update(self.id(), change.clone(), &before), move |this, result| {
            // A prompt behind it must not run with other settings than the user chose.
            if let Err(error) = result {
                return this.job_failed(done, error);
            }
            // The server's own account of them may come before or after its reply.
            if this.data.settings == before {
                this.data.settings = change.or(before);
            }
            this.finish_job(done, Ok(()));
        });
    }

    fn fail_jobs(&mut self, error: &Error) {
        for job in mem::take(&mut self.data.jobs.waiting) {
            match job {
                Job::Send(prompt_id) => self.prompt_failed(&prompt_id, error.clone()),
                Job::Setup(_, done) | Job::Work(_, done) | Job::WhenIdle(_, done) => {
                    self.out.finish(done, Err(error.clone()))
                }
            }
        }
    }
}
