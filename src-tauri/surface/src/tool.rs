//! Tools that the application runs for the agent.

use std::{any::Any, collections::HashSet, sync::Arc};

use futures_util::future::BoxFuture;
use serde_json::{Value, json};
use tiller_wire::{ToolCall, ToolContent, ToolResponse, ToolSpec};

use crate::{Error, HookError, Options, Result};

type Handler = dyn Fn(ToolInvocation) -> BoxFuture<'static, Result<Vec<ToolOutput>, HookError>> + Send + Sync;

/// A tool that the application runs. Offer it through an [`crate::Extension`].
#[derive(Clone)]
pub struct DynamicTool {
    name: String,
    description: String,
    input_schema: Value,
    handler: Arc<Handler>,
}

/// One call of a [`DynamicTool`].
pub struct ToolInvocation {
    /// The conversation that calls.
    pub conversation_id: String,
    /// Its turn.
    pub turn_id: String,
    /// What the model gave. Nothing has checked it against the schema.
    pub arguments: Value,
    /// The conversation's [`crate::Setup::context`].
    pub context: Option<Arc<dyn Any + Send + Sync>>,
}

/// A part of a [`DynamicTool`]'s result.
#[derive(Debug, Clone)]
pub enum ToolOutput {
    /// Text.
    Text(String),
    /// A picture, as a `data:` URL.
    Image(String),
}

impl DynamicTool {
    /// A tool whose arguments `input_schema` describes, in JSON Schema. If `handler` fails or
    /// panics, the model is told that the call failed, and why.
    pub fn new<F>(
        name: impl Into<String>,
        description: impl Into<String>,
        input_schema: Value,
        handler: impl Fn(ToolInvocation) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Vec<ToolOutput>, HookError>> + Send + 'static,
    {
        let handler: Arc<Handler> = Arc::new(move |invocation| Box::pin(handler(invocation)));
        Self { name: name.into(), description: description.into(), input_schema, handler }
    }
}

pub(crate) fn specs(options: &Options) -> Result<Vec<ToolSpec>> {
    let mut names = HashSet::new();
    let spec = |DynamicTool { name, description, input_schema, .. }| match names.insert(name.clone()) {
        true => Ok(ToolSpec::Function { name, description, input_schema }),
        false => Err(Error::Invalid(format!("Two tools are named {name}."))),
    };
    tools(options).map(spec).collect()
}

/// The answer to a call: its result, or the text of the error for a tool that there is not.
pub(crate) async fn run(
    options: &Options,
    call: ToolCall,
    context: Option<Arc<dyn Any + Send + Sync>>,
) -> Result<Value, String> {
    let tool = tools(options).find(|tool| call.namespace.is_none() && tool.name == call.tool);
    let tool = tool.ok_or_else(|| format!("this client has no tool named {}", call.tool))?;
    let invocation = ToolInvocation {
        conversation_id: call.thread_id,
        turn_id: call.turn_id,
        arguments: call.arguments,
        context,
    };
    // On a task of its own, which contains a panic.
    let result =
        tokio::spawn(async move { (tool.handler)(invocation).await }).await.unwrap_or_else(|e| Err(e.into()));
    let success = result.is_ok();
    let outputs = result.unwrap_or_else(|error| vec![ToolOutput::Text(error.to_string())]);
    let content = outputs.into_iter().map(|output| match output {
        ToolOutput::Text(text) => ToolContent::InputText { text },
        ToolOutput::Image(image_url) => ToolContent::InputImage { image_url },
    });
    Ok(json!(ToolResponse { success, content_items: content.collect() }))
}

fn tools(options: &Options) -> impl Iterator<Item = DynamicTool> {
    options.extensions.iter().flat_map(|extension| extension.tools())
}
