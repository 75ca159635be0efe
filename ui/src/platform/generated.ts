// Written by `cargo xtask generate` from the Rust declarations. Do not edit.

import { call } from "./bridge";

/**
 * What the agent may do without asking. Each level is a sandbox, a policy and a reviewer.
 */
export type Access = "readOnly" | "workspace" | "autoReview" | "full" | "custom";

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
 * The answer to a [`Field`].
 */
export type Answer = boolean | number | string | Array<string>;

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
 * Whether the agent may ask to go beyond its sandbox.
 */
export type ApprovalMode = "ask" | "never";

/**
 * Something that goes with a [`Message`]. Paths are absolute.
 */
export type Attachment = { "kind": "image", path: string, } | { "kind": "imageUrl", url: string, } | { "kind": "file", path: string, } | { "kind": "skill", name: string, path: string, };

/**
 * A command that still runs though its turn has ended.
 */
export type BackgroundCommand = { 
/**
 * Its entry.
 */
entryId: string, 
/**
 * The start of its command line.
 */
line: Excerpt, };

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
 * A row of the window's transcript. An entry is one, or several if it is a long text or an edit.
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
 * The entry's turn.
 */
turnId: string | null, 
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
prefix: Array<string>, } | { "kind": "alwaysAllowTool" } | { "kind": "hostRule", 
/**
 * The host.
 */
host: string, 
/**
 * Whether the rule allows it or blocks it.
 */
allow: boolean, } | { "kind": "deny" } | { "kind": "denyAndStop" };

/**
 * What became of the files that the user chose.
 */
export type Chosen = { 
/**
 * Those that can go with a message.
 */
attachments: Array<Attachment>, 
/**
 * Why each of the others cannot.
 */
refusals: Array<string>, };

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
export type Content = { "kind": "prompt", text: Excerpt, images: Array<Image>, attachments: Array<Attachment>, delivery: Delivery, } | { "kind": "reply" } | { "kind": "plan" } | { "kind": "reasoning", progress: Progress, } | { "kind": "unfinished" } | { "kind": "command", command: Command, cut: boolean, } | { "kind": "edit", file: FileDiff, index: number, progress: Progress, } | { "kind": "tool", call: ToolCall, } | { "kind": "webSearch", query: string, } | { "kind": "picture", picture: Picture, } | { "kind": "checklist", checklist: Checklist, } | { "kind": "compaction", progress: Progress, } | { "kind": "review", subject: string, } | { "kind": "subAgents", agents: SubAgents, } | { "kind": "other", name: string, } | { "kind": "turn", turn: Turn, };

/**
 * How full the model's context is, in tokens.
 */
export type ContextUsage = { 
/**
 * What the latest request held.
 */
used: number, 
/**
 * What the model can hold.
 */
size: number | null, };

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
 * What the agent or an MCP server wants to know, oldest first.
 */
questions: Array<Question>, 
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
history: History, 
/**
 * What the agent works towards, turn after turn.
 */
goal: Goal | null, 
/**
 * How full the model's context is. Unknown until the conversation is resumed.
 */
context: ContextUsage | null, 
/**
 * The commands that have outlived their turns.
 */
background: Array<BackgroundCommand>, 
/**
 * Whether the latest turn was cut short, and nothing runs.
 */
canContinue: boolean, };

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
 * One part of a [`Question`].
 */
export type Field = { 
/**
 * Its key in the [`Answers`].
 */
id: string, 
/**
 * What is asked.
 */
label: string, 
/**
 * More about it.
 */
description: string | null, 
/**
 * Whether it must be answered.
 */
required: boolean, 
/**
 * What it takes.
 */
kind: FieldKind, 
/**
 * What to fill in at first.
 */
initial: Answer | null, };

/**
 * What a [`Field`] takes.
 */
export type FieldKind = { "kind": "text", secret: boolean, } | { "kind": "number", integer: boolean, min: number | null, max: number | null, } | { "kind": "toggle" } | { "kind": "one", options: Array<FieldOption>, other: boolean, } | { "kind": "many", options: Array<FieldOption>, };

/**
 * An answer on offer.
 */
