//! Connecting, reconnecting and closing. At most one server is alive at a time.

use std::mem;

use crate::{
    Done, Effect, Machine,
    effect::nobody,
    model::{Connection, Error, Result},
};

#[derive(Default)]
pub(crate) struct Link {
    /// What follows the end of the present server, if Tiller asked for that end.
    ending: Option<Ending>,
    /// Those who wait for the account, the models and the first page of the list.
    connecting: Vec<Done<()>>,
    first_reads_left: usize,
    closing: Vec<Done<()>>,
}

#[derive(PartialEq)]
enum Ending {
    Restart,
    Close,
}

impl Machine {
    /// Starts a server unless one is running. Done once the catalogs have their first page.
    pub fn connect(&mut self, done: Done<()>) {
        match self.status.head().connection {
            _ if self.is_closing() => self.out.finish(done, Err(Error::Closed)),
            Connection::Ready if self.link.first_reads_left == 0 => self.out.finish(done, Ok(())),
            Connection::Ready | Connection::Connecting => self.link.connecting.push(done),
            _ => {
                self.link.connecting.push(done);
                self.start_server();
            }
        }
    }

    /// Closes the server, if there is one, and starts a fresh one.
    pub fn reconnect(&mut self, done: Done<()>) {
        if self.has_server() && !self.is_closing() {
            self.end_server(Ending::Restart);
            self.update_status(|status| status.connection = Connection::Connecting);
        }
        self.connect(done);
    }

    /// Closes the server for good. Done once it has exited.
    pub fn close(&mut self, done: Done<()>) {
        self.link.closing.push(done);
        if self.has_server() {
            self.end_server(Ending::Close);
        } else {
            self.link.ending = Some(Ending::Close);
            self.disconnected(Error::Closed);
        }
    }

    /// The server has answered its handshake.
    pub fn connected(&mut self) {
        if self.link.ending.is_some() {
            return;
        }
        self.update_status(|status| status.connection = Connection::Ready);
        self.link.first_reads_left = 5;
        self.scan_catalog(true, Box::new(Self::first_read_ended));
        self.read_account(Box::new(Self::first_read_ended));
        self.read_access_levels(Box::new(Self::first_read_ended));
        self.read_models(Box::new(Self::first_read_ended));
        self.read_features(Box::new(Self::first_read_ended));
        self.restore_prompts();
        self.each_conversation(|conversation| conversation.reconnected());
    }

    /// The server did not start, or is gone, and every request to it has ended.
    pub fn disconnected(&mut self, cause: Error) {
        self.each_conversation(|conversation| conversation.unloaded());
        self.catalog.server_gone(&mut self.out);
        self.abandon_login();
        self.fail_generations(&cause);
        let (connection, error) = match self.link.ending.take() {
            Some(Ending::Restart) => return self.start_server(),
            Some(Ending::Close) => (Connection::Closed, Error::Closed),
            None => (Connection::Failed { problem: cause.clone().into() }, cause),
        };
        self.update_status(|status| status.connection = connection);
        self.out.finish_all(mem::take(&mut self.link.connecting), &Err(error));
        self.out.finish_all(mem::take(&mut self.link.closing), &Ok(()));
    }

    /// A catalog that cannot be read does not fail the connection. A server that died does, and
    /// `disconnected` then tells the waiters why.
    fn first_read_ended(&mut self, result: Result<()>) {
        if result == Err(Error::Disconnected) || self.link.ending.is_some() {
            return;
        }
        self.link.first_reads_left = self.link.first_reads_left.saturating_sub(1);
        if self.link.first_reads_left == 0 {
            self.auto_select();
            self.out.finish_all(mem::take(&mut self.link.connecting), &Ok(()));
        }
    }

    fn auto_select(&mut self) {
        let wanted = self.policy.auto_select && self.status.head().selected.is_none();
        if let Some(id) = self.catalog.table.at(0).filter(|_| wanted).map(|newest| newest.id.clone()) {
            self.select(&id);
            self.conversation(&id).load(nobody());
        }
    }

    fn start_server(&mut self) {
        self.update_status(|status| {
            (status.connection, status.warnings) = (Connection::Connecting, Vec::new())
        });
        self.out.effects.push(Effect::Connect);
    }

    fn end_server(&mut self, ending: Ending) {
        self.link.ending = Some(ending);
        // A shared server outlives the connection, and would go on with them.
        self.fail_generations(&Error::Closed);
        // Closing may take seconds, and the process may be killed meanwhile.
        self.each_conversation(|conversation| conversation.save_streams());
        self.out.effects.push(Effect::Disconnect);
    }

    fn has_server(&self) -> bool {
        matches!(self.status.head().connection, Connection::Connecting | Connection::Ready)
    }

    fn is_closing(&self) -> bool {
        self.link.ending == Some(Ending::Close) || self.status.head().connection == Connection::Closed
    }
}
