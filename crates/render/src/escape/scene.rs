//! Lays a position out for a terminal of any size.

use arena_games::Seat;
use arena_games::escape::Shape;

use super::board::Board;
use super::recording::Recording;
use crate::heat_view::HeatView;
use crate::picture::{Fill, Row, TextStyle, clipped};
use crate::replay_view::{ReplayView, Scene, ScreenSize, ViewOptions};

/// Of a taller board, only this many rows round the last move are drawn.
const MAX_ROWS: usize = 100;
/// In moves.
const MAX_HISTORY: usize = 12;

pub fn draw(recording: &Recording, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
    let (shape, shows_heat) = (recording.header.map.shape, view.heat != HeatView::Off);
    let (rows, columns) = recording.bounds.size();
    // Hexagons lean, so more rows leave less room for columns.
    let fitting = if shape == Shape::Hex { screen.width / 3 } else { MAX_ROWS };
    let rows = rows.min(fitting.clamp(1, MAX_ROWS));
    let wide = Board { recording, at, shows_heat, cell_width: 4 };
    let is_wide = shape != Shape::Triangle && wide.columns_within(screen.width, rows) >= columns;
    let board = if is_wide { wide } else { Board { cell_width: 2, ..wide } };
    let window = recording.window(at, view.seat, rows, board.columns_within(screen.width, rows));

    let step = &recording.steps[at];
    let mut boards = board.draw(window);
    boards.0.insert(0, scores(recording, at));
    let marks = "@ exit  # block  * last path  capitals are p1's";
    let legend = Row::faint(if shows_heat {
        format!("{marks}  digits: steps to an exit")
    } else {
        marks.to_owned()
    });
    let last_move = step.path.last().filter(|&&to| window.contains(to));
    let focus = last_move.map(|to| 2 + (to.x - window.first.x) as usize);
    let (title, summary) = (recording.title(), recording.summary_at(at));
    let scene = Scene { title, boards, focus, legend, summary, ..Scene::default() };
    scene.with_history(at, MAX_HISTORY, |at| {
        let entries = recording.steps[at].entries.iter();
        let lines = entries.filter_map(|entry| recording.describe(at, entry));
        lines.flat_map(|row| row.wrapped(screen.width, 2)).collect()
    })
}

fn scores(recording: &Recording, at: usize) -> Row {
    let state = &recording.steps[at].state;
    let sides = Seat::all(2).zip(recording.players()).zip(state.scores());
    let row = sides.fold(Row::default(), |row, ((seat, name), score)| {
        row.then(format!(" {seat} "), TextStyle::Cell(Fill::Owned(seat)))
            .then(format!(" {} ", clipped(name, 18)), TextStyle::Seat(seat))
            .then(format!("{score}   "), TextStyle::Strong)
    });
    let turns = state.map().turns;
    row.then(format!("turn {} of {turns}", state.round().min(turns)), TextStyle::Faint)
}
