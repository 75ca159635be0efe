// Written by `cargo xtask generate` from the Rust declarations. Do not edit.

import { call } from "./bridge";

/**
 * What the agent may do without asking.
 */
export type Access = "readOnly" | "workspace" | "full" | "custom";

/**
 * Who is signed in.
 */
export type Account = { "state": "unknown" } | { "state": "notNeeded" } | { "state": "signedOut", 
/**
 * Why the last attempt to sign in failed.
 */
error: string | null, } | { "state": "signingIn" } | { "state": "signedIn", 
/**
 * The address of a ChatGPT account.
 */
email: string | null, };

/**
 * Whether a conversation is ready for a prompt.
 */
export type Activity = "idle" | "starting" | "running" | "waiting" | "stopping";

/**
 * Where a table column's text sits.
 */
export type Align = "left" | "center" | "right";

/**
 * Something that the agent may not do until the user decides.
 */
export type Approval = { 
/**
 * Never used twice by one surface, so a late answer cannot hit another request.
 */
id: string, 
/**
 * What would happen.
 */
subject: Subject, 
/**
 * The step that waits for it. For [`Subject::Edit`], that entry holds the changes.
 */
entryId: string | null, 
/**
 * The agent's reason.
 */
reason: string | null, 
/**
 * The folder in which it would happen.
 */
folder: string | null, 
/**
 * The access that approving gives beyond the sandbox.
 */
grants: Array<Grant>, 
/**
 * The only answers that the server takes.
 */
choices: Array<Choice>, };

/**
 * What the window gets at most once a frame.
 */
export type Batch = { 
/**
 * Each update, after the number of its subscription.
 */
updates: Array<[number, unknown]>, 
/**
 * Whether the window is to acknowledge it. Batches stop while two are unacknowledged.
 */
acknowledge: boolean, };

/**
 * A row of the window's transcript. An entry is one, or several if it is a long text.
 */
export type Block = { 
/**
 * The first block of an entry has the entry's id.
 */
id: string, 
/**
 * The entry that it shows.
 */
entryId: string, 
/**
 * What it is.
 */
content: Content, 
/**
 * Its Markdown, or its command's output.
 */
nodes: Array<Node>, };

/**
 * One step of a [`Patch`]. Its size is that of what changed.
 */
export type Change<H, R, D> = { "op": "head", head: H, } | { "op": "set", row: R, } | { "op": "insert", at: number, rows: Array<R>, } | { "op": "remove", at: number, count: number, } | { "op": "move", from: number, to: number, } | { "op": "append", id: string, delta: D, };

/**
 * The agent's to-do list.
 */
export type Checklist = { 
/**
 * Why it changed.
 */
explanation: string | null, 
/**
 * The steps, in order.
 */
steps: Array<Step>, };

/**
 * An answer to an [`Approval`].
 */
export type Choice = { "kind": "approve" } | { "kind": "approveForSession" } | { "kind": "alwaysAllow", 
/**
 * The first words of the command.
 */
prefix: Array<string>, } | { "kind": "hostRule", 
/**
 * The host.
 */
host: string, 
/**
 * Whether the rule allows it or blocks it.
 */
allow: boolean, } | { "kind": "deny" } | { "kind": "denyAndStop" };

/**
 * A terminal colour.
 */
export type Color = number | string;

/**
 * A shell command.
 */
export type Command = { 
/**
 * The command line, without the system shell that wraps it.
 */
line: string, 
/**
 * Where it runs.
 */
folder: string, 
/**
 * How far it got.
 */
progress: Progress, 
/**
 * Known once it has exited.
 */
exitCode: number | null, 
/**
 * How long it ran.
 */
durationMs: number | null, };

/**
 * The state of the server.
 */
export type Connection = { "state": "idle" } | { "state": "connecting" } | { "state": "ready" } | { "state": "failed", 
/**
 * Why.
 */
problem: Problem, } | { "state": "closed" };

/**
 * What a [`Block`] is.
 */
export type Content = { "kind": "prompt", text: Excerpt, images: Array<Image>, delivery: Delivery, } | { "kind": "reply" } | { "kind": "plan" } | { "kind": "reasoning", progress: Progress, } | { "kind": "unfinished" } | { "kind": "command", command: Command, cut: boolean, } | { "kind": "edit", files: Array<FileDiff>, progress: Progress, } | { "kind": "tool", call: ToolCall, } | { "kind": "webSearch", query: string, } | { "kind": "picture", picture: Picture, } | { "kind": "checklist", checklist: Checklist, } | { "kind": "compaction", progress: Progress, } | { "kind": "other", name: string, } | { "kind": "turn", turn: Turn, };

