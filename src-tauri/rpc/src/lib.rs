//! Finds Codex, runs or joins its app-server, and talks JSON-RPC to it.
//!
//! This crate knows nothing of conversations. It promises that replies, notifications and server
//! requests are handed on in the order in which the server wrote them, and that every request
//! ends: with a reply, a timeout or the loss of the connection.

#![warn(missing_docs)]

mod channel;
mod client;
mod connection;
mod discovery;
mod dispatcher;
mod error;
mod frame;
mod login_shell;
mod server;
mod transport;
#[cfg(unix)]
mod unix_socket;

pub use client::{Client, Incoming, Limits, Reply};
pub use connection::Connection;
pub use discovery::{Codex, Discovery, Source, codex_in_npm_tree};
pub use error::{CallError, ConnectError, StartError};
pub use server::{Launch, Server};
pub use transport::{Connector, Streams, Transport, default_socket_path};
