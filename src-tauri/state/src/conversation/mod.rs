//! One conversation. Each file adds the operations for one concern to [`Actions`].

mod approvals;
mod commands;
mod goal;
mod history;
pub(crate) mod ids;
mod items;
mod jobs;
mod prompts;
mod questions;
mod queue;
mod restore;
mod sending;
mod streams;
mod transcript;
mod turns;

use std::{collections::HashMap, time::Duration};

use indexmap::IndexMap;
use tiller_wire as wire;

use crate::{
    Done, Effect, Machine,
    catalog::Catalog,
    effect::Outlet,
    model::{
        BackgroundCommand, ContextUsage, ConversationState, Entry, Error, EventKind, Goal, Loading, Result,
        Settings,
    },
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
    approvals: Vec<approvals::Pending>,
    questions: Vec<questions::Pending>,
    /// The server's ids start again with every server, so approvals and questions get their own.
    last_request: u64,
    goal: Option<Goal>,
    /// How many reads of the goal are unanswered.
    goal_reads: usize,
    context: Option<ContextUsage>,
    /// The commands that are running, and their turns, by entry id.
    commands: IndexMap<String, (BackgroundCommand, String)>,
    /// File changes that are under way, by entry id. Codex's history has only finished ones.
    pending_edits: HashMap<String, wire::Item>,
}

impl Conversation {
    pub fn new(id: &str, loading: Loading) -> Self {
        let mut conversation = Self { id: id.to_owned(), ..Self::default() };
        conversation.transcript.keeps_all = loading == Loading::Eager;
        conversation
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
            approvals: self.data.approvals.iter().map(|pending| pending.approval.clone()).collect(),
            questions: self.data.questions.iter().map(|pending| pending.question.clone()).collect(),
            goal: self.data.goal.clone(),
            context: self.data.context,
            background: self.background_commands(),
            can_continue: self.can_continue(),
            queue: self.queued_prompts(),
            queue_paused: self.queue_waits_for_user(),
            history: self.history(),
        };
        if let Some(old) = self.data.transcript.shown.set_head(new.clone()) {
            let events = [
                (old.history != new.history, EventKind::HistoryStateChanged),
                (old.settings != new.settings, EventKind::SettingsChanged),
                (old.queue != new.queue || old.queue_paused != new.queue_paused, EventKind::QueueChanged),
                (old.goal != new.goal, EventKind::GoalChanged),
                (old.context != new.context, EventKind::ContextUsageChanged),
                (old.activity != new.activity, EventKind::ActivityChanged(new.activity)),
            ];
            events.into_iter().filter(|(changed, _)| *changed).for_each(|(_, kind)| self.emit(kind));
        }
        self.data.transcript.take_patch()
    }

    /// The server no longer holds the thread, so nothing more will be heard of what was under way.
    pub(crate) fn unloaded(&mut self) {
        self.no_longer_resumed();
        self.data.queue.held = false;
        self.withdraw_approvals(|_| true);
        self.withdraw_questions(|pending| pending.question.blocking);
        self.abandon_steps(|_| true);
        self.abandon_turns();
        self.doubt_sent_prompts();
    }

    pub(crate) fn request_withdrawn(&mut self, request_id: &wire::RequestId) {
        self.withdraw_approvals(|pending| pending.request_id == *request_id);
        self.withdraw_questions(|pending| pending.request_id.as_ref() == Some(request_id));
    }

    pub(crate) fn context_changed(&mut self, context: ContextUsage) {
        self.data.context = Some(context);
    }

    fn next_request_id(&mut self) -> String {
        self.data.last_request += 1;
        format!("{}#{}", self.data.id, self.data.last_request)
    }

    fn refuse<T: Send + 'static>(&mut self, done: Done<T>, sentence: &str) {
        self.out.finish(done, Err(Error::Invalid(sentence.to_owned())));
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
