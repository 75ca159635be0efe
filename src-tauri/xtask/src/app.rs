//! Builds and starts the optimised app.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tiller_testkit::{DEMO_PROMPT, Sandbox, pinned_codex};

use crate::setup::{self, Purpose};
use crate::shell;

/// Starts the app on `folder`, with the user's own Codex home.
pub fn run(folder: Option<&Path>) -> Result<()> {
    // Better said now than after a build of several minutes.
    if let Some(folder) = folder {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    }
    setup::prepare(Purpose::Build)?;
    shell::run(launcher(&build()?).args(folder))
}

/// Starts the app in a sandbox, which is removed when the app exits.
pub fn demo() -> Result<()> {
    setup::prepare(Purpose::Build)?;
    let binary = build()?;
    let sandbox = Sandbox::demo();
    // Ctrl+C ends the app too. This process outlasts it, to remove the sandbox.
    ctrlc::set_handler(|| {})?;
    eprintln!(
        "The model is scripted, and nothing is kept. Send any message, such as:\n\n    {DEMO_PROMPT}\n"
    );

    // The real HOME stays, since the desktop's theme, fonts and X credentials are found through it.
    let env = sandbox.env().into_iter().filter(|(name, _)| name != "HOME");
    shell::run(
        launcher(&binary)
            .arg(sandbox.project())
            .envs(env)
            .env("TILLER_CODEX", pinned_codex())
            .env("TILLER_DATA_DIR", sandbox.root().join("tiller")),
    )
}

/// Builds the app, UI included, and returns the executable.
pub fn build() -> Result<PathBuf> {
    shell::run(&mut shell::command("cargo build --release --package tiller"))?;
    // This executable is in the same target directory, wherever that has been put.
    let xtask = env::current_exe()?;
    let target = xtask.ancestors().nth(2).context("xtask is not in a target directory")?;
    Ok(target.join("release").join(format!("tiller{EXE_SUFFIX}")))
}

/// The app, in the directory where the user stands.
fn launcher(binary: &Path) -> Command {
    let mut command = shell::program(binary);
    // rustup set this for Tiller's build. In the agent's commands it would override a project's toolchain.
    command.env_remove("RUSTUP_TOOLCHAIN");
    command
}
