//! A backend module that gives the agent a tool, and keeps the notes that it takes.
//!
//! `cargo run -p tiller-surface --example notes -- "Note three facts about this project."`

use std::{env, error::Error, sync::Arc};

use futures_util::StreamExt;
use parking_lot::Mutex;
use serde_json::json;
use tiller_surface::{
    Access, ApprovalMode, Backend, Connection, DynamicTool, EventKind, Extension, Options, Surface,
    ToolInvocation, ToolOutput,
};

#[derive(Clone, Default)]
struct Notes(Arc<Mutex<Vec<String>>>);

impl Extension for Notes {
    fn tools(&self) -> Vec<DynamicTool> {
        let notes = self.clone();
        let schema =
            json!({ "type": "object", "properties": { "text": { "type": "string" } }, "required": ["text"] });
        let take_note = move |call: ToolInvocation| {
            let notes = notes.clone();
            async move {
                let text = call.arguments["text"].as_str().ok_or("`text` must be a string")?;
                notes.0.lock().push(text.to_owned());
                Ok(vec![ToolOutput::Text("Noted.".to_owned())])
            }
        };
        vec![DynamicTool::new("take_note", "Keeps a note for the user.", schema, take_note)]
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let prompt = env::args().nth(1).ok_or("Give a prompt.")?;
    for note in run(Options::default(), &prompt).await? {
        println!("- {note}");
    }
    Ok(())
}

pub(crate) async fn run(mut options: Options, prompt: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let notes = Notes::default();
    options.extensions.push(Arc::new(notes.clone()));
    // Nobody is there to approve anything.
    options.policy.defaults.access = Some(Access::ReadOnly);
    options.policy.defaults.approval = Some(ApprovalMode::Never);
    let backend = Backend::new(Surface::new(options)).with_module("notes", |_| Ok(notes))?;

    let outcome = run_turn(backend.surface(), prompt).await;
    backend.close().await;
    outcome?;
    Ok(backend.module::<Notes>("notes")?.0.lock().clone())
}

async fn run_turn(surface: &Surface, prompt: &str) -> Result<(), Box<dyn Error>> {
    surface.connect().await?;
    let conversation = surface.selected_or_new().await?;
    let mut events = surface.events();
    conversation.send_message(prompt).await?;
    while let Some(event) = events.next().await {
        match event.kind {
            EventKind::StatusChanged(Connection::Failed { problem }) => return Err(problem.message.into()),
            _ if event.conversation_id.as_deref() != Some(conversation.id()) => {}
            EventKind::QuestionAsked { question_id } => {
                conversation.answer_question(question_id, None).await?
            }
            EventKind::TurnError { error, will_retry: false, .. } => return Err(error.message.into()),
            EventKind::TurnCompleted { .. } => break,
            _ => {}
        }
    }
    Ok(())
}
