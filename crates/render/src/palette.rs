//! The terminal colours of each `TextStyle`.
//!
//! Cells set both of their colours, and text takes mid tones, so all is legible on light and dark
//! terminals. No meaning rests on colour alone: every kind of cell has a character of its own.

use std::sync::LazyLock;

use anstyle::{Ansi256Color, Style};
use arena_games::Seat;

use crate::picture::{Fill, Picture, TextStyle};

const SEATS: [u8; 4] = [32, 166, 29, 133];
/// Neighbouring ships get different greys, so that ships which touch stand apart.
const SHIPS: [u8; 5] = [252, 152, 187, 146, 248];
/// From cold to hot, and ever lighter, so that colour-blind readers can follow it.
const HEAT: [u8; 9] = [17, 18, 54, 90, 126, 167, 209, 215, 229];
const WATER: u8 = 17;

/// For each seat, its cells and those of its last move: one dark and one light, whatever the hue.
const OWNED: [[u8; 2]; 2] = [[26, 117], [208, 230]];
const FREE: u8 = 236;
const WALL: u8 = 246;

/// Whether `NO_COLOR` is set.
pub fn is_colourless() -> bool {
    static IS_SET: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()));
    *IS_SET
}

impl Picture {
    /// The rows as text with ANSI escapes.
    pub fn coloured(&self) -> String {
        let mut text = String::new();
        for row in &self.0 {
            for span in &row.0 {
                let style = span.style.ansi();
                text += &format!("{style}{}{style:#}", span.text);
            }
            text.push('\n');
        }
        text
    }
}

impl TextStyle {
    pub fn ansi(self) -> Style {
        let text = |colour| Ansi256Color(colour).on_default();
        let cell = |colour, background| Ansi256Color(colour).on(Ansi256Color(background));
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Note => Style::new().italic(),
            _ if is_colourless() => without_colour(self),
            Self::Alarm => text(160).bold(),
            Self::Seat(seat) => text(SEATS[seat.index()]).bold(),
            Self::Water => cell(68, WATER),
            Self::Land => cell(193, 22),
            Self::Ship(ship) => cell(236, SHIPS[ship % SHIPS.len()]),
            Self::Miss => cell(195, WATER).bold(),
            Self::Hit => cell(231, 160).bold(),
            Self::Sunk => cell(217, 52),
            Self::Aimed => cell(16, 51).bold(),
            Self::Cell(fill @ Fill::Free) => cell(243, colour_of(fill)),
            Self::Cell(fill @ (Fill::Owned(Seat::P1) | Fill::Heat(..0.7))) => {
                cell(255, colour_of(fill))
            }
            Self::Cell(fill) => cell(16, colour_of(fill)),
            Self::HalfBlocks(upper, Some(lower)) => cell(colour_of(upper), colour_of(lower)),
            Self::HalfBlocks(upper, None) => text(colour_of(upper)),
            Self::Heat(share) => {
                let step = (share.clamp(0.0, 1.0) * (HEAT.len() - 1) as f64).round() as usize;
                cell(if step < 5 { 252 } else { 16 }, HEAT[step])
            }
        }
    }
}

fn colour_of(fill: Fill) -> u8 {
    // Greens, to stay apart from both sides' colours.
    const GREENS: [u8; 7] = [FREE, 22, 22, 28, 34, 40, 118];
    match fill {
        Fill::Free => FREE,
        Fill::Wall => WALL,
        Fill::Owned(seat) => OWNED[seat.index() % 2][0],
        Fill::LastMove(seat) => OWNED[seat.index() % 2][1],
        Fill::Heat(share) => GREENS[(share.clamp(0.0, 1.0) * (GREENS.len() - 1) as f64) as usize],
    }
}

fn without_colour(style: TextStyle) -> Style {
    match style {
        TextStyle::Hit | TextStyle::Aimed | TextStyle::Cell(Fill::LastMove(_)) => {
            Style::new().bold().invert()
        }
        TextStyle::Alarm | TextStyle::Seat(_) | TextStyle::Ship(_) | TextStyle::Heat(0.75..) => {
            Style::new().bold()
        }
        TextStyle::Water
        | TextStyle::Heat(..0.25)
        | TextStyle::Cell(Fill::Free | Fill::Heat(_)) => Style::new().dimmed(),
        _ => Style::new(),
    }
}
