//! Plays the server and the storage by hand, and sees the machine only through what it gives out.

use std::sync::mpsc;

use serde_json::{Value, json, value::to_raw_value};
use tiller_state::{Actions, Done, Effect, Machine, Request, StorageJob, model::*, table::Table};
use tiller_wire::RequestId;

/// The one conversation that the tests are about.
pub const THREAD: &str = "thread";

/// Gives a command's result, once it has one.
pub struct Outcome<T>(mpsc::Receiver<Result<T>>);

impl<T> Outcome<T> {
    pub fn take(&self) -> Option<Result<T>> {
        self.0.try_recv().ok()
    }
}

pub fn outcome<T: Send + 'static>() -> (Done<T>, Outcome<T>) {
    let (sender, receiver) = mpsc::channel();
    (Box::new(move |result| drop(sender.send(result))), Outcome(receiver))
}

#[derive(Default)]
pub struct Harness {
    machine: Machine,
    requests: Vec<Request>,
    storage: Vec<StorageJob>,
    pub status: Table<Status, ()>,
    pub catalog: Table<Listing, Summary>,
    pub conversation: Table<ConversationState, Entry>,
    pub events: Vec<EventKind>,
    pub responses: Vec<(RequestId, Result<Value, String>)>,
    pub written: Vec<Write>,
}

impl Harness {
    /// Connected, with the first reads unanswered.
    pub fn connecting() -> Self {
        let mut harness = Self::default();
        harness.step(|machine| machine.connect(outcome().0));
        harness.step(Machine::connected);
        harness.run_storage(Ok(()));
        harness
    }

    /// Connected, with the conversation listed but not read.
    pub fn listed() -> Self {
        let mut harness = Self::connecting();
        harness.reply("thread/list", json!({ "data": [thread(THREAD)] }));
        harness.reply("account/read", json!({ "requiresOpenaiAuth": false }));
        harness.reply("permissionProfile/list", json!({ "data": [] }));
        harness.reply("configRequirements/read", json!({}));
        harness.reply("experimentalFeature/list", json!({ "data": [] }));
        harness.reply("model/list", json!({ "data": [] }));
        harness
    }

    /// With the conversation empty, resumed and idle.
    pub fn resumed() -> Self {
        let mut harness = Self::listed();
        harness.command(|conversation, done| conversation.prepare(done));
        harness.run_storage(Ok(()));
        harness.reply("thread/turns/list", json!({ "data": [] }));
        harness.reply("thread/goal/get", json!({}));
        harness.reply("thread/queue/list", json!({ "data": [] }));
        harness.reply("thread/read", json!({ "thread": thread(THREAD) }));
        let loaded = json!({
            "thread": thread(THREAD), "model": "model", "approvalPolicy": "on-request",
            "approvalsReviewer": "user", "sandbox": { "type": "readOnly" },
        });
        harness.reply("thread/resume", loaded);
        harness
    }

    /// With turn `a` under way.
    pub fn running() -> Self {
        let mut harness = Self::resumed();
        harness.start_turn("a");
        harness
    }

    /// Not generic, or `step` would instantiate itself without end.
    fn configured(&mut self, then: tiller_state::Then<tiller_wire::ThreadSetup>) {
        self.step(|machine| then(machine, Ok(Default::default())));
    }

    pub fn step(&mut self, input: impl FnOnce(&mut Machine)) {
        let output = self.machine.step(0, Origin::Action, input);
        output.status.iter().for_each(|patch| self.status.apply(patch));
        output.catalog.iter().for_each(|patch| self.catalog.apply(patch));
        output.conversations.iter().for_each(|(_, patch)| self.conversation.apply(patch));
        self.events.extend(output.events.into_iter().map(|event| event.kind));
        for effect in output.effects {
            match effect {
                Effect::Request(request) => self.requests.push(request),
                Effect::Storage(job) => self.storage.push(job),
                Effect::Respond(id, response) => self.responses.push((id, response)),
                Effect::Finish(finish) => finish(),
                Effect::Configure(_, _, then) => self.configured(then),
                Effect::CallTool(..) | Effect::Connect | Effect::Disconnect | Effect::Timer(..) => {}
            }
        }
    }

