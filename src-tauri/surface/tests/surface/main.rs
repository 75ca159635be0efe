//! The library against the real Codex and a scripted model.

#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod account;
mod approvals;
mod backend;
mod catalog;
mod connection;
mod history;
mod items;
mod queue;
mod recovery;
mod settings;
mod subscribers;
mod support;
mod turns;