/**
 * The head of a conversation, whose rows are [`super::Entry`] values.
 */
export type ConversationState = { 
/**
 * Whether it is ready for a prompt. This says nothing of how its last turn ended.
 */
activity: Activity, 
/**
 * The turn that is running.
 */
activeTurn: string | null, 
/**
 * The settings for the next turn. Access is unknown until the conversation is resumed.
 */
settings: Settings, 
/**
 * What waits for the user's decision, oldest first.
 */
approvals: Array<Approval>, 
/**
 * The prompts that will run next.
 */
queue: Array<QueuedPrompt>, 
/**
 * Whether the queue waits for the user, as it does after an interrupt or a crash.
 */
queuePaused: boolean, 
/**
 * Which part of the history the rows are.
 */
history: History, };

/**
 * Whether Codex has a prompt.
 */
export type Delivery = { "state": "sending" } | { "state": "delivered" } | { "state": "unconfirmed", 
/**
 * The id to discard it by.
 */
promptId: string, 
/**
 * What went wrong.
 */
reason: string, };

/**
 * The kinds of [`DiffLine`].
 */
export type DiffKind = "hunk" | "context" | "added" | "removed" | "note";

/**
 * One row of a diff.
 */
export type DiffLine = { 
/**
 * What the row stands for.
 */
kind: DiffKind, 
/**
 * Its line number before the change.
 */
old: number | null, 
/**
 * Its line number after the change.
 */
new: number | null, 
/**
 * A file's line without its marker, or the whole of a hunk header or note.
 */
text: string, };

/**
 * An end of the part of the history that is loaded.
 */
export type Edge = "older" | "newer";

/**
 * Turns one list of nodes into another at the cost of what changed.
 *
 * Streamed text changes at its end, so an edit descends to the first difference and replaces
 * everything after it.
 */
export type Edit = { 
/**
 * How many leading nodes stay as they are.
 */
keep: number, 
/**
 * Revises the node at index `keep`, which then stays too.
 */
next: Revision | null, 
/**
 * Replaces all the nodes that follow.
 */
add: Array<Node>, };

/**
 * How hard a model thinks.
 */
export type Effort = { 
/**
 * What [`super::Settings::effort`] takes.
 */
id: string, 
/**
 * What it is good for.
 */
description: string, };

/**
 * A tag and what it applies to.
 */
export type Element = { 
/**
 * What the element is.
 */
tag: Tag, 
/**
 * What it holds, in reading order.
 */
children: Array<Node>, };

/**
 * A text, or as much of it as is kept at hand. Reading the whole entry gives the rest.
 */
export type Excerpt = { 
/**
 * The part that is at hand.
 */
text: string, 
/**
 * Whether there is more.
 */
cut: boolean, };

/**
 * What happens to a file.
 */
export type FileAction = "add" | "delete" | "update";

/**
 * The change to one file, as lines.
 */
export type FileDiff = { 
/**
 * The file, and what happens to it.
 */
edit: FileEdit, 
/**
 * The lines that are at hand.
 */
lines: Array<DiffLine>, 
/**
 * Whether there are more.
 */
cut: boolean, };

/**
 * The change to one file.
 */
export type FileEdit = { 
/**
 * The file.
 */
path: string, 
/**
 * Its new path, if it moves.
 */
movedTo: string | null, 
/**
 * What happens to it.
 */
action: FileAction, 
/**
 * Lines added, in the whole change.
 */
added: number, 
/**
 * Lines removed, in the whole change.
 */
removed: number, };

/**
 * Access beyond the sandbox.
 */
export type Grant = { "kind": "network", 
/**
 * The one host that it is limited to.
 */
host: string | null, } | { "kind": "files", 
/**
 * `read`, `write` or `deny`.
 */
access: string, 
/**
 * A path or a pattern.
 */
path: string, };

/**
 * Which part of a conversation's history its rows are.
 */
export type History = { 
/**
 * Whether the first page has arrived.
 */
loaded: boolean, 
/**
 * Why the newest turns could not be read.
 */
problem: Problem | null, 
/**
 * Whether there are turns before the first row.
 */
hasOlder: boolean, 
/**
 * Whether there are turns after the last row.
 */
hasNewer: boolean, };

