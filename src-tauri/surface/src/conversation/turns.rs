//! Turns that have no prompt, and changing the turns that there are.

use tiller_state::SLOW;
use tiller_wire as wire;

use crate::{Accepted, Body, Conversation, Error, Message, Result, ReviewTarget, Via};

impl Conversation {
    /// Has the agent go on with a turn that was cut short, also before a restart.
    pub async fn continue_interrupted_turn(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.continue_interrupted_turn(done)).await
    }

    /// Starts a turn that summarises the history, to make room.
    pub async fn compact(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.compact(done)).await
    }

    /// Starts a turn in which a reviewer looks at some changes.
    pub async fn start_review(&self, target: ReviewTarget) -> Result<()> {
        self.ask(|conversation, done| conversation.start_review(target, done)).await
    }

    /// Removes a turn **and all later ones**. Files stay as they are.
    pub async fn delete_turn(&self, turn_id: impl Into<String>) -> Result<()> {
        let turn_id = turn_id.into();
        self.require_editable().await?;
        self.ask(|conversation, done| conversation.delete_turn(turn_id, done)).await
    }

    /// Removes a loaded turn **and all later ones**, and sends its prompt with a new text.
    ///
    /// Codex cannot do both at once. If the second step fails, the prompt stays as unconfirmed, and
    /// the removed turns are in a fork whose title ends with "(before the edit)". If Codex died,
    /// that fork is among the archived conversations.
    pub async fn edit_turn(&self, turn_id: impl Into<String>, text: impl Into<String>) -> Result<Accepted> {
        let (turn_id, text) = (turn_id.into(), text.into());
        let message = Message { text, ..self.read_turn_prompt(&turn_id).await? };
        self.replace_turn(turn_id, message).await
    }

    /// Like [`Conversation::edit_turn`], with the same text.
    pub async fn retry_turn(&self, turn_id: impl Into<String>) -> Result<Accepted> {
        let turn_id = turn_id.into();
        let message = self.read_turn_prompt(&turn_id).await?;
        self.replace_turn(turn_id, message).await
    }

    /// The whole message with which a loaded turn began.
    pub async fn read_turn_prompt(&self, turn_id: &str) -> Result<Message> {
        let rows = self.transcript().snapshot().rows;
        let first = rows.iter().find(|entry| entry.turn_id.as_deref() == Some(turn_id));
        let first = first.ok_or_else(|| Error::Invalid(format!("The turn {turn_id} is not loaded.")))?;
        match self.read_entry(&first.id).await?.body {
            Body::Prompt(prompt) => Ok(prompt.message()),
            _ => Err(Error::Invalid("That turn did not begin with a message.".to_owned())),
        }
    }

    async fn replace_turn(&self, turn_id: String, message: Message) -> Result<Accepted> {
        message.check()?;
        self.check_paths(&message).await?;
        self.require_editable().await?;
        let backup = self.back_up().await?;
        let result = self.deliver(message, Via::Replace(turn_id.clone())).await;
        let is_needed = result.is_err() && self.count_later_turns(&turn_id).await.is_err();
        let settled = if is_needed { backup.unarchive().await } else { backup.delete().await };
        if let Err(error) = settled {
            tracing::warn!(%error, "the backup of an edited conversation stays archived");
        }
        result
    }

    /// An archived fork that has every turn.
    async fn back_up(&self) -> Result<Conversation> {
        let params = self.fork_params(None, None, wire::ThreadSetup::default());
        let fork = self.surface.ask(|machine, done| machine.call(Some(SLOW), params, done)).await?;
        let backup = self.surface.conversation(fork.thread.id);
        let title =
            self.surface.conversations().get(&self.id).map(|summary| summary.title).unwrap_or_default();
        let put_away = async {
            backup.rename(format!("{title} (before the edit)")).await?;
            backup.archive().await
        };
        if let Err(error) = put_away.await {
            // It would keep its source from being deleted.
            backup.delete().await.ok();
            return Err(error);
        }
        Ok(backup)
    }

    async fn require_editable(&self) -> Result<()> {
        self.require_idle()?;
        let read = self.surface.call(wire::ThreadReadParams { thread_id: self.id.clone() }).await?;
        if read.thread.history_mode == Some(wire::HistoryMode::Legacy) {
            Err(Error::OldFormat)
        } else {
            Ok(())
        }
    }
}
