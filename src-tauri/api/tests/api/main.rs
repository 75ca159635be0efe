//! What the window can do and what it is sent.

#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod attachments;
mod commands;
mod cost;
mod idle;
mod presenter;
mod pump;
mod support;
