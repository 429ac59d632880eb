//! Reads a bot's answers to `place` and `fire`, and says what is wrong with them.

use std::fmt;

use arena_text::{counted, joined, printable};

use super::cell::Cell;
use super::cell_set::CellSet;
use super::layout::Layout;
use super::map::Map;
use super::notation::{HullError, read_hull};
use super::state::{ShotError, State};
use crate::fault::{FaultKind, Refusal};
use crate::protocol::{DEBUG_HINT, after_word};
use crate::seat::Seat;

const CELL_HINT: &str = "a cell is a row letter and a column number from 1: A1 is top left";

/// Reads and checks a fleet, written as in an answer to `place`.
pub fn read_layout(map: &Map, answer: &str) -> Result<Layout, Refusal> {
    let hulls: Vec<_> = ships(answer).iter().map(|ship| read_hull(ship)).collect();
    if let Some(Err(error)) = hulls.iter().find(|hull| matches!(hull, Err(HullError::Malformed(_))))
    {
        return Err(Refusal::new(FaultKind::BadReply, error).hint(form_hint(answer)));
    }
    let illegal =
        |error: &dyn ToString| Refusal::new(FaultKind::IllegalPlacement, error.to_string());
    let hulls: Result<Vec<_>, _> = hulls.into_iter().collect();
    let hulls = hulls.map_err(|error| illegal(&error).hint(CELL_HINT))?;
    Layout::new(map, &hulls).map_err(|error| {
        illegal(&error).hint(
            "the whole fleet goes on one line. Size, ships, land and rules can change from game \
             to game: read them, or answer `random`",
        )
    })
}

/// Splits an answer into ships. A space beside a `-` or a `,` does not end a ship.
fn ships(answer: &str) -> Vec<String> {
    let mut ships: Vec<String> = Vec::new();
    for word in answer.split_whitespace() {
        match ships.last_mut() {
            Some(ship) if ship.ends_with(['-', ',']) || word.starts_with(['-', ',']) => {
                *ship += word
            }
            _ => ships.push(word.to_owned()),
        }
    }
    ships
}

/// The likely cause of an answer that has the wrong form.
fn form_hint(answer: &str) -> &'static str {
    let is_punctuation = |c: char| !c.is_alphanumeric();
    let mut words = answer.split(is_punctuation).filter(|word| !word.is_empty());
    if answer.contains(char::REPLACEMENT_CHARACTER) || answer.contains('\0') {
        "answers are plain ASCII text, not UTF-16 or binary"
    } else if answer.to_ascii_lowercase().starts_with("ready") {
        "only `hello`, `place` and `fire` are answered, each with one line"
    } else if words.clone().all(Cell::is_name) {
        "only spaces stand between the cells of a `fire`, and between the ships of a `place`"
    } else if ["fire", "place"].iter().any(|question| after_word(answer, question).is_some()) {
        "an answer is the cells alone, without the word of the question"
    } else if words.all(|word| word.chars().filter(|c| !c.is_ascii_digit()).count() <= 1) {
        CELL_HINT
    } else {
        DEBUG_HINT
    }
}

/// An answer to `fire`. It displays as a bot would send it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volley {
    /// `None` means the next living seat.
    pub target: Option<Seat>,
    pub cells: Vec<Cell>,
}

impl Volley {
    /// Parses `answer` into `self`, to reuse its allocation, and [checks](Self::check) it.
    pub(super) fn read(&mut self, state: &State, answer: &str) -> Result<Seat, Refusal> {
        let (target, names) = match answer.split_once(':') {
            Some((seat, names)) if Seat::named(seat.trim()).is_some() => (seat.trim(), names),
            _ => ("", answer),
        };
        self.target = Seat::named(target);
        self.cells.clear();
        let mut off_board = None;
        for name in names.split_whitespace() {
            match Cell::named(name) {
                Some(cell) => self.cells.push(cell),
                None if Cell::is_name(name) => off_board = off_board.or(Some(name)),
                None => {
                    let problem = format!("`{}` is not a cell such as `B7`", printable(name, 32));
                    return Err(Refusal::new(FaultKind::BadReply, problem).hint(form_hint(answer)));
                }
            }
        }
        if let Some(name) = off_board {
            let (name, last) = (printable(name, 12), state.map().size.last());
            let problem = format!("{name} is off the board, which goes from A1 to {last}");
            return Err(Refusal::new(FaultKind::IllegalShot, problem).hint(CELL_HINT));
        }
        self.check(state)
    }

    /// Returns the target, if every shot is legal for the seat on turn.
    pub fn check(&self, state: &State) -> Result<Seat, Refusal> {
        let turn = state.turn().ok_or(ShotError::NotDue)?;
        let target = self.target.or_else(|| state.opponents(turn.seat).next());
        let target = target.ok_or(ShotError::NotDue)?;
        if self.cells.len() != turn.shots {
            let (asked, given) = (counted(turn.shots, "cell"), self.cells.len());
            let problem = format!("`fire {}` asks for {asked}, not {given}", turn.shots);
            let hint = "the number after `fire` can change on every turn";
            return Err(Refusal::new(FaultKind::IllegalShot, problem).hint(hint));
        }
        let mut aimed_at = CellSet::EMPTY;
        for &cell in &self.cells {
            state.check_shot(target, cell)?;
            if !aimed_at.insert(cell) {
                let problem = format!("{cell} stands twice in the answer");
                return Err(Refusal::new(FaultKind::IllegalShot, problem));
            }
        }
        Ok(target)
    }
}

impl fmt::Display for Volley {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(target) = self.target {
            write!(f, "{target}: ")?;
        }
        joined(&self.cells, " ").fmt(f)
    }
}

impl From<ShotError> for Refusal {
    fn from(error: ShotError) -> Self {
        Self::new(FaultKind::IllegalShot, error).hint(match error {
            ShotError::OffBoard(..) => CELL_HINT,
            ShotError::Land(_) | ShotError::Repeated(_) => {
                "the legal targets are the `.` cells of the last `enemy` board that it was sent"
            }
            _ => "with no `SEAT:` before them, shots aim at the next living seat",
        })
    }
}
