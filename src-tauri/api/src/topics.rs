//! What the window can subscribe to.

use futures_util::{Stream, StreamExt, stream::BoxStream};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use tiller_surface::{ConversationState, Listing, Result, Status, Summary, table::UpdateOf};
use ts_rs::TS;

use crate::{
    Block, Host, Presenter, attachments::Chosen, preferences::Preferences, projects::ProjectList,
    pump::Batch, typescript::Module,
};

/// A topic's updates, as JSON.
pub(crate) type Feed = BoxStream<'static, Box<RawValue>>;

/// Names a topic.
#[derive(Deserialize, TS)]
#[serde(tag = "topic", rename_all = "camelCase")]
pub(crate) enum TopicKey {
    Status,
    Conversations,
    Projects,
    Preferences,
    Drops,
    Transcript { conversation: String },
}

/// The updates that each topic brings.
#[derive(TS)]
#[expect(dead_code, reason = "it exists for TypeScript")]
struct Topics {
    status: UpdateOf<Status, ()>,
    conversations: UpdateOf<Listing, Summary>,
    projects: UpdateOf<ProjectList, ()>,
    preferences: UpdateOf<Preferences, ()>,
    drops: Chosen,
    transcript: UpdateOf<ConversationState, Block>,
}

impl TopicKey {
    pub fn open(self, host: &Host) -> Result<Feed> {
        Ok(match self {
            Self::Status => feed(host.surface().status().subscribe()),
            Self::Conversations => feed(host.surface().conversations().subscribe()),
            Self::Projects => feed(host.projects()?.topic().subscribe()),
            Self::Preferences => feed(host.preferences()?.topic().subscribe()),
            Self::Drops => feed(host.attachments.drops()),
            Self::Transcript { conversation } => {
                let mut presenter = Presenter::default();
                let view = host.surface().conversation(conversation).view();
                feed(view.filter_map(move |update| std::future::ready(presenter.present(update))))
            }
        })
    }
}

pub(crate) fn describe(module: &mut Module) {
    module.name::<Topics>();
    module.name::<Batch>();
}

fn feed(updates: impl Stream<Item = impl Serialize> + Send + 'static) -> Feed {
    updates.map(|update| to_raw_value(&update).expect("published types have string keys")).boxed()
}
