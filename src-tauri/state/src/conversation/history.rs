//! Reading a conversation. This never resumes it: resuming is slow, takes the writer lock, and
//! after a crash starts the queue.

use std::{mem, time::Duration};

use tiller_wire::{self as wire, ItemsView, SortDirection};

use super::{
    Actions,
    transcript::{Page, Transcript},
};
use crate::{
    Done,
    adapt::{self, Detail},
    cursors::Cursors,
    effect::{logged, nobody},
    model::{Edge, Entry, Error, EventKind, History, Place, Progress, Result, TurnStatus},
};

/// About a screenful, so that opening costs the same at any length.
const FIRST_PAGE: u32 = 5;
const PAGE: u32 = 20;
const SEEK_PAGE: u32 = 100;
const FIRST_POLL: Duration = Duration::from_secs(1);
const SLOWEST_POLL: Duration = Duration::from_secs(16);

#[derive(Default)]
pub(super) struct Reading {
    loaded: bool,
    problem: Option<Error>,
    /// Those who wait for the latest page, while it is being read.
    waiting: Option<Vec<Done<()>>>,
    /// Those whose page is in, and who still wait for the queue and the goal.
    nearly_done: Vec<(Vec<Done<()>>, Result<()>)>,
    viewers: usize,
    poll_pending: bool,
    quiet_polls: u32,
    eager_cursors: Cursors,
}

impl Reading {
    pub fn begin_empty(&mut self) {
        self.loaded = true;
    }

    pub fn was_tried(&self) -> bool {
        self.loaded || self.problem.is_some()
    }
}

