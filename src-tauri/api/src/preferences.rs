//! What the user has chosen in Settings.

use macro_rules_attribute::apply;
use serde::Deserialize;
use tiller_surface::{Settings, published};

/// What the user has chosen in Settings.
#[apply(published)]
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// For new conversations. What is null follows Codex's configuration.
    pub defaults: Settings,
    /// Light or dark.
    pub theme: Theme,
    /// The command that opens a file. If it is empty, a known editor is looked for.
    pub editor: String,
    /// Whether a command starts with all its output showing.
    pub expand_commands: bool,
    /// Whether an edit starts with its whole diff showing.
    pub expand_edits: bool,
}

/// Light or dark.
#[apply(published)]
#[derive(Copy, Default, Deserialize)]
pub(crate) enum Theme {
    #[default]
    System,
    Light,
    Dark,
}
