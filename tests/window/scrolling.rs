use serde_json::Value;
use tiller_testkit::{END_OF_REPLY, LONG_CONVERSATION, Sandbox, Window};

use crate::support::*;

/// Runs a function body that has the transcript as `feed`, and can await `frame()`.
fn in_feed(window: &Window, body: &str) -> Value {
    let script = format!(
        "const feed = document.querySelector(arguments[0]);
         const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
         return (async () => {{ {body} }})()"
    );
    window.script(&script, &[TRANSCRIPT.into()])
}

fn wait_until_at_end(window: &Window) {
    let at_end = "const feed = document.querySelector(arguments[0]);
                  return feed.scrollHeight - feed.clientHeight - feed.scrollTop <= 1";
    window.wait_until("the end of the transcript", at_end, &[TRANSCRIPT.into()]);
}

#[test]
fn every_turn_is_reached_both_ways_and_the_text_never_jumps() {
    let sandbox = Sandbox::new();
    sandbox.generate_history(1, 140);
    let window = open(&sandbox);
    window.click(CONVERSATION, LONG_CONVERSATION);
    window.wait_for(ANSWER, "End of answer 140.");
    wait_until_at_end(&window);
    screenshot(&window, "long");

    let walk = include_str!("walk.js");
    for (step, goal) in [(-600, 1), (600, 140)] {
        let mut seen = Vec::new();
        while !seen.contains(&Value::from(goal)) {
            let report = in_feed(&window, &format!("const step = {step}; {walk}"));
            assert_eq!(report["jumps"], serde_json::json!([]));
            assert!(report["mostRows"].as_u64().unwrap() < 30, "{report}");
            seen.extend(report["seen"].as_array().unwrap().iter().cloned());
        }
        assert!((2..140).all(|turn| seen.contains(&turn.into())), "{seen:?}");
    }

    in_feed(&window, "feed.focus()");
    window.press("Home");
    window.wait_for(PROMPT, "Question 1:");
    window.press("End");
    window.wait_for(ANSWER, "End of answer 140.");
    wait_until_at_end(&window);
}

#[test]
fn the_end_is_followed_unless_the_reader_scrolled_up() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    play(&window, &sandbox, "go", "!stream 1500 0\n!wait more\n!stream 1500 1000\n!say The end");
    window.wait_for(ANSWER, END_OF_REPLY);
    wait_until_at_end(&window);

    let top = in_feed(&window, "feed.scrollTop -= 40; await frame(); await frame(); return feed.scrollTop");
    sandbox.model().release("more");
    window.wait_gone(STOP, "");
    assert_eq!(in_feed(&window, "await frame(); return feed.scrollTop"), top);

    window.click(r#"[aria-label="Go to the latest"]"#, "");
    window.wait_for(ANSWER, "The end");
    wait_until_at_end(&window);
}
