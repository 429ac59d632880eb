//! The rules of play: which moves are legal, what they do, and who has won.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use arena_text::counted;

use super::grid::{Pattern, Point};
use super::map::{Conflict, Map, Piece, PieceKind, Terrain};
use super::path_search::PathSearch;
use crate::log::{End, LogHeader};
use crate::seat::Seat;

/// It displays as `3,3 4,5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("the game is over")]
    Over,
    #[error("there is no piece on {0}")]
    NoPiece(Point),
    #[error("the {0} on {1} is the opponent's")]
    NotOwn(String, Point),
    #[error("a piece must leave its cell")]
    SameCell,
    #[error("{0} is off the board")]
    OffBoard(Point),
    #[error("{0} is a block, and nothing ends on one")]
    Block(Point),
    #[error("its own piece stands on {0}")]
    OwnPiece(Point),
    #[error("an enemy stands on {0}, and this map has neither REMOVE nor POINT_CONFLICT")]
    Enemy(Point),
    #[error("the {0} has no descriptor or no range, and cannot move")]
    Immobile(String),
    #[error("the {0} has no {1} path within {steps}", steps = counted(*.2, "step"))]
    NoPath(String, Pattern, u32),
}

/// A game from its first move to its end.
#[derive(Clone, Debug)]
pub struct State {
    map: Arc<Map>,
    pieces: Vec<Piece>,
    scores: [u32; 2],
    /// The moves of both sides together.
    moves: u32,
    has_forfeited: [bool; 2],
    /// The side on turn has no legal move.
    is_stuck: bool,
}

