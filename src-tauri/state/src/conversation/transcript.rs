//! The window onto a conversation's history. It pages both ways and drops far pages.
//!
//! The *tail* is the latest page plus all that has happened since. Codex cannot give streamed
//! text again, so the tail is never dropped: when the reader moves far from it, it is *parked*
//! out of sight, where it goes on being updated.

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
};

use super::ids;
use crate::{
    model::{Body, ConversationState, Edge, Entry, Progress, Turn, TurnStatus},
    table::{PatchOf, Table},
};

/// Enough that a dropped page is several screens away from the reader.
const MAX_PAGES: usize = 5;

type Entries = Table<ConversationState, Entry>;

#[derive(Default)]
pub(super) struct Transcript {
    pub shown: Entries,
    /// Whether far pages stay.
    pub keeps_all: bool,
    parked: Option<Entries>,
    /// The loaded pages before the tail, oldest first.
    pages: VecDeque<Span>,
    /// Leads to the turns before the tail.
    tail_cursor: Option<String>,
}

/// A page as it was read, oldest entry first, with the cursors that lead away from it.
#[derive(Default)]
pub(super) struct Page {
    pub entries: Vec<Entry>,
    pub older: Option<String>,
    pub newer: Option<String>,
}

struct Span {
    turns: HashSet<String>,
    older: Option<String>,
    newer: Option<String>,
}

impl Transcript {
    pub fn take_patch(&mut self) -> Option<PatchOf<ConversationState, Entry>> {
        self.parked.as_mut().and_then(Table::take_patch);
        self.shown.take_patch()
    }

    /// The table that holds the tail.
    pub fn live(&self) -> &Entries {
        self.parked.as_ref().unwrap_or(&self.shown)
    }

    pub fn live_mut(&mut self) -> &mut Entries {
        self.parked.as_mut().unwrap_or(&mut self.shown)
    }

    pub fn tables_mut(&mut self) -> impl Iterator<Item = &mut Entries> {
        [&mut self.shown].into_iter().chain(&mut self.parked)
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.shown.get(id).or_else(|| self.live().get(id))
    }

    pub fn turn(&self, turn_id: &str) -> Option<&Turn> {
        self.get(&ids::turn(turn_id)).and_then(as_turn)
    }

    pub fn last_turn_status(&self) -> Option<TurnStatus> {
        self.live().rows().rev().find_map(|entry| as_turn(entry)).map(|turn| turn.status)
    }

    pub fn is_parked(&self) -> bool {
        self.parked.is_some()
    }

    pub fn cursor(&self, edge: Edge) -> Option<&String> {
        match edge {
            Edge::Older => self.pages.front().map_or(&self.tail_cursor, |page| &page.older).as_ref(),
            Edge::Newer => self.pages.back().filter(|_| self.is_parked())?.newer.as_ref(),
        }
    }

    /// Puts a live entry at the end of its turn, or replaces it where it is. An entry of a turn
    /// that is not loaded is dropped: it comes with its page.
    pub fn put(&mut self, entry: Entry) {
        let Some(end) = entry.turn_id.as_deref().map(ids::turn) else { return };
        let Some((at, table)) = self.tables_mut().find_map(|table| Some((table.position(&end)?, table)))
        else {
            return;
        };
        match table.get(&entry.id) {
            None => table.insert(at, [entry]),
            Some(known) => {
                if known.turn_id.is_none() {
                    table.move_before(&entry.id, at);
                }
                table.set(entry);
            }
        }
    }

    /// The turns that are in the tail or joined to it.
    pub fn live_turns(&self) -> HashSet<String> {
        turns_of(self.live().rows().map(Arc::as_ref))
    }

    /// Takes in the latest page. `stale` are the turns that were known before it was asked for:
    /// if it has none of them, an unknown number lies between, and they go.
    pub fn merge_latest(&mut self, page: Page, stale: &HashSet<String>) {
        let turns = turns_of(&page.entries);
        if !stale.is_empty() && !turns.is_empty() && turns.is_disjoint(stale) {
            self.show_latest();
            self.shown.remove_where(|entry| is_in(stale, entry));
        }
        let table = self.live_mut();
        let mut at = table.rows().position(|entry| is_in(&turns, entry)).unwrap_or(0);
        let starts_tail = table.rows().take(at).all(|entry| entry.turn_id.is_none());
        for entry in page.entries {
            match table.get(&entry.id) {
                None => table.insert(at, [entry.clone()]),
                Some(known) if known.turn_id.is_none() => {
                    table.move_before(&entry.id, at);
                    table.set(entry.clone());
                }
                Some(known) if supersedes(&entry, known) => drop(table.set(entry.clone())),
                Some(_) => {}
            }
            at = table.position(&entry.id).map_or(at, |placed| placed + 1);
        }
        if starts_tail {
            self.tail_cursor = page.older;
        }
    }

