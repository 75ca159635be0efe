//! The colours and styles that "select graphic rendition" escapes set.

use anstyle_parse::Params;

use crate::{Color, Style};

const BLACK: Ink = Ink::Indexed(0);
const WHITE: Ink = Ink::Indexed(7);

/// The style in force. Unlike a [`Style`], it is cheap to store with every character.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pen {
    foreground: Option<Ink>,
    background: Option<Ink>,
    bold: bool,
    dim: bool,
    italic: bool,
    underline: bool,
    inverse: bool,
}

impl Pen {
    pub fn apply(&mut self, params: &Params) {
        let mut params = params.iter();
        while let Some(&[code, ref details @ ..]) = params.next() {
            match code {
                0 => *self = Pen::default(),
                1 => self.bold = true,
                2 => self.dim = true,
                3 => self.italic = true,
                4 => self.underline = details != [0],
                7 => self.inverse = true,
                22 => (self.bold, self.dim) = (false, false),
                23 => self.italic = false,
                24 => self.underline = false,
                27 => self.inverse = false,
                30..=37 => self.foreground = Some(Ink::Indexed(code as u8 - 30)),
                38 => self.foreground = Ink::read(details, &mut params).or(self.foreground),
                39 => self.foreground = None,
                40..=47 => self.background = Some(Ink::Indexed(code as u8 - 40)),
                48 => self.background = Ink::read(details, &mut params).or(self.background),
                49 => self.background = None,
                // An underline's colour is not shown, but its numbers must not be taken for codes.
                58 => _ = Ink::read(details, &mut params),
                90..=97 => self.foreground = Some(Ink::Indexed(code as u8 - 90 + 8)),
                100..=107 => self.background = Some(Ink::Indexed(code as u8 - 100 + 8)),
                _ => {}
            }
        }
    }

    pub fn style(self) -> Style {
        let Pen { foreground, background, bold, dim, italic, underline, inverse } = self;
        // The theme's default colours have no number, so inverse text assumes white on black.
        let (foreground, background) = if inverse {
            (background.or(Some(BLACK)), foreground.or(Some(WHITE)))
        } else {
            (foreground, background)
        };
        let (foreground, background) = (foreground.map(Ink::color), background.map(Ink::color));
        Style { foreground, background, bold, dim, italic, underline }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Indexed(u8),
    Rgb([u8; 3]),
}

impl Ink {
    /// Reads a colour from a code's own `details` (`38:5:1`) or else from what follows (`38;5;1`).
    fn read<'a>(details: &[u16], following: impl Iterator<Item = &'a [u16]>) -> Option<Ink> {
        match *details {
            [] => Ink::from_numbers(following.flatten().copied()),
            [2, _color_space, red, green, blue, ..] => Ink::from_numbers([2, red, green, blue]),
            _ => Ink::from_numbers(details.iter().copied()),
        }
    }

    fn from_numbers(numbers: impl IntoIterator<Item = u16>) -> Option<Ink> {
        let mut numbers = numbers.into_iter().map(|number| u8::try_from(number).unwrap_or(u8::MAX));
        match numbers.next()? {
            2 => Some(Ink::Rgb([numbers.next()?, numbers.next()?, numbers.next()?])),
            5 => numbers.next().map(Ink::Indexed),
            _ => None,
        }
    }

    /// After the themed 16, xterm's palette is a 6 × 6 × 6 colour cube and then 24 greys.
    fn color(self) -> Color {
        const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let [red, green, blue] = match self {
            Ink::Indexed(index @ 0..16) => return Color::Palette(index),
            Ink::Indexed(index @ 16..232) => {
                [36, 6, 1].map(|stride| CUBE_LEVELS[usize::from((index - 16) / stride % 6)])
            }
            Ink::Indexed(index @ 232..) => [8 + 10 * (index - 232); 3],
            Ink::Rgb(channels) => channels,
        };
        Color::Rgb(format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
