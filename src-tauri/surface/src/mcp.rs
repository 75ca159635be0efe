//! MCP servers that the application brings.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, Result};

/// An MCP server. It is trusted: Codex runs it outside the sandbox.
#[derive(Debug, Clone)]
pub struct McpServer {
    /// Letters, digits, `_` and `-`.
    pub name: String,
    /// How it is reached.
    pub endpoint: McpEndpoint,
    /// When its tools need approval. Without it, Codex decides.
    pub approval: Option<ToolApproval>,
    /// Whether a conversation fails to start without it.
    pub required: bool,
    /// The only tools to offer. Without it, all are.
    pub enabled_tools: Option<Vec<String>>,
    /// How long it may take to start.
    pub startup_timeout: Option<Duration>,
    /// How long a call may take.
    pub tool_timeout: Option<Duration>,
}

/// How an [`McpServer`] is reached.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum McpEndpoint {
    /// A program that Codex runs.
    Stdio {
        /// The program.
        command: String,
        /// Its arguments.
        args: Vec<String>,
        /// Its working directory, which must be absolute.
        cwd: Option<PathBuf>,
        /// Variables to set for it.
        env: BTreeMap<String, String>,
        /// The names of variables that it inherits from Codex.
        env_vars: Vec<String>,
    },
    /// A server on the web.
    Http {
        /// An `http` or `https` address.
        url: String,
    },
}

/// When an MCP server's tools need approval.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ToolApproval {
    /// As their annotations suggest.
    Auto,
    /// Always.
    Prompt,
    /// Unless they only read.
    Writes,
    /// Never.
    Approve,
}

impl McpServer {
    /// A server that Codex runs as a program.
    pub fn stdio(name: impl Into<String>, command: impl Into<String>, args: Vec<String>) -> Self {
        let (cwd, env, env_vars) = Default::default();
        Self::new(name.into(), McpEndpoint::Stdio { command: command.into(), args, cwd, env, env_vars })
    }

    /// A server on the web.
    pub fn http(name: impl Into<String>, url: impl Into<String>) -> Self {
        Self::new(name.into(), McpEndpoint::Http { url: url.into() })
    }

    fn new(name: String, endpoint: McpEndpoint) -> Self {
        let (approval, required, enabled_tools, startup_timeout, tool_timeout) = Default::default();
        Self { name, endpoint, approval, required, enabled_tools, startup_timeout, tool_timeout }
    }

    /// Its key and value in Codex's configuration.
    pub(crate) fn config(&self) -> Result<(String, Value)> {
        let refuse = |fault: &str| Error::Invalid(format!("The MCP server {:?} {fault}.", self.name));
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        if self.name.is_empty() || !self.name.chars().all(is_plain) {
            return Err(refuse("needs a name of letters, digits, `_` and `-`"));
        }
        match &self.endpoint {
            McpEndpoint::Stdio { cwd: Some(cwd), .. } if cwd.is_relative() => {
                Err(refuse("needs an absolute cwd"))
            }
            McpEndpoint::Http { url } if !url.starts_with("http://") && !url.starts_with("https://") => {
                Err(refuse("needs an http or https address"))
            }
            _ => Ok(()),
        }?;
        let endpoint =
            serde_json::to_value(&self.endpoint).map_err(|_| refuse("has a cwd that is not Unicode"))?;
        let common = json!({
            "default_tools_approval_mode": self.approval,
            "required": self.required,
            "enabled_tools": self.enabled_tools,
            "startup_timeout_sec": self.startup_timeout.map(|limit| limit.as_secs_f64()),
            "tool_timeout_sec": self.tool_timeout.map(|limit| limit.as_secs_f64()),
        });
        // TOML has no null.
        let fields = [endpoint, common].into_iter().filter_map(|part| part.as_object().cloned()).flatten();
        Ok((format!("mcp_servers.{}", self.name), fields.filter(|(_, value)| !value.is_null()).collect()))
    }
}
