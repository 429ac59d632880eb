//! Plays a log back through the rules that made it.

use arena_text::syntax::Parsed;

use super::layout::Layout;
use super::log::{Header, LogEntry};
use super::shot_result::ShotResult;
use super::state::{Shot, State, Turn};
use crate::fault::FaultKind;
use crate::log::Replay;
use crate::seat::Seat;

/// A game as far as its log has been applied.
#[derive(Clone, Debug)]
pub struct BattleshipReplay {
    state: State,
    /// For each seat, a fault that no move has followed yet, and that may thus end in `out`.
    pending_faults: Vec<Option<FaultKind>>,
    /// A seat that has just been sunk, whose `out` line is due.
    just_sunk: Option<Seat>,
    ended: bool,
}

impl BattleshipReplay {
    pub fn new(header: &Header) -> Self {
        Self::of(State::new(header.map.clone(), header.common.players.len(), header.idle))
    }

    /// As [`new`](Self::new), from a `state` in which nothing has happened.
    pub fn of(state: State) -> Self {
        let seats = state.seats().count();
        Self { state, pending_faults: vec![None; seats], just_sunk: None, ended: false }
    }

    pub fn state(&self) -> &State {
        &self.state
    }
}

impl Replay for BattleshipReplay {
    type LogEntry = LogEntry;

    fn parse<'a>(&self, line: &'a str) -> Parsed<'a, Option<LogEntry>> {
        LogEntry::parse_if_known(self.state.map(), line)
    }

    fn has_ended(&self) -> bool {
        self.ended
    }

    fn apply(&mut self, entry: &LogEntry) -> Result<(), String> {
        if let Some(sunk) = self.just_sunk {
            if *entry != LogEntry::Out(sunk) {
                return Err(format!("{sunk} has lost its last ship, so `out {sunk}` comes next"));
            }
            self.just_sunk = None;
            return Ok(());
        }
        match entry {
            LogEntry::Place(seat, hulls) => {
                if !self.state.awaits_fleet(*seat) {
                    return Err(format!("no fleet is due from {seat}"));
                }
                let layout = Layout::new(self.state.map(), hulls);
                self.state.place(*seat, layout.map_err(|error| error.to_string())?);
                self.pending_faults[*seat] = None;
            }
            LogEntry::Shot(shot) => self.apply_shot(shot)?,
            LogEntry::Note(seat, _) => self.check_answer_due(*seat)?,
            LogEntry::Heat(seat, target, _) => {
                self.check_answer_due(*seat)?;
                self.state.target_board(*target).map_err(|error| error.to_string())?;
            }
            LogEntry::Fault(seat, kind, _) => {
                if *kind != FaultKind::Exited || !self.may_leave(*seat) {
                    self.check_answer_due(*seat)?;
                }
                self.pending_faults[*seat] = Some(*kind);
            }
            LogEntry::Out(seat) => {
                let fault = self.pending_faults.get_mut(seat.index()).and_then(Option::take);
                let no_cause = || format!("{seat} has not just been sunk, nor made a fault");
                self.state.forfeit(*seat, fault.ok_or_else(no_cause)?);
            }
            LogEntry::End(claimed) => match self.state.result() {
                Some(result) if result == *claimed => self.ended = true,
                Some(result) => {
                    let end = LogEntry::End(result);
                    return Err(format!("by the rules it is `{}`", end.show(self.state.map())));
                }
                None => return Err(format!("the game is not over: {}", self.what_is_due())),
            },
        }
        Ok(())
    }
}

impl BattleshipReplay {
    fn apply_shot(&mut self, shot: &Shot) -> Result<(), String> {
        let Shot { shooter, target, cell, outcome: claimed } = shot;
        if self.state.turn().is_none_or(|turn| turn.seat != *shooter) {
            return Err(format!("{shooter} cannot fire now: {}", self.what_is_due()));
        }
        let board = self.state.check_shot(*target, *cell).map_err(|error| error.to_string())?;
        let outcome = board.outcome_at(*cell);
        let is_true = match claimed {
            ShotResult::Sunk(ship, Some(cells)) => {
                outcome == ShotResult::Sunk(*ship, None) && board.layout().hulls()[*ship] == **cells
            }
            _ => outcome == *claimed,
        };
        if !is_true {
            let outcome = outcome.show(&self.state.map().fleet);
            return Err(format!("as {target} placed its ships, a shot at {cell} is `{outcome}`"));
        }
        self.state.fire(*target, *cell).map_err(|error| error.to_string())?;
        self.pending_faults.fill(None);
        self.just_sunk = self.state.elimination(*target).map(|_| *target);
        Ok(())
    }

    /// A person can leave while another is still to take their turn.
    fn may_leave(&self, seat: Seat) -> bool {
        let is_due = |turn: Turn| turn.target.is_none();
        self.state.turn().is_some_and(is_due) && self.state.target_board(seat).is_ok()
    }

    fn check_answer_due(&self, seat: Seat) -> Result<(), String> {
        let starts_turn = |turn: Turn| turn.seat == seat && turn.target.is_none();
        if self.state.awaits_fleet(seat) || self.state.turn().is_some_and(starts_turn) {
            return Ok(());
        }
        Err(format!("no answer is due from {seat}: {}", self.what_is_due()))
    }

    fn what_is_due(&self) -> String {
        let unplaced = self.state.seats().find(|&seat| self.state.awaits_fleet(seat));
        match (unplaced, self.state.turn()) {
            (Some(seat), _) => format!("{seat} has yet to place its fleet"),
            (_, Some(turn)) if turn.target.is_some() => format!("{} has shots left", turn.seat),
            (_, Some(turn)) => format!("it is the turn of {}", turn.seat),
            (None, None) => "the game is decided".to_owned(),
        }
    }
}
