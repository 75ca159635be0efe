//! All that the window may do and see, with no word of Tauri.
//!
//! A [`Host`] lives as long as the app. Each load of the page gets a [`Session`], which takes
//! commands by name and sends the updates of the topics that the page subscribed to.

#![warn(missing_docs)]

#[macro_use]
mod declare;
mod attachments;
mod block;
mod commands;
mod editor;
mod export;
mod host;
mod idle;
mod image;
mod preferences;
mod presenter;
mod projects;
mod pump;
mod saved;
mod topics;
mod typescript;

pub use block::{Block, Content, FileDiff};
pub use commands::Session;
pub use host::{Desktop, Host, Pick};
pub use idle::release_idle_conversations;
pub use presenter::Presenter;
pub use typescript::typescript;
