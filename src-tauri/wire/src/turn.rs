//! Turns: starting, queueing, stopping and paging them.

use macro_rules_attribute::apply;

use crate::{Item, UserInput};

#[apply(incoming)]
pub struct Turn {
    pub id: String,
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
pub struct TurnStartParams {
    pub thread_id: String,
    pub client_user_message_id: String,
    pub input: Vec<TextInput>,
}

#[apply(outgoing)]
#[serde(tag = "type")]
pub enum TextInput {
    Text { text: String },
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
    pub input: Vec<TextInput>,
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
