//! The operations on one conversation. Each file adds those of one concern.

mod manage;
mod prompts;
mod reading;
mod slash;
mod turns;

use std::{
    future,
    pin::Pin,
    task::{Context, Poll},
};

use futures_util::{Stream, StreamExt, stream::BoxStream};
use tiller_state::{Actions, Done, table::UpdateOf};
use tiller_wire as wire;
use uuid::Uuid;

use crate::{
    Answers, Choice, ConversationState, Entry, Error, Event, Result, Settings, Subscription, Surface, Topic,
    surface::answer,
};

/// One conversation. Any number can run at once, whichever is selected.
///
/// Reading never resumes the thread. The first operation that needs it resumed does so.
#[derive(Clone)]
pub struct Conversation {
    surface: Surface,
    id: String,
}

/// A subscription to a conversation that also keeps it loaded and up to date.
pub struct View {
    conversation: Conversation,
    updates: Subscription<ConversationState, Entry>,
}

impl Conversation {
    pub(crate) fn new(surface: Surface, id: String) -> Self {
        Self { surface, id }
    }

    /// The id of Codex's thread.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its state, and the part of its transcript that is loaded.
    pub fn transcript(&self) -> Topic<ConversationState, Entry> {
        self.surface.shared.conversations.lock().entry(self.id.clone()).or_default().topic()
    }

    /// Loads the conversation and follows it. When the last view is dropped, older pages are freed.
    pub fn view(&self) -> View {
        self.tell(|conversation| conversation.viewer_came());
        View { conversation: self.clone(), updates: self.transcript().subscribe() }
    }

    /// Those of [`Surface::events`] that concern this conversation.
    pub fn events(&self) -> BoxStream<'static, Event> {
        let id = Some(self.id.clone());
        self.surface.events().filter(move |event| future::ready(event.conversation_id == id)).boxed()
    }

    /// Reads the latest turns, the queue and the settings.
    pub async fn load(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.load(done)).await
    }

    /// Loads the conversation and makes it the selected one.
    pub async fn select(&self) -> Result<()> {
        let id = self.id.clone();
        self.surface.tell(move |machine| machine.select(&id));
        self.load().await
    }

    /// Records that the user has seen its turns, for every client of this Codex.
    pub async fn mark_read(&self) -> Result<()> {
        let id = self.id.clone();
        self.surface.ask(move |machine, done| machine.mark_read(&id, done)).await
    }

    /// Resumes the thread ahead of a prompt, since that can take seconds.
    pub async fn prepare(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.prepare(done)).await
    }

    /// Changes the settings for the turns to come.
    pub async fn update_settings(&self, change: Settings) -> Result<()> {
        self.ask(|conversation, done| conversation.update_settings(change, done)).await
    }

    /// Stops the running turn, which pauses the queue.
    pub async fn interrupt(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.interrupt(done)).await
    }

    /// Answers an approval with one of the choices that it offers.
    pub async fn resolve_approval(&self, approval_id: impl Into<String>, choice: Choice) -> Result<()> {
        let approval_id = approval_id.into();
        self.ask(move |conversation, done| conversation.resolve_approval(&approval_id, &choice, done)).await
    }

    /// Answers a question, or with `None` declines to.
    pub async fn answer_question(
        &self,
        question_id: impl Into<String>,
        answers: Option<Answers>,
    ) -> Result<()> {
        let question_id = question_id.into();
        self.ask(move |conversation, done| {
            conversation.answer_question(&question_id, answers, &unique(), done)
        })
        .await
    }

    /// Sets the goal. Codex then runs turns until it is met, cleared or over its budget.
    pub async fn set_goal(&self, objective: impl Into<String>, token_budget: Option<i64>) -> Result<()> {
        let objective = objective.into();
        self.ask(move |conversation, done| conversation.set_goal(objective, token_budget, done)).await
    }

    /// Drops the goal. A running turn goes on to its end.
    pub async fn clear_goal(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.clear_goal(done)).await
    }

    /// Ends a command that is running, within its turn or after it. Stopping a turn does not.
    pub async fn stop_command(&self, entry_id: &str) -> Result<()> {
        let item_id = self.read_entry(entry_id).await?.item_id;
        let running =
            self.surface.call_pages(|cursor| wire::TerminalListParams { thread_id: self.id.clone(), cursor });
        let command = running.await?.into_iter().find(|command| Some(&command.item_id) == item_id.as_ref());
        let process_id =
            command.ok_or_else(|| Error::Invalid("That command is not running.".to_owned()))?.process_id;
        self.surface.call(wire::TerminalStopParams { thread_id: self.id.clone(), process_id }).await.map(drop)
    }

    fn tell(&self, command: impl FnOnce(&mut Actions) + Send + 'static) {
        let id = self.id.clone();
        self.surface.tell(move |machine| command(&mut machine.conversation(&id)));
    }

    async fn ask<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Actions, Done<T>) + Send + 'static,
    ) -> Result<T> {
        let (done, answer) = answer();
        self.tell(|conversation| command(conversation, done));
        answer.await
    }
}

impl Stream for View {
    type Item = UpdateOf<ConversationState, Entry>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        self.updates.poll_next_unpin(context)
    }
}

impl Drop for View {
    fn drop(&mut self) {
        self.conversation.tell(|conversation| conversation.viewer_left());
    }
}

fn unique() -> String {
    Uuid::now_v7().to_string()
}
