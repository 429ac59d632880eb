//! `runner`: alpha-beta search, as deep as a budget of steps allows.

mod exit_distances;

use std::cmp::Reverse;

use arena_games::escape::{Move, PathSearch, Piece, State};

use exit_distances::ExitDistances;

/// How many positions one move may look at. Not seconds, so that a seed gives the same game.
const BUDGET: usize = 15_000;
/// A position costs one more step for each this many cells that the pieces can reach.
const CELLS_PER_STEP: usize = 2000;
const MAX_DEPTH: u32 = 8;

/// What a point of value is worth once it is scored, for being on the board, and at most for being
/// near an exit. The last two stay below the first, or a piece would rather wait than leave.
const SCORED: i64 = 1000;
const ALIVE: i64 = 450;
const NEAR: i64 = 400;
const WIN: i64 = 1 << 50;

#[derive(Default)]
pub struct Runner {
    distances: ExitDistances,
    search: PathSearch,
    steps_left: usize,
    /// In steps.
    position_cost: usize,
}

impl Runner {
    /// The best of `moves`, or the first of those that are as good.
    pub fn choose(&mut self, state: &State, mut moves: Vec<Move>) -> Option<Move> {
        self.distances.prepare(state.map());
        let reach =
            state.pieces().iter().map(|piece| state.map().reach(&state.map().kinds[piece.kind]));
        (self.steps_left, self.position_cost) = (BUDGET, 1 + reach.sum::<usize>() / CELLS_PER_STEP);
        moves.sort_by_cached_key(|&made| Reverse(self.estimate_gain(state, made)));
        for depth in 0..MAX_DEPTH {
            let (mut best, mut alpha) = (0, -2 * WIN);
            for (index, &made) in moves.iter().enumerate() {
                // The best of the last depth is tried first, so even a part of this one is of use.
                let Some(value) = self.value_of(state, made, depth, alpha, 2 * WIN) else {
                    return moves.get(best).copied();
                };
                if value > alpha {
                    (best, alpha) = (index, value);
                }
            }
            moves.get_mut(..=best)?.rotate_right(1);
            if alpha.abs() >= WIN {
                break;
            }
        }
        moves.first().copied()
    }

    /// What a move is worth to its side, looking `depth` moves beyond it. `None` past the budget.
    fn value_of(
        &mut self,
        state: &State,
        made: Move,
        depth: u32,
        alpha: i64,
        beta: i64,
    ) -> Option<i64> {
        self.steps_left = self.steps_left.checked_sub(self.position_cost)?;
        let (side, mut after) = (state.mover(), state.clone());
        after.play(made);
        // A quick win is better than a slow one.
        let win = WIN + i64::from(depth);
        if let Some((winner, _)) = after.result() {
            return Some(winner.map_or(0, |winner| if winner == side { win } else { -win }));
        }
        // Where pieces reach far, the budget may end before the turn that would show this loss.
        let has_another_turn = state.round() < state.map().turns;
        if has_another_turn && after.pieces().iter().all(|piece| piece.seat != side) {
            return Some(-win);
        }
        if depth == 0 {
            let signed = |is_own: bool, score: i64| if is_own { score } else { -score };
            let scores = after.scores().map(|score| SCORED * i64::from(score));
            let pieces =
                after.pieces().iter().map(|&piece| signed(piece.seat == side, self.score(piece)));
            return Some(signed(side.index() == 0, scores[0] - scores[1]) + pieces.sum::<i64>());
        }
        let mut replies = after.legal_moves(&mut self.search);
        self.steps_left = self.steps_left.checked_sub(replies.len() / 4)?;
        replies.sort_by_cached_key(|&reply| Reverse(self.estimate_gain(&after, reply)));
        let mut worst = beta;
        for reply in replies {
            worst = worst.min(-self.value_of(&after, reply, depth - 1, -worst, -alpha)?);
            if worst <= alpha {
                break;
            }
        }
        Some(worst)
    }

    /// A guess at what a move gains, for move ordering.
    fn estimate_gain(&self, state: &State, Move { from, to }: Move) -> i64 {
        let gain = |piece: Piece| self.score(Piece { at: to, ..piece }) - self.score(piece);
        state.piece_at(from).map_or(0, gain)
            + state.piece_at(to).map_or(0, |taken| self.score(taken))
    }

    fn score(&self, piece: Piece) -> i64 {
        i64::from(piece.value)
            * match self.distances.moves_to_exit(piece) {
                0 => SCORED,
                moves => {
                    ALIVE + (NEAR / i64::from(moves)).max(1) - i64::from(moves.min(ALIVE as u32))
                }
            }
    }
}
