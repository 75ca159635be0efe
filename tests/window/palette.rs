use std::fs;

use tiller_testkit::{Sandbox, Window};

use crate::support::*;

const OPTION: &str = ".palette [role=option]";

fn search(window: &Window, query: &str, first: &str) {
    window.press("ctrl+k");
    window.wait_for(".palette input:focus", "");
    window.type_text(".palette input", query);
    window.wait_for(".palette input", query);
    window.wait_for(".palette [data-highlighted]", first);
}

#[test]
fn the_palette_and_shortcuts_need_only_the_keyboard() {
    let sandbox = Sandbox::new();
    sandbox.generate_history(130, 1);
    let window = ready(Window::builder(TILLER, &sandbox).dark().open());
    let oldest = "document.querySelector('nav').scrollTop = 1e6; return document.querySelector('nav').textContent.includes('Topic 129:')";
    window.wait_until("the whole list", oldest, &[]);
    search(&window, "129: TOPIC", "Topic 129:");
    window.press("Enter");
    window.wait_for("main h1", "Topic 129:");
    window.wait_for(&format!("{COMPOSER}:focus"), "");

    search(&window, "", "Rename");
    assert!(window.count(OPTION) < 80);
    window.press("Down");
    window.wait_for(".palette [data-highlighted]", "Pin");
    screenshot(&window, "palette");
    window.press("Escape");
    window.wait_for(&format!("{COMPOSER}:focus"), "");

    search(&window, "archive", "Archive");
    window.press("Enter");
    window.wait_gone(CONVERSATION, "Topic 129:");
    window.wait_for(".toast", "Archived");
    search(&window, "undo", "Undo");
    window.press("Enter");
    window.wait_for("main h1", "Topic 129:");

    window.press("ctrl+,");
    window.wait_for("[role=dialog]", "Settings");
    window.press("ctrl+n");
    window.wait_for("main h1", "New conversation");
    window.wait_for(&format!("{COMPOSER}:focus"), "");
    search(&window, "plan mode", "Turn plan mode on");
    window.press("Enter");
    window.wait_gone(OPTION, "");
    search(&window, "plan mode", "Turn plan mode off");

    let folder = sandbox.user_home().join("chosen");
    fs::create_dir(&folder).unwrap();
    window.press("ctrl+o");
    window.choose_in_dialog(&folder);
    window.wait_for("main h2", "in chosen?");
}
