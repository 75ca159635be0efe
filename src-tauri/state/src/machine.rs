//! The whole state, and the step that advances it.

use std::{
    collections::{BTreeSet, HashMap},
    mem,
    time::Duration,
};

use crate::{
    Actions, Done, Effect,
    catalog::Catalog,
    connection::Link,
    conversation::Conversation,
    effect::Outlet,
    generate::Generations,
    model::{
        ConversationState, Entry, Event, EventKind, Listing, Origin, Policy, Status, Summary, Timestamp,
    },
    table::{PatchOf, Table},
};

/// Everything that Tiller knows of one Codex server.
#[derive(Default)]
pub struct Machine {
    pub(crate) policy: Policy,
    pub(crate) out: Outlet,
    pub(crate) link: Link,
    pub(crate) status: Table<Status, ()>,
    pub(crate) catalog: Catalog,
    pub(crate) conversations: HashMap<String, Conversation>,
    pub(crate) generations: Generations,
    /// The login that waits in the browser.
    pub(crate) login: Option<String>,
    /// The conversations that this step may have changed, so that the others cost nothing.
    touched: BTreeSet<String>,
    last_seq: u64,
}

/// What one step gives out. Publish the patches, then send the events, then run the effects.
pub struct Output {
    /// The change to the status.
    pub status: Option<PatchOf<Status, ()>>,
    /// The change to the list of conversations.
    pub catalog: Option<PatchOf<Listing, Summary>>,
    /// The changes to conversations, by id. Each starts as an empty default table.
    pub conversations: Vec<(String, PatchOf<ConversationState, Entry>)>,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// What is to be done, in order.
    pub effects: Vec<Effect>,
}

impl Machine {
    /// A machine that has not been asked to connect.
    pub fn new(policy: Policy) -> Self {
        Self { policy, ..Self::default() }
    }

    /// Runs one input. Every other method that changes the machine is to be called within one.
    pub fn step(&mut self, now: Timestamp, origin: Origin, input: impl FnOnce(&mut Self)) -> Output {
        self.out.now = now;
        input(self);

        let mut conversations = Vec::new();
        for id in mem::take(&mut self.touched) {
            let patch = self.actions(&id).publish();
            conversations.extend(patch.map(|patch| (id, patch)));
        }
        let events = self.out.events.drain(..).map(|(conversation_id, kind)| {
            self.last_seq += 1;
            Event { seq: self.last_seq, occurred_at: now, origin, conversation_id, kind }
        });
        Output {
            events: events.collect(),
            status: self.status.take_patch(),
            catalog: self.catalog.table.take_patch(),
            conversations,
            effects: mem::take(&mut self.out.effects),
        }
    }

    /// Makes a request whose answer is no part of the state.
    pub fn call<R: tiller_wire::Request>(
        &mut self,
        timeout: Option<Duration>,
        params: R,
        done: Done<R::Response>,
    ) {
        self.out.call_within(timeout, params, |machine, result| machine.out.finish(done, result));
    }

    /// The operations on one conversation.
    pub fn conversation(&mut self, id: &str) -> Actions<'_> {
        self.touched.insert(id.to_owned());
        self.actions(id)
    }

    /// Makes a conversation the selected one.
    pub fn select(&mut self, id: &str) {
        self.update_status(|status| status.selected = Some(id.to_owned()));
    }

    fn actions(&mut self, id: &str) -> Actions<'_> {
        let data = self
            .conversations
            .entry(id.to_owned())
            .or_insert_with(|| Conversation::new(id, self.policy.loading));
        Actions { data, catalog: &mut self.catalog, out: &mut self.out }
    }

    /// Runs `action` on every conversation that is in memory, in a repeatable order.
    pub(crate) fn each_conversation(&mut self, action: impl Fn(&mut Actions)) {
        let ids: BTreeSet<_> = self.conversations.keys().cloned().collect();
        ids.iter().for_each(|id| action(&mut self.conversation(id)));
    }

    /// Changes the status, and reports each part that changed.
    pub(crate) fn update_status(&mut self, change: impl FnOnce(&mut Status)) {
        let mut new = self.status.head().clone();
        change(&mut new);
        let Some(old) = self.status.set_head(new.clone()) else { return };
        let events = [
            (old.connection != new.connection, None, EventKind::StatusChanged(new.connection)),
            (old.account != new.account, None, EventKind::AuthenticationChanged),
            (old.models != new.models, None, EventKind::ModelsChanged),
            (old.access_levels != new.access_levels, None, EventKind::PermissionsChanged),
            (old.warnings != new.warnings, None, EventKind::WarningsChanged),
            (old.selected != new.selected, new.selected, EventKind::Selected),
        ];
        self.out
            .events
            .extend(events.into_iter().filter_map(|(changed, id, kind)| changed.then_some((id, kind))));
    }
}
