//! A board with its pieces and rules: all that a game is played on.

use std::collections::{BTreeMap, HashMap, VecDeque};

use strum::{Display, EnumString, VariantNames};

use super::grid::{Area, Pattern, Point, Shape};
use crate::seat::Seat;

/// The largest coordinate, range, value or score in a map.
pub const MAX_NUMBER: i32 = 1_000_000;
/// The highest TURN_LIMIT, and that of a map which has none.
pub const MAX_TURNS: u32 = 3000;
const DEFAULT_TURNS: u32 = 200;
const MAX_PIECES: usize = 200;
/// The most cells that a search may have to look at for one piece, and for all together.
const MAX_REACH: usize = 256 * 256;
const MAX_TOTAL_REACH: usize = 1 << 20;

/// What is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// Of its cells.
    pub shape: Shape,
    /// The last row and the last column, from 1. An axis with 0 is endless both ways.
    pub size: Point,
    /// The cells that are not clear.
    pub terrain: BTreeMap<Point, Terrain>,
    /// Those of its pieces, and maybe more.
    pub kinds: Vec<PieceKind>,
    /// As they stand at first.
    pub pieces: Vec<Piece>,
    /// The score that wins at once.
    pub goal: Option<u32>,
    /// The moves that each side has.
    pub turns: u32,
    /// What happens when a piece lands on an enemy.
    pub conflict: Conflict,
}

/// A cell that is not clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Terrain {
    /// Nothing ends on it.
    Block,
    /// A piece that ends on it leaves, and scores.
    Exit,
}

/// What happens when a piece lands on an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Conflict {
    /// It may not.
    None,
    /// The enemy is taken.
    Remove,
    /// The lower value goes, and the other loses that much.
    Points,
}

/// How the pieces of one name move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceKind {
    /// In lower case.
    pub name: String,
    /// Which way.
    pub pattern: Pattern,
    /// The most steps in a move. With 0 it cannot move.
    pub range: u32,
    /// What it scores, unless a conflict has lowered that.
    pub value: u32,
    /// It goes over anything.
    pub flies: bool,
    /// It goes over one piece at a time.
    pub jumps: bool,
    /// It goes through blocks.
    pub unblocks: bool,
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Whose it is.
    pub seat: Seat,
    /// Its place among the map's kinds.
    pub kind: usize,
    /// Where it stands.
    pub at: Point,
    /// What it would score.
    pub value: u32,
}

impl PieceKind {
    /// One that cannot move.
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

    /// Adds a kind, or says why no piece can be of it on this board.
    pub(super) fn add_kind(&mut self, kind: PieceKind) -> Result<usize, String> {
        let PieceKind { name, pattern, range, .. } = &kind;
        if self.kind_named(name).is_some() {
            return Err(format!("the {name} is described twice; take one out"));
        } else if self.kinds.len() == MAX_PIECES {
            return Err(format!("a map can have at most {MAX_PIECES} kinds of piece"));
        } else if self.shape.directions(*pattern).is_empty() {
            return Err(format!(
                "a {} board has no {pattern} moves; take `omni` or `linear`",
                self.shape
            ));
        } else if self.reach(&kind) > MAX_REACH {
            return Err(format!(
                "a range of {range} spans over 256 cells of this board; \
                 lower it to 127, or make the board smaller with xMax and yMax"
            ));
        }
        self.kinds.push(kind);
        Ok(self.kinds.len() - 1)
    }

    /// Adds a piece on a free cell of the board, or says why there is no room for one more.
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

    /// How many cells a search for its moves may have to look at.
    pub fn reach(&self, kind: &PieceKind) -> usize {
        let (rows, columns) = self.area().size();
        let [down, across] = [rows, columns].map(|side| side.min(2 * kind.range as usize + 1));
        // A narrow board counts as a square, or its paths could be of any length.
        down.max(across).saturating_pow(2)
    }

    /// For the cells of `area`, the steps to the nearest exit within it, round blocks.
    pub fn steps_to_exit(&self, area: Area) -> HashMap<Point, u32> {
        let exits = self
            .terrain
            .iter()
            .filter(|&(&at, &terrain)| terrain == Terrain::Exit && area.contains(at));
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
