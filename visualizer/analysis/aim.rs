//! How well each bot shoots: the chances that it took, as a share of the best by the true heat.

use arena_games::battleship::{Board, CellSet, Effort, Evidence, Heat, Map, Placements};
use arena_render::battleship::Recording;

use super::figure::SampledFigure;
use super::sample::{Measurement, Sample, Source, in_parallel};

const MAX_TURNS: usize = 2000;
/// The work on the heat, in steps of about a nanosecond.
const MAX_STEPS: u64 = 4_000_000_000;
/// The steps are counted after so many turns, so that the number of cores changes nothing.
const BATCH: usize = 32;

/// Each turn is the board before it, and the cells that were fired at.
pub struct Aim(Sample<Option<(Board, CellSet)>>);

impl Aim {
    pub fn new() -> Self {
        Self(Sample::new(MAX_TURNS))
    }

    /// Offers the turn that starts with the shot of this `index`.
    pub fn offer(&mut self, source: Source, game: &Recording, index: usize) {
        self.0.offer(source, || game.board_and_cells(index));
    }

    /// By the bot's index.
    pub fn figures(mut self, map: &Map, placements: &Placements) -> Vec<Option<SampledFigure>> {
        let (mut measurements, mut steps) = (Vec::new(), 0);
        for batch in self.0.shuffled().chunks(BATCH) {
            let rate = |index: usize| {
                let (source, turn) = &batch[index];
                turn.as_ref()
                    .and_then(|(board, cells)| rate(map, placements, *source, board, cells))
            };
            for (measurement, its_steps) in in_parallel(batch.len(), rate).into_iter().flatten() {
                measurements.push(measurement);
                steps += its_steps;
            }
            if steps > MAX_STEPS {
                break;
            }
        }
        self.0.figures(measurements)
    }
}

/// The chances of the `cells`, weighed by those of as many of the likeliest, and the steps it took.
fn rate(
    map: &Map,
    placements: &Placements,
    source: Source,
    board: &Board,
    cells: &CellSet,
) -> Option<(Measurement, u64)> {
    let evidence = Evidence::new(map, placements, board.opponent_view());
    let heat = Heat::new(&evidence, Effort::affordable_on(map), Some(board.layout()))?;
    let mut chances =
        Vec::from_iter(board.opponent_view().open().iter().map(|cell| heat.cells[cell]));
    chances.sort_by(|a, b| b.total_cmp(a));
    let taken = cells.iter().map(|cell| heat.cells[cell]).sum();
    Some(((source, taken, chances.iter().take(cells.len()).sum()), heat.steps))
}