export type FieldOption = { 
/**
 * What to answer with.
 */
value: string, 
/**
 * What to show.
 */
label: string, 
/**
 * More about it.
 */
description: string | null, };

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
 * What the agent works towards. While it is active, each turn is followed by another.
 */
export type Goal = { 
/**
 * What is to be reached.
 */
objective: string, 
/**
 * Where it stands.
 */
status: GoalStatus, 
/**
 * The most tokens that it may take.
 */
tokenBudget: number | null, 
/**
 * The tokens that it has taken.
 */
tokensUsed: number, 
/**
 * The time that it has taken.
 */
secondsUsed: number, };

/**
 * Where a [`Goal`] stands.
 */
export type GoalStatus = "active" | "paused" | "blocked" | "usageLimited" | "budgetLimited" | "complete";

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
 * How a configured MCP server answered when it was tried.
 */
export type McpServerStatus = { 
/**
 * Its name in the configuration.
 */
name: string, 
/**
 * Whether it answered.
 */
connected: boolean, 
/**
 * The names of its tools.
 */
tools: Array<string>, 
/**
 * Why they could not be listed.
 */
error: string | null, 
/**
 * Whether it offers OAuth, and nobody has signed in.
 */
needsLogin: boolean, };

/**
 * What the user has to say. A string converts into one.
 */
export type Message = { 
/**
 * Reaches the model unaltered.
 */
text: string, 
/**
 * What goes with it.
 */
attachments: Array<Attachment>, };

/**
 * Whether the agent plans or acts.
 */
export type Mode = "act" | "plan";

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
isDefault: boolean, 
/**
 * The tiers that it offers besides the standard one.
 */
tiers: Array<ServiceTier>, };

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
 * An installed plugin.
 */
export type Plugin = { 
/**
 * Its name and its marketplace's.
 */
id: string, 
/**
 * What it is called.
 */
name: string, 
/**
 * Whether Codex uses it.
 */
enabled: boolean, };

/**
 * What the user has chosen in Settings.
 */
export type Preferences = { 
/**
 * For new conversations. What is null follows Codex's configuration.
 */
defaults: Settings, 
/**
 * Light or dark.
 */
theme: Theme, 
/**
 * The command that opens a file. If it is empty, a known editor is looked for.
 */
editor: string, 
/**
 * Whether a command starts with all its output showing.
 */
expandCommands: boolean, 
/**
 * Whether an edit starts with its whole diff showing.
 */
expandEdits: boolean, };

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
export type ProblemCode = "codexMissing" | "codexFailed" | "codexStopped" | "disconnected" | "closed" | "timedOut" | "openElsewhere" | "busy" | "forked" | "oldFormat" | "refused" | "unreadable" | "storage" | "invalid";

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
 * Something that the agent or an MCP server wants to know, as a form.
 */
export type Question = { 
/**
 * Never used twice by one surface.
 */
id: string, 
/**
 * The MCP server that asks. Absent if the agent does.
 */
server: string | null, 
/**
 * What it is about.
 */
message: string | null, 
/**
 * A page that the user is asked to visit.
 */
link: string | null, 
/**
 * What is asked.
 */
fields: Array<Field>, 
/**
 * Whether the turn waits. If not, the question lapses when the next turn begins.
 */
blocking: boolean, };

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
text: Excerpt, 
/**
 * How many attachments it has.
 */
attachments: number, };

/**
 * What a review looks at.
 */
export type ReviewTarget = { "kind": "uncommittedChanges" } | { "kind": "baseBranch", branch: string, } | { "kind": "commit", sha: string, title: string | null, } | { "kind": "custom", instructions: string, };

/**
 * A change within one node.
 */
export type Revision = { keep: number, text: string, } | Edit;

/**
 * A speed at which a model can be served.
 */
export type ServiceTier = { 
/**
 * What [`super::Tier::Named`] takes.
 */
id: string, 
/**
 * The name to show.
 */
name: string, 
/**
 * What it gives and costs.
 */
description: string, };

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
 * How fast requests are served.
 */
tier: Tier | null, 
/**
 * What the agent may do without asking.
 */
