use std::path::Path;

use tiller_wire::{self as wire, ItemKind};

use super::{message, readable};
use crate::{conversation::ids, model::*};

/// How much of an output, a diff or a tool's result an entry holds.
pub const PREVIEW_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Preview,
    Whole,
}

impl Detail {
    fn limit(self) -> usize {
        if self == Self::Whole { usize::MAX } else { PREVIEW_BYTES }
    }

    fn image(self, url: String) -> Image {
        self.keep(Image::at(url))
    }

    fn keep(self, image: Image) -> Image {
        match image {
            Image::Embedded { .. } if self == Self::Preview => Image::Embedded { data: None },
            other => other,
        }
    }
}

/// Whether an item has nothing to add to the transcript.
pub fn is_redundant(item: &wire::Item) -> bool {
    item.kind == ItemKind::ExitedReviewMode
}

/// `progress` stands in for the kinds of item that have no status of their own.
pub fn entry(turn_id: &str, item: wire::Item, progress: Progress, detail: Detail) -> Entry {
    let id = match &item.kind {
        ItemKind::UserMessage { client_id: Some(id), .. } if ids::is_own_prompt(id) => id.clone(),
        _ => ids::item(turn_id, &item.id),
    };
    let prose = |kind, text| Body::Prose(Prose { kind, text, progress });
    let body = match item.kind {
        ItemKind::UserMessage { content, .. } => {
            Body::Prompt(prompt(message(content), Delivery::Delivered, detail))
        }
        ItemKind::AgentMessage { text, .. } => prose(ProseKind::Reply, text),
        ItemKind::Plan { text } => prose(ProseKind::Plan, text),
        ItemKind::Reasoning { summary, content } => {
            prose(ProseKind::Reasoning, if summary.is_empty() { content } else { summary }.join("\n\n"))
        }
        ItemKind::CommandExecution { command, cwd, status, aggregated_output, exit_code, duration_ms } => {
            let progress = item_progress(&status);
            let command =
                Command { line: command_line(command), folder: cwd, progress, exit_code, duration_ms };
            Body::Command(command, Excerpt::end(&aggregated_output.unwrap_or_default(), detail.limit()))
        }
        ItemKind::FileChange { changes, status } => {
            let files = changes.into_iter().map(|change| file_edit(change, detail)).collect();
            Body::Edit(FileEdits { files, progress: item_progress(&status) })
        }
        ItemKind::McpToolCall { server, tool, status, arguments, result, error } => {
            let content = result.into_iter().flat_map(|result| result.content).map(mcp_content);
            let error = error.map(|error| wire::ToolContent::InputText { text: error.message });
            tool_call(format!("{server}.{tool}"), &status, &arguments, content.chain(error), detail)
        }
        ItemKind::DynamicToolCall { namespace, tool, status, arguments, content_items } => {
            let name = namespace.into_iter().chain([tool]).collect::<Vec<_>>().join(".");
            tool_call(name, &status, &arguments, content_items.into_iter().flatten(), detail)
        }
        ItemKind::WebSearch { query } => Body::WebSearch(query),
        ItemKind::ImageView { path } => {
            Body::Picture(Picture { caption: path.clone(), image: Some(Image::File { path }) })
        }
        ItemKind::ImageGeneration { revised_prompt, saved_path, result } => {
            let embedded = result.filter(|data| !data.is_empty());
            let embedded = embedded.map(|data| detail.image(format!("data:image/png;base64,{data}")));
            let image = embedded.or(saved_path.map(|path| Image::File { path }));
            Body::Picture(Picture { caption: revised_prompt.unwrap_or_default(), image })
        }
        ItemKind::ContextCompaction => Body::Compaction(progress),
        ItemKind::EnteredReviewMode { review } => Body::Review(review),
        ItemKind::ExitedReviewMode => Body::Other("exitedReviewMode".to_owned()),
        ItemKind::CollabAgentToolCall { tool, status, receiver_thread_ids, prompt } => {
            Body::SubAgents(SubAgents {
                action: tool,
                conversations: receiver_thread_ids,
                prompt: Excerpt::start(&prompt.unwrap_or_default(), detail.limit()),
                progress: item_progress(&status),
            })
        }
        ItemKind::SubAgentActivity { kind, agent_thread_id } => Body::SubAgents(SubAgents {
            action: kind,
            conversations: vec![agent_thread_id],
            prompt: Excerpt::default(),
            progress,
        }),
        ItemKind::Other { name } => Body::Other(name),
    };
    Entry { id, turn_id: Some(turn_id.to_owned()), item_id: Some(item.id), body }
}

/// The entries of a turn that was read from history, ending with the turn's own.
pub fn turn_entries(mut recorded: wire::Turn, detail: Detail) -> Vec<Entry> {
    if is_phantom(&recorded) {
        return Vec::new();
    }
    recorded.items.retain(|item| !is_redundant(item));
    let mut turn = turn(&recorded);
    if turn.status == TurnStatus::Interrupted && recorded.completed_at.is_none() {
        turn.status = TurnStatus::Unfinished;
    }
    let items = recorded.items.drain(..).map(|item| entry(&recorded.id, item, Progress::Done, detail));
    let mut entries: Vec<_> = items.collect();
    if turn.status != TurnStatus::Running {
        entries.iter_mut().for_each(Entry::abandon);
    }
    entries.push(turn_entry(&recorded.id, turn));
    entries
}

