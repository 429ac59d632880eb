//! The colour of each tone.
//!
//! Cells set both of their colours, and text takes middle tones, so all reads on light and dark
//! terminals. No meaning rests on colour alone: every kind of cell has a character of its own.

use std::sync::LazyLock;

use anstyle::{Ansi256Color, Style};
use arena_games::seat::Seat;

use crate::picture::{Patch, Picture, TextStyle};

const SEATS: [u8; 4] = [32, 166, 29, 133];
/// Neighbouring ships get different greys, so that ships which touch stand apart.
const SHIPS: [u8; 5] = [252, 152, 187, 146, 248];
/// From cold to hot, growing lighter all the way, so that it reads without telling hues apart.
const HEAT: [u8; 9] = [17, 18, 54, 90, 126, 167, 209, 215, 229];
const SEA: u8 = 17;

/// For each seat, its cells and those of its last move: one dark and one light, whatever the hue.
const HELD: [[u8; 2]; 2] = [[26, 117], [208, 230]];
const FREE: u8 = 236;

/// Whether `NO_COLOR` is set.
pub fn is_colourless() -> bool {
    static IS_SET: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()));
    *IS_SET
}

impl TextStyle {
    /// How a terminal shows it.
    pub fn style(self) -> Style {
        style(self)
    }
}

impl Picture {
    /// Its rows, with the escapes that colour them.
    pub fn coloured(&self) -> String {
        let mut text = String::new();
        for row in &self.0 {
            for piece in &row.0 {
                let style = piece.tone.style();
                text += &format!("{style}{}{style:#}", piece.text);
            }
            text.push('\n');
        }
        text
    }
}

fn style(tone: TextStyle) -> Style {
    let ink = |ink| Ansi256Color(ink).on_default();
    let cell = |colour, paper| Ansi256Color(colour).on(Ansi256Color(paper));
    match tone {
        TextStyle::Plain => Style::new(),
        TextStyle::Faint => Style::new().dimmed(),
        TextStyle::Strong => Style::new().bold(),
        TextStyle::Note => Style::new().italic(),
        _ if is_colourless() => without_colour(tone),
        TextStyle::Alarm => ink(160).bold(),
        TextStyle::Seat(seat) => ink(SEATS[seat.index()]).bold(),
        TextStyle::Water => cell(68, SEA),
        TextStyle::Land => cell(193, 22),
        TextStyle::Ship(ship) => cell(236, SHIPS[ship % SHIPS.len()]),
        TextStyle::Miss => cell(195, SEA).bold(),
        TextStyle::Hit => cell(231, 160).bold(),
        TextStyle::Sunk => cell(217, 52),
        TextStyle::Aimed => cell(16, 51).bold(),
        TextStyle::Patch(patch @ Patch::Free) => cell(243, colour_of(patch)),
        TextStyle::Patch(patch @ (Patch::Held(Seat::P1) | Patch::Heat(..0.7))) => {
            cell(255, colour_of(patch))
        }
        TextStyle::Patch(patch) => cell(16, colour_of(patch)),
        TextStyle::Halves(upper, Some(lower)) => cell(colour_of(upper), colour_of(lower)),
        TextStyle::Halves(upper, None) => ink(colour_of(upper)),
        TextStyle::Heat(share) => {
            let step = (share.clamp(0.0, 1.0) * (HEAT.len() - 1) as f64).round() as usize;
            cell(if step < 5 { 252 } else { 16 }, HEAT[step])
        }
    }
}

fn colour_of(patch: Patch) -> u8 {
    // Greens, to stay apart from both sides' colours.
    const GLOW: [u8; 7] = [FREE, 22, 22, 28, 34, 40, 118];
    match patch {
        Patch::Free => FREE,
        Patch::Held(seat) => HELD[seat.index() % 2][0],
        Patch::Fresh(seat) => HELD[seat.index() % 2][1],
        Patch::Heat(share) => GLOW[(share.clamp(0.0, 1.0) * (GLOW.len() - 1) as f64) as usize],
    }
}

fn without_colour(tone: TextStyle) -> Style {
    match tone {
        TextStyle::Hit | TextStyle::Aimed | TextStyle::Patch(Patch::Fresh(_)) => {
            Style::new().bold().invert()
        }
        TextStyle::Alarm | TextStyle::Seat(_) | TextStyle::Ship(_) | TextStyle::Heat(0.75..) => {
            Style::new().bold()
        }
        TextStyle::Water
        | TextStyle::Heat(..0.25)
        | TextStyle::Patch(Patch::Free | Patch::Heat(_)) => Style::new().dimmed(),
        _ => Style::new(),
    }
}
