//! Sending, steering and the queue.

use std::path::Path;

use tiller_state::Done;

use super::unique;
use crate::{
    Accepted, Attachment, Conversation, Error, Message, Result, Settings, Via,
    surface::{answer, require_folder},
};

impl Conversation {
    /// Sends a message, or queues it if a turn is running. Returns when Codex has taken it.
    ///
    /// `/compact`, `/review [instructions]`, `/plan [message]`, `/goal objective` and `/goal clear`
    /// are carried out instead. Any other text, with a slash or without, reaches the model as it is.
    pub async fn send_message(&self, message: impl Into<Message>) -> Result<Accepted> {
        match self.run_slash_command(message.into()).await? {
            Some(message) => self.deliver(message, Via::Queue).await,
            None => Ok(Accepted::Command),
        }
    }

    /// Changes the settings, for this turn and later ones, and then sends a message.
    pub async fn send_message_with(
        &self,
        message: impl Into<Message>,
        settings: Settings,
    ) -> Result<Accepted> {
        self.update_settings(settings).await?;
        self.send_message(message).await
    }

    /// Adds a message to the running turn, or starts one. If the turn ends before the agent has
    /// seen it, it stays in the transcript as [`crate::Delivery::Unconfirmed`].
    pub async fn steer_message(&self, message: impl Into<Message>) -> Result<Accepted> {
        self.deliver(message.into(), Via::Steer).await
    }

    /// Like [`Conversation::send_message`], or with `steer` like [`Conversation::steer_message`],
    /// but returns as soon as the message is stored. If Codex then does not take it, it stays in the
    /// transcript as [`crate::Delivery::Unconfirmed`].
    pub async fn submit_message(&self, message: impl Into<Message>, steer: bool) -> Result<()> {
        let Some(message) = self.run_slash_command(message.into()).await? else { return Ok(()) };
        self.submit(message, if steer { Via::Steer } else { Via::Queue }, Box::new(drop)).await
    }

    /// Drops a prompt that Codex never confirmed.
    pub async fn discard_prompt(&self, prompt_id: impl Into<String>) -> Result<()> {
        let prompt_id = prompt_id.into();
        self.ask(move |conversation, done| conversation.discard_prompt(&prompt_id, done)).await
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

    /// All that a queued prompt says.
    pub async fn read_queued_prompt(&self, prompt_id: impl Into<String>) -> Result<Message> {
        let prompt_id = prompt_id.into();
        self.ask(move |conversation, done| conversation.read_queued_prompt(&prompt_id, done)).await
    }

    /// Changes what a queued prompt says.
    pub async fn update_queued_prompt(
        &self,
        prompt_id: impl Into<String>,
        message: impl Into<Message>,
    ) -> Result<()> {
        let (prompt_id, message) = (prompt_id.into(), message.into());
        self.ask(move |conversation, done| conversation.update_queued_prompt(&prompt_id, message, done)).await
    }

    /// Puts the queue in a new order, which must name each of its prompts once.
    pub async fn reorder_queue(&self, prompt_ids: Vec<String>) -> Result<()> {
        self.ask(move |conversation, done| conversation.reorder_queue(&prompt_ids, done)).await
    }

    /// Takes a prompt out of the queue and steers with it, or with `message` in its place.
    pub async fn steer_queued_prompt(
        &self,
        prompt_id: impl Into<String>,
        message: Option<Message>,
    ) -> Result<Accepted> {
        let prompt_id = prompt_id.into();
        let queued = self.read_queued_prompt(&prompt_id).await?;
        self.deliver(message.unwrap_or(queued), Via::SteerQueued(prompt_id)).await
    }

    pub(super) async fn deliver(&self, message: Message, via: Via) -> Result<Accepted> {
        let (accepted, answer) = answer();
        self.submit(message, via, accepted).await?;
        answer.await
    }

    async fn submit(&self, message: Message, via: Via, accepted: Done<Accepted>) -> Result<()> {
        self.check_paths(&message).await?;
        self.ask(move |conversation, stored| {
            conversation.send_message(&unique(), message, via, stored, accepted)
        })
        .await
    }

    /// Codex would go on without what is missing.
    pub(super) async fn check_paths(&self, message: &Message) -> Result<()> {
        if let Some(summary) = self.surface.conversations().get(&self.id) {
            require_folder(&summary.folder).await?;
        }
        for attachment in &message.attachments {
            if let Attachment::Image { path } | Attachment::File { path } | Attachment::Skill { path, .. } =
                attachment
                && !(Path::new(path).is_absolute() && tokio::fs::metadata(path).await.is_ok())
            {
                return Err(Error::Invalid(format!(
                    "The attachment {path} does not exist, or its path is not absolute."
                )));
            }
        }
        Ok(())
    }
}
