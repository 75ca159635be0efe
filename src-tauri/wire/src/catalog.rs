//! What the server offers: models, permission profiles and the user's configuration.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;
use serde_json::Value;

#[apply(outgoing)]
pub struct ModelListParams {
    pub cursor: Option<String>,
    pub include_hidden: bool,
}

#[apply(incoming)]
pub struct Model {
    pub model: String,
    pub display_name: String,
    pub description: String,
    pub supported_reasoning_efforts: Vec<EffortOption>,
    pub default_reasoning_effort: String,
    pub is_default: bool,
    #[serde(default)]
    pub service_tiers: Vec<ServiceTier>,
}

#[apply(incoming)]
pub struct ServiceTier {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[apply(incoming)]
pub struct EffortOption {
    pub reasoning_effort: String,
    pub description: String,
}

#[apply(outgoing)]
pub struct PermissionProfileListParams {}

#[apply(incoming)]
pub struct PermissionProfile {
    pub id: String,
    pub allowed: bool,
}

#[apply(outgoing)]
pub struct ConfigReadParams {
    pub cwd: Option<String>,
    pub include_layers: bool,
}

#[apply(incoming)]
pub struct ConfigReadResponse {
    pub config: Config,
    pub layers: Option<Vec<ConfigLayer>>,
}

#[apply(incoming)]
pub struct ConfigLayer {
    pub disabled_reason: Option<String>,
}

#[apply(outgoing)]
pub struct ConfigWriteParams {
    pub key_path: String,
    pub value: Value,
    pub merge_strategy: MergeStrategy,
}

#[apply(outgoing)]
pub enum MergeStrategy {
    Upsert,
}

/// The effective `config.toml`, which keeps that file's snake_case keys.
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Config {
    pub model: Option<String>,
    pub model_reasoning_effort: Option<String>,
    pub service_tier: Option<String>,
    /// A name, or a table of finer rules.
    pub approval_policy: Option<Value>,
    pub approvals_reviewer: Option<String>,
    pub sandbox_mode: Option<String>,
    pub sandbox_workspace_write: Option<WorkspaceConfig>,
    pub default_permissions: Option<String>,
    /// Keyed by the project's folder.
    pub projects: Option<BTreeMap<String, ProjectConfig>>,
}

#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ProjectConfig {
    pub trust_level: Option<String>,
}

/// The method takes null.
#[apply(outgoing)]
pub struct RequirementsParams;

#[apply(incoming)]
pub struct RequirementsResponse {
    pub requirements: Option<Requirements>,
}

/// What an administrator allows. An absent list allows everything.
#[apply(incoming)]
#[derive(Default)]
pub struct Requirements {
    pub allowed_approval_policies: Option<Vec<Value>>,
    pub allowed_approvals_reviewers: Option<Vec<Value>>,
}

#[apply(outgoing)]
pub struct FeatureListParams {}

#[apply(incoming)]
pub struct Feature {
    pub name: String,
    pub enabled: bool,
    pub default_enabled: bool,
}

/// What the workspace sandbox allows besides its folder.
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct WorkspaceConfig {
    #[serde(default)]
    pub network_access: bool,
    #[serde(default)]
    pub writable_roots: Vec<String>,
}
