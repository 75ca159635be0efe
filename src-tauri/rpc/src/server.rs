//! The `codex app-server` child process.

use std::{
    collections::VecDeque,
    ffi::OsString,
    path::PathBuf,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use tiller_wire::{ClientInfo, InitializeResponse};
use tokio::{
    io::AsyncReadExt,
    process::{Child, ChildStderr, Command},
    sync::watch,
    time::timeout,
};

use crate::{CallError, Client, Codex, Incoming, Limits, StartError};

const SIGNAL_GRACE: Duration = Duration::from_secs(1);
const STDERR_TAIL_BYTES: usize = 4 << 10;

/// How to run the server.
#[derive(Debug, Clone)]
pub struct Launch {
    /// `CODEX_HOME` for the child alone. Without it, the child inherits this process's.
    pub codex_home: Option<PathBuf>,
    /// Arguments that go before `app-server`, such as `-c` and a `key=value`.
    pub args: Vec<OsString>,
    /// Variables to set for the child, or with `None` to withhold from it. The agent's commands
    /// can read them, so they are no place for secrets.
    pub env: Vec<(OsString, Option<OsString>)>,
    /// How long the server gets to flush its history once its input has ended.
    pub shutdown_timeout: Duration,
    /// The bounds of the connection.
    pub limits: Limits,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            codex_home: None,
            args: Vec::new(),
            env: Vec::new(),
            shutdown_timeout: Duration::from_secs(12),
            limits: Limits::default(),
        }
    }
}

impl Launch {
    /// Codex with its environment, and no arguments yet.
    pub fn command(&self, codex: &Codex) -> Command {
        let mut command = Command::new(&codex.path);
        codex.with_codex_runtime_path(command.as_std_mut());
        command.kill_on_drop(true);
        command.envs(self.codex_home.iter().map(|home| ("CODEX_HOME", home)));
        for (name, value) in &self.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }
}

/// A running app-server. Dropping it kills the process; [`Server::close`] lets it flush first.
#[derive(Debug)]
pub struct Server {
    path: PathBuf,
    child: Child,
    client: Client,
    stderr: watch::Receiver<VecDeque<u8>>,
    shutdown_timeout: Duration,
}

impl Server {
    /// Runs the server. Call [`Server::initialize`] next.
    pub fn spawn(
        codex: &Codex,
        launch: &Launch,
        on_incoming: impl FnMut(Incoming) + Send + 'static,
    ) -> Result<Self, StartError> {
        let mut command = launch.command(codex);
        command.args(&launch.args).args(["app-server", "--listen", "stdio://"]);
        // Ctrl+C in a terminal must reach this process only, which then closes the server in order.
        #[cfg(unix)]
        command.process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let path = codex.path.clone();
        let mut child = command.spawn().map_err(|source| StartError::Spawn { path: path.clone(), source })?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped")
        };
        tracing::info!(path = %path.display(), pid = child.id(), "started Codex");
        let client = Client::new(stdout, stdin, launch.limits.clone(), on_incoming);
        Ok(Self { path, child, client, stderr: keep_tail(stderr), shutdown_timeout: launch.shutdown_timeout })
    }

    /// Introduces the client, which the server demands before any other request.
    pub async fn initialize(&mut self, client_info: ClientInfo) -> Result<InitializeResponse, StartError> {
        let reason = match self.client.initialize(client_info).await {
            Ok(response) => return Ok(response),
            Err(CallError::Disconnected) => self.last_words().await,
            Err(error) => self.with_stderr(error.to_string()),
        };
        Err(StartError::Handshake { path: self.path.clone(), reason })
    }

    /// The connection to the server.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The process id, until the process has been seen to end.
    pub fn pid(&self) -> Option<u32> {
        self.child.id()
    }

    /// Resolves when the process has ended.
    pub async fn exited(&mut self) {
        self.child.wait().await.ok();
    }

    /// How a server that went away ended, followed by the last that it wrote to standard error.
    pub async fn last_words(&mut self) -> String {
        let ending = match self.wait(SIGNAL_GRACE).await {
            Some(status) => format!("it ended with {status}"),
            None => "it closed its output".to_owned(),
        };
        // A process that it left behind may hold the stream open, hence the limit.
        timeout(Duration::from_millis(200), self.stderr.wait_for(|_| false)).await.ok();
        self.with_stderr(ending)
    }

    /// Ends the server's input so that it flushes and exits. If it does not within
    /// [`Launch::shutdown_timeout`], it gets SIGTERM, and a second later SIGKILL.
    pub async fn close(mut self) -> Option<ExitStatus> {
        self.client.end_input();
        if let Some(status) = self.wait(self.shutdown_timeout).await {
            return Some(status);
        }
        tracing::warn!("Codex did not exit when its input ended");
        #[cfg(unix)]
        if let Some(pid) = self.pid().and_then(|pid| i32::try_from(pid).ok()) {
            use nix::{sys::signal, unistd::Pid};
            // The whole group, since npm's launcher runs the real server as its child.
            signal::killpg(Pid::from_raw(pid), signal::SIGTERM).ok();
            self.wait(SIGNAL_GRACE).await;
            // Even if the launcher has gone: its child may not have.
            signal::killpg(Pid::from_raw(pid), signal::SIGKILL).ok();
        }
        self.child.start_kill().ok();
        self.wait(SIGNAL_GRACE).await
    }

    async fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        timeout(limit, self.child.wait()).await.ok()?.ok()
    }

    fn with_stderr(&self, reason: String) -> String {
        let tail = Vec::from(self.stderr.borrow().clone());
        // Codex colours its log even on a pipe. `NO_COLOR` would stop that, but the agent's
        // commands would inherit it.
        let tail = String::from_utf8_lossy(&tail);
        format!("{reason}\n{}", anstream::adapter::strip_str(&tail)).trim_end().to_owned()
    }
}

fn keep_tail(mut stderr: ChildStderr) -> watch::Receiver<VecDeque<u8>> {
    let (sender, receiver) = watch::channel(VecDeque::new());
    tokio::spawn(async move {
        let mut buffer = [0; 1024];
        while let Ok(count @ 1..) = stderr.read(&mut buffer).await {
            sender.send_modify(|tail| {
                tail.extend(&buffer[..count]);
                tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
            });
        }
    });
    receiver
}
