use std::{env, path::Path, process::Command};

/// Not `ui` whole, which holds the build's own output.
const UI_INPUTS: [&str; 5] = ["icons", "ui/src", "ui/index.html", "ui/vite.config.ts", "package-lock.json"];

fn main() {
    if env::var_os("CARGO_FEATURE_EMBEDDED_UI").is_some() {
        UI_INPUTS.iter().for_each(|input| println!("cargo::rerun-if-changed={input}"));
        if !Path::new("node_modules").exists() {
            npm(&["ci", "--include=dev", "--no-audit", "--no-fund"]);
        }
        npm(&["run", "build"]);
    }
    // There are no capability files, so the page has no plugin or core command. With the default
    // pattern, cargo would watch a missing folder and run this script on every build.
    let attributes = tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/app/capabilities/*");
    tauri_build::try_build(attributes).expect("tauri.conf.json to be valid");
}

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status =
        Command::new(program).args(arguments).status().expect("npm, which builds the UI, to be installed");
    assert!(status.success(), "`npm {}` failed", arguments.join(" "));
}
