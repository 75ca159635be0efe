use std::{fs, os::unix::fs::symlink, process::Command};

use tiller_testkit::{ACCOUNT_EMAIL, Sandbox, Window, eventually, pinned_codex, visit};

use crate::support::*;

#[test]
fn signing_in_goes_through_the_browser() {
    let sandbox = Sandbox::signed_out();
    let window = Window::open(TILLER, &sandbox);
    window.wait_for("button", "Sign in with ChatGPT");
    window.type_text(COMPOSER, "kept");
    window.press("Enter");
    screenshot(&window, "signed-out");

    window.click("button", "Sign in with ChatGPT");
    window.wait_for("main", "in your browser");
    visit(&eventually("a browser to open", || window.opened_urls().pop()));
    window.wait_for("[role=status]", ACCOUNT_EMAIL);
    window.click("[aria-label=Send]", "");
    window.wait_for(ANSWER, "echo: kept");
}

#[test]
fn a_missing_codex_is_explained_and_can_be_tried_again() {
    let sandbox = Sandbox::new();
    let codex = sandbox.user_home().join("codex");
    let window = Window::builder(TILLER, &sandbox).env("TILLER_CODEX", &codex).open();
    window.wait_for(ALERT, &format!("{} does not exist", codex.display()));
    screenshot(&window, "codex-missing");

    symlink("/bin/false", &codex).unwrap();
    window.click("button", "Try again");
    window.wait_for(ALERT, "exit status: 1");

    fs::remove_file(&codex).unwrap();
    symlink(pinned_codex(), &codex).unwrap();
    window.click("button", "Try again");
    assert_eq!(ready(window).count(ALERT), 0);
}

#[test]
fn a_codex_that_dies_can_be_restarted() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "first", "!begin Last words\n!wait never");
    window.wait_for(ANSWER, "Last words");
    let kill = format!("kill -KILL {}", window.codex_pids()[0]);
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());

    window.wait_for(ALERT, "Codex stopped unexpectedly");
    assert_eq!(window.count(STOP), 0);
    screenshot(&window, "codex-stopped");
    window.click("button", "Restart Codex");
    let window = ready(window);
    send(&window, "again");
    window.wait_for(ANSWER, "echo: again");
    window.wait_for(ANSWER, "Last words");
}

#[test]
fn a_chosen_executable_is_remembered() {
    let sandbox = Sandbox::new();
    let codex = sandbox.user_home().join("my-codex");
    symlink(pinned_codex(), &codex).unwrap();
    let window = Window::builder(TILLER, &sandbox).env("TILLER_CODEX", "/no/such/codex").open();
    window.click("button", "Choose executable");
    window.choose_in_dialog(&codex);
    ready(window).quit();

    let report = Command::new(TILLER).arg("doctor").env_clear().envs(sandbox.env()).output().unwrap();
    assert!(String::from_utf8_lossy(&report.stdout).contains(&*codex.to_string_lossy()), "{report:?}");
}
