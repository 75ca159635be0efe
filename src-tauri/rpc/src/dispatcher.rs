//! The task behind a [`crate::Client`]: matches replies to requests, and paces and times them.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    time::Duration,
};

use serde_json::{Value, value::RawValue};
use tiller_wire::RequestId;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};

use crate::{CallError, Incoming, Limits, Reply, channel::Channel, frame::Frame};

/// The server turned the request away unread, so it is safe to repeat.
const OVERLOADED: i64 = -32001;
const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const LONGEST_BACKOFF: Duration = Duration::from_secs(2);

pub(crate) enum Order {
    Call(Call),
    Write(Value),
    EndInput,
}

pub(crate) struct Call {
    method: Value,
    params: Box<RawValue>,
    timeout: Duration,
    deadline: Instant,
    on_reply: Box<dyn FnOnce(Reply) + Send>,
}

impl Call {
    pub fn new(
        method: &str,
        params: Box<RawValue>,
        timeout: Duration,
        on_reply: Box<dyn FnOnce(Reply) + Send>,
    ) -> Self {
        Self { method: method.into(), params, timeout, deadline: Instant::now() + timeout, on_reply }
    }

    pub fn finish(self, reply: Reply) {
        (self.on_reply)(reply);
    }
}

pub(crate) fn spawn(
    Channel { frames, lines }: Channel,
    limits: Limits,
    on_incoming: Box<dyn FnMut(Incoming) + Send>,
) -> mpsc::UnboundedSender<Order> {
    let (order_sender, orders) = mpsc::unbounded_channel();
    let dispatcher = Dispatcher {
        limits,
        on_incoming,
        lines: Some(lines),
        last_id: 0,
        waiting: BTreeMap::new(),
        in_flight: BTreeMap::new(),
        deadlines: BTreeSet::new(),
        backoff: FIRST_BACKOFF,
        paused_until: None,
    };
    tokio::spawn(dispatcher.run(orders, frames));
    order_sender
}

struct Dispatcher {
    limits: Limits,
    on_incoming: Box<dyn FnMut(Incoming) + Send>,
    lines: Option<mpsc::UnboundedSender<String>>,
    last_id: i64,
    /// Ordered by id, so a request that was turned away goes again before later ones.
    waiting: BTreeMap<i64, Call>,
    in_flight: BTreeMap<i64, Call>,
    /// Of every call, sent or not, with its id.
    deadlines: BTreeSet<(Instant, i64)>,
    backoff: Duration,
    paused_until: Option<Instant>,
}

impl Dispatcher {
    async fn run(mut self, mut orders: mpsc::UnboundedReceiver<Order>, mut frames: mpsc::Receiver<Frame>) {
        loop {
            let deadline = self.deadlines.first().map(|(deadline, _)| *deadline);
            let wake = deadline.into_iter().chain(self.paused_until).min();
            tokio::select! {
                order = orders.recv() => match order {
                    Some(order) => self.obey(order),
                    None => break,
                },
                frame = frames.recv() => match frame {
                    Some(Frame::Reply(id, reply)) => self.answer(&id, reply),
                    Some(Frame::Incoming(incoming)) => (self.on_incoming)(incoming),
                    None => break,
                },
                () = sleep_until(wake.unwrap_or_else(Instant::now)), if wake.is_some() => self.expire(),
            }
            self.release();
        }

        orders.close();
        while let Some(order) = orders.recv().await {
            self.obey(order);
        }
        for call in mem::take(&mut self.in_flight).into_values().chain(self.waiting.into_values()) {
            call.finish(Err(CallError::Disconnected));
        }
        (self.on_incoming)(Incoming::Closed);
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Call(call) => {
                self.last_id += 1;
                self.deadlines.insert((call.deadline, self.last_id));
                self.waiting.insert(self.last_id, call);
            }
            Order::Write(message) => self.write(format!("{message}\n")),
            Order::EndInput => self.lines = None,
        }
    }

    fn answer(&mut self, id: &RequestId, reply: Reply) {
        let RequestId::Number(id) = id else { return };
        let Some(call) = self.in_flight.remove(id) else {
            return tracing::debug!(id, "a reply came after its request had timed out");
        };
        if !matches!(reply, Err(CallError::Refused { code: OVERLOADED, .. })) {
            self.backoff = FIRST_BACKOFF;
            self.deadlines.remove(&(call.deadline, *id));
            return call.finish(reply);
        }
        self.waiting.insert(*id, call);
        if self.paused_until.is_none() {
            tracing::debug!(backoff = ?self.backoff, "Codex is overloaded");
            self.paused_until = Some(Instant::now() + self.backoff);
            self.backoff = (self.backoff * 2).min(LONGEST_BACKOFF);
        }
    }

    fn expire(&mut self) {
        let now = Instant::now();
        self.paused_until.take_if(|until| *until <= now);
        for (_, id) in self.deadlines.extract_if(..=(now, i64::MAX), |_| true) {
            if let Some(call) = self.in_flight.remove(&id).or_else(|| self.waiting.remove(&id)) {
                tracing::warn!(method = %call.method, "a request timed out");
                let error = CallError::TimedOut(call.timeout);
                call.finish(Err(error));
            }
        }
    }

    /// Sends as many waiting calls as may be in flight.
    fn release(&mut self) {
        while self.paused_until.is_none()
            && self.in_flight.len() < self.limits.max_in_flight
            && let Some((id, call)) = self.waiting.pop_first()
        {
            self.write(format!("{{\"id\":{id},\"method\":{},\"params\":{}}}\n", call.method, call.params));
            self.in_flight.insert(id, call);
        }
    }

    fn write(&self, line: String) {
        // If the pipe broke, the end of the server's output or a timeout fails what was written.
        if let Some(lines) = &self.lines {
            lines.send(line).ok();
        }
    }
}
