//! The rules of play: whose turn it is, the scores, and who has won.

use arena_text::counted;

use super::board::{Board, PlacementError, Spot};
use super::cell::Cell;
use super::dialect::Dialect;
use super::map::Map;
use super::piece::Piece;
use crate::log::{End, LogHeader};
use crate::seat::Seat;

/// A game, for one seat or two.
#[derive(Clone, Debug)]
pub struct State {
    dialect: Dialect,
    board: Board,
    sides: Vec<Side>,
    turn: Option<Seat>,
    is_stopped: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Side {
    pieces: u32,
    cells: u32,
    is_out: bool,
    /// It went out although its piece had a legal spot.
    has_failed: bool,
}

impl State {
    pub fn new(map: &Map, seats: usize) -> Self {
        let board = Board::new(map);
        let cells = |seat| board.cells_of(seat).count() as u32;
        let sides =
            Seat::all(seats).map(|seat| Side { cells: cells(seat), ..Side::default() }).collect();
        Self { dialect: map.dialect, board, sides, turn: Some(Seat::P1), is_stopped: false }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every seat, in the game or out.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.sides.len())
    }

    /// Who is to move, until the game is over.
    pub fn turn(&self) -> Option<Seat> {
        self.turn
    }

    /// The pieces that a seat has placed, or for 01-edu the cells that it holds.
    pub fn score(&self, seat: Seat) -> u32 {
        if self.dialect == Dialect::FortyTwo {
            self.sides[seat].pieces
        } else {
            self.sides[seat].cells
        }
    }

    /// Places a piece for `seat`, whose turn it is.
    pub fn place(&mut self, seat: Seat, piece: &Piece, spot: Spot) -> Result<(), PlacementError> {
        self.board.check(seat, piece, spot)?;
        for cell in Vec::from_iter(self.board.cells_under(piece, spot).flatten()) {
            self.sides[seat].cells += u32::from(self.board.cells[cell].is_free());
            self.board.cells[cell] = Cell::Owned(seat);
        }
        self.sides[seat].pieces += 1;
        self.pass_turn_from(seat);
        Ok(())
    }

    /// Eliminates `seat`, whose turn it is. The other plays on.
    pub fn eliminate(&mut self, seat: Seat, has_failed: bool) {
        (self.sides[seat].is_out, self.sides[seat].has_failed) = (true, has_failed);
        self.pass_turn_from(seat);
    }

    /// Ends the game with no result, as the 01-edu engine does when a bot fails.
    pub fn stop(&mut self) {
        (self.turn, self.is_stopped) = (None, true);
    }

    fn pass_turn_from(&mut self, seat: Seat) {
        self.turn =
            seat.others(self.sides.len()).chain([seat]).find(|&next| !self.sides[next].is_out);
    }

    pub fn end(&self) -> Option<End> {
        let best = self.seats().map(|seat| self.score(seat)).max();
        let leaders: Vec<Seat> =
            self.seats().filter(|&seat| Some(self.score(seat)) == best).collect();
        let (winner, reason) = match leaders[..] {
            _ if self.turn.is_some() => return None,
            _ if self.is_stopped => (None, "stopped"),
            _ if self.sides.iter().all(|side| side.has_failed && side.pieces == 0) => {
                (None, "forfeit")
            }
            [leader] => (Some(leader), "score"),
            _ => (None, "draw"),
        };
        Some(End { winner, reason: reason.to_owned() })
    }

    /// Who won and why, in a line for people.
    pub fn summary(&self, header: &LogHeader) -> Option<String> {
        let End { winner, reason } = self.end()?;
        let score = |seat| counted(self.score(seat), self.dialect.unit());
        let loser = winner.and_then(|winner| winner.others(self.sides.len()).next());
        Some(match (winner, loser) {
            (Some(winner), Some(loser)) => {
                let (won, lost) = (score(winner), self.score(loser));
                format!("{} beat {} by {won} to {lost}", header.name(winner), header.name(loser))
            }
            (Some(alone), None) => format!("{} reached {}", header.name(alone), score(alone)),
            _ if reason == "draw" => format!("A draw, at {} each", score(Seat::P1)),
            _ if self.is_stopped => "Nobody won: the game was stopped".to_owned(),
            _ => "Nobody won: no piece was placed".to_owned(),
        })
    }
}
