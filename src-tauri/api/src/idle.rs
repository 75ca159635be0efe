//! Lets go of conversations that nobody has used for a while, and so of their writer locks, their
//! MCP servers and their memory.

use std::time::Duration;

use tiller_surface::{Backend, Conversation, Event, EventKind, Listener, TtlCacheOptions};

const SWEEPS_PER_TTL: u32 = 5;

/// A backend module. A conversation in which anything runs or waits refuses, and is asked again.
pub fn release_idle_conversations(backend: &Backend, after: Duration) -> Listener {
    let options = TtlCacheOptions::new(after, |conversation: &Conversation| conversation.id().to_owned())
        .sweep_interval(after / SWEEPS_PER_TTL)
        .can_evict(async |conversation: Conversation, _| Ok(conversation.forget().await.is_ok()));
    let cache = backend.create_ttl_cache(options);
    let surface = backend.surface().clone();
    backend.surface().listen(surface.events(), move |event: Event| {
        if let Some(id) = event.conversation_id.filter(|_| is_use(&event.kind)) {
            cache.set(surface.conversation(id));
        }
    })
}

fn is_use(event: &EventKind) -> bool {
    matches!(event, EventKind::HistoryReplaced | EventKind::SettingsChanged | EventKind::ActivityChanged(_))
}
