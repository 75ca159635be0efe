//! The transcript as the window draws it. All parsing is done here, so the window has none to do.

use macro_rules_attribute::apply;
use tiller_markup::{DiffKind, DiffLine, Edit, Node, diff_lines, markdown, terminal, whole_file_lines};
use tiller_surface::{
    Attachment, Body, Checklist, Command, Delivery, Entry, Excerpt, FileAction, FileEdit, FileEdits, Image,
    Picture, Progress, Prose, ProseKind, SubAgents, ToolCall, Turn, published, table::Row,
};

/// How much of a prompt is shown until the reader asks for the rest.
const PROMPT_PREVIEW_BYTES: usize = 3_000;
const DIFF_PREVIEW_LINES: usize = 14;

/// A row of the window's transcript. An entry is one, or several if it is a long text or an edit.
#[apply(published)]
pub struct Block {
    /// The first block of an entry has the entry's id.
    pub id: String,
    /// The entry that it shows.
    pub entry_id: String,
    /// The entry's turn.
    pub turn_id: Option<String>,
    /// What it is.
    pub content: Content,
    /// Its Markdown, or its command's output.
    pub nodes: Vec<Node>,
}

/// What a [`Block`] is.
#[apply(published)]
#[serde(tag = "kind")]
#[expect(missing_docs, reason = "they mirror the variants of `Body`")]
pub enum Content {
    Prompt {
        text: Excerpt,
        images: Vec<Image>,
        attachments: Vec<Attachment>,
        delivery: Delivery,
    },
    Reply,
    Plan,
    Reasoning {
        progress: Progress,
    },
    /// Follows a reply or a plan that was cut short.
    Unfinished,
    Command {
        command: Command,
        cut: bool,
    },
    /// One file of an edit, which has a block for each.
    Edit {
        file: FileDiff,
        index: usize,
        progress: Progress,
    },
    Tool {
        call: ToolCall,
    },
    WebSearch {
        query: String,
    },
    Picture {
        picture: Picture,
    },
    Checklist {
        checklist: Checklist,
    },
    Compaction {
        progress: Progress,
    },
    Review {
        subject: String,
    },
    SubAgents {
        agents: SubAgents,
    },
    Other {
        name: String,
    },
    Turn {
        turn: Turn,
    },
}

/// The change to one file, as lines.
#[apply(published)]
pub struct FileDiff {
    /// The file, and what happens to it.
    pub edit: FileEdit,
    /// The lines that are at hand.
    pub lines: Vec<DiffLine>,
    /// Whether there are more.
    pub cut: bool,
}

impl Row for Block {
    type Delta = Edit;

    fn id(&self) -> &str {
        &self.id
    }

    fn append(&mut self, edit: &Edit) {
        edit.apply(&mut self.nodes);
    }
}

impl Block {
    /// The block at `index` among those of an entry.
    pub(crate) fn part(entry: &Entry, index: usize, content: Content, nodes: Vec<Node>) -> Self {
        let id = if index == 0 { entry.id.clone() } else { format!("{}#{index}", entry.id) };
        Self { id, entry_id: entry.id.clone(), turn_id: entry.turn_id.clone(), content, nodes }
    }

    /// The blocks of an entry whose text is not to be cut into sections. With `whole`, nothing that
    /// the entry holds is left out.
    pub(crate) fn all(entry: &Entry, whole: bool) -> Vec<Self> {
        let nodes = || match &entry.body {
            Body::Prose(prose) => markdown(&prose.text).into_iter().flatten().collect(),
            Body::Command(_, output) => terminal(&output.text),
            _ => Vec::new(),
        };
        let contents = Content::all(&entry.body, whole).into_iter().enumerate();
        contents.map(|(index, content)| Self::part(entry, index, content, nodes())).collect()
    }
}

impl Content {
    fn all(body: &Body, whole: bool) -> Vec<Self> {
        let limit = |preview| if whole { usize::MAX } else { preview };
        vec![match body {
            Body::Prompt(prompt) => Self::Prompt {
                text: Excerpt::start(&prompt.text, limit(PROMPT_PREVIEW_BYTES)),
                images: prompt.images.clone(),
                attachments: prompt.attachments.clone(),
                delivery: prompt.delivery.clone(),
            },
            Body::Prose(prose) => Self::of_prose(prose),
            Body::Command(command, output) => Self::Command { command: command.clone(), cut: output.cut },
            // An edit that is still being written may name no file yet.
            Body::Edit(edits) if edits.files.is_empty() => Self::Other { name: "fileChange".to_owned() },
            Body::Edit(FileEdits { files, progress }) => {
                let file = |(index, edit)| Self::Edit {
                    file: FileDiff::of(edit, limit(DIFF_PREVIEW_LINES)),
                    index,
                    progress: *progress,
                };
                return files.iter().enumerate().map(file).collect();
            }
            Body::Tool(call) => Self::Tool { call: call.clone() },
            Body::WebSearch(query) => Self::WebSearch { query: query.clone() },
            Body::Picture(picture) => Self::Picture { picture: picture.clone() },
            Body::Checklist(checklist) => Self::Checklist { checklist: checklist.clone() },
            Body::Compaction(progress) => Self::Compaction { progress: *progress },
            Body::Review(subject) => Self::Review { subject: subject.clone() },
            Body::SubAgents(agents) => Self::SubAgents { agents: agents.clone() },
            Body::Other(name) => Self::Other { name: name.clone() },
            Body::Turn(turn) => Self::Turn { turn: turn.clone() },
        }]
    }

    pub(crate) fn of_prose(prose: &Prose) -> Self {
        match prose.kind {
            ProseKind::Reply => Self::Reply,
            ProseKind::Plan => Self::Plan,
            ProseKind::Reasoning => Self::Reasoning { progress: prose.progress },
        }
    }
}

impl FileDiff {
    fn of(edit: &FileEdit, max_lines: usize) -> Self {
        let mut lines = match edit.action {
            FileAction::Update => diff_lines(&edit.diff.text),
            FileAction::Add => whole_file_lines(&edit.diff.text, DiffKind::Added),
            FileAction::Delete => whole_file_lines(&edit.diff.text, DiffKind::Removed),
        };
        let cut = edit.diff.cut || lines.len() > max_lines;
        lines.truncate(max_lines);
        Self { edit: edit.clone(), lines, cut }
    }
}
