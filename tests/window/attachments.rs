use std::fs;

use tiller_testkit::{Sandbox, Window, eventually};

use crate::support::*;

const CHIPS: &str = ".composer [aria-label=Attachments]";

/// Pastes the file that a JavaScript expression gives.
fn paste(window: &Window, file: &str) {
    wait_for_focus(window, COMPOSER);
    let script = format!(
        "return (async () => {{ const clipboardData = new DataTransfer(); clipboardData.items.add({file});
        document.activeElement.dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, bubbles: true }})) }})()"
    );
    window.script(&script, &[]);
}

#[test]
fn a_pasted_picture_survives_a_kill_and_reaches_the_model() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox);
    paste(&window, "new File([new Uint8Array(21 << 20)], 'huge.png')");
    window.wait_for(ALERT, "larger than 20 MiB");
    paste(
        &window,
        "new File([await new Promise((done) => document.createElement('canvas').toBlob(done))], 'shot.png')",
    );
    let (journal, key) = (journal(&sandbox), sandbox.project().display().to_string());
    eventually("the draft to be saved", || journal.draft(&key).unwrap().attachments.pop());
    window.kill();

    let window = open(&sandbox);
    window.wait_for(CHIPS, "shot.png");
    send(&window, "look");
    window.wait_for(ANSWER, "");
    assert!(last_input(&sandbox).contains("data:image/png"));
    assert_eq!(window.count(CHIPS), 0);
}

#[test]
fn a_picked_file_that_has_gone_keeps_the_message_until_it_is_removed() {
    let sandbox = Sandbox::new();
    let file = sandbox.project().join("notes.txt");
    fs::write(&file, "").unwrap();
    let window = open(&sandbox);
    send(&window, "hello");
    window.wait_for(ANSWER, "echo: hello");
    window.click("[aria-label='Attach files']", "");
    window.choose_in_dialog(&file);
    window.wait_for(CHIPS, "notes.txt");
    fs::remove_file(file).unwrap();
    window.type_text(COMPOSER, "read it");
    window.click("[aria-label=Send]", "");
    window.wait_for(ALERT, "notes.txt");
    screenshot(&window, "attachments");
    window.click("[aria-label='Remove notes.txt']", "");
    window.click("[aria-label=Send]", "");
    window.wait_for(ANSWER, "echo: read it");
    assert_eq!(window.count(ALERT), 0);
}
