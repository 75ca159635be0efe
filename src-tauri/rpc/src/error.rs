use std::{io, path::PathBuf, time::Duration};

/// Why a request has no result.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum CallError {
    /// The server answered with an error.
    #[error("{message}")]
    Refused {
        /// The JSON-RPC error code.
        code: i64,
        /// The server's own words.
        message: String,
    },
    /// No answer came in time. The server may still act on the request.
    #[error("Codex did not answer within {} seconds", .0.as_secs())]
    TimedOut(Duration),
    /// The connection ended first.
    #[error("the connection to Codex ended")]
    Disconnected,
    /// The request or its answer did not have the expected form.
    #[error("a message to or from Codex was unreadable: {0}")]
    Malformed(String),
}

/// Why there is no running server.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The executable that the user named cannot be run.
    #[error("{} does not exist or is not executable", .0.display())]
    NotExecutable(PathBuf),
    /// No executable was named, and the search found none.
    #[error("no `codex` executable is in any of these folders:\n{}", lines(.searched))]
    NotFound {
        /// Every folder that was tried.
        searched: Vec<PathBuf>,
    },
    /// The system refused to run the executable.
    #[error("{} could not be run: {source}", .path.display())]
    Spawn {
        /// The executable.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The executable ran, but did not answer as an app-server.
    #[error("{} did not start: {reason}", .path.display())]
    Handshake {
        /// The executable.
        path: PathBuf,
        /// What went wrong, with the end of what the process wrote to standard error.
        reason: String,
    },
}

/// Why there is no [`crate::Connection`].
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    /// Codex could not be found or started.
    #[error(transparent)]
    Start(#[from] StartError),
    /// No socket was named, and there is no home in which to look for one.
    #[error("there is no home directory in which to find Codex's socket: set CODEX_HOME")]
    NoHome,
    /// A server that someone else runs could not be reached.
    #[error("no Codex server could be reached through {address}: {source}")]
    Unreachable {
        /// The socket's path, or words for a custom transport.
        address: String,
        /// The system's or the connector's reason.
        source: io::Error,
    },
    /// It was reached, but did not answer as an app-server.
    #[error("the server reached through {address} did not accept the connection: {source}")]
    Handshake {
        /// The socket's path, or words for a custom transport.
        address: String,
        /// How the first request failed.
        source: CallError,
    },
}

fn lines(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join("\n")
}
