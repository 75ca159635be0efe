//! The library against the real Codex and a scripted model.

#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod account;
mod approvals;
mod backend;
mod catalog;
mod connection;
mod examples;
mod extensions;
mod generation;
mod history;
mod items;
mod managing;
mod messages;
mod options;
mod promptless;
mod proxy;
mod queries;
mod questions;
mod queue;
mod recovery;
mod rewriting;
mod settings;
mod subscribers;
mod support;
mod turns;
