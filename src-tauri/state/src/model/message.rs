use macro_rules_attribute::apply;
use serde::Deserialize;

use super::{Error, Result};

/// The longest text that Codex takes, in characters.
pub const MAX_PROMPT_CHARS: usize = 1 << 20;

/// What the user has to say. A string converts into one.
#[apply(published)]
#[derive(Default, Deserialize)]
pub struct Message {
    /// Reaches the model unaltered.
    pub text: String,
    /// What goes with it.
    pub attachments: Vec<Attachment>,
}

/// Something that goes with a [`Message`]. Paths are absolute.
#[apply(published)]
#[derive(Deserialize)]
#[serde(tag = "kind")]
#[expect(missing_docs, reason = "each variant's text names its fields")]
pub enum Attachment {
    /// A picture in a file, which the model is shown.
    Image { path: String },
    /// A picture at a `data:` URL.
    ImageUrl { url: String },
    /// Any other file. The model is told its path, and reads it if it wants to.
    File { path: String },
    /// A skill, whose instructions the model is given.
    Skill { name: String, path: String },
}

impl Message {
    /// Whether Codex would take it.
    pub fn check(&self) -> Result<()> {
        let length = self.text.chars().count();
        if self.text.trim().is_empty() && self.attachments.is_empty() {
            Err(Error::Invalid("The message is empty.".to_owned()))
        } else if length > MAX_PROMPT_CHARS {
            Err(Error::Invalid(format!(
                "The message has {length} characters, and Codex takes at most {MAX_PROMPT_CHARS}. \
                 Save it as a file and attach that instead."
            )))
        } else {
            Ok(())
        }
    }
}

impl<Text: Into<String>> From<Text> for Message {
    fn from(text: Text) -> Self {
        Self { text: text.into(), attachments: Vec::new() }
    }
}

/// How a [`Message`] is to reach the agent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Via {
    /// As a turn of its own, after any that runs.
    Queue,
    /// Within the running turn, or as a turn of its own if none runs.
    Steer,
    /// The same, in place of the queued prompt with this id.
    SteerQueued(String),
    /// In place of the turn with this id, and all later ones.
    Replace(String),
}
