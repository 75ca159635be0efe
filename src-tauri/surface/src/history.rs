//! Turns Codex's JSON into entries, for those who read history by some other way. Nothing is cut.

use serde::Deserialize;
use serde_json::Value;
use tiller_state::adapt::{self, Detail};
use tiller_wire::Turn;

use crate::{Body, Entry, Error, Image, Progress, Result};

/// The entries of a thread that has its `turns`, oldest first.
pub fn thread_to_entries(thread: &Value) -> Result<Vec<Entry>> {
    Ok(decode::<Vec<Turn>>(&thread["turns"])?.into_iter().flat_map(whole).collect())
}

/// The entries of a turn, ending with its [`Body::Turn`].
pub fn turn_to_entries(turn: &Value) -> Result<Vec<Entry>> {
    decode(turn).map(whole)
}

/// The entry of an item in the turn with this id.
pub fn item_to_entry(turn_id: &str, item: &Value) -> Result<Entry> {
    Ok(adapt::entry(turn_id, decode(item)?, Progress::Done, Detail::Whole))
}

/// What an item did, if it is a command, an edit, a search or a call.
pub fn item_to_tool(item: &Value) -> Result<Option<Body>> {
    let body = item_to_entry("", item)?.body;
    let is_tool = matches!(
        body,
        Body::Command(..) | Body::Edit(_) | Body::Tool(_) | Body::WebSearch(_) | Body::SubAgents(_)
    );
    Ok(is_tool.then_some(body))
}

/// The pictures in an item.
pub fn item_to_media(item: &Value) -> Result<Vec<Image>> {
    Ok(item_to_entry("", item)?.images().to_vec())
}

pub(crate) fn whole(turn: Turn) -> Vec<Entry> {
    adapt::turn_entries(turn, Detail::Whole)
}

fn decode<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    T::deserialize(value).map_err(|error| Error::Unreadable(error.to_string()))
}
