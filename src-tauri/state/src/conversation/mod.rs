//! One conversation. Each file adds the operations for one concern to [`Actions`].

mod approvals;
mod history;
pub(crate) mod ids;
mod items;
mod jobs;
mod prompts;
mod queue;
mod streams;
mod transcript;
mod turns;

use std::{collections::HashMap, time::Duration};

pub use prompts::{MAX_PROMPT_CHARS, check_prompt};
use tiller_wire as wire;

use crate::{
    Effect, Machine,
    catalog::Catalog,
    effect::Outlet,
    model::{ConversationState, Entry, EventKind, Result, Settings},
    table::PatchOf,
};

#[derive(Default)]
pub(crate) struct Conversation {
    id: String,
    settings: Settings,
    transcript: transcript::Transcript,
    history: history::Reading,
    turns: turns::Turns,
    jobs: jobs::Jobs,
    prompts: Vec<prompts::Outgoing>,
    queue: queue::Queue,
    streams: streams::Streams,
    approvals: approvals::Approvals,
    /// File changes that are under way, by entry id. Codex's history has only finished ones.
    pending_edits: HashMap<String, wire::Item>,
}

impl Conversation {
    pub fn new(id: &str) -> Self {
        Self { id: id.to_owned(), ..Self::default() }
    }
}

/// The operations on one conversation, within a step of the [`Machine`].
pub struct Actions<'a> {
    pub(crate) data: &'a mut Conversation,
    pub(crate) catalog: &'a mut Catalog,
    pub(crate) out: &'a mut Outlet,
}

impl Actions<'_> {
    /// Ends a step. The head is derived here, so no operation can leave it stale.
    pub(crate) fn publish(&mut self) -> Option<PatchOf<ConversationState, Entry>> {
        let new = ConversationState {
            activity: self.activity(),
            active_turn: self.data.turns.active.clone(),
            settings: self.data.settings.clone(),
            approvals: self.data.approvals.pending(),
            queue: self.queued_prompts(),
            queue_paused: self.queue_waits_for_user(),
            history: self.history(),
        };
        if let Some(old) = self.data.transcript.shown.set_head(new.clone()) {
            let events = [
                (old.history != new.history, EventKind::HistoryStateChanged),
                (old.settings != new.settings, EventKind::SettingsChanged),
                (old.queue != new.queue || old.queue_paused != new.queue_paused, EventKind::QueueChanged),
                (old.activity != new.activity, EventKind::ActivityChanged(new.activity)),
            ];
            events.into_iter().filter(|(changed, _)| *changed).for_each(|(_, kind)| self.emit(kind));
        }
        self.data.transcript.take_patch()
    }

    /// The server no longer holds the thread, so nothing more will be heard of what was under way.
    pub(crate) fn unloaded(&mut self) {
        self.data.jobs.unloaded();
        self.withdraw_approvals(|_| true);
        self.abandon_steps(|_| true);
        self.abandon_turns();
        self.doubt_sent_prompts();
    }

    fn id(&self) -> String {
        self.data.id.clone()
    }

    fn emit(&mut self, kind: EventKind) {
        self.out.events.push((Some(self.id()), kind));
    }

    /// Turns a continuation on this conversation into one on the machine.
    fn later<T, F>(&self, then: F) -> impl FnOnce(&mut Machine, T) + Send + use<T, F>
    where
        F: FnOnce(&mut Actions, T) + Send,
    {
        let id = self.id();
        move |machine, value| then(&mut machine.conversation(&id), value)
    }

    fn call<R: wire::Request + 'static>(
        &mut self,
        params: R,
        then: impl FnOnce(&mut Actions, Result<R::Response>) + Send + 'static,
    ) {
        self.out.call(params, self.later(then));
    }

    fn after(&mut self, delay: Duration, then: impl FnOnce(&mut Actions) + Send + 'static) {
        let then = self.later(|this, ()| then(this));
        self.out.effects.push(Effect::Timer(delay, Box::new(|machine| then(machine, ()))));
    }
}
