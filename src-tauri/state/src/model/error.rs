use macro_rules_attribute::apply;

/// The result of an operation of the library.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed. Each message says what happened and, where there is one, the way on.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no Codex to run. Holds what was tried.
    #[error("Codex was not found. Install it with `npm install -g @openai/codex`, or choose its executable.")]
    CodexMissing(String),
    /// Codex was found but did not start. Holds the cause.
    #[error("Codex did not start. Fix the cause and try again, or choose another executable.")]
    CodexFailed(String),
    /// Codex went away. Holds its last words.
    #[error("Codex stopped unexpectedly. Restart it to go on.")]
    CodexStopped(String),
    /// No server is running.
    #[error("Codex is not running. Restart it and try again.")]
    Disconnected,
    /// The surface was closed.
    #[error("The connection to Codex was closed.")]
    Closed,
    /// No answer came within this many seconds.
    #[error("Codex did not answer within {0} seconds. It may still act on the request.")]
    TimedOut(u64),
    /// Another process holds the conversation's writer lock.
    #[error("Another Codex client has this conversation open. Close it there, then try again.")]
    OpenElsewhere,
    /// The operation cannot be done while something runs or waits.
    #[error("The agent is working here. Stop it, or wait until it has finished.")]
    Busy,
    /// A conversation cannot be deleted, because a fork shares its history.
    #[error(
        "A fork of this conversation still uses its history. Delete the fork first, or archive this one."
    )]
    Forked,
    /// Turns cannot be removed from a conversation in Codex's old format.
    #[error(
        "This conversation is in Codex's old format, whose turns cannot be changed. Fork it at the turn \
         before, or convert it with `codex migrate-rollouts --apply`."
    )]
    OldFormat,
    /// Codex answered with an error.
    #[error("Codex refused: {0}")]
    Refused(String),
    /// Codex's answer could not be decoded.
    #[error("Codex sent something unreadable ({0}). Its version may not be supported.")]
    Unreadable(String),
    /// The storage failed.
    #[error("Tiller could not use its journal: {0}")]
    Storage(String),
    /// The request makes no sense as it stands. Holds the whole sentence.
    #[error("{0}")]
    Invalid(String),
}

/// An [`Error`] as it is published: a code to branch on and a sentence to show.
#[apply(published)]
pub struct Problem {
    /// The kind of error.
    pub code: ProblemCode,
    /// What happened, and what to do.
    pub message: String,
    /// Evidence, such as the server's last words.
    pub details: Option<String>,
}

/// The kinds of [`Error`].
#[apply(published)]
#[derive(Copy, Eq)]
#[expect(missing_docs, reason = "they mirror the variants of `Error`")]
pub enum ProblemCode {
    CodexMissing,
    CodexFailed,
    CodexStopped,
    Disconnected,
    Closed,
    TimedOut,
    OpenElsewhere,
    Busy,
    Forked,
    OldFormat,
    Refused,
    Unreadable,
    Storage,
    Invalid,
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let (code, details) = match error {
            Error::CodexMissing(details) => (ProblemCode::CodexMissing, Some(details)),
            Error::CodexFailed(details) => (ProblemCode::CodexFailed, Some(details)),
            Error::CodexStopped(details) => (ProblemCode::CodexStopped, Some(details)),
            Error::Disconnected => (ProblemCode::Disconnected, None),
            Error::Closed => (ProblemCode::Closed, None),
            Error::TimedOut(_) => (ProblemCode::TimedOut, None),
            Error::OpenElsewhere => (ProblemCode::OpenElsewhere, None),
            Error::Busy => (ProblemCode::Busy, None),
            Error::Forked => (ProblemCode::Forked, None),
            Error::OldFormat => (ProblemCode::OldFormat, None),
            Error::Refused(_) => (ProblemCode::Refused, None),
            Error::Unreadable(_) => (ProblemCode::Unreadable, None),
            Error::Storage(_) => (ProblemCode::Storage, None),
            Error::Invalid(_) => (ProblemCode::Invalid, None),
        };
        Self { code, message, details }
    }
}
