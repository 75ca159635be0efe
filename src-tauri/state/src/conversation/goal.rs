//! The goal. The server starts its turns.

use tiller_wire::{self as wire, GoalOrigin};

use super::{Actions, jobs::Job};
use crate::{Done, adapt, model::GoalStatus};

impl Actions<'_> {
    /// Sets the goal, which starts a turn unless one runs.
    pub fn set_goal(&mut self, objective: String, token_budget: Option<i64>, done: Done<()>) {
        if objective.trim().is_empty() || token_budget.is_some_and(|budget| budget <= 0) {
            return self.refuse(done, "A goal needs an objective, and any budget must be above zero.");
        }
        self.title_if_untitled(&objective);
        let (thread_id, status) = (self.id(), wire::GoalStatus::Active);
        let params =
            wire::GoalSetParams { thread_id, origin: GoalOrigin::User, objective, status, token_budget };
        self.add_job(Job::work(done, |this, done| {
            // Codex would count what an ended goal has spent against the one that replaces it.
            let replaces = this.data.goal.as_ref().is_some_and(|old| match old.status {
                GoalStatus::Complete => true,
                GoalStatus::BudgetLimited => old.objective != params.objective.trim(),
                _ => false,
            });
            if !replaces {
                return this.call_as_job(params, done);
            }
            let clear = wire::GoalClearParams { thread_id: this.id(), origin: GoalOrigin::User };
            this.call(clear, |this, result| match result {
                Ok(_) => this.call_as_job(params, done),
                Err(error) => this.job_failed(done, error),
            });
        }));
    }

    /// Drops the goal. A running turn goes on to its end.
    pub fn clear_goal(&mut self, done: Done<()>) {
        self.call(
            wire::GoalClearParams { thread_id: self.id(), origin: GoalOrigin::User },
            |this, result| {
                if result.is_ok() {
                    this.goal_changed(None);
                }
                this.out.finish(done, result.map(drop));
            },
        );
    }

    pub(crate) fn goal_changed(&mut self, goal: Option<wire::Goal>) {
        self.data.goal = goal.map(adapt::goal);
    }

    /// If so, resuming the thread starts a turn, after an interrupt as after a crash.
    pub(super) fn pursues_goal(&self) -> bool {
        self.data.goal.as_ref().is_some_and(|goal| goal.status == GoalStatus::Active)
    }

    pub(super) fn read_goal(&mut self) {
        self.data.goal_reads += 1;
        self.call(wire::GoalReadParams { thread_id: self.id() }, |this, result| {
            // A server without goals refuses. A resumed thread reports its own.
            if let Ok(response) = result
                && !this.data.jobs.is_resumed()
            {
                this.goal_changed(response.goal);
            }
            this.data.goal_reads -= 1;
            this.finish_loads();
            this.run_jobs();
        });
    }
}
