use std::fs;

use tiller_surface::*;
use tiller_testkit::{AppServer, LONG_CONVERSATION, Sandbox};

use crate::support::*;

#[tokio::test]
async fn every_page_of_conversations_is_listed_newest_first() {
    let sandbox = Sandbox::new();
    sandbox.generate_history(120, 1);
    let world = World::within(sandbox).await;
    assert!(world.surface.conversations().snapshot().rows.len() >= 100, "connecting reads the first page");

    let list = until(&world.surface.conversations(), |list| list.head == Listing::Complete).await;
    let titles: Vec<_> = list.rows.iter().map(|row| row.title.split(':').next().unwrap()).collect();
    assert_eq!(titles[0], LONG_CONVERSATION);
    assert_eq!(titles[1..], (1..120).map(|n| format!("Topic {n}")).collect::<Vec<_>>());
}

#[tokio::test]
async fn a_refresh_finds_a_conversation_of_another_client_provider_and_folder() {
    let world = World::new().await;
    let config = world.sandbox.codex_home().join("config.toml");
    fs::write(&config, fs::read_to_string(&config).unwrap().replace("scripted", "other")).unwrap();
    let id = converse(&AppServer::start(&world.sandbox), &world.sandbox.user_home(), "from elsewhere");
    world.sandbox.configure("");
    assert_eq!(world.surface.conversations().snapshot().rows, []);

    world.surface.refresh_conversations().await.unwrap();
    let row = world.surface.conversations().snapshot().rows.remove(0);
    assert_eq!((&row.id, row.title.as_str()), (&id, "from elsewhere"));
    assert_eq!(row.folder, world.sandbox.user_home().display().to_string());
    let conversation = world.surface.conversation(id);
    conversation.load().await.unwrap();
    assert_eq!(lines(&conversation), ["> from elsewhere", "echo: from elsewhere", "Completed"]);
}

#[tokio::test]
async fn connecting_reads_the_models_and_access_levels() {
    let world = World::new().await;
    let status = world.surface.status().head();
    assert_eq!(status.models.iter().filter(|model| model.is_default).count(), 1);
    for model in &status.models {
        assert!(model.efforts.iter().any(|effort| effort.id == model.default_effort), "{model:?}");
    }
    assert_eq!(status.access_levels, [Access::ReadOnly, Access::Workspace, Access::AutoReview, Access::Full]);
}

#[tokio::test]
async fn a_finished_turn_is_unread_until_it_is_marked() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "one").await;
    world.summary(&conversation, |row| row.unread).await;
    conversation.mark_read().await.unwrap();
    world.summary(&conversation, |row| !row.unread).await;

    run(&conversation, "two").await;
    world.summary(&conversation, |row| row.unread).await;
    let conversation = world.reopen(&conversation).await;
    world.summary(&conversation, |row| row.unread).await;
    conversation.mark_read().await.unwrap();
    world.restart().await;
    world.summary(&conversation, |row| !row.unread).await;
}
