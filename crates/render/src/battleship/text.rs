//! A position as plain text.

use arena_games::Seat;
use arena_games::battleship::Mark;

use super::board_grid::{BoardGrid, GridFormat, table};
use super::chance::percent;
use super::describe::{describe, title};
use super::panel::{comparison, panel, visible_grid};
use super::recording::Position;
use crate::heat_view::HeatView;
use crate::picture::{Picture, Row, TextStyle};
use crate::replay_view::ViewOptions;

pub fn draw(position: &Position<'_>, view: ViewOptions) -> String {
    let (recording, at) = (position.recording, position.at);
    let side = |seat| {
        let grid = visible_grid(position, seat, view);
        let mut side = panel(position, seat, &grid, GridFormat::PLAIN, true);
        if view.heat == HeatView::True {
            side.0.extend(heat_table(position, seat, &grid));
        }
        side
    };
    let mut sides: Vec<Picture> = position.state().seats().map(side).collect();
    let mut rows = vec![title(&recording.header, view.seat), Row::default()];
    rows.extend(Picture::tiled(&sides, 2).0);
    if view.heat == HeatView::Compared
        && let Some(turn) = recording.bot_heat_turn(at, view.seat)
    {
        let true_heat = recording.heat(turn.aimed_at);
        let cells = true_heat.as_ref().map(|heat| &heat.cells);
        sides = comparison(recording, &turn, cells, GridFormat::PLAIN).into();
        rows.push(Row::default());
        rows.extend(Picture::tiled(&sides, 2).0);
    }
    rows.extend([Row::default(), Row::plain(format!("Shot {at} of {}", recording.shots.len()))]);
    let entries = recording.entries_of(at).iter();
    rows.extend(entries.filter_map(|entry| describe(recording, entry, view.seat)));
    rows.extend(position.summary().map(Row::strong));
    Picture(rows).to_string()
}

/// A board's heat in whole percent, as a table by itself.
fn heat_table(position: &Position<'_>, seat: Seat, grid: &BoardGrid) -> Vec<Row> {
    let Some(heat) = position.recording.heat(position.board_state(seat)) else { return Vec::new() };
    let mut rows =
        vec![Row::default(), Row::faint(format!("heat of {seat} in %, {}", heat.source()))];
    rows.extend(table(grid.size, 3, |cell| {
        let text = match grid.observation.grid().get(cell) {
            Mark::Water | Mark::Ship => percent(heat.cells[cell]),
            mark => mark.symbol().to_owned(),
        };
        (format!("{text:>2} "), TextStyle::Plain)
    }));
    rows
}
