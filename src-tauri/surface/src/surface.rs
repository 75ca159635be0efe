use std::{path::PathBuf, sync::Arc};

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use tiller_state::{Done, Machine};
use tokio::sync::{broadcast::error::RecvError, oneshot};

use crate::{
    Conversation, Error, Event, Listing, NewConversation, Options, Origin, Result, Settings, Status, Summary,
    Topic,
    driver::{self, Inputs, Shared},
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
        Self { inputs, shared }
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

    /// Begins a conversation. Codex records it only with its first prompt.
    pub async fn create_conversation(&self, new: NewConversation) -> Result<Conversation> {
        // Codex would start the thread, and fail each command in it.
        if let Some(folder) = &new.folder
            && !tokio::fs::metadata(folder).await.is_ok_and(|found| found.is_dir())
        {
            return Err(Error::Invalid(format!("The folder {folder} does not exist.")));
        }
        let id = self.ask(|machine, done| machine.create_conversation(new, done)).await?;
        Ok(self.conversation(id))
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