access: Access | null, 
/**
 * Replaces the approval policy that comes with the access level.
 */
approval: ApprovalMode | null, 
/**
 * Whether the agent plans or acts.
 */
mode: Mode | null, };

/**
 * Instructions that can be attached to a message.
 */
export type Skill = { 
/**
 * What it is called.
 */
name: string, 
/**
 * What it is for.
 */
description: string, 
/**
 * Its `SKILL.md`.
 */
path: string, 
/**
 * Whether Codex uses it.
 */
enabled: boolean, };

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
selected: string | null, 
/**
 * What this server has warned of, oldest first.
 */
warnings: Array<Warning>, };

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
 * What the agent did with its sub-agents.
 */
export type SubAgents = { 
/**
 * Codex's name for the action, such as `spawnAgent` or `wait`.
 */
action: string, 
/**
 * The ids of their conversations.
 */
conversations: Array<string>, 
/**
 * What they were told.
 */
prompt: Excerpt, 
/**
 * How far it got.
 */
progress: Progress, };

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
line: string, } | { "kind": "edit" } | { "kind": "tool", 
/**
 * The tool, after its server and a dot.
 */
name: string, 
/**
 * The whole arguments, as JSON.
 */
arguments: string, } | { "kind": "access" };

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
unread: boolean, 
/**
 * Whether it is pinned, for every client of this Codex.
 */
pinned: boolean, 
/**
 * For a sub-agent, the conversation that started it.
 */
parent: string | null, };

/**
 * The kinds of [`Element`].
 */
export type Tag = { "kind": "paragraph" } | { "kind": "heading", level: number, } | { "kind": "quote" } | { "kind": "codeBlock", language: string, } | { "kind": "diagram" } | { "kind": "math", display: boolean, } | { "kind": "list", start: number | null, } | { "kind": "item" } | { "kind": "checkbox", checked: boolean, } | { "kind": "table" } | { "kind": "tableHead" } | { "kind": "tableRow" } | { "kind": "cell", align: Align | null, } | { "kind": "rule" } | { "kind": "break" } | { "kind": "emphasis" } | { "kind": "strong" } | { "kind": "strike" } | { "kind": "code" } | { "kind": "link", url: string, } | { "kind": "reference", target: string, } | { "kind": "image", url: string, } | { "kind": "styled", style: Style, };

/**
 * Light or dark.
 */
export type Theme = "system" | "light" | "dark";

/**
 * How fast requests are served.
 */
export type Tier = "standard" | { "named": string };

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
export type TopicKey = { "topic": "status" } | { "topic": "conversations" } | { "topic": "projects" } | { "topic": "preferences" } | { "topic": "drops" } | { "topic": "transcript", conversation: string, };

/**
 * The updates that each topic brings.
 */
export type Topics = { status: Update<Status, null, null>, conversations: Update<Listing, Summary, null>, projects: Update<ProjectList, null, null>, preferences: Update<Preferences, null, null>, drops: Chosen, transcript: Update<ConversationState, Block, Edit>, };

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

/**
 * Something that Codex wants the user to know, such as a fault in its configuration.
 */
export type Warning = { 
/**
 * A sentence.
 */
summary: string, 
/**
 * More about it.
 */
details: string | null, };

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

/** Records that the user has seen a conversation. */
export const markRead = (conversation: string): Promise<null> => call("mark_read", { conversation });

/** Names a conversation. */
export const renameConversation = (conversation: string, title: string): Promise<null> => call("rename_conversation", { conversation, title });

/** Pins or unpins a conversation. */
export const pinConversation = (conversation: string, pinned: boolean): Promise<null> => call("pin_conversation", { conversation, pinned });

/** Takes a conversation out of the list, which ends whatever runs in it. */
export const archiveConversation = (conversation: string): Promise<null> => call("archive_conversation", { conversation });

/** Puts a conversation back in the list. */
export const unarchiveConversation = (conversation: string): Promise<null> => call("unarchive_conversation", { conversation });

/** The archived conversations, newest first. */
export const listArchived = (): Promise<Array<Summary>> => call("list_archived", {  });

