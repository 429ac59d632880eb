//! The rules of play: whose turn it is, which shots are legal, and who has won.

use std::sync::Arc;

use arena_text::{counted, joined};
use strum::{Display, EnumString, VariantNames};

use super::board::Board;
use super::cell::{Cell, Size};
use super::layout::Layout;
use super::map::Map;
use super::rules::Again;
use super::shot_result::ShotResult;
use crate::fault::FaultKind;
use crate::seat::Seat;

/// A game from its first placement to its result.
#[derive(Clone, Debug)]
pub struct State {
    map: Arc<Map>,
    sides: Vec<Side>,
    stage: Stage,
    idle: Option<Seat>,
}

#[derive(Clone, Debug, Default)]
struct Side {
    board: Option<Board>,
    fired: u32,
    hits: u32,
    elimination: Option<Elimination>,
    /// How many seats were in the game, this one included, just before it left.
    rank: usize,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Placing,
    Firing(Turn),
    Over(GameResult),
}

/// A turn in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: Seat,
    /// How many shots are left.
    pub shots: usize,
    /// Set by the first shot.
    pub target: Option<Seat>,
    has_hit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Elimination {
    Sunk,
    Forfeit(FaultKind),
}

/// How the last seat went out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum EndReason {
    Sunk,
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// `None` if every seat forfeited.
    pub winner: Option<Seat>,
    pub reason: EndReason,
}

/// A shot and its true outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    pub shooter: Seat,
    pub target: Seat,
    pub cell: Cell,
    pub outcome: ShotResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShotError {
    #[error("no shot is due")]
    NotDue,
    #[error("{0} cannot fire at itself")]
    OwnBoard(Seat),
    #[error("there is no {0} in this game")]
    NoSuchSeat(Seat),
    #[error("{0} is out of the game")]
    Out(Seat),
    #[error("all the shots of a turn aim at one seat, here {0}")]
    SecondTarget(Seat),
    #[error("{0} is off the board, which goes from A1 to {last}", last = .1.last())]
    OffBoard(Cell, Size),
    #[error("{0} is land")]
    Land(Cell),
    #[error("{0} has been shot already")]
    Repeated(Cell),
}

