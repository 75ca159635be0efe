//! Writing to a conversation.

use macro_rules_attribute::apply;
use tiller_surface::{Answers, Attachment, Message, NewConversation, Result, ReviewTarget, Settings};

use crate::{Session, attachments::Chosen};

#[apply(commands)]
impl Session {
    /// Resumes a conversation ahead of a prompt.
    async fn prepare(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).prepare().await
    }

    /// Changes the settings that are not null.
    async fn update_settings(&self, conversation: String, change: Settings) -> Result<()> {
        self.conversation(conversation).update_settings(change).await
    }

    /// Stops the running turn.
    async fn interrupt(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).interrupt().await
    }

    /// Lets a paused queue run.
    async fn resume_queue(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).resume_queue().await
    }

    /// Takes a prompt out of the queue.
    async fn delete_queued_prompt(&self, conversation: String, prompt: String) -> Result<()> {
        self.conversation(conversation).delete_queued_prompt(prompt).await
    }

    /// The settings that a new conversation in this folder would get.
    async fn default_settings(&self, folder: String) -> Result<Settings> {
        let preferred = self.host.preferences()?.get().defaults;
        Ok(preferred.or(self.surface().default_settings(Some(folder)).await?))
    }

    /// Begins a conversation with its first message, and gives its id once that is stored.
    async fn start_conversation(
        &self,
        folder: String,
        settings: Settings,
        message: Message,
    ) -> Result<String> {
        message.check()?;
        let conversation = self.create_conversation(folder, settings).await?;
        self.send_message(conversation.clone(), message, false).await?;
        Ok(conversation)
    }

    /// Begins a conversation with no message, as for a review or a goal, and gives its id.
    async fn create_conversation(&self, folder: String, settings: Settings) -> Result<String> {
        let settings = settings.or(self.host.preferences()?.get().defaults);
        let new = NewConversation { folder: Some(folder), settings, ..NewConversation::default() };
        Ok(self.surface().create_conversation(new).await?.id().to_owned())
    }

    /// Sends, queues or steers with a message, or runs its slash command. Returns once it is stored.
    async fn send_message(&self, conversation: String, message: Message, steer: bool) -> Result<()> {
        self.conversation(conversation).submit_message(message, steer).await
    }

    /// Has the agent go on with a turn that was cut short.
    async fn continue_turn(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).continue_interrupted_turn().await
    }

    /// Starts a review.
    async fn start_review(&self, conversation: String, target: ReviewTarget) -> Result<()> {
        self.conversation(conversation).start_review(target).await
    }

    /// Sets the goal, with a budget in tokens.
    async fn set_goal(&self, conversation: String, objective: String, budget: Option<u32>) -> Result<()> {
        self.conversation(conversation).set_goal(objective, budget.map(i64::from)).await
    }

    /// Drops the goal.
    async fn clear_goal(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).clear_goal().await
    }

    /// Answers a question, or with null declines to.
    async fn answer_question(
        &self,
        conversation: String,
        question: String,
        answers: Option<Answers>,
    ) -> Result<()> {
        self.conversation(conversation).answer_question(question, answers).await
    }

    /// All that a queued prompt says.
    async fn read_queued_prompt(&self, conversation: String, prompt: String) -> Result<Message> {
        self.conversation(conversation).read_queued_prompt(prompt).await
    }

    /// Changes what a queued prompt says.
    async fn update_queued_prompt(
        &self,
        conversation: String,
        prompt: String,
        message: Message,
    ) -> Result<()> {
        self.conversation(conversation).update_queued_prompt(prompt, message).await
    }

    /// Puts the queue in a new order.
    async fn reorder_queue(&self, conversation: String, prompts: Vec<String>) -> Result<()> {
        self.conversation(conversation).reorder_queue(prompts).await
    }

    /// Takes a prompt out of the queue and steers with it.
    async fn steer_queued_prompt(&self, conversation: String, prompt: String) -> Result<()> {
        self.conversation(conversation).steer_queued_prompt(prompt, None).await.map(drop)
    }

    /// The texts of recent prompts, newest first.
    async fn read_prompt_history(&self, conversation: String) -> Result<Vec<String>> {
        self.conversation(conversation).read_prompt_history().await
    }

    /// The paths within a folder that best match a query, relative to it.
    async fn search_files(&self, folder: String, query: String) -> Result<Vec<String>> {
        self.surface().search_files(folder, query).await
    }

    /// Lets the user choose files to attach.
    async fn pick_attachments(&self) -> Result<Chosen> {
        let paths = self.desktop.pick_files().await;
        self.blocking(move |_| Ok(Chosen::from_paths(&paths))).await
    }

    /// Keeps a pasted file in the data folder.
    async fn store_attachment(&self, name: String, base64: String) -> Result<Attachment> {
        self.blocking(move |host| host.attachments.store(&name, &base64)).await
    }

    /// The draft under this key.
    async fn read_draft(&self, key: String) -> Result<Message> {
        self.blocking(move |host| host.journal.draft(&key)).await
    }

    /// Replaces the draft under this key.
    async fn save_draft(&self, key: String, draft: Message) -> Result<()> {
        self.blocking(move |host| host.journal.set_draft(&key, &draft)).await
    }
}
