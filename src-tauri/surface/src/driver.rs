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
    Connection, ConversationState, Entry, Error, Event, Listing, Options, Origin, Publisher, Result, Status,
    Summary, Timestamp,
    link::{Link, Order},
    storage::StorageThread,
};

/// How far a reader of events may fall behind before it misses some.
const EVENT_BACKLOG: usize = 4096;

pub(crate) type Inputs = mpsc::UnboundedSender<(Origin, Input)>;

/// What the driver shares with the handles.
pub(crate) struct Shared {
    pub options: Mutex<Options>,
    pub storage: StorageThread,
    pub status: Publisher<Status>,
    pub catalog: Publisher<Listing, Summary>,
    pub conversations: Mutex<HashMap<String, Publisher<ConversationState, Entry>>>,
    pub events: broadcast::Sender<Event>,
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
    let shared = Arc::new(Shared {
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
        let mut machine = Machine::default();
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
