//! One connection to a server, whichever the transport.

use std::{io, time::Duration};

use tiller_wire::{ClientInfo, InitializeResponse};
use tokio::{sync::watch, time::timeout};

#[cfg(unix)]
use crate::unix_socket::connect as connect_socket;
use crate::{
    Client, ConnectError, Discovery, Incoming, Launch, Server, Transport,
    channel::{Channel, Pumps},
    default_socket_path,
};

/// A connection to an app-server.
///
/// Dropping it cuts the connection, and kills a server that it started. [`Connection::close`]
/// ends both in order.
#[derive(Debug)]
pub struct Connection(Peer);

#[derive(Debug)]
enum Peer {
    Child(Box<Server>),
    External(External),
}

/// A server that someone else runs.
#[derive(Debug)]
struct External {
    address: String,
    client: Client,
    /// Its sender goes with the client's task, right after [`Incoming::Closed`].
    running: watch::Receiver<()>,
    shutdown_timeout: Duration,
    pumps: Pumps,
}

impl Connection {
    /// Starts or joins a server. Call [`Connection::initialize`] next.
    ///
    /// Only [`Transport::Stdio`] uses `discovery`, and the arguments and variables of `launch`.
    /// The others get [`crate::Limits::request_timeout`] to connect. For `on_incoming`, see
    /// [`Client::new`].
    pub async fn open(
        transport: &Transport,
        discovery: &Discovery,
        launch: &Launch,
        on_incoming: impl FnMut(Incoming) + Send + 'static,
    ) -> Result<Self, ConnectError> {
        let max_bytes = launch.limits.max_line_bytes;
        Ok(Self(match transport {
            Transport::Stdio => {
                Peer::Child(Box::new(Server::spawn(&discovery.find().await?, launch, on_incoming)?))
            }
            Transport::UnixSocket { path } => {
                let path = path.clone().or_else(|| default_socket_path(launch.codex_home.as_deref()));
                let path = path.ok_or(ConnectError::NoHome)?;
                let (address, connect) = (path.display().to_string(), connect_socket(&path, max_bytes));
                Peer::External(External::join(address, connect, launch, on_incoming).await?)
            }
            Transport::Custom(connector) => {
                let connect = async {
                    let (reader, writer) = connector().await?;
                    Ok(Channel::over_streams(reader, writer, max_bytes))
                };
                let address = "the custom transport".to_owned();
                Peer::External(External::join(address, connect, launch, on_incoming).await?)
            }
        }))
    }

    /// Introduces the client, which the server demands of each connection before any other request.
    pub async fn initialize(&mut self, client_info: ClientInfo) -> Result<InitializeResponse, ConnectError> {
        match &mut self.0 {
            Peer::Child(server) => Ok(server.initialize(client_info).await?),
            Peer::External(External { client, address, .. }) => client
                .initialize(client_info)
                .await
                .map_err(|source| ConnectError::Handshake { address: address.clone(), source }),
        }
    }

    /// The handle through which requests are made.
    pub fn client(&self) -> &Client {
        match &self.0 {
            Peer::Child(server) => server.client(),
            Peer::External(external) => &external.client,
        }
    }

    /// The process id of a server that this connection started, until it has been seen to end.
    pub fn pid(&self) -> Option<u32> {
        match &self.0 {
            Peer::Child(server) => server.pid(),
            Peer::External(_) => None,
        }
    }

    /// Resolves when the server's process has ended or, if someone else runs it, the connection.
    /// It is safe to cancel, and to call again.
    pub async fn exited(&mut self) {
        match &mut self.0 {
            Peer::Child(server) => server.exited().await,
            Peer::External(external) => external.ended().await,
        }
    }

    /// What is known of why the server went away. See [`Server::last_words`].
    pub async fn last_words(&mut self) -> String {
        match &mut self.0 {
            Peer::Child(server) => server.last_words().await,
            Peer::External(external) => external.last_words(),
        }
    }

    /// Writes what was sent, and ends the connection. A server that it started ends too, as in
    /// [`Server::close`]. Any other runs on, and gets [`Launch::shutdown_timeout`] to hang up.
    pub async fn close(self) {
        match self.0 {
            Peer::Child(server) => drop(server.close().await),
            Peer::External(external) => external.close().await,
        }
    }
}

impl External {
    async fn join(
        address: String,
        connect: impl Future<Output = io::Result<(Channel, Pumps)>>,
        launch: &Launch,
        mut on_incoming: impl FnMut(Incoming) + Send + 'static,
    ) -> Result<Self, ConnectError> {
        let connected = timeout(launch.limits.request_timeout, connect).await;
        let (channel, pumps) = connected
            .unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
            .map_err(|source| ConnectError::Unreachable { address: address.clone(), source })?;
        tracing::info!(address, "connected to Codex");

        let (alive, running) = watch::channel(());
        let client = Client::over(channel, launch.limits.clone(), move |incoming| {
            let _held = &alive;
            on_incoming(incoming);
        });
        Ok(Self { address, client, running, shutdown_timeout: launch.shutdown_timeout, pumps })
    }

    async fn ended(&mut self) {
        self.running.changed().await.ok();
    }

    fn last_words(&mut self) -> String {
        let failure = std::iter::from_fn(|| self.pumps.try_join_next()).find_map(|ended| ended.ok()?.err());
        match failure {
            Some(error) => format!("the connection through {} broke: {error}", self.address),
            None => format!("the connection through {} ended", self.address),
        }
    }

    async fn close(mut self) {
        self.client.end_input();
        timeout(self.shutdown_timeout, self.ended()).await.ok();
        self.pumps.shutdown().await;
        self.ended().await;
    }
}

#[cfg(not(unix))]
async fn connect_socket(_: &std::path::Path, _: u64) -> io::Result<(Channel, Pumps)> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "this system has no Unix sockets"))
}
