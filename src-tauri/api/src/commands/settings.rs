//! Tiller's preferences, and what the user has added to Codex.

use std::time::Duration;

use futures_util::StreamExt;
use macro_rules_attribute::apply;
use tiller_surface::{Error, EventKind, McpServerStatus, Plugin, Result, Skill, Warning};
use url::Url;

use crate::{Session, preferences::Preferences};

/// Codex gives up sooner, and says so. This ends the wait if Codex itself went away.
const LOGIN_PATIENCE: Duration = Duration::from_secs(10 * 60);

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

    /// Signs in to an MCP server in the browser, and returns once that has ended.
    async fn sign_in_to_mcp_server(&self, name: String) -> Result<()> {
        let mut events = self.surface().events();
        let failed = |cause: &str| Error::Invalid(format!("Signing in to {name} failed: {cause}"));
        let address = self.surface().start_mcp_login(&name).await?;
        // The server chose it, so it must not reach any program but the browser.
        let page = Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let page = page.ok_or_else(|| failed("it gave no web address."))?;
        self.desktop.open_url(page.as_str()).map_err(|error| failed(&error.to_string()))?;
        let outcome = async {
            while let Some(event) = events.next().await {
                match event.kind {
                    EventKind::McpLoginCompleted { server, error } if server == name => {
                        return error.map_or(Ok(()), |cause| Err(failed(&cause)));
                    }
                    _ => {}
                }
            }
            Err(Error::Closed)
        };
        tokio::time::timeout(LOGIN_PATIENCE, outcome).await.map_err(|_| failed("it was never finished."))?
    }

    /// Why Codex ignores configuration that it finds in a folder.
    async fn read_project_warnings(&self, folder: String) -> Result<Vec<Warning>> {
        self.surface().read_project_warnings(folder).await
    }
}
