//! Pieces without their boxes, and a sample of those that are to come.

use std::collections::BTreeMap;

use arena_games::Rng;
use arena_games::filler::{Map, Piece, PieceGenerator};

use super::bitboard::Point;

const SAMPLE_SIZE: usize = 500;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// From its origin: the top left of the least box that holds it.
    pub cells: Vec<Point>,
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    /// `None` if it has no cell, or is larger than the board.
    pub fn of(piece: &Piece, rows: usize, columns: usize) -> Option<Self> {
        let (top, left) = piece.margins();
        let cells = Vec::from_iter(piece.cells.iter().map(|cell| (cell.0 - top, cell.1 - left)));
        let rows = cells.iter().map(|cell| cell.0 + 1).max().filter(|&it| it <= rows)?;
        let columns = cells.iter().map(|cell| cell.1 + 1).max().filter(|&it| it <= columns)?;
        Some(Self { cells, rows, columns })
    }
}

/// Pieces as a game master deals them on a map of this size. They are not this game's.
pub struct Sample {
    shapes: Vec<Shape>,
    /// Each different shape, with its share of the sample.
    pub shares: Vec<(Shape, f64)>,
    /// How far all its shapes together reach past their first cell: in rows, and in columns.
    pub extent: Point,
}

impl Sample {
    pub fn new(map: &Map) -> Self {
        let mut generator = PieceGenerator::new(map, 0);
        let shape = |_| Shape::of(&generator.generate(), map.rows, map.columns);
        let shapes = Vec::from_iter((0..SAMPLE_SIZE).filter_map(shape));
        let mut shares = BTreeMap::new();
        for shape in &shapes {
            *shares.entry(shape.clone()).or_default() += 1.0 / shapes.len() as f64;
        }
        let sum = |side: fn(&Shape) -> usize| shapes.iter().map(|shape| side(shape) - 1).sum();
        let extent = (sum(|shape| shape.rows), sum(|shape| shape.columns));
        Self { shapes, shares: shares.into_iter().collect(), extent }
    }

    pub fn draw(&self, rng: &mut Rng) -> Option<&Shape> {
        rng.pick(&self.shapes)
    }
}
