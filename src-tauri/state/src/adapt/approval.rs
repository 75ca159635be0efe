use serde_json::{Value, json};
use tiller_wire::{
    self as wire, Decision,
    ElicitationAction::{Accept, Decline},
    GrantScope,
};

use super::command_line;
use crate::{
    conversation::ids,
    effect::json,
    model::{Approval, Choice, Grant, Subject},
};

/// An approval, and the answer to send for each of its choices.
pub struct Asked {
    pub approval: Approval,
    pub answers: Vec<Value>,
    pub turn_id: String,
}

pub fn command_approval(request: wire::CommandApproval) -> Asked {
    let is_input = request.kind == Some(wire::CommandApprovalKind::WriteStdin);
    let subject = match request.command {
        Some(line) if is_input => Subject::Input { line },
        Some(line) => Subject::Command { line: command_line(line) },
        None => Subject::Access,
    };
    let mut grants = request.additional_permissions.as_ref().map(grants).unwrap_or_default();
    grants.extend(request.network_approval_context.map(|to| Grant::Network { host: Some(to.host) }));
    // Input is for a command that already runs, and that goes on without it.
    let entry_id = (!is_input).then(|| ids::item(&request.turn_id, &request.item_id));
    let approval =
        Approval { entry_id, reason: request.reason, folder: request.cwd, grants, ..about(subject) };
    asked(approval, request.turn_id, decisions(request.available_decisions))
}

pub fn edit_approval(request: wire::FileChangeApproval) -> Asked {
    let approval = Approval {
        entry_id: Some(ids::item(&request.turn_id, &request.item_id)),
        reason: request.reason,
        grants: request
            .grant_root
            .map(|path| Grant::Files { access: "write".to_owned(), path })
            .into_iter()
            .collect(),
        ..about(Subject::Edit)
    };
    asked(approval, request.turn_id, decisions(None))
}

pub fn permissions_approval(request: wire::PermissionsApproval) -> Asked {
    let answer = |permissions, scope| json(&wire::PermissionsResponse { permissions, scope });
    let options = vec![
        (Choice::Approve, answer(request.permissions.clone(), GrantScope::Turn)),
        (Choice::ApproveForSession, answer(request.permissions.clone(), GrantScope::Session)),
        (Choice::Deny, answer(wire::Permissions::default(), GrantScope::Turn)),
    ];
    let grants = grants(&request.permissions);
    let approval =
        Approval { reason: request.reason, folder: Some(request.cwd), grants, ..about(Subject::Access) };
    asked(approval, request.turn_id, options)
}

/// Codex asks leave to call an MCP tool by way of an empty form. `None` for any other form.
pub fn tool_approval(request: &wire::Elicitation) -> Option<Asked> {
    let wire::ElicitationMode::Form { message, meta: Some(meta), .. } = &request.mode else { return None };
    if meta["codex_approval_kind"] != "mcp_tool_call" {
        return None;
    }
    let answer = |action, meta| json(&wire::ElicitationResponse { action, content: None, meta });
    let offered = |scope: &str| {
        meta["persist"] == scope || meta["persist"].as_array().is_some_and(|all| all.contains(&scope.into()))
    };
    let mut options = vec![(Choice::Approve, answer(Accept, None))];
    for (scope, choice) in [("session", Choice::ApproveForSession), ("always", Choice::AlwaysAllowTool)] {
        options.extend(offered(scope).then(|| (choice, answer(Accept, Some(json!({ "persist": scope }))))));
    }
    options.push((Choice::Deny, answer(Decline, None)));
    let name = format!("{}.{}", request.server_name, meta["tool_name"].as_str().unwrap_or_default());
    let subject = Subject::Tool { name, arguments: format!("{:#}", meta["tool_params"]) };
    let approval = Approval { reason: Some(message.clone()), ..about(subject) };
    Some(asked(approval, request.turn_id.clone().unwrap_or_default(), options))
}

/// The conversation gives it its id.
fn about(subject: Subject) -> Approval {
    let (grants, choices) = Default::default();
    Approval { id: String::new(), subject, entry_id: None, reason: None, folder: None, grants, choices }
}

fn asked(approval: Approval, turn_id: String, options: Vec<(Choice, Value)>) -> Asked {
    let (choices, answers) = options.into_iter().unzip();
    Asked { approval: Approval { choices, ..approval }, answers, turn_id }
}

/// A request that lists no decisions takes the four plain ones.
fn decisions(available: Option<Vec<Decision>>) -> Vec<(Choice, Value)> {
    let plain = || vec![Decision::Accept, Decision::AcceptForSession, Decision::Decline, Decision::Cancel];
    let option = |decision: Decision| {
        let choice = match decision.clone() {
            Decision::Accept => Choice::Approve,
            Decision::AcceptForSession => Choice::ApproveForSession,
            Decision::AcceptWithExecpolicyAmendment { execpolicy_amendment: prefix } => {
                Choice::AlwaysAllow { prefix }
            }
            Decision::ApplyNetworkPolicyAmendment { network_policy_amendment: rule } => {
                Choice::HostRule { host: rule.host, allow: rule.action == "allow" }
            }
            Decision::Decline => Choice::Deny,
            Decision::Cancel => Choice::DenyAndStop,
            // What cannot be explained is not offered.
            Decision::Other(_) => return None,
        };
        Some((choice, json(&wire::DecisionResponse { decision })))
    };
    available.unwrap_or_else(plain).into_iter().filter_map(option).collect()
}

fn grants(permissions: &wire::Permissions) -> Vec<Grant> {
    let mut grants = Vec::new();
    if permissions.network.as_ref().is_some_and(|network| network.enabled == Some(true)) {
        grants.push(Grant::Network { host: None });
    }
    let Some(files) = &permissions.file_system else { return grants };
    let listed = [("read", &files.read), ("write", &files.write)]
        .into_iter()
        .flat_map(|(access, paths)| paths.iter().flatten().map(move |path| (access, path.clone())));
    let entries = files.entries.iter().flatten().map(|entry| {
        let path = match &entry.path {
            wire::FilePath::Path { path } | wire::FilePath::Glob { pattern: path } => path.clone(),
            wire::FilePath::Other(special) => special.get("value").unwrap_or(special).to_string(),
        };
        (entry.access.as_str(), path)
    });
    // The server sends each path in both forms.
    for (access, path) in listed.chain(entries) {
        let grant = Grant::Files { access: access.to_owned(), path };
        if !grants.contains(&grant) {
            grants.push(grant);
        }
    }
    grants
}
