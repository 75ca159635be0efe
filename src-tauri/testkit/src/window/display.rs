//! A private X server, and what a keyboard and a window manager would do on it.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, GetKeyboardMappingReply,
    ImageFormat, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode, Keysym, MapState, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::keys;
use super::processes::Owned;

/// Room for the largest window that the app is meant to fill.
const SCREEN: (i16, i16) = (3840, 2160);

pub(super) struct Display {
    name: String,
    connection: RustConnection,
    root: Window,
    keyboard: GetKeyboardMappingReply,
    _server: Owned,
}

impl Display {
    pub fn start(log: File) -> Result<Self> {
        // With `-displayfd`, the server picks a free number and prints it once it is ready.
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-dpi", "96", "-screen", "0"])
            .arg(format!("{}x{}x24", SCREEN.0, SCREEN.1))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .map(Owned)
            .context("could not run Xvfb, which `cargo xtask test` installs")?;
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("no pipe from Xvfb")?).read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb exited");

        let name = format!(":{}", number.trim());
        let (connection, screen) = RustConnection::connect(Some(&name))?;
        let setup = connection.setup();
        let root = setup.roots[screen].root;
        let keycodes = setup.max_keycode - setup.min_keycode + 1;
        let keyboard = connection.get_keyboard_mapping(setup.min_keycode, keycodes)?.reply()?;
        // Out of the way, or whatever lay under the pointer would be hovered.
        connection.warp_pointer(NONE, root, 0, 0, 0, 0, SCREEN.0 - 1, SCREEN.1 - 1)?.check()?;
        Ok(Self { name, connection, root, keyboard, _server: server })
    }

    /// The value for `DISPLAY`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first window that a window manager would manage.
    pub fn top_level(&self) -> Result<Window> {
        self.managed()?.first().copied().context("no window is showing")
    }

    /// Gives the keyboard to the frontmost window, provided that `count` are showing.
    pub fn focus_front(&self, count: usize) -> Result<()> {
        let windows = self.managed()?;
        ensure!(windows.len() == count, "{} windows are showing", windows.len());
        Ok(self.connection.set_input_focus(InputFocus::PARENT, windows[count - 1], CURRENT_TIME)?.check()?)
    }

    /// From back to front.
    fn managed(&self) -> Result<Vec<Window>> {
        let mut windows = Vec::new();
        for window in self.connection.query_tree(self.root)?.reply()?.children {
            let attributes = self.connection.get_window_attributes(window)?.reply()?;
            if attributes.map_state == MapState::VIEWABLE && !attributes.override_redirect {
                windows.push(window);
            }
        }
        Ok(windows)
    }

    /// Puts the window in the corner at the given size, and gives it the keyboard.
    pub fn place(&self, width: u32, height: u32) -> Result<()> {
        let window = self.top_level()?;
        let frame = ConfigureWindowAux::new().x(0).y(0).width(width).height(height);
        self.connection.configure_window(window, &frame)?.check()?;
        Ok(self.connection.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME)?.check()?)
    }

    /// Does what the window's close button would.
    pub fn close(&self) -> Result<()> {
        let window = self.top_level()?;
        let message = [self.atom("WM_DELETE_WINDOW")?, CURRENT_TIME, 0, 0, 0];
        let event = ClientMessageEvent::new(32, window, self.atom("WM_PROTOCOLS")?, message);
        Ok(self.connection.send_event(false, window, EventMask::NO_EVENT, event)?.check()?)
    }

    /// Presses and releases the keys of one chord.
    pub fn press(&self, chord: &str) -> Result<()> {
        let mut keycodes = Vec::new();
        for keysym in keys::chord(chord)? {
            let (keycode, shifted) = self.key(keysym)?;
            if shifted {
                keycodes.push(self.key(keys::SHIFT)?.0);
            }
            keycodes.push(keycode);
        }
        let down = keycodes.iter().map(|&keycode| (KEY_PRESS_EVENT, keycode));
        let up = keycodes.iter().rev().map(|&keycode| (KEY_RELEASE_EVENT, keycode));
        for (event, keycode) in down.chain(up) {
            self.connection.xtest_fake_input(event, keycode, CURRENT_TIME, NONE, 0, 0, 0)?.check()?;
        }
        Ok(())
    }

    /// Saves the window's part of the screen as a PNG.
    pub fn capture(&self, path: &Path) -> Result<()> {
        let area = self.connection.get_geometry(self.top_level()?)?.reply()?;
        let (x, y, width, height) = (area.x, area.y, area.width, area.height);
        let image =
            self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0)?.reply()?;
        let (pixels, _) = image.data.as_chunks();
        let rgb: Vec<u8> = pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue]).collect();

        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width.into(), height.into());
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    }

    /// The key that types `keysym`, and whether it needs Shift.
    fn key(&self, keysym: Keysym) -> Result<(Keycode, bool)> {
        let keycodes = self.connection.setup().min_keycode..=Keycode::MAX;
        let mut keys = self.keyboard.keysyms.chunks(self.keyboard.keysyms_per_keycode.into()).zip(keycodes);
        keys.find_map(|(levels, keycode)| {
            levels.iter().take(2).position(|&level| level == keysym).map(|level| (keycode, level == 1))
        })
        .with_context(|| format!("the keyboard has no key for keysym {keysym:#x}"))
    }

    fn atom(&self, name: &str) -> Result<Atom> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }
}
