use tiller_wire as wire;

use crate::model::{Account, Effort, Mark, Model, Summary};

const TITLE_CHARS: usize = 120;

pub fn summary(thread: wire::Thread, previous: Mark, unread: bool) -> Summary {
    Summary {
        title: title(thread.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(&thread.preview)),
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
    Model {
        id: model.model,
        name: model.display_name,
        description: model.description,
        efforts: model.supported_reasoning_efforts.into_iter().map(effort).collect(),
        default_effort: model.default_reasoning_effort,
        is_default: model.is_default,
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
