//! Changes to a file, as numbered lines.

use serde::Serialize;
use ts_rs::TS;

/// One row of a diff.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct DiffLine {
    /// What the row stands for.
    pub kind: DiffKind,
    /// Its line number before the change.
    pub old: Option<u32>,
    /// Its line number after the change.
    pub new: Option<u32>,
    /// A file's line without its marker, or the whole of a hunk header or note.
    pub text: String,
}

/// The kinds of [`DiffLine`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum DiffKind {
    /// The `@@` line that opens a hunk.
    Hunk,
    /// An unchanged line.
    Context,
    /// A line that only the new file has.
    Added,
    /// A line that only the old file has.
    Removed,
    /// A remark on the line before, such as `\ No newline at end of file`.
    Note,
}

/// Reads a unified diff, which may be cut off anywhere.
///
/// File headers and other text outside the hunks are left out.
pub fn diff_lines(unified: &str) -> Vec<DiffLine> {
    let mut hunk: Option<Hunk> = None;
    let mut lines = Vec::new();
    for line in unified.lines() {
        if line.starts_with("@@") {
            let hunk = hunk.insert(Hunk::from_header(line).unwrap_or(Hunk::UNNUMBERED));
            lines.push(hunk.number(DiffKind::Hunk, line));
        } else if let Some(hunk) = &mut hunk {
            lines.extend(hunk.read(line));
        }
    }
    lines
}

/// Numbers the lines of a file that was added or removed whole, for which Codex sends no diff.
pub fn whole_file_lines(content: &str, kind: DiffKind) -> Vec<DiffLine> {
    let side = Side { next: Some(1), remaining: u32::MAX };
    let mut hunk = Hunk { old: side, new: side };
    content.lines().map(|line| hunk.number(kind, line)).collect()
}

struct Hunk {
    old: Side,
    new: Side,
}

impl Hunk {
    /// Follows an unreadable header, since a change without numbers is better than a hidden one.
    const UNNUMBERED: Hunk = {
        let side = Side { next: None, remaining: u32::MAX };
        Hunk { old: side, new: side }
    };

    /// Reads `@@ -12,3 +12,4 @@`.
    fn from_header(header: &str) -> Option<Hunk> {
        let mut words = header.split(' ').skip(1);
        let old = Side::from_range(words.next()?.strip_prefix('-')?)?;
        let new = Side::from_range(words.next()?.strip_prefix('+')?)?;
        Some(Hunk { old, new })
    }

    fn read(&mut self, line: &str) -> Option<DiffLine> {
        let (kind, text) = match line.split_at_checked(1) {
            Some(("\\", _)) => (DiffKind::Note, line),
            // Only the header's counts tell the next file's `--- a/name` from a removed line.
            _ if self.old.remaining == 0 && self.new.remaining == 0 => return None,
            Some(("+", text)) => (DiffKind::Added, text),
            Some(("-", text)) => (DiffKind::Removed, text),
            Some((" ", text)) => (DiffKind::Context, text),
            // Some tools trim the marker from an empty line.
            _ => (DiffKind::Context, line),
        };
        Some(self.number(kind, text))
    }

    fn number(&mut self, kind: DiffKind, text: &str) -> DiffLine {
        let (old, new) = match kind {
            DiffKind::Context => (self.old.advance(), self.new.advance()),
            DiffKind::Added => (None, self.new.advance()),
            DiffKind::Removed => (self.old.advance(), None),
            DiffKind::Hunk | DiffKind::Note => (None, None),
        };
        DiffLine { kind, old, new, text: text.to_owned() }
    }
}

/// How far a hunk has got in the old or the new file.
#[derive(Clone, Copy)]
struct Side {
    next: Option<u32>,
    remaining: u32,
}

impl Side {
    /// Reads `12,3`, or `12` for a single line.
    fn from_range(range: &str) -> Option<Side> {
        let (start, count) = range.split_once(',').unwrap_or((range, "1"));
        Some(Side { next: Some(start.parse().ok()?), remaining: count.parse().ok()? })
    }

    fn advance(&mut self) -> Option<u32> {
        self.remaining = self.remaining.saturating_sub(1);
        let number = self.next?;
        self.next = number.checked_add(1);
        Some(number)
    }
}
