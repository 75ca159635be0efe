//! Plays the steps of one response as server-sent events.

use std::collections::HashSet;
use std::future;
use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tokio::time::{self, Interval};
use uuid::Uuid;

use super::script::{self, Step};
use super::{END_OF_REPLY, STAMP_PREFIX, sample};

/// Often enough for percentiles, rarely enough that the text stays like prose.
const TOKENS_PER_STAMP: usize = 15;

pub(super) struct Player {
    events: mpsc::Sender<String>,
    released: watch::Receiver<HashSet<String>>,
    words_per_second: u32,
}

impl Player {
    pub fn new(events: mpsc::Sender<String>, released: watch::Receiver<HashSet<String>>) -> Self {
        Self { events, released, words_per_second: 0 }
    }

    /// Plays to the end, or until Codex hangs up, as it does on an interrupt.
    pub async fn play(self, steps: Vec<Step>) {
        let events = self.events.clone();
        tokio::select! {
            () = events.closed() => {}
            () = self.respond(steps) => {}
        }
    }

    async fn respond(mut self, steps: Vec<Step>) {
        let id = new_id("resp");
        let phase = if matches!(steps.last(), Some(Step::Call(_))) { "commentary" } else { "final_answer" };
        self.emit("created", json!({ "response": { "id": id } })).await;
        for step in steps {
            match step {
                Step::Say(text) => {
                    let message = self.open_message(phase).await;
                    self.emit_text("output_text.delta", &text).await;
                    self.close_message(message, &text).await;
                }
                Step::Stream { tokens, per_second } => {
                    let message = self.open_message(phase).await;
                    let text = self.emit_sample(tokens, per_second).await;
                    self.close_message(message, &text).await;
                }
                Step::Begin(text) => {
                    self.open_message(phase).await;
                    self.emit_text("output_text.delta", &text).await;
                    return future::pending().await;
                }
                Step::Think(text) => self.think(&text).await,
                Step::Search(query) => self.search(&query).await,
                Step::Call(mut call) => {
                    call["call_id"] = new_id("call").into();
                    self.emit("output_item.done", json!({ "item": call })).await;
                }
                Step::Pace(words_per_second) => self.words_per_second = words_per_second,
                Step::Sleep(duration) => time::sleep(duration).await,
                Step::Wait(name) => {
                    if self.released.wait_for(|released| released.contains(&name)).await.is_err() {
                        return;
                    }
                }
                Step::Fail(status) => {
                    let error = json!({ "code": "server_error", "message": script::failure_message(status) });
                    return self.emit("failed", json!({ "response": { "id": id, "error": error } })).await;
                }
                Step::Drop => return,
            }
        }
        let usage = json!({ "input_tokens": 9_000, "output_tokens": 500, "total_tokens": 9_500 });
        self.emit("completed", json!({ "response": { "id": id, "usage": usage } })).await;
    }

    async fn open_message(&self, phase: &str) -> Value {
        let item = json!({ "type": "message", "id": new_id("msg"), "role": "assistant", "phase": phase, "content": [] });
        self.emit("output_item.added", json!({ "item": item })).await;
        item
    }

    async fn close_message(&self, mut item: Value, text: &str) {
        item["content"] = json!([{ "type": "output_text", "text": text }]);
        self.emit("output_item.done", json!({ "item": item })).await;
    }

    async fn think(&self, text: &str) {
        let mut item = json!({ "type": "reasoning", "id": new_id("rs"), "summary": [] });
        self.emit("output_item.added", json!({ "item": item })).await;
        self.emit("reasoning_summary_part.added", json!({ "summary_index": 0 })).await;
        self.emit_text("reasoning_summary_text.delta", text).await;
        item["summary"] = json!([{ "type": "summary_text", "text": text }]);
        self.emit("output_item.done", json!({ "item": item })).await;
    }

    async fn search(&self, query: &str) {
        let mut item = json!({ "type": "web_search_call", "id": new_id("ws"), "status": "in_progress" });
        self.emit("output_item.added", json!({ "item": item })).await;
        item["status"] = "completed".into();
        item["action"] = json!({ "type": "search", "query": query });
        self.emit("output_item.done", json!({ "item": item })).await;
    }

    /// Sends `text` as one delta, or a word at a time once a pace is set.
    async fn emit_text(&self, kind: &str, text: &str) {
        // Reasoning needs the index, and messages ignore it.
        let delta = |text| json!({ "delta": text, "summary_index": 0 });
        let Some(mut clock) = metronome(self.words_per_second) else {
            return self.emit(kind, delta(text)).await;
        };
        for word in sample::words(text) {
            clock.tick().await;
            self.emit(kind, delta(word)).await;
        }
    }

    /// Sends `count` tokens of the sample and the end marker, and returns all that it sent.
    async fn emit_sample(&self, count: usize, per_second: u32) -> String {
        let mut clock = metronome(per_second);
        let mut text = String::new();
        let mut next_stamp = 0;
        for (index, token) in (0..count).zip(sample::tokens()) {
            let mut delta = token.text.to_owned();
            if let Some(clock) = &mut clock {
                clock.tick().await;
                if token.in_prose && index >= next_stamp {
                    delta += &format!("{STAMP_PREFIX}{} ", Timestamp::now().as_millisecond());
                    next_stamp = index + TOKENS_PER_STAMP;
                }
            }
            text += &delta;
            self.emit("output_text.delta", json!({ "delta": delta })).await;
        }
        let in_code_block = text.matches("```").count() % 2 == 1;
        let ending = format!("{}\n\n{END_OF_REPLY}", if in_code_block { "\n```" } else { "" });
        self.emit("output_text.delta", json!({ "delta": ending })).await;
        text + &ending
    }

    async fn emit(&self, kind: &str, mut fields: Value) {
        fields["type"] = format!("response.{kind}").into();
        // This fails only after a hang-up, which `play` is about to notice.
        let _ = self.events.send(format!("event: response.{kind}\ndata: {fields}\n\n")).await;
    }
}

/// Ticks `per_second` times a second, catching up after a delay so that the average holds.
fn metronome(per_second: u32) -> Option<Interval> {
    Duration::from_secs(1).checked_div(per_second).filter(|period| !period.is_zero()).map(time::interval)
}

fn new_id(prefix: &str) -> String {
    format!("{prefix}_{}", Uuid::now_v7().simple())
}
