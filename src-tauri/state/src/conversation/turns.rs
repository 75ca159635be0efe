//! Readiness and turn outcomes, which are kept apart: being idle never says how a turn ended.

use std::mem;

use tiller_wire as wire;

use super::Actions;
use crate::{
    Done, adapt,
    effect::nobody,
    model::{Activity, Body, EventKind, Turn, TurnStatus},
};

#[derive(Default)]
pub(super) struct Turns {
    pub active: Option<String>,
    /// A review runs under a second id, which is the only one that can be interrupted.
    pub review: Option<String>,
    /// What the server last said of the thread.
    busy: bool,
    starting: Option<Starting>,
    began_since_request: bool,
    stopping: bool,
    /// Codex was asked to stop a turn and has not reported its end, which trails its being idle.
    awaits_outcome: bool,
    /// Those who asked to stop a turn whose id was not known yet.
    early_stops: Vec<Done<()>>,
}

/// A turn was asked for and has not been announced yet.
#[derive(PartialEq)]
enum Starting {
    Requested,
    /// With its id, if the reply gave one.
    Accepted(Option<String>),
}

impl Turns {
    pub fn is_busy(&self) -> bool {
        self.busy || self.active.is_some() || self.starting.is_some()
    }

    pub fn is_being_stopped(&self) -> bool {
        self.stopping || self.awaits_outcome
    }
}

