use std::path::Path;

use serde_json::Value;
use tiller_wire as wire;

use crate::model::{Access, Settings};

const PROFILES: [(Access, &str); 3] = [
    (Access::ReadOnly, ":read-only"),
    (Access::Workspace, ":workspace"),
    (Access::Full, ":danger-full-access"),
];

pub fn access_levels(profiles: &[wire::PermissionProfile]) -> Vec<Access> {
    let allowed = |id: &str| profiles.iter().any(|profile| profile.allowed && profile.id == id);
    PROFILES.into_iter().filter(|(_, id)| allowed(id)).map(|(access, _)| access).collect()
}

pub fn settings_update(thread_id: String, settings: &Settings) -> wire::ThreadSettingsUpdateParams {
    let profile = PROFILES.into_iter().find(|(access, _)| Some(*access) == settings.access);
    wire::ThreadSettingsUpdateParams {
        thread_id,
        model: settings.model.clone(),
        effort: settings.effort.clone(),
        permissions: profile.map(|(_, id)| id.to_owned()),
        approval_policy: profile.map(|(access, _)| match access {
            Access::Full => wire::ApprovalPolicy::Never,
            _ => wire::ApprovalPolicy::OnRequest,
        }),
        approvals_reviewer: profile.map(|_| wire::Reviewer::User),
    }
}

pub fn access(sandbox: &wire::SandboxPolicy, policy: &Value, reviewer: &str) -> Access {
    let level = match sandbox {
        wire::SandboxPolicy::ReadOnly => Access::ReadOnly,
        wire::SandboxPolicy::WorkspaceWrite => Access::Workspace,
        wire::SandboxPolicy::DangerFullAccess => Access::Full,
        wire::SandboxPolicy::Other {} => Access::Custom,
    };
    qualified(level, Some(policy), Some(reviewer))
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
    let level = match config.default_permissions.as_deref().or(config.sandbox_mode.as_deref()) {
        Some(":read-only" | "read-only") => Access::ReadOnly,
        Some(":workspace" | "workspace-write") => Access::Workspace,
        Some(":danger-full-access" | "danger-full-access") => Access::Full,
        _ => Access::Custom,
    };
    qualified(level, config.approval_policy.as_ref(), config.approvals_reviewer.as_deref())
}

/// The sandboxed levels promise that the user is asked. Full access is never shown as less.
fn qualified(level: Access, policy: Option<&Value>, reviewer: Option<&str>) -> Access {
    let asks =
        policy.is_none_or(|policy| policy == "on-request") && reviewer.is_none_or(|name| name == "user");
    if asks || level == Access::Full { level } else { Access::Custom }
}
