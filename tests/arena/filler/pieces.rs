//! The random pieces.

use arena_games::Seat;
use arena_games::filler::{LogEntry, Map, Piece, PieceGenerator};

use crate::support::Scratch;
use crate::support::scripted::lines_starting;

fn draw(map: &str, seed: u64, count: usize) -> Vec<Piece> {
    let mut generator = PieceGenerator::new(&Map::built_in(map).unwrap(), seed);
    (0..count).map(|_| generator.generate()).collect()
}

/// The first pieces of a log, whoever got them.
fn first_pieces(log: &str) -> Vec<&str> {
    lines_starting(log, &["piece"])[..20].iter().map(|line| &line["piece p1 ".len()..]).collect()
}

/// Whether its cells are connected by steps of at most this squared length.
fn is_joined(piece: &Piece, step: usize) -> bool {
    let mut rest = piece.cells.clone();
    let mut reached = Vec::from_iter(rest.pop());
    while let Some((row, column)) = reached.pop() {
        reached.extend(rest.extract_if(.., |cell| {
            cell.0.abs_diff(row).pow(2) + cell.1.abs_diff(column).pow(2) <= step
        }));
    }
    rest.is_empty()
}

#[test]
fn pieces_follow_the_statistics_of_the_originals() {
    for (map, largest_box, mean, most, joined) in [
        ("map00", (2, 3), 2.5, 9, 0.99),
        ("map01", (4, 7), 3.7, 16, 0.96),
        ("map02", (19, 19), 5.8, 25, 0.89),
        ("edu-map00", (3, 4), 3.3, 11, 0.86),
        ("edu-map01", (6, 8), 5.3, 12, 0.81),
        ("edu-map02", (20, 19), 6.7, 12, 0.54),
    ] {
        let pieces = draw(map, 1, 20_000);
        let sizes = || pieces.iter().map(|piece| piece.cells.len());
        let share = |count: usize| count as f64 / pieces.len() as f64;
        let at_edges = share(pieces.iter().filter(|piece| is_joined(piece, 1)).count());
        assert!((share(sizes().sum()) - mean).abs() < 0.1, "{map}");
        assert!((at_edges - joined).abs() < 0.015, "{map}: {at_edges}");
        assert!(sizes().all(|size| (2..=most).contains(&size)), "{map}");
        assert!(pieces.iter().all(|piece| is_joined(piece, 2)), "{map}");
        let longest = |side: fn(&Piece) -> usize| pieces.iter().map(side).max().unwrap();
        assert_eq!((longest(|piece| piece.rows), longest(|piece| piece.columns)), largest_box);
    }
}

#[test]
fn both_commands_use_those_pieces_for_a_seed_whoever_plays() {
    let (scratch, pieces) = (Scratch::new(), draw("map01", 9, 20));
    let log = scratch.run("referee -f map01 -p1 random -p2 random -t 0 --seed 9").ok();
    let line = |piece: &Piece| format!("{}\n", LogEntry::Piece(Seat::P1, piece.clone()));
    assert_eq!(first_pieces(&log), first_pieces(&String::from_iter(pieces.iter().map(line))));
    let output = scratch.run("filler_vm -f map01 -p1 random -t 0 -s 9").ok();
    let title = |piece: &Piece| format!("Piece {} {}:", piece.rows, piece.columns);
    assert_eq!(lines_starting(&output, &["Piece"])[..20], Vec::from_iter(pieces.iter().map(title)));
}

#[test]
fn the_games_of_a_pair_share_their_pieces_and_other_pairs_do_not() {
    let scratch = Scratch::new();
    let line = "referee match --game filler -p1 heat -p2 random -n 4 -t 0 --seed 1 --logs all";
    let report = scratch.run(line).ok();
    let logs = scratch.read("all");
    let games: Vec<&str> = logs.split("log filler 1\n").skip(1).collect();
    let first = |game: usize| first_pieces(games[game]);
    assert_eq!((first(0), first(2)), (first(1), first(3)));
    assert_ne!(first(0), first(2));
    assert!(games[0].contains("player p1 heat") && games[1].contains("player p2 heat"));
    let counts = report.lines().find(|line| line.starts_with("Pairs")).unwrap();
    let counts = counts.split_once(": ").unwrap().1.split(", ");
    assert_eq!(counts.map(|count| count.parse::<u32>().unwrap()).sum::<u32>(), 2);
}
