//! The bridge itself, Codex and the account.

use macro_rules_attribute::apply;
use tiller_surface::Result;

use crate::{Pick, Session, pump::Order, topics::TopicKey};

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
}
