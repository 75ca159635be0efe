use std::time::Duration;

use serde_json::Value;
use tiller_state::adapt;
use tiller_wire::{ApprovalPolicy, ThreadSetup, ThreadStartParams, TurnStartParams};
use uuid::Uuid;

use crate::{Error, Message, Result, Surface, Tier};

/// How [`Surface::generate_text`] runs. What is absent comes from the surface's policy.
#[derive(Debug, Clone)]
pub struct GenerateOptions {
    /// The folder whose instructions and configuration apply.
    pub folder: Option<String>,
    /// A [`crate::Model::id`].
    pub model: Option<String>,
    /// An [`crate::Effort::id`].
    pub effort: Option<String>,
    /// How fast it is served.
    pub tier: Option<Tier>,
    /// Replaces Codex's own instructions.
    pub base_instructions: Option<String>,
    /// Follows them.
    pub developer_instructions: Option<String>,
    /// The JSON Schema that the model is held to. The result is still text, and is not checked here.
    pub output_schema: Option<Value>,
    /// The default is two minutes.
    pub timeout: Duration,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            folder: None,
            model: None,
            effort: None,
            tier: None,
            base_instructions: None,
            developer_instructions: None,
            output_schema: None,
            timeout: Duration::from_secs(120),
        }
    }
}

impl Surface {
    /// Runs one read-only turn that is never recorded, listed or announced, and gives its last
    /// message. Dropping the future interrupts the turn.
    pub async fn generate_text(
        &self,
        prompt: impl Into<Message>,
        options: GenerateOptions,
    ) -> Result<String> {
        let prompt = prompt.into();
        prompt.check()?;
        let policy = self.options().policy;
        let GenerateOptions { base_instructions, developer_instructions, output_schema, timeout, .. } =
            options;
        let thread = ThreadStartParams {
            cwd: options.folder.or(policy.folder),
            model: options.model.or(policy.defaults.model),
            permissions: Some(adapt::READ_ONLY.to_owned()),
            approval_policy: Some(ApprovalPolicy::Never),
            ephemeral: true,
            environments: Some(Vec::new()),
            dynamic_tools: Vec::new(),
            setup: ThreadSetup { base_instructions, developer_instructions, ..Default::default() },
        };
        let turn = TurnStartParams {
            input: adapt::input(&prompt),
            effort: options.effort.or(policy.defaults.effort),
            service_tier_for_turn: options.tier.or(policy.defaults.tier).and_then(adapt::tier_id),
            output_schema,
            ..Default::default()
        };
        let key = Uuid::now_v7().to_string();
        let _canceller = Canceller(self, key.clone());
        let text = self.ask(|machine, done| machine.generate_text(key, thread, turn, done));
        tokio::time::timeout(timeout, text).await.map_err(|_| Error::TimedOut(timeout.as_secs()))?
    }
}

struct Canceller<'a>(&'a Surface, String);

impl Drop for Canceller<'_> {
    fn drop(&mut self) {
        let key = self.1.clone();
        self.0.tell(move |machine| machine.end_generation(&key, Some(Error::Closed)));
    }
}