impl State {
    pub fn new(map: Arc<Map>) -> Self {
        let pieces = map.pieces.clone();
        let mut state = Self {
            map,
            pieces,
            scores: [0; 2],
            moves: 0,
            has_forfeited: [false; 2],
            is_stuck: false,
        };
        state.is_stuck = !state.can_move();
        state
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// In seat order.
    pub fn scores(&self) -> [u32; 2] {
        self.scores
    }

    /// Counts from 1. A round is one move of each side.
    pub fn round(&self) -> u32 {
        self.moves / 2 + 1
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn mover(&self) -> Seat {
        if self.moves.is_multiple_of(2) { Seat::P1 } else { Seat::P2 }
    }

    pub fn piece_at(&self, at: Point) -> Option<Piece> {
        self.pieces.iter().copied().find(|piece| piece.at == at)
    }

    pub fn legal_moves(&self, search: &mut PathSearch) -> Vec<Move> {
        let mut moves = Vec::new();
        for piece in self.own_pieces() {
            moves.extend(
                search.ends(&self.map, &self.pieces, piece).map(|to| Move { from: piece.at, to }),
            );
        }
        moves
    }

    /// The path of a move, if the side on turn may make it.
    pub fn check(&self, Move { from, to }: Move) -> Result<Vec<Point>, MoveError> {
        let piece = self.piece_at(from).ok_or(MoveError::NoPiece(from))?;
        let (kind, mut search) = (&self.map.kinds[piece.kind], PathSearch::default());
        Err(match self.piece_at(to) {
            _ if self.is_over() => MoveError::Over,
            _ if piece.seat != self.mover() => MoveError::NotOwn(kind.name.clone(), from),
            _ if search.ends(&self.map, &self.pieces, piece).any(|end| end == to) => {
                return Ok(search.path(to));
            }
            _ if to == from => MoveError::SameCell,
            _ if kind.range == 0 => MoveError::Immobile(kind.name.clone()),
            _ if !self.map.area().contains(to) => MoveError::OffBoard(to),
            _ if self.map.terrain.get(&to) == Some(&Terrain::Block) => MoveError::Block(to),
            Some(other) if other.seat == piece.seat => MoveError::OwnPiece(to),
            Some(_) if self.map.conflict == Conflict::None => MoveError::Enemy(to),
            _ => MoveError::NoPath(kind.name.clone(), kind.pattern, kind.range),
        })
    }

    /// Makes a move that is known to be legal.
    pub fn play(&mut self, Move { from, to }: Move) {
        let (Some(mut mover), defender) = (self.piece_at(from), self.piece_at(to)) else { return };
        mover.at = to;
        let survivor = match defender {
            Some(defender) if self.map.conflict == Conflict::Points => {
                let stronger = std::cmp::max_by_key(mover, defender, |piece| piece.value);
                Some(Piece { value: mover.value.abs_diff(defender.value), ..stronger })
                    .filter(|piece| piece.value > 0)
            }
            None if self.map.terrain.contains_key(&to) => {
                self.scores[mover.seat.index()] += mover.value;
                None
            }
            _ => Some(mover),
        };
        self.pieces.retain(|piece| piece.at != from && piece.at != to);
        self.pieces.extend(survivor);
        self.moves += 1;
        self.is_stuck = !self.can_move();
    }

    pub fn forfeit(&mut self, seat: Seat) {
        self.has_forfeited[seat.index()] = true;
    }

    pub fn is_over(&self) -> bool {
        self.result().is_some()
    }

    /// The winner, if there is one, and the reason in a word.
    pub fn result(&self) -> Option<(Option<Seat>, &'static str)> {
        let [first, second] = self.scores;
        let leader = (first != second).then_some(if first > second { Seat::P1 } else { Seat::P2 });
        Some(match self.has_forfeited {
            [true, true] => (None, "forfeit"),
            [true, false] => (Some(Seat::P2), "forfeit"),
            [false, true] => (Some(Seat::P1), "forfeit"),
            _ if self.map.goal.is_some_and(|goal| first.max(second) >= goal) => (leader, "score"),
            _ if self.round() > self.map.turns => {
                (leader, if leader.is_some() { "turns" } else { "draw" })
            }
            _ if self.is_stuck => (self.mover().others(2).next(), "stuck"),
            _ => return None,
        })
    }

    /// The result, as the log has it.
    pub fn end(&self) -> Option<End> {
        self.result().map(|(winner, reason)| End { winner, reason: reason.to_owned() })
    }

    /// Who won and why, in a line for people.
    pub fn summary(&self, header: &LogHeader) -> Option<String> {
        let (winner, reason) = self.result()?;
        let turns = counted(self.map.turns, "turn");
        let Some((winner, loser)) =
            winner.and_then(|winner| Some((winner, winner.others(2).next()?)))
        else {
            let draw =
                format!("A draw after {turns}, at {} each", counted(self.scores[0], "point"));
            return Some(if reason == "draw" {
                draw
            } else {
                "Nobody won; both forfeited".to_owned()
            });
        };
        let why = match reason {
            "score" => "it reached the winning score".to_owned(),
            "turns" => format!("it led after {turns}"),
            "stuck" if self.own_pieces().next().is_none() => {
                format!("{} has no piece left", header.name(loser))
            }
            "stuck" => format!("{} has no legal move", header.name(loser)),
            _ => format!("{} forfeited", header.name(loser)),
        };
        let [won, lost] = [winner, loser].map(|seat| self.scores[seat.index()]);
        Some(format!("{} won, at {won} to {lost}; {why}", header.name(winner)))
    }

    fn own_pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().filter(|piece| piece.seat == self.mover())
    }

    fn can_move(&self) -> bool {
        // Nearly always there is a free cell next door, and no need for a search.
        let is_free = |at| {
            self.map.area().contains(at)
                && !self.map.terrain.contains_key(&at)
                && self.piece_at(at).is_none()
        };
        let can_step = |Piece { kind, at, .. }| {
            let kind: &PieceKind = &self.map.kinds[kind];
            kind.range > 0 && self.map.shape.neighbours(kind.pattern, at).any(is_free)
        };
        self.own_pieces().any(can_step) || !self.legal_moves(&mut PathSearch::default()).is_empty()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.from, self.to)
    }
}

impl FromStr for Move {
    type Err = ();

    /// Forgives brackets, and spaces beside a comma.
    fn from_str(text: &str) -> Result<Self, ()> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let text = parts.join(",").replace(['(', ')'], " ");
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [from, to] => Ok(Self { from: from.parse()?, to: to.parse()? }),
            _ => Err(()),
        }
    }
}
