//! Turns that have no prompt, and what outlasts a turn.

use serde_json::json;
use tiller_surface::*;
use tiller_testkit::AppServer;

use crate::support::*;

#[tokio::test]
async fn only_a_turn_that_was_cut_short_can_be_continued() {
    for cut in ["interrupt", "restart", "kill"] {
        let mut world = World::new().await;
        let mut conversation = world.create().await;
        begin_reply(&conversation).await;
        assert_eq!(conversation.continue_interrupted_turn().await, Err(Error::Busy));
        match cut {
            "kill" => world.kill_codex().await,
            _ => finish(&conversation, conversation.interrupt()).await,
        }
        if cut != "interrupt" {
            conversation = world.reopen(&conversation).await;
        }
        assert!(conversation.transcript().head().can_continue, "{cut}");
        world.sandbox.model().script("!begin half a", "!say the rest");
        world.sandbox.model().set_fallback("!say the rest");
        finish(&conversation, conversation.continue_interrupted_turn()).await;
        let ended = if cut == "kill" { "Unfinished" } else { "Interrupted" };
        ends_with(&conversation, &[ended, "the rest", "Completed"]).await;
        assert!(matches!(conversation.continue_interrupted_turn().await, Err(Error::Invalid(_))));
    }
}

#[tokio::test]
async fn a_prompt_waits_for_a_compaction_and_the_meter_shows_the_last_request() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "a").await;
    run(&conversation, "b").await;
    let context = conversation.transcript().head().context.unwrap();
    assert!(context.used == 9_500 && context.size > Some(context.used));

    assert_eq!(conversation.send_message("/compact").await, Ok(Accepted::Command));
    conversation.send_message("c").await.unwrap();
    let end = ["Compaction(Done)", "Completed", "> c", "echo: c", "Completed"];
    ends_with(&conversation, &end).await;
    ends_with(&world.reopen(&conversation).await, &end).await;
}

#[tokio::test]
async fn each_review_shows_its_findings_once_and_is_one_turn() {
    let mut world = World::new().await;
    world.sandbox.git(&["commit", "--allow-empty", "-m", "First"]);
    let sha = world.sandbox.git(&["rev-parse", "HEAD"]).trim().to_owned();
    world.sandbox.model().set_fallback("!say All is well.");
    for (target, named) in [
        (ReviewTarget::UncommittedChanges, "current changes"),
        (ReviewTarget::BaseBranch { branch: "main".into() }, "main"),
        (ReviewTarget::Commit { sha, title: Some("First".into()) }, "First"),
        (ReviewTarget::Custom { instructions: "the names".into() }, "the names"),
    ] {
        let conversation = world.create().await;
        finish(&conversation, conversation.start_review(target)).await;
        let live = lines(&conversation);
        assert!(live[0].starts_with("Review(") && live[0].contains(named), "{live:?}");
        assert_eq!(live[1..], ["All is well.", "Completed"]);
        assert_eq!(conversation.transcript().head().activity, Activity::Idle);

        let conversation = world.reopen(&conversation).await;
        assert_eq!(lines(&conversation), live);
        assert_eq!(conversation.count_later_turns(&turn_ids(&conversation)[0]).await, Ok(0));
        world.summary(&conversation, |summary| !summary.title.is_empty()).await;
    }
}

#[tokio::test]
async fn a_review_can_be_interrupted() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "a").await;
    conversation.send_message("/review !wait never").await.unwrap();
    finish(&conversation, conversation.interrupt()).await;
    run(&conversation, "b").await;
    ends_with(&conversation, &["Interrupted", "> b", "echo: b", "Completed"]).await;
    assert_eq!(turn_ids(&conversation).len(), 3);
    let live = lines(&conversation);
    assert_eq!(lines(&world.reopen(&conversation).await), live);
}

#[tokio::test]
async fn a_goal_runs_until_its_budget_is_spent_and_can_be_cleared() {
    let mut world = World::new().await;
    world.sandbox.model().set_fallback("!say on it");
    let conversation = world.create().await;
    assert!(conversation.set_goal("Dig", Some(0)).await.is_err());
    conversation.set_goal("Dig", Some(15_000)).await.unwrap();
    let is_spent = |goal: &Goal| goal.status == GoalStatus::BudgetLimited;
    until(&conversation.transcript(), |now| {
        now.head.goal.as_ref().is_some_and(is_spent) && now.head.activity == Activity::Idle
    })
    .await;
    assert!(turn_ids(&conversation).len() > 1);

    let conversation = world.reopen(&conversation).await;
    world.summary(&conversation, |summary| summary.title == "Dig").await;
    let goal = conversation.transcript().head().goal.unwrap();
    assert!(goal.token_budget == Some(15_000) && goal.tokens_used >= 15_000);
    conversation.send_message("/goal clear").await.unwrap();
    assert_eq!(conversation.transcript().head().goal, None);
}