/** Deletes a conversation for good. */
export const deleteConversation = (conversation: string): Promise<null> => call("delete_conversation", { conversation });

/** Copies a conversation through a turn, or else whole, and gives the copy's id. */
export const forkConversation = (conversation: string, turn: string | null): Promise<string> => call("fork_conversation", { conversation, turn });

/** Lets the user save a conversation as Markdown. Gives the path, unless they cancel. */
export const exportConversation = (conversation: string): Promise<string | null> => call("export_conversation", { conversation });

/** Reads a conversation's latest turns again. */
export const reload = (conversation: string): Promise<null> => call("reload", { conversation });

/** Loads the next page at one end of a transcript. Gives whether yet another follows. */
export const loadPage = (conversation: string, edge: Edge): Promise<boolean> => call("load_page", { conversation, edge });

/** Makes a transcript show another part of the history. */
export const goTo = (conversation: string, place: Place): Promise<null> => call("go_to", { conversation, place });

/** An entry, or the file of an edit at `index`, with nothing cut from it. */
export const readBlock = (conversation: string, entry: string, index: number): Promise<Block> => call("read_block", { conversation, entry, index });

/** The blocks of an entry as the transcript has them, even if it now shows other turns. */
export const readPreviews = (conversation: string, entry: string): Promise<Array<Block>> => call("read_previews", { conversation, entry });

/** One of an entry's pictures, as a `data:` URL. */
export const readImage = (conversation: string, entry: string, index: number): Promise<string> => call("read_image", { conversation, entry, index });

/** The tokens of each line of some code, or null if it is to stay plain. */
export const highlight = (language: string, code: string): Promise<Array<Array<Token>> | null> => call("highlight", { language, code });

/** Opens an `http`, `https` or `mailto` address outside the window. */
export const openLink = (address: string): Promise<null> => call("open_link", { address });

/** Answers an approval. */
export const resolveApproval = (conversation: string, approval: string, choice: Choice): Promise<null> => call("resolve_approval", { conversation, approval, choice });

/** Drops a prompt that Codex never confirmed. */
export const discardPrompt = (conversation: string, prompt: string): Promise<null> => call("discard_prompt", { conversation, prompt });

/** The source of a prompt or a reply, with a prompt's attachments. */
export const readMessage = (conversation: string, entry: string): Promise<Message> => call("read_message", { conversation, entry });

/** Opens a file in the user's editor. `target` is a path, perhaps with a line, within `folder` if relative. */
export const openFile = (folder: string, target: string): Promise<null> => call("open_file", { folder, target });

/** How many turns follow this one. */
export const countLaterTurns = (conversation: string, turn: string): Promise<number> => call("count_later_turns", { conversation, turn });

/** Removes a turn and all later ones, and sends its prompt again, with a new text if one is given. */
export const redoTurn = (conversation: string, turn: string, text: string | null): Promise<null> => call("redo_turn", { conversation, turn, text });

/** Removes a turn and all later ones. */
export const deleteTurn = (conversation: string, turn: string): Promise<null> => call("delete_turn", { conversation, turn });

/** Ends a command that is running. */
export const stopCommand = (conversation: string, entry: string): Promise<null> => call("stop_command", { conversation, entry });

/** Resumes a conversation ahead of a prompt. */
export const prepare = (conversation: string): Promise<null> => call("prepare", { conversation });

/** Changes the settings that are not null. */
export const updateSettings = (conversation: string, change: Settings): Promise<null> => call("update_settings", { conversation, change });

/** Stops the running turn. */
export const interrupt = (conversation: string): Promise<null> => call("interrupt", { conversation });

/** Lets a paused queue run. */
export const resumeQueue = (conversation: string): Promise<null> => call("resume_queue", { conversation });

/** Takes a prompt out of the queue. */
export const deleteQueuedPrompt = (conversation: string, prompt: string): Promise<null> => call("delete_queued_prompt", { conversation, prompt });

/** The settings that a new conversation in this folder would get. */
export const defaultSettings = (folder: string): Promise<Settings> => call("default_settings", { folder });

