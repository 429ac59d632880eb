//! Converts a `TextStyle` to ratatui's `Style`.

use anstyle::Effects;
use arena_render::TextStyle;
use ratatui::style::{Color, Modifier, Style};

const EFFECTS: [(Effects, Modifier); 4] = [
    (Effects::BOLD, Modifier::BOLD),
    (Effects::DIMMED, Modifier::DIM),
    (Effects::ITALIC, Modifier::ITALIC),
    (Effects::INVERT, Modifier::REVERSED),
];

pub fn to_ratatui(style: TextStyle) -> Style {
    let style = style.ansi();
    let colour = |colour| match colour {
        Some(anstyle::Color::Ansi256(colour)) => Some(Color::Indexed(colour.index())),
        _ => None,
    };
    let (fg, bg) = (colour(style.get_fg_color()), colour(style.get_bg_color()));
    let plain = Style { fg, bg, ..Style::new() };
    let effects = EFFECTS.into_iter().filter(|&(effect, _)| style.get_effects().contains(effect));
    effects.fold(plain, |style, (_, modifier)| style.add_modifier(modifier))
}
