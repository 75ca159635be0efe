//! Time is paused here, so it moves only when every task waits.

use std::time::Duration;

use serde_json::{Value, json};
use tiller_rpc::{CallError, Client, Incoming, Limits};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, Lines},
    sync::mpsc,
    time::{Instant, timeout},
};

#[derive(Debug, PartialEq)]
enum Heard {
    Reply(&'static str, Result<String, CallError>),
    Notification(String),
    Request(String),
    Closed,
}

fn answered(method: &'static str) -> Heard {
    Heard::Reply(method, Ok("true".to_owned()))
}

/// A client, the server's end of its streams, and all that the client hands on.
struct Pair {
    client: Client,
    input: Lines<BufReader<DuplexStream>>,
    output: DuplexStream,
    log: mpsc::UnboundedSender<Heard>,
    heard: mpsc::UnboundedReceiver<Heard>,
}

impl Pair {
    fn new(limits: Limits) -> Self {
        let ((reader, output), (writer, input)) = (tokio::io::duplex(1 << 20), tokio::io::duplex(1 << 20));
        let (log, heard) = mpsc::unbounded_channel();
        let incoming_log = log.clone();
        let client = Client::new(reader, writer, limits, move |incoming| {
            let heard = match incoming {
                Incoming::Notification { method, .. } => Heard::Notification(method),
                Incoming::Request { method, .. } => Heard::Request(method),
                Incoming::Closed => Heard::Closed,
            };
            incoming_log.send(heard).ok();
        });
        Self { client, input: BufReader::new(input).lines(), output, log, heard }
    }

    fn call(&self, method: &'static str, limit: Option<Duration>) {
        let log = self.log.clone();
        self.client.send(method, &json!({}), limit, move |reply| {
            log.send(Heard::Reply(method, reply.map(|raw| raw.get().to_owned()))).ok();
        });
    }

