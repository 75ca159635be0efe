use macro_rules_attribute::apply;
use serde::Deserialize;

/// A conversation's settings. As an argument, `None` keeps the present value or the default.
#[apply(published)]
#[derive(Default, Deserialize)]
pub struct Settings {
    /// A [`super::Model::id`].
    pub model: Option<String>,
    /// An [`super::Effort::id`].
    pub effort: Option<String>,
    /// How fast requests are served.
    pub tier: Option<Tier>,
    /// What the agent may do without asking.
    pub access: Option<Access>,
    /// Replaces the approval policy that comes with the access level.
    pub approval: Option<ApprovalMode>,
    /// Whether the agent plans or acts.
    pub mode: Option<Mode>,
}

/// How fast requests are served.
#[apply(published)]
#[derive(Eq, Deserialize)]
pub enum Tier {
    /// At the usual speed. Choosing it clears any other tier.
    Standard,
    /// A [`super::ServiceTier::id`], such as `priority` for Fast mode.
    Named(String),
}

/// What the agent may do without asking. Each level is a sandbox, a policy and a reviewer.
#[apply(published)]
#[derive(Copy, Eq, Deserialize)]
pub enum Access {
    /// Read files. It asks before anything else.
    ReadOnly,
    /// Read files and write within its folder. It asks before anything else.
    Workspace,
    /// The same, but a reviewing agent answers in the user's place.
    AutoReview,
    /// Anything, with no sandbox.
    Full,
    /// Some other mix. Choosing it changes nothing.
    Custom,
}

/// Whether the agent may ask to go beyond its sandbox.
#[apply(published)]
#[derive(Copy, Eq, Deserialize)]
pub enum ApprovalMode {
    /// It asks.
    Ask,
    /// It never asks, and what the sandbox forbids fails.
    Never,
}

/// Whether the agent plans or acts.
#[apply(published)]
#[derive(Copy, Eq, Deserialize)]
pub enum Mode {
    /// It does the work.
    Act,
    /// It explores, asks and proposes a plan.
    Plan,
}

impl Settings {
    /// These settings, with `base` wherever they are silent.
    pub fn or(self, base: Self) -> Self {
        Self {
            model: self.model.or(base.model),
            effort: self.effort.or(base.effort),
            tier: self.tier.or(base.tier),
            // An access level brings its own policy.
            approval: self.approval.or(base.approval.filter(|_| self.access.is_none())),
            access: self.access.or(base.access),
            mode: self.mode.or(base.mode),
        }
    }
}

/// How a surface treats conversations.
#[derive(Debug, Clone, Default)]
pub struct Policy {
    /// What a new conversation gets where it asks for nothing else.
    pub defaults: Settings,
    /// The folder of a new conversation that names none. Without it, no folder is sent, and Codex
    /// uses its own working directory.
    pub folder: Option<String>,
    /// How many of the newest conversations are listed. Without it, all are.
    pub conversation_limit: Option<usize>,
    /// How much history a loaded conversation gets unasked.
    pub loading: Loading,
    /// Whether connecting selects the newest conversation, if none is selected.
    pub auto_select: bool,
}

/// How much history a loaded conversation gets unasked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Loading {
    /// The latest turns. Older pages come on request, and far ones are dropped.
    #[default]
    Lazy,
    /// All of it, page by page, and none is dropped.
    Eager,
}
