//! What is done to a conversation as a whole.

use std::fs;

use tiller_testkit::{Sandbox, Window};

use crate::support::*;

const TITLE: &str = "main h1";
const MENU_ITEM: &str = "[role=menuitem]";
const DIALOG: &str = "[role=dialog]";
const DIALOG_BUTTON: &str = "[role=dialog] button";

fn from_header(window: &Window, item: &str) {
    window.click("[aria-label='Conversation actions']", "");
    window.click(MENU_ITEM, item);
}

fn open_row_menu(window: &Window, title: &str) {
    // The driver has no right button.
    let right_click = "const rows = [...document.querySelectorAll('nav a')].filter((a) => a.text === arguments[0]);
        const row = rows.find((a) => a.hasAttribute('aria-current')) ?? rows[0];
        const { x, y } = row.getBoundingClientRect();
        return [row.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, clientX: x + 90, clientY: y + 15 }))]";
    window.wait_until("the row", right_click, &[title.into()]);
    window.wait_for(MENU_ITEM, "Rename");
}

fn from_row(window: &Window, title: &str, item: &str) {
    open_row_menu(window, title);
    window.click(MENU_ITEM, item);
}

fn converse(window: &Window, sandbox: &Sandbox, prompt: &str, script: &str) {
    window.click(NEW_CONVERSATION, "");
    play(window, sandbox, prompt, &format!("{script}\n!say All done"));
    window.wait_for(ANSWER, "All done");
    window.wait_gone(STOP, "");
}

#[test]
fn a_conversation_is_renamed_pinned_and_exported() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    converse(&window, &sandbox, "Check the tide", "!run echo high");
    from_header(&window, "Rename");
    window.wait_for("[aria-label=Title]:focus", "Check the tide");
    window.press("T i d e s Enter");
    window.wait_for(CONVERSATION, "Tides");
    assert_eq!(window.text(TITLE), "Tides");

    from_header(&window, "Export");
    let file = sandbox.user_home().join("tides.md");
    window.choose_in_dialog(&file);
    window.wait_for(".toast", "Exported to tides.md");
    assert_eq!(
        fs::read_to_string(file).unwrap(),
        "# Tides\n\n## You\n\n> Check the tide\n\n## Codex\n\n```console\n$ echo high\nhigh\n```\n\nExit 0\n\nAll done\n"
    );

    converse(&window, &sandbox, "A later one", "");
    assert_eq!(window.text(CONVERSATION), "A later one");
    from_row(&window, "Tides", "Pin");
    window.wait_for("nav h2", "Pinned");
    assert_eq!([window.text(CONVERSATION), window.text(TITLE)], ["Tides", "A later one"]);
    open_row_menu(&window, "Tides");
    screenshot(&window, "row-menu");
    window.click(MENU_ITEM, "Unpin");
    window.wait_gone("nav h2", "");
}

#[test]
fn archiving_asks_while_it_runs_and_can_be_undone() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "Still going", "!wait never");
    window.wait_for("nav [aria-label=Running]", "");
    from_row(&window, "Still going", "Archive");
    window.click(DIALOG_BUTTON, "Stop and archive");
    window.wait_gone(CONVERSATION, "");
    window.wait_for(TITLE, "New conversation");
    window.click(".toast button", "Undo");
    window.wait_for(PROMPT, "Still going");
    assert_eq!(window.count(STOP), 0);

    for way_out in ["Unarchive", "Delete"] {
        from_row(&window, "Still going", "Archive");
        window.wait_gone(CONVERSATION, "");
        window.click("[aria-label='Archived conversations']", "");
        window.wait_for(".archive li", "Still going");
        screenshot(&window, "archive");
        if way_out == "Delete" {
            window.click(".archive [aria-label=Delete]", "");
        }
        window.click(DIALOG_BUTTON, way_out);
        window.wait_for(DIALOG, "Nothing is archived.");
        window.click(DIALOG_BUTTON, "Close");
    }
    window.click("[aria-label='Archived conversations']", "");
    window.wait_for(DIALOG, "Nothing is archived.");
    assert_eq!(window.count(CONVERSATION), 0);
}

#[test]
fn the_source_of_a_fork_is_archived_where_it_cannot_be_deleted() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    converse(&window, &sandbox, "The source", "");
    from_row(&window, "The source", "Fork");
    window.wait_for(".toast", "Forked");
    window.wait_for(ANSWER, "All done");
    window.click("nav a:not([aria-current])", "The source");
    from_row(&window, "The source", "Delete");
    window.click(DIALOG_BUTTON, "Delete");
    window.wait_for(ALERT, "A fork of this conversation");
    screenshot(&window, "delete-refused");
    window.click(DIALOG_BUTTON, "Archive instead");
    window.wait_for(TITLE, "New conversation");
    assert_eq!(window.count(CONVERSATION), 1);

    window.click(CONVERSATION, "");
    window.wait_for(ANSWER, "All done");
    from_row(&window, "The source", "Delete");
    window.click(DIALOG_BUTTON, "Delete");
    window.wait_gone(CONVERSATION, "");
    window.wait_for(TITLE, "New conversation");
}

#[test]
fn a_sub_agent_sits_under_its_parent_and_opens() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    sandbox.model().script("Count the boats", "!say Seven boats");
    let spawn = r#"!call multi_agent_v1.spawn_agent {"message":"Count the boats"}"#;
    converse(&window, &sandbox, "Survey the harbour", spawn);
    window.click("nav a:has([aria-label=Sub-agent])", "");
    window.wait_for(ANSWER, "Seven boats");
    assert_eq!(window.text(CONVERSATION), "Survey the harbour");
    screenshot(&window, "sub-agent");
}
