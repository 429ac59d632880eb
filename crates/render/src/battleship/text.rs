//! A position as plain text.

use arena_games::battleship::Mark;
use arena_games::seat::Seat;

use super::panel::{comparison, panel, sheet};
use super::recording::Position;
use super::sheet::{Look, Sheet, percent, table};
use super::story::{headline, tell};
use crate::picture::{Picture, Row, Tone};
use crate::reel::{HeatView, View};

pub fn draw(position: &Position<'_>, view: View) -> String {
    let (recording, at) = (position.recording, position.at);
    let side = |seat| {
        let sheet = sheet(position, seat, view.seat);
        let mut side = panel(position, seat, &sheet, Look::PLAIN, true);
        if view.heat == HeatView::True {
            side.0.extend(heat_table(position, seat, &sheet));
        }
        side
    };
    let mut sides: Vec<Picture> = position.battle().seats().map(side).collect();
    let mut rows = vec![headline(&recording.header, view.seat), Row::default()];
    rows.extend(Picture::tiled(&sides, 2).0);
    if let Some(turn) =
        recording.thinking(at, view.seat).filter(|_| view.heat == HeatView::Compared)
    {
        let truth = recording.heat(turn.aimed_at);
        sides = comparison(recording, &turn, truth.as_ref().map(|truth| &truth.cells), Look::PLAIN)
            .into();
        rows.push(Row::default());
        rows.extend(Picture::tiled(&sides, 2).0);
    }
    rows.extend([
        Row::default(),
        Row::new(format!("Shot {at} of {}", recording.shots.len()), Tone::Plain),
    ]);
    rows.extend(
        recording.entries_of(at).iter().filter_map(|entry| tell(recording, entry, view.seat)),
    );
    rows.extend(position.summary().map(|summary| Row::new(summary, Tone::Strong)));
    Picture(rows).to_string()
}

/// A board's heat in whole percent, as a table by itself.
fn heat_table(position: &Position<'_>, seat: Seat, sheet: &Sheet) -> Vec<Row> {
    let Some(heat) = position.recording.heat(position.state(seat)) else { return Vec::new() };
    let mut rows = vec![
        Row::default(),
        Row::new(format!("heat of {seat} in %, {}", heat.source()), Tone::Faint),
    ];
    rows.extend(table(sheet.size, 3, |cell| {
        let text = match sheet.chart.grid().get(cell) {
            Mark::Water | Mark::Ship => percent(heat.cells[cell]),
            mark => mark.symbol().to_owned(),
        };
        (format!("{text:>2} "), Tone::Plain)
    }));
    rows
}
