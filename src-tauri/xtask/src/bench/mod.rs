//! Times the real window from outside, through the names that screen readers use too.
//!
//! Each run is a fresh start on a fresh history. Codex's own processor time and memory are left out.

mod figure;
mod subject;
mod workload;

use std::panic;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use self::workload::Workload;
use crate::setup::{self, Purpose};
use crate::{app, shell};

#[derive(Args)]
pub struct Options {
    /// How often to run each workload
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// The workloads to run [default: all, and then the library's]
    workloads: Vec<Workload>,
}

/// Prints each workload's medians. Missing a target is no failure, since times depend on the machine.
pub fn run(options: &Options) -> Result<()> {
    setup::prepare(Purpose::DriveWindow)?;
    let workloads =
        if options.workloads.is_empty() { Workload::value_variants() } else { &options.workloads };
    measure(&app::build()?, workloads, options.runs)?;
    if options.workloads.is_empty() {
        shell::run(&mut shell::command("cargo bench --package tiller-surface --bench operations"))?;
    }
    Ok(())
}

fn measure(binary: &Path, workloads: &[Workload], runs: u32) -> Result<()> {
    let mut results: Vec<_> = workloads.iter().map(|&workload| (workload, Vec::new())).collect();
    let mut broken = 0;
    // Round by round, so that a busy minute on the machine is shared among the workloads.
    for round in 1..=runs {
        for &mut (workload, ref mut finished) in &mut results {
            eprintln!("{workload}: run {round} of {runs}");
            // The test kit panics, and has then said why. The other figures are still worth having.
            match panic::catch_unwind(|| workload.measure(binary)) {
                Ok(figures) => finished.push(figures),
                Err(_) => broken += 1,
            }
        }
    }
    for (workload, runs) in &results {
        println!("\n{workload}\n{}", figure::table(runs));
    }
    ensure!(broken == 0, "{broken} of the runs did not get to the end");
    Ok(())
}
