//! What an application adds: tools, configuration and MCP servers.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde_json::json;
use tiller_surface::*;
use tiller_testkit::Sandbox;

use crate::support::*;

const DOT: &str = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=";

struct Probe;

impl Extension for Probe {
    fn tools(&self) -> Vec<DynamicTool> {
        let handler = async |call: ToolInvocation| match call.arguments["do"].as_str() {
            Some("fail") => Err("it broke".into()),
            Some("panic") => panic!("it blew up"),
            _ => {
                let context = call.context.and_then(|context| context.downcast_ref::<u8>().copied());
                Ok(vec![ToolOutput::Text(format!("{context:?}")), ToolOutput::Image(DOT.into())])
            }
        };
        vec![DynamicTool::new("probe", "Probes.", json!({ "type": "object" }), handler)]
    }
}

/// Adds its name to the instructions, and sets the verbosity.
struct Verbosity(&'static str);

impl Extension for Verbosity {
    fn configure<'a>(&'a self, occasion: &'a Occasion) -> BoxFuture<'a, Result<Configuration>> {
        let verbosity = if occasion.conversation_id.is_some() { "low" } else { self.0 };
        let config = [("model_verbosity".to_owned(), json!(verbosity))].into();
        let developer_instructions = Some(format!("Be {}.", self.0));
        Box::pin(async { Ok(Configuration { config, developer_instructions, base_instructions: None }) })
    }
}

#[tokio::test]
async fn a_tools_result_or_failure_reaches_the_model_and_the_history() {
    let mut world = World::with(Sandbox::new(), |options| options.extensions.push(Arc::new(Probe))).await;
    let setup = Setup { context: Some(Arc::new(7_u8)), ..Default::default() };
    let new = NewConversation { folder: world.folder(), setup, ..Default::default() };
    let conversation = world.surface.create_conversation(new).await.unwrap();
    run(&conversation, "!call probe {}\n!call probe {\"do\":\"fail\"}\n!call probe {\"do\":\"panic\"}").await;
    let calls = tool_calls(&conversation);
    let expected =
        [(Progress::Done, "Some(7)"), (Progress::Failed, "it broke"), (Progress::Failed, "blew up")];
    assert_eq!(calls.len(), expected.len());
    for (call, (progress, text)) in calls.iter().zip(expected) {
        assert!(call.progress == progress && call.result.text.contains(text), "{call:?}");
        assert!(world.last_request()["input"].to_string().contains(text));
    }

    let conversation = world.reopen(&conversation).await;
    assert_eq!(tool_calls(&conversation), calls);
    let whole = conversation.read_entry(&conversation.transcript().snapshot().rows[1].id).await.unwrap();
    assert_eq!(whole.images(), [Image::Embedded { data: Some(DOT.into()) }]);
    run(&conversation, "!call probe {}").await;
    assert_eq!(tool_calls(&conversation).pop().unwrap().progress, Progress::Done);

    // The thread still offers a tool that the application no longer has.
    world.options.extensions.clear();
    let conversation = world.reopen(&conversation).await;
    run(&conversation, "!call probe {}").await;
    assert_eq!(tool_calls(&conversation).pop().unwrap().progress, Progress::Failed);
}

#[tokio::test]
async fn configuration_merges_in_order_and_is_asked_for_again_at_resume() {
    let extensions: Vec<Arc<dyn Extension>> =
        vec![Arc::new(Verbosity("medium")), Arc::new(Verbosity("high"))];
    let world = World::with(Sandbox::new(), |options| options.extensions = extensions).await;
    let mut new = NewConversation { folder: world.folder(), ..Default::default() };
    new.setup.configuration.developer_instructions = Some("Be kind.".into());
    new.setup.configuration.base_instructions = Some("You dig.".into());
    let conversation = world.surface.create_conversation(new).await.unwrap();
    run(&conversation, "a").await;
    let request = world.last_request();
    assert_eq!(request["text"]["verbosity"], "high");
    for text in [r"Be medium.\n\nBe high.\n\nBe kind.", "You dig."] {
        assert!(request.to_string().contains(text), "{text}");
    }

    world.surface.reconnect().await.unwrap();
    run(&conversation, "b").await;
    assert_eq!(world.last_request()["text"]["verbosity"], "low");
}

#[tokio::test]
async fn clashing_or_malformed_definitions_begin_no_conversation() {
    let mut world = World::new().await;
    let server = |name| McpServer::stdio(name, "true", vec![]);
    for (servers, key) in [
        (vec![server("a"), server("a")], "other"),
        (vec![server("a")], "mcp_servers.a.command"),
        (vec![server("a.b")], "other"),
        (vec![McpServer::http("a", "not an address")], "other"),
    ] {
        let mut new = NewConversation { folder: world.folder(), ..Default::default() };
        new.setup.mcp_servers = Some(servers);
        new.setup.configuration.config.insert(key.into(), json!("true"));
        assert!(matches!(world.surface.create_conversation(new).await, Err(Error::Invalid(_))));
    }
    world.options.extensions = vec![Arc::new(Probe), Arc::new(Probe)];
    world.restart().await;
    assert!(matches!(world.surface.selected_or_new().await, Err(Error::Invalid(_))));
    assert!(world.surface.conversations().snapshot().rows.is_empty());
}
