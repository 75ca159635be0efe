//! What the user has added to Codex: skills, plugins, MCP servers and a project's own configuration.

use macro_rules_attribute::apply;
use serde_json::json;
use tiller_wire as wire;

use crate::{Result, Surface, Warning, published};

/// Instructions that can be attached to a message.
#[apply(published)]
pub struct Skill {
    /// What it is called.
    pub name: String,
    /// What it is for.
    pub description: String,
    /// Its `SKILL.md`.
    pub path: String,
    /// Whether Codex uses it.
    pub enabled: bool,
}

/// An installed plugin.
#[apply(published)]
pub struct Plugin {
    /// Its name and its marketplace's.
    pub id: String,
    /// What it is called.
    pub name: String,
    /// Whether Codex uses it.
    pub enabled: bool,
}

/// How a configured MCP server answered when it was tried.
#[apply(published)]
pub struct McpServerStatus {
    /// Its name in the configuration.
    pub name: String,
    /// Whether it answered.
    pub connected: bool,
    /// The names of its tools.
    pub tools: Vec<String>,
    /// Why they could not be listed.
    pub error: Option<String>,
    /// Whether it offers OAuth, and nobody has signed in.
    pub needs_login: bool,
}

impl Surface {
    /// The skills that a conversation in this folder would have, read afresh.
    pub async fn list_skills(&self, folder: Option<String>) -> Result<Vec<Skill>> {
        let cwds = folder.or(self.options().policy.folder).into_iter().collect();
        let listed = self.call(wire::SkillsParams { cwds, force_reload: true }).await?;
        let skill =
            |wire::Skill { name, description, path, enabled }| Skill { name, description, path, enabled };
        Ok(listed.data.into_iter().flat_map(|folder| folder.skills).map(skill).collect())
    }

    /// Turns the skill with this [`Skill::path`] on or off, in the user's configuration.
    pub async fn set_skill_enabled(&self, path: impl Into<String>, enabled: bool) -> Result<()> {
        self.call(wire::SkillSwitchParams { path: path.into(), enabled }).await.map(drop)
    }

    /// The installed plugins.
    pub async fn list_plugins(&self) -> Result<Vec<Plugin>> {
        let listed = self.call(wire::PluginsParams {}).await?;
        let plugin = |wire::Plugin { id, name, enabled }| Plugin { id, name, enabled };
        Ok(listed.marketplaces.into_iter().flat_map(|marketplace| marketplace.plugins).map(plugin).collect())
    }

    /// Turns the plugin with this [`Plugin::id`] on or off, in the user's configuration.
    pub async fn set_plugin_enabled(&self, id: &str, enabled: bool) -> Result<()> {
        // In the value, where a dot in the id is not read as a separator.
        let value = json!({ id: { "enabled": enabled } });
        let merge_strategy = wire::MergeStrategy::Upsert;
        self.call(wire::ConfigWriteParams { key_path: "plugins".to_owned(), value, merge_strategy })
            .await
            .map(drop)
    }

    /// Tries each MCP server in the user's configuration.
    pub async fn list_mcp_servers(&self) -> Result<Vec<McpServerStatus>> {
        let params = |cursor| wire::McpStatusParams { cursor, detail: wire::McpDetail::ToolsAndAuthOnly };
        let status = |server: wire::McpStatus| McpServerStatus {
            name: server.name,
            connected: server.server_info.is_some(),
            tools: server.tools.into_keys().collect(),
            error: server.tools_error,
            needs_login: server.auth_status == wire::McpAuth::NotLoggedIn,
        };
        Ok(self.call_pages(params).await?.into_iter().map(status).collect())
    }

    /// Begins to sign in to an MCP server, and gives the address to open in a browser. The outcome
    /// is [`crate::EventKind::McpLoginCompleted`].
    pub async fn start_mcp_login(&self, name: impl Into<String>) -> Result<String> {
        Ok(self.call(wire::McpLoginParams { name: name.into() }).await?.authorization_url)
    }

    /// Why Codex ignores configuration that it finds in a folder, such as that it is not trusted.
    pub async fn read_project_warnings(&self, folder: impl Into<String>) -> Result<Vec<Warning>> {
        let read =
            self.call(wire::ConfigReadParams { cwd: Some(folder.into()), include_layers: true }).await?;
        let reasons = read.layers.into_iter().flatten().filter_map(|layer| layer.disabled_reason);
        let summary = "Codex ignores this project's own configuration.";
        Ok(reasons.map(|reason| Warning { summary: summary.to_owned(), details: Some(reason) }).collect())
    }

    /// The paths within a folder that best match a fuzzy query, relative to it. A search ends the
    /// one before it.
    pub async fn search_files(
        &self,
        folder: impl Into<String>,
        query: impl Into<String>,
    ) -> Result<Vec<String>> {
        let cancellation_token = Some("search_files".to_owned());
        let params =
            wire::FileSearchParams { query: query.into(), roots: vec![folder.into()], cancellation_token };
        Ok(self.call(params).await?.files.into_iter().map(|file| file.path).collect())
    }
}
