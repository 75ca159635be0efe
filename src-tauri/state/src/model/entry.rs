use macro_rules_attribute::apply;

use super::{Attachment, Message, Timestamp};
use crate::table::Row;

/// A row of a transcript. Each turn's entries are followed by its [`Body::Turn`].
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// The same whether the entry was streamed, read from history or restored.
    pub id: String,
    /// Its turn. A prompt has none until Codex has taken it.
    pub turn_id: Option<String>,
    /// Codex's id for the item behind it.
    pub item_id: Option<String>,
    /// What it is.
    pub body: Body,
}

/// What an [`Entry`] is.
#[derive(Debug, Clone, PartialEq)]
pub enum Body {
    /// What the user said.
    Prompt(Prompt),
    /// What the agent wrote.
    Prose(Prose),
    /// A shell command, and the end of its output.
    Command(Command, Excerpt),
    /// Changes to files.
    Edit(FileEdits),
    /// A call of an MCP or application tool.
    Tool(ToolCall),
    /// A web search, with its query.
    WebSearch(String),
    /// A picture that the agent looked at or made.
    Picture(Picture),
    /// The agent's to-do list for the turn.
    Checklist(Checklist),
    /// The history was summarised to make room.
    Compaction(Progress),
    /// A review began, of what the text describes. Its findings follow as a reply.
    Review(String),
    /// The agent dealt with its sub-agents.
    SubAgents(SubAgents),
    /// An item of a kind that Tiller does not know, with Codex's name for it.
    Other(String),
    /// The end of a turn, or where a running one has got to.
    Turn(Turn),
}

/// A text, or as much of it as is kept at hand. Reading the whole entry gives the rest.
#[apply(published)]
#[derive(Default)]
pub struct Excerpt {
    /// The part that is at hand.
    pub text: String,
    /// Whether there is more.
    pub cut: bool,
}

/// What the user said.
#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    /// The whole text.
    pub text: String,
    /// The pictures that went with it.
    pub images: Vec<Image>,
    /// The files and skills that went with it.
    pub attachments: Vec<Attachment>,
    /// Whether Codex has it.
    pub delivery: Delivery,
}

/// Whether Codex has a prompt.
#[apply(published)]
#[serde(tag = "state", rename_all_fields = "camelCase")]
pub enum Delivery {
    /// It is on its way.
    Sending,
    /// Codex has it.
    Delivered,
    /// Codex never confirmed it. It is kept until it is discarded, and never sent by itself.
    Unconfirmed {
        /// The id to discard it by.
        prompt_id: String,
        /// What went wrong.
        reason: String,
    },
}

/// Markdown that the agent wrote.
#[derive(Debug, Clone, PartialEq)]
pub struct Prose {
    /// What it is for.
    pub kind: ProseKind,
    /// The whole text so far.
    pub text: String,
    /// Whether more is coming.
    pub progress: Progress,
}

/// What a [`Prose`] is for.
#[apply(published)]
#[derive(Copy, Eq)]
pub enum ProseKind {
    /// A message to the user.
    Reply,
    /// A summary of its thinking.
    Reasoning,
    /// A proposed plan.
    Plan,
}

/// How far a step of a turn got.
#[apply(published)]
#[derive(Copy, Eq)]
pub enum Progress {
    /// It is under way.
    Running,
    /// It ended well.
    Done,
    /// It ended badly.
    Failed,
    /// The user did not allow it.
    Declined,
    /// It was cut short, or its end was never reported.
    Unfinished,
}

/// A shell command.
#[apply(published)]
pub struct Command {
    /// The command line, without the system shell that wraps it.
    pub line: String,
    /// Where it runs.
    pub folder: String,
    /// How far it got.
    pub progress: Progress,
    /// Known once it has exited.
    pub exit_code: Option<i32>,
    /// How long it ran.
    #[ts(type = "number | null")]
    pub duration_ms: Option<i64>,
}

/// Changes to files, made in one step.
#[derive(Debug, Clone, PartialEq)]
pub struct FileEdits {
    /// One per file.
    pub files: Vec<FileEdit>,
    /// Whether they were applied.
    pub progress: Progress,
}

/// The change to one file.
#[apply(published)]
pub struct FileEdit {
    /// The file.
    pub path: String,
    /// Its new path, if it moves.
    pub moved_to: Option<String>,
    /// What happens to it.
    pub action: FileAction,
    /// Lines added, in the whole change.
    pub added: usize,
    /// Lines removed, in the whole change.
    pub removed: usize,
    /// Unified hunks for an update; the content of an added or deleted file.
    #[serde(skip)]
    pub diff: Excerpt,
}

/// What happens to a file.
#[apply(published)]
#[derive(Copy, Eq)]
pub enum FileAction {
    /// It is created.
    Add,
    /// It is deleted.
    Delete,
    /// It is changed.
    Update,
}

/// A call of an MCP or application tool.
#[apply(published)]
pub struct ToolCall {
    /// The tool, after its server or namespace and a dot.
    pub name: String,
    /// The arguments, as JSON.
    pub arguments: Excerpt,
    /// The text that it returned, or its error.
    pub result: Excerpt,
    /// The pictures that it returned.
    pub images: Vec<Image>,
    /// How far it got.
    pub progress: Progress,
}

/// A picture that the agent looked at or made.
#[apply(published)]
pub struct Picture {
    /// Its path, or what it was asked to show.
    pub caption: String,
    /// Absent while it is being made, or if that failed.
    pub image: Option<Image>,
}

