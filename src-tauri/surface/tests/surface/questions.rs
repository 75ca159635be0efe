//! Questions from the agent, and confirmations and forms from MCP servers.

use tiller_surface::*;
use tiller_testkit::Sandbox;

use crate::support::*;

const BLOCKING: &str = r#"!call request_user_input {"questions":[{"id":"way","header":"Way","question":"Which way?","options":[{"label":"Left","description":"Uphill"},{"label":"Right","description":"Down"}]}]}"#;
const PASSING: &str =
    r#"!call request_user_input_async {"questions":[{"title":"Which way?","options":["Left","Right"]}]}"#;
const MCP_SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/surface/mcp_server.mjs");

async fn question(conversation: &Conversation) -> Question {
    until(&conversation.transcript(), |now| !now.head.questions.is_empty()).await.head.questions.remove(0)
}

fn answer(question: &Question, answer: Answer) -> Option<Answers> {
    Some([(question.fields[0].id.clone(), answer)].into())
}

#[tokio::test]
async fn a_blocking_question_holds_the_turn_until_it_is_answered_or_withdrawn() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    conversation.send_message(BLOCKING).await.unwrap();
    let asked = question(&conversation).await;
    assert!(asked.blocking && asked.fields[0].label == "Which way?");
    assert_eq!(conversation.transcript().head().activity, Activity::Waiting);
    assert!(conversation.answer_question(&asked.id, Some(Answers::new())).await.is_err());
    let back = answer(&asked, Answer::Text("Backwards".into()));
    finish(&conversation, conversation.answer_question(&asked.id, back)).await;
    assert!(world.last_request()["input"].to_string().contains("Backwards"));
    assert_eq!(world.surface.status().head().warnings, [], "the feature that Tiller turns on is no news");

    let conversation = world.reopen(&conversation).await;
    conversation.send_message(BLOCKING).await.unwrap();
    let asked = question(&conversation).await;
    finish(&conversation, conversation.interrupt()).await;
    assert!(conversation.answer_question(asked.id, None).await.is_err());
}

#[tokio::test]
async fn a_passing_question_is_answered_with_a_prompt_or_lapses() {
    let model = Some("gpt-6.3-astra".to_owned());
    let world = World::with(Sandbox::new(), |options| options.policy.defaults.model = model).await;
    let conversation = world.create().await;
    run(&conversation, PASSING).await;
    let asked = question(&conversation).await;
    assert!(!asked.blocking && conversation.transcript().head().activity == Activity::Idle);
    let left = answer(&asked, Answer::Text("Left".into()));
    finish(&conversation, conversation.answer_question(&asked.id, left.clone())).await;
    assert!(lines(&conversation).contains(&"> Which way?\nLeft".to_owned()));

    run(&conversation, PASSING).await;
    let asked = question(&conversation).await;
    run(&conversation, "never mind").await;
    assert_eq!(conversation.transcript().head().questions, []);
    assert!(conversation.answer_question(asked.id, None).await.is_err());
}

#[tokio::test]
async fn an_mcp_tool_is_confirmed_and_its_form_filled_in_also_after_a_restart() {
    let server = McpServer::stdio("forms", "node", vec![MCP_SERVER.to_owned()]);
    let server = McpServer { approval: Some(ToolApproval::Prompt), required: true, ..server };
    let mut world = World::with(Sandbox::new(), |options| options.mcp_servers = vec![server]).await;
    let mut conversation = world.create().await;
    for (choice, age, result) in [
        (Choice::Approve, Some(7.0), r#""age":7}"#),
        (Choice::Approve, None, "decline"),
        (Choice::Deny, None, "rejected"),
    ] {
        conversation.send_message(r#"!call mcp__forms.ask {"why":"fun"}"#).await.unwrap();
        let mut now = until(&conversation.transcript(), |now| !now.head.approvals.is_empty()).await;
        let Approval { id, subject, .. } = now.head.approvals.remove(0);
        let Subject::Tool { name, arguments } = subject else { panic!("{subject:?}") };
        assert!(name == "forms.ask" && arguments.contains("fun"), "{name} {arguments}");
        conversation.resolve_approval(id, choice.clone()).await.unwrap();
        if choice == Choice::Approve {
            let form = question(&conversation).await;
            assert_eq!((form.server.as_deref(), form.fields.len()), (Some("forms"), 2));
            assert!(
                conversation.answer_question(&form.id, answer(&form, Answer::Number(-1.0))).await.is_err()
            );
            let answers = age.and_then(|age| answer(&form, Answer::Number(age)));
            conversation.answer_question(&form.id, answers).await.unwrap();
        }
        ends_with(&conversation, &["done", "Completed"]).await;
        let call = tool_calls(&conversation).pop().unwrap();
        assert!(call.result.text.contains(result), "{call:?}");
        conversation = world.reopen(&conversation).await;
    }
}

#[tokio::test]
async fn configured_mcp_servers_are_listed_with_their_tools() {
    let sandbox = Sandbox::new();
    sandbox.configure(&format!("mcp_servers.forms = {{ command = 'node', args = ['{MCP_SERVER}'] }}"));
    let world = World::within(sandbox).await;
    let server = world.surface.list_mcp_servers().await.unwrap().remove(0);
    assert!(server.name == "forms" && server.connected && server.tools == ["ask"], "{server:?}");
}
