//! The lines that a session has written for each seat and for the log.

use std::fmt::Display;
use std::time::Duration;

use arena_text::{printable, push_line};

use crate::fault::Refusal;
use crate::log::{LogHeader, fault_line, note_line};
use crate::protocol::MAX_NOTE_LENGTH;
use crate::rng::{Purpose, Rng};
use crate::seat::Seat;
use crate::setup::GameSetup;

/// The most notes that are kept with one move.
const MAX_NOTES: usize = 64;

pub struct Output {
    pub header: LogHeader,
    budget: Option<Duration>,
    seats: Vec<SeatOutput>,
    pub(super) log: String,
    is_logged: bool,
    /// Whether notes and faults wait for [`release`](Self::release).
    pub(super) holds_annotations: bool,
}

#[derive(Default)]
struct SeatOutput {
    outbox: String,
    /// Lines for the log that wait for their turn.
    held: String,
    /// How many have come with the current move.
    notes: usize,
}

impl Output {
    /// Starts the log of `game` on `map`.
    pub fn new(setup: &GameSetup<'_>, game: &str, map: impl Display) -> Self {
        let header = LogHeader::of(setup);
        let log = if setup.is_logged { header.show(game, map).to_string() } else { String::new() };
        let seat = |_| SeatOutput { outbox: String::with_capacity(1024), ..SeatOutput::default() };
        let seats = setup.participants.iter().map(seat).collect();
        Self {
            header,
            budget: setup.limits.budget,
            seats,
            log,
            is_logged: setup.is_logged,
            holds_annotations: false,
        }
    }

    /// What `seat` has yet to be sent.
    pub fn outbox(&mut self, seat: Seat) -> &mut String {
        &mut self.seats[seat].outbox
    }

    pub fn send_to_all(&mut self, line: impl Display) {
        self.seats.iter_mut().for_each(|seat| push_line!(seat.outbox, "{line}"));
    }

    /// Sends the lines that tell `seat` of a new game, which end with its `map`.
    pub fn send_briefing(&mut self, seat: Seat, map: impl Display) {
        let LogHeader { number, seed, time, players } = &self.header;
        let (outbox, seats) = (&mut self.seats[seat].outbox, players.len());
        let seed = Rng::new(seed.unwrap_or_default(), Purpose::BotSeed(seat)).bits53();
        push_line!(outbox, "game {} {}\nseat {seat} {seats}", number.index, number.count);
        push_line!(outbox, "seed {seed}\ntime {time}");
        self.budget.iter().for_each(|budget| push_line!(outbox, "budget {}", budget.as_millis()));
        *outbox += &map.to_string();
    }

    pub fn log(&mut self, line: impl Display) {
        if self.is_logged {
            push_line!(self.log, "{line}");
        }
    }

    /// Moves `text` into the log's place, for a game that prints something other than our log.
    pub fn print(&mut self, text: &mut String) {
        self.log += text;
        text.clear();
    }

    /// Logs what is held of the seat's notes and faults. Its next note is the first of a new move.
    pub fn release(&mut self, seat: Seat) {
        self.log += &std::mem::take(&mut self.seats[seat].held);
        self.seats[seat].notes = 0;
    }

    /// Logs a note, or gives a warning if it is the first one too many.
    pub(super) fn log_note(&mut self, seat: Seat, text: &str) -> Option<String> {
        let notes = self.seats[seat].notes.saturating_add(1);
        self.seats[seat].notes = notes;
        if notes <= MAX_NOTES {
            self.log_annotation(seat, note_line(seat, &printable(text.trim(), MAX_NOTE_LENGTH)));
        }
        (notes == MAX_NOTES + 1)
            .then(|| format!("notes past {MAX_NOTES} for one move were dropped"))
    }

    pub(super) fn log_fault(&mut self, seat: Seat, Refusal { kind, problem, .. }: &Refusal) {
        self.log_annotation(seat, fault_line(seat, *kind, &printable(problem, MAX_NOTE_LENGTH)));
    }

    fn log_annotation(&mut self, seat: Seat, line: impl Display) {
        if self.is_logged && self.holds_annotations {
            push_line!(self.seats[seat].held, "{line}");
        } else {
            self.log(line);
        }
    }
}
