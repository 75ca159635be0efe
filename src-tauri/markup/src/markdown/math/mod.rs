//! Formulas, which are found before the Markdown is parsed.
//!
//! TeX is full of what Markdown would take for its own: `\(` is an escape, `*` is emphasis, and a
//! line of `=` makes a heading. So a formula's punctuation is masked, and restored after parsing.
//! Masking loses nothing, so what turns out to be in code or in an address comes back as it was.

mod find;
mod guess;
mod mask;

pub(super) use self::mask::{Masked, Piece, pieces, unmask};
