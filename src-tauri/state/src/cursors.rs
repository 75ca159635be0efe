//! Walking through the pages of a listing.

use std::collections::HashSet;

/// The cursors that one walk has followed. A server that repeats one would be paged for ever.
#[derive(Default)]
pub struct Cursors(HashSet<String>);

impl Cursors {
    /// The cursor to go on with, unless the listing has ended or come round again.
    pub fn follow(&mut self, next: Option<String>) -> Option<String> {
        next.filter(|next| self.0.insert(next.clone()))
    }
}
