//! The requests that the server sends, and their answers.

use macro_rules_attribute::apply;
use serde_json::Value;

use crate::{Elicitation, ToolCall, UserInputRequest};

server_messages! {
    /// A question that the server waits on until it is answered.
    ServerRequest {
        "item/commandExecution/requestApproval" => CommandApproval(CommandApproval),
        "item/fileChange/requestApproval" => FileChangeApproval(FileChangeApproval),
        "item/permissions/requestApproval" => PermissionsApproval(PermissionsApproval),
        "item/tool/call" => ToolCall(ToolCall),
        "item/tool/requestUserInput" => UserInput(UserInputRequest),
        "mcpServer/elicitation/request" => Elicitation(Elicitation),
    }
}

#[apply(incoming)]
pub struct CommandApproval {
    pub thread_id: String,
    pub turn_id: String,
    pub item_id: String,
    pub kind: Option<CommandApprovalKind>,
    pub reason: Option<String>,
    pub command: Option<String>,
    pub cwd: Option<String>,
    pub network_approval_context: Option<NetworkContext>,
    pub additional_permissions: Option<Permissions>,
    pub available_decisions: Option<Vec<Decision>>,
}

#[apply(incoming)]
pub enum CommandApprovalKind {
    WriteStdin,
    #[serde(untagged)]
    Other(String),
}

#[apply(incoming)]
pub struct NetworkContext {
    pub host: String,
}

#[apply(incoming)]
pub struct FileChangeApproval {
    pub thread_id: String,
    pub turn_id: String,
    pub item_id: String,
    pub reason: Option<String>,
    pub grant_root: Option<String>,
}

#[apply(incoming)]
pub struct PermissionsApproval {
    pub thread_id: String,
    pub turn_id: String,
    pub cwd: String,
    pub reason: Option<String>,
    pub permissions: Permissions,
}

/// A grant echoes this value, so it can never hold a kind of permission that Tiller did not show.
#[apply(two_way)]
#[derive(Default)]
pub struct Permissions {
    pub network: Option<NetworkPermissions>,
    pub file_system: Option<FilePermissions>,
}

#[apply(two_way)]
pub struct NetworkPermissions {
    pub enabled: Option<bool>,
}

#[apply(two_way)]
pub struct FilePermissions {
    pub read: Option<Vec<String>>,
    pub write: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<Vec<FileEntry>>,
}

#[apply(two_way)]
pub struct FileEntry {
    pub path: FilePath,
    pub access: String,
}

#[apply(two_way)]
#[serde(tag = "type")]
pub enum FilePath {
    Path {
        path: String,
    },
    #[serde(rename = "glob_pattern")]
    Glob {
        pattern: String,
    },
    #[serde(untagged)]
    Other(Value),
}

#[apply(two_way)]
pub enum Decision {
    Accept,
    AcceptForSession,
    AcceptWithExecpolicyAmendment {
        execpolicy_amendment: Vec<String>,
    },
    ApplyNetworkPolicyAmendment {
        network_policy_amendment: NetworkRule,
    },
    Decline,
    /// Declines, and interrupts the turn.
    Cancel,
    #[serde(untagged)]
    Other(Value),
}

#[apply(two_way)]
pub struct NetworkRule {
    pub host: String,
    pub action: String,
}

#[apply(outgoing)]
pub struct DecisionResponse {
    pub decision: Decision,
}

#[apply(outgoing)]
pub struct PermissionsResponse {
    pub permissions: Permissions,
    pub scope: GrantScope,
}

#[apply(outgoing)]
pub enum GrantScope {
    Turn,
    Session,
}
