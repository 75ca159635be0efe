//! Past conversations, in far less time than it would take to have them.

mod rollout;

use jiff::{SignedDuration, Timestamp};
use serde_json::json;

pub(crate) use self::rollout::{Conversation, Turn};
use crate::model::sample_markdown;
use crate::{AppServer, Sandbox};

/// The name of the long conversation that [`Sandbox::generate_history`] makes.
pub const LONG_CONVERSATION: &str = "Long conversation";

const SUBJECTS: [&str; 5] = ["upload", "billing", "search", "session", "export"];

impl Sandbox {
    /// Gives the project `conversations` conversations, and returns the id of the newest.
    ///
    /// That one is named [`LONG_CONVERSATION`] and has `turns` turns. Turn `n`, from 1, has a prompt that
    /// starts `Question n:`, a command, and an answer that starts `Answer n:` and ends
    /// `End of answer n.` The others have one turn, whose prompt starts `Topic k:`, with `k` from 1 for
    /// the most recent.
    pub fn generate_history(&self, conversations: usize, turns: usize) -> String {
        assert!(conversations > 0 && turns > 0, "a history needs a conversation with a turn");
        let long = Conversation {
            name: Some(LONG_CONVERSATION),
            ended: Timestamp::now(),
            turns: (1..=turns).map(|n| sample_turn("Question", n)).collect(),
        };
        let mut ended = long.started();
        let short = (1..conversations).map(|k| {
            ended -= SignedDuration::from_mins(20);
            Conversation { name: None, ended, turns: vec![sample_turn("Topic", k)] }
        });
        let all: Vec<_> = [long].into_iter().chain(short).collect();
        self.add_history(&all).swap_remove(0)
    }

    /// Stores `conversations` as Codex would have, and returns their ids.
    pub(crate) fn add_history(&self, conversations: &[Conversation]) -> Vec<String> {
        let write = |conversation: &Conversation| {
            conversation.write(&self.codex_home(), &self.project()).expect("to write a rollout")
        };
        let ids: Vec<_> = conversations.iter().map(write).collect();

        let codex = AppServer::start(self);
        for (id, conversation) in ids.iter().zip(conversations) {
            index(&codex, id);
            if let Some(name) = conversation.name {
                codex.request("thread/name/set", json!({ "threadId": id, "name": name }));
            }
        }
        ids
    }
}

/// Makes Codex read a rollout into the database that it pages from.
///
/// A resume would do that too, but is slow and marks the conversation as updated. A fork indexes its
/// source before it looks for the turn to fork at, so one that names no real turn has no other effect.
fn index(codex: &AppServer, id: &str) {
    let fork =
        json!({ "threadId": id, "lastTurnId": "no-such-turn", "ephemeral": true, "excludeTurns": true });
    let refusal = codex.try_request("thread/fork", fork).expect_err("a fork at a missing turn to be refused");
    assert!(refusal.to_string().contains("turn not found"), "Codex could not index {id}: {refusal}");
}

fn sample_turn(label: &str, number: usize) -> Turn {
    let subject = SUBJECTS[number % SUBJECTS.len()];
    Turn {
        prompt: format!("{label} {number}: why is the {subject} service slow?"),
        command: format!("tail -n 10 logs/{subject}.log"),
        output: (1..=10).map(|line| format!("{subject}: request {line} took {} ms\n", 37 * line)).collect(),
        answer: format!(
            "Answer {number}: it spends its time waiting.\n\n{}\n\nEnd of answer {number}.",
            sample_markdown()
        ),
    }
}
