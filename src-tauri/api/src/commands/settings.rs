//! Tiller's preferences, and what the user has added to Codex.

use macro_rules_attribute::apply;
use tiller_surface::{McpServerStatus, Plugin, Result, Skill, Warning};

use crate::{Session, preferences::Preferences};

#[apply(commands)]
impl Session {
    /// Replaces the preferences.
    async fn set_preferences(&self, preferences: Preferences) -> Result<()> {
        self.blocking(|host| host.preferences()?.change(|old| *old = preferences)).await
    }

    /// The skills that a conversation in this folder would have.
    async fn list_skills(&self, folder: Option<String>) -> Result<Vec<Skill>> {
        self.surface().list_skills(folder).await
    }

    /// Turns a skill on or off.
    async fn set_skill_enabled(&self, path: String, enabled: bool) -> Result<()> {
        self.surface().set_skill_enabled(path, enabled).await
    }

    /// The installed plugins.
    async fn list_plugins(&self) -> Result<Vec<Plugin>> {
        self.surface().list_plugins().await
    }

    /// Turns a plugin on or off.
    async fn set_plugin_enabled(&self, plugin: String, enabled: bool) -> Result<()> {
        self.surface().set_plugin_enabled(&plugin, enabled).await
    }

    /// Tries each configured MCP server.
    async fn list_mcp_servers(&self) -> Result<Vec<McpServerStatus>> {
        self.surface().list_mcp_servers().await
    }

    /// Why Codex ignores configuration that it finds in a folder.
    async fn read_project_warnings(&self, folder: String) -> Result<Vec<Warning>> {
        self.surface().read_project_warnings(folder).await
    }
}
