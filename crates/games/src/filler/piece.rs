//! Pieces, and their random generation.

use super::dialect::Dialect;
use super::map::Map;
use crate::rng::{Purpose, Rng};

/// Cells in a box of `rows` by `columns`, which may have empty margins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub rows: usize,
    pub columns: usize,
    /// (row, column), in reading order.
    pub cells: Vec<(usize, usize)>,
}

impl Piece {
    /// How many rows of its box are empty above it, and how many columns to its left.
    pub fn margins(&self) -> (usize, usize) {
        let left = self.cells.iter().map(|&(_, column)| column).min();
        (self.cells.first().map_or(0, |&(row, _)| row), left.unwrap_or(0))
    }

    /// Appends the piece to `text` as a bot receives it.
    pub(super) fn write(&self, dialect: Dialect, text: &mut String) {
        let (first, second) = dialect.ordered(self.rows, self.columns);
        arena_text::push_line!(text, "Piece {first} {second}:");
        let mut cells = self.cells.iter().peekable();
        for row in 0..self.rows {
            let letter = |column| {
                if cells.next_if_eq(&&(row, column)).is_some() {
                    dialect.piece_letter()
                } else {
                    '.'
                }
            };
            text.extend((0..self.columns).map(letter).chain(['\n']));
        }
    }
}

/// The generator's parameters for boxes of up to `area` cells. Fitted so that the mean size and the
/// share of pieces joined at edges agree with 4,000 pieces of the original programs on each of
/// their maps.
#[derive(Clone, Copy)]
struct Growth {
    area: usize,
    max_cells: usize,
    /// The probability of a size, relative to the size below it.
    ratio: f64,
    /// The probability that a step is diagonal.
    corner: f64,
}

const fn growth(area: usize, max_cells: usize, ratio: f64, corner: f64) -> Growth {
    Growth { area, max_cells, ratio, corner }
}

/// Indexed by dialect, then by small, medium and large boxes.
const GROWTHS: [[Growth; 3]; 2] = [
    [growth(6, 9, 0.699, 0.10), growth(28, 16, 0.733, 0.114), growth(361, 25, 0.807, 0.135)],
    [growth(12, 11, 0.85, 0.637), growth(48, 12, 0.945, 0.426), growth(380, 12, 0.989, 0.566)],
];

/// The pieces of one game. They depend on the seed and the map's size alone.
pub struct PieceGenerator {
    rng: Rng,
    largest_box: (usize, usize),
    growth: Growth,
}

impl PieceGenerator {
    pub fn new(map: &Map, seed: u64) -> Self {
        let fifth = |side: usize| {
            (if map.dialect == Dialect::FortyTwo { side - 1 } else { side } / 5).max(1)
        };
        let largest_box = match (fifth(map.rows), fifth(map.columns)) {
            (1, 1) => (2, 2),
            usual => usual,
        };
        let area = largest_box.0 * largest_box.1;
        let [small, medium, large] = GROWTHS[map.dialect as usize];
        let is_nearer = |one: Growth, next: Growth| area * area < one.area * next.area;
        let growth = if is_nearer(small, medium) {
            small
        } else if is_nearer(medium, large) {
            medium
        } else {
            large
        };
        Self { rng: Rng::new(seed, Purpose::Pieces), largest_box, growth }
    }

    /// The next piece. It has two cells at least, joined at edges or corners.
    pub fn generate(&mut self) -> Piece {
        let Self { rng, largest_box, growth } = self;
        let (mut rows, mut columns) = (1, 1);
        while rows * columns == 1 {
            (rows, columns) = (1 + rng.below(largest_box.0), 1 + rng.below(largest_box.1));
        }
        let size = growth.size(rows * columns, rng);
        let mut cells = vec![(rng.below(rows), rng.below(columns))];
        while cells.len() < size {
            let (row, column) = cells[rng.below(cells.len())];
            let steps = if rng.fraction() < growth.corner {
                [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            } else {
                [(0, 1), (1, 0), (0, -1), (-1, 0)]
            };
            let (down, across) = steps[rng.below(4)];
            let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
            if next.0 < rows && next.1 < columns && !cells.contains(&next) {
                cells.push(next);
            }
        }
        cells.sort_unstable();
        Piece { rows, columns, cells }
    }
}

impl Growth {
    fn size(self, area: usize, rng: &mut Rng) -> usize {
        let most = self.max_cells.min(area);
        let mut size = 2;
        // Wrapping to 2 past the limit gives a truncated geometric distribution.
        while rng.fraction() < self.ratio {
            size = if size < most { size + 1 } else { 2 };
        }
        size
    }
}
