//! Finds Codex, runs its app-server and talks JSON-RPC to it.
//!
//! This crate knows nothing of conversations. It promises that replies, notifications and server
//! requests are handed on in the order in which the server wrote them, and that every request
//! ends: with a reply, a timeout or the loss of the connection.

#![warn(missing_docs)]

mod client;
mod discovery;
mod dispatcher;
mod error;
mod frame;
mod login_shell;
mod server;

pub use client::{Client, Incoming, Limits, Reply};
pub use discovery::{Codex, Discovery, Source, codex_in_npm_tree};
pub use error::{CallError, StartError};
pub use server::{Launch, Server};
