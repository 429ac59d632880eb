//! The notes and heat that a bot sends before an answer, held until the answer is judged.

use crate::battleship::{CellValues, LogEntry, Size};
use crate::fault::Refusal;
use crate::protocol::{MAX_NOTE_LENGTH, Notes, after_word};
use crate::seat::Seat;
use crate::session::ReplyOutcome;
use crate::text::printable;

#[derive(Default)]
pub struct Asides {
    /// Notes, and the faults among them.
    entries: Vec<LogEntry>,
    notes: Notes,
    heat: Option<CellValues>,
}

impl Asides {
    /// Takes `line` if it is no answer. `board` is the size of the board that is being fired at.
    pub fn take(
        &mut self,
        seat: Seat,
        line: &str,
        is_whole: bool,
        board: Option<Size>,
    ) -> Option<ReplyOutcome> {
        if line.is_empty() && is_whole {
            return Some(ReplyOutcome::Annotation);
        }
        if line.starts_with('#') {
            let (note, heard) = self.notes.take(line);
            self.entries.extend(note.map(|note| LogEntry::Note(seat, note)));
            return Some(heard);
        }
        let numbers = after_word(line, "heat")?;
        let heat = match board {
            None => Err("heat goes before an answer to `fire`".to_owned()),
            Some(_) if !is_whole => Err("the line is too long".to_owned()),
            Some(size) => CellValues::parse(size, numbers.split_whitespace()),
        };
        Some(match heat {
            Ok(heat) => {
                self.heat = Some(heat);
                ReplyOutcome::Annotation
            }
            Err(problem) => ReplyOutcome::Dropped(format!("its heat was dropped: {problem}")),
        })
    }

    /// Adds a fault. Heat that came with the refused answer goes with it.
    pub fn add_fault(&mut self, seat: Seat, refusal: &Refusal) {
        let text = printable(&refusal.problem, MAX_NOTE_LENGTH);
        self.entries.push(LogEntry::Fault(seat, refusal.kind, text));
        self.heat = None;
    }

    pub fn take_heat(&mut self) -> Option<CellValues> {
        self.heat.take()
    }

    pub fn drain(&mut self) -> impl Iterator<Item = LogEntry> {
        self.notes = Notes::default();
        self.entries.drain(..)
    }
}