/**
 * Where a picture is.
 */
export type Image = { "source": "file", 
/**
 * The file.
 */
path: string, } | { "source": "embedded", } | { "source": "remote", 
/**
 * Its address.
 */
url: string, };

/**
 * The head of the list of conversations.
 */
export type Listing = { "state": "loading" } | { "state": "partial" } | { "state": "complete" } | { "state": "failed", 
/**
 * Why.
 */
problem: Problem, };

/**
 * What a conversation in the list is doing.
 */
export type Mark = "idle" | "running" | "waiting" | "failed";

/**
 * A model on offer.
 */
export type Model = { 
/**
 * What [`super::Settings::model`] takes.
 */
id: string, 
/**
 * The name to show.
 */
name: string, 
/**
 * What it is good for.
 */
description: string, 
/**
 * The reasoning efforts that it supports.
 */
efforts: Array<Effort>, 
/**
 * The effort that applies when none is set.
 */
defaultEffort: string, 
/**
 * Whether it applies when no model is set.
 */
isDefault: boolean, };

/**
 * A piece of a document.
 */
export type Node = string | Element;

/**
 * The changes from one version of a table to a later one.
 */
export type Patch<H, R, D> = { 
/**
 * The version that the changes apply to.
 */
base: number, 
/**
 * The version that they lead to.
 */
version: number, 
/**
 * To be applied in order.
 */
changes: Array<Change<H, R, D>>, };

/**
 * A picture that the agent looked at or made.
 */
export type Picture = { 
/**
 * Its path, or what it was asked to show.
 */
caption: string, 
/**
 * Absent while it is being made, or if that failed.
 */
image: Image | null, };

/**
 * A place in a conversation's history.
 */
export type Place = "earliest" | { "turn": string } | "latest";

/**
 * An [`Error`] as it is published: a code to branch on and a sentence to show.
 */
export type Problem = { 
/**
 * The kind of error.
 */
code: ProblemCode, 
/**
 * What happened, and what to do.
 */
message: string, 
/**
 * Evidence, such as the server's last words.
 */
details: string | null, };

/**
 * The kinds of [`Error`].
 */
export type ProblemCode = "codexMissing" | "codexFailed" | "codexStopped" | "disconnected" | "closed" | "timedOut" | "openElsewhere" | "refused" | "unreadable" | "storage" | "invalid";

/**
 * How far a step of a turn got.
 */
export type Progress = "running" | "done" | "failed" | "declined" | "unfinished";

/**
 * The projects that the user opened. Every folder that a conversation works in is one too.
 */
export type ProjectList = { 
/**
 * The folder in which a new conversation begins.
 */
current: string | null, 
/**
 * The folders that were opened, latest first.
 */
opened: Array<string>, 
/**
 * The folders whose conversations are hidden.
 */
folded: Array<string>, };

/**
 * A prompt that waits its turn.
 */
export type QueuedPrompt = { 
/**
 * The prompt's id, which it keeps when it runs.
 */
id: string, 
/**
 * Its start.
 */
text: Excerpt, };

/**
 * A change within one node.
 */
export type Revision = { keep: number, text: string, } | Edit;

/**
 * A conversation's settings. As an argument, `None` keeps the present value or the default.
 */
export type Settings = { 
/**
 * A [`super::Model::id`].
 */
model: string | null, 
/**
 * An [`super::Effort::id`].
 */
effort: string | null, 
/**
 * What the agent may do without asking.
 */
access: Access | null, };

/**
 * A table at one version. Rows are shared, so taking one copies no text.
 */
export type Snapshot<H, R> = { 
/**
 * The version that the next patch builds on.
 */
version: number, 
/**
 * What is said once about the whole table.
 */
head: H, 
/**
 * The rows, in order.
 */
rows: Array<R>, };

/**
 * What holds for the whole surface.
 */
export type Status = { 
/**
 * The state of the server.
 */
connection: Connection, 
/**
 * Who is signed in. A surface can be ready and signed out.
 */
account: Account, 
/**
 * The models on offer.
 */
models: Array<Model>, 
/**
 * The access levels that managed requirements leave open.
 */
accessLevels: Array<Access>, 
/**
 * The id of the selected conversation.
 */
selected: string | null, };

/**
 * A step of a [`Checklist`].
 */
export type Step = { 
/**
 * What is to be done.
 */
text: string, 
/**
 * Absent until it is begun.
 */
progress: Progress | null, };