/** Begins a conversation with its first message, and gives its id once that is stored. */
export const startConversation = (folder: string, settings: Settings, message: Message): Promise<string> => call("start_conversation", { folder, settings, message });

/** Begins a conversation with no message, as for a review or a goal, and gives its id. */
export const createConversation = (folder: string, settings: Settings): Promise<string> => call("create_conversation", { folder, settings });

/** Sends, queues or steers with a message, or runs its slash command. Returns once it is stored. */
export const sendMessage = (conversation: string, message: Message, steer: boolean): Promise<null> => call("send_message", { conversation, message, steer });

/** Has the agent go on with a turn that was cut short. */
export const continueTurn = (conversation: string): Promise<null> => call("continue_turn", { conversation });

/** Starts a review. */
export const startReview = (conversation: string, target: ReviewTarget): Promise<null> => call("start_review", { conversation, target });

/** Sets the goal, with a budget in tokens. */
export const setGoal = (conversation: string, objective: string, budget: number | null): Promise<null> => call("set_goal", { conversation, objective, budget });

/** Drops the goal. */
export const clearGoal = (conversation: string): Promise<null> => call("clear_goal", { conversation });

/** Answers a question, or with null declines to. */
export const answerQuestion = (conversation: string, question: string, answers: { [key in string]: Answer } | null): Promise<null> => call("answer_question", { conversation, question, answers });

/** All that a queued prompt says. */
export const readQueuedPrompt = (conversation: string, prompt: string): Promise<Message> => call("read_queued_prompt", { conversation, prompt });

/** Changes what a queued prompt says. */
export const updateQueuedPrompt = (conversation: string, prompt: string, message: Message): Promise<null> => call("update_queued_prompt", { conversation, prompt, message });

/** Puts the queue in a new order. */
export const reorderQueue = (conversation: string, prompts: Array<string>): Promise<null> => call("reorder_queue", { conversation, prompts });

/** Takes a prompt out of the queue and steers with it. */
export const steerQueuedPrompt = (conversation: string, prompt: string): Promise<null> => call("steer_queued_prompt", { conversation, prompt });

/** The texts of recent prompts, newest first. */
export const readPromptHistory = (conversation: string): Promise<Array<string>> => call("read_prompt_history", { conversation });

/** The paths within a folder that best match a query, relative to it. */
export const searchFiles = (folder: string, query: string): Promise<Array<string>> => call("search_files", { folder, query });

/** Lets the user choose files to attach. */
export const pickAttachments = (): Promise<Chosen> => call("pick_attachments", {  });

/** Keeps a pasted file in the data folder. */
export const storeAttachment = (name: string, base64: string): Promise<Attachment> => call("store_attachment", { name, base64 });

/** The draft under this key. */
export const readDraft = (key: string): Promise<Message> => call("read_draft", { key });

/** Replaces the draft under this key. */
export const saveDraft = (key: string, draft: Message): Promise<null> => call("save_draft", { key, draft });

/** Replaces the preferences. */
export const setPreferences = (preferences: Preferences): Promise<null> => call("set_preferences", { preferences });

/** The skills that a conversation in this folder would have. */
export const listSkills = (folder: string | null): Promise<Array<Skill>> => call("list_skills", { folder });

/** Turns a skill on or off. */
export const setSkillEnabled = (path: string, enabled: boolean): Promise<null> => call("set_skill_enabled", { path, enabled });

/** The installed plugins. */
export const listPlugins = (): Promise<Array<Plugin>> => call("list_plugins", {  });

/** Turns a plugin on or off. */
export const setPluginEnabled = (plugin: string, enabled: boolean): Promise<null> => call("set_plugin_enabled", { plugin, enabled });

/** Tries each configured MCP server. */
export const listMcpServers = (): Promise<Array<McpServerStatus>> => call("list_mcp_servers", {  });

/** Signs in to an MCP server in the browser, and returns once that has ended. */
export const signInToMcpServer = (name: string): Promise<null> => call("sign_in_to_mcp_server", { name });

/** Why Codex ignores configuration that it finds in a folder. */
export const readProjectWarnings = (folder: string): Promise<Array<Warning>> => call("read_project_warnings", { folder });
