//! Parsing a message while it is still arriving.

use super::sections;
use crate::Node;

/// Parses a growing message without going back over the sections that are finished.
///
/// The sections are those of [`markdown()`](crate::markdown()), except that a reference definition
/// does not reach across frozen ones. Parse the whole text once it is complete.
#[derive(Debug, Default)]
pub struct MarkdownStream {
    frozen_sections: usize,
    frozen_bytes: usize,
}

impl MarkdownStream {
    /// Takes all the text so far, which must extend that of the previous call.
    ///
    /// Returns the index of the first section that may have changed, and the sections from there
    /// on. They replace the earlier ones and can be fewer: a `2` after a long list opens a
    /// paragraph in a new section, until a `.` makes it the list's next item.
    pub fn advance(&mut self, text: &str) -> (usize, Vec<Vec<Node>>) {
        let Some(open) = text.get(self.frozen_bytes..) else {
            // The text was replaced rather than extended, so what was frozen no longer applies.
            *self = Self::default();
            return self.advance(text);
        };
        let first = self.frozen_sections;
        let sections = sections(open);
        if let Some(index) = sections.iter().rposition(|section| start_is_settled(&open[section.start..])) {
            self.frozen_sections += index;
            self.frozen_bytes += sections[index].start;
        }
        (first, sections.into_iter().map(|section| section.nodes).collect())
    }
}

/// Whether the block that begins `text` will begin there whatever follows.
///
/// Until its first line is complete, a block may yet turn out to continue the one before: `#` can
/// become `#tag`, and `2` a list's next item. A table needs its second line too, since only a valid
/// row of dashes parts its header from the paragraph above. No block looks further ahead.
fn start_is_settled(text: &str) -> bool {
    text.matches('\n').nth(1).is_some()
}
