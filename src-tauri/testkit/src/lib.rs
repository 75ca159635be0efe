//! Runs the real Codex, and the real window, with no account and no network.
//!
//! A [`Sandbox`] is a throw-away Codex home and project whose only provider is a scripted [`Model`]. On
//! Linux, a `Window` drives the app inside one.
//!
//! Everything here blocks, may be called from inside an async runtime, and panics with a message where a
//! library would return an error.

#![warn(missing_docs)]

mod background;
mod codex;
mod demo;
mod history;
mod login;
mod loopback;
mod model;
mod sandbox;
mod wait;
#[cfg(target_os = "linux")]
mod window;

pub use codex::{AppServer, pinned_codex};
pub use demo::DEMO_PROMPT;
pub use history::LONG_CONVERSATION;
pub use login::ACCOUNT_EMAIL;
pub use loopback::visit;
pub use model::{END_OF_REPLY, Model, STAMP_PREFIX};
pub use sandbox::{Sandbox, checkout};
pub use wait::eventually;
#[cfg(target_os = "linux")]
pub use window::{Usage, Window, WindowBuilder};
