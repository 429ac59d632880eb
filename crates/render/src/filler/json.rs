//! A position for `--json`, whose keys may only be added to, and a game's data for the page.

use arena_games::Seat;
use arena_games::filler::{Cell, Heat, Piece};
use serde_json::{Value, json};

use super::recording::Recording;
use crate::heat_view::HeatView;
use crate::page_data::{Frame, PageData, lines};
use crate::replay_view::{ReplayView, ViewOptions, base_page_data};

/// A page has heat for boards of up to this many cells, and up to this far from the opponent.
const MAX_HEAT_CELLS: usize = 20_000;
const REACH: u16 = 14;

/// What it costs to work out and write the heat of one cell, through a whole game.
const CELL_STEPS: u64 = 8000;

pub fn position(recording: &Recording, at: usize, view: ViewOptions) -> Value {
    let (board, dialect) = (recording.board(at), recording.header.map.dialect);
    let row = |row: &[Cell]| String::from_iter(row.iter().map(|&cell| dialect.mark(cell)));
    let players = Seat::all(2).zip(recording.players()).zip(&recording.steps[at].scores);
    let end = if at == recording.moves() { recording.end.end() } else { None };
    let mut data = json!({
        "at": at,
        "moves": recording.moves(),
        "rows": Vec::from_iter(board.cells.chunks(board.columns).map(row)),
        "players": Vec::from_iter(players.map(|((seat, name), score)| json!({"seat": seat.name(), "name": name, "score": score}))),
        "last_piece": Vec::from_iter(recording.steps[at].cells.iter().map(|cell| [cell / board.columns, cell % board.columns])),
        "piece": piece_data(recording, at),
        "result": end.map(|end| json!({"winner": end.winner.map(Seat::name), "reason": end.reason})),
    });
    if view.heat != HeatView::Off && recording.players().len() > 1 {
        let heat = recording.heat(&board, at);
        let cost = |cell: usize| {
            Some(heat.cost(cell))
                .filter(|&cost| board.cells[cell].is_free() && cost != Heat::CUT_OFF)
        };
        let costs = Vec::from_iter((0..board.cells.len()).map(cost));
        data["heat"] = json!(Vec::from_iter(costs.chunks(board.columns)));
    }
    data
}

fn piece_data(recording: &Recording, at: usize) -> Option<Value> {
    let (seat, Piece { rows, columns, cells }) = recording.current_piece(at)?;
    Some(json!({"seat": seat.name(), "rows": rows, "columns": columns, "cells": cells}))
}

/// With heat if that takes at most `heat_steps`, and the steps that it took.
pub fn page_data(recording: &Recording, heat_steps: u64) -> (PageData, u64) {
    let (board, seats) = (recording.end.board(), recording.players().len());
    let steps = board.cells.len() as u64 * CELL_STEPS;
    let has_heat = seats > 1 && board.cells.len() <= MAX_HEAT_CELLS && steps <= heat_steps;
    let frame = |at: usize| Frame {
        lines: lines(0, recording.entries_of(at), |entry, _| recording.describe(entry)),
        rating: None,
        progress: recording.steps[at].scores.iter().map(|&score| score.into()).collect(),
        expected: None,
        detail: json!({"cells": recording.steps[at].cells, "piece": piece_data(recording, at)}),
    };
    let digit = |cell: &Cell| match cell {
        Cell::Free => '.',
        Cell::Owned(seat) => ['0', '1'][seat.index()],
        Cell::Wall(_) => '#',
    };
    let page_data = PageData {
        has_heat,
        detail: json!({
            "rows": board.rows,
            "columns": board.columns,
            "letters": Vec::from_iter(Seat::all(2).map(|seat| recording.header.map.dialect.letter(seat))),
            "owners": String::from_iter(board.cells.iter().map(digit)),
            "takenAt": Vec::from_iter(recording.taken_at.iter().map(|&at| at.min(recording.steps.len()))),
            "reach": REACH,
            "costs": Vec::from_iter(Seat::all(seats).filter(|_| has_heat).map(|seat| cost_changes(recording, seat))),
        }),
        ..base_page_data(recording, recording.title(), (0..=recording.moves()).map(frame).collect())
    };
    (page_data, if has_heat { steps } else { 0 })
}

/// Each time that a cell's cost for `seat` changes: the position, the cell, and the new cost.
fn cost_changes(recording: &Recording, seat: Seat) -> Vec<[usize; 3]> {
    let board = recording.end.board();
    let mut heat = Heat::without_opponent(board);
    let starts = Vec::from_iter(recording.header.map.starts.iter().map(|&(_, cell)| cell));
    let mut changes = Vec::new();
    for (at, step) in recording.steps.iter().enumerate() {
        let (taken, mut changed) = (if at == 0 { &starts } else { &step.cells }, Vec::new());
        let enemy_cells =
            taken.iter().copied().filter(|&cell| board.cells[cell] != Cell::Owned(seat));
        heat.add(enemy_cells, REACH, |cell| changed.push(cell));
        let still_free = changed.into_iter().filter(|&cell| recording.taken_at[cell] > at);
        changes.extend(still_free.map(|cell| [at, cell, heat.cost(cell).into()]));
    }
    changes
}
