//! The ways to reach a server.

use std::{
    env,
    ffi::OsString,
    fmt, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::io::{AsyncRead, AsyncWrite};

/// Where Codex listens, within its home, when it is given `--listen unix://`.
const SOCKET_IN_HOME: &str = "app-server-control/app-server-control.sock";

/// What a server writes, and what it reads: JSON, one message a line.
pub type Streams = (Box<dyn AsyncRead + Send + Unpin>, Box<dyn AsyncWrite + Send + Unpin>);

/// Opens the streams of a [`Transport::Custom`].
pub type Connector = Arc<dyn Fn() -> BoxFuture<'static, io::Result<Streams>> + Send + Sync>;

/// How a [`crate::Connection`] reaches its server.
#[derive(Clone, Default)]
pub enum Transport {
    /// Runs Codex as a child process, which ends with the connection.
    #[default]
    Stdio,
    /// Joins a server that listens on a Unix socket, and never starts or stops it. On other
    /// systems, connecting fails. Codex hangs up on a client that sends a message of over 64 MiB.
    UnixSocket {
        /// The socket. Without it, the [`default_socket_path`] of [`crate::Launch::codex_home`].
        path: Option<PathBuf>,
    },
    /// Talks over streams of the application's own, which it opens anew for each connection.
    Custom(Connector),
}

impl Transport {
    /// A [`Transport::Custom`] from a function that opens the server's output and its input.
    pub fn custom<F, Reader, Writer>(connect: impl Fn() -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = io::Result<(Reader, Writer)>> + Send + 'static,
        Reader: AsyncRead + Send + Unpin + 'static,
        Writer: AsyncWrite + Send + Unpin + 'static,
    {
        let boxed = |(reader, writer): (Reader, Writer)| -> Streams { (Box::new(reader), Box::new(writer)) };
        Self::Custom(Arc::new(move || connect().map(move |opened| opened.map(boxed)).boxed()))
    }
}

impl fmt::Debug for Transport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stdio => formatter.write_str("Stdio"),
            Self::UnixSocket { path } => formatter.debug_struct("UnixSocket").field("path", path).finish(),
            Self::Custom(_) => formatter.debug_tuple("Custom").finish_non_exhaustive(),
        }
    }
}

/// The socket of the server for `codex_home`, else for `CODEX_HOME`, else for `~/.codex`.
/// `None` if the user has no home directory either.
pub fn default_socket_path(codex_home: Option<&Path>) -> Option<PathBuf> {
    socket_path(codex_home, env::var_os("CODEX_HOME"), env::home_dir())
}

fn socket_path(
    given: Option<&Path>,
    variable: Option<OsString>,
    user_home: Option<PathBuf>,
) -> Option<PathBuf> {
    let codex_home = given
        .map(Path::to_owned)
        .or_else(|| variable.filter(|value| !value.is_empty()).map(PathBuf::from))
        .or_else(|| Some(user_home?.join(".codex")))?;
    Some(codex_home.join(SOCKET_IN_HOME))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_socket_is_in_the_first_home_that_is_known() {
        for (given, variable, home) in [
            (Some("/given"), Some("/variable"), "/given"),
            (None, Some("/variable"), "/variable"),
            (None, Some(""), "/user/.codex"),
            (None, None, "/user/.codex"),
        ] {
            let path = socket_path(given.map(Path::new), variable.map(OsString::from), Some("/user".into()));
            assert_eq!(path, Some(Path::new(home).join(SOCKET_IN_HOME)));
        }
        assert_eq!(socket_path(None, None, None), None);
    }
}
