//! The list of conversations.

use std::collections::{HashMap, HashSet};

use tiller_wire as wire;

use crate::{
    Done, Machine, Then, adapt,
    cursors::Cursors,
    effect::{Outlet, logged},
    model::{Error, EventKind, Filter, Listing, Mark, Summary},
    table::Table,
};

#[derive(Default)]
pub(crate) struct Catalog {
    pub table: Table<Listing, Summary>,
    /// The revision to quote when marking an unread conversation as read.
    unread_revisions: HashMap<String, String>,
}

/// A walk through the server's pages, newest first.
struct Scan {
    /// A full scan reads every page. Any other ends at the first page that brings nothing new.
    full: bool,
    seen: HashSet<String>,
    cursors: Cursors,
    first_page: Option<Then<()>>,
}

impl Catalog {
    /// Changes a summary, keeping the list in order.
    pub fn update(&mut self, out: &mut Outlet, id: &str, change: impl FnOnce(&mut Summary)) {
        if let Some(mut summary) = self.table.get(id).cloned() {
            change(&mut summary);
            self.announce(out, summary);
        }
    }

    pub fn announce(&mut self, out: &mut Outlet, summary: Summary) {
        let (id, time) = (summary.id.clone(), summary.updated_at);
        if self.place(summary, |other| other.updated_at > time) {
            out.events.push((Some(id), EventKind::SummaryUpserted));
        }
    }

    pub fn remove(&mut self, out: &mut Outlet, id: &str) {
        self.unread_revisions.remove(id);
        if self.table.remove(id) {
            out.events.push((Some(id.to_owned()), EventKind::SummaryRemoved));
        }
    }

    pub fn set_read_state(&mut self, out: &mut Outlet, id: &str, state: wire::ReadState) {
        let unread = self.note_read_state(id, Some(state));
        self.update(out, id, |summary| summary.unread = unread);
    }

    pub fn server_gone(&mut self, out: &mut Outlet) {
        let cut_short =
            self.table.rows().filter(|summary| matches!(summary.mark, Mark::Running | Mark::Waiting));
        for id in cut_short.map(|summary| summary.id.clone()).collect::<Vec<_>>() {
            self.update(out, &id, |summary| summary.mark = Mark::Failed);
        }
    }

    /// The summary of a thread as the server describes it, with what only Tiller has seen kept.
    pub fn summarize(&mut self, thread: wire::Thread, read_state: Option<wire::ReadState>) -> Summary {
        let unread = self.note_read_state(&thread.id, read_state);
        let known = self.table.get(&thread.id);
        let mut summary = adapt::summary(thread, known.map_or(Mark::Idle, |known| known.mark), unread);
        if let Some(known) = known {
            summary.updated_at = summary.updated_at.max(known.updated_at);
            if summary.title.is_empty() {
                summary.title.clone_from(&known.title);
            }
        }
        summary
    }

    fn note_read_state(&mut self, id: &str, state: Option<wire::ReadState>) -> bool {
        match state {
            Some(wire::ReadState { first_unread: Some(_), revision }) => {
                self.unread_revisions.insert(id.to_owned(), revision)
            }
            Some(_) => self.unread_revisions.remove(id),
            None => None,
        };
        self.unread_revisions.contains_key(id)
    }

    /// Inserts or replaces a summary, after those that `precede` it. Returns whether it was news.
    fn place(&mut self, summary: Summary, precede: impl Fn(&Summary) -> bool) -> bool {
        let at = self.table.partition_point(precede);
        let Some(known) = self.table.get(&summary.id) else {
            self.table.insert(at, [summary]);
            return true;
        };
        if known.updated_at != summary.updated_at {
            self.table.move_before(&summary.id, at);
        }
        self.table.set(summary)
    }
}

impl Machine {
    /// Picks up the conversations that other clients began or continued.
    pub fn refresh_conversations(&mut self, done: Done<()>) {
        let full = matches!(self.catalog.table.head(), Listing::Failed { .. });
        self.scan_catalog(full, Box::new(|machine, result| machine.out.finish(done, result)));
    }

