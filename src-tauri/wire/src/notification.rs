//! What the server announces.

use macro_rules_attribute::apply;

use crate::*;

server_messages! {
    /// A message that needs no answer.
    Notification {
        "account/login/completed" => LoginCompleted(LoginCompleted),
        "account/updated" => AccountUpdated(Done),
        "configWarning" => ConfigWarning(ConfigWarning),
        "deprecationNotice" => Deprecation(ConfigWarning),
        "error" => TurnError(TurnErrorNotice),
        "item/agentMessage/delta" => MessageDelta(Delta),
        "item/commandExecution/outputDelta" => OutputDelta(Delta),
        "item/completed" => ItemCompleted(ItemNotice),
        "item/fileChange/patchUpdated" => PatchUpdated(PatchUpdated),
        "item/plan/delta" => PlanDelta(Delta),
        "item/reasoning/summaryPartAdded" => ReasoningPartAdded(ReasoningPartAdded),
        "item/reasoning/summaryTextDelta" => ReasoningSummaryDelta(Delta),
        "item/reasoning/textDelta" => ReasoningDelta(Delta),
        "item/started" => ItemStarted(ItemNotice),
        "mcpServer/oauthLogin/completed" => McpLoginCompleted(McpLoginCompleted),
        "serverRequest/resolved" => RequestResolved(RequestResolved),
        "skills/changed" => SkillsChanged(Done),
        "thread/archived" => ThreadArchived(ThreadNotice),
        "thread/closed" => ThreadClosed(ThreadNotice),
        "thread/deleted" => ThreadDeleted(ThreadNotice),
        "thread/goal/cleared" => GoalCleared(ThreadNotice),
        "thread/goal/updated" => GoalUpdated(GoalUpdated),
        "thread/name/updated" => ThreadRenamed(ThreadRenamed),
        "thread/queue/changed" => QueueChanged(ThreadNotice),
        "thread/readState/changed" => ReadStateChanged(ReadStateChanged),
        "thread/reverted" => ThreadReverted(ThreadNotice),
        "thread/section/changed" => SectionChanged(ThreadNotice),
        "thread/settings/updated" => SettingsUpdated(SettingsUpdated),
        "thread/started" => ThreadStarted(Done),
        "thread/status/changed" => StatusChanged(StatusChanged),
        "thread/tokenUsage/updated" => UsageUpdated(UsageUpdated),
        "thread/unarchived" => ThreadUnarchived(ThreadNotice),
        "turn/completed" => TurnCompleted(TurnNotice),
        "turn/plan/updated" => PlanUpdated(PlanUpdated),
        "turn/started" => TurnStarted(TurnNotice),
        "warning" => Warning(Warning),
    }
}

#[apply(incoming)]
pub struct ThreadNotice {
    pub thread_id: String,
}

#[apply(incoming)]
pub struct ThreadRenamed {
    pub thread_id: String,
    pub thread_name: Option<String>,
}

#[apply(incoming)]
pub struct StatusChanged {
    pub thread_id: String,
    pub status: ThreadStatus,
}

#[apply(incoming)]
pub struct ReadStateChanged {
    pub thread_id: String,
    pub read_state: ReadState,
}

#[apply(incoming)]
pub struct SettingsUpdated {
    pub thread_id: String,
    pub thread_settings: ThreadSettings,
}

#[apply(incoming)]
pub struct TurnNotice {
    pub thread_id: String,
    pub turn: Turn,
}

#[apply(incoming)]
pub struct TurnErrorNotice {
    pub thread_id: String,
    pub turn_id: String,
    pub error: TurnError,
    pub will_retry: bool,
}

#[apply(incoming)]
pub struct ItemNotice {
    pub thread_id: String,
    pub turn_id: String,
    pub item: Item,
}

#[apply(incoming)]
pub struct Delta {
    pub thread_id: String,
    pub turn_id: String,
    pub item_id: String,
    pub delta: String,
}

#[apply(incoming)]
pub struct ReasoningPartAdded {
    pub thread_id: String,
    pub turn_id: String,
    pub item_id: String,
    pub summary_index: i64,
}

#[apply(incoming)]
pub struct PatchUpdated {
    pub thread_id: String,
    pub turn_id: String,
    pub item_id: String,
    pub changes: Vec<FileChange>,
}

#[apply(incoming)]
pub struct PlanUpdated {
    pub thread_id: String,
    pub turn_id: String,
    pub explanation: Option<String>,
    pub plan: Vec<PlanStep>,
}

#[apply(incoming)]
pub struct PlanStep {
    pub step: String,
    pub status: PlanStepStatus,
}

#[apply(incoming)]
pub enum PlanStepStatus {
    InProgress,
    Completed,
    #[serde(untagged)]
    Other(String),
}

#[apply(incoming)]
pub struct RequestResolved {
    pub thread_id: String,
    pub request_id: RequestId,
}

#[apply(incoming)]
pub struct UsageUpdated {
    pub thread_id: String,
    pub token_usage: TokenUsage,
}

#[apply(incoming)]
pub struct TokenUsage {
    /// Of the latest request, which is what fills the context.
    pub last: Tokens,
    pub model_context_window: Option<i64>,
}

#[apply(incoming)]
pub struct Tokens {
    pub total_tokens: i64,
}

#[apply(incoming)]
pub struct ConfigWarning {
    pub summary: String,
    pub details: Option<String>,
}

#[apply(incoming)]
pub struct Warning {
    pub message: String,
}
