use std::sync::Arc;

use super::{Activity, Connection, Timestamp, TurnError, TurnStatus};

/// Something that happened. It is sent after the state that it speaks of has been published.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    /// Counts from 1, without gaps.
    pub seq: u64,
    /// When the surface learnt of it.
    pub occurred_at: Timestamp,
    /// What set it off.
    pub origin: Origin,
    /// The conversation that it concerns.
    pub conversation_id: Option<String>,
    /// What happened.
    pub kind: EventKind,
}

/// What set an [`Event`] off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A call of the library, or the reply to a request.
    Action,
    /// Something that the server sent unasked.
    Notification,
    /// The connection, or a timer.
    Lifecycle,
}

/// What an [`Event`] reports. The details are in the snapshot, under the ids given here.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are ids and values that their types describe")]
pub enum EventKind {
    /// The server's state changed.
    StatusChanged(Connection),
    /// Someone signed in or out, or began to.
    AuthenticationChanged,
    /// The models on offer changed.
    ModelsChanged,
    /// The access levels on offer changed.
    PermissionsChanged,
    /// Codex warned of something new.
    WarningsChanged,
    /// The skills on disk changed.
    SkillsChanged,
    /// Signing in to an MCP server ended.
    McpLoginCompleted { server: String, error: Option<String> },
    /// The conversation became the selected one.
    Selected,
    /// A page of the list arrived with news. Its rows get no events of their own.
    ConversationsListed,
    /// The conversation's summary appeared or changed.
    SummaryUpserted,
    /// The conversation was archived or deleted.
    SummaryRemoved,
    /// The entries are now another part of the history, or were read anew.
    HistoryReplaced,
    /// Older turns were added.
    HistoryPrepended,
    /// Newer turns were added.
    HistoryAppended,
    /// What is loaded of the history changed.
    HistoryStateChanged,
    /// Readiness changed. This never tells how a turn ended.
    ActivityChanged(Activity),
    /// The settings changed.
    SettingsChanged,
    /// The queue changed, or was paused or released.
    QueueChanged,
    /// The goal was set, advanced or cleared.
    GoalChanged,
    /// The context is fuller, or emptier.
    ContextUsageChanged,
    /// A turn began.
    TurnStarted { turn_id: String },
    /// Codex reported the end of a turn.
    TurnCompleted { turn_id: String, status: TurnStatus },
    /// A turn met an error.
    TurnError { turn_id: String, error: TurnError, will_retry: bool },
    /// A prompt, reply or reasoning entry appeared.
    MessageAppended { entry_id: String },
    /// Text was added to a reply or to reasoning.
    MessageDelta { entry_id: String, text: String },
    /// A prompt, reply or reasoning entry was completed or cut short.
    MessageUpdated { entry_id: String },
    /// A command, edit, search or other tool began.
    ToolStarted { entry_id: String },
    /// A tool gave output.
    ToolUpdated { entry_id: String },
    /// A tool ended.
    ToolCompleted { entry_id: String },
    /// Text was added to a proposed plan.
    PlanDelta { entry_id: String, text: String },
    /// A plan appeared, or the checklist changed.
    PlanUpdated { entry_id: String },
    /// A proposed plan is whole.
    PlanCompleted { entry_id: String },
    /// Codex began to summarise the history.
    CompactionStarted,
    /// Codex summarised the history.
    CompactionCompleted,
    /// An approval waits.
    ApprovalRequested { approval_id: String },
    /// An approval was answered or withdrawn.
    ApprovalResolved { approval_id: String },
    /// A question waits.
    QuestionAsked { question_id: String },
    /// A question was answered, withdrawn or lapsed.
    QuestionResolved { question_id: String },
    /// The server sent a notification that Tiller does not handle. `params` is JSON.
    UnknownNotification { method: String, params: Arc<str> },
}
