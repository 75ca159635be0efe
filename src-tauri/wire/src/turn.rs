//! Turns: starting, queueing, stopping and paging them.

use macro_rules_attribute::apply;
use serde_json::Value;

use crate::{Item, UserInput};

#[apply(incoming)]
pub struct Turn {
    pub id: String,
    /// The turn that caused this one, or else its own id.
    pub root_turn_id: Option<String>,
    pub items: Vec<Item>,
    pub status: TurnStatus,
    pub error: Option<TurnError>,
    pub started_at: Option<i64>,
    /// Absent when the turn's end was never recorded, even if its status reads `interrupted`.
    pub completed_at: Option<i64>,
    pub duration_ms: Option<i64>,
}

#[apply(incoming)]
pub enum TurnStatus {
    InProgress,
    Completed,
    Interrupted,
    Failed,
    #[serde(untagged)]
    Other(String),
}

#[apply(incoming)]
pub struct TurnError {
    pub message: String,
    pub additional_details: Option<String>,
}

#[apply(outgoing)]
#[derive(Default)]
pub struct TurnStartParams {
    pub thread_id: String,
    pub client_user_message_id: Option<String>,
    /// Empty to go on without a prompt.
    pub input: Vec<Input>,
    pub effort: Option<String>,
    pub service_tier_for_turn: Option<String>,
    pub output_schema: Option<Value>,
}

#[apply(outgoing)]
#[serde(tag = "type")]
pub enum Input {
    Text { text: String },
    Image { url: String },
    LocalImage { path: String },
    Skill { name: String, path: String },
}

#[apply(outgoing)]
pub struct SteerParams {
    pub thread_id: String,
    pub client_user_message_id: String,
    pub input: Vec<Input>,
    pub expected_turn_id: String,
}

#[apply(outgoing)]
pub struct ReviewParams {
    pub thread_id: String,
    pub target: ReviewTarget,
}

#[apply(outgoing)]
#[serde(tag = "type")]
pub enum ReviewTarget {
    UncommittedChanges,
    BaseBranch { branch: String },
    Commit { sha: String, title: Option<String> },
    Custom { instructions: String },
}

#[apply(incoming)]
pub struct TurnResponse {
    pub turn: Turn,
}

#[apply(outgoing)]
pub struct TurnInterruptParams {
    pub thread_id: String,
    pub turn_id: String,
}

#[apply(outgoing)]
pub struct TurnsListParams {
    pub thread_id: String,
    pub cursor: Option<String>,
    pub limit: u32,
    pub sort_direction: SortDirection,
    pub items_view: ItemsView,
}

#[apply(outgoing)]
#[derive(Copy)]
pub enum SortDirection {
    Asc,
    Desc,
}

#[apply(outgoing)]
pub enum ItemsView {
    NotLoaded,
    Full,
}

#[apply(incoming)]
pub struct TurnsPage {
    pub data: Vec<Turn>,
    /// Goes on in the same direction, after the page's last turn.
    pub next_cursor: Option<String>,
    /// Goes the other way, starting with the page's first turn again.
    pub backwards_cursor: Option<String>,
}

#[apply(outgoing)]
pub struct ItemsReadParams {
    pub thread_id: String,
    pub turn_id: String,
    pub item_ids: Vec<String>,
}

#[apply(incoming)]
pub struct ItemsReadResponse {
    pub data: Vec<ItemEntry>,
}

#[apply(incoming)]
pub struct ItemEntry {
    pub item: Item,
}

#[apply(outgoing)]
pub struct QueueAddParams {
    pub thread_id: String,
    pub client_user_message_id: String,
    pub input: Vec<Input>,
}

#[apply(incoming)]
pub struct QueueAddResponse {
    pub queued_submission: QueuedSubmission,
}

#[apply(incoming)]
pub struct QueuedSubmission {
    pub id: String,
    pub client_user_message_id: String,
    pub input: Vec<UserInput>,
}

#[apply(outgoing)]
pub struct QueueListParams {
    pub thread_id: String,
    pub cursor: Option<String>,
}

#[apply(outgoing)]
pub struct QueueDeleteParams {
    pub thread_id: String,
    pub queued_submission_id: String,
}

#[apply(incoming)]
pub struct QueueDeleteResponse {
    pub deleted: bool,
}

#[apply(outgoing)]
pub struct QueueStartParams {
    pub thread_id: String,
    pub queued_submission_id: Option<String>,
}

#[apply(outgoing)]
pub struct QueueUpdateParams {
    pub thread_id: String,
    pub queued_submission_id: String,
    pub input: Vec<Input>,
}

#[apply(outgoing)]
pub struct QueueReorderParams {
    pub thread_id: String,
    pub queued_submission_ids: Vec<String>,
}
