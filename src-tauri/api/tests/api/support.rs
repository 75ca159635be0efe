//! A host in a sandbox, and a page that talks to it in JSON.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::future::BoxFuture;
use serde_json::{Value, json};
use tiller_api::{Desktop, Host, Pick, Session};
use tiller_journal::Journal;
use tiller_surface::{Body, Entry, Options, Progress, Prose, ProseKind};
use tiller_testkit::{Sandbox, pinned_codex};
use tokio::{sync::mpsc, time::timeout};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn options(sandbox: &Sandbox) -> Options {
    let mut options = Options::default();
    options.discovery.executable = Some(pinned_codex());
    options.discovery.shell = None;
    options.launch.env =
        sandbox.env().into_iter().map(|(name, value)| (name.into(), Some(value.into()))).collect();
    options
}

/// A host that has not started Codex yet.
pub fn host(sandbox: &Sandbox) -> Arc<Host> {
    Arc::new(
        Host::new(options(sandbox), Journal::open(&sandbox.user_home()).unwrap(), &sandbox.user_home())
            .unwrap(),
    )
}

/// Records the addresses that it is asked to open.
#[derive(Default)]
pub struct FakeDesktop(pub Mutex<Vec<String>>);

impl Desktop for FakeDesktop {
    fn pick(&self, _: Pick) -> BoxFuture<'static, Option<PathBuf>> {
        Box::pin(async { None })
    }

    fn pick_files(&self) -> BoxFuture<'static, Vec<PathBuf>> {
        Box::pin(async { Vec::new() })
    }

    fn open_url(&self, url: &str) -> io::Result<()> {
        self.0.lock().unwrap().push(url.to_owned());
        Ok(())
    }
}

pub struct Page {
    pub session: Session,
    pub desktop: Arc<FakeDesktop>,
    pub batches: mpsc::UnboundedReceiver<String>,
}

impl Page {
    pub fn load(host: &Arc<Host>) -> Self {
        let (sender, batches) = mpsc::unbounded_channel();
        let desktop = Arc::new(FakeDesktop::default());
        let session = Session::new(host.clone(), desktop.clone(), move |batch| drop(sender.send(batch)));
        Self { session, desktop, batches }
    }

    pub async fn call(&self, command: &str, arguments: Value) -> Value {
        self.session.call(command, arguments).await.unwrap()
    }

    pub async fn subscribe(&self, key: Value) {
        self.call("subscribe", json!({ "number": 1, "key": key })).await;
    }

    /// The next batch, which is left unacknowledged.
    pub async fn batch(&mut self) -> Value {
        let batch = timeout(PATIENCE, self.batches.recv()).await.expect("a batch");
        serde_json::from_str(&batch.unwrap()).unwrap()
    }

    /// Reads and acknowledges batches, up to and including the first whose JSON holds `text`.
    pub async fn read_until(&mut self, text: &str) -> Vec<Value> {
        let mut read = Vec::new();
        loop {
            let batch = self.batch().await;
            if batch["acknowledge"] == true {
                self.call("acknowledge", json!({})).await;
            }
            let found = batch.to_string().contains(text);
            read.push(batch);
            if found {
                return read;
            }
        }
    }
}

pub fn entry(id: &str, body: Body) -> Entry {
    Entry { id: id.to_owned(), turn_id: None, item_id: None, body }
}

pub fn reply(id: &str, text: &str, progress: Progress) -> Entry {
    entry(id, Body::Prose(Prose { kind: ProseKind::Reply, text: text.to_owned(), progress }))
}
