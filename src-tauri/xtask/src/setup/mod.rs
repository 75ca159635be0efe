//! Gets a machine that has Rust and Node ready for a task.

mod node;
#[cfg(target_os = "linux")]
mod system;

use anyhow::{Result, ensure};

use crate::shell;

/// What a task will do. Each purpose includes the ones before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Purpose {
    /// Build the app.
    Build,
    /// Run its window with no desktop.
    DriveWindow,
}

/// Installs whatever is missing for `purpose`.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only Linux needs system packages"))]
pub fn prepare(purpose: Purpose) -> Result<()> {
    node::require_version()?;
    #[cfg(target_os = "linux")]
    system::install_packages(purpose)?;
    node::install_packages()
}

/// Fails unless rustfmt and clippy are installed.
pub fn require_linters() -> Result<()> {
    for (component, probe) in [("rustfmt", "cargo fmt --version"), ("clippy", "cargo clippy --version")] {
        ensure!(
            shell::output(probe).is_some(),
            "{component} is missing. Run `rustup component add {component}`."
        );
    }
    Ok(())
}
