//! Threads, which Tiller calls conversations.

use std::collections::{BTreeMap, HashMap};

use macro_rules_attribute::apply;
use serde_json::Value;

use crate::{Section, ToolSpec};

#[apply(incoming)]
pub struct Thread {
    pub id: String,
    pub name: Option<String>,
    pub preview: String,
    pub cwd: String,
    pub ephemeral: bool,
    pub model: Option<String>,
    pub reasoning_effort: Option<String>,
    pub updated_at: i64,
    /// Unlike `updated_at`, this does not move when the thread is merely resumed.
    pub recency_at: Option<i64>,
    pub status: ThreadStatus,
    pub parent_thread_id: Option<String>,
    #[serde(default)]
    pub source: Value,
    pub agent_nickname: Option<String>,
    pub section: Option<Section>,
    pub history_mode: Option<HistoryMode>,
}

impl Thread {
    /// The thread that started this one. A listing from the state database names it only in `source`.
    pub fn parent(&self) -> Option<String> {
        let spawner = self.source["subAgent"]["thread_spawn"]["parent_thread_id"].as_str();
        self.parent_thread_id.as_deref().or(spawner).map(str::to_owned)
    }
}

#[apply(incoming)]
pub enum HistoryMode {
    Legacy,
    #[serde(untagged)]
    Other(String),
}

#[apply(incoming)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum ThreadStatus {
    NotLoaded,
    Idle,
    SystemError,
    /// Each flag names something that the thread waits for.
    Active {
        active_flags: Vec<String>,
    },
    #[serde(untagged)]
    Other {},
}

#[apply(outgoing)]
pub struct ThreadListParams {
    pub cursor: Option<String>,
    pub limit: u32,
    pub sort_key: ThreadSortKey,
    /// Empty means every provider. Absent would mean only the current one.
    pub model_providers: Vec<String>,
    pub source_kinds: Vec<SourceKind>,
    pub use_state_db_only: bool,
    pub archived: bool,
    pub cwd: Option<String>,
    pub search_term: Option<String>,
}

#[apply(outgoing)]
pub enum ThreadSortKey {
    #[serde(rename = "recency_at")]
    Recency,
}

#[apply(outgoing)]
pub enum SourceKind {
    Cli,
    Vscode,
    Exec,
    AppServer,
    SubAgentThreadSpawn,
    Unknown,
}

#[apply(incoming)]
pub struct ThreadListResponse {
    pub data: Vec<Thread>,
    pub read_states: Option<HashMap<String, ReadState>>,
    pub next_cursor: Option<String>,
}

#[apply(outgoing)]
pub struct ThreadReadParams {
    pub thread_id: String,
}

#[apply(incoming)]
pub struct ThreadReadResponse {
    pub thread: Thread,
    pub read_state: Option<ReadState>,
}

#[apply(incoming)]
pub struct ReadState {
    pub first_unread: Option<Value>,
    pub revision: String,
}

#[apply(outgoing)]
pub struct ReadStateUpdateParams {
    pub thread_id: String,
    pub operation: ReadStateOperation,
    pub expected_revision: String,
}

#[apply(outgoing)]
#[serde(tag = "type")]
pub enum ReadStateOperation {
    Read,
}

#[apply(incoming)]
pub struct ReadStateUpdateResponse {
    pub read_state: ReadState,
}

#[apply(outgoing)]
#[derive(Default)]
pub struct ThreadStartParams {
    pub cwd: Option<String>,
    pub model: Option<String>,
    /// Write access here makes the server mark the folder as trusted in the user's `config.toml`.
    /// Updating the thread's settings afterwards does not.
    pub permissions: Option<String>,
    pub approval_policy: Option<ApprovalPolicy>,
    pub ephemeral: bool,
    /// With none, no command can run.
    pub environments: Option<Vec<Value>>,
    pub dynamic_tools: Vec<ToolSpec>,
    #[serde(flatten)]
    pub setup: ThreadSetup,
}

/// What a thread is given each time that it is loaded.
#[apply(outgoing)]
#[derive(Default)]
pub struct ThreadSetup {
    /// Dotted keys of `config.toml`.
    pub config: BTreeMap<String, Value>,
    pub base_instructions: Option<String>,
    pub developer_instructions: Option<String>,
}

#[apply(outgoing)]
pub struct ThreadResumeParams {
    pub thread_id: String,
    pub exclude_turns: bool,
    #[serde(flatten)]
    pub setup: ThreadSetup,
}

/// A thread that was started or resumed, with the settings in force.
#[apply(incoming)]
pub struct LoadedThread {
    pub thread: Thread,
    pub model: String,
    pub reasoning_effort: Option<String>,
    pub approval_policy: Value,
    pub approvals_reviewer: String,
    pub sandbox: SandboxPolicy,
    pub service_tier: Option<String>,
    /// Only a resume gives it.
    #[cfg_attr(test, schemars(skip))]
    pub collaboration_mode: Option<CollaborationMode>,
}

#[apply(incoming)]
pub struct ThreadSettings {
    pub model: String,
    pub effort: Option<String>,
    pub approval_policy: Value,
    pub approvals_reviewer: String,
    pub sandbox_policy: SandboxPolicy,
    pub service_tier: Option<String>,
    pub collaboration_mode: Option<CollaborationMode>,
}

#[apply(two_way)]
pub struct CollaborationMode {
    pub mode: Mode,
    pub settings: ModeSettings,
}

#[apply(two_way)]
pub enum Mode {
    Default,
    Plan,
}

#[apply(two_way)]
pub struct ModeSettings {
    pub model: String,
    #[serde(rename = "reasoning_effort")]
    pub effort: Option<String>,
}

#[apply(incoming)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum SandboxPolicy {
    ReadOnly {
        #[serde(default)]
        network_access: bool,
    },
    WorkspaceWrite {
        #[serde(default)]
        network_access: bool,
        /// Besides the thread's folder.
        #[serde(default)]
        writable_roots: Vec<String>,
    },
    DangerFullAccess,
    #[serde(untagged)]
    Other {},
}

/// A null field keeps its setting.
#[apply(outgoing)]
pub struct ThreadSettingsUpdateParams {
    pub thread_id: String,
    pub model: Option<String>,
    pub effort: Option<String>,
    pub permissions: Option<String>,
    pub approval_policy: Option<ApprovalPolicy>,
    pub approvals_reviewer: Option<Reviewer>,
    /// Here null clears, and only an absent field keeps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service_tier: Option<Option<String>>,
    pub collaboration_mode: Option<CollaborationMode>,
}

#[apply(outgoing)]
#[derive(Copy)]
pub enum Reviewer {
    User,
    #[serde(rename = "auto_review")]
    AutoReview,
}

#[apply(outgoing)]
#[derive(Copy)]
pub enum ApprovalPolicy {
    #[serde(rename = "on-request")]
    OnRequest,
    Never,
}
