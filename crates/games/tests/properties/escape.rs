//! Escape's path search, against a walk along every path that the rules describe.

use std::collections::BTreeSet;
use std::sync::Arc;

use arena_games::escape::{
    Conflict, Map, Move, PathSearch, Pattern, Piece, PieceKind, Point, Shape, State, Terrain,
};
use arena_games::{Purpose, Rng, Seat};

fn random_map(rng: &mut Rng) -> Map {
    use Pattern::{Diagonal, Linear, Omni, Orthogonal};
    let boards: [(Shape, &[Pattern]); 4] = [
        (Shape::Square, &[Omni, Linear, Orthogonal, Diagonal]),
        (Shape::Orthosquare, &[Omni, Linear, Orthogonal]),
        (Shape::Hex, &[Omni, Linear]),
        (Shape::Triangle, &[Omni, Linear]),
    ];
    let (shape, patterns) = boards[rng.below(4)];
    let [flies, jumps, unblocks] = [5, 2, 3].map(|one_in| rng.below(one_in) == 0);
    let (pattern, range) = (patterns[rng.below(patterns.len())], 1 + rng.below(4) as u32);
    let mut map = Map {
        shape,
        size: Point { x: [0, 5][rng.below(2)], y: [0, 4][rng.below(2)] },
        kinds: vec![PieceKind {
            name: "dog".into(),
            pattern,
            range,
            value: 1,
            flies,
            jumps,
            unblocks,
        }],
        conflict: [Conflict::None, Conflict::Remove][rng.below(2)],
        ..Map::default()
    };
    let cells = (-2..6).flat_map(|x| (-2..6).map(move |y| Point { x, y }));
    for at in Vec::from_iter(cells.filter(|&at| map.area().contains(at))) {
        match rng.below(12) {
            0 | 1 => drop(map.terrain.insert(at, Terrain::Block)),
            2 => drop(map.terrain.insert(at, Terrain::Exit)),
            3..=5 => map.pieces.push(Piece {
                seat: [Seat::P1, Seat::P2][rng.below(2)],
                kind: 0,
                at,
                value: 1,
            }),
            _ => {}
        }
    }
    map
}

/// Adds where a walk can end that has come `from` there, with so many `steps` left.
fn walk(map: &Map, from: Point, steps: u32, line: Option<usize>, ends: &mut BTreeSet<Point>) {
    let kind = &map.kinds[0];
    let next = |from, direction| {
        map.shape
            .neighbours(kind.pattern, from)
            .nth(direction)
            .filter(|&to| map.area().contains(to))
    };
    let owner = |at| map.pieces.iter().find(|piece| piece.at == at).map(|piece| piece.seat);
    for direction in (0..8).filter(|&direction| line.is_none_or(|line| line == direction)) {
        let Some(near) = next(from, direction) else { continue };
        let beyond = if kind.jumps && owner(near).is_some() { next(near, direction) } else { None };
        for (to, cost) in [(near, 1)]
            .into_iter()
            .chain(beyond.map(|to| (to, 2)))
            .filter(|&(_, cost)| cost <= steps)
        {
            let (may_end, may_cross) = match (owner(to), map.terrain.get(&to)) {
                (Some(seat), _) => (seat == Seat::P2 && map.conflict != Conflict::None, false),
                (_, Some(Terrain::Block)) => (false, kind.unblocks),
                (_, Some(Terrain::Exit)) => (true, false),
                _ => (true, true),
            };
            ends.extend(may_end.then_some(to));
            if may_cross || kind.flies {
                walk(
                    map,
                    to,
                    steps - cost,
                    (kind.pattern == Pattern::Linear).then_some(direction),
                    ends,
                );
            }
        }
    }
}

#[test]
fn the_search_finds_each_end_of_a_legal_walk_once_and_a_path_to_it() {
    let (mut rng, mut search) = (Rng::new(1, Purpose::Search), PathSearch::default());
    for _ in 0..400 {
        let map = random_map(&mut rng);
        let state = State::new(Arc::new(map.clone()));
        let legal = state.legal_moves(&mut search);
        for piece in map.pieces.iter().filter(|piece| piece.seat == Seat::P1).take(3) {
            let mut expected = BTreeSet::new();
            walk(&map, piece.at, map.kinds[0].range, None, &mut expected);
            let mut found =
                Vec::from_iter(legal.iter().filter(|mv| mv.from == piece.at).map(|mv| mv.to));
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(expected), "from {} on\n{map}", piece.at);
            for to in found {
                let path = state.check(Move { from: piece.at, to }).unwrap();
                assert_eq!((path[0], path[path.len() - 1]), (piece.at, to));
                assert!(path.len() as u32 <= map.kinds[0].range + 1, "{path:?} on\n{map}");
            }
        }
    }
}
