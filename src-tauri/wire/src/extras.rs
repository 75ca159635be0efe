//! What the user has added to Codex: skills, plugins and MCP servers. Also its file search.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;
use serde_json::Value;

#[apply(outgoing)]
pub struct SkillsParams {
    pub cwds: Vec<String>,
    pub force_reload: bool,
}

#[apply(incoming)]
pub struct SkillsResponse {
    pub data: Vec<FolderSkills>,
}

#[apply(incoming)]
pub struct FolderSkills {
    pub skills: Vec<Skill>,
}

#[apply(incoming)]
pub struct Skill {
    pub name: String,
    pub description: String,
    pub path: String,
    pub enabled: bool,
}

#[apply(outgoing)]
pub struct SkillSwitchParams {
    pub path: String,
    pub enabled: bool,
}

#[apply(outgoing)]
pub struct PluginsParams {}

#[apply(incoming)]
pub struct PluginsResponse {
    pub marketplaces: Vec<Marketplace>,
}

#[apply(incoming)]
pub struct Marketplace {
    pub plugins: Vec<Plugin>,
}

#[apply(incoming)]
pub struct Plugin {
    pub id: String,
    pub name: String,
    pub enabled: bool,
}

#[apply(outgoing)]
pub struct McpStatusParams {
    pub cursor: Option<String>,
    pub detail: McpDetail,
}

#[apply(outgoing)]
pub enum McpDetail {
    ToolsAndAuthOnly,
}

#[apply(incoming)]
pub struct McpStatus {
    pub name: String,
    pub server_info: Option<Value>,
    pub tools: BTreeMap<String, Value>,
    pub tools_error: Option<String>,
    pub auth_status: McpAuth,
}

#[apply(incoming)]
pub enum McpAuth {
    NotLoggedIn,
    #[serde(untagged)]
    Other(String),
}

#[apply(outgoing)]
pub struct McpLoginParams {
    pub name: String,
}

#[apply(incoming)]
pub struct McpLoginResponse {
    pub authorization_url: String,
}

#[apply(incoming)]
pub struct McpLoginCompleted {
    pub name: String,
    pub error: Option<String>,
}

#[apply(outgoing)]
pub struct FileSearchParams {
    pub query: String,
    pub roots: Vec<String>,
    /// A search ends the one before it that had the same token.
    pub cancellation_token: Option<String>,
}

#[apply(incoming)]
pub struct FileSearchResponse {
    pub files: Vec<FoundFile>,
}

#[apply(incoming)]
pub struct FoundFile {
    /// Relative to the root.
    pub path: String,
}
