//! Reads that change nothing, and the adapters for history that was read some other way.

use serde_json::json;
use tiller_surface::*;
use tiller_testkit::AppServer;

use crate::support::*;

#[tokio::test]
async fn conversations_are_filtered_and_summarised_without_touching_the_list() {
    let world = World::new().await;
    let other = AppServer::start(&world.sandbox);
    let apples = converse(&other, &world.sandbox.project(), "apples");
    converse(&other, &world.sandbox.user_home(), "pears");
    let titles = async |filter| -> Vec<_> {
        world.surface.list_conversations(filter).await.unwrap().into_iter().map(|row| row.title).collect()
    };
    assert_eq!(titles(Filter::default()).await.len(), 2);
    assert_eq!(titles(Filter { limit: Some(1), ..Default::default() }).await.len(), 1);
    assert_eq!(titles(Filter { folder: world.folder(), ..Default::default() }).await, ["apples"]);
    assert_eq!(titles(Filter { search: Some("ear".into()), ..Default::default() }).await, ["pears"]);
    assert_eq!(world.surface.read_conversation_summary(apples).await.unwrap().title, "apples");
    assert!(world.surface.read_conversation_summary("none").await.is_err());
    assert!(world.surface.conversations().snapshot().rows.is_empty());
}

#[tokio::test]
async fn models_skills_and_files_are_listed() {
    let world = World::new().await;
    let models = world.surface.list_models(false).await.unwrap();
    assert_eq!(models, world.surface.status().head().models);
    assert!(world.surface.list_models(true).await.unwrap().len() > models.len());

    let path = world.write(".agents/skills/tidy/SKILL.md", SKILL);
    for enabled in [false, true] {
        world.surface.set_skill_enabled(&path, enabled).await.unwrap();
        let skills = world.surface.list_skills(world.folder()).await.unwrap();
        assert!(skills.iter().any(|skill| skill.path == path && skill.enabled == enabled), "{skills:?}");
    }

    world.write("src/harbour.rs", "");
    assert_eq!(
        world.surface.search_files(world.folder().unwrap(), "hrbr").await.unwrap(),
        ["src/harbour.rs"]
    );
}

#[tokio::test]
async fn the_adapters_read_codexs_json_as_a_conversation_does() {
    let world = World::new().await;
    let other = AppServer::start(&world.sandbox);
    let id = converse(&other, &world.sandbox.project(), "!run echo hi");
    let thread =
        other.request("thread/read", json!({ "threadId": id, "includeTurns": true }))["thread"].take();
    let entries = world.surface.conversation(id).read_history().await.unwrap();
    assert_eq!(history::thread_to_entries(&thread).unwrap(), entries);

    let turn = &thread["turns"][0];
    assert_eq!(history::turn_to_entries(turn).unwrap(), entries);
    assert_eq!(history::item_to_entry(turn["id"].as_str().unwrap(), &turn["items"][0]).unwrap(), entries[0]);
    assert_eq!(history::item_to_tool(&turn["items"][0]), Ok(None));
    assert!(
        matches!(history::item_to_tool(&turn["items"][1]), Ok(Some(Body::Command(_, out))) if out.text == "hi\n")
    );
    let viewed = json!({ "type": "imageView", "id": "1", "path": "/a.png" });
    assert_eq!(history::item_to_media(&viewed), Ok(vec![Image::File { path: "/a.png".into() }]));
    assert!(matches!(history::turn_to_entries(&json!(7)), Err(Error::Unreadable(_))));
}
