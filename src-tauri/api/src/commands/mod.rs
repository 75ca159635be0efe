//! Every command. The window can do nothing that is not listed in these modules.

mod composer;
mod connection;
mod conversations;
mod settings;
mod transcript;

use std::sync::Arc;

use tiller_surface::{Conversation, Error, Result, Surface};
use tokio::sync::mpsc;

use crate::{
    Desktop, Host,
    pump::{self, Order},
};

command_modules!(connection, conversations, transcript, composer, settings);

/// One load of the page. Dropping it ends its subscriptions.
pub struct Session {
    host: Arc<Host>,
    desktop: Arc<dyn Desktop>,
    pump: mpsc::UnboundedSender<Order>,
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