impl Actions<'_> {
    /// Reads the latest turns, the queue and the settings, unless they are being followed live.
    pub fn load(&mut self, done: Done<()>) {
        if self.data.history.loaded && self.data.jobs.is_resumed() {
            return self.out.finish(done, Ok(()));
        }
        if self.data.history.waiting.is_some() {
            return self.read_latest(done);
        }
        self.recall_streams();
        self.read_latest(done);
        self.read_goal();
        self.read_queue();
        self.call(wire::ThreadReadParams { thread_id: self.id() }, |this, result| {
            if let Some(response) = logged("reading a conversation", result)
                && !this.data.jobs.is_resumed()
            {
                this.data.settings.model = response.thread.model;
                this.data.settings.effort = response.thread.reasoning_effort;
            }
        });
    }

    /// Notes that someone is looking at the conversation, which keeps it up to date.
    pub fn viewer_came(&mut self) {
        self.data.history.viewers += 1;
        self.data.history.quiet_polls = 0;
        self.load(nobody());
    }

    /// Undoes [`Actions::viewer_came`]. The last to leave frees all but the latest turns.
    pub fn viewer_left(&mut self) {
        self.data.history.viewers = self.data.history.viewers.saturating_sub(1);
        if self.data.history.viewers == 0 && !self.data.transcript.keeps_all {
            self.data.transcript.show_latest();
        }
    }

    /// Loads the next page at one end. Gives whether yet another follows.
    pub fn load_page(&mut self, edge: Edge, done: Done<bool>) {
        let Some(cursor) = self.data.transcript.cursor(edge).cloned() else {
            if edge == Edge::Newer {
                self.data.transcript.unpark();
            }
            return self.out.finish(done, Ok(false));
        };
        self.read_page(Some(cursor.clone()), PAGE, edge, move |this, page| {
            // If the window has moved meanwhile, the page no longer joins on.
            let joins = this.data.transcript.cursor(edge) == Some(&cursor);
            let result = page.map(|page| match edge {
                Edge::Older if joins => {
                    this.take_page(page, EventKind::HistoryPrepended, Transcript::prepend)
                }
                Edge::Newer if joins => this.take_page(page, EventKind::HistoryAppended, Transcript::append),
                _ => {}
            });
            let History { has_older, has_newer, .. } = this.history();
            this.out.finish(done, result.map(|()| if edge == Edge::Older { has_older } else { has_newer }));
        });
    }

    /// Moves the window to a place in the history.
    pub fn go_to(&mut self, place: Place, done: Done<()>) {
        match place {
            Place::Earliest => self.show_from(None, done),
            Place::Turn(turn_id) => self.seek(turn_id, None, Cursors::default(), SEEK_PAGE, done),
            Place::Latest => {
                self.data.transcript.show_latest();
                self.emit(EventKind::HistoryReplaced);
                self.out.finish(done, Ok(()));
            }
        }
    }

    /// Reads a loaded entry with nothing cut from it.
    pub fn read_entry(&mut self, entry_id: &str, done: Done<Entry>) {
        let gone = || Error::Invalid("That entry is no longer in the conversation.".to_owned());
        let Some(entry) = self.data.transcript.get(entry_id).cloned() else {
            return self.out.finish(done, Err(gone()));
        };
        let (Some(turn_id), Some(item_id)) = (entry.turn_id.clone(), entry.item_id.clone()) else {
            return self.out.finish(done, Ok(entry));
        };
        let thread_id = self.id();
        let params = wire::ItemsReadParams { thread_id, turn_id: turn_id.clone(), item_ids: vec![item_id] };
        let whole = move |item| adapt::entry(&turn_id, item, Progress::Done, Detail::Whole);
        if let Some(item) = self.data.pending_edits.get(entry_id).cloned() {
            return self.out.finish(done, Ok(whole(item)));
        }
        self.call(params, move |this, result| {
            let result = match result {
                // Codex records a step only when it ends. Until then, what is at hand is all there is.
                Ok(found) => Ok(found.data.into_iter().next().map_or(entry, |found| whole(found.item))),
                // It cannot read single items of a thread in the old format.
                Err(Error::Refused(reason)) if reason.contains("not supported") => Ok(entry),
                Err(error) => Err(error),
            };
            this.out.finish(done, result);
        });
    }

    /// Turns were removed, which also makes every cursor useless.
    pub(crate) fn reread(&mut self, then: impl FnOnce(&mut Actions) + Send + 'static) {
        if !self.data.history.loaded {
            return then(self);
        }
        let mut known = self.data.transcript.live_turns();
        known.retain(|turn| {
            self.data.transcript.turn(turn).is_some_and(|turn| turn.status != TurnStatus::Running)
        });
        self.read_page(None, FIRST_PAGE, Edge::Older, move |this, page| {
            this.data.history.problem = page.as_ref().err().cloned();
            this.data.history.eager_cursors = Cursors::default();
            if let Ok(page) = page {
                this.take_page(page, EventKind::HistoryReplaced, |transcript, page| {
                    transcript.restart(page, known)
                });
                this.load_eagerly();
            }
            then(this);
        });
    }

    /// Frees the entries of a conversation that nobody is looking at.
    pub(super) fn drop_history(&mut self) {
        if self.data.history.viewers == 0 {
            let (known, empty) = (self.data.transcript.live_turns(), Page::default());
            self.data.transcript.restart(empty, known);
            self.data.history.loaded = false;
            self.data.history.eager_cursors = Cursors::default();
        }
    }

    pub(crate) fn reconnected(&mut self) {
        if self.data.history.viewers > 0 {
            self.load(nobody());
        }
    }

    pub(super) fn history(&self) -> History {
        History {
            loaded: self.data.history.loaded,
            problem: self.data.history.problem.clone().map(Into::into),
            has_older: self.data.transcript.cursor(Edge::Older).is_some(),
            has_newer: self.data.transcript.is_parked(),
        }
    }

    pub(super) fn is_reading_latest(&self) -> bool {
        self.data.history.waiting.is_some()
    }

    /// Whether it is not yet known what resuming would start.
    pub(super) fn is_reading_queue_or_goal(&self) -> bool {
        self.data.queue.is_being_read() || self.data.goal_reads > 0
    }

    /// The server answers in any order, and a load ends with the last answer.
    pub(super) fn finish_loads(&mut self) {
        if !self.is_reading_queue_or_goal() {
            for (waiting, result) in mem::take(&mut self.data.history.nearly_done) {
                self.out.finish_all(waiting, &result);
            }
        }
    }

    pub(super) fn read_latest(&mut self, done: Done<()>) {
        if let Some(waiting) = &mut self.data.history.waiting {
            return waiting.push(done);
        }
        self.data.history.waiting = Some(vec![done]);
        let mut stale = self.data.transcript.live_turns();
        stale.retain(|turn| Some(turn) != self.data.turns.active.as_ref());
        self.read_page(None, FIRST_PAGE, Edge::Older, move |this, page| {
            let result = page.map(|page| {
                let before = this.data.transcript.live().rows().len();
                this.take_page(page, EventKind::HistoryReplaced, |t, page| t.merge_latest(page, &stale));
                let grew = this.data.transcript.live().rows().len() != before;
                let history = &mut this.data.history;
                history.loaded = true;
                history.quiet_polls = if grew { 0 } else { history.quiet_polls + 1 };
            });
            this.data.history.problem = result.clone().err();
            let waiting = mem::take(&mut this.data.history.waiting).unwrap_or_default();
            this.data.history.nearly_done.push((waiting, result));
            this.finish_loads();
            this.settle_restored_prompts();
            this.run_jobs();
            this.poll_unfinished();
            this.load_eagerly();
        });
    }

    fn load_eagerly(&mut self) {
        let cursor =
            self.data.transcript.cursor(Edge::Older).filter(|_| self.data.transcript.keeps_all).cloned();
        if let cursor @ Some(_) = self.data.history.eager_cursors.follow(cursor) {
            self.read_page(cursor.clone(), PAGE, Edge::Older, move |this, page| match page {
                Ok(page) if this.data.transcript.cursor(Edge::Older) == cursor.as_ref() => {
                    this.take_page(page, EventKind::HistoryPrepended, Transcript::prepend);
                    this.load_eagerly();
                }
                Ok(_) => this.load_eagerly(),
                Err(error) => {
                    this.data.history.eager_cursors = Cursors::default();
                    this.data.history.problem = Some(error);
                }
            });
        }
    }

    /// Another process may be running an unfinished turn, and Codex announces nothing of that.
    fn poll_unfinished(&mut self) {
        if self.data.history.poll_pending || !self.needs_polling() {
            return;
        }
        self.data.history.poll_pending = true;
        let delay = FIRST_POLL.saturating_mul(2_u32.saturating_pow(self.data.history.quiet_polls / 4));
        self.after(delay.min(SLOWEST_POLL), |this| {
            this.data.history.poll_pending = false;
            if this.needs_polling() {
                this.read_latest(nobody());
            }
        });
    }

    fn needs_polling(&self) -> bool {
        self.data.history.viewers > 0
            && self.data.history.problem.is_none()
            && !self.data.jobs.is_resumed()
            && self.data.transcript.last_turn_status() == Some(TurnStatus::Unfinished)
    }

    fn show_from(&mut self, cursor: Option<String>, done: Done<()>) {
        self.read_page(cursor, PAGE, Edge::Newer, |this, page| {
            let result = page.map(|page| this.take_page(page, EventKind::HistoryReplaced, Transcript::show));
            this.out.finish(done, result);
        });
    }

    /// Cursors are opaque, so this walks back without items until a page starts with the turn.
    fn seek(
        &mut self,
        turn_id: String,
        cursor: Option<String>,
        mut cursors: Cursors,
        limit: u32,
        done: Done<()>,
    ) {
        let params = self.list_params(cursor.clone(), limit, SortDirection::Desc, ItemsView::NotLoaded);
        self.call(params, move |this, result| {
            let page = match result {
                Ok(page) => page,
                Err(error) => return this.out.finish(done, Err(error)),
            };
            match (0..).zip(&page.data).find(|(_, turn)| turn.id == turn_id) {
                // A page that is read from a cursor counts as having turns before it.
                Some((0, _)) if page.data.len() == 1 && page.next_cursor.is_none() => {
                    this.show_from(None, done)
                }
                Some((0, _)) => this.show_from(page.backwards_cursor, done),
                Some((skip, _)) => this.seek(turn_id, cursor, cursors, skip, done),
                None => match cursors.follow(page.next_cursor) {
                    next @ Some(_) => this.seek(turn_id, next, cursors, SEEK_PAGE, done),
                    None => this
                        .out
                        .finish(done, Err(Error::Invalid(format!("There is no turn {turn_id} here.")))),
                },
            }
        });
    }

    fn take_page(&mut self, page: Page, event: EventKind, place: impl FnOnce(&mut Transcript, Page)) {
        for entry in &page.entries {
            self.confirm_prompt(entry);
            self.forget_stream(&entry.id);
        }
        place(&mut self.data.transcript, page);
        self.place_kept_streams();
        self.emit(event);
    }

    fn read_page(
        &mut self,
        cursor: Option<String>,
        limit: u32,
        towards: Edge,
        then: impl FnOnce(&mut Actions, Result<Page>) + Send + 'static,
    ) {
        let direction = if towards == Edge::Older { SortDirection::Desc } else { SortDirection::Asc };
        self.call(
            self.list_params(cursor.clone(), limit, direction, ItemsView::Full),
            move |this, result| {
                let page = result.map(|mut page| {
                    // A server that repeats a cursor would otherwise be paged for ever.
                    let onward = page.next_cursor.filter(|next| Some(next) != cursor.as_ref());
                    let back = page.backwards_cursor.filter(|_| cursor.is_some());
                    let (older, newer) = if towards == Edge::Older { (onward, back) } else { (back, onward) };
                    if towards == Edge::Older {
                        page.data.reverse();
                    }
                    Page {
                        entries: page
                            .data
                            .into_iter()
                            .flat_map(|turn| adapt::turn_entries(turn, Detail::Preview))
                            .collect(),
                        older,
                        newer,
                    }
                });
                then(this, page);
            },
        );
    }

    fn list_params(
        &self,
        cursor: Option<String>,
        limit: u32,
        sort_direction: SortDirection,
        items_view: ItemsView,
    ) -> wire::TurnsListParams {
        wire::TurnsListParams { thread_id: self.id(), cursor, limit, sort_direction, items_view }
    }
}
