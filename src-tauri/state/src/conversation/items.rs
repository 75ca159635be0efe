//! The steps of a running turn, as they begin, grow and end.

use tiller_wire as wire;

use super::{Actions, ids};
use crate::{
    adapt::{self, Detail, PREVIEW_BYTES},
    model::{BackgroundCommand, Body, Checklist, Entry, EventKind, Excerpt, Progress, Prose, ProseKind},
};

const LINE_BYTES: usize = 300;

impl Actions<'_> {
    pub(crate) fn item_started(&mut self, turn_id: &str, item: wire::Item) {
        self.ensure_turn(turn_id);
        if self.skips(turn_id, &item) {
            return;
        }
        if matches!(item.kind, wire::ItemKind::FileChange { .. }) {
            self.data.pending_edits.insert(ids::item(turn_id, &item.id), item.clone());
        }
        let entry = adapt::entry(turn_id, item, Progress::Running, Detail::Preview);
        let entry_id = entry.id.clone();
        match &entry.body {
            // A steer makes Codex drop the message that it was writing.
            Body::Prompt(_) => self.abandon_steps(|other| matches!(other.body, Body::Prose(_))),
            Body::Command(command, _) => {
                let running = BackgroundCommand {
                    entry_id: entry.id.clone(),
                    line: Excerpt::start(&command.line, LINE_BYTES),
                };
                self.data.commands.insert(entry.id.clone(), (running, turn_id.to_owned()));
            }
            _ => {}
        }
        let known = self.data.transcript.get(&entry.id).is_some();
        let event = match &entry.body {
            Body::Prose(Prose { kind: ProseKind::Plan, .. }) => EventKind::PlanUpdated { entry_id },
            Body::Prose(_) | Body::Prompt(_) if known => EventKind::MessageUpdated { entry_id },
            Body::Prose(_) | Body::Prompt(_) => EventKind::MessageAppended { entry_id },
            Body::Compaction(_) => EventKind::CompactionStarted,
            _ if known => EventKind::ToolUpdated { entry_id },
            _ => EventKind::ToolStarted { entry_id },
        };
        self.data.queue.remove(&entry.id);
        self.data.transcript.put(entry);
        self.emit(event);
    }

    pub(crate) fn item_completed(&mut self, turn_id: &str, item: wire::Item) {
        if self.skips(turn_id, &item) {
            return;
        }
        self.note_questions(&item);
        let entry = adapt::entry(turn_id, item, Progress::Done, Detail::Preview);
        self.confirm_prompt(&entry);
        self.forget_stream(&entry.id);
        self.end_step(entry);
    }

    pub(crate) fn prose_grew(&mut self, entry_id: String, text: String) {
        let Some(Body::Prose(Prose { kind, progress: Progress::Running, .. })) =
            self.data.transcript.live().get(&entry_id).map(|entry| &entry.body)
        else {
            return;
        };
        let is_plan = *kind == ProseKind::Plan;
        self.data.transcript.live_mut().append(&entry_id, text.clone());
        self.stream_grew(&entry_id);
        self.emit(if is_plan {
            EventKind::PlanDelta { entry_id, text }
        } else {
            EventKind::MessageDelta { entry_id, text }
        });
    }

    pub(crate) fn output_grew(&mut self, entry_id: String, text: String) {
        let table = self.data.transcript.live_mut();
        let Some(Body::Command(_, output)) = table.get(&entry_id).map(|entry| &entry.body) else { return };
        // Trimming resends the excerpt, so it may first grow to twice its size.
        if output.text.len() + text.len() <= 2 * PREVIEW_BYTES {
            table.append(&entry_id, text);
        } else {
            table.update(&entry_id, |entry| {
                if let Body::Command(_, output) = &mut entry.body {
                    *output = Excerpt::end(&format!("{}{text}", output.text), PREVIEW_BYTES);
                }
            });
        }
        self.emit(EventKind::ToolUpdated { entry_id });
    }

    pub(crate) fn checklist_changed(&mut self, turn_id: &str, checklist: Checklist) {
        self.ensure_turn(turn_id);
        let id = ids::checklist(turn_id);
        let body = Body::Checklist(checklist);
        self.data.transcript.put(Entry {
            id: id.clone(),
            turn_id: Some(turn_id.to_owned()),
            item_id: None,
            body,
        });
        self.emit(EventKind::PlanUpdated { entry_id: id });
    }

    /// Marks running steps as unfinished, and keeps their text.
    pub(super) fn abandon_steps(&mut self, which: impl Fn(&Entry) -> bool) {
        self.save_streams();
        let rows = self.data.transcript.live().rows();
        let running = rows.filter(|entry| entry.progress() == Some(Progress::Running) && which(entry));
        for mut entry in running.map(|entry| Entry::clone(entry)).collect::<Vec<_>>() {
            if matches!(&entry.body, Body::Prose(prose) if prose.text.is_empty()) {
                self.data.transcript.live_mut().remove(&entry.id);
            } else {
                entry.abandon();
                self.end_step(entry);
            }
        }
    }

    /// A review repeats its instructions as a prompt, which its history then lacks.
    fn skips(&self, turn_id: &str, item: &wire::Item) -> bool {
        let in_review =
            self.data.turns.review.is_some() && self.data.turns.active.as_deref() == Some(turn_id);
        adapt::is_redundant(item) || (in_review && matches!(item.kind, wire::ItemKind::UserMessage { .. }))
    }

    fn end_step(&mut self, entry: Entry) {
        self.data.commands.shift_remove(&entry.id);
        self.data.pending_edits.remove(&entry.id);
        let entry_id = entry.id.clone();
        let event = match &entry.body {
            Body::Prose(Prose { kind: ProseKind::Plan, .. }) => EventKind::PlanCompleted { entry_id },
            Body::Prose(_) | Body::Prompt(_) => EventKind::MessageUpdated { entry_id },
            Body::Compaction(_) => EventKind::CompactionCompleted,
            _ => EventKind::ToolCompleted { entry_id },
        };
        self.data.transcript.put(entry);
        self.emit(event);
    }
}
