//! The four shapes of board, and the straight lines on each.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString, VariantNames};

/// A cell. It displays as `x,y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row.
    pub x: i32,
    /// The column.
    pub y: i32,
}

impl Point {
    /// No piece gets this far in any game, and sums of such numbers do not overflow.
    const MAX_COORDINATE: i32 = 100_000_000;

    /// Whether, as a triangle, it points up, and so has a neighbour below.
    pub fn is_even(self) -> bool {
        (self.x + self.y) % 2 == 0
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let coordinate = |text: &str| {
            text.parse()
                .ok()
                .filter(|value| (-Self::MAX_COORDINATE..=Self::MAX_COORDINATE).contains(value))
        };
        let (x, y) = text.split_once(',').ok_or(())?;
        coordinate(x).zip(coordinate(y)).map(|(x, y)| Self { x, y }).ok_or(())
    }
}

/// A rectangle of cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The lowest row and column.
    pub first: Point,
    pub last: Point,
}

impl Area {
    /// The bounding box of `points`, or the cell 1,1 if there are none.
    pub fn bounding(points: impl IntoIterator<Item = Point>) -> Self {
        let cells = points.into_iter().map(|point| Self { first: point, last: point });
        let join = |a: Self, b: Self| Self {
            first: Point { x: a.first.x.min(b.first.x), y: a.first.y.min(b.first.y) },
            last: Point { x: a.last.x.max(b.last.x), y: a.last.y.max(b.last.y) },
        };
        cells
            .reduce(join)
            .unwrap_or(Self { first: Point { x: 1, y: 1 }, last: Point { x: 1, y: 1 } })
    }

    pub fn widened(self, margin: i32) -> Self {
        let shifted = |Point { x, y }, by: i32| Point { x: x + by, y: y + by };
        Self { first: shifted(self.first, -margin), last: shifted(self.last, margin) }
    }

    /// The intersection with `other`, which must overlap it.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            first: Point { x: self.first.x.max(other.first.x), y: self.first.y.max(other.first.y) },
            last: Point { x: self.last.x.min(other.last.x), y: self.last.y.min(other.last.y) },
        }
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.first.x..=self.last.x).contains(&x) && (self.first.y..=self.last.y).contains(&y)
    }

    /// Rows and columns.
    pub fn size(self) -> (usize, usize) {
        ((self.last.x - self.first.x + 1) as usize, (self.last.y - self.first.y + 1) as usize)
    }
}

/// The shape of the cells, which decides their neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Shape {
    /// Eight neighbours.
    #[default]
    Square,
    /// Four neighbours.
    Orthosquare,
    /// Six neighbours.
    Hex,
    /// Three neighbours.
    Triangle,
}

/// How a piece may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Pattern {
    /// To any neighbour, at every step.
    Omni,
    /// In one straight line.
    Linear,
    /// Along rows and columns.
    Orthogonal,
    /// From corner to corner.
    Diagonal,
}

/// A line's step from an [even](Point::is_even) cell, and from an odd one.
pub(super) type Direction = [(i32, i32); 2];

const fn straight(x: i32, y: i32) -> Direction {
    [(x, y); 2]
}

/// The orthogonal directions come first.
const SQUARE: [Direction; 8] = [
    straight(0, 1),
    straight(1, 0),
    straight(0, -1),
    straight(-1, 0),
    straight(1, 1),
    straight(1, -1),
    straight(-1, 1),
    straight(-1, -1),
];
const HEX: [Direction; 6] = [
    straight(0, 1),
    straight(1, 0),
    straight(0, -1),
    straight(-1, 0),
    straight(1, -1),
    straight(-1, 1),
];
/// A slanting line changes row where the triangle has a neighbour that way, and else column.
const TRIANGLE: [Direction; 6] = [
    straight(0, 1),
    straight(0, -1),
    [(1, 0), (0, 1)],
    [(1, 0), (0, -1)],
    [(0, 1), (-1, 0)],
    [(0, -1), (-1, 0)],
];

impl Shape {
    /// Empty if this shape of board does not have the `pattern`.
    pub(super) fn directions(self, pattern: Pattern) -> &'static [Direction] {
        match (self, pattern) {
            (Self::Square, Pattern::Omni | Pattern::Linear) => &SQUARE,
            (Self::Square, Pattern::Diagonal) => &SQUARE[4..],
            (_, Pattern::Diagonal) | (Self::Hex | Self::Triangle, Pattern::Orthogonal) => &[],
            (Self::Square | Self::Orthosquare, _) => &SQUARE[..4],
            (Self::Hex, _) => &HEX,
            (Self::Triangle, _) => &TRIANGLE,
        }
    }

    /// Where one step in this `pattern` leads. A triangle has each neighbour twice.
    pub fn neighbours(self, pattern: Pattern, from: Point) -> impl Iterator<Item = Point> {
        let step = move |direction: &Direction| direction[usize::from(!from.is_even())];
        let steps = self.directions(pattern).iter().map(step);
        steps.map(move |(x, y)| Point { x: from.x + x, y: from.y + y })
    }
}
