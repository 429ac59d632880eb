//! The page of keys.

use arena_render::picture::{Row, TextStyle};
use arena_render::replay_view::GameInfo;
use ratatui::Frame;

use super::draw::paint;

const MOVING: [(&str, &str); 5] = [
    ("space", "play or pause"),
    ("← →", "one step; Page Up and Page Down go ten"),
    ("Home End", "the start, the end"),
    ("+ -", "faster, slower"),
    ("↑ ↓", "scroll what does not fit"),
];

const SECRETS: [(&str, &str); 3] = [
    ("b", "the heat that a bot sent, beside the true one"),
    ("v", "see everything, or only what one seat knows"),
    ("a", "analysis: luck and skill, and the worst shots"),
];

const LEAVING: [(&str, &str); 3] =
    [("g", "the list of games"), ("n N", "the next game, the one before"), ("q", "quit")];

pub fn draw(frame: &mut Frame<'_>, genre: &GameInfo) {
    let row = |(keys, does): (&str, &str)| {
        Row::new(keys, TextStyle::Strong).padded(11).then(does, TextStyle::Plain)
    };
    let mut rows = vec![
        Row::new("Keys", TextStyle::Strong).then("  any but q goes back", TextStyle::Faint),
        Row::default(),
    ];
    rows.extend(MOVING.map(row));
    rows.push(Row::default());
    rows.extend(genre.landmarks.iter().map(|landmark| {
        let keys = format!("{} {}", landmark.key, landmark.key.to_ascii_uppercase());
        row((&keys, &format!("the next {}, the one before", landmark.name)))
    }));
    rows.extend([Row::default(), row(("h", &format!("heat: {}", genre.heat)))]);
    rows.extend(SECRETS.map(row).into_iter().filter(|_| genre.has_secrets));
    rows.push(Row::default());
    rows.extend(LEAVING.map(row));
    paint(frame, rows);
}