impl State {
    /// A game for `seats`, none of which has placed. An `idle` seat never has a turn.
    pub fn new(map: Arc<Map>, seats: usize, idle: Option<Seat>) -> Self {
        Self { map, sides: vec![Side::default(); seats], stage: Stage::Placing, idle }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Every seat, in the game or out.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.sides.len())
    }

    /// A seat's board, if it has placed.
    pub fn board(&self, seat: Seat) -> Option<&Board> {
        self.sides.get(seat.index())?.board.as_ref()
    }

    pub fn elimination(&self, seat: Seat) -> Option<Elimination> {
        self.sides.get(seat.index())?.elimination
    }

    pub fn fired(&self, seat: Seat) -> u32 {
        self.sides[seat].fired
    }

    pub fn hits(&self, seat: Seat) -> u32 {
        self.sides[seat].hits
    }

    /// 1 for a seat that is still in the game, and more the earlier it left.
    pub fn rank(&self, seat: Seat) -> usize {
        self.sides[seat].rank.max(1)
    }

    pub fn awaits_fleet(&self, seat: Seat) -> bool {
        self.sides
            .get(seat.index())
            .is_some_and(|side| side.board.is_none() && side.elimination.is_none())
    }

    /// The turn in progress, unless the fleets are being placed or the game is over.
    pub fn turn(&self) -> Option<Turn> {
        if let Stage::Firing(turn) = self.stage { Some(turn) } else { None }
    }

    pub fn result(&self) -> Option<GameResult> {
        if let Stage::Over(result) = self.stage { Some(result) } else { None }
    }

    /// The living opponents of `seat`, in turn order. The first is its default target.
    pub fn opponents(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        seat.others(self.sides.len()).filter(|&other| self.sides[other].elimination.is_none())
    }

    /// `seat` must [have yet to place](Self::awaits_fleet).
    pub fn place(&mut self, seat: Seat, layout: Layout) {
        self.sides[seat].board = Some(Board::new(&self.map, layout));
        self.start_if_all_placed();
    }

    /// Eliminates a seat whose answer is due, or any living seat between two turns.
    pub fn forfeit(&mut self, seat: Seat, fault: FaultKind) {
        if let Some(turn) = self.turn() {
            self.eliminate(seat, Elimination::Forfeit(fault));
            if seat == turn.seat {
                self.pass_turn_from(seat, EndReason::Forfeit);
            } else {
                self.start_turn(Some(turn.seat), EndReason::Forfeit);
            }
        } else {
            // Placements are judged together, so all who fail at them share the last rank.
            self.sides[seat].rank = self.sides.len();
            self.sides[seat].elimination = Some(Elimination::Forfeit(fault));
            self.start_if_all_placed();
        }
    }

    /// The board of `target`, if the seat on turn may fire at it.
    pub fn target_board(&self, target: Seat) -> Result<&Board, ShotError> {
        let turn = self.turn().ok_or(ShotError::NotDue)?;
        let side = self.sides.get(target.index()).ok_or(ShotError::NoSuchSeat(target))?;
        match turn.target {
            Some(first) if first != target => Err(ShotError::SecondTarget(first)),
            _ if target == turn.seat => Err(ShotError::OwnBoard(target)),
            _ if side.elimination.is_some() => Err(ShotError::Out(target)),
            _ => side.board.as_ref().ok_or(ShotError::Out(target)),
        }
    }

    /// The board of `target`, if the seat on turn may fire at `cell` there.
    pub fn check_shot(&self, target: Seat, cell: Cell) -> Result<&Board, ShotError> {
        match self.target_board(target)? {
            board if board.opponent_view().open().contains(cell) => Ok(board),
            _ if !self.map.size.contains(cell) => Err(ShotError::OffBoard(cell, self.map.size)),
            _ if self.map.land.contains(cell) => Err(ShotError::Land(cell)),
            _ => Err(ShotError::Repeated(cell)),
        }
    }

    /// Fires one shot of the turn. The turn ends with its last shot, or when its target is out.
    pub fn fire(&mut self, target: Seat, cell: Cell) -> Result<Shot, ShotError> {
        self.check_shot(target, cell)?;
        let (Stage::Firing(turn), Some(board)) = (&mut self.stage, &mut self.sides[target].board)
        else {
            return Err(ShotError::NotDue);
        };
        let outcome = board.take_shot(cell);
        let target_is_sunk = board.is_sunk();
        turn.shots -= 1;
        turn.target = Some(target);
        turn.has_hit |= outcome.is_hit();
        let turn = *turn;
        self.sides[turn.seat].fired += 1;
        self.sides[turn.seat].hits += u32::from(outcome.is_hit());
        if target_is_sunk {
            self.eliminate(target, Elimination::Sunk);
        }
        if target_is_sunk || turn.shots == 0 {
            if turn.has_hit && self.map.rules.again == Again::Yes {
                self.start_turn(Some(turn.seat), EndReason::Sunk);
            } else {
                self.pass_turn_from(turn.seat, EndReason::Sunk);
            }
        }
        Ok(Shot { shooter: turn.seat, target, cell, outcome })
    }

    /// Who won and why, in a line for people. `names` has one for each seat.
    pub fn summary(&self, names: &[impl AsRef<str>]) -> Option<String> {
        let result = self.result()?;
        let name = |seat: Seat| format!("{} ({seat})", names[seat.index()].as_ref());
        let losers = self.seats().filter_map(|seat| match self.elimination(seat)? {
            Elimination::Sunk => Some(format!("{} was sunk", name(seat))),
            Elimination::Forfeit(fault) => Some(format!("{} forfeited: {fault}", name(seat))),
        });
        let losers = joined(losers, "; ");
        Some(match result.winner {
            None => format!("Nobody won; {losers}"),
            Some(seat) => {
                let shots = counted(self.fired(seat), "shot");
                let when = if result.reason == EndReason::Sunk { "in" } else { "after" };
                format!("{} won {when} {shots}; {losers}", name(seat))
            }
        })
    }

    fn eliminate(&mut self, seat: Seat, elimination: Elimination) {
        self.sides[seat].rank = 1 + self.opponents(seat).count();
        self.sides[seat].elimination = Some(elimination);
    }

    fn start_if_all_placed(&mut self) {
        if !self.seats().any(|seat| self.awaits_fleet(seat)) {
            let first = self.seats().find(|&seat| self.elimination(seat).is_none());
            self.start_turn(first, EndReason::Forfeit);
        }
    }

    fn pass_turn_from(&mut self, seat: Seat, reason: EndReason) {
        let next = self.opponents(seat).next();
        self.start_turn(next.or(Some(seat)), reason);
    }

    /// Starts a turn for a living seat, or ends the game for `reason` if it has no opponent.
    fn start_turn(&mut self, seat: Option<Seat>, reason: EndReason) {
        let turn = seat.and_then(|seat| {
            let seat = if Some(seat) == self.idle { self.opponents(seat).next()? } else { seat };
            let boards = self.opponents(seat).filter_map(|other| self.board(other));
            let fewest_open = boards.map(|board| board.opponent_view().open_count()).min()?;
            let afloat = self.board(seat)?.owner_view().afloat().len();
            let shots = self.map.rules.shots.in_turn(afloat, fewest_open);
            Some(Turn { seat, shots, target: None, has_hit: false })
        });
        self.stage = turn.map_or(Stage::Over(GameResult { winner: seat, reason }), Stage::Firing);
    }
}
