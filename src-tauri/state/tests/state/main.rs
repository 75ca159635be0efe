//! Tables, and the orderings of messages that the real server cannot be made to show on demand.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod harness;
mod history;
mod prompts;
mod requests;
mod table;
mod turns;
