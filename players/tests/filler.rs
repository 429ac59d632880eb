//! The built-in Filler players in seeded games, over the wire.

use std::fmt::Write;

use arena_games::filler::{
    Board, Cell, Dialect, Heat, MAX_SIDE, Map, Piece, PieceGenerator, Spot, State, Turn,
};
use arena_games::{Purpose, Rng, Seat};
use arena_players::filler::{BuiltIn, local_player};

type Player = fn(&Turn) -> Spot;

fn heat(turn: &Turn) -> Spot {
    ask(BuiltIn::Heat, turn)
}

fn conqueror(turn: &Turn) -> Spot {
    ask(BuiltIn::Conqueror, turn)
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
    let (title, mark, is_swapped) = match dialect {
        Dialect::FortyTwo => ("Plateau", '*', false),
        Dialect::Edu => ("Anfield", 'O', true),
    };
    let size = |rows, columns| {
        if is_swapped { format!("{columns} {rows}") } else { format!("{rows} {columns}") }
    };
    let mut text = format!("$$$ exec {seat} : [bot]\n");
    writeln!(text, "{title} {}:", size(board.rows, board.columns)).unwrap();
    for (number, row) in board.cells.chunks(board.columns).enumerate() {
        let row = row.iter().map(|&cell| dialect.mark(cell));
        writeln!(text, "{number:03} {}", String::from_iter(row)).unwrap();
    }
    writeln!(text, "Piece {}:", size(piece.rows, piece.columns)).unwrap();
    for row in 0..piece.rows {
        let letter = |column| if piece.cells.contains(&(row, column)) { mark } else { '.' };
        text.extend((0..piece.columns).map(letter).chain(['\n']));
    }

    let mut answer = Vec::new();
    local_player(player, Some(board.wraps)).serve(text.as_bytes(), &mut answer).unwrap();
    let (first, second) = str::from_utf8(&answer).unwrap().trim_end().split_once(' ').unwrap();
    let (row, column) = if is_swapped { (second, first) } else { (first, second) };
    Spot { row: row.parse().unwrap(), column: column.parse().unwrap() }
}

