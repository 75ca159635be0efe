//! A transport of the application's own, which can make a real Codex refuse chosen requests.

use std::{process::Stdio, sync::Arc};

use serde_json::Value;
use tiller_surface::Transport;
use tiller_testkit::{Sandbox, pinned_codex};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, duplex},
    process::Command,
};

/// Sees each line that the surface sends, and says whether Codex is to refuse it.
pub type Refuse = Arc<dyn Fn(&str) -> bool + Send + Sync>;

pub fn proxy(sandbox: &Sandbox, refuse: Refuse) -> Transport {
    let (env, folder) = (sandbox.env(), sandbox.project());
    Transport::custom(move || {
        let mut command = Command::new(pinned_codex());
        command.arg("app-server").envs(env.clone()).current_dir(&folder).kill_on_drop(true);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let ((writer, written), refuse) = (duplex(1 << 16), refuse.clone());
        tokio::spawn(async move {
            let mut lines = BufReader::new(written).lines();
            while let Ok(Some(line)) = lines.next_line().await {
                let mut message: Value = serde_json::from_str(&line).unwrap();
                if refuse(&line) {
                    message["method"] = "no/such/method".into();
                }
                input.write_all(format!("{message}\n").as_bytes()).await.ok();
            }
            drop(input);
            child.wait().await.ok();
        });
        async { Ok((output, writer)) }
    })
}
