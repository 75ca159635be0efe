//! Tries Codex out, for someone who wants to know why it does not work.

use std::{process::Stdio, time::Duration};

use tiller_rpc::{Server, StartError};
use tokio::time::timeout;

use crate::{Codex, Options, Result, link::start_error};

const VERSION_TIMEOUT: Duration = Duration::from_secs(10);

/// What became of a trial of Codex.
#[derive(Debug)]
pub struct Diagnosis {
    /// The executable that a surface with the same options would use.
    pub codex: Codex,
    /// What it gives as its version.
    pub version: Option<String>,
    /// Whether its app-server answered.
    pub started: Result<()>,
}

/// Finds Codex, starts it and closes it again. Fails only if there is none to try.
pub async fn diagnose(options: &Options) -> Result<Diagnosis> {
    let codex = options.discovery.find().await.map_err(start_error)?;
    let (version, started) = tokio::join!(version(&codex, options), start(&codex, options));
    Ok(Diagnosis { codex, version, started: started.map_err(start_error) })
}

async fn version(codex: &Codex, options: &Options) -> Option<String> {
    let mut command = options.launch.command(codex);
    command.arg("--version").stdin(Stdio::null());
    let output = timeout(VERSION_TIMEOUT, command.output()).await.ok()?.ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

async fn start(codex: &Codex, options: &Options) -> Result<(), StartError> {
    let mut server = Server::spawn(codex, &options.launch, drop)?;
    server.initialize(options.client_info.clone()).await?;
    server.close().await;
    Ok(())
}
