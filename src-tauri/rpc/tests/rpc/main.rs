//! The client over in-memory streams, and the server and its discovery as real processes.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod client;
mod custom;
#[cfg(unix)]
mod discovery;
#[cfg(unix)]
mod server;
#[cfg(unix)]
mod unix_socket;

fn client_info() -> tiller_wire::ClientInfo {
    tiller_wire::ClientInfo { name: "tiller_test".to_owned(), title: None, version: "0".to_owned() }
}

/// Writes an executable shell script.
#[cfg(unix)]
fn script(path: std::path::PathBuf, body: &str) -> std::path::PathBuf {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    // Written by another process: a file that this one has open while another test forks is
    // "busy", and cannot be run.
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
    let status = std::process::Command::new("/bin/sh").args(["-c", write]).arg(&path).arg(body).status();
    assert!(status.unwrap().success());
    path
}
