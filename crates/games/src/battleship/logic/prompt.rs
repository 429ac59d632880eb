//! The instructions for a person at a keyboard.

use arena_text::{counted, joined};

use crate::battleship::cell_set::CellSet;
use crate::battleship::fleet::Ship;
use crate::battleship::state::State;

pub fn text(state: &State) -> String {
    let Some(turn) = state.turn() else {
        let ship = |Ship { name, shape }: &Ship| match shape.is_straight() {
            true => format!("{name} {}", shape.length()),
            false => format!("{name} {shape}"),
        };
        return format!(
            "Place your fleet in one line: {}.\nGive a ship by its ends (A1-A3) or its cells \
             (A1,A2,B1). Or type `random`, or `quit`.",
            joined(state.map().fleet.ships().iter().map(ship), ", ")
        );
    };
    let opponents = Vec::from_iter(state.opponents(turn.seat));
    let board = opponents.first().and_then(|&next| state.board(next));
    let open = board.map(|board| board.opponent_view().open());
    let cells = Vec::from_iter(open.into_iter().flat_map(CellSet::iter).take(turn.shots));
    let (shots, example) = (counted(turn.shots, "cell"), joined(&cells, " "));
    match opponents[..] {
        [next, other, ..] => format!(
            "Fire at {shots} of {next}, as `{example}`, or of another, as `{other}: {example}`."
        ),
        _ => format!("Fire at {shots}, as `{example}`."),
    }
}
