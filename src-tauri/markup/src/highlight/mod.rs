//! Source code, split into tokens for the theme to colour.

mod class;

use std::sync::LazyLock;

use serde::Serialize;
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, ScopeStack, SyntaxReference, SyntaxSet};
use ts_rs::TS;

pub use self::class::TokenClass;

/// Grammars can take more than linear time over a line, and a longer one is minified or data.
const MAX_LINE_BYTES: usize = 2_000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// A stretch of code in one colour.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Token {
    /// The code itself, which is never empty.
    pub text: String,
    /// Absent for plain text. Neighbouring tokens differ in this.
    pub class: Option<TokenClass>,
}

/// Splits each line of `code.split('\n')` into tokens that join to exactly that line.
///
/// `language` is the word after a code fence, or a file extension; an unknown one gives `None`.
/// Lines of over 2,000 bytes are left plain. A grammar is compiled when it is first used, so call
/// this where blocking is acceptable.
pub fn highlight(language: &str, code: &str) -> Option<Vec<Vec<Token>>> {
    let mut highlighter =
        Highlighter { parser: ParseState::new(syntax(language)?), scopes: ScopeStack::new() };
    Some(code.split('\n').map(|line| highlighter.tokens(line).unwrap_or_else(|| plain(line))).collect())
}

fn syntax(language: &str) -> Option<&'static SyntaxReference> {
    // The grammars answer to their names and extensions. These are the common words that they miss.
    let language = language.to_ascii_lowercase();
    let token = match language.as_str() {
        "" => return None,
        "console" | "shell" | "shellscript" => "sh",
        "json5" | "jsonc" | "jsonl" => "json",
        "csharp" => "cs",
        "docker" => "dockerfile",
        "golang" => "go",
        "objc" => "objective-c",
        "python3" => "py",
        other => other,
    };
    SYNTAXES.find_syntax_by_token(token)
}

struct Highlighter {
    parser: ParseState,
    scopes: ScopeStack,
}

impl Highlighter {
    /// `None` if the line is too long or the grammar fails on it.
    fn tokens(&mut self, line: &str) -> Option<Vec<Token>> {
        if line.len() > MAX_LINE_BYTES {
            return None;
        }
        // The grammars expect to see the newline.
        let terminated = format!("{line}\n");
        let changes = self.parser.parse_line(&terminated, &SYNTAXES).ok()?;
        let mut tokens = Vec::new();
        for (range, change) in ScopeRangeIterator::new(&changes, &terminated) {
            self.scopes.apply(change).ok()?;
            let text = line.get(range.start.min(line.len())..range.end.min(line.len()))?;
            push_token(&mut tokens, text, TokenClass::of(self.scopes.as_slice()));
        }
        Some(tokens)
    }
}

fn plain(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    push_token(&mut tokens, line, None);
    tokens
}

fn push_token(tokens: &mut Vec<Token>, text: &str, class: Option<TokenClass>) {
    match tokens.last_mut() {
        Some(last) if last.class == class => last.text.push_str(text),
        _ if text.is_empty() => {}
        _ => tokens.push(Token { text: text.to_owned(), class }),
    }
}
