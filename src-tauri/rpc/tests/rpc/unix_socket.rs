//! The pinned Codex, listening on a socket in a sandbox.

use std::{
    fs,
    os::unix::net::UnixStream,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tiller_rpc::{
    CallError, ConnectError, Connection, Discovery, Incoming, Launch, Limits, Transport, default_socket_path,
};
use tiller_testkit::{Sandbox, eventually, pinned_codex};
use tokio::{sync::mpsc, time::timeout};

use crate::client_info;

/// A server that the test runs, and the connection does not.
struct Listening {
    child: Child,
    transport: Transport,
    /// What the path links to, which is outside the sandbox.
    socket: PathBuf,
    sandbox: Sandbox,
}

impl Listening {
    fn start() -> Self {
        Self::at(Some("codex.sock"))
    }

    /// Without a name, both sides work out the path from the Codex home.
    fn at(name: Option<&str>) -> Self {
        let sandbox = Sandbox::new();
        let path = name.map(|name| sandbox.root().join(name));
        let address = format!("unix://{}", path.clone().unwrap_or_default().display());
        let mut command = Command::new(pinned_codex());
        command.args(["app-server", "--listen", &address]).envs(sandbox.env());
        let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        let link = path.clone().or_else(|| default_socket_path(Some(&sandbox.codex_home()))).unwrap();
        let mut server =
            Self { child, transport: Transport::UnixSocket { path }, socket: PathBuf::new(), sandbox };
        server.socket = eventually("Codex to listen", || {
            fs::canonicalize(&link).ok().filter(|socket| UnixStream::connect(socket).is_ok())
        });
        server
    }

    async fn connect(&self, limits: Limits) -> (Connection, Heard) {
        let (sender, heard) = mpsc::unbounded_channel();
        let launch = Launch { codex_home: Some(self.sandbox.codex_home()), limits, ..Launch::default() };
        let on_incoming = move |incoming| drop(sender.send(incoming));
        let mut connection =
            Connection::open(&self.transport, &Discovery::default(), &launch, on_incoming).await.unwrap();
        connection.initialize(client_info()).await.unwrap();
        (connection, Heard(heard))
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
        fs::remove_file(&self.socket).ok();
    }
}

struct Heard(mpsc::UnboundedReceiver<Incoming>);

impl Heard {
    /// The next notification, or `None` once the connection is reported closed.
    async fn next(&mut self) -> Option<(String, Value)> {
        match timeout(Duration::from_secs(60), self.0.recv()).await.unwrap().unwrap() {
            Incoming::Notification { method, params } => {
                Some((method, serde_json::from_str(params.get()).unwrap()))
            }
            Incoming::Request { method, .. } => panic!("Codex asked for {method}"),
            Incoming::Closed => None,
        }
    }

    async fn closed(&mut self) {
        while self.next().await.is_some() {}
    }
}

#[tokio::test]
async fn a_turn_streams_in_order() {
    let server = Listening::start();
    let (connection, mut heard) = server.connect(Limits::default()).await;
    let client = connection.client();
    let started =
        client.request_value("thread/start", json!({ "cwd": server.sandbox.project() })).await.unwrap();
    let input = json!([{ "type": "text", "text": "!pace 500\n!say one two three four five" }]);
    client
        .request_value("turn/start", json!({ "threadId": started["thread"]["id"], "input": input }))
        .await
        .unwrap();

    let mut text = String::new();
    let turn = loop {
        match heard.next().await.unwrap() {
            (method, params) if method == "item/agentMessage/delta" => {
                text += params["delta"].as_str().unwrap()
            }
            (method, params) if method == "turn/completed" => break params["turn"].clone(),
            _ => {}
        }
    };
    assert_eq!((text.as_str(), &turn["status"]), ("one two three four five", &json!("completed")));
}

#[tokio::test]
async fn a_large_message_crosses_both_ways_and_one_over_the_limit_fails_only_its_request() {
    let server = Listening::start();
    let path = server.sandbox.project().join("large");
    // More than the 16 MiB to which WebSocket libraries tend to limit a frame.
    let data = "YWJj".repeat(5 << 20);
    let (connection, _) = server.connect(Limits::default()).await;
    let client = connection.client();
    client.request_value("fs/writeFile", json!({ "path": path, "dataBase64": data })).await.unwrap();
    let read = client.request_value("fs/readFile", json!({ "path": path })).await.unwrap();
    assert!(read["dataBase64"] == data);

    let (connection, _) = server.connect(Limits { max_line_bytes: 1 << 20, ..Limits::default() }).await;
    let client = connection.client();
    let read = client.request_value("fs/readFile", json!({ "path": path })).await;
    assert!(matches!(read, Err(CallError::Malformed(_))));
    assert_eq!(client.request_value("thread/list", json!({})).await.unwrap()["data"], json!([]));
}

#[tokio::test]
async fn closing_or_dropping_leaves_the_server_of_the_codex_home_running() {
    let mut server = Listening::at(None);
    let (connection, mut heard) = server.connect(Limits::default()).await;
    let client = connection.client().clone();
    assert_eq!(connection.pid(), None);
    connection.close().await;
    heard.closed().await;
    assert_eq!(client.request_value("thread/list", json!({})).await, Err(CallError::Disconnected));

    let (connection, mut heard) = server.connect(Limits::default()).await;
    let _client = connection.client().clone();
    drop(connection);
    heard.closed().await;

    let (connection, _) = server.connect(Limits::default()).await;
    connection.client().request_value("thread/list", json!({})).await.unwrap();
    assert_eq!(server.child.try_wait().unwrap(), None);
}

#[tokio::test]
async fn a_missing_socket_is_named_and_no_server_is_started() {
    let sandbox = Sandbox::new();
    let path = sandbox.root().join("codex.sock");
    let transport = Transport::UnixSocket { path: Some(path.clone()) };
    let error =
        Connection::open(&transport, &Discovery::default(), &Launch::default(), |_| {}).await.unwrap_err();

    assert!(matches!(error, ConnectError::Unreachable { .. }));
    let expected = format!("no Codex server could be reached through {}: No such file", path.display());
    assert!(error.to_string().starts_with(&expected), "{error}");
}

#[tokio::test]
async fn the_death_of_the_server_ends_requests_and_the_connection() {
    use nix::{sys::signal, unistd::Pid};

    let mut server = Listening::start();
    let (mut connection, mut heard) = server.connect(Limits::default()).await;
    // Stopped, so that the request is still unanswered when it dies.
    signal::kill(Pid::from_raw(server.child.id().try_into().unwrap()), signal::SIGSTOP).unwrap();
    let (reply, ()) = tokio::join!(connection.client().request_value("thread/list", json!({})), async {
        tokio::task::yield_now().await;
        server.child.kill().unwrap();
    });

    assert_eq!(reply, Err(CallError::Disconnected));
    heard.closed().await;
    connection.exited().await;
    assert!(connection.last_words().await.contains("codex.sock"));
    connection.close().await;
}