#[tokio::test]
async fn an_active_goal_waits_for_the_user_though_resuming_would_start_it() {
    for crash in [false, true] {
        let mut world = World::new().await;
        world.sandbox.model().set_fallback("!begin half a");
        let conversation = world.create().await;
        conversation.send_message("/goal Dig").await.unwrap();
        ends_with(&conversation, &["Reply Running: half a", "Running"]).await;
        if crash {
            world.kill_codex().await;
        } else {
            finish(&conversation, conversation.interrupt()).await;
        }
        let conversation = world.reopen(&conversation).await;
        assert!(matches!(conversation.prepare().await, Err(Error::Invalid(_))));
        assert!(matches!(conversation.compact().await, Err(Error::Invalid(_))));
        assert!(matches!(
            conversation.delete_turn(&turn_ids(&conversation)[0]).await,
            Err(Error::Invalid(_))
        ));
        assert_eq!(conversation.transcript().head().goal.unwrap().status, GoalStatus::Active);

        let other = AppServer::start(&world.sandbox);
        other.request("thread/resume", json!({ "threadId": conversation.id() }));
        other.notification("turn/started");
        drop(other);
        conversation.continue_interrupted_turn().await.unwrap();
        ends_with(&conversation, &["Reply Running: half a", "Running"]).await;
    }
}

#[tokio::test]
async fn a_background_command_is_listed_until_it_is_stopped() {
    let world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, r#"!call exec_command {"cmd":"sleep 300","yield_time_ms":250}"#).await;
    let command = conversation.transcript().head().background.remove(0);
    assert_eq!(command.line.text, "sleep 300");
    assert_eq!(conversation.forget().await, Err(Error::Busy));

    // Its end belongs in its own turn, above whatever has happened since.
    finish(&conversation, conversation.compact()).await;
    conversation.stop_command(&command.entry_id).await.unwrap();
    until(&conversation.transcript(), |now| now.head.background.is_empty()).await;
    assert_eq!(
        lines(&conversation)[1..],
        ["Command Failed", "done", "Completed", "Compaction(Done)", "Completed"]
    );
    assert!(matches!(conversation.stop_command(&command.entry_id).await, Err(Error::Invalid(_))));
}

#[tokio::test]
async fn a_new_goal_inherits_nothing_from_a_spent_one() {
    let world = World::new().await;
    world.sandbox.model().set_fallback("!say on it");
    let conversation = world.create().await;
    for (objective, budget) in [("Dig", Some(1)), ("Fill", None)] {
        conversation.set_goal(objective, budget).await.unwrap();
        let status = if budget.is_some() { GoalStatus::BudgetLimited } else { GoalStatus::Active };
        let is_set = |goal: &Goal| goal.objective == objective && goal.status == status;
        let now = until(&conversation.transcript(), |now| {
            now.head.goal.as_ref().is_some_and(is_set)
                && (now.head.activity == Activity::Idle) == budget.is_some()
        })
        .await;
        let goal = now.head.goal.unwrap();
        assert!(goal.token_budget == budget && (budget.is_some() || goal.tokens_used == 0), "{goal:?}");
        world.sandbox.model().set_fallback("!wait never");
    }
}

#[tokio::test]
async fn a_steer_that_a_review_refuses_keeps_its_text() {
    let world = World::new().await;
    let conversation = world.create().await;
    conversation.send_message("/review !wait gate").await.unwrap();
    assert!(conversation.steer_message("left").await.is_err());
    assert!(lines(&conversation).contains(&"Unconfirmed: left".to_owned()));
    assert_eq!(conversation.send_message("next").await, Ok(Accepted::Queued));
    world.sandbox.model().release("gate");
    until(&conversation.transcript(), |_| lines(&conversation).contains(&"echo: next".to_owned())).await;
    assert!(lines(&conversation).contains(&"> next".to_owned()));
}

#[tokio::test]
async fn a_review_that_cannot_begin_leaves_the_conversation_ready() {
    let world = World::new().await;
    let conversation = world.create().await;
    conversation.start_review(ReviewTarget::BaseBranch { branch: " ".into() }).await.unwrap_err();
    run(&conversation, "a").await;
    std::fs::remove_dir_all(world.sandbox.project().join(".git")).unwrap();
    conversation.start_review(ReviewTarget::BaseBranch { branch: "none".into() }).await.ok();
    conversation.send_message("b").await.unwrap();
    ends_with(&conversation, &["> b", "echo: b", "Completed"]).await;
}
