use std::{
    future,
    pin::Pin,
    task::{Context, Poll},
};

use futures_util::{Stream, StreamExt, stream::BoxStream};
use tiller_state::{Actions, Done, table::UpdateOf};
use uuid::Uuid;

use crate::{
    Accepted, Choice, ConversationState, Edge, Entry, Event, Place, Result, Settings, Subscription, Surface,
    Topic, surface::answer,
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

    /// Loads the page before the first entry. Gives whether yet another precedes it.
    pub async fn load_older_history(&self) -> Result<bool> {
        self.ask(|conversation, done| conversation.load_page(Edge::Older, done)).await
    }

    /// Loads the page after the last entry. Gives whether yet another follows it.
    pub async fn load_newer_history(&self) -> Result<bool> {
        self.ask(|conversation, done| conversation.load_page(Edge::Newer, done)).await
    }

    /// Makes the transcript show another part of the history.
    pub async fn go_to(&self, place: Place) -> Result<()> {
        self.ask(|conversation, done| conversation.go_to(place, done)).await
    }

    /// Reads a loaded entry with nothing cut from it.
    pub async fn read_entry(&self, entry_id: impl Into<String>) -> Result<Entry> {
        let entry_id = entry_id.into();
        self.ask(move |conversation, done| conversation.read_entry(&entry_id, done)).await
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

    /// Sends a prompt, or queues it if a turn is running. Returns when Codex has taken it.
    pub async fn send_message(&self, text: impl Into<String>) -> Result<Accepted> {
        let (accepted, answer) = answer();
        self.submit(text.into(), accepted).await?;
        answer.await
    }

    /// Like [`Conversation::send_message`], but returns as soon as the prompt is stored. If Codex
    /// then does not take it, it stays in the transcript as [`crate::Delivery::Unconfirmed`].
    pub async fn submit_message(&self, text: impl Into<String>) -> Result<()> {
        self.submit(text.into(), Box::new(drop)).await
    }

    /// Drops a prompt that Codex never confirmed.
    pub async fn discard_prompt(&self, prompt_id: impl Into<String>) -> Result<()> {
        let prompt_id = prompt_id.into();
        self.ask(move |conversation, done| conversation.discard_prompt(&prompt_id, done)).await
    }

    /// Stops the running turn, which pauses the queue.
    pub async fn interrupt(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.interrupt(done)).await
    }

    /// Lets a paused queue run.
    pub async fn resume_queue(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.resume_queue(done)).await
    }

    /// Takes a prompt out of the queue.
    pub async fn delete_queued_prompt(&self, prompt_id: impl Into<String>) -> Result<()> {
        let prompt_id = prompt_id.into();
        self.ask(move |conversation, done| conversation.delete_queued_prompt(&prompt_id, done)).await
    }

    /// Answers an approval with one of the choices that it offers.
    pub async fn resolve_approval(&self, approval_id: impl Into<String>, choice: Choice) -> Result<()> {
        let approval_id = approval_id.into();
        self.ask(move |conversation, done| conversation.resolve_approval(&approval_id, &choice, done)).await
    }

    async fn submit(&self, text: String, accepted: Done<Accepted>) -> Result<()> {
        let unique = Uuid::now_v7().to_string();
        self.ask(move |conversation, stored| conversation.send_message(&unique, text, stored, accepted)).await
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
