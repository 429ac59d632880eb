//! A game's configuration: a board with its pieces and rules.

use std::collections::{BTreeMap, HashMap, VecDeque};

use strum::{Display, EnumString, VariantNames};

use super::grid::{Area, Pattern, Point, Shape};
use crate::seat::Seat;

/// The largest coordinate, range, value or score in a map.
pub const MAX_NUMBER: i32 = 1_000_000;
pub const MAX_TURNS: u32 = 3000;
const DEFAULT_TURNS: u32 = 200;
const MAX_PIECES: usize = 200;
/// The most cells that a search may have to look at for one piece, and for all together.
const MAX_REACH: usize = 256 * 256;
const MAX_TOTAL_REACH: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub shape: Shape,
    /// The last row and the last column, from 1. An axis with 0 is endless both ways.
    pub size: Point,
    /// The cells that are not clear.
    pub terrain: BTreeMap<Point, Terrain>,
    /// May include kinds that no piece has.
    pub kinds: Vec<PieceKind>,
    /// In their starting positions.
    pub pieces: Vec<Piece>,
    /// The score that wins at once.
    pub goal: Option<u32>,
    /// The moves that each side has.
    pub turns: u32,
    pub conflict: Conflict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Terrain {
    /// No move may end here.
    Block,
    /// A piece that ends its move here leaves the board and scores.
    Exit,
}

/// What happens when a piece lands on an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Conflict {
    /// Landing on an enemy is illegal.
    None,
    /// The enemy is taken.
    Remove,
    /// The piece of lower value is removed, and the other loses that much value.
    Points,
}

/// How the pieces of one name move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceKind {
    /// In lower case.
    pub name: String,
    pub pattern: Pattern,
    /// The most steps in a move. With 0 it cannot move.
    pub range: u32,
    /// What it scores, unless a conflict has lowered that.
    pub value: u32,
    /// Passes over anything.
    pub flies: bool,
    /// Jumps over one piece at a time.
    pub jumps: bool,
    /// Passes through blocks.
    pub unblocks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub seat: Seat,
    /// An index into [`Map::kinds`].
    pub kind: usize,
    pub at: Point,
    /// What it would score.
    pub value: u32,
}

impl PieceKind {
    /// A kind with the default attributes, which cannot move.
    pub(super) fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        Self {
            name,
            pattern: Pattern::Omni,
            range: 0,
            value: 1,
            flies: false,
            jumps: false,
            unblocks: false,
        }
    }
}

impl Default for Map {
    fn default() -> Self {
        let (shape, size, terrain, kinds, pieces) = Default::default();
        Self {
            shape,
            size,
            terrain,
            kinds,
            pieces,
            goal: None,
            turns: DEFAULT_TURNS,
            conflict: Conflict::None,
        }
    }
}

impl Map {
    /// The board. An endless axis goes farther than any piece can.
    pub fn area(&self) -> Area {
        let span =
            |last: i32| if last == 0 { (-100 * MAX_NUMBER, 100 * MAX_NUMBER) } else { (1, last) };
        let (rows, columns) = (span(self.size.x), span(self.size.y));
        Area { first: Point { x: rows.0, y: columns.0 }, last: Point { x: rows.1, y: columns.1 } }
    }

    pub(super) fn kind_named(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.name == name.to_lowercase())
    }

    /// Returns the kind's index.
    pub(super) fn add_kind(&mut self, kind: PieceKind) -> Result<usize, String> {
        let PieceKind { name, pattern, range, .. } = &kind;
        if self.kind_named(name).is_some() {
            return Err(format!("the {name} is described twice; take one out"));
        } else if self.kinds.len() == MAX_PIECES {
            return Err(format!("a map can have at most {MAX_PIECES} kinds of piece"));
        } else if self.shape.directions(*pattern).is_empty() {
            let shape = self.shape;
            return Err(format!("a {shape} board has no {pattern} moves; take `omni` or `linear`"));
        } else if self.reach(&kind) > MAX_REACH {
            return Err(format!(
                "a range of {range} spans over 256 cells of this board; \
                 lower it to 127, or make the board smaller with xMax and yMax"
            ));
        }
        self.kinds.push(kind);
        Ok(self.kinds.len() - 1)
    }

    /// `at` must be a free cell of the board.
    pub(super) fn add_piece(&mut self, seat: Seat, kind: usize, at: Point) -> Result<(), String> {
        self.pieces.push(Piece { seat, kind, at, value: self.kinds[kind].value });
        if self.pieces.len() > MAX_PIECES {
            return Err(format!("a map can have at most {MAX_PIECES} pieces"));
        }
        let reaches = self.pieces.iter().map(|piece| self.reach(&self.kinds[piece.kind]));
        match reaches.fold(0, usize::saturating_add) {
            ..=MAX_TOTAL_REACH => Ok(()),
            _ => Err(format!(
                "the pieces' ranges cover over {MAX_TOTAL_REACH} cells in all; lower them"
            )),
        }
    }

    /// How many cells a search for the moves of `kind` may have to look at.
    pub fn reach(&self, kind: &PieceKind) -> usize {
        let (rows, columns) = self.area().size();
        let [down, across] = [rows, columns].map(|side| side.min(2 * kind.range as usize + 1));
        // A narrow board counts as a square, or its paths could be of any length.
        down.max(across).saturating_pow(2)
    }

    /// For each cell of `area`, the steps to the nearest exit in it, going around blocks.
    pub fn steps_to_exit(&self, area: Area) -> HashMap<Point, u32> {
        let cells = self.terrain.iter();
        let exits = cells.filter(|&(&at, &terrain)| terrain == Terrain::Exit && area.contains(at));
        let mut queue: VecDeque<(Point, u32)> = exits.map(|(&at, _)| (at, 0)).collect();
        let mut steps: HashMap<Point, u32> = queue.iter().copied().collect();
        while let Some((from, distance)) = queue.pop_front() {
            for next in self.shape.neighbours(Pattern::Omni, from) {
                if area.contains(next)
                    && !self.terrain.contains_key(&next)
                    && !steps.contains_key(&next)
                {
                    steps.insert(next, distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        steps
    }
}