    pub fn command<T: Send + 'static>(&mut self, command: impl FnOnce(&mut Actions, Done<T>)) -> Outcome<T> {
        let (done, outcome) = outcome();
        self.step(|machine| command(&mut machine.conversation(THREAD), done));
        outcome
    }

    /// Sends a prompt, whose text also makes its id. Gives whether it was stored, and accepted.
    pub fn send(&mut self, text: &str) -> (Outcome<()>, Outcome<Accepted>) {
        let (done, accepted) = outcome();
        (
            self.command(|conversation, stored| {
                conversation.send_message(text, text.into(), Via::Queue, stored, done)
            }),
            accepted,
        )
    }

    pub fn stop(&mut self) -> Outcome<()> {
        self.command(|conversation, done| conversation.interrupt(done))
    }

    /// Ends the storage jobs that wait. Reads find nothing, and writes end with `result`.
    pub fn run_storage(&mut self, result: Result<()>) {
        for job in std::mem::take(&mut self.storage) {
            match job {
                StorageJob::Prompts(then) => self.step(|machine| then(machine, Ok(Vec::new()))),
                StorageJob::Replies(_, then) => self.step(|machine| then(machine, Ok(Vec::new()))),
                StorageJob::Write(write, then) => {
                    self.written.push(write);
                    self.step(|machine| then(machine, result.clone()));
                }
            }
        }
    }

    /// The methods of the requests that wait for a reply.
    pub fn asked(&self) -> Vec<&str> {
        self.requests.iter().map(|request| request.method).collect()
    }

    /// Answers the oldest request with this method, and returns its parameters.
    #[track_caller]
    pub fn reply(&mut self, method: &str, result: Value) -> Value {
        self.end_request(method, Ok(result))
    }

    #[track_caller]
    pub fn end_request(&mut self, method: &str, result: Result<Value>) -> Value {
        let Some(at) = self.requests.iter().position(|request| request.method == method) else {
            panic!("no {method} among {:?}", self.asked())
        };
        let Request { params, then, .. } = self.requests.remove(at);
        self.step(|machine| then(machine, result.map(|value| to_raw_value(&value).unwrap())));
        params
    }

    /// Sends a notification about the conversation, which the machine must understand.
    #[track_caller]
    pub fn notify(&mut self, method: &str, mut params: Value) {
        params["threadId"] = THREAD.into();
        self.step(|machine| machine.notified(method, &params.to_string()));
        assert!(!matches!(self.events.last(), Some(EventKind::UnknownNotification { .. })), "{params}");
    }

    pub fn go_idle(&mut self) {
        self.notify("thread/status/changed", json!({ "status": { "type": "idle" } }));
    }

    pub fn start_turn(&mut self, id: &str) {
        self.notify("thread/status/changed", json!({ "status": { "type": "active", "activeFlags": [] } }));
        self.notify("turn/started", json!({ "turn": turn(id, "inProgress", []) }));
    }

    pub fn complete_turn(&mut self, id: &str, status: &str) {
        self.notify("turn/completed", json!({ "turn": turn(id, status, []) }));
    }

    pub fn start_item(&mut self, turn: &str, item: Value) {
        self.notify("item/started", json!({ "turnId": turn, "item": item }));
    }

    pub fn complete_item(&mut self, turn: &str, item: Value) {
        self.notify("item/completed", json!({ "turnId": turn, "item": item }));
    }

    /// Adds text to the turn's [`message`].
    pub fn delta(&mut self, turn: &str, text: &str) {
        self.notify("item/agentMessage/delta", json!({ "turnId": turn, "itemId": "message", "delta": text }));
    }

    /// Asks to run a command in turn `a`, and returns the newest approval's id.
    pub fn ask_approval(&mut self, request_id: i64) -> String {
        let params = json!({ "threadId": THREAD, "turnId": "a", "itemId": "command", "command": "ls" });
        let method = "item/commandExecution/requestApproval";
        self.step(|machine| machine.requested(RequestId::Number(request_id), method, &params.to_string()));
        self.conversation.head().approvals.last().unwrap().id.clone()
    }

    pub fn kill_server(&mut self) {
        while let Some(request) = self.requests.first() {
            self.end_request(request.method, Err(Error::Disconnected));
        }
        self.step(|machine| machine.disconnected(Error::CodexStopped("killed".to_owned())));
    }

    pub fn activity(&self) -> Activity {
        self.conversation.head().activity
    }

    /// The transcript, a line for each entry.
    pub fn rows(&self) -> Vec<String> {
        let line = |entry: &Entry| match &entry.body {
            Body::Prompt(Prompt { text, delivery: Delivery::Unconfirmed { .. }, .. }) => {
                format!("{text}: Unconfirmed")
            }
            Body::Prompt(prompt) => format!("{}: {:?}", prompt.text, prompt.delivery),
            Body::Prose(prose) => format!("{}: {:?}", prose.text, prose.progress),
            Body::Turn(turn) => format!("turn {}: {:?}", entry.turn_id.as_ref().unwrap(), turn.status),
            _ => format!("{}: {:?}", entry.id, entry.progress().unwrap()),
        };
        self.conversation.rows().map(|entry| line(entry)).collect()
    }
}

pub fn thread(id: &str) -> Value {
    json!({
        "id": id, "preview": "Title", "cwd": "/project", "ephemeral": false, "updatedAt": 0,
        "status": { "type": "notLoaded" },
    })
}

pub fn turn<const N: usize>(id: &str, status: &str, items: [Value; N]) -> Value {
    json!({ "id": id, "status": status, "items": items.as_slice() })
}

/// Codex's copy of what [`Harness::send`] sent.
pub fn prompt(text: &str) -> Value {
    let content = json!([{ "type": "text", "text": text }]);
    json!({ "type": "userMessage", "id": "prompt", "clientId": format!("tiller-{text}"), "content": content })
}

pub fn message(text: &str) -> Value {
    json!({ "type": "agentMessage", "id": "message", "text": text })
}
