//! What the agent, its tools and MCP servers ask of the client.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;
use serde_json::Value;

use crate::ToolContent;

#[apply(incoming)]
pub struct UserInputRequest {
    pub thread_id: String,
    pub turn_id: String,
    pub questions: Vec<Question>,
}

#[apply(incoming)]
pub struct Question {
    pub id: String,
    pub question: String,
    #[serde(default)]
    pub is_secret: bool,
    pub options: Option<Vec<QuestionOption>>,
}

#[apply(incoming)]
pub struct QuestionOption {
    pub label: String,
    pub description: String,
}

#[apply(outgoing)]
pub struct UserInputResponse {
    pub answers: BTreeMap<String, Answers>,
}

#[apply(outgoing)]
pub struct Answers {
    pub answers: Vec<String>,
}

/// A question within a message, which the turn does not wait for.
#[apply(incoming)]
pub struct AsyncQuestion {
    pub title: String,
    pub options: Option<Vec<String>>,
}

#[apply(incoming)]
pub struct Elicitation {
    pub thread_id: String,
    pub turn_id: Option<String>,
    pub server_name: String,
    #[serde(flatten)]
    pub mode: ElicitationMode,
}

#[apply(incoming)]
#[serde(tag = "mode", rename_all_fields = "camelCase")]
pub enum ElicitationMode {
    Form {
        message: String,
        /// JSON Schema, as far as MCP allows it.
        requested_schema: Value,
        #[serde(rename = "_meta")]
        meta: Option<Value>,
    },
    Url {
        message: String,
        url: String,
    },
}

#[apply(outgoing)]
pub struct ElicitationResponse {
    pub action: ElicitationAction,
    pub content: Option<Value>,
    #[serde(rename = "_meta")]
    pub meta: Option<Value>,
}

#[apply(outgoing)]
pub enum ElicitationAction {
    Accept,
    Decline,
}

#[apply(incoming)]
pub struct ToolCall {
    pub thread_id: String,
    pub turn_id: String,
    pub namespace: Option<String>,
    pub tool: String,
    pub arguments: Value,
}

#[apply(outgoing)]
pub struct ToolResponse {
    pub success: bool,
    pub content_items: Vec<ToolContent>,
}

#[apply(outgoing)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum ToolSpec {
    Function { name: String, description: String, input_schema: Value },
}
