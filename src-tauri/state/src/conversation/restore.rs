//! Takes back the prompts that an earlier run stored and never saw confirmed.

use std::collections::BTreeMap;

use tiller_wire as wire;

use super::{
    Actions,
    prompts::{Outgoing, Stage},
};
use crate::{
    Machine, StorageJob, adapt,
    effect::logged,
    model::{Mark, StoredPrompt, Summary},
};

impl Actions<'_> {
    pub(super) fn settle_restored_prompts(&mut self) {
        let queue = &self.data.queue;
        if !self.data.history.was_tried() || !queue.known || queue.is_being_read() || self.is_reading_latest()
        {
            return;
        }
        for id in self.prompts_at(|stage| *stage == Stage::Restored) {
            if self.is_in_a_turn(&id) {
                self.release(&id);
            } else if self.data.queue.contains(&id) {
                self.set_stage(&id, Stage::Queued, "");
            } else {
                self.set_stage(
                    &id,
                    Stage::Unconfirmed,
                    "It is not among the latest turns that Codex recorded.",
                );
            }
        }
    }
}

impl Machine {
    pub(crate) fn restore_prompts(&mut self) {
        self.out.storage(StorageJob::Prompts(Box::new(|machine, result| {
            let mut firsts = BTreeMap::new();
            for prompt in logged("reading unsent prompts", result).unwrap_or_default() {
                let mut conversation = machine.conversation(&prompt.conversation_id);
                if conversation.stage(&prompt.id).is_none() {
                    let (id, message) = (prompt.id.clone(), prompt.message.clone());
                    conversation.data.prompts.push(Outgoing {
                        id,
                        message,
                        stage: Stage::Restored,
                        accepted: None,
                    });
                    conversation.settle_restored_prompts();
                    firsts.entry(prompt.conversation_id.clone()).or_insert(prompt);
                }
            }
            firsts.into_values().for_each(|prompt| machine.list_if_unrecorded(prompt));
        })));
    }

    /// Codex lists no conversation whose first prompt it lost, and the prompt must stay in reach.
    fn list_if_unrecorded(&mut self, prompt: StoredPrompt) {
        self.out.call(
            wire::ThreadReadParams { thread_id: prompt.conversation_id.clone() },
            move |machine, result| {
                let recorded = result.is_ok_and(|response| !response.thread.preview.is_empty());
                if !recorded && machine.catalog.table.get(&prompt.conversation_id).is_none() {
                    let summary = Summary {
                        id: prompt.conversation_id,
                        title: adapt::title(&prompt.message.text),
                        folder: prompt.folder,
                        updated_at: prompt.created_at,
                        mark: Mark::Failed,
                        unread: false,
                        pinned: false,
                        parent: None,
                    };
                    machine.catalog.announce(&mut machine.out, summary);
                }
            },
        );
    }
}
