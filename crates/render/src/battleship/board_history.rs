//! A board after each shot at it, for the page. A state has only what differs from the one before:
//! whole boards would take megabytes on a large map.

use arena_games::Seat;
use arena_games::battleship::{Board, Map};
use serde_json::{Value, json};

use super::board_data::{board_view_data, heat_data};
use super::heat_cache::BoardState;
use super::recording::Recording;

pub fn of(recording: &Recording, seat: Seat) -> Vec<Value> {
    let map = &recording.header.map;
    let mut board = recording.board(BoardState { seat, taken: 0 });
    let views = [true, false].map(|is_owner| board_view_data(map, board.as_ref(), is_owner));
    let mut states = vec![state_data(recording, BoardState { seat, taken: 0 }, views)];
    let (Some(board), Some(last)) = (&mut board, recording.end.board(seat)) else { return states };
    for (taken, &(cell, _)) in (1..).zip(last.opponent_view().shots()) {
        let before = board.clone();
        board.take_shot(cell);
        let views = [true, false].map(|is_owner| change(map, &before, board, is_owner));
        states.push(state_data(recording, BoardState { seat, taken }, views));
    }
    states
}

fn state_data(recording: &Recording, state: BoardState, [truth, told]: [Value; 2]) -> Value {
    let mut data = json!({"truth": truth, "told": told});
    if let Some(known) = recording.heat_cache.get(state, recording.bulk_effort()) {
        let open = *recording.observation(state).open();
        data["heat"] = heat_data(recording.header.map.size, &known.cells, &open);
        data["source"] = known.source().into();
    }
    data
}

/// The whole view if a ship has sunk in it, and otherwise the cells that have a new mark.
fn change(map: &Map, before: &Board, after: &Board, is_owner: bool) -> Value {
    let [old, new] = [before, after]
        .map(|board| if is_owner { board.owner_view() } else { board.opponent_view() });
    if old.afloat() != new.afloat() {
        return board_view_data(map, Some(after), is_owner);
    }
    let [old, new] = [old, new].map(|view| view.grid().rows().flat_map(str::bytes));
    let changed = old.zip(new).enumerate().filter(|(_, (old, new))| old != new);
    json!(Vec::from_iter(changed.map(|(cell, (_, mark))| (cell, char::from(mark)))))
}
