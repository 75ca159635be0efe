//! A small project with a bug, and a model that fixes it. For the demo and for screenshots.

use std::fs;

use jiff::{SignedDuration, Timestamp};

use crate::Sandbox;
use crate::history::{Conversation, Turn};

/// A prompt that suits the demo's turn, though any other plays it too.
pub const DEMO_PROMPT: &str = "Splitting a bill three ways loses a cent. Find out why and fix it.";

const BUGGY_PATH: &str = "split.js";
const BUGGY_SOURCE: &str = include_str!("project/split.js");
const PROJECT: [(&str, &str); 4] = [
    ("README.md", include_str!("project/README.md")),
    ("package.json", include_str!("project/package.json")),
    (BUGGY_PATH, BUGGY_SOURCE),
    ("split.test.js", include_str!("project/split.test.js")),
];

impl Sandbox {
    /// A sandbox with a project and a few past conversations, where any ordinary prompt plays a whole
    /// turn: reasoning, commands, an edit, one approval and a streamed answer.
    pub fn demo() -> Self {
        let sandbox = Self::create("fair-share", None);
        sandbox.configure("approval_policy = 'on-request'\nsandbox_mode = 'workspace-write'");
        for (path, text) in PROJECT {
            fs::write(sandbox.project().join(path), text).expect("to write the demo project");
        }
        sandbox.git(&["add", "."]);
        sandbox.git(&["commit", "--message", "Split a bill between friends"]);
        sandbox.add_history(&past_conversations());

        let answer = include_str!("answer.md").trim_end().replace('\n', r"\n");
        sandbox.model().set_fallback(&format!("{}!say {answer}", include_str!("turn.script")));
        // Without the bug, a second turn would have no failing test to find and no line to edit.
        let buggy_file = sandbox.project().join(BUGGY_PATH);
        sandbox
            .model()
            .before_turn(move || fs::write(&buggy_file, BUGGY_SOURCE).expect("to restore the bug"));
        sandbox
    }
}

fn past_conversations() -> [Conversation; 3] {
    let conversation = |name, hours_ago, [prompt, command, output, answer]: [&str; 4]| Conversation {
        name: Some(name),
        ended: Timestamp::now() - SignedDuration::from_hours(hours_ago),
        turns: vec![Turn {
            prompt: prompt.to_owned(),
            command: command.to_owned(),
            output: output.to_owned(),
            answer: answer.to_owned(),
        }],
    };
    [
        conversation(
            "Tour of the project",
            2,
            [
                "What is in this repository?",
                "git ls-files",
                "README.md\npackage.json\nsplit.js\nsplit.test.js\n",
                "A small library for sharing a bill, with no dependencies.\n\n\
                 - `split.js` has `withTip`, which adds a tip, and `split`, which divides the total.\n\
                 - `split.test.js` tests both. Run it with `npm test`.",
            ],
        ),
        conversation(
            "Why amounts are in cents",
            27,
            [
                "Why do we count cents instead of using decimals?",
                "node -p '0.1 + 0.2'",
                "0.30000000000000004\n",
                "Most decimal fractions have **no exact binary form**, so sums drift. Whole cents stay \
                 exact. Convert only to show an amount:\n\n\
                 ```js\nconst label = (cents) => `$${(cents / 100).toFixed(2)}`;\n```",
            ],
        ),
        conversation(
            "Choose a test runner",
            98,
            [
                "Do we need to install a test framework?",
                "grep test package.json",
                "    \"test\": \"node --test\"\n",
                "No. `npm test` uses the runner that comes with Node, which finds every `*.test.js` file.",
            ],
        ),
    ]
}