    /// Starts over from the latest page. Of the turns that were `known`, only those on it stay.
    pub fn restart(&mut self, page: Page, mut known: HashSet<String>) {
        self.show_latest();
        let kept = turns_of(&page.entries);
        known.retain(|turn| !kept.contains(turn));
        self.shown.remove_where(|entry| is_in(&known, entry));
        self.merge_latest(page, &HashSet::new());
    }

    pub fn prepend(&mut self, mut page: Page) {
        self.drop_known(&mut page);
        self.pages.push_front(Span::of(&page));
        self.insert_page(0, page.entries);
        if self.pages.len() > MAX_PAGES && !self.keeps_all {
            self.park();
            let far = self.pages.pop_back();
            self.drop_span(far);
        }
    }

    pub fn append(&mut self, mut page: Page) {
        let tail = self.live_turns();
        let meets_tail = page.entries.iter().position(|entry| is_in(&tail, entry));
        page.entries.truncate(meets_tail.unwrap_or(usize::MAX));
        self.drop_known(&mut page);
        let at_end = meets_tail.is_some() || page.newer.is_none();
        self.pages.push_back(Span::of(&page));
        let end = self.shown.rows().len();
        self.insert_page(end, page.entries);
        if at_end {
            self.unpark();
        }
        if self.pages.len() > MAX_PAGES && !self.keeps_all {
            let far = self.pages.pop_front();
            self.drop_span(far);
        }
    }

    /// Shows one page, from anywhere in the history.
    pub fn show(&mut self, page: Page) {
        self.park();
        self.drop_pages();
        self.append(page);
    }

    pub fn show_latest(&mut self) {
        self.drop_pages();
        self.unpark();
    }

    /// Joins the tail to the last page, once nothing lies between them.
    pub fn unpark(&mut self) {
        if let Some(tail) = self.parked.take() {
            let end = self.shown.rows().len();
            self.shown.insert(end, tail.rows().cloned());
        }
    }

    fn park(&mut self) {
        if self.parked.is_none() {
            let paged = |entry: &Entry| self.pages.iter().any(|page| is_in(&page.turns, entry));
            let mut tail = Entries::default();
            tail.insert(0, self.shown.remove_where(|entry| !paged(entry)));
            self.parked = Some(tail);
        }
    }

    fn insert_page(&mut self, at: usize, entries: Vec<Entry>) {
        // A prompt that was held as unconfirmed may turn up in the history after all.
        for entry in &entries {
            self.live_mut().remove(&entry.id);
        }
        self.shown.insert(at, entries);
    }

    /// A cursor that turns back repeats the turn that it came from.
    fn drop_known(&self, page: &mut Page) {
        page.entries.retain(|entry| entry.turn_id.as_deref().is_some_and(|id| self.turn(id).is_none()));
    }

    fn drop_pages(&mut self) {
        while let far @ Some(_) = self.pages.pop_back() {
            self.drop_span(far);
        }
    }

    fn drop_span(&mut self, span: Option<Span>) {
        if let Some(span) = span {
            self.shown.remove_where(|entry| is_in(&span.turns, entry));
        }
    }
}

impl Span {
    fn of(page: &Page) -> Self {
        Self { turns: turns_of(&page.entries), older: page.older.clone(), newer: page.newer.clone() }
    }
}

/// History lags behind what was seen live, so it may settle an entry but never unsettle one.
fn supersedes(recorded: &Entry, known: &Entry) -> bool {
    match (as_turn(recorded), as_turn(known)) {
        (Some(recorded), Some(known)) => {
            let open = |turn: &Turn| matches!(turn.status, TurnStatus::Running | TurnStatus::Unfinished);
            open(known) && !open(recorded)
        }
        _ => {
            let open =
                |entry: &Entry| matches!(entry.progress(), Some(Progress::Running | Progress::Unfinished));
            open(known) && !open(recorded)
        }
    }
}

fn as_turn(entry: &Entry) -> Option<&Turn> {
    if let Body::Turn(turn) = &entry.body { Some(turn) } else { None }
}

fn turns_of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> HashSet<String> {
    let ends = entries.into_iter().filter(|entry| as_turn(entry).is_some());
    ends.filter_map(|entry| entry.turn_id.clone()).collect()
}

fn is_in(turns: &HashSet<String>, entry: &Entry) -> bool {
    entry.turn_id.as_ref().is_some_and(|id| turns.contains(id))
}
