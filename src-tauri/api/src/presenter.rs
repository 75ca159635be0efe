//! Turns a conversation's updates into the window's, at the cost of what changed.

use std::collections::{HashMap, HashSet};

use tiller_markup::{Edit, MarkdownStream, markdown};
use tiller_surface::{
    Body, ConversationState, Entry, Progress, Prose, ProseKind,
    table::{Change, PatchOf, Table, Update, UpdateOf},
};

use crate::block::{Block, Content};

/// Follows one conversation's entries, and keeps the blocks that show them.
#[derive(Default)]
pub struct Presenter {
    entries: Table<ConversationState, Entry>,
    blocks: Blocks,
}

#[derive(Default)]
struct Blocks {
    table: Table<ConversationState, Block>,
    /// The parsers of the texts that are still arriving, by entry id.
    streams: HashMap<String, MarkdownStream>,
}

impl Presenter {
    /// Takes the conversation's next update. Gives nothing if the window would look the same.
    pub fn present(
        &mut self,
        update: UpdateOf<ConversationState, Entry>,
    ) -> Option<UpdateOf<ConversationState, Block>> {
        match update {
            Update::Snapshot(snapshot) => {
                *self = Self { entries: snapshot.into(), blocks: Blocks::default() };
                self.arrange(|_| true);
                self.finish();
                Some(Update::Snapshot(self.blocks.table.snapshot()))
            }
            Update::Patch(patch) => {
                self.follow(&patch);
                self.finish().map(Update::Patch)
            }
        }
    }

    fn follow(&mut self, patch: &PatchOf<ConversationState, Entry>) {
        self.entries.apply(patch);
        let mut changed = HashSet::new();
        let mut rearranged = false;
        for change in &patch.changes {
            rearranged |=
                matches!(change, Change::Insert { .. } | Change::Remove { .. } | Change::Move { .. });
            match change {
                Change::Append { id, .. } => changed.extend([id]),
                Change::Set { row } => {
                    self.blocks.streams.remove(&row.id);
                    changed.extend([&row.id]);
                }
                Change::Insert { rows, .. } => changed.extend(rows.iter().map(|row| &row.id)),
                Change::Head { .. } | Change::Remove { .. } | Change::Move { .. } => {}
            }
        }
        if rearranged {
            return self.arrange(|entry| changed.contains(&entry.id));
        }
        for id in changed {
            if let (Some(entry), Some(at)) = (self.entries.get(id), self.blocks.table.position(id)) {
                self.blocks.redraw(entry, at);
            }
        }
    }

    /// Puts the blocks in the order of the entries.
    fn arrange(&mut self, changed: impl Fn(&Entry) -> bool) {
        let (entries, blocks) = (&self.entries, &mut self.blocks);
        blocks.table.remove_where(|block| entries.get(&block.entry_id).is_none());
        blocks.streams.retain(|id, _| entries.get(id).is_some());
        let mut at = 0;
        for entry in entries.rows() {
            for (id, place) in blocks.ids(entry).iter().zip(at..) {
                blocks.table.move_before(id, place);
            }
            if changed(entry) {
                blocks.redraw(entry, at);
            }
            at += blocks.ids(entry).len();
        }
    }

    fn finish(&mut self) -> Option<PatchOf<ConversationState, Block>> {
        self.blocks.table.set_head(self.entries.head().clone());
        self.blocks.table.take_patch()
    }
}

impl Blocks {
    /// Brings the blocks of an entry, which start at index `at`, up to date.
    fn redraw(&mut self, entry: &Entry, at: usize) {
        let (first, blocks) = self.parse(entry);
        let count = first + blocks.len();
        for (block, place) in blocks.into_iter().zip(at + first..) {
            match self.table.get(&block.id) {
                None => self.table.insert(place, [block]),
                Some(shown) if (&shown.content, &shown.turn_id) != (&block.content, &block.turn_id) => {
                    self.table.set(block);
                }
                Some(shown) => {
                    if let Some(edit) = Edit::between(&shown.nodes, &block.nodes) {
                        self.table.append(&block.id, edit);
                    }
                }
            }
        }
        while let Some(extra) = self.table.at(at + count).filter(|block| block.entry_id == entry.id) {
            self.table.remove(&extra.id.clone());
        }
    }

    /// The index of the entry's first block that may have changed, and the blocks from there on.
    fn parse(&mut self, entry: &Entry) -> (usize, Vec<Block>) {
        let Body::Prose(prose @ Prose { kind: ProseKind::Reply | ProseKind::Plan, text, progress }) =
            &entry.body
        else {
            return (0, Block::all(entry, false));
        };
        let (first, sections) = match progress {
            Progress::Running => self.streams.entry(entry.id.clone()).or_default().advance(text),
            _ => (0, markdown(text)),
        };
        let parts = sections.into_iter().map(|nodes| (Content::of_prose(prose), nodes));
        let notice = (*progress == Progress::Unfinished).then_some((Content::Unfinished, Vec::new()));
        let numbered = parts.chain(notice).zip(first..);
        (first, numbered.map(|((content, nodes), index)| Block::part(entry, index, content, nodes)).collect())
    }

    fn ids(&self, entry: &Entry) -> Vec<String> {
        let Some(first) = self.table.position(&entry.id) else { return Vec::new() };
        let own = (first..).map_while(|at| self.table.at(at).filter(|block| block.entry_id == entry.id));
        own.map(|block| block.id.clone()).collect()
    }
}
