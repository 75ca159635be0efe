//! Writes rollouts, the files in which Codex keeps conversations.
//!
//! The format is Codex's own and may change with it. Only the records that listing, paging and resuming
//! need are written, and `tests/history.rs` holds those three against the pinned version.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use url::Url;
use uuid::{NoContext, Uuid};

use crate::sandbox::{MODEL, PROVIDER};

const TURN_DURATION: SignedDuration = SignedDuration::from_secs(12);

pub(crate) struct Conversation {
    pub name: Option<&'static str>,
    pub ended: Timestamp,
    pub turns: Vec<Turn>,
}

/// A prompt, one successful command, and the answer.
pub(crate) struct Turn {
    pub prompt: String,
    pub command: String,
    pub output: String,
    pub answer: String,
}

impl Conversation {
    pub fn started(&self) -> Timestamp {
        self.ended - TURN_DURATION * i32::try_from(self.turns.len()).expect("a sane number of turns")
    }

    /// Writes the conversation into `codex_home` and returns its id.
    pub(super) fn write(&self, codex_home: &Path, project: &Path) -> io::Result<String> {
        let started = self.started();
        let id = id_at(started);
        let directory = codex_home.join(started.strftime("sessions/%Y/%m/%d").to_string());
        fs::create_dir_all(&directory)?;
        let name = format!("rollout-{}-{id}.jsonl", started.strftime("%Y-%m-%dT%H-%M-%S"));
        let file = BufWriter::new(File::create(directory.join(name))?);

        let mut rollout = Rollout { file, thread_id: &id, project, now: started, ordinal: 0 };
        rollout.header()?;
        self.turns.iter().try_for_each(|turn| rollout.turn(turn))?;
        // Codex dates a conversation's last update by its file.
        rollout.file.into_inner()?.set_modified(self.ended.into())?;
        Ok(id)
    }
}

struct Rollout<'a> {
    file: BufWriter<File>,
    thread_id: &'a str,
    project: &'a Path,
    now: Timestamp,
    ordinal: u64,
}

impl Rollout<'_> {
    fn header(&mut self) -> io::Result<()> {
        let meta = json!({
            "id": self.thread_id,
            "session_id": self.thread_id,
            "timestamp": format!("{:.3}", self.now),
            "cwd": self.project,
            "originator": env!("CARGO_PKG_NAME"),
            "cli_version": env!("CARGO_PKG_VERSION"),
            // What Codex calls every app-server client.
            "source": "vscode",
            "model_provider": PROVIDER,
            "history_mode": "paginated",
        });
        self.record("session_meta", meta)
    }

    fn turn(&mut self, turn: &Turn) -> io::Result<()> {
        let (id, started_at) = (id_at(self.now), self.now.as_second());
        self.record("event_msg", json!({ "type": "task_started", "turn_id": id, "started_at": started_at }))?;
        let context = json!({
            "turn_id": id,
            "cwd": self.project,
            "model": MODEL,
            "summary": "none",
            "approval_policy": "on-request",
            "sandbox_policy": { "type": "workspace-write" },
        });
        self.record("turn_context", context)?;

        self.prompt(&id, &turn.prompt)?;
        self.command(&id, &turn.command, &turn.output)?;
        self.now += TURN_DURATION;
        self.answer(&id, &turn.answer)?;

        let end = json!({
            "type": "task_complete",
            "turn_id": id,
            "last_agent_message": turn.answer,
            "started_at": started_at,
            "completed_at": self.now.as_second(),
            "duration_ms": TURN_DURATION.as_millis(),
        });
        self.record("event_msg", end)
    }

    fn prompt(&mut self, turn_id: &str, text: &str) -> io::Result<()> {
        self.model_message("user", "input_text", text)?;
        let content = json!([{ "type": "text", "text": text, "text_elements": [] }]);
        self.item(turn_id, json!({ "type": "UserMessage", "id": id_at(self.now), "content": content }))
    }

    fn command(&mut self, turn_id: &str, command: &str, output: &str) -> io::Result<()> {
        let id = id_at(self.now);
        let arguments = json!({ "cmd": command }).to_string();
        let call =
            json!({ "type": "function_call", "call_id": id, "name": "exec_command", "arguments": arguments });
        self.record("response_item", call)?;
        self.record(
            "response_item",
            json!({ "type": "function_call_output", "call_id": id, "output": output }),
        )?;
        let item = json!({
            "type": "CommandExecution",
            "id": id,
            "command": ["/bin/bash", "-c", command],
            "parsed_cmd": [{ "type": "unknown", "cmd": command }],
            "cwd": Url::from_file_path(self.project).expect("an absolute project path").as_str(),
            "source": "unified_exec_startup",
            "status": "completed",
            "aggregated_output": output,
            "exit_code": 0,
            "duration": { "secs": 0, "nanos": 240_000_000 },
        });
        self.item(turn_id, item)
    }

    fn answer(&mut self, turn_id: &str, text: &str) -> io::Result<()> {
        self.model_message("assistant", "output_text", text)?;
        let content = json!([{ "type": "Text", "text": text }]);
        let item = json!({ "type": "AgentMessage", "id": id_at(self.now), "content": content, "phase": "final_answer" });
        self.item(turn_id, item)
    }

    /// What the model is sent when the conversation goes on.
    fn model_message(&mut self, role: &str, kind: &str, text: &str) -> io::Result<()> {
        let message = json!({ "type": "message", "role": role, "content": [{ "type": kind, "text": text }] });
        self.record("response_item", message)
    }

    /// What a client is shown.
    fn item(&mut self, turn_id: &str, item: Value) -> io::Result<()> {
        let event = json!({
            "type": "item_completed",
            "thread_id": self.thread_id,
            "turn_id": turn_id,
            "item": item,
            "started_at_ms": self.now.as_millisecond(),
            "completed_at_ms": self.now.as_millisecond(),
        });
        self.record("event_msg", event)
    }

    fn record(&mut self, kind: &str, payload: Value) -> io::Result<()> {
        let timestamp = format!("{:.3}", self.now);
        let record =
            json!({ "timestamp": timestamp, "ordinal": self.ordinal, "type": kind, "payload": payload });
        self.ordinal += 1;
        writeln!(self.file, "{record}")
    }
}

/// Codex's ids are version 7 UUIDs, which sort by time.
fn id_at(time: Timestamp) -> String {
    let (seconds, nanos) = (time.as_second().unsigned_abs(), time.subsec_nanosecond().unsigned_abs());
    Uuid::new_v7(uuid::Timestamp::from_unix(NoContext, seconds, nanos)).to_string()
}
