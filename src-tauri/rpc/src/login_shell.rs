//! Asks the user's login shell for its PATH, which an app started from the desktop does not inherit.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
    sync::Mutex,
};

const MARK: &str = "--tiller-path--";

/// The shell's PATH, or `None` if it gives none within `limit`. Each shell is asked once per process.
pub(crate) async fn path(shell: &Path, limit: Duration) -> Option<OsString> {
    static ANSWERS: Mutex<BTreeMap<PathBuf, Option<OsString>>> = Mutex::const_new(BTreeMap::new());
    let mut answers = ANSWERS.lock().await;
    if let Some(answer) = answers.get(shell) {
        return answer.clone();
    }
    let answer = tokio::time::timeout(limit, ask(shell)).await.ok().flatten();
    if answer.is_none() {
        tracing::warn!(shell = %shell.display(), "the login shell gave no PATH");
    }
    answers.insert(shell.to_owned(), answer.clone());
    answer
}

async fn ask(shell: &Path) -> Option<OsString> {
    let mut command = Command::new(shell);
    // Interactive, because version managers hook in there. `printenv` reads the same in every
    // shell's syntax, and the mark sets its answer apart from greetings.
    command.args(["-l", "-i", "-c", &format!("/bin/echo {MARK}; /usr/bin/printenv PATH")]);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
    let mut child = command.spawn().ok()?;

    // Stops at the answer, not at the end of the stream, which a background job may hold open.
    let mut lines = BufReader::new(child.stdout.take()?).split(b'\n');
    while !lines.next_segment().await.ok()??.ends_with(MARK.as_bytes()) {}
    Some(String::from_utf8(lines.next_segment().await.ok()??).ok()?.into())
}
