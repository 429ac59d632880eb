//! Ways to learn where to hide, from the rival's earlier shots.

use arena_games::battleship::{Cell, CellSet, Layout, LayoutGenerator, ShipId, Size};
use arena_games::{Purpose, Rng};
use arena_players::battleship::shots_to_sink;

use crate::past_games::{Game, Memory, shot_numbers, standardised};
use crate::prior::{is_apart, ring};

#[derive(Clone, Copy)]
pub enum Hiding {
    Random,
    /// Each ship is drawn toward the cells that took the fewest shots.
    LeastShot(Memory),
    /// Each ship is drawn toward the placements whose first shot came late.
    LateCells(Memory),
    /// The best of some uniform layouts, where an early shot counts for more.
    FewEarlyShots {
        memory: Memory,
        draws: usize,
    },
    /// The best of 200 uniform layouts, by the ship that would be found last.
    LastShip(Memory),
    /// Each ship is drawn toward the cells that its own fleets have used least.
    LeastUsed,
    /// It takes the style that has lasted longest: uniform, on the rim, apart, or in late cells.
    StyleBandit,
    /// It takes the one of 12 layouts that has lasted longest, turned or mirrored at random.
    LayoutBandit,
    /// A ship stays where it was if it was not found, and otherwise moves toward late cells.
    MoveIfFound,
    /// Of layouts in late cells, the one that lasts longest when `density`'s search is played.
    SimulatedSearch,
}

impl Hiding {
    /// `seed` is the same throughout a set. Returns the layout, and a bandit's arm.
    pub fn place(
        self,
        games: &[Game],
        generator: &LayoutGenerator,
        seed: u64,
        rng: &mut Rng,
    ) -> (Layout, usize) {
        let (map, size) = (generator.map(), generator.map().size);
        let lateness = |memory: Memory| memory.lateness(games, size, |game| game.own.owner_view());
        let toward_late = |memory, rng: &mut Rng| {
            let late = lateness(memory);
            draw(generator, rng, |_, cells| 1.5 * late.min_on(cells))
        };
        let layout = match self {
            Self::Random => generator.generate(rng),
            Self::LeastShot(memory) => {
                let shot = |game: &Game| map.water() - *game.own.owner_view().open();
                let shots = standardised(size, memory.count(games, size, shot));
                draw(generator, rng, |_, cells| -0.6 * shots.sum_on(cells))
            }
            Self::LateCells(memory) => toward_late(memory, rng),
            Self::FewEarlyShots { memory, draws } => {
                let early = memory.sum(games, size, |game| {
                    shot_numbers(game.own.owner_view(), size, f64::INFINITY)
                        .map(|number| 1.0 / (10.0 + number))
                });
                best((0..draws).map(|_| generator.generate(rng)), |layout| {
                    -early.sum_on(&layout.cells())
                })
            }
            Self::LastShip(memory) => {
                let late = lateness(memory);
                best((0..200).map(|_| generator.generate(rng)), |layout| {
                    let found = layout.hulls().iter().map(|hull| late.min_on(hull));
                    found.clone().fold(f64::MIN, f64::max) + 0.05 * found.sum::<f64>()
                })
            }
            Self::LeastUsed => {
                let used = Memory::Decay(1.0).count(games, size, |game| game.own.layout().cells());
                draw(generator, rng, |_, cells| -0.25 * used.sum_on(cells))
            }
            Self::StyleBandit => {
                let arm = best_arm(games, 4, rng);
                let layout = match arm {
                    0 => generator.generate(rng),
                    1 => draw(generator, rng, |_, cells| -0.8 * ring(size, cells) as f64),
                    2 => std::iter::repeat_with(|| generator.generate(rng)).find(is_apart).unwrap(),
                    _ => toward_late(Memory::Decay(0.8), rng),
                };
                return (layout, arm);
            }
            Self::LayoutBandit => {
                let arm = best_arm(games, 12, rng);
                let layout = generator.generate(&mut Rng::new(seed + arm as u64, Purpose::Player));
                let symmetry = rng.below(8);
                let hulls: Vec<_> =
                    layout.hulls().iter().map(|hull| turned(size, hull, symmetry)).collect();
                return (Layout::new(map, &hulls).unwrap(), arm);
            }
            Self::MoveIfFound => {
                let late = lateness(Memory::Decay(0.7));
                let stays = |ship: ShipId, cells: &CellSet| {
                    games.last().is_some_and(|game| {
                        game.own.layout().hulls()[ship] == *cells
                            && game.own.unhit(ship) == cells.len()
                    })
                };
                draw(generator, rng, |ship, cells| {
                    late.min_on(cells) + 20.0 * f64::from(stays(ship, cells))
                })
            }
            Self::SimulatedSearch => {
                let layouts: Vec<_> =
                    (0..6).map(|_| toward_late(Memory::Decay(0.9), rng)).collect();
                best(layouts, |layout| {
                    shots_to_sink(map, generator.placements(), layout, rng) as f64
                })
            }
        };
        (layout, 0)
    }
}

/// Draws each ship in proportion to e^`score`, the last and shortest first.
fn draw(
    generator: &LayoutGenerator,
    rng: &mut Rng,
    score: impl Fn(ShipId, &CellSet) -> f64,
) -> Layout {
    let mut hulls = vec![CellSet::EMPTY; generator.placements().ships()];
    let mut taken = CellSet::EMPTY;
    for ship in (0..hulls.len()).rev() {
        let free = generator.placements().of(ship).iter().filter(|p| !p.cells.intersects(&taken));
        let placement = best(free, |p| score(ship, &p.cells) - (-rng.fraction().ln()).ln());
        hulls[ship] = placement.cells;
        taken |= placement.zone;
    }
    Layout::new(generator.map(), &hulls).unwrap()
}

/// The arm whose recent fleets lasted longest, with noise that shrinks as it is tried.
fn best_arm(games: &[Game], arms: usize, rng: &mut Rng) -> usize {
    best(0..arms, |&arm| {
        let tried = Memory::Decay(0.97).weigh(games).filter(|(game, _)| game.arm == arm);
        let (shots, count) = tried.fold((45.0, 1.0), |(shots, count), (game, weight)| {
            (shots + weight * game.shots_needed(), count + weight)
        });
        shots / count + 25.0 * rng.fraction() / count.sqrt()
    })
}

fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> T {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

/// `hull` under one of the eight symmetries of a square board.
fn turned(size: Size, hull: &CellSet, symmetry: usize) -> CellSet {
    let flip =
        |line: usize, bit: usize| if symmetry & bit == 0 { line } else { size.rows() - 1 - line };
    let moved = hull.iter().map(|cell| (flip(cell.row(), 1), flip(cell.column(), 2)));
    moved
        .filter_map(|(a, b)| if symmetry & 4 == 0 { Cell::new(a, b) } else { Cell::new(b, a) })
        .collect()
}