/// Plays a game in which nobody may go out while its piece has a place.
fn play(map: &Map, players: &[Player], seed: u64) -> State {
    let (mut state, mut generator) =
        (State::new(map, players.len()), PieceGenerator::new(map, seed));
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

/// The games that `player` wins, of one from each seat for each of so many `seeds`.
fn wins(map: &str, player: Player, opponent: Player, seeds: u64) -> usize {
    let seatings = [(Seat::P1, [player, opponent]), (Seat::P2, [opponent, player])];
    let games = (0..seeds).flat_map(|seed| seatings.map(|seating| (seed, seating)));
    let is_won = |&(seed, (seat, players)): &(u64, (Seat, [Player; 2]))| {
        play(&Map::built_in(map).unwrap(), &players, seed)
            .end()
            .is_some_and(|end| end.winner == Some(seat))
    };
    games.filter(is_won).count()
}

#[test]
fn heat_beats_random_in_both_dialects() {
    for map in ["map00", "edu-map00"] {
        let wins = wins(map, heat, random, 10);
        assert!(wins >= 19, "{wins} of 20 on {map}");
    }
}

#[test]
fn heat_beats_the_plain_heat_map_in_both_dialects() {
    for (map, seeds) in [("map00", 20), ("edu-map00", 20), ("map01", 4)] {
        let (wins, games) = (wins(map, heat, plain, seeds), 2 * seeds as usize);
        assert!(4 * wins >= 3 * games, "{wins} of {games} on {map}");
    }
}

#[test]
fn the_same_pieces_give_the_same_game() {
    let game = || play(&Map::built_in("map00").unwrap(), &[heat, random], 1);
    assert_eq!(game().board(), game().board());
}

/// A board with a line of our cells down the column before the last, but for a gap in the middle row.
/// The opponent is behind the line, and the piece is an upright domino.
fn gap_in_a_line(rows: usize, columns: usize) -> Turn {
    let mut cells = vec![Cell::Free; rows * columns];
    for row in (0..rows).filter(|&row| row != rows / 2) {
        cells[row * columns + columns - 2] = Cell::Owned(Seat::P1);
    }
    cells[columns - 1] = Cell::Owned(Seat::P2);
    Turn {
        dialect: Dialect::FortyTwo,
        seat: Seat::P1,
        board: Board { rows, columns, wraps: false, cells },
        piece: Piece { rows: 2, columns: 1, cells: vec![(0, 0), (1, 0)] },
    }
}

#[test]
fn heat_closes_a_gap_wherever_its_words_end() {
    for columns in [20, 63, 64, 65, 66, 67, 128] {
        assert!(closes_the_gap(heat, 9, columns), "{columns} columns");
    }
}

#[test]
fn conqueror_closes_a_gap_on_a_board_of_any_size() {
    for (rows, columns) in [(16, 24), (17, 24), (32, 40), (32, 41), (64, 64), (128, 128), (129, 9)]
    {
        assert!(closes_the_gap(conqueror, rows, columns), "{rows} by {columns}");
    }
}

fn closes_the_gap(player: Player, rows: usize, columns: usize) -> bool {
    let turn = gap_in_a_line(rows, columns);
    let gap = Some(rows / 2 * columns + columns - 2);
    turn.board.cells_under(&turn.piece, player(&turn)).any(|cell| cell == gap)
}

#[test]
fn heat_moves_on_a_board_that_is_too_large_to_flood_fill() {
    let turn = gap_in_a_line(MAX_SIDE, MAX_SIDE);
    assert_eq!(turn.board.check(turn.seat, &turn.piece, heat(&turn)), Ok(()));
}

#[test]
fn heat_places_a_piece_in_parts_from_behind_its_own_cells() {
    let [own, theirs] = [Seat::P1, Seat::P2].map(Cell::Owned);
    let cells = vec![own, own, theirs, Cell::Free];
    let turn = Turn {
        board: Board { rows: 1, columns: 4, wraps: false, cells },
        piece: Piece { rows: 1, columns: 4, cells: vec![(0, 0), (0, 3)] },
        ..gap_in_a_line(3, 3)
    };
    assert_eq!(heat(&turn), Spot { row: 0, column: 0 });
}

#[test]
fn conqueror_beats_heat_from_both_seats() {
    assert_eq!(wins("map00", conqueror, heat, 1), 2);
}

fn drawn(rows: &str, wraps: bool, piece: &[(usize, usize)]) -> Turn {
    let board = Board { wraps, ..Board::new(&Map::read(rows.as_bytes()).unwrap()) };
    let piece = Piece { rows: 3, columns: 3, cells: piece.to_vec() };
    Turn { dialect: Dialect::FortyTwo, seat: Seat::P1, board, piece }
}

#[test]
fn conqueror_wraps_into_the_opponents_ground_only_where_it_may() {
    let (rows, piece) = ("..#.....\nO.#X....\n..#.....\n", [(1, 1), (1, 2)]);
    assert_eq!(conqueror(&drawn(rows, true, &piece)), Spot { row: 0, column: -2 });
    assert_eq!(conqueror(&drawn(rows, false, &piece)), Spot { row: 0, column: -1 });
}

#[test]
fn conqueror_packs_its_own_ground_better_than_heat() {
    // Alone, so only the packing counts.
    let map = Map { wraps: false, ..Map::built_in("map00").unwrap() };
    let pieces =
        |player| (0..4).map(|seed| play(&map, &[player], seed).score(Seat::P1)).sum::<u32>();
    let (packed, by_heat) = (pieces(conqueror), pieces(heat));
    assert!(10 * packed > 11 * by_heat, "{packed} pieces, and {by_heat} for heat");
}

/// Crowded boards, in which a piece often fits only over a side or not at all.
#[test]
fn conqueror_finds_a_legal_spot_whenever_there_is_one() {
    let mut rng = Rng::new(1, Purpose::Player);
    let [own, theirs] = [Seat::P1, Seat::P2].map(Cell::Owned);
    let (mut wrapped, mut stuck) = (0, 0);
    for _ in 0..300 {
        let rows = *rng.pick(&[1, 2, 3, 16, 32]).unwrap();
        let columns = *rng.pick(&[1, 2, 5, 24]).unwrap();
        let mut cells = vec![Cell::Wall(b'#'); rows * columns];
        for cell in [Cell::Free; 12].into_iter().chain([theirs, own, own]) {
            let row = (rows + rng.below(4) - 1) % rows;
            cells[row * columns + (columns + rng.below(4) - 1) % columns] = cell;
        }
        let board = Board { rows, columns, wraps: rng.below(3) > 0, cells };
        let piece =
            PieceGenerator::new(&Map::built_in("edu-map00").unwrap(), rng.below(999) as u64)
                .generate();
        // A piece that is larger than the board could wrap onto itself.
        if piece.rows > rows || piece.columns > columns {
            continue;
        }
        let turn = Turn { dialect: Dialect::FortyTwo, seat: Seat::P1, board, piece };
        let is_legal = |spot| turn.board.check(turn.seat, &turn.piece, spot).is_ok();
        let mut spots = (-4..32).flat_map(|row| (-4..24).map(move |column| Spot { row, column }));
        let has_spot = spots.any(is_legal);
        assert_eq!(is_legal(conqueror(&turn)), has_spot, "{turn:?}");
        wrapped += usize::from(has_spot && turn.board.spots(turn.seat, &turn.piece).count() == 0);
        stuck += usize::from(!has_spot);
    }
    assert!(wrapped >= 3 && stuck >= 3, "{wrapped} only by wrapping, {stuck} with no spot");
}
