//! The app under measurement, and what can be done to it.
//!
//! Moments are Unix milliseconds, the one clock that the model, the page and this process share.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tiller_testkit::{END_OF_REPLY, LONG_CONVERSATION, STAMP_PREFIX, Sandbox, Window};

const CONVERSATION: &str = r#"nav[aria-label="Conversations"] a"#;
const ANSWER: &str = r#"article[data-author="agent"]"#;
const COMPOSER: &str = r#"[aria-label="Message"]"#;
const NEW_CONVERSATION: &str = r#"button[aria-label="New conversation"]"#;
const STOP: &str = r#"button[aria-label="Stop"]"#;
const FORK: &str = r#".latest [aria-label="Fork from here"]"#;
const SHOWN_FORK: &str = r#"nav a[aria-current]:not([data-source])"#;
const EDIT: &str = r#"[aria-label="Edit the message"]"#;
const CONFIRM: &str = r#"[role="dialog"] button:enabled"#;

const WATCH_SHOWN: &str = concat!(include_str!("frames.js"), include_str!("shown.js"));
const WATCH_REPLY: &str = concat!(include_str!("frames.js"), include_str!("reply.js"));

/// Lets the work that one step left running end before the next is measured.
const SETTLE_TIME: Duration = Duration::from_secs(2);
/// A quick typist. No multiple of a frame, so keys fall at every point within one.
const KEY_INTERVAL: Duration = Duration::from_millis(157);
const KEYS: [&str; 6] = ["l", "a", "t", "e", "r", "Space"];

pub struct Subject {
    // Dropped before the sandbox that it runs in.
    window: Window,
    _sandbox: Sandbox,
    turns: usize,
    listed_at: f64,
}

/// How the arrival of one reply went.
pub struct Reply {
    /// From pressing Enter until the last token was painted.
    pub duration_ms: f64,
    /// The app's average load over that time.
    pub cores: f64,
    pub token_delays_ms: Vec<f64>,
    pub key_delays_ms: Vec<f64>,
    pub frame_gaps_ms: Vec<f64>,
}

/// What `shown.js` saw.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Shown {
    clicked_at: Option<f64>,
    shown_at: f64,
}

/// What `reply.js` saw.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Painted {
    ended_at: f64,
    token_delays: Vec<f64>,
    keys: Vec<f64>,
    frames: Vec<f64>,
}

impl Subject {
    /// Starts the app on a history of `conversations`, the newest of which has `turns` turns.
    pub fn start(binary: &Path, conversations: usize, turns: usize) -> Self {
        let sandbox = Sandbox::new();
        sandbox.generate_history(conversations, turns);
        let window = Window::open(binary, &sandbox);
        // In one script, which is run again if the page's own load discards it.
        let watch = format!("{WATCH_SHOWN}return window.probe;");
        let list: Shown =
            decode(window.wait_until("the list", &watch, &[CONVERSATION.into(), LONG_CONVERSATION.into()]));
        thread::sleep(SETTLE_TIME);
        Self { window, _sandbox: sandbox, turns, listed_at: list.shown_at }
    }

    /// An upper bound if the list was painted before the driver could attach.
    pub fn start_to_list_ms(&self) -> f64 {
        self.listed_at - unix_ms(self.window.launched_at())
    }

    /// Leaves the app alone for a while, and returns its average load in cores.
    pub fn idle(&self, time: Duration) -> f64 {
        let before = self.window.usage().cpu;
        thread::sleep(time);
        self.window.usage().cpu.saturating_sub(before).div_duration_f64(time)
    }

    pub fn memory_mib(&self) -> f64 {
        thread::sleep(SETTLE_TIME);
        self.window.usage().memory_bytes as f64 / f64::from(1 << 20)
    }

    pub fn new_conversation(&self) {
        self.window.click(NEW_CONVERSATION, "");
        self.window.wait_gone(ANSWER, "");
    }

