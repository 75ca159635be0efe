//! Async work behind a blocking API.

use std::thread::{self, JoinHandle};

use tokio::runtime;
use tokio::sync::oneshot;

/// A future with a thread and a runtime to itself, so that it runs on while a test blocks its own.
///
/// Dropping this asks the future to finish, and waits until it has.
pub(crate) struct Background(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

/// The future's side of a [`Background`].
pub(crate) struct Stop(oneshot::Receiver<()>);

impl Background {
    pub fn spawn(work: impl AsyncFnOnce(Stop) + Send + 'static) -> Self {
        let (sender, receiver) = oneshot::channel();
        let thread = thread::spawn(|| {
            let runtime = runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
            runtime.block_on(work(Stop(receiver)));
        });
        Self(Some((sender, thread)))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            // A panic on that thread has been printed already.
            thread.join().ok();
        }
    }
}

impl Stop {
    /// Resolves once the [`Background`] is dropped.
    pub async fn requested(self) {
        self.0.await.ok();
    }
}
