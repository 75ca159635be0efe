use tiller_wire as wire;

use crate::model::{Account, Effort, Filter, Goal, GoalStatus, Mark, Model, ServiceTier, Summary};

const TITLE_CHARS: usize = 120;
const MAX_PAGE: usize = 100;

pub fn summary(thread: wire::Thread, previous: Mark, unread: bool) -> Summary {
    let unnamed = match &thread.agent_nickname {
        Some(nickname) => title(&format!("{nickname}: {}", title(&thread.preview))),
        None => title(&thread.preview),
    };
    Summary {
        parent: thread.parent(),
        title: thread.name.as_deref().filter(|name| !name.is_empty()).map_or(unnamed, title),
        pinned: thread.section.is_some_and(|section| section.is_pinned()),
        updated_at: thread.recency_at.unwrap_or(thread.updated_at).saturating_mul(1000),
        mark: mark(&thread.status, previous),
        unread,
        id: thread.id,
        folder: thread.cwd,
    }
}

/// The start of a text, on one line.
pub fn title(text: &str) -> String {
    let spaced = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars()));
    spaced.skip(1).take(TITLE_CHARS).collect()
}

/// A failure stays marked until the next turn, also when the thread is unloaded or resumed.
pub fn mark(status: &wire::ThreadStatus, previous: Mark) -> Mark {
    match status {
        wire::ThreadStatus::Active { active_flags } if active_flags.is_empty() => Mark::Running,
        wire::ThreadStatus::Active { .. } => Mark::Waiting,
        wire::ThreadStatus::SystemError => Mark::Failed,
        _ if previous == Mark::Failed => Mark::Failed,
        _ => Mark::Idle,
    }
}

pub fn model(model: wire::Model) -> Model {
    let effort =
        |option: wire::EffortOption| Effort { id: option.reasoning_effort, description: option.description };
    let tier = |wire::ServiceTier { id, name, description }| ServiceTier { id, name, description };
    Model {
        id: model.model,
        name: model.display_name,
        description: model.description,
        efforts: model.supported_reasoning_efforts.into_iter().map(effort).collect(),
        default_effort: model.default_reasoning_effort,
        is_default: model.is_default,
        tiers: model.service_tiers.into_iter().map(tier).collect(),
    }
}

pub fn account(response: wire::AccountReadResponse) -> Account {
    match response.account {
        Some(wire::Account::Chatgpt { email }) => Account::SignedIn { email },
        Some(wire::Account::Other {}) => Account::SignedIn { email: None },
        None if response.requires_openai_auth => Account::SignedOut { error: None },
        None => Account::NotNeeded,
    }
}

pub fn goal(goal: wire::Goal) -> Goal {
    Goal {
        objective: goal.objective,
        status: match goal.status {
            wire::GoalStatus::Active => GoalStatus::Active,
            wire::GoalStatus::Paused => GoalStatus::Paused,
            wire::GoalStatus::Blocked => GoalStatus::Blocked,
            wire::GoalStatus::UsageLimited => GoalStatus::UsageLimited,
            wire::GoalStatus::BudgetLimited => GoalStatus::BudgetLimited,
            wire::GoalStatus::Complete => GoalStatus::Complete,
        },
        token_budget: goal.token_budget,
        tokens_used: goal.tokens_used,
        seconds_used: goal.time_used_seconds,
    }
}

/// A page of the conversations that a person began, and of their sub-agents, newest first.
pub fn list_params(filter: &Filter, cursor: Option<String>, wanted: usize) -> wire::ThreadListParams {
    use wire::SourceKind::{AppServer, Cli, Exec, SubAgentThreadSpawn, Unknown, Vscode};
    wire::ThreadListParams {
        cursor,
        limit: wanted.clamp(1, MAX_PAGE) as u32,
        sort_key: wire::ThreadSortKey::Recency,
        model_providers: Vec::new(),
        source_kinds: vec![Cli, Vscode, Exec, AppServer, SubAgentThreadSpawn, Unknown],
        // Ten times faster, and the file scan lists a reverted thread twice.
        use_state_db_only: true,
        archived: filter.archived,
        cwd: filter.folder.clone(),
        search_term: filter.search.clone(),
    }
}
