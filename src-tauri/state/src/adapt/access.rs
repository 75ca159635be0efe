use std::path::Path;

use serde_json::Value;
use tiller_wire::{
    self as wire,
    ApprovalPolicy::{Never, OnRequest},
    Reviewer,
};

use crate::{
    effect::json,
    model::{Access, ApprovalMode, Mode, Settings, Tier},
};

pub const READ_ONLY: &str = ":read-only";

const PRESETS: [(Access, &str, wire::ApprovalPolicy, Reviewer); 4] = [
    (Access::ReadOnly, READ_ONLY, OnRequest, Reviewer::User),
    (Access::Workspace, ":workspace", OnRequest, Reviewer::User),
    (Access::AutoReview, ":workspace", OnRequest, Reviewer::AutoReview),
    (Access::Full, ":danger-full-access", Never, Reviewer::User),
];

pub fn access_levels(profiles: &[wire::PermissionProfile], required: &wire::Requirements) -> Vec<Access> {
    let allows = |list: &Option<Vec<Value>>, value| list.as_ref().is_none_or(|list| list.contains(&value));
    let allowed = PRESETS.into_iter().filter(|(_, id, policy, reviewer)| {
        profiles.iter().any(|profile| profile.allowed && profile.id == *id)
            && allows(&required.allowed_approval_policies, json(policy))
            && allows(&required.allowed_approvals_reviewers, json(reviewer))
    });
    allowed.map(|(access, ..)| access).collect()
}

/// The request that makes `change`. A mode has to be sent with the model and effort that it is to have.
pub fn settings_update(
    thread_id: String,
    change: Settings,
    present: &Settings,
) -> wire::ThreadSettingsUpdateParams {
    let preset = PRESETS.into_iter().find(|(access, ..)| Some(*access) == change.access);
    let policy = change.approval.map(|mode| if mode == ApprovalMode::Ask { OnRequest } else { Never });
    let Settings { model, effort, .. } = change.clone().or(present.clone());
    wire::ThreadSettingsUpdateParams {
        thread_id,
        model: change.model,
        effort: change.effort,
        permissions: preset.map(|(_, id, ..)| id.to_owned()),
        approval_policy: policy.or(preset.map(|(_, _, policy, _)| policy)),
        approvals_reviewer: preset.map(|(.., reviewer)| reviewer),
        service_tier: change.tier.map(tier_id),
        collaboration_mode: change.mode.zip(model).map(|(mode, model)| wire::CollaborationMode {
            mode: if mode == Mode::Plan { wire::Mode::Plan } else { wire::Mode::Default },
            settings: wire::ModeSettings { model, effort },
        }),
    }
}

pub fn settings(settings: wire::ThreadSettings) -> Settings {
    let level = match settings.sandbox_policy {
        wire::SandboxPolicy::ReadOnly { network_access: false } => Access::ReadOnly,
        wire::SandboxPolicy::WorkspaceWrite { network_access: false, writable_roots }
            if writable_roots.is_empty() =>
        {
            Access::Workspace
        }
        wire::SandboxPolicy::DangerFullAccess => Access::Full,
        _ => Access::Custom,
    };
    let plans = settings.collaboration_mode.is_some_and(|mode| mode.mode == wire::Mode::Plan);
    Settings {
        access: Some(qualified(level, Some(&settings.approval_policy), Some(&settings.approvals_reviewer))),
        approval: Some(if settings.approval_policy == "never" {
            ApprovalMode::Never
        } else {
            ApprovalMode::Ask
        }),
        model: Some(settings.model),
        effort: settings.effort,
        tier: Some(tier(settings.service_tier)),
        mode: Some(if plans { Mode::Plan } else { Mode::Act }),
    }
}

/// A cleared tier reads back as `default`, and `fast` is the configuration's word for `priority`.
pub fn tier(id: Option<String>) -> Tier {
    match id.as_deref() {
        None | Some("default") => Tier::Standard,
        Some("fast") => Tier::Named("priority".to_owned()),
        Some(id) => Tier::Named(id.to_owned()),
    }
}

pub fn tier_id(tier: Tier) -> Option<String> {
    if let Tier::Named(id) = tier { Some(id) } else { None }
}

/// Whether the user's configuration has a say in this folder's access.
pub fn configures_access(config: &wire::Config, folder: Option<&str>) -> bool {
    let distrusted = config.projects.iter().flatten().any(|(root, project)| {
        project.trust_level.as_deref() == Some("untrusted")
            && folder.is_some_and(|f| Path::new(f).starts_with(root))
    });
    distrusted
        || config.sandbox_mode.is_some()
        || config.default_permissions.is_some()
        || config.approval_policy.is_some()
        || config.approvals_reviewer.as_ref().is_some_and(|reviewer| reviewer != "user")
}

pub fn configured_access(config: &wire::Config) -> Access {
    let extra = config.sandbox_workspace_write.as_ref();
    let is_widened = extra.is_some_and(|extra| extra.network_access || !extra.writable_roots.is_empty());
    let level = match config.default_permissions.as_deref().or(config.sandbox_mode.as_deref()) {
        Some(":read-only" | "read-only") => Access::ReadOnly,
        Some("workspace-write") if is_widened => Access::Custom,
        Some(":workspace" | "workspace-write") => Access::Workspace,
        Some(":danger-full-access" | "danger-full-access") => Access::Full,
        _ => Access::Custom,
    };
    qualified(level, config.approval_policy.as_ref(), config.approvals_reviewer.as_deref())
}

/// The sandboxed levels promise who is asked. Full access is never shown as less.
fn qualified(level: Access, policy: Option<&Value>, reviewer: Option<&str>) -> Access {
    let asks = policy.is_none_or(|policy| policy == "on-request");
    match (level, reviewer.unwrap_or("user")) {
        (Access::Full, _) => level,
        (_, "user") if asks => level,
        (Access::Workspace, "auto_review") if asks => Access::AutoReview,
        _ => Access::Custom,
    }
}
