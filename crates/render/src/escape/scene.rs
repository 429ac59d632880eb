//! Lays a position out for a terminal of any size.

use arena_games::escape::Shape;
use arena_games::seat::Seat;

use super::Recording;
use super::board::Board;
use crate::picture::{Patch, Row, Tone, clipped};
use crate::reel::{HeatView, Reel, Room, Scene, View};

/// Of a taller stage, only this many rows round the last move are drawn.
const MOST_ROWS: usize = 100;

pub fn draw(recording: &Recording, at: usize, view: View, room: Room) -> Scene {
    let (shape, shows_heat) = (recording.header.map.shape, view.heat != HeatView::Off);
    let (rows, columns) = recording.stage.size();
    // Hexagons lean, so more rows leave less room for columns.
    let rows = rows
        .min(if shape == Shape::Hex { (room.width / 3).max(1) } else { MOST_ROWS })
        .min(MOST_ROWS);
    let wide = Board { recording, at, shows_heat, cell_width: 4 };
    let is_wide = shape != Shape::Triangle && wide.columns_within(room.width, rows) >= columns;
    let board = if is_wide { wide } else { Board { cell_width: 2, ..wide } };
    let window = recording.window(at, view.seat, rows, board.columns_within(room.width, rows));

    let step = &recording.steps[at];
    let mut boards = board.draw(window);
    boards.0.insert(0, scores(recording, at));
    let marks = "@ exit  # block  * last path  capitals are p1's";
    let legend = Row::new(
        if shows_heat { format!("{marks}  digits: steps to an exit") } else { marks.to_owned() },
        Tone::Faint,
    );
    let told = |at: usize| {
        recording.steps[at].entries.iter().filter_map(move |entry| recording.tell(at, entry))
    };
    Scene {
        title: recording.headline(),
        boards,
        focus: step
            .path
            .last()
            .filter(|&&to| window.contains(to))
            .map(|to| 2 + (to.x - window.first.x) as usize),
        legend,
        summary: recording.summary().filter(|_| at == recording.moves()),
        ..Scene::telling(at, room, told)
    }
}

fn scores(recording: &Recording, at: usize) -> Row {
    let race = &recording.steps[at].race;
    let sides = Seat::all(2).zip(recording.players()).zip(race.scores());
    let row = sides.fold(Row::default(), |row, ((seat, name), score)| {
        row.then(format!(" {seat} "), Tone::Patch(Patch::Held(seat)))
            .then(format!(" {} ", clipped(name, 18)), Tone::Seat(seat))
            .then(format!("{score}   "), Tone::Strong)
    });
    let turns = race.map().turns;
    row.then(format!("turn {} of {turns}", race.round().min(turns)), Tone::Faint)
}
