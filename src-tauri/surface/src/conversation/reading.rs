//! Reading history. None of this resumes the thread.

use tiller_state::{Cursors, adapt};
use tiller_wire::{self as wire, ItemsView, SortDirection};

use crate::{Body, Conversation, Edge, Entry, Error, Place, Result, history};

const PROMPT_HISTORY_TURNS: usize = 100;
/// The most that the server gives at once.
const PAGE: u32 = 100;

impl Conversation {
    /// Loads the page before the first entry. Gives whether yet another precedes it.
    pub async fn load_older_history(&self) -> Result<bool> {
        self.ask(|conversation, done| conversation.load_page(Edge::Older, done)).await
    }

    /// Loads the page after the last entry. Gives whether yet another follows it.
    pub async fn load_newer_history(&self) -> Result<bool> {
        self.ask(|conversation, done| conversation.load_page(Edge::Newer, done)).await
    }

    /// Makes the transcript show another part of the history.
    pub async fn go_to(&self, place: Place) -> Result<()> {
        self.ask(|conversation, done| conversation.go_to(place, done)).await
    }

    /// Reads a loaded entry with nothing cut from it.
    pub async fn read_entry(&self, entry_id: impl Into<String>) -> Result<Entry> {
        let entry_id = entry_id.into();
        self.ask(move |conversation, done| conversation.read_entry(&entry_id, done)).await
    }

    /// Every entry, oldest first and with nothing cut. The transcript stays as it is.
    pub async fn read_history(&self) -> Result<Vec<Entry>> {
        let turns = self.read_turns(ItemsView::Full, |_| false).await?;
        Ok(turns.into_iter().rev().flat_map(history::whole).collect())
    }

    /// The texts of the prompts in the latest 100 turns, newest first.
    pub async fn read_prompt_history(&self) -> Result<Vec<String>> {
        // In full, since a summary leaves steers out.
        let turns = self.read_turns(ItemsView::Full, |turns| turns.len() >= PROMPT_HISTORY_TURNS).await?;
        let entries = turns.into_iter().flat_map(|turn| history::whole(turn).into_iter().rev());
        let texts =
            entries.filter_map(|entry| if let Body::Prompt(p) = entry.body { Some(p.text) } else { None });
        Ok(texts.filter(|text| !text.is_empty()).collect())
    }

    /// How many turns follow the one with this id.
    pub async fn count_later_turns(&self, turn_id: &str) -> Result<usize> {
        let mut turns =
            self.read_turns(ItemsView::NotLoaded, |turns| turns.iter().any(|t| t.id == turn_id)).await?;
        turns.retain(|turn| turn.id == turn_id || !adapt::is_phantom(turn));
        let at = turns.iter().position(|turn| turn.id == turn_id);
        at.ok_or_else(|| Error::Invalid(format!("There is no turn {turn_id} here.")))
    }

    /// Newest first, until the end or a page that is `enough`.
    async fn read_turns(
        &self,
        items_view: ItemsView,
        enough: impl Fn(&[wire::Turn]) -> bool,
    ) -> Result<Vec<wire::Turn>> {
        let (mut turns, mut cursor, mut cursors) = (Vec::new(), None, Cursors::default());
        loop {
            let (thread_id, items_view) = (self.id.clone(), items_view.clone());
            let params = wire::TurnsListParams {
                thread_id,
                cursor,
                limit: PAGE,
                sort_direction: SortDirection::Desc,
                items_view,
            };
            let page = self.surface.call(params).await?;
            cursor = cursors.follow(page.next_cursor).filter(|_| !enough(&page.data));
            turns.extend(page.data);
            if cursor.is_none() {
                return Ok(turns);
            }
        }
    }
}
