use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use tiller_testkit::{Sandbox, Window, checkout, eventually, visit};

use crate::support::*;

const DARK: &str = "[data-theme=dark]";

fn open_page(window: &Window, page: &str) {
    window.click("button[aria-label=Settings]", "");
    window.click("[role=tab]", page);
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().expect("a parent")).expect("to make the folder");
    fs::write(path, text).expect("to write the file");
}

#[test]
fn preferences_apply_and_outlast_a_restart() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox);
    open_page(&window, "General");
    pick(&window, "'Default effort'", "Low");
    pick(&window, "'Default access'", "Read only");
    window.click("[aria-label='Expand edits']", "");
    window.type_text("[aria-label=Editor]", "zed --wait");
    screenshot(&window, "settings");
    pick(&window, "Theme", "Dark");
    window.wait_for(DARK, "");
    window.resize(720, 600);
    screenshot(&window, "settings-narrow");
    window.click("[aria-label=Close]", "");
    window.wait_for("button[aria-label=Access]", "Read only");
    window.quit();

    let window = open(&sandbox);
    window.wait_for(DARK, "");
    play(&window, &sandbox, "Hello", "!say Hello back");
    window.wait_for(ANSWER, "Hello back");
    assert_eq!(sandbox.model().requests()[0]["reasoning"]["effort"], "low");
    window.wait_for("button[aria-label=Access]", "Read only");
    open_page(&window, "General");
    window.wait_for("[aria-label=Editor]", "zed --wait");
    window.wait_for("[aria-label='Expand edits'][aria-checked=true]", "");
    pick(&window, "Theme", "System");
    window.wait_gone(DARK, "");
}

#[test]
fn a_skill_is_switched_off_in_codex() {
    let sandbox = Sandbox::new();
    let home = sandbox.codex_home();
    write(
        &home.join("skills/knots/SKILL.md"),
        "---\nname: knots\ndescription: Ties a bowline.\n---\nTie it.",
    );
    let window = open(&sandbox);
    open_page(&window, "Skills");
    window.click("[aria-label=knots][aria-checked=true]", "");
    window.wait_for("[aria-label=knots][aria-checked=false]", "");
    screenshot(&window, "skills");
    window.click("[role=tab]", "Plugins");
    window.wait_for("[role=tabpanel]", "No plugins are installed.");
    window.click("[role=tab]", "Skills");
    window.wait_for("[aria-label=knots][aria-checked=false]", "");
    assert!(fs::read_to_string(home.join("config.toml")).unwrap().contains("knots/SKILL.md"));
}

#[test]
fn mcp_servers_show_their_state_and_can_be_signed_in_to() {
    let scripts = checkout().join("tests/window");
    let mut node = Command::new("node");
    node.arg(scripts.join("oauth_server.mjs")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = node.spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let sandbox = Sandbox::new();
    sandbox.configure(&format!(
        "mcp_oauth_credentials_store = 'file'
         mcp_servers.charts.url = '{address}'
         mcp_servers.tides = {{ command = 'node', args = ['{}'] }}
         mcp_servers.wreck.command = 'false'",
        scripts.join("tool_server.mjs").display()
    ));
    let window = open(&sandbox);
    open_page(&window, "MCP servers");
    window.wait_for(".setting:has(.good)", "next");
    window.wait_for(".setting:has(.bad)", "wreck");
    screenshot(&window, "mcp-servers");
    window.click(".setting button", "Sign in");
    visit(&eventually("the sign-in page", || window.opened_urls().pop()));
    window.wait_for(".setting:has(.good)", "depth");
    server.wait().unwrap();
}

#[test]
fn an_untrusted_project_is_said_to_be_so_and_stays_so() {
    let sandbox = Sandbox::new();
    write(&sandbox.project().join(".codex/config.toml"), "model_reasoning_effort = 'low'");
    let window = open(&sandbox);
    window.wait_for(".notice.warning", "trusted");
    screenshot(&window, "warning");
    window.click(".notice.warning button", "Dismiss");
    play(&window, &sandbox, "Hello", "!say Hello back");
    window.wait_for(ANSWER, "Hello back");
    assert_eq!(window.count(".notice.warning"), 0);
    assert!(!fs::read_to_string(sandbox.codex_home().join("config.toml")).unwrap().contains("trust"));
}
