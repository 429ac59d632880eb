//! What a position is worth: both sides spread at once, and a free cell counts for the one that gets
//! there first, by how far ahead it is.

use super::bitboard::{Bitboard, Point, Word};
use super::grid::Direction::{self, Across, Both, Corners, Down};
use super::position::{Position, Side};

/// A cell is safe with a lead of so many steps.
const LEADS: usize = 3;

struct Weights {
    /// Of a cell, for each step of lead.
    leads: [i32; LEADS],
    /// The lead from which its cells' inner edges count, less one.
    solid: usize,
}

/// Tuned by play against `heat`, and against itself.
const MOVER: Weights = Weights { leads: [16, 10, 12], solid: 1 };
const OPPONENT: Weights = Weights { leads: [8, 11, 10], solid: 0 };
const INNER_EDGE: i32 = 5;

/// The steps by which a side spreads, in turn.
#[derive(Clone, Copy)]
pub struct Spread([&'static [Direction]; 2]);

impl Spread {
    /// For pieces that reach so far, in rows and in columns. The first has their shape and goes round
    /// taken cells, and the second slips between corners, as a few pieces do.
    pub fn for_extent((rows, columns): Point) -> [Self; 2] {
        let round_corners: [&[Direction]; 2] = if 10 * columns > 11 * rows {
            [&[Across, Down], &[Across, Both]]
        } else if 10 * rows > 11 * columns {
            [&[Down, Across], &[Down, Both]]
        } else {
            [&[Down, Across], &[Both]]
        };
        [Self(round_corners), Self([&[Both], &[Corners]])]
    }
}

/// One side, as it spreads.
struct Front<W, const N: usize> {
    side: Side<W, N>,
    /// The cells that it has had to itself for at least one step, two steps, and so on.
    leads: [Bitboard<W, N>; LEADS],
}

impl<W: Word, const N: usize> Front<W, N> {
    #[inline(always)]
    fn spread(&mut self, step: &[Direction], open: &Bitboard<W, N>) {
        let Side { cells, grid } = &mut self.side;
        for &direction in step {
            *cells |= grid.neighbours(cells, direction) & *open;
        }
    }

    #[inline(always)]
    fn add_lead(&mut self, other: &Bitboard<W, N>) {
        let alone = self.side.cells & !*other;
        for lead in (1..LEADS).rev() {
            self.leads[lead] |= self.leads[lead - 1] & alone;
        }
        self.leads[0] |= alone;
    }

    #[inline(always)]
    fn worth(&self, free: &Bitboard<W, N>, other: &Bitboard<W, N>, weights: &Weights) -> i32 {
        // The other side has stopped, so it never gets to these.
        let kept = self.side.cells & !*other;
        let ground = self.leads.map(|lead| (lead | kept) & *free);
        let area: i32 =
            ground.iter().zip(weights.leads).map(|(cells, weight)| weight * cells.count()).sum();
        area + INNER_EDGE * inner_edges(&ground[weights.solid])
    }
}

#[derive(Default)]
pub struct Evaluator {
    /// The bytes of bitboard that it has spread over so far.
    pub work: usize,
}

impl Evaluator {
    /// For the mover, who has just placed its piece.
    pub fn value<W: Word, const N: usize>(
        &mut self,
        position: &Position<W, N>,
        spread: Spread,
    ) -> i32 {
        let Position { free, mover, opponent } = position;
        let [mut ours, mut theirs] =
            [*mover, *opponent].map(|side| Front { side, leads: [Bitboard::EMPTY; LEADS] });
        for step in spread.0.iter().cycle() {
            self.work += size_of_val(free);
            let (our_start, their_start) = (ours.side.cells, theirs.side.cells);
            // Leaving safe cells alone changes no lead, and ends the spreading sooner.
            ours.spread(step, &(*free & !theirs.leads[LEADS - 1]));
            theirs.spread(step, &(*free & !ours.leads[LEADS - 1]));
            if (ours.side.cells & !our_start | theirs.side.cells & !their_start).is_empty() {
                break;
            }
            ours.add_lead(&theirs.side.cells);
            theirs.add_lead(&ours.side.cells);
        }
        ours.worth(free, &theirs.side.cells, &MOVER)
            - theirs.worth(free, &ours.side.cells, &OPPONENT)
    }
}

/// The edges that two of `cells` share. With more, they take more kinds of piece.
pub fn inner_edges<W: Word, const N: usize>(cells: &Bitboard<W, N>) -> i32 {
    let down = Bitboard::<W, N>::from_fn(|column| cells.0[column] & cells.0[column] >> 1);
    let across = Bitboard::<W, N>::from_fn(|column| cells.0[column] & cells.column(column + 1));
    down.count() + across.count()
}
