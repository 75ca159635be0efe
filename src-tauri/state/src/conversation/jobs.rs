//! What needs the thread to be resumed. Jobs run one at a time and in order, so a prompt never
//! overtakes the one before it or the change of access that the user made for it.

use std::{collections::VecDeque, mem, time::Duration};

use tiller_wire as wire;

use super::Actions;
use crate::{
    Done, adapt,
    effect::nobody,
    model::{Access, Error, Settings},
};

/// Resuming replays the whole history, which takes seconds for thousands of turns.
const RESUME_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Default)]
pub(super) struct Jobs {
    waiting: VecDeque<Job>,
    running: bool,
    resumed: bool,
}

pub(super) enum Job {
    Prepare(Done<()>),
    Settings(Settings, Done<()>),
    /// Sends the prompt with this id.
    Send(String),
    StartQueue(Done<()>),
}

impl Jobs {
    pub fn is_resumed(&self) -> bool {
        self.resumed
    }

    pub fn unloaded(&mut self) {
        self.resumed = false;
    }
}

impl Actions<'_> {
    /// Resumes the thread ahead of a prompt, unless that would start a queue left by a crash.
    pub fn prepare(&mut self, done: Done<()>) {
        self.add_job(Job::Prepare(done));
    }

    /// Changes the settings for the turns to come.
    pub fn update_settings(&mut self, mut change: Settings, done: Done<()>) {
        change.access.take_if(|access| *access == Access::Custom);
        if change == Settings::default() {
            return self.out.finish(done, Ok(()));
        }
        self.add_job(Job::Settings(change, done));
    }

    /// The thread was just started, so it has no history, no queue and nothing to resume.
    pub(crate) fn created(&mut self, loaded: &wire::LoadedThread) {
        self.data.history.begin_empty();
        self.data.queue.known = true;
        self.resumed(loaded);
    }

    pub(crate) fn settings_changed(&mut self, settings: &wire::ThreadSettings) {
        self.data.settings = Settings {
            model: Some(settings.model.clone()),
            effort: settings.effort.clone(),
            access: Some(adapt::access(
                &settings.sandbox_policy,
                &settings.approval_policy,
                &settings.approvals_reviewer,
            )),
        };
    }

    pub(super) fn add_job(&mut self, job: Job) {
        self.data.jobs.waiting.push_back(job);
        // Another client may have added turns or queued prompts since they were last read.
        if !self.data.jobs.resumed && !self.data.jobs.running {
            self.load(nobody());
        }
        self.run_jobs();
    }

    pub(super) fn job_ended(&mut self) {
        self.data.jobs.running = false;
        self.run_jobs();
    }

    pub(super) fn run_jobs(&mut self) {
        if self.data.jobs.running {
            return;
        }
        if !self.data.jobs.resumed {
            return self.resume_for_jobs();
        }
        if matches!(self.data.jobs.waiting.front(), Some(Job::Send(id)) if self.waits_for_stop(id)) {
            return;
        }
        let Some(job) = self.data.jobs.waiting.pop_front() else { return };
        self.data.jobs.running = true;
        match job {
            Job::Prepare(done) => {
                self.out.finish(done, Ok(()));
                self.job_ended();
            }
            Job::Settings(change, done) => self.send_settings(change, done),
            Job::Send(prompt_id) => self.send_prompt(prompt_id),
            Job::StartQueue(done) => self.send_queue_start(done),
        }
    }

    fn resume_for_jobs(&mut self) {
        if self.is_reading_latest() || self.data.queue.is_being_read() {
            return;
        }
        if self.resuming_starts_queue() {
            // Only sending or starting the queue says that the user wants it to run.
            let wanted =
                self.data.jobs.waiting.iter().any(|job| matches!(job, Job::Send(_) | Job::StartQueue(_)));
            if !wanted {
                let sentence = "Queued messages are waiting here. Send or remove them first.";
                return self.fail_jobs(&Error::Invalid(sentence.to_owned()));
            }
        }
        if self.data.jobs.waiting.is_empty() {
            return;
        }
        self.data.jobs.running = true;
        let then = self.later(|this: &mut Actions, result| {
            match result {
                Ok(loaded) => this.resumed(&loaded),
                Err(error) => this.fail_jobs(&error),
            }
            this.job_ended();
        });
        let params = wire::ThreadResumeParams { thread_id: self.id(), exclude_turns: true };
        self.out.call_within(Some(RESUME_TIMEOUT), params, then);
    }

    fn resumed(&mut self, loaded: &wire::LoadedThread) {
        self.data.jobs.resumed = true;
        self.settings_changed(&wire::ThreadSettings {
            model: loaded.model.clone(),
            effort: loaded.reasoning_effort.clone(),
            approval_policy: loaded.approval_policy.clone(),
            approvals_reviewer: loaded.approvals_reviewer.clone(),
            sandbox_policy: loaded.sandbox.clone(),
        });
    }

    fn send_settings(&mut self, change: Settings, done: Done<()>) {
        self.call(adapt::settings_update(self.id(), &change), move |this, result| {
            match &result {
                Ok(_) => {
                    let Settings { model, effort, access } = mem::take(&mut this.data.settings);
                    this.data.settings = Settings {
                        model: change.model.or(model),
                        effort: change.effort.or(effort),
                        access: change.access.or(access),
                    };
                }
                // A prompt behind it must not run with other settings than the user chose.
                Err(error) => this.fail_jobs(error),
            }
            this.out.finish(done, result.map(drop));
            this.job_ended();
        });
    }

    fn fail_jobs(&mut self, error: &Error) {
        for job in mem::take(&mut self.data.jobs.waiting) {
            match job {
                Job::Send(prompt_id) => self.prompt_failed(&prompt_id, error.clone()),
                Job::Prepare(done) | Job::Settings(_, done) | Job::StartQueue(done) => {
                    self.out.finish(done, Err(error.clone()));
                }
            }
        }
    }
}
