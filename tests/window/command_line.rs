use std::{path::Path, process::Command};

use tiller_testkit::{Sandbox, pinned_codex};

use crate::support::TILLER;

/// Runs the app with no display, and gives whether it succeeded and all that it printed.
fn run(sandbox: &Sandbox, argument: &str, codex: &Path) -> (bool, String) {
    let mut command = Command::new(TILLER);
    command.env_clear().envs(sandbox.env()).env("TILLER_CODEX", codex);
    let output = command.arg(argument).output().expect("to run the app");
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

#[test]
fn doctor_names_the_codex_that_starts() {
    let (succeeded, report) = run(&Sandbox::new(), "doctor", &pinned_codex());
    assert!(succeeded, "{report}");
    assert!(report.contains(&*pinned_codex().to_string_lossy()), "{report}");
    assert!(report.contains("Version: codex-cli 0.") && report.contains("Starts:  yes"), "{report}");
}

#[test]
fn doctor_says_why_codex_does_not_start() {
    let sandbox = Sandbox::new();
    let (succeeded, report) = run(&sandbox, "doctor", Path::new("/no/such/codex"));
    assert!(!succeeded && report.contains("/no/such/codex does not exist"), "{report}");
    let (succeeded, report) = run(&sandbox, "doctor", Path::new("/bin/false"));
    assert!(!succeeded && report.contains("Starts:  no") && report.contains("exit status: 1"), "{report}");
}

#[test]
fn a_missing_folder_is_refused() {
    let (succeeded, report) = run(&Sandbox::new(), "/no/such/folder", &pinned_codex());
    assert!(!succeeded && report.contains("/no/such/folder cannot be opened: No such file"), "{report}");
}
