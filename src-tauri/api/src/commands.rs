//! Every command. The window can do nothing that is not listed here.

use std::sync::Arc;

use macro_rules_attribute::apply;
use tiller_markup::Token;
use tiller_surface::{
    Choice, Conversation, Edge, Error, NewConversation, Place, Result, Settings, Surface, check_prompt,
};
use tokio::sync::mpsc;
use url::Url;

use crate::{
    Block, Desktop, Host, Pick, image,
    pump::{self, Order},
    topics::TopicKey,
};

/// Longer code stays plain: colouring it would take a core for many seconds.
const MAX_HIGHLIGHT_BYTES: usize = 1 << 20;

/// One load of the page. Dropping it ends its subscriptions.
pub struct Session {
    host: Arc<Host>,
    desktop: Arc<dyn Desktop>,
    pump: mpsc::UnboundedSender<Order>,
}

#[apply(commands)]
impl Session {
    /// Begins to send a topic's updates under this number.
    async fn subscribe(&self, number: u32, key: TopicKey) -> Result<()> {
        self.order(Order::Subscribe(number, key.open(&self.host)?))
    }

    /// Ends a subscription.
    async fn unsubscribe(&self, number: u32) -> Result<()> {
        self.order(Order::Unsubscribe(number))
    }

    /// Answers a batch that asked for it.
    async fn acknowledge(&self) -> Result<()> {
        self.order(Order::Acknowledge)
    }

    /// Starts Codex afresh. How that goes appears in the status.
    async fn reconnect(&self) -> Result<()> {
        self.surface().reconnect().await.ok();
        Ok(())
    }

    /// Lets the user choose the Codex executable, and starts it.
    async fn choose_codex(&self) -> Result<()> {
        let Some(executable) = self.desktop.pick(Pick::Codex).await else { return Ok(()) };
        self.blocking(|host| host.use_executable(Some(executable))).await?;
        self.reconnect().await
    }

    /// Forgets the chosen executable, and starts the Codex that a search finds.
    async fn search_for_codex(&self) -> Result<()> {
        self.blocking(|host| host.use_executable(None)).await?;
        self.reconnect().await
    }

    /// Begins to sign in with ChatGPT, and gives the address to open.
    async fn start_chatgpt_login(&self) -> Result<String> {
        self.surface().start_chatgpt_login().await
    }

    /// Gives up the login that waits in the browser.
    async fn cancel_login(&self) -> Result<()> {
        self.surface().cancel_login().await
    }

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

    /// The settings that a new conversation in this folder would get.
    async fn default_settings(&self, folder: String) -> Result<Settings> {
        self.surface().default_settings(Some(folder)).await
    }

    /// Begins a conversation with its first prompt, and gives its id once the prompt is stored.
    async fn start_conversation(&self, folder: String, settings: Settings, text: String) -> Result<String> {
        check_prompt(&text)?;
        let new = NewConversation { folder: Some(folder), settings };
        let conversation = self.surface().create_conversation(new).await?;
        conversation.submit_message(text).await?;
        Ok(conversation.id().to_owned())
    }

    /// Sends or queues a prompt. Returns once it is stored.
    async fn send_message(&self, conversation: String, text: String) -> Result<()> {
        self.conversation(conversation).submit_message(text).await
    }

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

    /// Answers an approval.
    async fn resolve_approval(&self, conversation: String, approval: String, choice: Choice) -> Result<()> {
        self.conversation(conversation).resolve_approval(approval, choice).await
    }

    /// Lets a paused queue run.
    async fn resume_queue(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).resume_queue().await
    }

    /// Takes a prompt out of the queue.
    async fn delete_queued_prompt(&self, conversation: String, prompt: String) -> Result<()> {
        self.conversation(conversation).delete_queued_prompt(prompt).await
    }

    /// Drops a prompt that Codex never confirmed.
    async fn discard_prompt(&self, conversation: String, prompt: String) -> Result<()> {
        self.conversation(conversation).discard_prompt(prompt).await
    }

    /// Records that the user has seen a conversation.
    async fn mark_read(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).mark_read().await
    }

    /// Reads a conversation's latest turns again.
    async fn reload(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).load().await
    }

    /// Loads the next page at one end of a transcript. Gives whether yet another follows.
    async fn load_page(&self, conversation: String, edge: Edge) -> Result<bool> {
        match edge {
            Edge::Older => self.conversation(conversation).load_older_history().await,
            Edge::Newer => self.conversation(conversation).load_newer_history().await,
        }
    }

    /// Makes a transcript show another part of the history.
    async fn go_to(&self, conversation: String, place: Place) -> Result<()> {
        self.conversation(conversation).go_to(place).await
    }

    /// An entry with nothing cut from it.
    async fn read_entry(&self, conversation: String, entry: String) -> Result<Block> {
        let entry = self.conversation(conversation).read_entry(entry).await?;
        self.blocking(move |_| Ok(Block::of(&entry, usize::MAX))).await
    }

    /// One of an entry's pictures, as a `data:` URL.
    async fn read_image(&self, conversation: String, entry: String, index: usize) -> Result<String> {
        let entry = self.conversation(conversation).read_entry(entry).await?;
        let missing = || Error::Invalid("There is no such picture.".to_owned());
        self.blocking(move |_| image::data_url(entry.images().get(index).ok_or_else(missing)?)).await
    }

    /// The tokens of each line of some code, or null if it is to stay plain.
    async fn highlight(&self, language: String, code: String) -> Result<Option<Vec<Vec<Token>>>> {
        if code.len() > MAX_HIGHLIGHT_BYTES {
            return Ok(None);
        }
        self.blocking(move |_| Ok(tiller_markup::highlight(&language, &code))).await
    }

    /// The draft under this key.
    async fn read_draft(&self, key: String) -> Result<String> {
        self.blocking(move |host| host.journal.draft(&key)).await
    }

    /// Replaces the draft under this key.
    async fn save_draft(&self, key: String, text: String) -> Result<()> {
        self.blocking(move |host| host.journal.set_draft(&key, &text)).await
    }

    /// Opens an `http`, `https` or `mailto` address outside the window.
    async fn open_link(&self, address: String) -> Result<()> {
        let refuse = |cause: &str| Error::Invalid(format!("The link cannot be opened: {cause}."));
        let url = Url::parse(&address).map_err(|error| refuse(&error.to_string()))?;
        if !matches!(url.scheme(), "http" | "https" | "mailto") {
            return Err(refuse("it is not a web or mail address"));
        }
        self.desktop.open_url(url.as_str()).map_err(|error| refuse(&error.to_string()))
    }
}

impl Session {
    /// Begins a session. `deliver` takes each batch of updates, as JSON.
    pub fn new(
        host: Arc<Host>,
        desktop: Arc<dyn Desktop>,
        deliver: impl Fn(String) + Send + 'static,
    ) -> Self {
        Self { host, desktop, pump: pump::spawn(deliver) }
    }

    fn surface(&self) -> &Surface {
        self.host.surface()
    }

    fn conversation(&self, id: String) -> Conversation {
        self.surface().conversation(id)
    }

    fn order(&self, order: Order) -> Result<()> {
        self.pump.send(order).map_err(|_| Error::Closed)
    }

    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Host) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let host = self.host.clone();
        let result = tokio::task::spawn_blocking(move || work(&host)).await;
        result.map_err(|error| Error::Invalid(format!("Tiller could not finish this: {error}")))?
    }
}
