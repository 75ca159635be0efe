//! Names of keys, as X keysyms.

use anyhow::{Result, bail};
use x11rb::protocol::xproto::Keysym;

pub(super) const SHIFT: Keysym = 0xffe1;

/// The keysyms of a chord such as `ctrl+Enter`, in the order in which they go down.
pub(super) fn chord(text: &str) -> Result<Vec<Keysym>> {
    text.split('+').map(keysym).collect()
}

fn keysym(name: &str) -> Result<Keysym> {
    // A printable ASCII character is its own keysym.
    if let &[character @ b'!'..=b'~'] = name.as_bytes() {
        return Ok(character.into());
    }
    Ok(match name.to_ascii_lowercase().as_str() {
        "space" => b' '.into(),
        "plus" => b'+'.into(),
        "backspace" => 0xff08,
        "tab" => 0xff09,
        "enter" | "return" => 0xff0d,
        "escape" => 0xff1b,
        "home" => 0xff50,
        "left" => 0xff51,
        "up" => 0xff52,
        "right" => 0xff53,
        "down" => 0xff54,
        "pageup" => 0xff55,
        "pagedown" => 0xff56,
        "end" => 0xff57,
        "delete" => 0xffff,
        "shift" => SHIFT,
        "ctrl" => 0xffe3,
        "alt" => 0xffe9,
        _ => bail!("no key is named `{name}`"),
    })
}