impl Actions<'_> {
    /// Stops the running turn, or holds back a prompt that has not reached Codex yet.
    pub fn interrupt(&mut self, done: Done<()>) {
        self.hold_back_prompts();
        self.stop_turn(done);
    }

    fn stop_turn(&mut self, done: Done<()>) {
        if !self.data.turns.is_busy() {
            return self.out.finish(done, Ok(()));
        }
        self.data.turns.stopping = true;
        let Some(turn_id) = self.data.turns.active.clone() else {
            return self.data.turns.early_stops.push(done);
        };
        self.data.turns.awaits_outcome = true;
        self.call(
            wire::TurnInterruptParams {
                thread_id: self.id(),
                turn_id: self.data.turns.review.clone().unwrap_or_else(|| turn_id.clone()),
            },
            move |this, result| {
                // Losing the race with the turn's own end is no failure.
                let ended = this.data.turns.active.as_ref() != Some(&turn_id);
                this.data.turns.stopping &= result.is_ok();
                this.data.turns.awaits_outcome &= result.is_ok();
                this.out.finish(done, if ended { Ok(()) } else { result.map(drop) });
                this.run_jobs();
            },
        );
    }

    pub(super) fn activity(&self) -> Activity {
        let turns = &self.data.turns;
        if turns.stopping {
            Activity::Stopping
        } else if !self.data.approvals.is_empty()
            || self.data.questions.iter().any(|pending| pending.question.blocking)
        {
            Activity::Waiting
        } else if turns.active.is_some() {
            Activity::Running
        } else if turns.is_busy() || self.is_sending_directly() {
            Activity::Starting
        } else {
            Activity::Idle
        }
    }

    pub(super) fn turn_requested(&mut self) {
        self.data.turns.starting = Some(Starting::Requested);
        self.data.turns.began_since_request = false;
    }

    pub(super) fn nameless_turn_request_ended(&mut self, accepted: bool) {
        let unannounced = accepted && !self.data.turns.began_since_request;
        self.data.turns.starting = unannounced.then_some(Starting::Accepted(None));
        self.note_rest();
    }

    /// The reply may come before or after the turn's notifications, and even after its end.
    pub(super) fn turn_request_ended(&mut self, turn_id: Option<&str>) {
        let unannounced = turn_id.filter(|id| self.data.transcript.turn(id).is_none());
        self.data.turns.starting = unannounced.map(|id| Starting::Accepted(Some(id.to_owned())));
        self.note_rest();
    }

    pub(crate) fn readiness_changed(&mut self, busy: bool) {
        self.data.turns.busy = busy;
        if !busy {
            self.data.turns.active = None;
        }
        self.note_rest();
        self.run_jobs();
    }

    /// A shared server may be running a turn already, and resuming does not announce it.
    pub(super) fn join_running_turn(&mut self, busy: bool) {
        let read_as_running = self.data.transcript.last_turn_status() == Some(TurnStatus::Running);
        if self.data.turns.active.is_some() || !(busy || read_as_running) {
            return;
        }
        self.data.turns.busy = busy;
        let is_running = |id: &String| {
            busy && self.data.transcript.turn(id).is_some_and(|turn| turn.status == TurnStatus::Running)
        };
        self.data.turns.active = self.data.transcript.live_turns().into_iter().find(is_running);
        // What it did between the last read and now was sent to nobody here.
        self.read_latest(nobody());
    }

    pub(crate) fn turn_started(&mut self, started: &wire::Turn) {
        let now = self.out.now;
        let is_running = |id: &&String| {
            self.data.transcript.turn(id).is_some_and(|turn| turn.status == TurnStatus::Running)
        };
        let turn_id = started.root_turn_id.as_ref().filter(is_running).unwrap_or(&started.id);
        self.ensure_turn(turn_id);
        self.withdraw_questions(|pending| !pending.question.blocking);
        self.data.turns.review = Some(started.id.clone()).filter(|id| id != turn_id);
        self.data.turns.active = Some(turn_id.clone());
        self.data.turns.began_since_request = true;
        self.data.queue.held = false;
        self.data.turns.starting.take_if(|starting| *starting != Starting::Requested);
        self.data.turns.stopping = false;
        self.catalog.update(self.out, &self.data.id, |summary| summary.updated_at = now);
        self.emit(EventKind::TurnStarted { turn_id: turn_id.clone() });
        for done in mem::take(&mut self.data.turns.early_stops) {
            self.stop_turn(done);
        }
        self.run_jobs();
    }

    pub(crate) fn turn_completed(&mut self, completed: &wire::Turn) {
        let turn_id = &completed.id;
        let outcome = adapt::turn(completed);
        let status = outcome.status;
        self.withdraw_approvals(|pending| pending.turn_id == *turn_id);
        self.withdraw_questions(|pending| pending.turn_id.as_ref() == Some(turn_id));
        // A command outlives its turn, and reports its own end.
        self.abandon_steps(|entry| {
            entry.turn_id.as_ref() == Some(turn_id) && !matches!(entry.body, Body::Command(..))
        });
        self.update_turn(turn_id, |turn| *turn = Turn { started_at: turn.started_at, ..outcome });

        // A late completion settles its own turn and leaves a newer one alone.
        let turns = &mut self.data.turns;
        turns.awaits_outcome = false;
        if turns.active.take_if(|active| active == turn_id).is_some() {
            turns.busy = false;
        }
        turns.starting.take_if(|starting| *starting == Starting::Accepted(Some(turn_id.clone())));
        self.doubt_prompts_of(turn_id);
        self.note_rest();
        self.emit(EventKind::TurnCompleted { turn_id: turn_id.clone(), status });
        self.run_jobs();
    }

    pub(crate) fn turn_error(&mut self, turn_id: &str, error: &wire::TurnError, will_retry: bool) {
        let error = adapt::turn_error(error);
        // A second attempt starts its text afresh, under a new id.
        self.abandon_steps(|entry| {
            entry.turn_id.as_deref() == Some(turn_id) && matches!(entry.body, Body::Prose(_))
        });
        self.update_turn(turn_id, |turn| {
            if turn.status == TurnStatus::Running {
                turn.error = Some(error.clone());
                turn.status = if will_retry { TurnStatus::Running } else { TurnStatus::Failed };
            }
        });
        self.emit(EventKind::TurnError { turn_id: turn_id.to_owned(), error, will_retry });
    }

    /// Makes sure that a running turn has its entry, and that it no longer reads as retrying.
    pub(super) fn ensure_turn(&mut self, turn_id: &str) {
        if self.data.transcript.turn(turn_id).is_some() {
            return self.update_turn(turn_id, |turn| {
                drop(turn.error.take_if(|_| turn.status == TurnStatus::Running))
            });
        }
        let turn = Turn {
            status: TurnStatus::Running,
            error: None,
            started_at: Some(self.out.now),
            duration_ms: None,
        };
        self.data.transcript.live_mut().push(adapt::turn_entry(turn_id, turn));
    }

    pub(super) fn abandon_turns(&mut self) {
        for turn_id in self.data.transcript.live_turns() {
            self.update_turn(&turn_id, |turn| {
                if turn.status == TurnStatus::Running {
                    (turn.status, turn.error) = (TurnStatus::Unfinished, None);
                }
            });
        }
        self.data.turns.starting = None;
        self.data.turns.awaits_outcome = false;
        self.readiness_changed(false);
    }

    fn update_turn(&mut self, turn_id: &str, change: impl FnOnce(&mut Turn)) {
        if let Some(mut turn) = self.data.transcript.turn(turn_id).cloned() {
            change(&mut turn);
            self.data.transcript.put(adapt::turn_entry(turn_id, turn));
        }
    }

    /// Once nothing runs, there is nothing left to stop.
    fn note_rest(&mut self) {
        if !self.data.turns.is_busy() {
            self.data.turns.stopping = false;
            self.out.finish_all(mem::take(&mut self.data.turns.early_stops), &Ok(()));
        }
    }
}
