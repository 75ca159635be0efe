//! The few WebDriver commands that a window needs, against `WebKitWebDriver`.

use std::ffi::OsString;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::slice;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::processes::Owned;
use crate::loopback;
use crate::wait::{PATIENCE, poll};

// WebDriver's codes for keys that have no character.
const SHIFT: char = '\u{e008}';
const ENTER: char = '\u{e007}';

pub(super) struct Driver {
    process: Owned,
    http: ureq::Agent,
    /// Where commands go: the driver's root, and then the session's.
    base_url: String,
}

impl Driver {
    /// Runs the driver, after `prepare` has given it the surroundings that the app will inherit.
    pub fn start(prepare: impl FnOnce(&mut Command)) -> Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new("WebKitWebDriver");
        prepare(command.arg(format!("--host={}", address.ip())).arg(format!("--port={}", address.port())));
        let process = command
            .spawn()
            .map(Owned)
            .context("could not run WebKitWebDriver, which `cargo xtask test` installs")?;
        poll(PATIENCE, || TcpStream::connect(address).ok()).context("WebKitWebDriver never listened")?;
        // Longer than a script may take, so that the driver's own account of a timeout gets through.
        Ok(Self { process, http: loopback::client(PATIENCE * 2), base_url: format!("http://{address}") })
    }

    pub fn pid(&self) -> u32 {
        self.process.0.id()
    }

    /// Starts the app, and returns once its page can be driven.
    pub fn launch(&mut self, binary: &Path, args: &[OsString]) -> Result<()> {
        let args: Vec<_> = args.iter().map(|arg| arg.to_string_lossy()).collect();
        let capabilities = json!({
            "webkitgtk:browserOptions": { "binary": binary, "args": args },
            // The app loads its own page, so there is no navigation to wait for.
            "pageLoadStrategy": "none",
            "timeouts": { "script": PATIENCE.as_millis() },
        });
        let session = self.post("session", &json!({ "capabilities": { "alwaysMatch": capabilities } }))?;
        self.base_url += &format!("/session/{}", session["sessionId"].as_str().context("no session id")?);
        Ok(())
    }

    pub fn execute(&self, body: &str, args: &[Value]) -> Result<Value> {
        self.post("execute/sync", &json!({ "script": body, "args": args }))
    }

    pub fn click(&self, element: &Value) -> Result<()> {
        self.post(&format!("element/{}/click", element_id(element)?), &json!({})).map(drop)
    }

    /// Gives an element the keyboard. A field that did not have it gets its caret at the end.
    pub fn focus(&self, element: &Value) -> Result<()> {
        let focus = "const [element] = arguments;
                     if (document.activeElement !== element) {
                       element.focus();
                       element.setSelectionRange?.(element.value.length, element.value.length);
                     }
                     return document.activeElement === element";
        ensure!(self.execute(focus, slice::from_ref(element))? == true, "it does not take the focus");
        Ok(())
    }

    /// Types into whatever has the focus.
    ///
    /// The driver's own "send keys" never lets go of Shift, and drops what a US keyboard lacks.
    pub fn type_text(&self, text: &str) -> Result<()> {
        let characters: Vec<_> = text.chars().collect();
        for run in characters.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
            if run.iter().all(char::is_ascii) {
                let actions: Vec<_> = run.iter().copied().flat_map(key_actions).collect();
                self.post(
                    "actions",
                    &json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }),
                )?;
            } else {
                let insert = "document.execCommand('insertText', false, arguments[0])";
                self.execute(insert, &[String::from_iter(run).into()])?;
            }
        }
        Ok(())
    }

    fn post(&self, path: &str, body: &Value) -> Result<Value> {
        let mut response = self.http.post(format!("{}/{path}", self.base_url)).send_json(body)?;
        let value = response.body_mut().read_json::<Value>()?["value"].take();
        ensure!(response.status().is_success(), "{}: {}", value["error"], value["message"]);
        Ok(value)
    }
}

fn key_actions(character: char) -> Vec<Value> {
    let keys = if character == '\n' { vec![SHIFT, ENTER] } else { vec![character] };
    let down = keys.iter().map(|key| json!({ "type": "keyDown", "value": key }));
    down.chain(keys.iter().rev().map(|key| json!({ "type": "keyUp", "value": key }))).collect()
}

fn element_id(element: &Value) -> Result<&str> {
    // The WebDriver standard fixes this key.
    element["element-6066-11e4-a52e-4f735466cecf"].as_str().context("not an element")
}
