//! A transport of the application's own. Time is paused here.

use std::{future, io};

use serde_json::{Value, json};
use tiller_rpc::{CallError, ConnectError, Connection, Discovery, Launch, Transport};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, Empty, Sink},
    sync::mpsc,
};

use crate::client_info;

/// A transport, and the server's end of each connection that is made through it.
fn in_memory() -> (Transport, mpsc::UnboundedReceiver<DuplexStream>) {
    let (accept, accepted) = mpsc::unbounded_channel();
    let transport = Transport::custom(move || {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        accept.send(theirs).unwrap();
        async { Ok(tokio::io::split(ours)) }
    });
    (transport, accepted)
}

async fn open(transport: &Transport) -> Result<Connection, ConnectError> {
    Connection::open(transport, &Discovery::default(), &Launch::default(), |_| {}).await
}

#[tokio::test(start_paused = true)]
async fn each_connection_gets_streams_of_its_own() {
    let (transport, mut accepted) = in_memory();
    for home in ["/first", "/second"] {
        let mut connection = open(&transport).await.unwrap();
        let mut server = BufReader::new(accepted.recv().await.unwrap()).lines();
        let (response, ()) = tokio::join!(connection.initialize(client_info()), async {
            let request: Value = serde_json::from_str(&server.next_line().await.unwrap().unwrap()).unwrap();
            let reply = json!({ "id": request["id"], "result": { "userAgent": "own", "codexHome": home } });
            server.get_mut().write_all(format!("{reply}\n").as_bytes()).await.unwrap();
        });
        assert_eq!(response.unwrap().codex_home.unwrap(), home);
        assert_eq!(server.next_line().await.unwrap().unwrap(), r#"{"method":"initialized"}"#);

        drop(server);
        connection.exited().await;
        assert_eq!(connection.last_words().await, "the connection through the custom transport ended");
    }
}

#[tokio::test(start_paused = true)]
async fn closing_ends_requests_even_if_the_server_never_hangs_up() {
    let (transport, _accepted) = in_memory();
    let connection = open(&transport).await.unwrap();
    let client = connection.client().clone();
    let (reply, ()) = tokio::join!(client.request_value("never", json!({})), connection.close());
    assert_eq!(reply, Err(CallError::Disconnected));
}

#[tokio::test(start_paused = true)]
async fn a_connector_that_fails_or_stalls_is_reported() {
    type Opened = io::Result<(Empty, Sink)>;
    let failing = Transport::custom(|| async { Opened::Err(io::ErrorKind::PermissionDenied.into()) });
    let stalling = Transport::custom(future::pending::<Opened>);
    for (transport, kind) in [(failing, io::ErrorKind::PermissionDenied), (stalling, io::ErrorKind::TimedOut)]
    {
        let error = open(&transport).await.unwrap_err();
        assert!(matches!(error, ConnectError::Unreachable { source, .. } if source.kind() == kind));
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_hangs_up_at_once_fails_the_handshake() {
    let transport = Transport::custom(|| async { Ok((tokio::io::empty(), tokio::io::sink())) });
    // Spawned, which also shows that every future of a connection is `Send`.
    let task = tokio::spawn(async move {
        let mut connection = open(&transport).await.unwrap();
        connection.exited().await;
        let outcome = (connection.initialize(client_info()).await, connection.last_words().await);
        connection.close().await;
        outcome
    });
    let (handshake, words) = task.await.unwrap();
    assert!(matches!(handshake, Err(ConnectError::Handshake { source: CallError::Disconnected, .. })));
    assert!(words.ends_with("ended"), "{words}");
}
