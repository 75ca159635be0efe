//! The Tauri shell. It holds no logic: that is in `tiller-api` and below.

mod bridge;
mod desktop;
mod doctor;
mod rendering;
mod window;

use std::{
    env,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use directories::ProjectDirs;
use tiller_api::Host;
use tiller_journal::Journal;
use tiller_surface::{Options, codex_in_npm_tree};
use tokio::runtime::Runtime;
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to open
    folder: Option<PathBuf>,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Say which Codex would be used, and whether it starts
    Doctor,
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("tiller: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut options = Options::default();
    options.discovery.bundled =
        codex_in_npm_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("node_modules"));
    // The agent's commands are not to inherit what was meant for this window.
    options.launch.env.extend(rendering::configure().into_iter().map(|name| (name.into(), None)));
    start_logging();

    let data = data_folder()?;
    let journal = Journal::open(&data);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    match arguments.task {
        Some(Task::Doctor) => {
            // A journal that cannot be read is no reason to say nothing of Codex.
            if let Err(error) = journal.and_then(|journal| Host::apply_preferences(&mut options, &journal)) {
                eprintln!("{error}");
            }
            Ok(runtime.block_on(doctor::run(&options)))
        }
        None => show(runtime, options, journal?, arguments.folder.as_deref(), &data),
    }
}

fn show(
    runtime: Runtime,
    options: Options,
    journal: Journal,
    folder: Option<&Path>,
    data: &Path,
) -> Result<ExitCode> {
    let context = runtime.enter();
    let host = Arc::new(Host::new(options, journal, data)?);
    folder.map(|folder| host.open_project(folder)).transpose()?;
    // Codex starts while the window does. How that goes appears in the status.
    let surface = host.surface().clone();
    runtime.spawn(async move { surface.connect().await });

    tauri::async_runtime::set(runtime.handle().clone());
    let shown = window::run(host.clone(), data);
    drop(context);
    runtime.block_on(host.close());
    // A grammar may still be colouring code that nobody will see.
    runtime.shutdown_background();
    shown.map(|()| ExitCode::SUCCESS)
}

fn data_folder() -> Result<PathBuf> {
    match env::var_os("TILLER_DATA_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(std::path::absolute(folder)?),
        None => {
            let folders = ProjectDirs::from("", "", "Tiller").context("the home folder is unknown")?;
            Ok(folders.data_local_dir().to_owned())
        }
    }
}

fn start_logging() {
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::WARN.into()).with_env_var("TILLER_LOG");
    tracing_subscriber::fmt()
        .with_env_filter(filter.from_env_lossy())
        .with_ansi(io::stderr().is_terminal())
        .with_writer(io::stderr)
        .init();
}