    /// Returns the milliseconds from the click until the end of the last answer was on screen.
    pub fn open_long_conversation(&self) -> f64 {
        // In case the app starts on its newest conversation.
        self.new_conversation();
        self.time_click(
            (CONVERSATION, LONG_CONVERSATION),
            (ANSWER, &format!("End of answer {}.", self.turns)),
        )
    }

    /// Returns the milliseconds from the click until the open conversation's fork was the one shown.
    pub fn fork(&self) -> f64 {
        self.window.wait_gone(CONFIRM, "");
        thread::sleep(SETTLE_TIME);
        self.window.script("document.querySelector('nav a[aria-current]').dataset.source = true", &[]);
        self.time_click((FORK, ""), (SHOWN_FORK, ""))
    }

    /// Edits the last prompt. Returns the milliseconds from confirming until the new answer was on screen.
    pub fn edit(&self) -> f64 {
        self.window.script("[...document.querySelectorAll(arguments[0])].at(-1).click()", &[EDIT.into()]);
        self.window.wait_for(CONFIRM, "Send");
        self.time_click((CONFIRM, "Send"), (ANSWER, "echo:"))
    }

    /// Each is a selector and a text.
    fn time_click(&self, control: (&str, &str), outcome: (&str, &str)) -> f64 {
        self.window.script(WATCH_SHOWN, &[outcome.0.into(), outcome.1.into()]);
        self.window.click(control.0, control.1);
        let shown: Shown = decode(self.window.script("return window.probe", &[]));
        shown.shown_at - shown.clicked_at.expect("the page to see the click")
    }

    /// Asks for `tokens` tokens at a rate (0: at once), and types for `typing_time` while they arrive.
    pub fn receive(&self, tokens: u64, per_second: u64, typing_time: Duration) -> Reply {
        let window = &self.window;
        window.type_text(COMPOSER, &format!("!stream {tokens} {per_second}"));
        thread::sleep(SETTLE_TIME);
        window.script(WATCH_REPLY, &[STAMP_PREFIX.into(), END_OF_REPLY.into()]);

        let cpu_before = window.usage().cpu;
        let sent_at = self.press("Enter");
        let pressed = if typing_time.is_zero() { Vec::new() } else { self.type_during_turn(typing_time) };
        // One call that waits: polling would add to the load that is being measured.
        let painted: Painted =
            decode(window.script("return window.probe(arguments[0])", &[pressed.len().into()]));
        let cpu = window.usage().cpu.saturating_sub(cpu_before);

        let duration_ms = painted.ended_at - sent_at;
        let frames: Vec<_> = painted.frames.into_iter().filter(|&frame| frame >= sent_at).collect();
        Reply {
            duration_ms,
            cores: cpu.as_secs_f64() * 1000.0 / duration_ms,
            token_delays_ms: painted.token_delays,
            key_delays_ms: painted
                .keys
                .iter()
                .zip(pressed)
                .map(|(painted, pressed)| painted - pressed)
                .collect(),
            frame_gaps_ms: [sent_at]
                .iter()
                .chain(&frames)
                .zip(&frames)
                .map(|(last, next)| next - last)
                .collect(),
        }
    }

    /// Types until `time` from now, and returns when each key was pressed.
    fn type_during_turn(&self, time: Duration) -> Vec<f64> {
        let deadline = Instant::now() + time;
        // A first message may replace the composer, and the focus with it.
        self.window.wait_for(STOP, "");
        self.window.type_text(COMPOSER, "");
        let keys = KEYS.iter().cycle().take_while(|_| Instant::now() + KEY_INTERVAL < deadline);
        keys.map(|key| {
            thread::sleep(KEY_INTERVAL);
            self.press(key)
        })
        .collect()
    }

    fn press(&self, key: &str) -> f64 {
        let now = SystemTime::now();
        self.window.press(key);
        unix_ms(now)
    }
}

fn decode<T: DeserializeOwned>(report: Value) -> T {
    serde_json::from_value(report).expect("a probe's report")
}

fn unix_ms(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).expect("a clock past 1970").as_secs_f64() * 1000.0
}