/// A review leaves a second turn in the history, which never ends and holds only its instructions.
pub fn is_phantom(turn: &wire::Turn) -> bool {
    turn.root_turn_id.as_ref().is_some_and(|root| *root != turn.id)
        && turn.completed_at.is_none()
        && turn.status == wire::TurnStatus::Interrupted
        && turn.items.iter().all(|item| matches!(item.kind, ItemKind::UserMessage { .. }))
}

pub fn turn_entry(turn_id: &str, turn: Turn) -> Entry {
    Entry { id: ids::turn(turn_id), turn_id: Some(turn_id.to_owned()), item_id: None, body: Body::Turn(turn) }
}

pub fn turn(turn: &wire::Turn) -> Turn {
    Turn {
        status: match turn.status {
            wire::TurnStatus::InProgress => TurnStatus::Running,
            wire::TurnStatus::Completed => TurnStatus::Completed,
            wire::TurnStatus::Interrupted => TurnStatus::Interrupted,
            wire::TurnStatus::Failed => TurnStatus::Failed,
            wire::TurnStatus::Other(_) => TurnStatus::Unfinished,
        },
        error: turn.error.as_ref().map(turn_error),
        started_at: turn.started_at.map(|seconds| seconds.saturating_mul(1000)),
        duration_ms: turn.duration_ms,
    }
}

pub fn turn_error(error: &wire::TurnError) -> TurnError {
    TurnError { message: error.message.clone(), details: error.additional_details.clone() }
}

pub fn checklist(update: &wire::PlanUpdated) -> Checklist {
    let step = |step: &wire::PlanStep| Step {
        text: step.step.clone(),
        progress: match step.status {
            wire::PlanStepStatus::InProgress => Some(Progress::Running),
            wire::PlanStepStatus::Completed => Some(Progress::Done),
            wire::PlanStepStatus::Other(_) => None,
        },
    };
    Checklist { explanation: update.explanation.clone(), steps: update.plan.iter().map(step).collect() }
}

pub fn prompt(message: Message, delivery: Delivery, detail: Detail) -> Prompt {
    let mut prompt = Prompt::new(Message { text: readable(message.text), ..message }, delivery);
    prompt.images = prompt.images.into_iter().map(|image| detail.keep(image)).collect();
    prompt
}

/// Drops the `/bin/sh -c` around a script. A shell from anywhere else could be any program, so
/// it stays in view.
pub fn command_line(command: String) -> String {
    let is_system_shell = |program: &str| {
        let folders = ["/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];
        let shells =
            folders.iter().flat_map(|folder| ["sh", "bash", "zsh"].map(|name| Path::new(folder).join(name)));
        shells.into_iter().any(|shell| shell == Path::new(program))
    };
    match shlex::split(&command).as_deref() {
        Some([shell, flag, script]) if is_system_shell(shell) && (flag == "-c" || flag == "-lc") => {
            script.clone()
        }
        _ => command,
    }
}

fn item_progress(status: &wire::ItemStatus) -> Progress {
    match status {
        wire::ItemStatus::InProgress => Progress::Running,
        wire::ItemStatus::Completed => Progress::Done,
        wire::ItemStatus::Failed => Progress::Failed,
        wire::ItemStatus::Declined => Progress::Declined,
        wire::ItemStatus::Other(_) => Progress::Unfinished,
    }
}

fn file_edit(change: wire::FileChange, detail: Detail) -> FileEdit {
    let lines = || change.diff.lines();
    let marked =
        |sign| lines().skip_while(|line| !line.starts_with("@@")).filter(|l| l.starts_with(sign)).count();
    let (action, moved_to, added, removed) = match change.kind {
        wire::FileChangeKind::Add => (FileAction::Add, None, lines().count(), 0),
        wire::FileChangeKind::Delete => (FileAction::Delete, None, 0, lines().count()),
        wire::FileChangeKind::Update { move_path } => {
            (FileAction::Update, move_path, marked('+'), marked('-'))
        }
        wire::FileChangeKind::Other {} => (FileAction::Update, None, marked('+'), marked('-')),
    };
    let diff = Excerpt::start(&change.diff, detail.limit());
    FileEdit { path: change.path, moved_to, action, added, removed, diff }
}

fn mcp_content(content: wire::McpContent) -> wire::ToolContent {
    match content {
        wire::McpContent::Text { text } => wire::ToolContent::InputText { text },
        wire::McpContent::Image { data, mime_type } => {
            wire::ToolContent::InputImage { image_url: format!("data:{mime_type};base64,{data}") }
        }
        wire::McpContent::Other(value) => wire::ToolContent::InputText { text: format!("{value:#}") },
    }
}

fn tool_call(
    name: String,
    status: &wire::ItemStatus,
    arguments: &serde_json::Value,
    content: impl Iterator<Item = wire::ToolContent>,
    detail: Detail,
) -> Body {
    let (mut texts, mut images) = (Vec::new(), Vec::new());
    for part in content {
        match part {
            wire::ToolContent::InputText { text } => texts.push(text),
            wire::ToolContent::InputImage { image_url } => images.push(detail.image(image_url)),
            wire::ToolContent::Other {} => texts.push("[content that Tiller cannot show]".to_owned()),
        }
    }
    Body::Tool(ToolCall {
        name,
        arguments: Excerpt::start(&format!("{arguments:#}"), detail.limit()),
        result: Excerpt::start(&texts.join("\n"), detail.limit()),
        images,
        progress: item_progress(status),
    })
}
