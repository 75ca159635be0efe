//! Turns untrusted text into plain data that the window only has to draw.
//!
//! Nothing here produces HTML, so there is nothing to sanitise later. Nothing here does IO or
//! fails: malformed input gives the most readable result that it can.
//!
//! | Input | Function | Output |
//! |---|---|---|
//! | A message | [`markdown()`], [`MarkdownStream`] | [`Node`]s, in sections |
//! | A command's output | [`terminal()`] | [`Node`]s |
//! | A change to a file | [`diff_lines`], [`whole_file_lines`] | [`DiffLine`]s |
//! | Source code | [`highlight()`] | [`Token`]s |
//!
//! An [`Edit`] carries a change to nodes that the window already has.

mod diff;
mod edit;
mod highlight;
mod markdown;
mod node;
mod terminal;

pub use diff::{DiffKind, DiffLine, diff_lines, whole_file_lines};
pub use edit::{Edit, Revision};
pub use highlight::{Token, TokenClass, highlight};
pub use markdown::{MarkdownStream, markdown};
pub use node::{Align, Color, Element, Node, Style, Tag};
pub use terminal::terminal;
