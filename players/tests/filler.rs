//! The built-in Filler players in seeded games, over the wire.

use std::fmt::Write;

use arena_games::Seat;
use arena_games::filler::{
    Board, Dialect, Heat, MAX_SIDE, Map, Piece, PieceGenerator, Spot, State, Turn,
};
use arena_players::filler::{BuiltIn, local_player};

type Player = fn(&Turn) -> Spot;

fn heat(turn: &Turn) -> Spot {
    ask(BuiltIn::Heat, turn)
}

fn random(turn: &Turn) -> Spot {
    ask(BuiltIn::Random, turn)
}

/// The usual bot: it takes the cheapest cells of the heat map.
fn plain(Turn { board, seat, piece, .. }: &Turn) -> Spot {
    let heat = Heat::new(board, *seat);
    let cost = |&spot: &Spot| {
        board.cells_under(piece, spot).flatten().map(|cell| u32::from(heat.cost(cell))).sum::<u32>()
    };
    board.spots(*seat, piece).min_by_key(cost).unwrap_or_default()
}

/// Sends one turn as a game master would, and reads the answer.
fn ask(player: BuiltIn, Turn { dialect, seat, board, piece }: &Turn) -> Spot {
    let (title, letters, mark, is_swapped) = match dialect {
        Dialect::FortyTwo => ("Plateau", ['O', 'X'], '*', false),
        Dialect::Edu => ("Anfield", ['@', '$'], 'O', true),
    };
    let size = |rows, columns| {
        if is_swapped { format!("{columns} {rows}") } else { format!("{rows} {columns}") }
    };
    let mut text = format!("$$$ exec {seat} : [bot]\n");
    writeln!(text, "{title} {}:", size(board.rows, board.columns)).unwrap();
    for (number, row) in board.owners.chunks(board.columns).enumerate() {
        let row = row.iter().map(|owner| owner.map_or('.', |seat| letters[seat.index()]));
        writeln!(text, "{number:03} {}", String::from_iter(row)).unwrap();
    }
    writeln!(text, "Piece {}:", size(piece.rows, piece.columns)).unwrap();
    for row in 0..piece.rows {
        let letter = |column| if piece.cells.contains(&(row, column)) { mark } else { '.' };
        text.extend((0..piece.columns).map(letter).chain(['\n']));
    }

    let mut answer = Vec::new();
    local_player(player).serve(text.as_bytes(), &mut answer).unwrap();
    let (first, second) = str::from_utf8(&answer).unwrap().trim_end().split_once(' ').unwrap();
    let (row, column) = if is_swapped { (second, first) } else { (first, second) };
    Spot { row: row.parse().unwrap(), column: column.parse().unwrap() }
}

/// Plays a game without wrapping, in which nobody may go out while its piece has a place.
fn play(map: &str, players: [Player; 2], seed: u64) -> State {
    let map = Map { wraps: false, ..Map::built_in(map).unwrap() };
    let (mut state, mut generator) = (State::new(&map, 2), PieceGenerator::new(&map, seed));
    while let Some(seat) = state.turn() {
        let board = state.board().clone();
        let turn = Turn { dialect: map.dialect, seat, board, piece: generator.generate() };
        if state.place(seat, &turn.piece, players[seat.index()](&turn)).is_err() {
            assert_eq!(turn.board.spots(seat, &turn.piece).next(), None, "{seat}, seed {seed}");
            state.eliminate(seat, false);
        }
    }
    state
}

/// The games that `heat` wins, of one from each seat for each of so many `seeds`.
fn wins(map: &str, opponent: Player, seeds: u64) -> usize {
    let seatings = [(Seat::P1, [heat, opponent]), (Seat::P2, [opponent, heat])];
    let games = (0..seeds).flat_map(|seed| seatings.map(|seating| (seed, seating)));
    let is_won = |&(seed, (seat, players)): &_| {
        play(map, players, seed).end().is_some_and(|end| end.winner == Some(seat))
    };
    games.filter(is_won).count()
}

#[test]
fn heat_beats_random_in_both_dialects() {
    for map in ["map00", "edu-map00"] {
        let wins = wins(map, random, 10);
        assert!(wins >= 19, "{wins} of 20 on {map}");
    }
}

#[test]
fn heat_beats_the_plain_heat_map_in_both_dialects() {
    for (map, seeds) in [("map00", 20), ("edu-map00", 20), ("map01", 4)] {
        let (wins, games) = (wins(map, plain, seeds), 2 * seeds as usize);
        assert!(4 * wins >= 3 * games, "{wins} of {games} on {map}");
    }
}

#[test]
fn the_same_pieces_give_the_same_game() {
    let game = || play("map00", [heat, random], 1);
    assert_eq!(game().board(), game().board());
}

/// A board with a wall of ours down the column before the last, but for a gap in the middle row.
/// The opponent is behind the wall, and the piece is an upright domino.
fn gap_in_a_wall(rows: usize, columns: usize) -> Turn {
    let mut owners = vec![None; rows * columns];
    for row in (0..rows).filter(|&row| row != rows / 2) {
        owners[row * columns + columns - 2] = Some(Seat::P1);
    }
    owners[columns - 1] = Some(Seat::P2);
    Turn {
        dialect: Dialect::FortyTwo,
        seat: Seat::P1,
        board: Board { rows, columns, wraps: false, owners },
        piece: Piece { rows: 2, columns: 1, cells: vec![(0, 0), (1, 0)] },
    }
}

#[test]
fn heat_closes_a_gap_wherever_its_words_end() {
    for columns in [20, 63, 64, 65, 66, 67, 128] {
        let turn = gap_in_a_wall(9, columns);
        let gap = Some(4 * columns + columns - 2);
        let is_closed = turn.board.cells_under(&turn.piece, heat(&turn)).any(|cell| cell == gap);
        assert!(is_closed, "{columns} columns");
    }
}

#[test]
fn heat_moves_on_a_board_that_is_too_large_to_flood_fill() {
    let turn = gap_in_a_wall(MAX_SIDE, MAX_SIDE);
    assert_eq!(turn.board.check(turn.seat, &turn.piece, heat(&turn)), Ok(()));
}

#[test]
fn heat_places_a_piece_in_parts_from_behind_its_own_cells() {
    let owners = vec![Some(Seat::P1), Some(Seat::P1), Some(Seat::P2), None];
    let turn = Turn {
        board: Board { rows: 1, columns: 4, wraps: false, owners },
        piece: Piece { rows: 1, columns: 4, cells: vec![(0, 0), (0, 3)] },
        ..gap_in_a_wall(3, 3)
    };
    assert_eq!(heat(&turn), Spot { row: 0, column: 0 });
}
