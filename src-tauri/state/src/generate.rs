//! One-off turns on threads that nobody else is to see.

use std::collections::HashMap;

use serde::Deserialize;
use tiller_wire::{self as wire, Notification};

use crate::{
    Done, Machine,
    model::{Error, Result},
};

#[derive(Default)]
pub(crate) struct Generations {
    /// By the caller's key.
    running: HashMap<String, Generation>,
    /// The key behind each hidden thread. A thread stays here until the server has closed it.
    threads: HashMap<String, String>,
}

struct Generation {
    thread_id: Option<String>,
    text: String,
    done: Done<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct About {
    thread_id: String,
}

impl Generations {
    /// The hidden thread that a message of the server's is about.
    pub fn hidden_thread(&self, params: &str) -> Option<String> {
        if self.threads.is_empty() {
            return None;
        }
        serde_json::from_str(params)
            .ok()
            .map(|About { thread_id }| thread_id)
            .filter(|id| self.threads.contains_key(id))
    }
}

impl Machine {
    /// Runs one turn on an ephemeral thread, and gives its last message. `key` must be unique.
    pub fn generate_text(
        &mut self,
        key: String,
        mut thread: wire::ThreadStartParams,
        turn: wire::TurnStartParams,
        done: Done<String>,
    ) {
        self.generations
            .running
            .insert(key.clone(), Generation { thread_id: None, text: String::new(), done });
        thread.setup = self.out.completed(thread.setup);
        // Nobody could answer.
        thread.setup.config.retain(|name, _| !name.starts_with("features."));
        self.out.call(thread, move |machine, result| match result {
            Ok(loaded) => machine.start_hidden_turn(key, loaded.thread, turn),
            Err(error) => machine.end_generation(&key, Some(error)),
        });
    }

    /// Ends a generation, unless it has ended. With an error, its turn is interrupted.
    pub fn end_generation(&mut self, key: &str, error: Option<Error>) {
        let Some(Generation { thread_id, text, done }) = self.generations.running.remove(key) else { return };
        if let Some(thread_id) = thread_id {
            if error.is_some() {
                // An empty id names whichever turn is running or starting.
                self.unheeded(wire::TurnInterruptParams {
                    thread_id: thread_id.clone(),
                    turn_id: String::new(),
                });
            }
            self.unheeded(wire::UnsubscribeParams { thread_id });
        }
        self.out.finish(done, error.map_or(Ok(text), Err));
    }

    pub(crate) fn fail_generations(&mut self, error: &Error) {
        for key in self.generations.running.keys().cloned().collect::<Vec<_>>() {
            self.end_generation(&key, Some(error.clone()));
        }
    }

    pub(crate) fn notified_in_hiding(&mut self, thread_id: &str, notification: Notification) {
        let key = self.generations.threads.get(thread_id).cloned().unwrap_or_default();
        match notification {
            Notification::ItemCompleted(notice) => {
                if let wire::ItemKind::AgentMessage { text, .. } = notice.item.kind
                    && let Some(generation) = self.generations.running.get_mut(&key)
                {
                    generation.text = text;
                }
            }
            Notification::TurnCompleted(wire::TurnNotice { turn, .. }) => {
                let reason = turn.error.map_or("the turn did not finish".to_owned(), |error| error.message);
                let failed = turn.status != wire::TurnStatus::Completed;
                self.end_generation(&key, failed.then_some(Error::Refused(reason)));
            }
            // The interrupt came too early to find it.
            Notification::TurnStarted(wire::TurnNotice { thread_id, turn })
                if !self.generations.running.contains_key(&key) =>
            {
                self.unheeded(wire::TurnInterruptParams { thread_id, turn_id: turn.id });
            }
            Notification::ThreadClosed(_) => {
                self.generations.threads.remove(thread_id);
                self.end_generation(&key, Some(Error::Refused("it closed the thread".to_owned())));
            }
            _ => {}
        }
    }

    fn start_hidden_turn(&mut self, key: String, thread: wire::Thread, turn: wire::TurnStartParams) {
        self.generations.threads.insert(thread.id.clone(), key.clone());
        let Some(generation) = self.generations.running.get_mut(&key) else {
            return self.unheeded(wire::UnsubscribeParams { thread_id: thread.id });
        };
        generation.thread_id = Some(thread.id.clone());
        if !thread.ephemeral {
            let error = Error::Refused("it would have recorded the text as a conversation".to_owned());
            return self.end_generation(&key, Some(error));
        }
        self.out.call(wire::TurnStartParams { thread_id: thread.id, ..turn }, move |machine, result| {
            if let Err(error) = result {
                machine.end_generation(&key, Some(error));
            }
        });
    }

    fn unheeded<R: wire::Request>(&mut self, params: R) {
        self.out.call(params, |_, _: Result<_>| {});
    }
}
