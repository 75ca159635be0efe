//! How a surface can be set up.

use std::{fs, os::unix::net::UnixStream, process::Stdio, sync::Arc};

use parking_lot::Mutex;
use serde_json::Value;
use tiller_surface::*;
use tiller_testkit::{Sandbox, eventually, pinned_codex};
use tokio::process::Command;

use crate::support::*;

#[tokio::test]
async fn the_client_is_named_no_folder_is_implied_and_feature_discovery_is_optional() {
    let (sandbox, sent) = (Sandbox::new(), Arc::new(Mutex::new(Vec::<Value>::new())));
    let log = sent.clone();
    let refuse = move |line: &str| {
        log.lock().push(serde_json::from_str(line).unwrap());
        line.contains("experimentalFeature/")
    };
    let transport = proxy(&sandbox, Arc::new(refuse));
    let world = World::with(sandbox, |options| {
        options.transport = transport;
        options.client_info.name = "my_app".into();
    })
    .await;
    run(&world.surface.selected_or_new().await.unwrap(), "a").await;
    world.surface.close().await;

    let params =
        |method: &str| sent.lock().iter().find(|sent| sent["method"] == method).unwrap()["params"].clone();
    assert_eq!(params("initialize")["clientInfo"]["name"], "my_app");
    assert!(params("thread/start")["cwd"].is_null() && params("thread/list")["cwd"].is_null());
}

#[tokio::test]
async fn defaults_apply_where_a_conversation_asks_for_nothing_else() {
    let sandbox = Sandbox::new();
    let folder = sandbox.project().display().to_string();
    let defaults = Settings {
        model: Some("gpt-6.3-astra".into()),
        effort: Some("high".into()),
        tier: Some(Tier::Named("priority".into())),
        access: Some(Access::AutoReview),
        ..Default::default()
    };
    let policy = Policy { defaults: defaults.clone(), folder: Some(folder.clone()), ..Default::default() };
    let mut world = World::with(sandbox, |options| options.policy = policy).await;
    let conversation = world.surface.selected_or_new().await.unwrap();
    run(&conversation, "a").await;
    world.summary(&conversation, |summary| summary.folder == folder).await;
    let request = world.last_request();
    let sent = [&request["model"], &request["reasoning"]["effort"], &request["service_tier"]];
    assert_eq!(sent, ["gpt-6.3-astra", "high", "priority"]);

    let conversation = world.reopen(&conversation).await;
    conversation.prepare().await.unwrap();
    assert_eq!(
        Settings { approval: None, mode: None, ..conversation.transcript().head().settings },
        defaults
    );

    let (access, approval) = (Some(Access::ReadOnly), Some(ApprovalMode::Never));
    let new = NewConversation {
        settings: Settings { access, approval, ..Default::default() },
        ..Default::default()
    };
    let strict = world.surface.create_conversation(new).await.unwrap();
    run(&strict, "!escalate touch made").await;
    assert_eq!(strict.transcript().head().settings.approval, approval);
    assert!(!world.sandbox.project().join("made").exists());
}

#[tokio::test]
async fn the_list_can_be_limited_its_newest_selected_and_history_loaded_eagerly() {
    let sandbox = Sandbox::new();
    let long = sandbox.generate_history(5, 130);
    let (conversation_limit, loading) = (Some(2), Loading::Eager);
    let policy = Policy { conversation_limit, loading, auto_select: true, ..Default::default() };
    let world = World::with(sandbox, |options| options.policy = policy).await;
    let list = until(&world.surface.conversations(), |list| list.head == Listing::Complete).await.rows;
    assert_eq!((list.len(), world.surface.selected().unwrap().id()), (2, list[0].id.as_str()));

    let conversation = world.surface.conversation(long);
    conversation.load().await.unwrap();
    until(&conversation.transcript(), |now| !now.head.history.has_older).await;
    assert_eq!(turn_ids(&conversation).len(), 130);
    assert_eq!(conversation.read_history().await.unwrap().len(), lines(&conversation).len());
    assert_eq!(conversation.read_prompt_history().await.unwrap().len(), 100);
}

#[tokio::test]
async fn a_server_on_a_socket_outlives_the_surface_and_so_does_its_turn() {
    let sandbox = Sandbox::new();
    let path = sandbox.root().join("codex.sock");
    let mut command = Command::new(pinned_codex());
    command.args(["app-server", "--listen", &format!("unix://{}", path.display())]).envs(sandbox.env());
    let mut server = command.stdin(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    let socket = eventually("Codex to listen", || {
        fs::canonicalize(&path).ok().filter(|socket| UnixStream::connect(socket).is_ok())
    });
    let transport = Transport::UnixSocket { path: Some(path) };
    let mut world = World::with(sandbox, |options| options.transport = transport).await;
    let conversation = world.create().await;
    conversation.send_message("!wait gate\n!say through").await.unwrap();
    soon(|| world.sandbox.model().open_responses() == 1).await;

    let conversation = world.reopen(&conversation).await;
    conversation.prepare().await.unwrap();
    assert_eq!(conversation.transcript().head().active_turn, turn_ids(&conversation).pop());
    assert_eq!(conversation.send_message("next").await, Ok(Accepted::Queued));
    world.sandbox.model().release("gate");
    ends_with(&conversation, &["through", "Completed", "> next", "echo: next", "Completed"]).await;
    server.kill().await.unwrap();
    fs::remove_file(socket).ok();
}

#[tokio::test]
async fn observers_hear_of_unknown_notifications_and_of_panics() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let (methods, panics) = (heard.clone(), heard.clone());
    let world = World::with(Sandbox::new(), |options| {
        options.on_unknown_notification =
            Some(Arc::new(move |method, _| methods.lock().push(method.to_owned())));
        options.on_listener_error = Arc::new(move |message| panics.lock().push(message.to_owned()));
    })
    .await;
    let _listener =
        world.surface.listen(world.surface.events(), |event| assert!(!ends_turn(&event.kind), "ouch"));
    let conversation = world.create().await;
    run(&conversation, "a").await;
    run(&conversation, "b").await;
    soon(|| heard.lock().iter().filter(|text| *text == "ouch").count() == 2).await;
    assert!(heard.lock().iter().any(|text| text.contains('/')), "{heard:?}");
}

#[tokio::test]
async fn codexs_warnings_are_published() {
    let sandbox = Sandbox::new();
    sandbox.configure("model = 'unheard-of'");
    let world = World::within(sandbox).await;
    world.write(".codex/config.toml", "model_verbosity = 'low'");
    assert_eq!(world.surface.read_project_warnings(world.folder().unwrap()).await.unwrap().len(), 1);
    run(&world.create().await, "a").await;
    until(&world.surface.status(), |now| now.head.warnings.iter().any(|w| w.summary.contains("unheard-of")))
        .await;
}
