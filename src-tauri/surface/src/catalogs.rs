//! Queries that change no state and send no event.

use tiller_state::{Cursors, adapt};
use tiller_wire as wire;

use crate::{Filter, Mark, Model, Result, Summary, Surface};

impl Surface {
    /// The conversations that pass a filter, newest first.
    pub async fn list_conversations(&self, filter: Filter) -> Result<Vec<Summary>> {
        let limit = filter.limit.unwrap_or(usize::MAX);
        let mut found = indexmap::IndexMap::new();
        let (mut cursor, mut cursors) = (None, Cursors::default());
        while found.len() < limit {
            let page = self.call(adapt::list_params(&filter, cursor, limit - found.len())).await?;
            let mut read_states = page.read_states.unwrap_or_default();
            // A thread that is used meanwhile moves between pages.
            for thread in page.data {
                let read_state = read_states.remove(&thread.id);
                found.entry(thread.id.clone()).or_insert_with(|| summary(thread, read_state));
            }
            cursor = cursors.follow(page.next_cursor);
            if cursor.is_none() {
                break;
            }
        }
        Ok(found.into_values().collect())
    }

    /// The summary of one conversation, archived or not.
    pub async fn read_conversation_summary(&self, id: impl Into<String>) -> Result<Summary> {
        let read = self.call(wire::ThreadReadParams { thread_id: id.into() }).await?;
        Ok(summary(read.thread, read.read_state))
    }

    /// The models on offer, and with `include_hidden` also those that pickers leave out.
    pub async fn list_models(&self, include_hidden: bool) -> Result<Vec<Model>> {
        let models = self.call_pages(|cursor| wire::ModelListParams { cursor, include_hidden }).await?;
        Ok(models.into_iter().map(adapt::model).collect())
    }

    /// The rows of every page of a listing.
    pub(crate) async fn call_pages<T: Send + 'static, R>(
        &self,
        params: impl Fn(Option<String>) -> R,
    ) -> Result<Vec<T>>
    where
        R: wire::Request<Response = wire::Page<T>> + Send + 'static,
    {
        let (mut rows, mut cursor, mut cursors) = (Vec::new(), None, Cursors::default());
        loop {
            let page = self.call(params(cursor)).await?;
            rows.extend(page.data);
            cursor = cursors.follow(page.next_cursor);
            if cursor.is_none() {
                return Ok(rows);
            }
        }
    }
}

fn summary(thread: wire::Thread, read_state: Option<wire::ReadState>) -> Summary {
    adapt::summary(thread, Mark::Idle, read_state.is_some_and(|state| state.first_unread.is_some()))
}
