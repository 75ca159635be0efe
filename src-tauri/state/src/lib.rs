//! Tiller's state machine.
//!
//! An input and the time go into [`Machine::step`]; patches, events and effects come out. The
//! machine does no IO, reads no clock and never waits. An effect carries the function that
//! handles its result, so a request and what follows from it are written side by side.

#![warn(missing_docs)]

mod account;
#[doc(hidden)]
pub mod adapt;
mod catalog;
mod connection;
mod conversation;
mod create;
mod cursors;
mod effect;
mod generate;
mod machine;
pub mod model;
mod receive;
pub mod table;

pub use conversation::Actions;
pub use cursors::Cursors;
pub use effect::{Done, Effect, Input, Request, SLOW, StorageJob, Then};
pub use machine::{Machine, Output};
