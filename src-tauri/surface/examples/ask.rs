//! Asks Codex one question, and prints the reply as it streams.
//!
//! `cargo run -p tiller-surface --example ask -- "What does this project do?"`

use std::{
    env,
    error::Error,
    io::{self, Write},
};

use futures_util::StreamExt;
use tiller_surface::{Access, ApprovalMode, Connection, EventKind, Options, Surface, TurnStatus};

type Outcome = Result<(), Box<dyn Error>>;

#[tokio::main]
async fn main() -> Outcome {
    let question = env::args().nth(1).ok_or("Give a question.")?;
    run(Options::default(), &question, &mut io::stdout()).await
}

pub(crate) async fn run(mut options: Options, question: &str, out: &mut impl Write) -> Outcome {
    // Nobody is there to approve anything.
    options.policy.defaults.access = Some(Access::ReadOnly);
    options.policy.defaults.approval = Some(ApprovalMode::Never);
    let surface = Surface::new(options);
    let outcome = ask(&surface, question, out).await;
    surface.close().await;
    outcome
}

async fn ask(surface: &Surface, question: &str, out: &mut impl Write) -> Outcome {
    surface.connect().await?;
    let conversation = surface.selected_or_new().await?;
    let mut events = surface.events();
    conversation.send_message(question).await?;
    while let Some(event) = events.next().await {
        match event.kind {
            EventKind::StatusChanged(Connection::Failed { problem }) => return Err(problem.message.into()),
            // Sub-agents have events too.
            _ if event.conversation_id.as_deref() != Some(conversation.id()) => {}
            EventKind::MessageDelta { text, .. } => {
                write!(out, "{text}")?;
                out.flush()?;
            }
            EventKind::QuestionAsked { question_id } => {
                conversation.answer_question(question_id, None).await?
            }
            EventKind::TurnError { error, will_retry: false, .. } => return Err(error.message.into()),
            EventKind::TurnCompleted { status: TurnStatus::Completed, .. } => return Ok(writeln!(out)?),
            EventKind::TurnCompleted { .. } => break,
            _ => {}
        }
    }
    Err("The turn was cut short.".into())
}
