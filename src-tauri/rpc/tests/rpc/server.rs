//! The pinned Codex, and shell scripts for the faults that it cannot be made to show.

use std::{env, fs, os::unix::process::ExitStatusExt, path::PathBuf, time::Duration};

use nix::sys::signal::{self, Signal};
use serde_json::json;
use tempfile::TempDir;
use tiller_rpc::{
    CallError, Codex, Connection, Discovery, Incoming, Launch, Server, Source, StartError, Transport,
};
use tiller_testkit::{Sandbox, pinned_codex};
use tokio::sync::mpsc;

use crate::{client_info, script};

fn codex(path: PathBuf) -> Codex {
    Codex { path, source: Source::Named, search_path: env::var_os("PATH").unwrap() }
}

fn launch_in(sandbox: &Sandbox) -> Launch {
    let others = sandbox.env().into_iter().filter(|(name, _)| name != "CODEX_HOME");
    Launch {
        codex_home: Some(sandbox.codex_home()),
        env: others.map(|(name, value)| (name.into(), Some(value.into()))).collect(),
        ..Launch::default()
    }
}

/// Runs a script as the server. It may call `ready`, and must before this returns.
async fn fake(folder: &TempDir, body: &str, launch: &Launch) -> (Server, mpsc::UnboundedReceiver<Incoming>) {
    let body = format!("ready() {{ echo '{{\"method\":\"ready\"}}'; }}\n{body}");
    let (sender, mut incoming) = mpsc::unbounded_channel();
    let codex = codex(script(folder.path().join("codex"), &body));
    let server = Server::spawn(&codex, launch, move |message| drop(sender.send(message))).unwrap();
    assert!(matches!(incoming.recv().await, Some(Incoming::Notification { .. })));
    (server, incoming)
}

#[tokio::test]
async fn the_real_server_shakes_hands_in_its_own_home_and_closes_cleanly() {
    let sandbox = Sandbox::new();
    let own_home = env::var_os("CODEX_HOME");
    let mut server = Server::spawn(&codex(pinned_codex()), &launch_in(&sandbox), |_| {}).unwrap();

    let home = server.initialize(client_info()).await.unwrap().codex_home.unwrap();
    assert_eq!(fs::canonicalize(home).unwrap(), fs::canonicalize(sandbox.codex_home()).unwrap());
    assert_eq!(env::var_os("CODEX_HOME"), own_home);

    let client = server.client().clone();
    assert_eq!(client.request_value("thread/list", json!({})).await.unwrap()["data"], json!([]));
    assert!(matches!(client.request_value("no/such", json!({})).await, Err(CallError::Refused { .. })));
    assert!(server.close().await.unwrap().success());
}

#[tokio::test]
async fn a_stdio_connection_runs_codex_with_the_extra_arguments_and_ends_it() {
    let sandbox = Sandbox::new();
    let discovery = Discovery { executable: Some(pinned_codex()), shell: None, ..Discovery::default() };
    let launch = Launch { args: vec!["-c".into(), "model=chosen".into()], ..launch_in(&sandbox) };
    let mut connection = Connection::open(&Transport::Stdio, &discovery, &launch, |_| {}).await.unwrap();
    connection.initialize(client_info()).await.unwrap();

    let read = connection.client().request_value("config/read", json!({})).await.unwrap();
    assert_eq!(read["config"]["model"], "chosen");
    let pid = nix::unistd::Pid::from_raw(connection.pid().unwrap().try_into().unwrap());
    connection.close().await;
    assert!(signal::kill(pid, None).is_err());
}

#[tokio::test]
async fn a_killed_server_ends_its_requests_and_leaves_plain_last_words() {
    let sandbox = Sandbox::new();
    let mut launch = launch_in(&sandbox);
    launch.env.extend([("RUST_LOG".into(), Some("info".into())), ("NO_COLOR".into(), None)]);
    let mut server = Server::spawn(&codex(pinned_codex()), &launch, |_| {}).unwrap();
    server.initialize(client_info()).await.unwrap();

    let pid = nix::unistd::Pid::from_raw(server.pid().unwrap().try_into().unwrap());
    signal::kill(pid, Signal::SIGKILL).unwrap();
    assert_eq!(server.client().request_value("thread/list", json!({})).await, Err(CallError::Disconnected));
    let words = server.last_words().await;
    assert!(words.contains("SIGKILL") && words.contains("INFO"), "{words}");
    assert!(!words.contains('\x1b'), "{words:?}");
}

#[tokio::test]
async fn a_failed_start_reports_the_exit_and_the_end_of_standard_error() {
    let folder = TempDir::new().unwrap();
    let body = r"seq 100000 >&2; printf '\033[31mbad\033[0m config\n' >&2; exit 3";
    let (mut server, _) = fake(&folder, &format!("ready; {body}"), &Launch::default()).await;

    let Err(StartError::Handshake { reason, .. }) = server.initialize(client_info()).await else {
        panic!("the handshake did not fail")
    };
    assert!(reason.starts_with("it ended with exit status: 3\n"), "{reason}");
    assert!(reason.ends_with("100000\nbad config") && reason.len() < 5000, "{reason:?}");
}

#[tokio::test]
async fn the_child_gets_the_variables_asked_for_and_no_others() {
    let folder = TempDir::new().unwrap();
    let launch = Launch {
        codex_home: Some("/elsewhere".into()),
        env: vec![("ADDED".into(), Some("yes".into())), ("CARGO".into(), None)],
        ..Launch::default()
    };
    let body = r#"echo "$CODEX_HOME,$ADDED,${CARGO-withheld},$NO_COLOR" > "$0.env"; ready"#;
    fake(&folder, body, &launch).await;

    let inherited = env::var("NO_COLOR").unwrap_or_default();
    let seen = fs::read_to_string(folder.path().join("codex.env")).unwrap();
    assert_eq!(seen, format!("/elsewhere,yes,withheld,{inherited}\n"));
}

#[tokio::test]
async fn closing_goes_only_as_far_as_it_must_and_leaves_no_process() {
    let (patient, hasty) = (Duration::from_secs(60), Duration::from_millis(50));
    for (body, shutdown_timeout, ended_by) in [
        ("ready; cat", patient, None),
        ("ready; exec sleep 60", hasty, Some(Signal::SIGTERM)),
        ("trap '' TERM; ready; sleep 60", hasty, Some(Signal::SIGKILL)),
        // A launcher that gives way, around a server that does not.
        ("(trap '' TERM; ready; exec sleep 60) & wait", hasty, Some(Signal::SIGTERM)),
    ] {
        let folder = TempDir::new().unwrap();
        let launch = Launch { shutdown_timeout, ..Launch::default() };
        let (server, mut incoming) = fake(&folder, body, &launch).await;
        // Keeps the connection open, so that it ends only when no process holds the output.
        let _client = server.client().clone();

        let status = server.close().await.unwrap();
        assert_eq!(status.signal(), ended_by.map(|signal| signal as i32), "{body}");
        let last = tokio::time::timeout(Duration::from_secs(20), incoming.recv()).await;
        assert!(matches!(last, Ok(Some(Incoming::Closed))), "a process outlived: {body}");
    }
}
