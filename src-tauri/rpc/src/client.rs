//! The handle through which requests are made.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json, value::RawValue};
use tiller_wire::{Capabilities, ClientInfo, InitializeParams, InitializeResponse, Request, RequestId};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::{mpsc, oneshot},
};

use crate::{
    CallError,
    channel::Channel,
    dispatcher::{self, Call, Order},
};

/// The undecoded result of a request.
pub type Reply = Result<Box<RawValue>, CallError>;

/// What the server sends unasked.
#[derive(Debug)]
#[expect(missing_docs, reason = "the fields are JSON-RPC's own")]
pub enum Incoming {
    /// A message that needs no answer.
    Notification { method: String, params: Box<RawValue> },
    /// A message that the server waits on: answer with [`Client::respond`] or [`Client::refuse`].
    Request { id: RequestId, method: String, params: Box<RawValue> },
    /// The server's output ended. Nothing follows.
    Closed,
}

/// The bounds within which a [`Client`] works.
#[derive(Debug, Clone)]
pub struct Limits {
    /// How long a request may take, counted from when it is made.
    pub request_timeout: Duration,
    /// Further requests wait their turn. The server drops some from a burst of several hundred.
    pub max_in_flight: usize,
    /// A longer message is skipped, and fails the request that it answers. From a Unix socket it
    /// is still read into memory first.
    pub max_line_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { request_timeout: Duration::from_secs(30), max_in_flight: 64, max_line_bytes: 512 << 20 }
    }
}

/// A JSON-RPC connection. Clones share it.
#[derive(Debug, Clone)]
pub struct Client {
    orders: mpsc::UnboundedSender<Order>,
    request_timeout: Duration,
}

impl Client {
    /// Starts talking over a pair of streams.
    ///
    /// `on_incoming` and the callbacks of [`Client::send`] all run on one task, in the order in
    /// which the server wrote. They must not block.
    pub fn new(
        reader: impl AsyncRead + Send + Unpin + 'static,
        writer: impl AsyncWrite + Send + Unpin + 'static,
        limits: Limits,
        on_incoming: impl FnMut(Incoming) + Send + 'static,
    ) -> Self {
        let (channel, mut pumps) = Channel::over_streams(reader, writer, limits.max_line_bytes);
        pumps.detach_all();
        Self::over(channel, limits, on_incoming)
    }

    pub(crate) fn over(
        channel: Channel,
        limits: Limits,
        on_incoming: impl FnMut(Incoming) + Send + 'static,
    ) -> Self {
        let request_timeout = limits.request_timeout;
        Self { orders: dispatcher::spawn(channel, limits, Box::new(on_incoming)), request_timeout }
    }

    pub(crate) async fn initialize(&self, client_info: ClientInfo) -> Result<InitializeResponse, CallError> {
        let params = InitializeParams { client_info, capabilities: Capabilities { experimental_api: true } };
        let response = self.request(&params).await?;
        self.notify("initialized");
        Ok(response)
    }

    /// Makes a typed request.
    pub async fn request<R: Request>(&self, params: &R) -> Result<R::Response, CallError> {
        let reply = self.request_raw(R::METHOD, params).await?;
        serde_json::from_str(reply.get()).map_err(|error| CallError::Malformed(error.to_string()))
    }

    /// Makes a request for which there is no wire type.
    pub async fn request_value(&self, method: &str, params: Value) -> Result<Value, CallError> {
        let reply = self.request_raw(method, &params).await?;
        serde_json::from_str(reply.get()).map_err(|error| CallError::Malformed(error.to_string()))
    }

    async fn request_raw(&self, method: &str, params: &impl Serialize) -> Reply {
        let (sender, receiver) = oneshot::channel();
        self.send(method, params, None, |reply| drop(sender.send(reply)));
        receiver.await.unwrap_or(Err(CallError::Disconnected))
    }

    /// Makes a request whose reply keeps its place among the notifications around it.
    /// `timeout` replaces [`Limits::request_timeout`].
    pub fn send(
        &self,
        method: &str,
        params: &impl Serialize,
        timeout: Option<Duration>,
        on_reply: impl FnOnce(Reply) + Send + 'static,
    ) {
        let params = match serde_json::value::to_raw_value(params) {
            Ok(params) => params,
            Err(error) => return on_reply(Err(CallError::Malformed(error.to_string()))),
        };
        let call = Call::new(method, params, timeout.unwrap_or(self.request_timeout), Box::new(on_reply));
        if let Err(mpsc::error::SendError(Order::Call(call))) = self.orders.send(Order::Call(call)) {
            call.finish(Err(CallError::Disconnected));
        }
    }

    /// Sends a notification without parameters.
    pub fn notify(&self, method: &str) {
        self.order(Order::Write(json!({ "method": method })));
    }

    /// Answers a request of the server's.
    pub fn respond(&self, id: &RequestId, result: Value) {
        self.order(Order::Write(json!({ "id": id, "result": result })));
    }

    /// Answers a request of the server's with "method not found".
    pub fn refuse(&self, id: &RequestId, message: &str) {
        self.order(Order::Write(json!({ "id": id, "error": { "code": -32601, "message": message } })));
    }

    /// Ends the server's input once all that was sent is written. Its output is still read.
    /// Requests that are still waiting their turn are never sent.
    pub fn end_input(&self) {
        self.order(Order::EndInput);
    }

    fn order(&self, order: Order) {
        // This fails only once the connection is gone, which `Incoming::Closed` has reported.
        self.orders.send(order).ok();
    }
}
