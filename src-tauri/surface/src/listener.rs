//! Callbacks, for those who would rather not read a stream.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use futures_util::{Stream, StreamExt};
use tokio::task::JoinHandle;

use crate::{Event, EventKind, Surface};

/// Dropping it ends the calls.
#[must_use = "the listener ends when this is dropped"]
pub struct Listener(JoinHandle<()>);

impl Surface {
    /// Calls `listener` with each item of a stream, such as [`Surface::events`] or a subscription,
    /// on a task of its own. A panic goes to [`crate::Options::on_listener_error`], and the calls go on.
    pub fn listen<T: Send>(
        &self,
        stream: impl Stream<Item = T> + Send + Unpin + 'static,
        listener: impl FnMut(T) + Send + 'static,
    ) -> Listener {
        Listener(self.spawn_listener(stream, listener))
    }

    /// It ends with the surface's events.
    pub(crate) fn observe_unknown_notifications(&self) {
        let Some(observer) = self.shared.options.lock().on_unknown_notification.clone() else { return };
        self.spawn_listener(self.events(), move |event: Event| {
            if let EventKind::UnknownNotification { method, params } = event.kind {
                observer(&method, &params);
            }
        });
    }

    fn spawn_listener<T: Send>(
        &self,
        mut stream: impl Stream<Item = T> + Send + Unpin + 'static,
        mut listener: impl FnMut(T) + Send + 'static,
    ) -> JoinHandle<()> {
        let on_error = Arc::clone(&self.shared.options.lock().on_listener_error);
        tokio::spawn(async move {
            while let Some(item) = stream.next().await {
                if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| listener(item))) {
                    let text = payload.downcast_ref::<String>().map(String::as_str);
                    on_error(text.or(payload.downcast_ref().copied()).unwrap_or("(no message)"));
                }
            }
        })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.abort();
    }
}
