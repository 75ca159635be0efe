use std::fs;

use tiller_surface::*;
use tiller_testkit::Sandbox;

use crate::support::*;

fn access(conversation: &Conversation) -> Option<Access> {
    conversation.transcript().head().settings.access
}

async fn can_write(world: &World, conversation: &Conversation, path: &str) -> bool {
    run(conversation, &format!("!run touch {path}")).await;
    fs::remove_file(world.sandbox.project().join(path)).is_ok()
}

#[tokio::test]
async fn a_model_and_an_effort_reach_the_provider_and_last() {
    let mut world = World::new().await;
    let model = world.surface.status().head().models.into_iter().find(|model| model.is_default).unwrap();
    let effort = model.efforts.iter().find(|effort| effort.id != model.default_effort).unwrap();
    let chosen = Settings { model: Some(model.id), effort: Some(effort.id.clone()), ..Settings::default() };
    let runs_as_chosen = async |world: &World, conversation: &Conversation| {
        run(conversation, "hello").await;
        let request = world.sandbox.model().requests().pop().unwrap();
        request["model"].as_str() == chosen.model.as_deref() && request["reasoning"]["effort"] == effort.id
    };
    let conversation = world.create().await;
    assert!(!runs_as_chosen(&world, &conversation).await);
    conversation.update_settings(chosen.clone()).await.unwrap();
    assert!(runs_as_chosen(&world, &conversation).await);

    let conversation = world.reopen(&conversation).await;
    until(&conversation.transcript(), |now| now.head.settings == chosen).await;
    assert!(runs_as_chosen(&world, &conversation).await);
}

#[tokio::test]
async fn narrowed_access_lasts_even_if_no_turn_has_used_it() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "hello").await;
    conversation
        .update_settings(Settings { access: Some(Access::ReadOnly), ..Default::default() })
        .await
        .unwrap();
    let conversation = world.reopen(&conversation).await;
    assert!(!can_write(&world, &conversation, "inside").await);
}

#[tokio::test]
async fn access_is_the_workspace_until_changed_and_the_configuration_stays() {
    let mut world = World::new().await;
    let config = world.sandbox.codex_home().join("config.toml");
    let before = fs::read_to_string(&config).unwrap();
    assert_eq!(world.surface.default_settings(world.folder()).await.unwrap().access, Some(Access::Workspace));
    let mut conversation = world.create().await;

    for (level, inside, outside) in
        [(Access::Workspace, true, false), (Access::Full, true, true), (Access::ReadOnly, false, false)]
    {
        if level != Access::Workspace {
            conversation
                .update_settings(Settings { access: Some(level), ..Default::default() })
                .await
                .unwrap();
        }
        assert_eq!(can_write(&world, &conversation, "../outside").await, outside, "{level:?}");
        assert_eq!(access(&conversation), Some(level));

        conversation = world.reopen(&conversation).await;
        assert_eq!(can_write(&world, &conversation, "inside").await, inside, "{level:?}");
        assert_eq!(access(&conversation), Some(level));
    }
    assert_eq!(fs::read_to_string(&config).unwrap(), before);
}

#[tokio::test]
async fn the_users_configuration_is_never_widened() {
    for config in
        ["sandbox_mode = 'read-only'", "default_permissions = ':read-only'", "approval_policy = 'never'"]
    {
        let sandbox = Sandbox::new();
        sandbox.configure(config);
        let world = World::within(sandbox).await;
        let conversation = world.create().await;
        let expected = Some(if config.contains("read-only") { Access::ReadOnly } else { Access::Custom });
        assert_eq!(world.surface.default_settings(world.folder()).await.unwrap().access, expected);
        assert_eq!(access(&conversation), expected, "{config}");
        assert!(!can_write(&world, &conversation, "inside").await, "{config}");
    }
}

#[tokio::test]
async fn access_is_unknown_again_once_the_thread_is_let_go() {
    let world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "hello").await;
    let access = || conversation.transcript().head().settings.access;
    assert_eq!(access(), Some(Access::Workspace));
    conversation.forget().await.unwrap();
    assert_eq!(access(), None);
    conversation.prepare().await.unwrap();
    assert_eq!(access(), Some(Access::Workspace));
}
