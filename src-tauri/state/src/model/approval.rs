use macro_rules_attribute::apply;
use serde::Deserialize;

/// Something that the agent may not do until the user decides.
#[apply(published)]
pub struct Approval {
    /// Never used twice by one surface, so a late answer cannot hit another request.
    pub id: String,
    /// What would happen.
    pub subject: Subject,
    /// The step that waits for it. For [`Subject::Edit`], that entry holds the changes.
    pub entry_id: Option<String>,
    /// The agent's reason.
    pub reason: Option<String>,
    /// The folder in which it would happen.
    pub folder: Option<String>,
    /// The access that approving gives beyond the sandbox.
    pub grants: Vec<Grant>,
    /// The only answers that the server takes.
    pub choices: Vec<Choice>,
}

/// What an [`Approval`] is for.
#[apply(published)]
#[serde(tag = "kind", rename_all_fields = "camelCase")]
pub enum Subject {
    /// Running a command.
    Command {
        /// The whole command line.
        line: String,
    },
    /// Typing into a command that is running.
    Input {
        /// The whole input, as Codex describes it.
        line: String,
    },
    /// Changing files.
    Edit,
    /// Calling a tool of an MCP server.
    Tool {
        /// The tool, after its server and a dot.
        name: String,
        /// The whole arguments, as JSON.
        arguments: String,
    },
    /// Nothing but the grants.
    Access,
}

/// Access beyond the sandbox.
#[apply(published)]
#[serde(tag = "kind")]
pub enum Grant {
    /// The network.
    Network {
        /// The one host that it is limited to.
        host: Option<String>,
    },
    /// Files.
    Files {
        /// `read`, `write` or `deny`.
        access: String,
        /// A path or a pattern.
        path: String,
    },
}

/// An answer to an [`Approval`].
#[apply(published)]
#[derive(Deserialize)]
#[serde(tag = "kind")]
pub enum Choice {
    /// Allow it this once.
    Approve,
    /// Allow the like of it until Codex unloads the conversation.
    ApproveForSession,
    /// Allow it, and save a rule that allows every command that starts with these words.
    AlwaysAllow {
        /// The first words of the command.
        prefix: Vec<String>,
    },
    /// Allow it, and every later call of this tool.
    AlwaysAllowTool,
    /// Save a rule for a host.
    HostRule {
        /// The host.
        host: String,
        /// Whether the rule allows it or blocks it.
        allow: bool,
    },
    /// Refuse, and let the agent go on.
    Deny,
    /// Refuse, and stop the turn.
    DenyAndStop,
}
