use std::sync::Arc;

use crate::{
    ClientInfo, Discovery, Extension, Launch, McpServer, MemoryStorage, Policy, Settings, Setup, Storage,
    Transport,
};

type NotificationObserver = dyn Fn(&str, &str) + Send + Sync;
type PanicObserver = dyn Fn(&str) + Send + Sync;

/// How a [`crate::Surface`] is set up.
#[derive(Clone)]
pub struct Options {
    /// How the application names itself to Codex.
    pub client_info: ClientInfo,
    /// Defaults for conversations, and how much of them is loaded.
    pub policy: Policy,
    /// How Codex is reached. The default starts it as a child.
    pub transport: Transport,
    /// Where to look for Codex.
    pub discovery: Discovery,
    /// How to run it.
    pub launch: Launch,
    /// Keeps what Codex does not. The default forgets it with the process.
    pub storage: Arc<dyn Storage>,
    /// What the application adds to every conversation.
    pub extensions: Vec<Arc<dyn Extension>>,
    /// The MCP servers of a conversation that names none, besides those that the user configured.
    pub mcp_servers: Vec<McpServer>,
    /// Takes the method and the JSON parameters of each notification that Tiller does not handle.
    pub on_unknown_notification: Option<Arc<NotificationObserver>>,
    /// Takes the message of each panic in a listener. The default logs it.
    pub on_listener_error: Arc<PanicObserver>,
}

/// How to begin a conversation, or how a fork differs from its source.
#[derive(Clone, Default)]
pub struct NewConversation {
    /// The folder to work in, in place of [`Policy::folder`] or the source's.
    pub folder: Option<String>,
    /// Settings in place of the defaults, or the source's.
    pub settings: Settings,
    /// Configuration and instructions. They apply again whenever this surface resumes it.
    pub setup: Setup,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            client_info: ClientInfo {
                name: "tiller".to_owned(),
                title: Some("Tiller".to_owned()),
                version: env!("CARGO_PKG_VERSION").to_owned(),
            },
            policy: Policy::default(),
            transport: Transport::default(),
            discovery: Discovery::default(),
            launch: Launch::default(),
            storage: Arc::new(MemoryStorage::default()),
            extensions: Vec::new(),
            mcp_servers: Vec::new(),
            on_unknown_notification: None,
            on_listener_error: Arc::new(|message| tracing::warn!(message, "a listener panicked")),
        }
    }
}
