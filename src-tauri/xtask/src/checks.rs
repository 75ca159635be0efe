//! Everything that a change has to pass.

use anyhow::Result;

use crate::setup::{self, Purpose};
use crate::shell;

/// Quickest first, so that a slip shows before the long builds.
const CHECKS: [&str; 6] = [
    "cargo fmt --all --check",
    "npm run lint",
    "npm run typecheck",
    "npm test",
    "cargo clippy --workspace --all-targets --locked -- -D warnings",
    "cargo test --workspace --locked",
];

/// Runs each check, and stops at the first that fails.
pub fn test() -> Result<()> {
    setup::require_linters()?;
    setup::prepare(Purpose::DriveWindow)?;
    CHECKS.into_iter().try_for_each(|check| shell::run(&mut shell::command(check)))
}

/// Has the tests that check generated files for freshness write them instead.
pub fn generate() -> Result<()> {
    setup::prepare(Purpose::Build)?;
    shell::run(shell::command("cargo test --workspace --test generated").env("TILLER_WRITE_GENERATED", "1"))
}
