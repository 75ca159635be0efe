//! Tells formulas from prices, shell variables and escaped brackets. In doubt, text stays text.

use super::find::Delimiter;

/// Whether `tex` is a formula, given what stands before and after its delimiters.
pub(super) fn is_formula(delimiter: Delimiter, before: &str, tex: &str, after: &str) -> bool {
    if tex.trim().is_empty() {
        return false;
    }
    // As in `file\(s\)`, `items\[i\]` and `US$5`.
    let is_attached = before.ends_with(|c: char| c.is_ascii_alphanumeric());
    let is_padded = tex.starts_with(' ') && tex.ends_with(' ');
    match delimiter {
        Delimiter::Parenthesis => has_command(tex) || is_padded || !(is_attached || is_prose(tex)),
        Delimiter::Bracket => {
            let has_word = tex.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 3);
            has_command(tex) || !is_attached && !has_word && (is_padded || has_operator(tex))
        }
        Delimiter::Dollars => !is_attached && !starts_amount_or_name(after) && !is_prose(tex),
        Delimiter::Dollar => {
            let spans_cells = before.starts_with('|') && tex.contains(" | ");
            let is_tight = tex.trim() == tex && !ends_midway(tex) && !spans_cells;
            let is_clear = has_command(tex) && is_padded;
            !is_attached && !starts_amount_or_name(after) && (is_clear || is_tight && !is_prose(tex))
        }
    }
}

/// Whether a line that has no closing delimiter yet should be kept as it was written.
pub(super) fn is_unfinished_formula(delimiter: Delimiter, tex: &str) -> bool {
    delimiter != Delimiter::Dollar && (has_command(tex) || has_operator(tex))
}

/// Whether a delimiter between these two parts of a line may open a formula of several lines.
pub(super) fn opens_block(before: &str, after: &str) -> bool {
    let is_first = before.chars().all(|c| c.is_ascii_digit() || " \t>-+*.)".contains(c));
    let is_announced = before.trim_end_matches([' ', '*']).ends_with(':');
    (is_first || is_announced) && (after.trim().is_empty() || has_command(after) || has_operator(after))
}

fn has_command(tex: &str) -> bool {
    tex.as_bytes().windows(2).any(|pair| pair[0] == b'\\' && pair[1].is_ascii_alphabetic())
}

fn has_operator(tex: &str) -> bool {
    tex.contains(['=', '^', '+', '<', '>']) || tex.contains("_{")
}

/// Words, rather than symbols that happen to be letters.
fn is_prose(tex: &str) -> bool {
    if has_command(tex) || has_operator(tex) {
        return false;
    }
    let is_word =
        |word: &str, letters| word.chars().count() >= letters && word.chars().all(char::is_alphabetic);
    let is_phrase = tex.contains(' ') && tex.split([' ', ',', '.']).any(|word| is_word(word, 2));
    // Capitals alone name points, as in `ABCD`.
    is_phrase || is_word(tex, 4) && tex.chars().any(char::is_lowercase)
}

/// Whether the dollar before `text` belongs to it, as in `$10`, `$USER`, `${USER}` and `$(pwd)`.
fn starts_amount_or_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric() || "_{($@#".contains(c))
}

/// Whether `tex` stops where no formula would, as `HOME/` in `$HOME/$` and `5|` in `|$5|$`.
fn ends_midway(tex: &str) -> bool {
    match tex.as_bytes() {
        [.., b'^' | b'_' | b'\\', _] => false,
        [.., b'|'] => tex.matches('|').count() % 2 == 1,
        [.., last] => b"/:;=-+(\"".contains(last),
        [] => true,
    }
}
