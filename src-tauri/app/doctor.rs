//! `tiller doctor`.

use std::process::ExitCode;

use tiller_surface::{Diagnosis, Error, Options, Problem, diagnose};

pub async fn run(options: &Options) -> ExitCode {
    let Diagnosis { codex, version, started } = match diagnose(options).await {
        Ok(diagnosis) => diagnosis,
        Err(error) => return fail(error),
    };
    println!("Codex:   {} ({})", codex.path.display(), codex.source);
    println!("Version: {}", version.as_deref().unwrap_or("unknown"));
    println!("Starts:  {}", if started.is_ok() { "yes" } else { "no" });
    started.map_or_else(fail, |()| ExitCode::SUCCESS)
}

fn fail(error: Error) -> ExitCode {
    let Problem { message, details, .. } = error.into();
    eprintln!("{message}\n{}", details.unwrap_or_default());
    ExitCode::FAILURE
}
