//! The real app, in a real window, against the real Codex. Screenshots go to `target/screenshots`.

#![cfg(target_os = "linux")]

mod approvals;
mod command_line;
mod composer;
mod connection;
mod figures;
mod scrolling;
mod sidebar;
mod story;
mod support;
mod transcript;
