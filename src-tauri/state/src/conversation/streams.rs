//! Keeps streamed text until Codex has completed it, because Codex throws away a reply that is
//! interrupted, retried or killed.

use std::time::Duration;

use indexmap::IndexMap;

use super::{Actions, ids};
use crate::{
    StorageJob,
    effect::logged,
    model::{Body, Entry, Progress, Prose, ReplyKey, StoredReply, Write},
};

/// The most text that a crash can cost. A reply that ends sooner is never written.
const SAVE_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Streams {
    /// The entries that have grown since the last save.
    grown: Vec<String>,
    /// What the storage holds, by entry id, oldest first.
    kept: IndexMap<String, StoredReply>,
    recalled: bool,
}

impl Actions<'_> {
    /// Writes the text that is new since the last time.
    pub(crate) fn save_streams(&mut self) {
        let table = self.data.transcript.live();
        for id in self.data.streams.grown.drain(..) {
            let Some(Entry {
                turn_id: Some(turn_id), item_id: Some(item_id), body: Body::Prose(prose), ..
            }) = table.get(&id)
            else {
                continue;
            };
            let reply = self.data.streams.kept.entry(id.clone()).or_insert_with(|| {
                let earlier = table.rows().take(table.position(&id).unwrap_or(0)).rev();
                let mut same_turn = earlier.take_while(|entry| entry.turn_id.as_ref() == Some(turn_id));
                StoredReply {
                    key: ReplyKey {
                        conversation_id: self.data.id.clone(),
                        turn_id: turn_id.clone(),
                        item_id: item_id.clone(),
                    },
                    kind: prose.kind,
                    after_item: same_turn.find_map(|entry| entry.item_id.clone()),
                    text: String::new(),
                }
            });
            let text = prose.text.get(reply.text.len()..).unwrap_or_default().to_owned();
            reply.text.push_str(&text);
            let (key, after_item) = (reply.key.clone(), reply.after_item.clone());
            self.out.store(Write::ExtendReply(StoredReply { key, kind: reply.kind, after_item, text }));
        }
    }

    pub(super) fn stream_grew(&mut self, entry_id: &str) {
        if self.data.streams.grown.is_empty() {
            self.after(SAVE_EVERY, |this| this.save_streams());
        }
        if !self.data.streams.grown.iter().any(|id| id == entry_id) {
            self.data.streams.grown.push(entry_id.to_owned());
        }
    }

    /// Codex has this entry whole.
    pub(super) fn forget_stream(&mut self, entry_id: &str) {
        self.data.streams.grown.retain(|id| id != entry_id);
        if let Some(reply) = self.data.streams.kept.shift_remove(entry_id) {
            self.out.store(Write::ForgetReply(reply.key));
        }
    }

    /// A turn and all later ones were removed. Codex's turn ids sort by time.
    pub(super) fn forget_streams_from(&mut self, turn_id: &str) {
        let later = self.data.streams.kept.iter().filter(|(_, reply)| *reply.key.turn_id >= *turn_id);
        for id in later.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            self.forget_stream(&id);
        }
    }

    pub(super) fn recall_streams(&mut self) {
        if std::mem::replace(&mut self.data.streams.recalled, true) {
            return;
        }
        let then = self.later(|this: &mut Actions, result| {
            for reply in logged::<Vec<StoredReply>>("reading unfinished replies", result).unwrap_or_default()
            {
                let id = ids::item(&reply.key.turn_id, &reply.key.item_id);
                this.data.streams.kept.entry(id).or_insert(reply);
            }
            this.place_kept_streams();
        });
        self.out.storage(StorageJob::Replies(self.id(), Box::new(then)));
    }

    /// Puts each kept text back where it stood, if its turn is loaded and lacks it.
    pub(super) fn place_kept_streams(&mut self) {
        for table in self.data.transcript.tables_mut() {
            for (id, StoredReply { key, kind, after_item, text }) in &self.data.streams.kept {
                let Some(end) = table.position(&ids::turn(&key.turn_id)) else { continue };
                if table.get(id).is_some() {
                    continue;
                }
                let earlier = table.rows().enumerate().take(end).rev();
                let mut same_turn =
                    earlier.take_while(|(_, entry)| entry.turn_id.as_ref() == Some(&key.turn_id));
                let anchor = same_turn.find(|(_, entry)| entry.item_id == *after_item).map(|(at, _)| at + 1);
                drop(same_turn);
                let entry = Entry {
                    id: id.clone(),
                    turn_id: Some(key.turn_id.clone()),
                    item_id: Some(key.item_id.clone()),
                    body: Body::Prose(Prose {
                        kind: *kind,
                        text: text.clone(),
                        progress: Progress::Unfinished,
                    }),
                };
                table.insert(anchor.unwrap_or(end), [entry]);
            }
        }
    }
}
