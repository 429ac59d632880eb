//! The help screen, which lists the keys.

use arena_render::{GameInfo, Row, TextStyle};
use ratatui::Frame;

use super::draw::paint;

const NAVIGATION_KEYS: [(&str, &str); 5] = [
    ("space", "play or pause"),
    ("← →", "one step; Page Up and Page Down go ten"),
    ("Home End", "the start, the end"),
    ("+ -", "faster, slower"),
    ("↑ ↓", "scroll what does not fit"),
];

const HIDDEN_VIEW_KEYS: [(&str, &str); 4] = [
    ("H", "the heat before the shot, by which it is rated"),
    ("b", "the heat that a bot sent, beside the true one"),
    ("v", "see everything, or only what one seat knows"),
    ("a", "analysis: luck and skill, and the worst shots"),
];

const GENERAL_KEYS: [(&str, &str); 3] =
    [("g", "the list of games"), ("n N", "the next game, the one before"), ("q", "quit")];

pub fn draw(frame: &mut Frame<'_>, game_info: &GameInfo) {
    let row =
        |(keys, does): (&str, &str)| Row::strong(keys).padded(11).then(does, TextStyle::Plain);
    let mut rows =
        vec![Row::strong("Keys").then("  any but q goes back", TextStyle::Faint), Row::default()];
    rows.extend(NAVIGATION_KEYS.map(row));
    rows.push(Row::default());
    rows.extend(game_info.jump_targets.iter().map(|target| {
        let keys = format!("{} {}", target.key, target.key.to_ascii_uppercase());
        row((&keys, &format!("the next {}, the one before", target.name)))
    }));
    rows.extend([Row::default(), row(("h", &format!("heat: {}", game_info.heat)))]);
    if game_info.has_secrets {
        rows.extend(HIDDEN_VIEW_KEYS.map(row));
    }
    rows.push(Row::default());
    rows.extend(GENERAL_KEYS.map(row));
    paint(frame, rows);
}
