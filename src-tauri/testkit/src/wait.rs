//! Waiting for a condition instead of for a guessed time.

use std::thread;
use std::time::{Duration, Instant};

/// Generous, since only a failing test waits this long, and a passing one may share a busy machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// Calls `check` until it gives a value, and panics, naming `what`, if a minute passes first.
#[track_caller]
pub fn eventually<T>(what: &str, check: impl FnMut() -> Option<T>) -> T {
    match poll(PATIENCE, check) {
        Some(value) => value,
        None => panic!("gave up after {PATIENCE:?} waiting for {what}"),
    }
}

/// Calls `check` until it gives a value or `limit` has passed.
pub(crate) fn poll<T>(limit: Duration, mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + limit;
    loop {
        let value = check();
        if value.is_some() || Instant::now() >= deadline {
            return value;
        }
        thread::sleep(POLL_INTERVAL);
    }
}
