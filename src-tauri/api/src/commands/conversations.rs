//! Projects, and conversations as wholes.

use macro_rules_attribute::apply;
use tiller_surface::{Error, Filter, NewConversation, Result, Summary};

use crate::{Pick, Session, export};

#[apply(commands)]
impl Session {
    /// Lets the user choose a folder, which becomes the current project. Gives whether they did.
    async fn choose_project(&self) -> Result<bool> {
        let Some(folder) = self.desktop.pick(Pick::Project).await else { return Ok(false) };
        self.blocking(move |host| host.open_project(&folder)).await.map(|()| true)
    }

    /// Sets the project in which a new conversation begins.
    async fn set_current_project(&self, folder: String) -> Result<()> {
        self.blocking(|host| host.projects()?.make_current(folder)).await
    }

    /// Hides or shows a project's conversations.
    async fn fold_project(&self, folder: String, folded: bool) -> Result<()> {
        self.blocking(move |host| host.projects()?.set_folded(folder, folded)).await
    }

    /// Picks up the conversations that other clients began or continued.
    async fn refresh_conversations(&self) -> Result<()> {
        self.surface().refresh_conversations().await
    }

    /// Records that the user has seen a conversation.
    async fn mark_read(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).mark_read().await
    }

    /// Names a conversation.
    async fn rename_conversation(&self, conversation: String, title: String) -> Result<()> {
        self.conversation(conversation).rename(title).await
    }

    /// Pins or unpins a conversation.
    async fn pin_conversation(&self, conversation: String, pinned: bool) -> Result<()> {
        self.conversation(conversation).set_pinned(pinned).await
    }

    /// Takes a conversation out of the list, which ends whatever runs in it.
    async fn archive_conversation(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).archive().await
    }

    /// Puts a conversation back in the list.
    async fn unarchive_conversation(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).unarchive().await
    }

    /// The archived conversations, newest first.
    async fn list_archived(&self) -> Result<Vec<Summary>> {
        self.surface().list_conversations(Filter { archived: true, ..Filter::default() }).await
    }

    /// Deletes a conversation for good.
    async fn delete_conversation(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).delete().await
    }

    /// Copies a conversation through a turn, or else whole, and gives the copy's id.
    async fn fork_conversation(&self, conversation: String, turn: Option<String>) -> Result<String> {
        let (source, same) = (self.conversation(conversation), NewConversation::default());
        let fork = match turn {
            Some(turn) => source.fork_turn(turn, same).await?,
            None => source.fork(same).await?,
        };
        Ok(fork.id().to_owned())
    }

    /// Lets the user save a conversation as Markdown. Gives the path, unless they cancel.
    async fn export_conversation(&self, conversation: String) -> Result<Option<String>> {
        let title = self.surface().read_conversation_summary(&conversation).await?.title;
        let Some(path) = self.desktop.pick(Pick::Export(export::file_name(&title))).await else {
            return Ok(None);
        };
        let text = export::markdown(&title, &self.conversation(conversation).read_history().await?);
        let refuse = |error| Error::Invalid(format!("{} cannot be written: {error}", path.display()));
        tokio::fs::write(&path, text).await.map_err(refuse)?;
        Ok(Some(path.display().to_string()))
    }
}
