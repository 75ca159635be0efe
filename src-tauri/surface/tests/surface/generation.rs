//! One-off turns that leave no trace.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use serde_json::json;
use tiller_surface::*;
use tiller_testkit::Sandbox;

use crate::support::*;

fn within(world: &World) -> GenerateOptions {
    GenerateOptions { folder: world.folder(), ..Default::default() }
}

#[tokio::test]
async fn generated_text_is_read_only_and_never_seen() {
    let world = World::new().await;
    let mut events = world.surface.events();
    let schema = json!({ "type": "object", "properties": {}, "additionalProperties": false });
    let options = GenerateOptions { output_schema: Some(schema.clone()), ..within(&world) };
    let script = "!say first\n!run touch made\n!patch made too\n!say {}";
    assert_eq!(world.surface.generate_text(script, options).await.as_deref(), Ok("{}"));
    assert_eq!(world.last_request()["text"]["format"]["schema"], schema);
    assert!(!world.sandbox.project().join("made").exists());
    let failed = world.surface.generate_text("!fail 400", within(&world)).await;
    assert!(matches!(failed, Err(Error::Refused(reason)) if reason.contains("Scripted failure")));

    assert_eq!(world.surface.list_conversations(Filter::default()).await, Ok(vec![]));
    assert!(world.surface.conversations().snapshot().rows.is_empty());
    world.surface.close().await;
    let seen = events_until(&mut events, |kind| *kind == EventKind::StatusChanged(Connection::Closed)).await;
    assert!(seen.iter().all(|event| event.conversation_id.is_none()), "{seen:?}");
}

#[tokio::test]
async fn however_a_generation_ends_its_turn_stops_and_its_thread_is_let_go() {
    let (sandbox, released) = (Sandbox::new(), Arc::new(Mutex::new(0)));
    let count = released.clone();
    let watch = move |line: &str| {
        *count.lock() += usize::from(line.contains("thread/unsubscribe"));
        false
    };
    let transport = proxy(&sandbox, Arc::new(watch));
    let world = World::with(sandbox, |options| options.transport = transport).await;
    let model = world.sandbox.model();
    let stall =
        |timeout| world.surface.generate_text("!wait never", GenerateOptions { timeout, ..within(&world) });
    let at_rest = async |count| soon(|| *released.lock() == count && model.open_responses() == 0).await;

    world.surface.generate_text("a", within(&world)).await.unwrap();
    at_rest(1).await;
    tokio::select! {
        ended = stall(Duration::MAX) => panic!("{ended:?}"),
        () = soon(|| model.open_responses() == 1) => {}
    }
    at_rest(2).await;
    for (count, millis) in [(3, 1), (4, 1000)] {
        assert!(matches!(stall(Duration::from_millis(millis)).await, Err(Error::TimedOut(_))));
        at_rest(count).await;
    }

    let close = async {
        soon(|| model.open_responses() == 1).await;
        world.surface.close().await;
    };
    assert_eq!(tokio::join!(stall(Duration::MAX), close).0, Err(Error::Closed));
    at_rest(5).await;
}
