//! The slash commands that a message can be.

use crate::{Conversation, Error, Message, Mode, Result, ReviewTarget, Settings};

impl Conversation {
    /// Carries out the command that a message is, if it is one. Gives what is left to send.
    pub(super) async fn run_slash_command(&self, message: Message) -> Result<Option<Message>> {
        let text = message.text.trim_end();
        let (command, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.trim_start().to_owned();
        let refuse = |sentence: &str| Err(Error::Invalid(sentence.to_owned()));
        match (command, rest.as_str()) {
            ("/plan", _) => {
                self.update_settings(Settings { mode: Some(Mode::Plan), ..Settings::default() }).await?;
                return Ok(Some(Message { text: rest, ..message }).filter(|rest| *rest != Message::default()));
            }
            ("/compact" | "/review" | "/goal", _) if !message.attachments.is_empty() => {
                refuse(&format!("{command} takes no attachments."))
            }
            ("/compact", "") => self.compact().await,
            ("/review", "") => self.start_review(ReviewTarget::UncommittedChanges).await,
            ("/review", _) => self.start_review(ReviewTarget::Custom { instructions: rest }).await,
            ("/goal", "" | "pause" | "resume") => refuse("Write /goal and an objective, or /goal clear."),
            ("/goal", "clear") => self.clear_goal().await,
            ("/goal", _) => self.set_goal(rest, None).await,
            _ => return Ok(Some(message)),
        }
        .map(|()| None)
    }
}