/// Where a picture is.
#[apply(published)]
#[serde(tag = "source")]
pub enum Image {
    /// In a file.
    File {
        /// The file.
        path: String,
    },
    /// In Codex's history.
    Embedded {
        /// A `data:` URL, present only in an entry that was read whole.
        #[serde(skip)]
        data: Option<String>,
    },
    /// On the web.
    Remote {
        /// Its address.
        url: String,
    },
}

/// What the agent did with its sub-agents.
#[apply(published)]
pub struct SubAgents {
    /// Codex's name for the action, such as `spawnAgent` or `wait`.
    pub action: String,
    /// The ids of their conversations.
    pub conversations: Vec<String>,
    /// What they were told.
    pub prompt: Excerpt,
    /// How far it got.
    pub progress: Progress,
}

/// The agent's to-do list.
#[apply(published)]
pub struct Checklist {
    /// Why it changed.
    pub explanation: Option<String>,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

/// A step of a [`Checklist`].
#[apply(published)]
pub struct Step {
    /// What is to be done.
    pub text: String,
    /// Absent until it is begun.
    pub progress: Option<Progress>,
}

/// One prompt and all that the agent did about it.
#[apply(published)]
pub struct Turn {
    /// How it ended, as far as Codex has said.
    pub status: TurnStatus,
    /// Why it failed or, while it runs, why Codex is trying again.
    pub error: Option<TurnError>,
    /// When it began.
    #[ts(type = "number | null")]
    pub started_at: Option<Timestamp>,
    /// How long it took.
    #[ts(type = "number | null")]
    pub duration_ms: Option<i64>,
}

/// How a turn ended, as far as Codex has said.
#[apply(published)]
#[derive(Copy, Eq)]
pub enum TurnStatus {
    /// No end has been reported yet.
    Running,
    /// The agent finished.
    Completed,
    /// It was stopped.
    Interrupted,
    /// It failed.
    Failed,
    /// No end was recorded: Codex stopped under it, or another process is still running it.
    Unfinished,
}

/// What went wrong in a turn, in Codex's words.
#[apply(published)]
pub struct TurnError {
    /// A sentence.
    pub message: String,
    /// More about it.
    pub details: Option<String>,
}

impl Entry {
    /// The pictures in the entry, in order.
    pub fn images(&self) -> &[Image] {
        match &self.body {
            Body::Prompt(prompt) => &prompt.images,
            Body::Tool(call) => &call.images,
            Body::Picture(picture) => picture.image.as_slice(),
            _ => &[],
        }
    }

    /// How far the entry got, if it is a step that takes time.
    pub fn progress(&self) -> Option<Progress> {
        match &self.body {
            Body::Prose(Prose { progress, .. })
            | Body::Command(Command { progress, .. }, _)
            | Body::Edit(FileEdits { progress, .. })
            | Body::Tool(ToolCall { progress, .. })
            | Body::SubAgents(SubAgents { progress, .. })
            | Body::Compaction(progress) => Some(*progress),
            _ => None,
        }
    }

    /// Records that nothing more will be heard of a step that was under way.
    pub(crate) fn abandon(&mut self) {
        if let Body::Prose(Prose { progress, .. })
        | Body::Command(Command { progress, .. }, _)
        | Body::Edit(FileEdits { progress, .. })
        | Body::Tool(ToolCall { progress, .. })
        | Body::SubAgents(SubAgents { progress, .. })
        | Body::Compaction(progress) = &mut self.body
            && *progress == Progress::Running
        {
            *progress = Progress::Unfinished;
        }
    }
}

impl Prompt {
    pub(crate) fn new(message: Message, delivery: Delivery) -> Self {
        let (mut images, mut attachments) = (Vec::new(), Vec::new());
        for attachment in message.attachments {
            match attachment {
                Attachment::Image { path } => images.push(Image::File { path }),
                Attachment::ImageUrl { url } => images.push(Image::at(url)),
                other => attachments.push(other),
            }
        }
        Self { text: message.text, images, attachments, delivery }
    }

    /// The message that would say the same again. Embedded pictures need an entry that was read whole.
    pub fn message(&self) -> Message {
        let images = self.images.iter().cloned().filter_map(|image| match image {
            Image::File { path } => Some(Attachment::Image { path }),
            Image::Embedded { data } => data.map(|url| Attachment::ImageUrl { url }),
            Image::Remote { url } => Some(Attachment::ImageUrl { url }),
        });
        Message { text: self.text.clone(), attachments: images.chain(self.attachments.clone()).collect() }
    }
}

impl Image {
    pub(crate) fn at(url: String) -> Self {
        if url.starts_with("data:") { Self::Embedded { data: Some(url) } } else { Self::Remote { url } }
    }
}

impl Row for Entry {
    type Delta = String;

    fn id(&self) -> &str {
        &self.id
    }

    fn append(&mut self, delta: &String) {
        if let Body::Prose(Prose { text, .. }) | Body::Command(_, Excerpt { text, .. }) = &mut self.body {
            text.push_str(delta);
        }
    }

    fn join(earlier: &mut String, later: &String) -> bool {
        earlier.push_str(later);
        true
    }
}

impl Excerpt {
    /// At most the first `limit` bytes.
    pub fn start(text: &str, limit: usize) -> Self {
        Self { text: text[..text.floor_char_boundary(limit)].to_owned(), cut: text.len() > limit }
    }

    /// At most the last `limit` bytes, from the start of a line where there is one.
    pub fn end(text: &str, limit: usize) -> Self {
        if text.len() <= limit {
            return Self { text: text.to_owned(), cut: false };
        }
        let tail = &text[text.ceil_char_boundary(text.len() - limit)..];
        let whole_lines = tail.split_once('\n').map(|(_, rest)| rest).filter(|rest| !rest.is_empty());
        Self { text: whole_lines.unwrap_or(tail).to_owned(), cut: true }
    }
}
