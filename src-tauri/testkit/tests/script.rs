//! Each step of a script has its effect in the real Codex.

use std::fs;

use serde_json::{Value, json};
use tiller_testkit::{AppServer, DEMO_PROMPT, END_OF_REPLY, STAMP_PREFIX, Sandbox};

const APPROVAL: &str = "item/commandExecution/requestApproval";

struct Thread {
    codex: AppServer,
    id: Value,
}

impl Thread {
    fn start(sandbox: &Sandbox) -> Self {
        let codex = AppServer::start(sandbox);
        let params =
            json!({ "cwd": sandbox.project(), "sandbox": "workspace-write", "approvalPolicy": "on-request" });
        let id = codex.request("thread/start", params)["thread"]["id"].take();
        Self { codex, id }
    }

    /// Starts a turn and returns its id.
    fn send(&self, text: &str) -> Value {
        let params = json!({ "threadId": self.id, "input": [{ "type": "text", "text": text }] });
        self.codex.request("turn/start", params)["turn"]["id"].take()
    }

    /// Waits for the turn to end, and returns it with all its items.
    fn finish(&self) -> Value {
        self.codex.notification("turn/completed");
        let params = json!({ "threadId": self.id, "limit": 1, "itemsView": "full" });
        self.codex.request("thread/turns/list", params)["data"][0].take()
    }

    fn run(&self, text: &str) -> Value {
        self.send(text);
        self.finish()
    }
}

/// `field` of each of the turn's items of a kind.
fn fields(turn: &Value, kind: &str, field: &str) -> Vec<Value> {
    let items = turn["items"].as_array().into_iter().flatten();
    items.filter(|item| item["type"] == kind).map(|item| item[field].clone()).collect()
}

fn answers(turn: &Value) -> Vec<Value> {
    fields(turn, "agentMessage", "text")
}

#[tokio::test]
async fn an_ordinary_prompt_is_echoed_unless_it_has_a_script() {
    let sandbox = Sandbox::new();
    let thread = Thread::start(&sandbox);
    assert_eq!(answers(&thread.run("hello")), ["echo: hello"]);

    sandbox.model().script("hello", "!say hi");
    sandbox.model().set_fallback("!say pardon?");
    assert_eq!(answers(&thread.run("hello")), ["hi"]);
    assert_eq!(answers(&thread.run("bonjour")), ["pardon?"]);
    assert_eq!(sandbox.model().requests().len(), 3);
}

#[test]
fn tools_run_in_order() {
    let sandbox = Sandbox::new();
    let thread = Thread::start(&sandbox);
    thread.send(
        "!think Planning\n!search otters\n!patch a.txt one\\ntwo\n!edit a.txt two => three\n!run cat a.txt\n\
         !call update_plan {\"plan\":[{\"step\":\"Rest\",\"status\":\"pending\"}]}\n\
         !escalate echo outside # May I?",
    );
    assert_eq!(thread.codex.notification("item/reasoning/summaryTextDelta")["delta"], "Planning");
    assert_eq!(thread.codex.notification("turn/plan/updated")["plan"][0]["step"], "Rest");
    assert_eq!(thread.codex.answer(APPROVAL, json!({ "decision": "accept" }))["reason"], "May I?");

    let turn = thread.finish();
    assert_eq!(fields(&turn, "webSearch", "query"), ["otters"]);
    assert_eq!(fields(&turn, "commandExecution", "aggregatedOutput"), ["one\nthree\n", "outside\n"]);
    assert_eq!(answers(&turn), ["done"]);
}

#[test]
fn only_a_paced_stream_is_stamped() {
    let sandbox = Sandbox::new();
    let thread = Thread::start(&sandbox);
    for (script, stamped) in [("!stream 60 500", true), ("!stream 60 0", false)] {
        let answer = answers(&thread.run(script)).remove(0);
        let answer = answer.as_str().unwrap();
        let is_stamp =
            |word: &str| word.strip_prefix(STAMP_PREFIX).is_some_and(|ms| ms.parse::<u64>().is_ok());
        assert!(answer.ends_with(END_OF_REPLY));
        assert_eq!(answer.split(' ').any(is_stamp), stamped, "{answer}");
    }
}

#[test]
fn a_reply_stalls_until_released_or_interrupted() {
    let sandbox = Sandbox::new();
    let thread = Thread::start(&sandbox);
    let next_delta = || thread.codex.notification("item/agentMessage/delta")["delta"].take();

    let turn_id = thread.send("!say first\n!wait gate\n!begin half a");
    assert_eq!(next_delta(), "first");
    sandbox.model().release("gate");
    assert_eq!(next_delta(), "half a");
    thread.codex.request("turn/interrupt", json!({ "threadId": thread.id, "turnId": turn_id }));
    assert_eq!(thread.finish()["status"], "interrupted");
}

#[test]
fn faults_fail_the_turn() {
    let sandbox = Sandbox::new();
    let thread = Thread::start(&sandbox);
    for script in ["!fail 400", "!say so far\n!fail 500", "!drop", "!stream many"] {
        assert_eq!(thread.run(script)["status"], "failed", "{script}");
    }
}

#[test]
fn overrides_merge_into_the_configuration() {
    let sandbox = Sandbox::new();
    sandbox.configure("model = 'other'\nfeatures.request_permissions_tool = true");
    let config = AppServer::start(&sandbox).request("config/read", json!({}))["config"].take();
    assert_eq!(config["model"], "other");
    assert_eq!(config["features"]["request_permissions_tool"], true);
    assert_eq!(config["features"]["plugins"], false);
}

#[test]
fn the_demo_fixes_its_bug_every_time() {
    let sandbox = Sandbox::demo();
    let thread = Thread::start(&sandbox);
    for _ in 0..2 {
        thread.send(DEMO_PROMPT);
        thread.codex.answer(APPROVAL, json!({ "decision": "accept" }));
        let turn = thread.finish();
        assert_eq!(fields(&turn, "commandExecution", "exitCode"), [1, 0, 0], "{turn:#}");
        assert!(fs::read_to_string(sandbox.project().join("split.js")).unwrap().contains("leftover"));
    }
}
