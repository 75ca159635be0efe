//! Where prompts and streamed text are kept until Codex has them.

use std::{sync::Arc, thread};

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use crate::{Result, StoredPrompt, StoredReply, Write};

/// Keeps what Codex does not. The methods may block: a surface calls them in order, on a thread
/// of their own.
pub trait Storage: Send + Sync {
    /// Makes a change. A prompt is sent only once this has returned for it.
    fn write(&self, write: Write) -> Result<()>;

    /// Every prompt, oldest first.
    fn prompts(&self) -> Result<Vec<StoredPrompt>>;

    /// The replies of one conversation, oldest first.
    fn replies(&self, conversation_id: &str) -> Result<Vec<StoredReply>>;
}

/// A [`Storage`] that lasts as long as the process.
#[derive(Default)]
pub struct MemoryStorage {
    prompts: Mutex<Vec<StoredPrompt>>,
    replies: Mutex<Vec<StoredReply>>,
}

impl Storage for MemoryStorage {
    fn write(&self, write: Write) -> Result<()> {
        match write {
            Write::SavePrompt(prompt) => {
                let mut prompts = self.prompts.lock();
                match prompts.iter_mut().find(|old| old.id == prompt.id) {
                    Some(old) => old.message = prompt.message,
                    None => prompts.push(prompt),
                }
            }
            Write::ForgetConversation(id) => {
                self.prompts.lock().retain(|prompt| prompt.conversation_id != id);
                self.replies.lock().retain(|reply| reply.key.conversation_id != id);
            }
            Write::ForgetPrompt(id) => self.prompts.lock().retain(|prompt| prompt.id != id),
            Write::ExtendReply(more) => {
                let mut replies = self.replies.lock();
                match replies.iter_mut().find(|reply| reply.key == more.key) {
                    Some(reply) => reply.text.push_str(&more.text),
                    None => replies.push(more),
                }
            }
            Write::ForgetReply(key) => self.replies.lock().retain(|reply| reply.key != key),
        }
        Ok(())
    }

    fn prompts(&self) -> Result<Vec<StoredPrompt>> {
        Ok(self.prompts.lock().clone())
    }

    fn replies(&self, conversation_id: &str) -> Result<Vec<StoredReply>> {
        let replies = self.replies.lock();
        Ok(replies.iter().filter(|reply| reply.key.conversation_id == conversation_id).cloned().collect())
    }
}

type Job = Box<dyn FnOnce(&dyn Storage) + Send>;

/// The thread on which a [`Storage`] is used. It ends with the last clone.
#[derive(Clone)]
pub(crate) struct StorageThread(mpsc::UnboundedSender<Job>);

impl StorageThread {
    pub fn spawn(storage: Arc<dyn Storage>) -> Self {
        let (sender, mut jobs) = mpsc::unbounded_channel::<Job>();
        thread::spawn(move || {
            while let Some(job) = jobs.blocking_recv() {
                job(storage.as_ref());
            }
        });
        Self(sender)
    }

    pub fn run(&self, job: impl FnOnce(&dyn Storage) + Send + 'static) {
        self.0.send(Box::new(job)).ok();
    }

    /// Waits for the jobs that were given so far.
    pub async fn flush(&self) {
        let (reached, flushed) = oneshot::channel::<()>();
        self.run(move |_| drop(reached));
        flushed.await.ok();
    }
}
