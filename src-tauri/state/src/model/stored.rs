use super::{Message, ProseKind, Timestamp};

/// A prompt, kept from before it is sent until Codex has it in its history.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredPrompt {
    /// Sent as the `clientUserMessageId`, by which Codex's copy is recognised.
    pub id: String,
    /// Its conversation.
    pub conversation_id: String,
    /// That conversation's folder, for when Codex died before recording the conversation.
    pub folder: String,
    /// All that it says.
    pub message: Message,
    /// When the user sent it.
    pub created_at: Timestamp,
}

/// Streamed text, kept until Codex completes it. Codex throws away text that was cut short.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredReply {
    /// Which text this is.
    pub key: ReplyKey,
    /// What it is for.
    pub kind: ProseKind,
    /// The item that it followed in its turn.
    pub after_item: Option<String>,
    /// The text.
    pub text: String,
}

/// Names a [`StoredReply`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReplyKey {
    /// Its conversation.
    pub conversation_id: String,
    /// Its turn.
    pub turn_id: String,
    /// Its item.
    pub item_id: String,
}

/// A change to what is stored.
#[derive(Debug, Clone, PartialEq)]
pub enum Write {
    /// Keep a prompt, in place of any with the same id.
    SavePrompt(StoredPrompt),
    /// Drop the prompt with this id.
    ForgetPrompt(String),
    /// Add text to the end of a reply, which is begun if it is new.
    ExtendReply(StoredReply),
    /// Drop a reply.
    ForgetReply(ReplyKey),
    /// Drop all that belongs to the conversation with this id.
    ForgetConversation(String),
}
