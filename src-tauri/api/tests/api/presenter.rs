//! Following the presenter's patches gives what presenting a fresh snapshot would.

use std::hash::{DefaultHasher, Hasher};

use tiller_api::{Block, Presenter};
use tiller_surface::{
    Body, Command, ConversationState, Entry, Excerpt, Progress, Prose, ProseKind,
    table::{Snapshot, Table, Update},
};

use crate::support::*;

type Entries = Table<ConversationState, Entry>;

const PIECES: [&str; 14] = [
    "word ", "\n", "\n\n", "# ", "- ", "2", ". ", "```\n", "**", "| a |\n", "| - |\n", "> ", "é🦀",
    "\x1b[31m",
];

/// Gives the same throws for the same seed, so that a failure can be repeated.
struct Dice(DefaultHasher);

impl Dice {
    fn new(seed: u64) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(seed);
        Self(hasher)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.write_u8(0);
        self.0.finish() as usize % limit
    }

    /// Now and then it is long enough to begin a further block.
    fn text(&mut self) -> String {
        let piece = |_| match PIECES.get(self.below(PIECES.len() + 2)) {
            Some(piece) => (*piece).to_owned(),
            None => format!("{}\n\n", "long ".repeat(400)),
        };
        (0..3).map(piece).collect()
    }

    fn entry(&mut self, id: &str) -> Entry {
        let text = self.text();
        let progress =
            [Progress::Running, Progress::Running, Progress::Done, Progress::Unfinished][self.below(4)];
        let command =
            Command { line: "ls".into(), folder: "/".into(), progress, exit_code: None, duration_ms: None };
        match self.below(5) {
            0 => entry(id, Body::Command(command, Excerpt { text, cut: false })),
            1 => entry(id, Body::Prose(Prose { kind: ProseKind::Reasoning, text, progress })),
            _ => reply(id, &text, progress),
        }
    }
}

/// There are few ids, so that an entry is often removed and inserted again within one patch.
fn change(entries: &mut Entries, dice: &mut Dice) {
    let id = dice.below(4).to_string();
    let at = dice.below(entries.rows().len() + 1);
    match dice.below(12) {
        0..=2 => entries.insert(at, [dice.entry(&id)]),
        3 => _ = entries.remove(&id),
        4 => entries.move_before(&id, at),
        5 => _ = entries.set(dice.entry(&id)),
        6 => {
            entries.update(&id, |entry| {
                if let Body::Prose(prose) = &mut entry.body {
                    prose.progress = [Progress::Done, Progress::Unfinished][dice.below(2)];
                }
            });
        }
        7 => _ = entries.set_head(ConversationState { active_turn: Some(id), ..Default::default() }),
        _ => entries.append(&id, dice.text()),
    }
}

fn present_whole(presenter: &mut Presenter, entries: &Entries) -> Snapshot<ConversationState, Block> {
    match presenter.present(Update::Snapshot(entries.snapshot())) {
        Some(Update::Snapshot(snapshot)) => snapshot,
        other => panic!("a snapshot gave {other:?}"),
    }
}

#[test]
fn patches_lead_to_the_same_blocks_as_a_fresh_snapshot() {
    for seed in 0..100 {
        let (mut dice, mut entries, mut presenter) =
            (Dice::new(seed), Entries::default(), Presenter::default());
        let mut window = Table::from(present_whole(&mut presenter, &entries));
        for step in 0..30 {
            (0..=dice.below(6)).for_each(|_| change(&mut entries, &mut dice));
            let Some(patch) = entries.take_patch() else { continue };
            if let Some(Update::Patch(patch)) = presenter.present(Update::Patch(patch)) {
                window.apply(&patch);
            }
            let (followed, fresh) = (window.snapshot(), present_whole(&mut Presenter::default(), &entries));
            assert_eq!((followed.head, followed.rows), (fresh.head, fresh.rows), "seed {seed}, step {step}");
        }
    }
}
