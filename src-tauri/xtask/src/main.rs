//! `cargo xtask`: each task installs what it needs, so a fresh checkout takes one command.

mod app;
#[cfg(target_os = "linux")]
mod bench;
mod checks;
mod setup;
mod shell;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Sets up, runs, tests and measures Tiller.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build an optimised app and start it
    Run {
        /// The project to open
        folder: Option<PathBuf>,
    },
    /// Try the app on a scratch project with a scripted model. Needs no account
    Demo,
    /// Run every check and test
    Test,
    /// Rewrite the generated types
    Generate,
    /// Time the optimised app's real window
    #[cfg(target_os = "linux")]
    Bench(bench::Options),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Run { folder } => app::run(folder.as_deref()),
        Task::Demo => app::demo(),
        Task::Test => checks::test(),
        Task::Generate => checks::generate(),
        #[cfg(target_os = "linux")]
        Task::Bench(options) => bench::run(&options),
    }
}
