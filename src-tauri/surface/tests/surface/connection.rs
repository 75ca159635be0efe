use tiller_surface::*;
use tiller_testkit::{Sandbox, eventually, pinned_codex};

use crate::support::*;

fn problem(surface: &Surface) -> Problem {
    match surface.status().head().connection {
        Connection::Failed { problem } => problem,
        other => panic!("the connection is {other:?}"),
    }
}

#[tokio::test]
async fn connecting_twice_starts_one_server_and_reconnecting_replaces_it() {
    let world = World::new().await;
    let status = world.surface.status().head();
    assert_eq!((status.connection, status.account), (Connection::Ready, Account::NotNeeded));
    let conversation = world.create().await;
    run(&conversation, "one").await;

    let first = world.pid();
    world.surface.connect().await.unwrap();
    assert_eq!(world.pid(), first);
    world.surface.reconnect().await.unwrap();
    assert!(!is_alive(first) && is_alive(world.pid()));

    run(&conversation, "two").await;
    assert_eq!(lines(&conversation), ["> one", "echo: one", "Completed", "> two", "echo: two", "Completed"]);
}

#[tokio::test]
async fn closing_ends_the_process_for_good() {
    let world = World::new().await;
    let (surface, conversation) = (&world.surface, world.create().await);
    tokio::join!(surface.close(), surface.close());
    assert!(!is_alive(world.pid()));
    surface.close().await;
    assert_eq!(surface.status().head().connection, Connection::Closed);

    assert_eq!(surface.connect().await, Err(Error::Closed));
    assert_eq!(surface.reconnect().await, Err(Error::Closed));
    assert_eq!(surface.refresh_conversations().await, Err(Error::Closed));
    assert_eq!(surface.create_conversation(NewConversation::default()).await.err(), Some(Error::Closed));
    assert_eq!(conversation.send_message("late").await, Err(Error::Closed));
}

#[tokio::test(flavor = "multi_thread")]
async fn dropping_the_last_handle_ends_the_process() {
    let mut world = World::new().await;
    let pid = world.pid();
    world.surface = Surface::new(options(&world.sandbox));
    eventually("Codex to exit", || (!is_alive(pid)).then_some(()));
}

#[tokio::test]
async fn closing_while_connecting_ends_both() {
    let sandbox = Sandbox::new();
    let surface = Surface::new(options(&sandbox));
    let (connected, ()) = tokio::join!(biased; surface.connect(), surface.close());
    assert_eq!(connected, Err(Error::Closed));
}

#[tokio::test]
async fn a_missing_codex_is_named_and_another_can_be_chosen() {
    let sandbox = Sandbox::new();
    let surface = Surface::new(options(&sandbox));
    assert_eq!(surface.refresh_conversations().await, Err(Error::Disconnected));
    surface.set_executable(Some(sandbox.root().join("nowhere")));
    assert!(matches!(surface.connect().await, Err(Error::CodexMissing(_))));
    assert!(problem(&surface).details.unwrap().contains("nowhere"));

    surface.set_executable(Some(pinned_codex()));
    surface.connect().await.unwrap();
    assert_eq!(surface.conversations().head(), Listing::Complete);
    surface.close().await;
}

#[tokio::test]
async fn a_failing_codex_is_quoted() {
    let sandbox = Sandbox::new();
    let mut options = options(&sandbox);
    options.launch.env.push(("PINNED_CODEX".into(), Some(sandbox.root().join("half-installed").into())));
    let diagnosis = diagnose(&options).await.unwrap();
    assert!(matches!((diagnosis.version, diagnosis.started), (None, Err(Error::CodexFailed(_)))));

    let surface = Surface::new(options);
    assert!(matches!(surface.connect().await, Err(Error::CodexFailed(_))));
    assert!(problem(&surface).details.unwrap().contains("half-installed"));
}

#[tokio::test]
async fn diagnose_tries_the_codex_that_would_be_used() {
    let sandbox = Sandbox::new();
    let mut options = options(&sandbox);
    options.discovery.executable = Some(pinned_codex());
    let diagnosis = diagnose(&options).await.unwrap();
    assert_eq!((diagnosis.codex.path, diagnosis.started), (pinned_codex(), Ok(())));
    assert!(diagnosis.version.unwrap().starts_with("codex"));

    options.discovery.executable = Some(sandbox.root().join("nowhere"));
    assert!(matches!(diagnose(&options).await, Err(Error::CodexMissing(_))));
}