    /// Records that the user has seen a conversation's turns, for every client of this Codex.
    pub fn mark_read(&mut self, id: &str, done: Done<()>) {
        let Some(expected_revision) = self.catalog.unread_revisions.get(id).cloned() else {
            return self.out.finish(done, Ok(()));
        };
        let id = id.to_owned();
        let operation = wire::ReadStateOperation::Read;
        let params = wire::ReadStateUpdateParams { thread_id: id.clone(), operation, expected_revision };
        let quoted = params.expected_revision.clone();
        self.out.call(params, move |machine, result| {
            // Another turn ended meanwhile, which makes the quoted revision stale.
            if result.is_err() && machine.catalog.unread_revisions.get(&id) != Some(&quoted) {
                return machine.mark_read(&id, done);
            }
            let result =
                result.map(|new| machine.catalog.set_read_state(&mut machine.out, &id, new.read_state));
            machine.out.finish(done, result);
        });
    }

    /// Brings a conversation's row in the list up to date, adding it if need be.
    pub fn relist(&mut self, id: &str, done: Done<()>) {
        self.list_thread(id, Box::new(|machine, result| machine.out.finish(done, result.map(drop))));
    }

    /// A conversation was archived or deleted.
    pub fn unlist(&mut self, id: &str, deleted: bool, done: Done<()>) {
        self.conversation(id).removed(deleted);
        self.catalog.remove(&mut self.out, id);
        self.update_status(|status| drop(status.selected.take_if(|selected| selected == id)));
        self.out.finish(done, Ok(()));
    }

    /// Reads one thread and puts it in the list.
    fn list_thread(&mut self, id: &str, then: Then<wire::Thread>) {
        self.out.call(wire::ThreadReadParams { thread_id: id.to_owned() }, |machine, result| {
            let thread = result.map(|wire::ThreadReadResponse { thread, read_state }| {
                if !thread.ephemeral {
                    let summary = machine.catalog.summarize(thread.clone(), read_state);
                    machine.catalog.announce(&mut machine.out, summary);
                }
                thread
            });
            then(machine, thread);
        });
    }

    pub(crate) fn scan_catalog(&mut self, full: bool, first_page: Then<()>) {
        let scan =
            Scan { full, seen: HashSet::new(), cursors: Cursors::default(), first_page: Some(first_page) };
        self.scan_from(None, scan);
    }

    fn scan_from(&mut self, cursor: Option<String>, mut scan: Scan) {
        let params = adapt::list_params(&Filter::default(), cursor, self.room_in_list(&scan));
        self.out.call(params, move |machine, result| {
            if let Some(then) = scan.first_page.take() {
                then(machine, result.as_ref().map(drop).map_err(Clone::clone));
            }
            match result {
                Ok(page) => machine.take_page(page, scan),
                // The connection's state says so already, and connecting scans again.
                Err(Error::Disconnected | Error::Closed) => {}
                Err(error) => {
                    logged::<()>("listing conversations", Err(error.clone()));
                    machine.catalog.table.set_head(Listing::Failed { problem: error.into() });
                }
            }
        });
    }

    fn room_in_list(&self, scan: &Scan) -> usize {
        self.policy.conversation_limit.map_or(usize::MAX, |limit| limit.saturating_sub(scan.seen.len()))
    }

    fn take_page(&mut self, page: wire::ThreadListResponse, mut scan: Scan) {
        let mut read_states = page.read_states.unwrap_or_default();
        let mut news = false;
        for thread in page.data {
            scan.seen.insert(thread.id.clone());
            let read_state = read_states.remove(&thread.id);
            let summary = self.catalog.summarize(thread, read_state);
            let time = summary.updated_at;
            news |= self.catalog.place(summary, |other| other.updated_at >= time);
        }
        if news {
            self.out.events.push((None, EventKind::ConversationsListed));
        }

        let next = scan.cursors.follow(page.next_cursor).filter(|_| self.room_in_list(&scan) > 0);
        if scan.full {
            self.catalog.table.set_head(if next.is_some() { Listing::Partial } else { Listing::Complete });
        }
        if next.is_none() {
            // The server lists no conversation before its first message, so those in memory stay.
            let gone = |id: &String| !scan.seen.contains(id) && !self.conversations.contains_key(id);
            for id in self.catalog.table.rows().map(|row| row.id.clone()).filter(gone).collect::<Vec<_>>() {
                self.catalog.remove(&mut self.out, &id);
            }
        } else if scan.full || news {
            self.scan_from(next, scan);
        }
    }
}
