use macro_rules_attribute::apply;

use super::{Problem, Timestamp};
use crate::table::Row;

/// The head of the list of conversations.
#[apply(published)]
#[derive(Default)]
#[serde(tag = "state")]
pub enum Listing {
    /// No page has arrived yet.
    #[default]
    Loading,
    /// The most recent conversations are in, and older ones are on their way.
    Partial,
    /// Every conversation is in.
    Complete,
    /// A page could not be read.
    Failed {
        /// Why.
        problem: Problem,
    },
}

/// A conversation in the list, which is ordered by `updated_at`, newest first.
#[apply(published)]
pub struct Summary {
    /// The id of Codex's thread.
    pub id: String,
    /// Its name, or else the start of its first prompt. Empty before that prompt.
    pub title: String,
    /// The folder that it works in.
    pub folder: String,
    /// When it last began a turn.
    #[ts(type = "number")]
    pub updated_at: Timestamp,
    /// What it is doing.
    pub mark: Mark,
    /// Whether a turn has ended since it was last read, here or in another client.
    pub unread: bool,
    /// Whether it is pinned, for every client of this Codex.
    pub pinned: bool,
    /// For a sub-agent, the conversation that started it.
    pub parent: Option<String>,
}

/// Which conversations to list.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// The archived ones, in place of the others.
    pub archived: bool,
    /// Only those that work in exactly this folder.
    pub folder: Option<String>,
    /// Only those whose title has this text.
    pub search: Option<String>,
    /// At most this many.
    pub limit: Option<usize>,
}

/// What a conversation in the list is doing.
#[apply(published)]
#[derive(Copy, Eq)]
pub enum Mark {
    /// Nothing.
    Idle,
    /// Running a turn.
    Running,
    /// Waiting for the user.
    Waiting,
    /// Its last turn failed, or Codex stopped under it.
    Failed,
}

impl Row for Summary {
    type Delta = ();

    fn id(&self) -> &str {
        &self.id
    }
}