    /// Makes calls, and returns the ids of those that the client sends at once.
    async fn calls(&mut self, methods: &[&'static str]) -> Vec<Value> {
        methods.iter().for_each(|method| self.call(method, None));
        self.written("id").await
    }

    /// One field of each message that the client writes before it comes to rest.
    async fn written(&mut self, field: &str) -> Vec<Value> {
        let mut values = Vec::new();
        while let Ok(message) = timeout(Duration::from_millis(1), self.next_message()).await {
            values.push(message[field].clone());
        }
        values
    }

    async fn next_message(&mut self) -> Value {
        serde_json::from_str(&self.input.next_line().await.unwrap().unwrap()).unwrap()
    }

    async fn say(&mut self, line: impl AsRef<[u8]>) {
        self.output.write_all(line.as_ref()).await.unwrap();
        self.output.write_all(b"\n").await.unwrap();
    }

    async fn answer(&mut self, id: &Value) {
        self.say(format!(r#"{{"id":{id},"result":true}}"#)).await;
    }

    async fn refuse(&mut self, id: &Value, code: i64) {
        self.say(format!(r#"{{"error":{{"code":{code},"message":"no"}},"id":{id}}}"#)).await;
    }

    async fn hear(&mut self) -> Heard {
        timeout(Duration::from_secs(3600), self.heard.recv()).await.unwrap().unwrap()
    }
}

#[tokio::test(start_paused = true)]
async fn a_line_of_100_megabytes_arrives_whole() {
    let mut pair = Pair::new(Limits::default());
    let ids = pair.calls(&["big"]).await;
    let result = format!("\"{}\"", "x".repeat(100 << 20));
    pair.say(format!(r#"{{"id":{},"result":{result}}}"#, ids[0])).await;
    // Not `assert_eq`, which would print it all.
    assert!(pair.hear().await == Heard::Reply("big", Ok(result)));
}

#[tokio::test(start_paused = true)]
async fn an_oversized_line_fails_only_the_request_that_it_answers() {
    let mut pair = Pair::new(Limits { max_line_bytes: 100, ..Limits::default() });
    let ids = pair.calls(&["big", "small"]).await;
    let filler = "x".repeat(3 << 20);
    pair.say(format!(r#"{{"id":{},"result":"{filler}"}}"#, ids[0])).await;
    pair.say(format!(r#"{{"method":"news","params":"{filler}"}}"#)).await;
    // The server's own ids overlap the client's.
    pair.say(format!(r#"{{"id":{},"method":"question","params":"{filler}"}}"#, ids[1])).await;
    pair.answer(&ids[1]).await;

    assert!(matches!(pair.hear().await, Heard::Reply("big", Err(CallError::Malformed(_)))));
    assert_eq!(pair.hear().await, answered("small"));
}

#[tokio::test(start_paused = true)]
async fn lines_that_are_no_message_or_answer_nothing_are_skipped() {
    let mut pair = Pair::new(Limits::default());
    let ids = pair.calls(&["a"]).await;
    for line in ["", "Welcome!", "{}", "[1]", r#"{"id":1,"resu"#, r#"{"id":99,"result":0}"#, r#"{"id":"1"}"#]
    {
        pair.say(line).await;
    }
    pair.say(b"\xff\xfe").await;
    pair.answer(&ids[0]).await;
    assert_eq!(pair.hear().await, answered("a"));
}

#[tokio::test(start_paused = true)]
async fn a_request_times_out_by_its_own_limit_and_a_late_reply_is_dropped() {
    let (usual, long) = (Limits::default().request_timeout, Duration::from_secs(300));
    let mut pair = Pair::new(Limits::default());
    pair.call("patient", Some(long));
    let ids = pair.calls(&["usual"]).await;

    assert_eq!(pair.hear().await, Heard::Reply("usual", Err(CallError::TimedOut(usual))));
    pair.answer(&ids[1]).await;
    assert_eq!(pair.hear().await, Heard::Reply("patient", Err(CallError::TimedOut(long))));
}

#[tokio::test(start_paused = true)]
async fn a_request_times_out_while_it_waits_behind_more_patient_ones() {
    let mut pair = Pair::new(Limits { max_in_flight: 1, ..Limits::default() });
    pair.call("sent", Some(Duration::from_secs(300)));
    pair.call("waiting", Some(Duration::from_secs(300)));
    pair.call("hasty", None);
    assert!(matches!(pair.hear().await, Heard::Reply("hasty", Err(CallError::TimedOut(_)))));
    assert_eq!(pair.written("method").await, ["sent"]);
}

#[tokio::test(start_paused = true)]
async fn requests_over_the_cap_wait_for_a_reply_or_a_timeout() {
    let mut pair = Pair::new(Limits { max_in_flight: 2, ..Limits::default() });
    pair.call("swallowed", Some(Duration::from_secs(1)));
    let ids = pair.calls(&["b", "c", "d", "e"]).await;
    assert_eq!(ids.len(), 2);

    pair.answer(&ids[1]).await;
    assert_eq!(pair.hear().await, answered("b"));
    assert_eq!(pair.written("method").await, ["c"]);
    assert!(matches!(pair.hear().await, Heard::Reply("swallowed", Err(CallError::TimedOut(_)))));
    assert_eq!(pair.written("method").await, ["d"]);
}

#[tokio::test(start_paused = true)]
async fn requests_refused_for_overload_go_again_in_order_after_a_pause() {
    let mut pair = Pair::new(Limits::default());
    let ids = pair.calls(&["a", "b"]).await;
    pair.refuse(&ids[1], -32001).await;
    pair.refuse(&ids[0], -32001).await;
    assert!(pair.written("id").await.is_empty());
    assert!(pair.calls(&["c"]).await.is_empty());

    for method in ["a", "b", "c"] {
        let request = pair.next_message().await;
        assert_eq!(request["method"], method);
        pair.answer(&request["id"]).await;
        assert_eq!(pair.hear().await, answered(method));
    }
}

#[tokio::test(start_paused = true)]
async fn lasting_overload_lengthens_the_pause_and_ends_in_a_timeout() {
    let mut pair = Pair::new(Limits::default());
    pair.call("a", None);
    let mut attempts = Vec::new();
    while let Ok(request) = timeout(Duration::from_secs(10), pair.next_message()).await {
        attempts.push(Instant::now());
        pair.refuse(&request["id"], -32001).await;
    }
    let pauses: Vec<_> = attempts.windows(2).map(|two| two[1] - two[0]).collect();
    assert!(pauses.is_sorted() && pauses.first() < pauses.last(), "{pauses:?}");
    assert!(matches!(pair.hear().await, Heard::Reply("a", Err(CallError::TimedOut(_)))));
}

#[tokio::test(start_paused = true)]
async fn replies_notifications_and_requests_keep_the_order_of_the_stream() {
    let mut pair = Pair::new(Limits::default());
    let ids = pair.calls(&["a", "b"]).await;
    pair.say(r#"{"method":"first"}"#).await;
    pair.answer(&ids[1]).await;
    pair.say(format!(r#"{{"id":{},"method":"question","params":{{}}}}"#, ids[0])).await;
    pair.refuse(&ids[0], -32600).await;
    pair.say(r#"{"method":"last","params":{}}"#).await;

    for expected in [
        Heard::Notification("first".to_owned()),
        answered("b"),
        Heard::Request("question".to_owned()),
        Heard::Reply("a", Err(CallError::Refused { code: -32600, message: "no".to_owned() })),
        Heard::Notification("last".to_owned()),
    ] {
        assert_eq!(pair.hear().await, expected);
    }
}

#[tokio::test(start_paused = true)]
async fn sent_waiting_and_later_requests_all_end_with_the_connection() {
    let mut pair = Pair::new(Limits { max_in_flight: 1, ..Limits::default() });
    pair.calls(&["sent", "waiting"]).await;
    pair.output.write_all(br#"{"id":1,"result":"cut sho"#).await.unwrap();
    pair.output.shutdown().await.unwrap();

    assert_eq!(pair.hear().await, Heard::Reply("sent", Err(CallError::Disconnected)));
    assert_eq!(pair.hear().await, Heard::Reply("waiting", Err(CallError::Disconnected)));
    assert_eq!(pair.hear().await, Heard::Closed);
    assert_eq!(pair.client.request_value("later", json!({})).await, Err(CallError::Disconnected));
}

#[tokio::test(start_paused = true)]
async fn ending_the_input_writes_what_was_sent_and_still_reads_its_reply() {
    let mut pair = Pair::new(Limits::default());
    pair.call("a", None);
    pair.client.end_input();
    let request = pair.next_message().await;
    assert_eq!(pair.input.next_line().await.unwrap(), None);
    pair.answer(&request["id"]).await;
    assert_eq!(pair.hear().await, answered("a"));
}
