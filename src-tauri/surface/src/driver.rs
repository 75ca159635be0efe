//! The one task that owns the state machine. It feeds inputs in, publishes what comes out and
//! starts the effects, whose results come back as further inputs.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use parking_lot::Mutex;
use tiller_state::{Effect, Input, Machine, Output, StorageJob, Then};
use tokio::sync::{broadcast, mpsc};

use crate::{
    Connection, ConversationState, Entry, Error, Event, Listing, Options, Origin, Publisher, Result, Setup,
    Status, Summary, Timestamp,
    link::{Link, Order},
    storage::StorageThread,
    tool,
};

/// How far a reader of events may fall behind before it misses some.
const EVENT_BACKLOG: usize = 4096;

pub(crate) type Inputs = mpsc::UnboundedSender<(Origin, Input)>;

/// What the driver shares with the handles.
pub(crate) struct Shared {
    pub options: Mutex<Options>,
    /// What each conversation was made with, by id.
    pub setups: Mutex<HashMap<String, Setup>>,
    pub storage: StorageThread,
    pub status: Publisher<Status>,
    pub catalog: Publisher<Listing, Summary>,
    pub conversations: Mutex<HashMap<String, Publisher<ConversationState, Entry>>>,
    pub events: broadcast::Sender<Event>,
}

impl Shared {
    pub fn setup(&self, conversation_id: &str) -> Setup {
        self.setups.lock().get(conversation_id).cloned().unwrap_or_default()
    }
}

/// The way back into the machine for effects. It is weak, so the driver ends with the last handle.
#[derive(Clone)]
pub(crate) struct Inbox(mpsc::WeakUnboundedSender<(Origin, Input)>);

impl Inbox {
    pub fn post(&self, origin: Origin, input: impl FnOnce(&mut Machine) + Send + 'static) {
        if let Some(inputs) = self.0.upgrade() {
            inputs.send((origin, Box::new(input))).ok();
        }
    }

    pub fn reply<T: Send + 'static>(&self, then: Then<T>, result: Result<T>) {
        self.post(Origin::Action, |machine| then(machine, result));
    }
}

pub(crate) fn spawn(options: Options) -> (Inputs, Arc<Shared>) {
    let mut machine = Machine::new(options.policy.clone());
    let shared = Arc::new(Shared {
        setups: Mutex::default(),
        storage: StorageThread::spawn(options.storage.clone()),
        options: Mutex::new(options),
        status: Publisher::default(),
        catalog: Publisher::default(),
        conversations: Mutex::default(),
        events: broadcast::Sender::new(EVENT_BACKLOG),
    });
    let (inputs, mut received) = mpsc::unbounded_channel::<(Origin, Input)>();
    let mut driver = Driver { shared: shared.clone(), inbox: Inbox(inputs.downgrade()), link: None };
    tokio::spawn(async move {
        while let Some((origin, input)) = received.recv().await {
            driver.carry_out(machine.step(now(), origin, input));
        }
    });
    (inputs, shared)
}

struct Driver {
    shared: Arc<Shared>,
    inbox: Inbox,
    link: Option<Link>,
}

impl Driver {
    fn carry_out(&mut self, output: Output) {
        let shared = &self.shared;
        output.status.iter().for_each(|patch| shared.status.apply(patch));
        output.catalog.iter().for_each(|patch| shared.catalog.apply(patch));
        for (id, patch) in output.conversations {
            shared.conversations.lock().entry(id).or_default().apply(&patch);
        }
        for event in output.events {
            // This fails only when nobody listens.
            shared.events.send(event).ok();
        }
        output.effects.into_iter().for_each(|effect| self.start(effect));
    }

    fn start(&mut self, effect: Effect) {
        let inbox = self.inbox.clone();
        match effect {
            Effect::Connect => self.link = Some(Link::open(self.shared.options.lock().clone(), inbox)),
            Effect::Disconnect => self.link = None,
            Effect::Request(request) => self.order(Order::Request(request)),
            Effect::Respond(id, answer) => self.order(Order::Respond(id, answer)),
            Effect::Configure(id, folder, then) => {
                let (options, setup) = (self.shared.options.lock().clone(), self.shared.setup(&id));
                let resolved = tokio::spawn(async move { setup.resolve(&options, Some(id), folder).await });
                tokio::spawn(async move {
                    let failed = |error| Err(Error::Invalid(format!("An extension failed: {error}")));
                    inbox.reply(then, resolved.await.unwrap_or_else(failed));
                });
            }
            Effect::CallTool(id, call) => {
                let (options, setup) =
                    (self.shared.options.lock().clone(), self.shared.setup(&call.thread_id));
                if let Some(respond) = self.link.as_ref().map(|link| link.responder(id)) {
                    tokio::spawn(async move { respond(tool::run(&options, call, setup.context).await) });
                }
            }
            Effect::Storage(job) => self.shared.storage.run(move |storage| match job {
                StorageJob::Write(write, then) => inbox.reply(then, storage.write(write)),
                StorageJob::Prompts(then) => inbox.reply(then, storage.prompts()),
                StorageJob::Replies(id, then) => inbox.reply(then, storage.replies(&id)),
            }),
            Effect::Timer(delay, input) => {
                tokio::spawn(async move {
                    tokio::time::sleep(delay).await;
                    inbox.post(Origin::Lifecycle, input);
                });
            }
            Effect::Finish(finish) => finish(),
        }
    }

    fn order(&self, order: Order) {
        let unsent = match &self.link {
            Some(link) => link.send(order),
            None => Some(order),
        };
        if let Some(Order::Request(request)) = unsent {
            // After closing, the advice to restart Codex would be wrong.
            let closed = self.shared.status.topic().head().connection == Connection::Closed;
            self.inbox.reply(request.then, Err(if closed { Error::Closed } else { Error::Disconnected }));
        }
    }
}

fn now() -> Timestamp {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    elapsed.as_millis().try_into().unwrap_or(Timestamp::MAX)
}
