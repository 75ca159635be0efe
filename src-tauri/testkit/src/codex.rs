//! The pinned Codex, and a blocking connection to it.

use std::env;
use std::path::PathBuf;
use std::sync::mpsc;

use serde_json::Value;
use tiller_rpc::{CallError, Client, Codex, Incoming, Launch, Server, Source};
use tiller_wire::ClientInfo;

use crate::background::{Background, Stop};
use crate::wait::PATIENCE;
use crate::{Sandbox, checkout};

/// The native executable of the Codex version that `package.json` pins.
#[track_caller]
pub fn pinned_codex() -> PathBuf {
    tiller_rpc::codex_in_npm_tree(&checkout().join("node_modules"))
        .expect("Codex to be installed by `npm ci`")
}

/// A `codex app-server` in a sandbox, with nothing of Tiller's state in between.
///
/// Use it to prepare a home, or to see what Codex itself holds. Dropping it closes the server in order.
pub struct AppServer {
    client: Client,
    incoming: mpsc::Receiver<Incoming>,
    _host: Background,
}

impl AppServer {
    /// Starts and initialises the pinned Codex.
    pub fn start(sandbox: &Sandbox) -> Self {
        let env = sandbox.env().into_iter().map(|(name, value)| (name.into(), Some(value.into()))).collect();
        let (ready, client) = mpsc::channel();
        let (inbox, incoming) = mpsc::channel();
        let launch = Launch { env, ..Launch::default() };
        let host = Background::spawn(async move |stop| host(launch, ready, inbox, stop).await);
        Self { client: client.recv().expect("Codex to start"), incoming, _host: host }
    }

    /// Makes a request that must succeed.
    #[track_caller]
    pub fn request(&self, method: &str, params: Value) -> Value {
        match self.try_request(method, params) {
            Ok(result) => result,
            Err(error) => panic!("{method} failed: {error}"),
        }
    }

    /// Makes a request that may fail.
    pub fn try_request(&self, method: &str, params: Value) -> Result<Value, CallError> {
        let (sender, reply) = mpsc::channel();
        self.client.send(method, &params, Some(PATIENCE), move |reply| drop(sender.send(reply)));
        let result = reply.recv().unwrap_or(Err(CallError::Disconnected))?;
        Ok(parse(result.get()))
    }

    /// Skips to the next notification named `method`, and returns its parameters.
    #[track_caller]
    pub fn notification(&self, method: &str) -> Value {
        self.skip_to(method, |incoming| match incoming {
            Incoming::Notification { method: name, params } if name == method => Some(parse(params.get())),
            _ => None,
        })
    }

    /// Skips to the server's next request named `method`, answers it, and returns its parameters.
    #[track_caller]
    pub fn answer(&self, method: &str, result: Value) -> Value {
        let (id, params) = self.skip_to(method, |incoming| match incoming {
            Incoming::Request { id, method: name, params } if name == method => Some((id, params)),
            _ => None,
        });
        self.client.respond(&id, result);
        parse(params.get())
    }

    #[track_caller]
    fn skip_to<T>(&self, method: &str, pick: impl Fn(Incoming) -> Option<T>) -> T {
        match std::iter::from_fn(|| self.incoming.recv_timeout(PATIENCE).ok()).find_map(pick) {
            Some(found) => found,
            None => panic!("Codex never sent {method}"),
        }
    }
}

async fn host(launch: Launch, ready: mpsc::Sender<Client>, inbox: mpsc::Sender<Incoming>, stop: Stop) {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let codex = Codex { path: pinned_codex(), source: Source::Named, search_path };
    let mut server =
        Server::spawn(&codex, &launch, move |incoming| drop(inbox.send(incoming))).expect("to run Codex");
    let name = env!("CARGO_PKG_NAME").to_owned();
    let client_info = ClientInfo { name, title: None, version: env!("CARGO_PKG_VERSION").to_owned() };
    server.initialize(client_info).await.expect("Codex to initialise");
    if ready.send(server.client().clone()).is_ok() {
        stop.requested().await;
    }
    server.close().await;
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).expect("the client to hand on only JSON")
}
