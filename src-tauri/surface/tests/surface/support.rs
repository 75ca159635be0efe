//! A surface in a sandbox, and ways to wait for it.

use std::{fs, path::Path, sync::Arc, time::Duration};

use futures_util::{StreamExt, stream::BoxStream};
use nix::{
    sys::{
        signal::{Signal, kill},
        wait::waitpid,
    },
    unistd::Pid,
};
use serde_json::{Value, json};
use tiller_surface::{
    table::{Head, Row, Snapshot},
    *,
};
use tiller_testkit::{AppServer, Sandbox, pinned_codex};
use tokio::time::{sleep, timeout};

pub use crate::proxy::proxy;

pub const SKILL: &str = "---\nname: tidy\ndescription: Tidies up.\n---\nSweep the floor.\n";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub type Transcript = Snapshot<ConversationState, Entry>;

pub struct World {
    pub surface: Surface,
    pub storage: Arc<MemoryStorage>,
    pub sandbox: Sandbox,
    /// For the next restart.
    pub options: Options,
}

impl World {
    pub async fn new() -> Self {
        Self::within(Sandbox::new()).await
    }

    pub async fn within(sandbox: Sandbox) -> Self {
        Self::with(sandbox, |_| {}).await
    }

    pub async fn with(sandbox: Sandbox, change: impl FnOnce(&mut Options)) -> Self {
        let storage = Arc::new(MemoryStorage::default());
        let mut options = Options { storage: storage.clone(), ..options(&sandbox) };
        change(&mut options);
        let surface = Surface::new(options.clone());
        surface.connect().await.unwrap();
        Self { surface, storage, sandbox, options }
    }

    /// Quits and starts again, as an app does. Only Codex's home and the storage last.
    pub async fn restart(&mut self) {
        self.surface.close().await;
        self.surface = Surface::new(self.options.clone());
        self.surface.connect().await.unwrap();
    }

    /// Restarts, and reads a conversation from history.
    pub async fn reopen(&mut self, conversation: &Conversation) -> Conversation {
        self.restart().await;
        let conversation = self.surface.conversation(conversation.id());
        conversation.load().await.unwrap();
        conversation
    }

    pub fn folder(&self) -> Option<String> {
        Some(self.sandbox.project().display().to_string())
    }

    pub async fn create(&self) -> Conversation {
        let new = NewConversation { folder: self.folder(), ..Default::default() };
        self.surface.create_conversation(new).await.unwrap()
    }

    /// Writes a file in the project, and gives its absolute path.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.sandbox.project().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path.display().to_string()
    }

    /// What the model was last sent.
    pub fn last_request(&self) -> Value {
        self.sandbox.model().requests().pop().unwrap()
    }

    pub fn pid(&self) -> Pid {
        let pid = fs::read_to_string(self.sandbox.user_home().join("codex.pid")).unwrap();
        Pid::from_raw(pid.trim().parse().unwrap())
    }

    pub async fn kill_codex(&self) {
        kill(self.pid(), Signal::SIGKILL).unwrap();
        until(&self.surface.status(), |s| matches!(s.head.connection, Connection::Failed { .. })).await;
    }

    /// Waits until the conversation's row in the list passes `check`.
    pub async fn summary(&self, conversation: &Conversation, check: impl Fn(&Summary) -> bool) {
        let found = |row: &Arc<Summary>| row.id == conversation.id() && check(row);
        until(&self.surface.conversations(), |list| list.rows.iter().any(found)).await;
    }
}

impl Drop for World {
    /// A Codex that outlived the sandbox would write parts of its home anew.
    fn drop(&mut self) {
        let is_child = matches!(self.options.transport, Transport::Stdio);
        if is_child && self.surface.status().head().connection == Connection::Ready {
            kill(self.pid(), Signal::SIGKILL).ok();
            waitpid(self.pid(), None).ok();
        }
    }
}

pub fn options(sandbox: &Sandbox) -> Options {
    let mut options = Options::default();
    let wrapper = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/surface/codex.sh");
    options.discovery.executable = Some(wrapper);
    options.discovery.shell = None;
    options.discovery.usual_places.clear();
    let env = sandbox.env().into_iter().map(|(name, value)| (name.into(), Some(value.into())));
    options.launch.env = env.chain([("PINNED_CODEX".into(), Some(pinned_codex().into()))]).collect();
    options
}

pub fn is_alive(pid: Pid) -> bool {
    kill(pid, None).is_ok()
}

