use macro_rules_attribute::apply;
use serde::Deserialize;

use super::{Approval, Excerpt, Problem};

/// The head of a conversation, whose rows are [`super::Entry`] values.
#[apply(published)]
#[derive(Default)]
pub struct ConversationState {
    /// Whether it is ready for a prompt. This says nothing of how its last turn ended.
    pub activity: Activity,
    /// The turn that is running.
    pub active_turn: Option<String>,
    /// The settings for the next turn. Access is unknown until the conversation is resumed.
    pub settings: Settings,
    /// What waits for the user's decision, oldest first.
    pub approvals: Vec<Approval>,
    /// The prompts that will run next.
    pub queue: Vec<QueuedPrompt>,
    /// Whether the queue waits for the user, as it does after an interrupt or a crash.
    pub queue_paused: bool,
    /// Which part of the history the rows are.
    pub history: History,
}

/// Whether a conversation is ready for a prompt.
#[apply(published)]
#[derive(Copy, Eq, Default)]
pub enum Activity {
    /// Ready.
    #[default]
    Idle,
    /// A prompt is on its way to Codex.
    Starting,
    /// A turn is running.
    Running,
    /// A turn waits for an approval.
    Waiting,
    /// Codex was asked to stop the turn and has not done so yet.
    Stopping,
}

/// A conversation's settings. As an argument, `None` keeps the present value or the default.
#[apply(published)]
#[derive(Default, Deserialize)]
pub struct Settings {
    /// A [`super::Model::id`].
    pub model: Option<String>,
    /// An [`super::Effort::id`].
    pub effort: Option<String>,
    /// What the agent may do without asking.
    pub access: Option<Access>,
}

/// What the agent may do without asking.
#[apply(published)]
#[derive(Copy, Eq, Deserialize)]
pub enum Access {
    /// Read files. It asks before anything else.
    ReadOnly,
    /// Read files and write within its folder. It asks before anything else.
    Workspace,
    /// Anything, with no sandbox.
    Full,
    /// Some other mix, from Codex's configuration. Choosing it changes nothing.
    Custom,
}

/// A prompt that waits its turn.
#[apply(published)]
pub struct QueuedPrompt {
    /// The prompt's id, which it keeps when it runs.
    pub id: String,
    /// Its start.
    pub text: Excerpt,
}

/// Which part of a conversation's history its rows are.
#[apply(published)]
#[derive(Default)]
pub struct History {
    /// Whether the first page has arrived.
    pub loaded: bool,
    /// Why the newest turns could not be read.
    pub problem: Option<Problem>,
    /// Whether there are turns before the first row.
    pub has_older: bool,
    /// Whether there are turns after the last row.
    pub has_newer: bool,
}

/// An end of the part of the history that is loaded.
#[apply(published)]
#[derive(Copy, Eq, Deserialize)]
pub enum Edge {
    /// Towards the first turn.
    Older,
    /// Towards the latest turn.
    Newer,
}

/// A place in a conversation's history.
#[apply(published)]
#[derive(Deserialize)]
pub enum Place {
    /// Its first turn.
    Earliest,
    /// The turn with this id.
    Turn(String),
    /// Its latest turns, where new ones appear.
    Latest,
}

/// What Codex did with a prompt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Accepted {
    /// It began a turn.
    Started {
        /// The turn.
        turn_id: String,
    },
    /// It put the prompt in its queue.
    Queued,
}

/// How to begin a conversation.
#[derive(Debug, Clone, Default)]
pub struct NewConversation {
    /// The folder to work in. Without one, Codex uses its own working directory.
    pub folder: Option<String>,
    /// Settings that replace the defaults.
    pub settings: Settings,
}
