//! Times the library's operations against the real Codex, on a small and a large history.

use std::time::{Duration, Instant};

use futures_util::StreamExt;
use tiller_surface::{Body, EventKind, Filter, NewConversation, Options, Result, Surface};
use tiller_testkit::{Sandbox, pinned_codex};

const RUNS: usize = 3;
/// Conversations, and the turns of the newest.
const SIZES: [(usize, usize); 2] = [(200, 5), (2_000, 5_000)];
const OPERATIONS: [&str; 5] = ["connect", "list all", "open", "edit to end of turn", "fork"];

#[tokio::main]
async fn main() -> Result<()> {
    for (conversations, turns) in SIZES {
        let sandbox = Sandbox::new();
        let id = sandbox.generate_history(conversations, turns);
        let mut runs = Vec::new();
        for _ in 0..RUNS {
            runs.push(measure(&sandbox, &id).await?);
        }
        println!("\nlibrary: {conversations} conversations, {turns} turns");
        for (index, operation) in OPERATIONS.into_iter().enumerate() {
            let mut times: Vec<_> = runs.iter().map(|run| run[index].as_millis()).collect();
            times.sort_unstable();
            println!("  {operation:<24}{:>9} ms  {times:?}", times[RUNS / 2]);
        }
    }
    Ok(())
}

/// Does each of [`OPERATIONS`] once, on a fresh server.
async fn measure(sandbox: &Sandbox, id: &str) -> Result<[Duration; 5]> {
    let mut options = Options::default();
    (options.discovery.executable, options.discovery.shell) = (Some(pinned_codex()), None);
    options.launch.env =
        sandbox.env().into_iter().map(|(name, value)| (name.into(), Some(value.into()))).collect();
    let surface = Surface::new(options);
    let conversation = surface.conversation(id);
    let edit = async {
        let rows = conversation.transcript().snapshot().rows;
        let last_prompt = rows.iter().rfind(|entry| matches!(entry.body, Body::Prompt(_)));
        let turn = last_prompt.and_then(|entry| entry.turn_id.clone()).expect("a turn to edit");
        let mut events = conversation.events();
        conversation.edit_turn(turn, "Edited").await?;
        while events.next().await.is_some_and(|event| !matches!(event.kind, EventKind::TurnCompleted { .. }))
        {
        }
        Ok(())
    };
    let times = [
        time(surface.connect()).await?,
        time(surface.list_conversations(Filter::default())).await?,
        time(conversation.load()).await?,
        time(edit).await?,
        time(conversation.fork(NewConversation::default())).await?,
    ];
    surface.close().await;
    Ok(times)
}

async fn time<T>(operation: impl Future<Output = Result<T>>) -> Result<Duration> {
    let start = Instant::now();
    operation.await.map(|_| start.elapsed())
}
