use std::sync::Arc;

use crate::{ClientInfo, Discovery, Launch, MemoryStorage, Storage};

/// How a [`crate::Surface`] is set up.
#[derive(Clone)]
pub struct Options {
    /// How the application names itself to Codex.
    pub client_info: ClientInfo,
    /// Where to look for Codex.
    pub discovery: Discovery,
    /// How to run it.
    pub launch: Launch,
    /// Keeps what Codex does not. The default forgets it with the process.
    pub storage: Arc<dyn Storage>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            client_info: ClientInfo {
                name: "tiller".to_owned(),
                title: Some("Tiller".to_owned()),
                version: env!("CARGO_PKG_VERSION").to_owned(),
            },
            discovery: Discovery::default(),
            launch: Launch::default(),
            storage: Arc::new(MemoryStorage::default()),
        }
    }
}