/**
 * How terminal text looks. An absent colour is the theme's default.
 */
export type Style = { foreground: Color | null, background: Color | null, bold: boolean, dim: boolean, italic: boolean, underline: boolean, };

/**
 * What an [`Approval`] is for.
 */
export type Subject = { "kind": "command", 
/**
 * The whole command line.
 */
line: string, } | { "kind": "input", 
/**
 * The whole input, as Codex describes it.
 */
line: string, } | { "kind": "edit" } | { "kind": "access" };

/**
 * A conversation in the list, which is ordered by `updated_at`, newest first.
 */
export type Summary = { 
/**
 * The id of Codex's thread.
 */
id: string, 
/**
 * Its name, or else the start of its first prompt. Empty before that prompt.
 */
title: string, 
/**
 * The folder that it works in.
 */
folder: string, 
/**
 * When it last began a turn.
 */
updatedAt: number, 
/**
 * What it is doing.
 */
mark: Mark, 
/**
 * Whether a turn has ended since it was last read, here or in another client.
 */
unread: boolean, };

/**
 * The kinds of [`Element`].
 */
export type Tag = { "kind": "paragraph" } | { "kind": "heading", level: number, } | { "kind": "quote" } | { "kind": "codeBlock", language: string, } | { "kind": "diagram" } | { "kind": "math", display: boolean, } | { "kind": "list", start: number | null, } | { "kind": "item" } | { "kind": "checkbox", checked: boolean, } | { "kind": "table" } | { "kind": "tableHead" } | { "kind": "tableRow" } | { "kind": "cell", align: Align | null, } | { "kind": "rule" } | { "kind": "break" } | { "kind": "emphasis" } | { "kind": "strong" } | { "kind": "strike" } | { "kind": "code" } | { "kind": "link", url: string, } | { "kind": "reference", target: string, } | { "kind": "image", url: string, } | { "kind": "styled", style: Style, };

/**
 * A stretch of code in one colour.
 */
export type Token = { 
/**
 * The code itself, which is never empty.
 */
text: string, 
/**
 * Absent for plain text. Neighbouring tokens differ in this.
 */
class: TokenClass | null, };

/**
 * What a token is, as far as its colour goes.
 */
export type TokenClass = "keyword" | "string" | "comment" | "number" | "function" | "type" | "property" | "tag" | "inserted" | "deleted";

/**
 * A call of an MCP or application tool.
 */
export type ToolCall = { 
/**
 * The tool, after its server or namespace and a dot.
 */
name: string, 
/**
 * The arguments, as JSON.
 */
arguments: Excerpt, 
/**
 * The text that it returned, or its error.
 */
result: Excerpt, 
/**
 * The pictures that it returned.
 */
images: Array<Image>, 
/**
 * How far it got.
 */
progress: Progress, };

/**
 * Names a topic.
 */
export type TopicKey = { "topic": "status" } | { "topic": "conversations" } | { "topic": "projects" } | { "topic": "transcript", conversation: string, };

/**
 * The updates that each topic brings.
 */
export type Topics = { status: Update<Status, null, null>, conversations: Update<Listing, Summary, null>, projects: Update<ProjectList, null, null>, transcript: Update<ConversationState, Block, Edit>, };

/**
 * One prompt and all that the agent did about it.
 */
export type Turn = { 
/**
 * How it ended, as far as Codex has said.
 */
status: TurnStatus, 
/**
 * Why it failed or, while it runs, why Codex is trying again.
 */
error: TurnError | null, 
/**
 * When it began.
 */
startedAt: number | null, 
/**
 * How long it took.
 */
durationMs: number | null, };

/**
 * What went wrong in a turn, in Codex's words.
 */
export type TurnError = { 
/**
 * A sentence.
 */
message: string, 
/**
 * More about it.
 */
details: string | null, };

/**
 * How a turn ended, as far as Codex has said.
 */
export type TurnStatus = "running" | "completed" | "interrupted" | "failed" | "unfinished";

/**
 * What a subscriber receives: a snapshot first, and again whenever it fell too far behind.
 */
export type Update<H, R, D> = { "snapshot": Snapshot<H, R> } | { "patch": Patch<H, R, D> };

/** Begins to send a topic's updates under this number. */
export const subscribe = (number: number, key: TopicKey): Promise<null> => call("subscribe", { number, key });

/** Ends a subscription. */
export const unsubscribe = (number: number): Promise<null> => call("unsubscribe", { number });

