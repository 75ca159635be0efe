//! The messages of `codex app-server`, as far as Tiller reads or writes them.
//!
//! Types carry only the fields that Tiller uses, and decode whatever else a newer server adds:
//! unknown fields are skipped and unknown variants land in a catch-all. A test holds every type
//! against the schema that the pinned server prints.

#[macro_use]
mod declare;
mod account;
mod approval;
mod catalog;
mod extras;
mod goal;
mod item;
mod manage;
mod notification;
mod question;
mod request;
#[cfg(test)]
mod schema_check;
mod thread;
mod turn;

pub use account::*;
pub use approval::*;
pub use catalog::*;
pub use extras::*;
pub use goal::*;
pub use item::*;
pub use manage::*;
pub use notification::*;
pub use question::*;
pub use request::*;
pub use thread::*;
pub use turn::*;
