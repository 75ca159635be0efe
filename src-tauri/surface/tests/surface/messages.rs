//! What a message can carry, and the ways in which it can reach a running turn.

use std::fs;

use tiller_surface::*;

use crate::support::*;

#[tokio::test]
async fn attachments_reach_the_model_and_last_through_a_restart_and_an_edit() {
    let mut world = World::new().await;
    let skill = world.write(".agents/skills/tidy/SKILL.md", SKILL);
    let image = world.write(
        "dot.gif",
        b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
    );
    let file = world.write("a <note>.txt", "never read");
    let attachments = vec![
        Attachment::Image { path: image },
        Attachment::File { path: file.clone() },
        Attachment::Skill { name: "tidy".into(), path: skill },
    ];
    let message = Message { text: "  /odd <b>&amp; \\n\t“é”\r\n".into(), attachments };
    let conversation = world.create().await;
    run(&conversation, message.clone()).await;

    let request = world.last_request();
    let parts = request["input"].as_array().unwrap().iter().filter_map(|item| item["content"].as_array());
    assert!(parts.flatten().any(|part| part["text"] == message.text));
    for wanted in ["input_image", "note>.txt", "Sweep the floor."] {
        assert!(request["input"].to_string().contains(wanted), "{wanted}");
    }

    let conversation = world.reopen(&conversation).await;
    let turn = &turn_ids(&conversation)[0];
    assert_eq!(conversation.read_turn_prompt(turn).await, Ok(message.clone()));
    finish(&conversation, conversation.edit_turn(turn, "new")).await;
    let turn = &turn_ids(&conversation)[0];
    assert_eq!(
        conversation.read_turn_prompt(turn).await,
        Ok(Message { text: "new".into(), ..message.clone() })
    );

    fs::remove_file(file).unwrap();
    assert!(matches!(conversation.send_message(message).await, Err(Error::Invalid(_))));
    assert!(matches!(conversation.retry_turn(turn).await, Err(Error::Invalid(_))));
}

#[tokio::test]
async fn a_steer_in_mid_sentence_keeps_the_words_before_it_and_is_in_the_prompt_history() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    let turn_id = conversation.transcript().head().active_turn.unwrap();
    assert_eq!(conversation.steer_message("left").await, Ok(Accepted::Started { turn_id }));
    let all = ["> !begin half a", "Reply Unfinished: half a", "> left", "echo: left", "Completed"];
    ends_with(&conversation, &all).await;

    let conversation = world.reopen(&conversation).await;
    ends_with(&conversation, &all).await;
    finish(&conversation, conversation.steer_message("when idle")).await;
    assert_eq!(conversation.read_prompt_history().await.unwrap(), ["when idle", "left", "!begin half a"]);
}

#[tokio::test]
async fn a_steer_that_an_interrupt_loses_keeps_its_text() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    conversation.send_message("!escalate true").await.unwrap();
    until(&conversation.transcript(), |now| !now.head.approvals.is_empty()).await;
    conversation.steer_message("left").await.unwrap();
    finish(&conversation, conversation.interrupt()).await;
    ends_with(&conversation, &["Interrupted", "Unconfirmed: left"]).await;
    ends_with(&world.reopen(&conversation).await, &["Interrupted", "Unconfirmed: left"]).await;
}

#[tokio::test]
async fn queued_prompts_can_be_read_changed_reordered_and_steered_with() {
    let world = World::new().await;
    let conversation = world.create().await;
    begin_reply(&conversation).await;
    let long = "long ".repeat(200);
    for prompt in [long.as_str(), "b", "c"] {
        conversation.send_message(prompt).await.unwrap();
    }
    let ids: Vec<_> = conversation.transcript().head().queue.into_iter().map(|prompt| prompt.id).collect();
    assert_eq!(conversation.read_queued_prompt(&ids[0]).await.unwrap().text, long);
    conversation.update_queued_prompt(&ids[0], "a").await.unwrap();
    assert_eq!(conversation.read_queued_prompt(&ids[0]).await.unwrap().text, "a");
    assert!(conversation.update_queued_prompt(&ids[0], " ").await.is_err());
    assert!(conversation.reorder_queue(ids[..1].to_vec()).await.is_err());
    conversation.reorder_queue(ids.iter().rev().cloned().collect()).await.unwrap();
    assert_eq!(conversation.transcript().head().queue[0].text.text, "c");

    conversation.steer_queued_prompt(&ids[1], None).await.unwrap();
    let end = ["> b", "echo: b", "Completed", "> c", "echo: c", "Completed", "> a", "echo: a", "Completed"];
    ends_with(&conversation, &end).await;
    assert_eq!(turn_ids(&conversation).len(), 3);
    world.surface.close().await;
    assert_eq!(world.storage.prompts().unwrap(), []);
}

#[tokio::test]
async fn an_absent_tier_is_kept_and_the_standard_one_clears_it() {
    let world = World::new().await;
    let conversation = world.create().await;
    let fast = Tier::Named("priority".into());
    for (tier, sent) in
        [(Some(fast), Some("priority")), (None, Some("priority")), (Some(Tier::Standard), None)]
    {
        let settings = Settings { tier, effort: Some("low".into()), ..Default::default() };
        finish(&conversation, conversation.send_message_with("hi", settings)).await;
        assert_eq!(world.last_request()["service_tier"].as_str(), sent);
    }
    assert_eq!(conversation.transcript().head().settings.tier, Some(Tier::Standard));
}

#[tokio::test]
async fn plan_mode_gives_a_plan_and_lasts_until_it_is_left() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    let proposal = r"!say <proposed_plan>\nDig.\n</proposed_plan>";
    let has_plan = |lines: Vec<String>| lines.iter().any(|line| line.starts_with("Plan Done: Dig."));
    run(&conversation, format!("/plan {proposal}")).await;
    assert!(has_plan(lines(&conversation)), "{:?}", lines(&conversation));

    let conversation = world.reopen(&conversation).await;
    assert!(has_plan(lines(&conversation)));
    conversation.prepare().await.unwrap();
    assert_eq!(conversation.transcript().head().settings.mode, Some(Mode::Plan));
    let before = lines(&conversation).len();
    let act = Settings { mode: Some(Mode::Act), ..Default::default() };
    finish(&conversation, conversation.send_message_with(proposal, act)).await;
    assert!(!has_plan(lines(&conversation).split_off(before)));
}

#[tokio::test]
async fn only_known_slash_commands_are_carried_out() {
    let world = World::new().await;
    let conversation = world.create().await;
    for text in ["/usr/bin is a folder", "/compact this", "/planet"] {
        run(&conversation, text).await;
        ends_with(&conversation, &[&format!("echo: {text}"), "Completed"]).await;
    }
    assert!(matches!(conversation.send_message("/goal").await, Err(Error::Invalid(_))));
    assert_eq!(conversation.send_message("/plan").await, Ok(Accepted::Command));
    assert_eq!(conversation.transcript().head().settings.mode, Some(Mode::Plan));
    run(&conversation, "/review the names").await;
    assert!(lines(&conversation).contains(&r#"Review("the names")"#.to_owned()));
}
