//! A library for building apps on OpenAI's Codex agent.
//!
//! A [`Surface`] runs one `codex app-server` and holds what is known of it. State is read from
//! [`Topic`]s, as a snapshot and then patches. A [`Conversation`] has the operations on one thread.
//!
//! ```no_run
//! use futures_util::StreamExt;
//! use tiller_surface::{EventKind, NewConversation, Options, Surface};
//!
//! # async fn example() -> tiller_surface::Result<()> {
//! let surface = Surface::new(Options::default());
//! surface.connect().await?;
//! let new = NewConversation { folder: Some("/path/to/project".into()), ..Default::default() };
//! let conversation = surface.create_conversation(new).await?;
//!
//! let mut events = conversation.events();
//! conversation.send_message("What does this project do?").await?;
//! while let Some(event) = events.next().await {
//!     match event.kind {
//!         EventKind::MessageDelta { text, .. } => print!("{text}"),
//!         EventKind::TurnCompleted { .. } => break,
//!         _ => {}
//!     }
//! }
//! surface.close().await;
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod backend;
mod catalogs;
mod conversation;
mod diagnosis;
mod driver;
mod extras;
mod generate;
pub mod history;
mod link;
mod listener;
mod mcp;
mod options;
mod setup;
mod storage;
mod surface;
mod tool;
mod topic;
mod ttl_cache;

pub use backend::{Backend, BackendCloser};
pub use conversation::{Conversation, View};
pub use diagnosis::{Diagnosis, diagnose};
pub use extras::{McpServerStatus, Plugin, Skill};
pub use generate::GenerateOptions;
pub use listener::Listener;
pub use mcp::{McpEndpoint, McpServer, ToolApproval};
pub use options::{NewConversation, Options};
pub use setup::{Configuration, Extension, Occasion, Setup};
pub use storage::{MemoryStorage, Storage};
pub use surface::Surface;
pub use tiller_rpc::{
    Codex, Discovery, Launch, Limits, Source, Transport, codex_in_npm_tree, default_socket_path,
};
pub use tiller_state::{model::*, published, table};
pub use tiller_wire::ClientInfo;
pub use tool::{DynamicTool, ToolInvocation, ToolOutput};
pub use topic::{Publisher, Subscription, Topic};
pub use ttl_cache::{Eviction, HookError, TtlCache, TtlCacheOptions, TtlRecord};
