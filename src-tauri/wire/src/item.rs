//! The things that a turn is made of.

use macro_rules_attribute::apply;
use serde_json::Value;

use crate::AsyncQuestion;

#[apply(incoming)]
pub struct Item {
    pub id: String,
    #[serde(flatten)]
    pub kind: ItemKind,
}

#[apply(incoming)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum ItemKind {
    UserMessage {
        client_id: Option<String>,
        content: Vec<UserInput>,
    },
    AgentMessage {
        text: String,
        questions: Option<Vec<AsyncQuestion>>,
    },
    Plan {
        text: String,
    },
    Reasoning {
        #[serde(default)]
        summary: Vec<String>,
        #[serde(default)]
        content: Vec<String>,
    },
    CommandExecution {
        command: String,
        cwd: String,
        status: ItemStatus,
        aggregated_output: Option<String>,
        exit_code: Option<i32>,
        duration_ms: Option<i64>,
    },
    FileChange {
        changes: Vec<FileChange>,
        status: ItemStatus,
    },
    McpToolCall {
        server: String,
        tool: String,
        status: ItemStatus,
        arguments: Value,
        result: Option<McpResult>,
        error: Option<McpError>,
    },
    DynamicToolCall {
        namespace: Option<String>,
        tool: String,
        status: ItemStatus,
        arguments: Value,
        content_items: Option<Vec<ToolContent>>,
    },
    WebSearch {
        query: String,
    },
    ImageView {
        path: String,
    },
    ImageGeneration {
        revised_prompt: Option<String>,
        saved_path: Option<String>,
        /// The picture, as base64 PNG.
        result: Option<String>,
    },
    ContextCompaction,
    EnteredReviewMode {
        review: String,
    },
    /// The findings, which also follow as a message.
    ExitedReviewMode,
    CollabAgentToolCall {
        tool: String,
        status: ItemStatus,
        receiver_thread_ids: Vec<String>,
        prompt: Option<String>,
    },
    SubAgentActivity {
        kind: String,
        agent_thread_id: String,
    },
    /// A kind that Tiller has no view for, or a known one whose shape has changed.
    #[serde(untagged)]
    Other {
        #[serde(rename = "type")]
        name: String,
    },
}

#[apply(incoming)]
pub enum ItemStatus {
    InProgress,
    Completed,
    Failed,
    #[cfg_attr(test, schemars(skip))] // Tool calls share this type but are never declined.
    Declined,
    #[serde(untagged)]
    Other(String),
}

#[apply(incoming)]
#[serde(tag = "type")]
pub enum UserInput {
    Text {
        text: String,
    },
    Image {
        url: Option<String>,
    },
    LocalImage {
        path: String,
    },
    Skill {
        name: String,
        path: String,
    },
    #[serde(untagged)]
    Other {
        #[serde(rename = "type")]
        name: String,
    },
}

#[apply(incoming)]
pub struct FileChange {
    pub path: String,
    pub kind: FileChangeKind,
    /// Unified hunks for an update; the bare content for an added or deleted file.
    pub diff: String,
}

#[apply(incoming)]
#[serde(tag = "type")]
pub enum FileChangeKind {
    Add,
    Delete,
    Update {
        move_path: Option<String>,
    },
    #[serde(untagged)]
    Other {},
}

#[apply(incoming)]
pub struct McpResult {
    pub content: Vec<McpContent>,
}

/// Defined by MCP, so the server's schema leaves it open.
#[apply(incoming)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum McpContent {
    Text {
        text: String,
    },
    Image {
        data: String,
        mime_type: String,
    },
    #[serde(untagged)]
    Other(Value),
}

#[apply(incoming)]
pub struct McpError {
    pub message: String,
}

#[apply(two_way)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum ToolContent {
    InputText {
        text: String,
    },
    InputImage {
        image_url: String,
    },
    #[serde(untagged)]
    Other {},
}
