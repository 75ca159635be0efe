use std::{path::PathBuf, sync::Arc};

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use tiller_state::{Done, Machine};
use tiller_wire as wire;
use tokio::sync::{broadcast::error::RecvError, oneshot};

use crate::{
    Conversation, Error, Event, Listing, NewConversation, Options, Origin, Result, Settings, Setup, Status,
    Summary, Topic,
    driver::{self, Inputs, Shared},
    tool,
};

/// One Codex server, and all that is known of it. Clones share it.
///
/// Await [`Surface::close`] before the process exits, so that Codex can flush its history.
#[derive(Clone)]
pub struct Surface {
    inputs: Inputs,
    pub(crate) shared: Arc<Shared>,
}

impl Surface {
    /// Makes a surface that is not connected yet.
    ///
    /// # Panics
    /// Outside a Tokio runtime.
    pub fn new(options: Options) -> Self {
        let (inputs, shared) = driver::spawn(options);
        let surface = Self { inputs, shared };
        surface.observe_unknown_notifications();
        surface
    }

    /// Starts Codex unless it runs. Returns once the account, the models and the first page of
    /// conversations have been read. Being signed out is no error.
    pub async fn connect(&self) -> Result<()> {
        self.ask(Machine::connect).await
    }

    /// Closes Codex, if it runs, and starts it afresh.
    pub async fn reconnect(&self) -> Result<()> {
        self.ask(Machine::reconnect).await
    }

    /// Closes Codex for good, and waits until it has exited and the storage is written.
    pub async fn close(&self) {
        self.ask(Machine::close).await.ok();
        self.shared.storage.flush().await;
    }

    /// Names the executable for the next connection. `None` searches for one.
    pub fn set_executable(&self, executable: Option<PathBuf>) {
        self.shared.options.lock().discovery.executable = executable;
    }

    /// The connection, the account and the models.
    pub fn status(&self) -> Topic<Status> {
        self.shared.status.topic()
    }

    /// Every conversation that Codex has, newest first.
    pub fn conversations(&self) -> Topic<Listing, Summary> {
        self.shared.catalog.topic()
    }

    /// What happens from now on, in order. A reader that falls thousands of events behind misses
    /// the oldest, which shows as a gap in [`Event::seq`].
    pub fn events(&self) -> BoxStream<'static, Event> {
        let events = stream::unfold(self.shared.events.subscribe(), |mut receiver| async {
            loop {
                match receiver.recv().await {
                    Ok(event) => return Some((event, receiver)),
                    Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return None,
                }
            }
        });
        events.boxed()
    }

    /// Picks up the conversations that other clients began or continued.
    pub async fn refresh_conversations(&self) -> Result<()> {
        self.ask(Machine::refresh_conversations).await
    }

    /// The handle of a conversation. This reads nothing yet.
    pub fn conversation(&self, id: impl Into<String>) -> Conversation {
        Conversation::new(self.clone(), id.into())
    }

    /// The selected conversation.
    pub fn selected(&self) -> Option<Conversation> {
        self.status().head().selected.map(|id| self.conversation(id))
    }

    /// The selected conversation. If there is none, a new one is made with the defaults and selected.
    pub async fn selected_or_new(&self) -> Result<Conversation> {
        if let Some(selected) = self.selected() {
            return Ok(selected);
        }
        let conversation = self.create_conversation(NewConversation::default()).await?;
        conversation.select().await.map(|()| conversation)
    }

    /// Begins a conversation. Codex records it only with its first prompt.
    pub async fn create_conversation(&self, new: NewConversation) -> Result<Conversation> {
        let options = self.options();
        let folder = new.folder.or(options.policy.folder.clone());
        if let Some(folder) = &folder {
            require_folder(folder).await?;
        }
        let params = wire::ThreadStartParams {
            setup: new.setup.resolve(&options, None, folder.clone()).await?,
            dynamic_tools: tool::specs(&options)?,
            cwd: folder,
            ..Default::default()
        };
        let id = self.ask(|machine, done| machine.create_conversation(params, new.settings, done)).await?;
        Ok(self.made(id, new.setup))
    }

    /// The settings that a new conversation in this folder would get.
    pub async fn default_settings(&self, folder: Option<String>) -> Result<Settings> {
        self.ask(|machine, done| machine.default_settings(folder, done)).await
    }

    /// Begins to sign in with ChatGPT, and gives the address to open in a browser. The outcome
    /// appears in [`Status::account`].
    pub async fn start_chatgpt_login(&self) -> Result<String> {
        self.ask(Machine::start_chatgpt_login).await
    }

    /// Gives up the login that waits in the browser.
    pub async fn cancel_login(&self) -> Result<()> {
        self.ask(Machine::cancel_login).await
    }

    pub(crate) fn options(&self) -> Options {
        self.shared.options.lock().clone()
    }

    /// The handle of a conversation that was just made with this setup.
    pub(crate) fn made(&self, id: String, setup: Setup) -> Conversation {
        self.shared.setups.lock().insert(id.clone(), setup);
        self.conversation(id)
    }

    pub(crate) async fn call<R: wire::Request + Send + 'static>(&self, params: R) -> Result<R::Response> {
        self.ask(|machine, done| machine.call(None, params, done)).await
    }

    pub(crate) fn tell(&self, command: impl FnOnce(&mut Machine) + Send + 'static) {
        // If the runtime is shutting down, the command is dropped, and with it whatever it was to answer.
        self.inputs.send((Origin::Action, Box::new(command))).ok();
    }

    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Machine, Done<T>) + Send + 'static,
    ) -> Result<T> {
        let (done, answer) = answer();
        self.tell(|machine| command(machine, done));
        answer.await
    }
}

/// A callback for the machine, and the result that it will be given.
pub(crate) fn answer<T: Send + 'static>() -> (Done<T>, impl Future<Output = Result<T>>) {
    let (sender, receiver) = oneshot::channel();
    (Box::new(|result| drop(sender.send(result))), async { receiver.await.unwrap_or(Err(Error::Closed)) })
}

/// Codex would take the prompt, and fail each command.
pub(crate) async fn require_folder(folder: &str) -> Result<()> {
    let exists = tokio::fs::metadata(folder).await.is_ok_and(|found| found.is_dir());
    exists.then_some(()).ok_or_else(|| Error::Invalid(format!("The folder {folder} does not exist.")))
}
