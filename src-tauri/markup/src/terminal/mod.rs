//! A command's output, as a log in which only the last line can be rewritten.

mod pen;

use std::collections::VecDeque;

use anstyle_parse::{Params, Parser, Perform, Utf8Parser};

use self::pen::Pen;
use crate::{Node, Tag};

const BACKSPACE: u8 = 0x08;

/// Turns terminal output into text and [`Tag::Styled`] nodes, in time proportional to its length.
///
/// Colours and styles are kept. Returning to the first column, backspace and erasing act on the
/// current line, so a progress bar shows only its latest state. Every other escape is dropped,
/// as is one that the end of the output cuts off.
pub fn terminal(output: &str) -> Vec<Node> {
    let mut parser = Parser::<Utf8Parser>::new();
    let mut log = Log::default();
    for byte in output.bytes() {
        parser.advance(&mut log, byte);
    }
    log.commit_line();
    log.runs.into_iter().map(|(pen, text)| styled(pen, text)).collect()
}

fn styled(pen: Pen, text: String) -> Node {
    if pen == Pen::default() {
        Node::Text(text)
    } else {
        Node::element(Tag::Styled { style: pen.style() }, vec![Node::Text(text)])
    }
}

#[derive(Default)]
struct Log {
    /// The finished lines, as stretches of one style.
    runs: Vec<(Pen, String)>,
    line: VecDeque<(Pen, char)>,
    /// An index into `line`, or its length.
    cursor: usize,
    pen: Pen,
}

impl Log {
    fn write(&mut self, character: char) {
        match self.line.get_mut(self.cursor) {
            Some(cell) => *cell = (self.pen, character),
            None => self.line.push_back((self.pen, character)),
        }
        self.cursor += 1;
    }

    /// Erased cells are removed, where a screen would blank them. Blanks would indent what comes
    /// next, and could be erased again and again at a cost that grows with the line.
    fn erase(&mut self, mode: u16) {
        match mode {
            0 => self.line.truncate(self.cursor),
            1 => {
                self.line.drain(..self.cursor);
                self.cursor = 0;
            }
            2 => {
                self.line.clear();
                self.cursor = 0;
            }
            _ => {}
        }
    }

    fn commit_line(&mut self) {
        for (pen, character) in self.line.drain(..) {
            match self.runs.last_mut() {
                Some((last, text)) if *last == pen => text.push(character),
                _ => self.runs.push((pen, character.into())),
            }
        }
        self.cursor = 0;
    }
}

impl Perform for Log {
    fn print(&mut self, character: char) {
        if !character.is_control() {
            self.write(character);
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => {
                self.line.push_back((self.pen, '\n'));
                self.commit_line();
            }
            b'\r' => self.cursor = 0,
            b'\t' => self.write('\t'),
            BACKSPACE => self.cursor = self.cursor.saturating_sub(1),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], overflowed: bool, action: u8) {
        if overflowed || !intermediates.is_empty() {
            return;
        }
        let first = params.iter().flatten().next().copied().unwrap_or(0);
        match action {
            b'm' => self.pen.apply(params),
            b'K' => self.erase(first),
            // Node.js programs send "go to column 1" where others send a carriage return.
            b'G' if first <= 1 => self.cursor = 0,
            _ => {}
        }
    }
}