/** Answers a batch that asked for it. */
export const acknowledge = (): Promise<null> => call("acknowledge", {  });

/** Starts Codex afresh. How that goes appears in the status. */
export const reconnect = (): Promise<null> => call("reconnect", {  });

/** Lets the user choose the Codex executable, and starts it. */
export const chooseCodex = (): Promise<null> => call("choose_codex", {  });

/** Forgets the chosen executable, and starts the Codex that a search finds. */
export const searchForCodex = (): Promise<null> => call("search_for_codex", {  });

/** Begins to sign in with ChatGPT, and gives the address to open. */
export const startChatgptLogin = (): Promise<string> => call("start_chatgpt_login", {  });

/** Gives up the login that waits in the browser. */
export const cancelLogin = (): Promise<null> => call("cancel_login", {  });

/** Lets the user choose a folder, which becomes the current project. Gives whether they did. */
export const chooseProject = (): Promise<boolean> => call("choose_project", {  });

/** Sets the project in which a new conversation begins. */
export const setCurrentProject = (folder: string): Promise<null> => call("set_current_project", { folder });

/** Hides or shows a project's conversations. */
export const foldProject = (folder: string, folded: boolean): Promise<null> => call("fold_project", { folder, folded });

/** Picks up the conversations that other clients began or continued. */
export const refreshConversations = (): Promise<null> => call("refresh_conversations", {  });

/** The settings that a new conversation in this folder would get. */
export const defaultSettings = (folder: string): Promise<Settings> => call("default_settings", { folder });

/** Begins a conversation with its first prompt, and gives its id once the prompt is stored. */
export const startConversation = (folder: string, settings: Settings, text: string): Promise<string> => call("start_conversation", { folder, settings, text });

/** Sends or queues a prompt. Returns once it is stored. */
export const sendMessage = (conversation: string, text: string): Promise<null> => call("send_message", { conversation, text });

/** Resumes a conversation ahead of a prompt. */
export const prepare = (conversation: string): Promise<null> => call("prepare", { conversation });

/** Changes the settings that are not null. */
export const updateSettings = (conversation: string, change: Settings): Promise<null> => call("update_settings", { conversation, change });

/** Stops the running turn. */
export const interrupt = (conversation: string): Promise<null> => call("interrupt", { conversation });

/** Answers an approval. */
export const resolveApproval = (conversation: string, approval: string, choice: Choice): Promise<null> => call("resolve_approval", { conversation, approval, choice });

/** Lets a paused queue run. */
export const resumeQueue = (conversation: string): Promise<null> => call("resume_queue", { conversation });

/** Takes a prompt out of the queue. */
export const deleteQueuedPrompt = (conversation: string, prompt: string): Promise<null> => call("delete_queued_prompt", { conversation, prompt });

/** Drops a prompt that Codex never confirmed. */
export const discardPrompt = (conversation: string, prompt: string): Promise<null> => call("discard_prompt", { conversation, prompt });

/** Records that the user has seen a conversation. */
export const markRead = (conversation: string): Promise<null> => call("mark_read", { conversation });

/** Reads a conversation's latest turns again. */
export const reload = (conversation: string): Promise<null> => call("reload", { conversation });

/** Loads the next page at one end of a transcript. Gives whether yet another follows. */
export const loadPage = (conversation: string, edge: Edge): Promise<boolean> => call("load_page", { conversation, edge });

/** Makes a transcript show another part of the history. */
export const goTo = (conversation: string, place: Place): Promise<null> => call("go_to", { conversation, place });

/** An entry with nothing cut from it. */
export const readEntry = (conversation: string, entry: string): Promise<Block> => call("read_entry", { conversation, entry });

/** One of an entry's pictures, as a `data:` URL. */
export const readImage = (conversation: string, entry: string, index: number): Promise<string> => call("read_image", { conversation, entry, index });

/** The tokens of each line of some code, or null if it is to stay plain. */
export const highlight = (language: string, code: string): Promise<Array<Array<Token>> | null> => call("highlight", { language, code });

/** The draft under this key. */
export const readDraft = (key: string): Promise<string> => call("read_draft", { key });

/** Replaces the draft under this key. */
export const saveDraft = (key: string, text: string): Promise<null> => call("save_draft", { key, text });

/** Opens an `http`, `https` or `mailto` address outside the window. */
export const openLink = (address: string): Promise<null> => call("open_link", { address });
