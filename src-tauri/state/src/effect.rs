//! What the machine asks of the world, and how the answers come back.

use std::{collections::BTreeMap, time::Duration};

use serde::Serialize;
use serde_json::{Value, value::RawValue};
use tiller_wire as wire;

use crate::{
    Machine,
    model::{Error, EventKind, Result, StoredPrompt, StoredReply, Timestamp, Write},
};

/// The timeout of requests that replay a whole history, which takes seconds for thousands of turns.
pub const SLOW: Duration = Duration::from_secs(300);

/// Anything that happens to the machine: a command, a reply, a notification or a timer.
pub type Input = Box<dyn FnOnce(&mut Machine) + Send>;

/// Handles the result of an effect. It must be called exactly once, within a step.
pub type Then<T> = Box<dyn FnOnce(&mut Machine, Result<T>) + Send>;

/// Tells a caller how its command ended.
pub type Done<T> = Box<dyn FnOnce(Result<T>) + Send>;

/// Work for whoever drives the machine, to be begun once the step's patches are published.
pub enum Effect {
    /// Start a server, then report [`Machine::connected`] and in the end [`Machine::disconnected`].
    Connect,
    /// Close the server.
    Disconnect,
    /// Make a request.
    Request(Request),
    /// Answer a request of the server's, with a result or with the text of an error.
    Respond(wire::RequestId, Result<Value, String>),
    /// Work out what the conversation with this id, in this folder, is to be resumed with.
    Configure(String, Option<String>, Then<wire::ThreadSetup>),
    /// Run a dynamic tool, and answer the request.
    CallTool(wire::RequestId, wire::ToolCall),
    /// Use the storage. Jobs run in order.
    Storage(StorageJob),
    /// Feed the input in after a while.
    Timer(Duration, Input),
    /// Tell a caller its result.
    Finish(Box<dyn FnOnce() + Send>),
}

/// A request to the server.
pub struct Request {
    /// The JSON-RPC method.
    pub method: &'static str,
    /// Its parameters.
    pub params: Value,
    /// Replaces the usual timeout.
    pub timeout: Option<Duration>,
    /// Takes the reply.
    pub then: Then<Box<RawValue>>,
}

/// Something to do with the storage.
pub enum StorageJob {
    /// Make a change durable.
    Write(Write, Then<()>),
    /// Read every prompt, oldest first.
    Prompts(Then<Vec<StoredPrompt>>),
    /// Read the replies of the conversation with this id, oldest first.
    Replies(String, Then<Vec<StoredReply>>),
}

/// Collects what a step gives out besides patches.
#[derive(Default)]
pub(crate) struct Outlet {
    pub now: Timestamp,
    /// What every thread is configured with, under whatever its host adds.
    pub thread_config: BTreeMap<String, Value>,
    pub effects: Vec<Effect>,
    pub events: Vec<(Option<String>, EventKind)>,
}

impl Outlet {
    pub fn call<R: wire::Request>(
        &mut self,
        params: R,
        then: impl FnOnce(&mut Machine, Result<R::Response>) + Send + 'static,
    ) {
        self.call_within(None, params, then);
    }

    pub fn call_within<R: wire::Request>(
        &mut self,
        timeout: Option<Duration>,
        params: R,
        then: impl FnOnce(&mut Machine, Result<R::Response>) + Send + 'static,
    ) {
        let then: Then<Box<RawValue>> = Box::new(|machine, reply| {
            let decode = |raw: Box<RawValue>| {
                serde_json::from_str(raw.get())
                    .map_err(|error| Error::Unreadable(format!("{}: {error}", R::METHOD)))
            };
            then(machine, reply.and_then(decode));
        });
        self.effects.push(Effect::Request(Request {
            method: R::METHOD,
            params: json(&params),
            timeout,
            then,
        }));
    }

    pub fn completed(&self, mut setup: wire::ThreadSetup) -> wire::ThreadSetup {
        setup.config = self.thread_config.clone().into_iter().chain(setup.config).collect();
        setup
    }

    pub fn storage(&mut self, job: StorageJob) {
        self.effects.push(Effect::Storage(job));
    }

    /// A write that nothing waits for.
    pub fn store(&mut self, write: Write) {
        let then: Then<()> = Box::new(|_, result| {
            logged("writing to the journal", result);
        });
        self.storage(StorageJob::Write(write, then));
    }

    pub fn finish<T: Send + 'static>(&mut self, done: Done<T>, result: Result<T>) {
        self.effects.push(Effect::Finish(Box::new(|| done(result))));
    }

    pub fn finish_all(&mut self, waiters: Vec<Done<()>>, result: &Result<()>) {
        waiters.into_iter().for_each(|done| self.finish(done, result.clone()));
    }
}

pub(crate) fn json(message: &impl Serialize) -> Value {
    serde_json::to_value(message).expect("wire types have string keys and infallible serializers")
}

/// For background work whose failure leaves the state as it was.
pub(crate) fn logged<T>(work: &str, result: Result<T>) -> Option<T> {
    result.inspect_err(|error| tracing::warn!(%error, "{work} failed")).ok()
}

/// For a command that nobody waits on.
pub(crate) fn nobody<T>() -> Done<T> {
    Box::new(|_| {})
}
