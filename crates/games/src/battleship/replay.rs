//! Plays a log back through the rules that made it.

use super::battle::{Battle, Shot};
use super::layout::Layout;
use super::log::{Entry, Header};
use super::report::Report;
use crate::fault::FaultKind;
use crate::log::Chronicle;
use crate::seat::Seat;
use crate::syntax::Parsed;

/// A game as far as its log has been applied.
#[derive(Clone, Debug)]
pub struct Replay {
    battle: Battle,
    /// For each seat, a fault that no move has followed yet, and that may thus end in `out`.
    open_faults: Vec<Option<FaultKind>>,
    /// A seat that has just been sunk, whose `out` line is due.
    just_sunk: Option<Seat>,
    ended: bool,
}

impl Replay {
    /// The game before its first entry.
    pub fn new(header: &Header) -> Self {
        Self::of(Battle::new(header.map.clone(), header.billing.players.len(), header.idle))
    }

    /// As [`new`](Self::new), from a `battle` in which nothing has happened.
    pub fn of(battle: Battle) -> Self {
        let seats = battle.seats().count();
        Self { battle, open_faults: vec![None; seats], just_sunk: None, ended: false }
    }

    /// The position.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }
}

impl Chronicle for Replay {
    type Entry = Entry;

    fn parse<'a>(&self, line: &'a str) -> Parsed<'a, Option<Entry>> {
        Entry::parse_if_known(self.battle.map(), line)
    }

    fn has_ended(&self) -> bool {
        self.ended
    }

    fn apply(&mut self, entry: &Entry) -> Result<(), String> {
        if let Some(sunk) = self.just_sunk {
            if *entry != Entry::Out(sunk) {
                return Err(format!("{sunk} has lost its last ship, so `out {sunk}` comes next"));
            }
            self.just_sunk = None;
            return Ok(());
        }
        match entry {
            Entry::Place(seat, hulls) => {
                if !self.battle.awaits_fleet(*seat) {
                    return Err(format!("no fleet is due from {seat}"));
                }
                let layout = Layout::new(self.battle.map(), hulls);
                self.battle.place(*seat, layout.map_err(|error| error.to_string())?);
                self.open_faults[*seat] = None;
            }
            Entry::Shot(shot) => self.apply_shot(shot)?,
            Entry::Note(seat, _) => self.check_answer_due(*seat)?,
            Entry::Heat(seat, target, _) => {
                self.check_answer_due(*seat)?;
                self.battle.aim(*target).map_err(|error| error.to_string())?;
            }
            Entry::Fault(seat, kind, _) => {
                self.check_answer_due(*seat)?;
                self.open_faults[*seat] = Some(*kind);
            }
            Entry::Out(seat) => {
                let fault = self.open_faults.get_mut(seat.index()).and_then(Option::take);
                let unfounded = || format!("{seat} has not just been sunk, nor made a fault");
                self.battle.forfeit(*seat, fault.ok_or_else(unfounded)?);
            }
            Entry::End(claimed) => match self.battle.verdict() {
                Some(verdict) if verdict == *claimed => self.ended = true,
                Some(verdict) => {
                    let end = Entry::End(verdict);
                    return Err(format!("by the rules it is `{}`", end.show(self.battle.map())));
                }
                None => return Err(format!("the game is not over: {}", self.what_is_due())),
            },
        }
        Ok(())
    }
}

impl Replay {
    fn apply_shot(&mut self, shot: &Shot) -> Result<(), String> {
        let Shot { shooter, target, cell, outcome: claimed } = shot;
        if self.battle.turn().is_none_or(|turn| turn.seat != *shooter) {
            return Err(format!("{shooter} cannot fire now: {}", self.what_is_due()));
        }
        let board = self.battle.check_shot(*target, *cell).map_err(|error| error.to_string())?;
        let outcome = board.outcome_at(*cell);
        let is_true = match claimed {
            Report::Sunk(ship, Some(cells)) => {
                outcome == Report::Sunk(*ship, None) && board.layout().hulls()[*ship] == **cells
            }
            _ => outcome == *claimed,
        };
        if !is_true {
            let outcome = outcome.show(&self.battle.map().fleet);
            return Err(format!("as {target} placed its ships, a shot at {cell} is `{outcome}`"));
        }
        self.battle.fire(*target, *cell).map_err(|error| error.to_string())?;
        self.open_faults[*shooter] = None;
        self.just_sunk = self.battle.exit(*target).map(|_| *target);
        Ok(())
    }

    fn check_answer_due(&self, seat: Seat) -> Result<(), String> {
        let starts_turn = |turn: super::Turn| turn.seat == seat && turn.target.is_none();
        if self.battle.awaits_fleet(seat) || self.battle.turn().is_some_and(starts_turn) {
            return Ok(());
        }
        Err(format!("no answer is due from {seat}: {}", self.what_is_due()))
    }

    fn what_is_due(&self) -> String {
        let unplaced = self.battle.seats().find(|&seat| self.battle.awaits_fleet(seat));
        match (unplaced, self.battle.turn()) {
            (Some(seat), _) => format!("{seat} has yet to place its fleet"),
            (_, Some(turn)) if turn.target.is_some() => format!("{} has shots left", turn.seat),
            (_, Some(turn)) => format!("it is the turn of {}", turn.seat),
            (None, None) => "the game is decided".to_owned(),
        }
    }
}
