use macro_rules_attribute::apply;
use serde::Deserialize;

use super::{Approval, Excerpt, Goal, Problem, Question, Settings};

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
    /// What the agent or an MCP server wants to know, oldest first.
    pub questions: Vec<Question>,
    /// The prompts that will run next.
    pub queue: Vec<QueuedPrompt>,
    /// Whether the queue waits for the user, as it does after an interrupt or a crash.
    pub queue_paused: bool,
    /// Which part of the history the rows are.
    pub history: History,
    /// What the agent works towards, turn after turn.
    pub goal: Option<Goal>,
    /// How full the model's context is. Unknown until the conversation is resumed.
    pub context: Option<ContextUsage>,
    /// The commands that have outlived their turns.
    pub background: Vec<BackgroundCommand>,
    /// Whether the latest turn was cut short, and nothing runs.
    pub can_continue: bool,
}

/// How full the model's context is, in tokens.
#[apply(published)]
#[derive(Copy)]
pub struct ContextUsage {
    /// What the latest request held.
    #[ts(type = "number")]
    pub used: i64,
    /// What the model can hold.
    #[ts(type = "number | null")]
    pub size: Option<i64>,
}

/// A command that still runs though its turn has ended.
#[apply(published)]
pub struct BackgroundCommand {
    /// Its entry.
    pub entry_id: String,
    /// The start of its command line.
    pub line: Excerpt,
}

/// What a review looks at.
#[apply(published)]
#[derive(Deserialize)]
#[serde(tag = "kind")]
#[expect(missing_docs, reason = "each variant's text names its fields")]
pub enum ReviewTarget {
    /// What is staged, unstaged or untracked.
    UncommittedChanges,
    /// What the current branch has that this one lacks.
    BaseBranch { branch: String },
    /// One commit. The title is for display.
    Commit { sha: String, title: Option<String> },
    /// Whatever the instructions say.
    Custom { instructions: String },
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
    /// A turn waits for an approval or an answer.
    Waiting,
    /// Codex was asked to stop the turn and has not done so yet.
    Stopping,
}

/// A prompt that waits its turn.
#[apply(published)]
pub struct QueuedPrompt {
    /// The prompt's id, which it keeps when it runs.
    pub id: String,
    /// Its start.
    pub text: Excerpt,
    /// How many attachments it has.
    pub attachments: usize,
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
    /// It began a turn, or joined the running one.
    Started {
        /// The turn.
        turn_id: String,
    },
    /// It put the prompt in its queue.
    Queued,
    /// It was a slash command, which has been carried out.
    Command,
}
