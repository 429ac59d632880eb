//! The lines of an Escape log, and their replay through the rules.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use arena_text::FileError;
use arena_text::syntax::{Parsed, field, free_text, keyword, known_keyword};
use nom::Parser;
use strum::EnumString;

use super::grid::Point;
use super::map::Map;
use super::map_lines::p1_or_p2;
use super::state::{Move, State};
use crate::fault::FaultKind;
use crate::log::{End, LogHeader, LogReader, Replay, fault_line, note_line};
use crate::protocol::MAX_NOTE_LENGTH;
use crate::seat::Seat;

/// The game's name, in `hello` and in `log`.
pub const NAME: &str = "escape";

/// The lines of a log before the first [`LogEntry`].
#[derive(Clone, Debug)]
pub struct Header {
    pub common: LogHeader,
    pub map: Arc<Map>,
}

/// One event of a game. It displays as its line of the log.
#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    Move(Seat, Move),
    /// A note that came with the seat's next answer.
    Note(Seat, String),
    Fault(Seat, FaultKind, String),
    /// A seat forfeited.
    Out(Seat),
    End(End),
}

#[derive(EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Keyword {
    Move,
    Note,
    Fault,
    Out,
    End,
}

impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(seat, mv) => write!(f, "move {seat} {mv}"),
            Self::Note(seat, text) => note_line(*seat, text).fmt(f),
            Self::Fault(seat, kind, text) => fault_line(*seat, *kind, text).fmt(f),
            Self::Out(seat) => write!(f, "out {seat}"),
            Self::End(end) => end.fmt(f),
        }
    }
}

impl Header {
    /// Reads from the `log` line up to the game's first [`LogEntry`].
    pub fn read(reader: &mut LogReader<impl Read>) -> Result<Self, FileError> {
        let (mut common, mut map) = (LogHeader::default(), Map::default());
        let is_entry = |line: &str| known_keyword::<Keyword>(line).is_some();
        reader
            .read_header(is_entry, |input| common.add(input).and_then(|_| map.add_line(input)))?;
        match common.players.len() {
            2 => Ok(Self { common, map: Arc::new(map) }),
            _ => Err(reader
                .line()
                .error("the game's first lines end here, and need two `player` lines")),
        }
    }
}

/// What follows `move` in a log, and `played` on the wire.
pub(super) fn seat_and_move(input: &str) -> Parsed<'_, (Seat, Move)> {
    let cell = || field("a cell, as `3,4`", |word| word.parse::<Point>().ok());
    (p1_or_p2, cell(), cell()).map(|(seat, from, to)| (seat, Move { from, to })).parse(input)
}

/// A game as far as its log has been applied.
#[derive(Clone, Debug)]
pub struct EscapeReplay {
    pub state: State,
    /// The path of the last move.
    pub path: Vec<Point>,
    /// For each seat, whether it has a fault that no move has followed.
    has_fault: [bool; 2],
    has_ended: bool,
}

impl EscapeReplay {
    pub fn new(header: &Header) -> Self {
        let state = State::new(header.map.clone());
        Self { state, path: Vec::new(), has_fault: [false; 2], has_ended: false }
    }
}

impl Replay for EscapeReplay {
    type LogEntry = LogEntry;

    fn parse<'a>(&self, line: &'a str) -> Parsed<'a, Option<LogEntry>> {
        let Some((rest, first)) = known_keyword(line) else { return Ok(("", None)) };
        let text = free_text(MAX_NOTE_LENGTH);
        let (rest, entry) = match first {
            Keyword::Move => seat_and_move.map(|(seat, mv)| LogEntry::Move(seat, mv)).parse(rest),
            Keyword::Note => {
                (p1_or_p2, text).map(|(seat, text)| LogEntry::Note(seat, text)).parse(rest)
            }
            Keyword::Fault => (p1_or_p2, keyword, text)
                .map(|(seat, kind, text)| LogEntry::Fault(seat, kind, text))
                .parse(rest),
            Keyword::Out => p1_or_p2.map(LogEntry::Out).parse(rest),
            Keyword::End => End::parse.map(LogEntry::End).parse(rest),
        }?;
        Ok((rest, Some(entry)))
    }

    fn apply(&mut self, entry: &LogEntry) -> Result<(), String> {
        let mover = self.state.mover();
        // Before the first move, both are greeted.
        let is_asked = |seat| self.path.is_empty() || (seat == mover && !self.state.is_over());
        match *entry {
            LogEntry::Move(seat, mv) if seat == mover => {
                self.path = self.state.check(mv).map_err(|error| error.to_string())?;
                self.state.play(mv);
                self.has_fault = [false; 2];
            }
            LogEntry::Move(..) => return Err(format!("it is the turn of {mover}")),
            LogEntry::Note(seat, _) | LogEntry::Fault(seat, ..) if !is_asked(seat) => {
                return Err(format!("no answer is due from {seat}"));
            }
            LogEntry::Note(..) => {}
            LogEntry::Fault(seat, ..) => self.has_fault[seat.index()] = true,
            LogEntry::Out(seat) if self.has_fault[seat.index()] => self.state.forfeit(seat),
            LogEntry::Out(seat) => return Err(format!("{seat} has made no fault")),
            LogEntry::End(ref end) => {
                end.check(self.state.end())?;
                self.has_ended = true;
            }
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }
}
