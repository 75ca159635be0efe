use serde_json::Value;
use tiller_wire::{self as wire, Decision, GrantScope, ServerRequest};

use super::command_line;
use crate::{
    effect::json,
    model::{Approval, Choice, Grant, Subject},
};

/// The approval to show, and the answer to send for each of its choices.
pub fn approval(id: String, entry_id: Option<String>, request: ServerRequest) -> (Approval, Vec<Value>) {
    let (subject, reason, folder, grants, options) = match request {
        ServerRequest::CommandApproval(request) => {
            let subject = match (request.command, request.kind) {
                (Some(line), Some(wire::CommandApprovalKind::WriteStdin)) => Subject::Input { line },
                (Some(line), _) => Subject::Command { line: command_line(line) },
                (None, _) => Subject::Access,
            };
            let mut grants = request.additional_permissions.as_ref().map(grants).unwrap_or_default();
            grants.extend(request.network_approval_context.map(|to| Grant::Network { host: Some(to.host) }));
            (subject, request.reason, request.cwd, grants, decisions(request.available_decisions))
        }
        ServerRequest::FileChangeApproval(request) => {
            let grants = request.grant_root.map(|path| Grant::Files { access: "write".to_owned(), path });
            (Subject::Edit, request.reason, None, grants.into_iter().collect(), decisions(None))
        }
        ServerRequest::PermissionsApproval(request) => {
            let answer = |permissions, scope| json(&wire::PermissionsResponse { permissions, scope });
            let options = vec![
                (Choice::Approve, answer(request.permissions.clone(), GrantScope::Turn)),
                (Choice::ApproveForSession, answer(request.permissions.clone(), GrantScope::Session)),
                (Choice::Deny, answer(wire::Permissions::default(), GrantScope::Turn)),
            ];
            (Subject::Access, request.reason, Some(request.cwd), grants(&request.permissions), options)
        }
    };
    let (choices, answers) = options.into_iter().unzip();
    (Approval { id, subject, entry_id, reason, folder, grants, choices }, answers)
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