/// Waits until a topic passes `check`, and gives it as it then is.
pub async fn until<H: Head, R: Row>(
    topic: &Topic<H, R>,
    check: impl Fn(&Snapshot<H, R>) -> bool,
) -> Snapshot<H, R> {
    let mut updates = topic.subscribe();
    loop {
        let update = timeout(PATIENCE, updates.next()).await;
        let snapshot = topic.snapshot();
        if check(&snapshot) {
            return snapshot;
        }
        assert!(matches!(update, Ok(Some(_))), "gave up waiting, at {snapshot:?}");
    }
}

/// Waits for something that no topic tells of, without blocking the surface's tasks.
pub async fn soon(check: impl Fn() -> bool) {
    let poll = async {
        while !check() {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(PATIENCE, poll).await.unwrap();
}

pub fn tool_calls(conversation: &Conversation) -> Vec<ToolCall> {
    let call =
        |entry: &Arc<Entry>| if let Body::Tool(call) = &entry.body { Some(call.clone()) } else { None };
    conversation.transcript().snapshot().rows.iter().filter_map(call).collect()
}

/// The events up to and including the first that passes `check`.
pub async fn events_until(
    events: &mut BoxStream<'static, Event>,
    mut check: impl FnMut(&EventKind) -> bool,
) -> Vec<Event> {
    let mut seen = Vec::new();
    loop {
        let Ok(Some(event)) = timeout(PATIENCE, events.next()).await else {
            panic!("gave up waiting, after {seen:?}")
        };
        let found = check(&event.kind);
        seen.push(event);
        if found {
            return seen;
        }
    }
}

pub fn ends_turn(event: &EventKind) -> bool {
    matches!(event, EventKind::TurnCompleted { .. })
}

/// Sends a prompt and waits for the end of its turn.
pub async fn run(conversation: &Conversation, prompt: impl Into<Message>) {
    finish(conversation, conversation.send_message(prompt)).await;
}

/// Does something, and waits for the end of a turn.
pub async fn finish<T>(conversation: &Conversation, action: impl Future<Output = Result<T>>) {
    let mut events = conversation.events();
    action.await.unwrap();
    events_until(&mut events, ends_turn).await;
}

/// The turns that are loaded, oldest first.
pub fn turn_ids(conversation: &Conversation) -> Vec<String> {
    let rows = conversation.transcript().snapshot().rows;
    let turns = rows.iter().filter(|entry| matches!(entry.body, Body::Turn(_)));
    turns.filter_map(|entry| entry.turn_id.clone()).collect()
}

/// Starts a turn whose reply stalls after `half a`.
pub async fn begin_reply(conversation: &Conversation) {
    conversation.send_message("!begin half a").await.unwrap();
    ends_with(conversation, &["Reply Running: half a", "Running"]).await;
}

/// Waits until the transcript ends with these [`lines`].
pub async fn ends_with(conversation: &Conversation, end: &[&str]) -> Transcript {
    let matches = |lines: Vec<String>| lines.iter().map(String::as_str).collect::<Vec<_>>().ends_with(end);
    until(&conversation.transcript(), |now| matches(now.rows.iter().map(|entry| line(entry)).collect())).await
}

/// The transcript, an entry a line.
pub fn lines(conversation: &Conversation) -> Vec<String> {
    conversation.transcript().snapshot().rows.iter().map(|entry| line(entry)).collect()
}

fn line(entry: &Entry) -> String {
    match &entry.body {
        Body::Prompt(Prompt { text, delivery, .. }) => match delivery {
            Delivery::Delivered => format!("> {text}"),
            Delivery::Sending => format!("Sending: {text}"),
            Delivery::Unconfirmed { .. } => format!("Unconfirmed: {text}"),
        },
        Body::Prose(Prose { kind: ProseKind::Reply, text, progress: Progress::Done }) => text.clone(),
        Body::Prose(Prose { kind, text, progress }) => format!("{kind:?} {progress:?}: {text}"),
        Body::Command(command, _) => format!("Command {:?}", command.progress),
        Body::Edit(edits) => format!("Edit {:?}", edits.progress),
        Body::Picture(_) => "Picture".to_owned(),
        Body::Checklist(_) => "Checklist".to_owned(),
        Body::Turn(turn) => format!("{:?}", turn.status),
        other => format!("{other:?}"),
    }
}

/// Has another client begin a conversation and finish one turn in it. Gives its id.
pub fn converse(client: &AppServer, folder: &Path, prompt: &str) -> String {
    let id = client.request("thread/start", json!({ "cwd": folder }))["thread"]["id"].take();
    client.request("turn/start", json!({ "threadId": id, "input": [{ "type": "text", "text": prompt }] }));
    client.notification("turn/completed");
    id.as_str().unwrap().to_owned()
}
