//! The real app, in a real window, against the real Codex. Screenshots go to `target/screenshots`.

#![cfg(target_os = "linux")]

mod access;
mod approvals;
mod attachments;
mod command_line;
mod composer;
mod connection;
mod figures;
mod managing;
mod messages;
mod modes;
mod palette;
mod questions;
mod queue;
mod scrolling;
mod settings;
mod sidebar;
mod story;
mod suggestions;
mod support;
mod transcript;
