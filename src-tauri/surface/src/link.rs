//! The life of one server: finding and starting it, carrying messages, and seeing it out.

use std::time::Duration;

use serde_json::Value;
use tiller_rpc::{CallError, Client, ConnectError, Connection, Incoming, StartError};
use tiller_state::{Machine, Request};
use tiller_wire::RequestId;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};

use crate::{Error, Options, Origin, driver::Inbox};

/// How long the output of a server that has exited is still read. A process that it left behind
/// may hold the stream open for good.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) enum Order {
    Request(Request),
    Respond(RequestId, Result<Value, String>),
}

/// Dropping it closes the server.
pub(crate) struct Link {
    orders: mpsc::UnboundedSender<Order>,
    _alive: oneshot::Sender<()>,
}

impl Link {
    /// Starts a server. Orders wait until it has answered its handshake.
    pub fn open(options: Options, inbox: Inbox) -> Self {
        let (sender, mut orders) = mpsc::unbounded_channel();
        let (alive, dropped) = oneshot::channel();
        tokio::spawn(async move {
            let cause = serve(&options, &inbox, &mut orders, dropped).await;
            tracing::info!(%cause, "the connection ended");
            orders.close();
            while let Some(order) = orders.recv().await {
                if let Order::Request(request) = order {
                    inbox.reply(request.then, Err(Error::Disconnected));
                }
            }
            inbox.post(Origin::Lifecycle, |machine| machine.disconnected(cause));
        });
        Self { orders: sender, _alive: alive }
    }

    /// Answers a request later, on this connection or not at all: the next numbers its own afresh.
    pub fn responder(&self, id: RequestId) -> impl FnOnce(Result<Value, String>) + use<> {
        let orders = self.orders.downgrade();
        move |answer| drop(orders.upgrade().map(|orders| orders.send(Order::Respond(id, answer))))
    }

    /// Gives the order back if the server is gone.
    pub fn send(&self, order: Order) -> Option<Order> {
        self.orders.send(order).err().map(|unsent| unsent.0)
    }
}

/// Returns why the server is gone, once every request that reached it has ended.
async fn serve(
    options: &Options,
    inbox: &Inbox,
    orders: &mut mpsc::UnboundedReceiver<Order>,
    mut dropped: oneshot::Receiver<()>,
) -> Error {
    let (report_end, mut output_ended) = watch::channel(false);
    let mut server = tokio::select! {
        started = start(options, inbox.clone(), report_end) => match started {
            Ok(server) => server,
            Err(ConnectError::Start(error)) => return start_error(error),
            Err(error) => return Error::CodexFailed(error.to_string()),
        },
        _ = &mut dropped => return Error::Closed,
    };
    inbox.post(Origin::Lifecycle, Machine::connected);

    let client = server.client().clone();
    let asked_to_close = loop {
        tokio::select! {
            order = orders.recv() => match order {
                Some(order) => obey(order, &client, inbox),
                None => break true,
            },
            _ = output_ended.wait_for(|ended| *ended) => break false,
            () = server.exited() => break false,
        }
    };
    let cause = if asked_to_close { Error::Closed } else { Error::CodexStopped(server.last_words().await) };
    server.close().await;
    timeout(DRAIN_TIMEOUT, output_ended.wait_for(|ended| *ended)).await.ok();
    // Without a client the connection ends, whatever holds the stream.
    drop(client);
    output_ended.wait_for(|ended| *ended).await.ok();
    cause
}

async fn start(
    options: &Options,
    inbox: Inbox,
    ended: watch::Sender<bool>,
) -> Result<Connection, ConnectError> {
    let on_incoming = move |incoming| match incoming {
        Incoming::Notification { method, params } => {
            inbox.post(Origin::Notification, move |machine| machine.notified(&method, params.get()));
        }
        Incoming::Request { id, method, params } => {
            inbox.post(Origin::Notification, move |machine| machine.requested(id, &method, params.get()));
        }
        Incoming::Closed => ended.send_modify(|ended| *ended = true),
    };
    let mut server =
        Connection::open(&options.transport, &options.discovery, &options.launch, on_incoming).await?;
    server.initialize(options.client_info.clone()).await?;
    Ok(server)
}

fn obey(order: Order, client: &Client, inbox: &Inbox) {
    match order {
        Order::Request(Request { method, params, timeout, then }) => {
            tracing::debug!(method, "request");
            let inbox = inbox.clone();
            client.send(method, &params, timeout, move |reply| inbox.reply(then, reply.map_err(call_error)));
        }
        Order::Respond(id, Ok(result)) => client.respond(&id, result),
        Order::Respond(id, Err(message)) => client.refuse(&id, &message),
    }
}

pub(crate) fn start_error(error: StartError) -> Error {
    match error {
        StartError::NotExecutable(_) | StartError::NotFound { .. } => Error::CodexMissing(error.to_string()),
        StartError::Spawn { .. } | StartError::Handshake { .. } => Error::CodexFailed(error.to_string()),
    }
}

fn call_error(error: CallError) -> Error {
    match error {
        // The server gives these refusals no codes of their own.
        CallError::Refused { message, .. } if message.contains("forked history still references") => {
            Error::Forked
        }
        CallError::Refused { message, .. } if message.contains("already has an active writer") => {
            Error::OpenElsewhere
        }
        CallError::Refused { message, .. } => Error::Refused(message),
        CallError::TimedOut(limit) => Error::TimedOut(limit.as_secs()),
        CallError::Disconnected => Error::Disconnected,
        CallError::Malformed(reason) => Error::Unreadable(reason),
    }
}
