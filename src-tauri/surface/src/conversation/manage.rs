//! What is done to a conversation as a whole.

use tiller_wire as wire;

use crate::{Activity, Conversation, Error, NewConversation, Result, Settings};

impl Conversation {
    /// Copies the conversation, which must be idle. The selection stays as it is.
    pub async fn fork(&self, changes: NewConversation) -> Result<Conversation> {
        // Codex would copy the running turn as an interrupted one.
        self.require_idle()?;
        self.fork_at(None, changes).await
    }

    /// Copies the conversation up to and including a turn that has ended.
    pub async fn fork_turn(
        &self,
        turn_id: impl Into<String>,
        changes: NewConversation,
    ) -> Result<Conversation> {
        self.fork_at(Some(turn_id.into()), changes).await
    }

    /// Names it, for every client of this Codex.
    pub async fn rename(&self, title: impl Into<String>) -> Result<()> {
        let name = title.into().trim().to_owned();
        if name.is_empty() {
            return Err(Error::Invalid("A title must not be blank.".to_owned()));
        }
        self.surface.call(wire::RenameParams { thread_id: self.id.clone(), name }).await.map(drop)
    }

    /// Pins or unpins it, for every client of this Codex.
    pub async fn set_pinned(&self, pinned: bool) -> Result<()> {
        let sections = self.surface.call(wire::SectionListParams {}).await?.data;
        let section = sections.into_iter().find(wire::Section::is_pinned);
        let section =
            section.ok_or_else(|| Error::Invalid("Codex has no section named Pinned.".to_owned()))?;
        let section_id = pinned.then_some(section.id);
        self.surface.call(wire::SectionMoveParams { thread_id: self.id.clone(), section_id }).await?;
        self.relist().await
    }

    /// Takes it out of the list, which ends whatever runs in it. It can still be read.
    pub async fn archive(&self) -> Result<()> {
        self.surface.call(wire::ArchiveParams { thread_id: self.id.clone() }).await?;
        self.unlist(false).await
    }

    /// Puts it back in the list.
    pub async fn unarchive(&self) -> Result<()> {
        self.surface.call(wire::UnarchiveParams { thread_id: self.id.clone() }).await?;
        self.relist().await
    }

    /// Deletes it for good, with all that the storage has of it.
    pub async fn delete(&self) -> Result<()> {
        self.surface.call(wire::DeleteParams { thread_id: self.id.clone() }).await?;
        self.surface.shared.setups.lock().remove(&self.id);
        self.unlist(true).await
    }

    /// Lets the thread go, with its writer lock and its MCP servers, and frees its entries unless
    /// it is being viewed. It stays listed, and loads again when it is used. Refused while anything
    /// runs or waits in it.
    pub async fn forget(&self) -> Result<()> {
        self.ask(|conversation, done| conversation.forget(done)).await
    }

    pub(super) fn require_idle(&self) -> Result<()> {
        let is_idle = self.transcript().head().activity == Activity::Idle;
        is_idle.then_some(()).ok_or(Error::Busy)
    }

    pub(super) fn fork_params(
        &self,
        last_turn_id: Option<String>,
        cwd: Option<String>,
        setup: wire::ThreadSetup,
    ) -> wire::ForkParams {
        let thread_id = self.id.clone();
        wire::ForkParams {
            thread_id,
            last_turn_id,
            cwd,
            exclude_turns: true,
            defer_goal_continuation: true,
            setup,
        }
    }

    async fn fork_at(&self, last_turn_id: Option<String>, changes: NewConversation) -> Result<Conversation> {
        // Codex resets a fork's settings, and tells the source's tier and mode only once it is resumed.
        // One that cannot be, because another client has it, still gives its model and effort.
        self.prepare().await.ok();
        let inherited = Settings { access: None, approval: None, ..self.transcript().head().settings };
        let settings = changes.settings.or(inherited);
        let setup = changes.setup.inheriting(self.surface.shared.setup(&self.id));
        let folder =
            changes.folder.clone().or(self.surface.conversations().get(&self.id).map(|source| source.folder));
        let resolved = setup.resolve(&self.surface.options(), None, folder).await?;
        let params = self.fork_params(last_turn_id, changes.folder, resolved);
        let id = self.surface.ask(|machine, done| machine.fork(params, settings, done)).await?;
        let fork = self.surface.made(id, setup);
        fork.load().await.map(|()| fork)
    }

    async fn relist(&self) -> Result<()> {
        let id = self.id.clone();
        self.surface.ask(move |machine, done| machine.relist(&id, done)).await
    }

    async fn unlist(&self, deleted: bool) -> Result<()> {
        let id = self.id.clone();
        self.surface.ask(move |machine, done| machine.unlist(&id, deleted, done)).await
    }
}
