//! What a thread is given each time that it is started, forked or resumed.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use futures_util::future::BoxFuture;
use serde_json::Value;
use tiller_wire::ThreadSetup;

use crate::{DynamicTool, Error, McpServer, Options, Result};

/// Something that an application adds to every conversation.
pub trait Extension: Send + Sync {
    /// Runs whenever a thread is started, forked or resumed. An error fails that.
    fn configure<'a>(&'a self, _occasion: &'a Occasion) -> BoxFuture<'a, Result<Configuration>> {
        Box::pin(async { Ok(Configuration::default()) })
    }

    /// Its tools, whose names must be unique among all extensions. A thread keeps the ones that it
    /// was started with.
    fn tools(&self) -> Vec<DynamicTool> {
        Vec::new()
    }
}

/// The thread that an [`Extension`] is asked to configure.
#[derive(Clone)]
pub struct Occasion {
    /// The conversation that is resumed. Absent for one that is being made.
    pub conversation_id: Option<String>,
    /// Its folder, if that is known.
    pub folder: Option<String>,
    /// Its [`Setup::context`].
    pub context: Option<Arc<dyn Any + Send + Sync>>,
}

/// Configuration and instructions for a thread.
#[derive(Debug, Clone, Default)]
pub struct Configuration {
    /// Keys of `config.toml`, which may be dotted. A later value replaces an earlier one.
    pub config: BTreeMap<String, Value>,
    /// Replaces Codex's own instructions, and any earlier ones.
    pub base_instructions: Option<String>,
    /// Follows any earlier ones.
    pub developer_instructions: Option<String>,
}

/// What one conversation adds to the surface's options.
#[derive(Clone, Default)]
pub struct Setup {
    /// Applied after the extensions'.
    pub configuration: Configuration,
    /// Replaces [`Options::mcp_servers`].
    pub mcp_servers: Option<Vec<McpServer>>,
    /// Handed to extensions and tools, and never to Codex.
    pub context: Option<Arc<dyn Any + Send + Sync>>,
}

impl Setup {
    /// This setup, with a source's wherever it is silent.
    pub(crate) fn inheriting(self, source: Self) -> Self {
        let (own, inherited) = (self.configuration, source.configuration);
        Self {
            configuration: Configuration {
                config: inherited.config.into_iter().chain(own.config).collect(),
                base_instructions: own.base_instructions.or(inherited.base_instructions),
                developer_instructions: own.developer_instructions.or(inherited.developer_instructions),
            },
            mcp_servers: self.mcp_servers.or(source.mcp_servers),
            context: self.context.or(source.context),
        }
    }

    pub(crate) async fn resolve(
        &self,
        options: &Options,
        conversation_id: Option<String>,
        folder: Option<String>,
    ) -> Result<ThreadSetup> {
        let occasion = Occasion { conversation_id, folder, context: self.context.clone() };
        let mut setup = ThreadSetup::default();
        for extension in &options.extensions {
            add(&mut setup, extension.configure(&occasion).await?);
        }
        add(&mut setup, self.configuration.clone());

        for server in self.mcp_servers.as_ref().unwrap_or(&options.mcp_servers) {
            let (key, value) = server.config()?;
            let clashes = |(other, table): (&String, &Value)| {
                *other == key
                    || other.starts_with(&format!("{key}."))
                    || (other == "mcp_servers" && table.get(&server.name).is_some())
            };
            if setup.config.iter().any(clashes) {
                return Err(Error::Invalid(format!("The MCP server {:?} is defined twice.", server.name)));
            }
            setup.config.insert(key, value);
        }
        Ok(setup)
    }
}

fn add(setup: &mut ThreadSetup, more: Configuration) {
    setup.config.extend(more.config);
    setup.base_instructions = more.base_instructions.or(setup.base_instructions.take());
    let instructions = setup.developer_instructions.take().into_iter().chain(more.developer_instructions);
    setup.developer_instructions = instructions.reduce(|earlier, later| format!("{earlier}\n\n{later}"));
}
