//! What is done to a thread as a whole.

use macro_rules_attribute::apply;

use crate::ThreadSetup;

#[apply(outgoing)]
pub struct ForkParams {
    pub thread_id: String,
    pub last_turn_id: Option<String>,
    pub cwd: Option<String>,
    pub exclude_turns: bool,
    /// Otherwise an inherited goal would start a turn at once.
    pub defer_goal_continuation: bool,
    #[serde(flatten)]
    pub setup: ThreadSetup,
}

#[apply(outgoing)]
pub struct UnsubscribeParams {
    pub thread_id: String,
}

#[apply(outgoing)]
pub struct ArchiveParams {
    pub thread_id: String,
}

#[apply(outgoing)]
pub struct UnarchiveParams {
    pub thread_id: String,
}

#[apply(outgoing)]
pub struct DeleteParams {
    pub thread_id: String,
}

#[apply(outgoing)]
pub struct CompactParams {
    pub thread_id: String,
}

#[apply(outgoing)]
pub struct RenameParams {
    pub thread_id: String,
    pub name: String,
}

#[apply(outgoing)]
pub struct RevertParams {
    pub thread_id: String,
    pub before_turn_id: String,
}

#[apply(outgoing)]
pub struct SectionMoveParams {
    pub thread_id: String,
    pub section_id: Option<String>,
}

#[apply(outgoing)]
pub struct SectionListParams {}

#[apply(incoming)]
pub struct Section {
    pub id: String,
    pub name: String,
}

impl Section {
    /// Whether this is the section that every Codex home starts with.
    pub fn is_pinned(&self) -> bool {
        self.name == "Pinned"
    }
}

#[apply(outgoing)]
pub struct TerminalListParams {
    pub thread_id: String,
    pub cursor: Option<String>,
}

/// A command whose process still runs.
#[apply(incoming)]
pub struct Terminal {
    pub item_id: String,
    pub process_id: String,
}

#[apply(outgoing)]
pub struct TerminalStopParams {
    pub thread_id: String,
    pub process_id: String,
}
