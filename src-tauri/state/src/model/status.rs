use macro_rules_attribute::apply;

use super::{Access, Problem};

/// What holds for the whole surface.
#[apply(published)]
#[derive(Default)]
pub struct Status {
    /// The state of the server.
    pub connection: Connection,
    /// Who is signed in. A surface can be ready and signed out.
    pub account: Account,
    /// The models on offer.
    pub models: Vec<Model>,
    /// The access levels that managed requirements leave open.
    pub access_levels: Vec<Access>,
    /// The id of the selected conversation.
    pub selected: Option<String>,
    /// What this server has warned of, oldest first.
    pub warnings: Vec<Warning>,
}

/// Something that Codex wants the user to know, such as a fault in its configuration.
#[apply(published)]
pub struct Warning {
    /// A sentence.
    pub summary: String,
    /// More about it.
    pub details: Option<String>,
}

/// The state of the server.
#[apply(published)]
#[derive(Default)]
#[serde(tag = "state")]
pub enum Connection {
    /// Nobody has asked to connect yet.
    #[default]
    Idle,
    /// Codex is being found and started. Requests wait for it.
    Connecting,
    /// Codex answers.
    Ready,
    /// Codex did not start, or stopped. Connecting again starts a fresh one.
    Failed {
        /// Why.
        problem: Problem,
    },
    /// The surface was closed for good.
    Closed,
}

/// Who is signed in.
#[apply(published)]
#[derive(Default)]
#[serde(tag = "state")]
pub enum Account {
    /// Not read yet, or unreadable.
    #[default]
    Unknown,
    /// The provider needs no login.
    NotNeeded,
    /// The provider needs a login, and there is none.
    SignedOut {
        /// Why the last attempt to sign in failed.
        error: Option<String>,
    },
    /// A login waits for the user in the browser.
    SigningIn,
    /// Signed in, with ChatGPT or otherwise.
    SignedIn {
        /// The address of a ChatGPT account.
        email: Option<String>,
    },
}

/// A model on offer.
#[apply(published)]
pub struct Model {
    /// What [`super::Settings::model`] takes.
    pub id: String,
    /// The name to show.
    pub name: String,
    /// What it is good for.
    pub description: String,
    /// The reasoning efforts that it supports.
    pub efforts: Vec<Effort>,
    /// The effort that applies when none is set.
    pub default_effort: String,
    /// Whether it applies when no model is set.
    pub is_default: bool,
    /// The tiers that it offers besides the standard one.
    pub tiers: Vec<ServiceTier>,
}

/// A speed at which a model can be served.
#[apply(published)]
pub struct ServiceTier {
    /// What [`super::Tier::Named`] takes.
    pub id: String,
    /// The name to show.
    pub name: String,
    /// What it gives and costs.
    pub description: String,
}

/// How hard a model thinks.
#[apply(published)]
pub struct Effort {
    /// What [`super::Settings::effort`] takes.
    pub id: String,
    /// What it is good for.
    pub description: String,
}
