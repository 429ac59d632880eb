//! The lines of a Battleship log.

use std::fmt::{self, Display};
use std::io::Read;
use std::sync::Arc;

use arena_text::syntax::{Parsed, fail, free_text, keyword, known_keyword, list, pair};
use arena_text::{FileError, displayed, joined};
use nom::Parser;
use strum::{EnumString, VariantNames};

use super::cell_set::CellSet;
use super::grid::CellValues;
use super::map::{Map, MapDraft, MapLine};
use super::notation::{cell, hull, show_hull};
use super::shot_result::ShotResult;
use super::state::{GameResult, Shot};
use crate::fault::FaultKind;
use crate::log::{LogHeader, LogReader, TitleLine, fault_line, note_line, winner};
use crate::protocol::{MAX_NOTE_LENGTH, after_word};
use crate::seat::{Seat, seat};

/// The game's name, in `hello` and in `log`.
pub const NAME: &str = "battleship";

/// The lines of a log before the first [`LogEntry`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub common: LogHeader,
    pub map: Arc<Map>,
    /// A seat that is only a target, and never fires.
    pub idle: Option<Seat>,
}

/// One event of a game.
#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    Place(Seat, Vec<CellSet>),
    Shot(Shot),
    /// A note that came with the seat's next move.
    Note(Seat, String),
    /// The shooter, its target, and its estimate of that board, sent with its next move.
    Heat(Seat, Seat, CellValues),
    Fault(Seat, FaultKind, String),
    Out(Seat),
    End(GameResult),
}

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum EntryKeyword {
    Place,
    Shot,
    Note,
    Heat,
    Fault,
    Out,
    End,
}

impl LogEntry {
    /// Formats its line of the log.
    pub fn show<'a>(&'a self, map: &'a Map) -> impl Display {
        displayed(move |f| match self {
            Self::Place(seat, hulls) => {
                write!(f, "place {seat} {}", joined(hulls.iter().map(show_hull), " "))
            }
            Self::Shot(Shot { shooter, target, cell, outcome }) => {
                write!(f, "shot {shooter} {target} {cell} {}", outcome.show(&map.fleet))
            }
            Self::Note(seat, text) => note_line(*seat, text).fmt(f),
            Self::Heat(seat, target, values) => write!(f, "heat {seat} {target} {values}"),
            Self::Fault(seat, kind, text) => fault_line(*seat, *kind, text).fmt(f),
            Self::Out(seat) => write!(f, "out {seat}"),
            Self::End(GameResult { winner, reason }) => {
                write!(f, "end winner={} reason={reason}", winner.map_or("none", Seat::name))
            }
        })
    }

    /// Returns `None` for a line with an unknown keyword.
    pub fn parse_if_known<'a>(map: &Map, input: &'a str) -> Parsed<'a, Option<Self>> {
        let Some((rest, first)) = known_keyword(input) else { return Ok(("", None)) };
        let text = free_text(MAX_NOTE_LENGTH);
        let (rest, entry) = match first {
            EntryKeyword::Place => {
                (seat, list(hull)).map(|(seat, hulls)| Self::Place(seat, hulls)).parse(rest)
            }
            EntryKeyword::Shot => (seat, seat, cell, |rest| ShotResult::parse(&map.fleet, rest))
                .map(|(shooter, target, cell, outcome)| Shot { shooter, target, cell, outcome })
                .map(Self::Shot)
                .parse(rest),
            EntryKeyword::Note => {
                (seat, text).map(|(seat, text)| Self::Note(seat, text)).parse(rest)
            }
            EntryKeyword::Heat => (seat, seat, |rest| heat(map, rest))
                .map(|(seat, target, values)| Self::Heat(seat, target, values))
                .parse(rest),
            EntryKeyword::Fault => (seat, keyword, text)
                .map(|(seat, kind, text)| Self::Fault(seat, kind, text))
                .parse(rest),
            EntryKeyword::Out => seat.map(Self::Out).parse(rest),
            EntryKeyword::End => (pair("winner", winner), pair("reason", keyword))
                .map(|(winner, reason)| Self::End(GameResult { winner, reason }))
                .parse(rest),
        }?;
        Ok((rest, Some(entry)))
    }
}

fn heat<'a>(map: &Map, input: &'a str) -> Parsed<'a, CellValues> {
    match CellValues::parse(map.size, input.split_whitespace().take(map.size.area())) {
        Ok(values) => Ok(("", values)),
        Err(problem) => fail(input, format!("this is no heat map: {problem}")),
    }
}

impl Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.common.show(NAME, &self.map).fmt(f)?;
        self.idle.map_or(Ok(()), |seat| writeln!(f, "idle {seat}"))
    }
}

impl Header {
    /// Reads from the `log` line that gave `title` up to the game's first [`LogEntry`].
    pub fn read(reader: &mut LogReader<impl Read>, title: &TitleLine) -> Result<Self, FileError> {
        reader.check_title(title, &[NAME])?;
        let mut draft = HeaderDraft::default();
        let is_entry = |line: &str| known_keyword::<EntryKeyword>(line).is_some();
        reader.read_header(is_entry, |input| draft.add(input))?;
        draft.finish().map_err(|problem| reader.line().error(problem))
    }
}

#[derive(Default)]
struct HeaderDraft {
    common: LogHeader,
    map: MapDraft,
    idle: Option<Seat>,
}

impl HeaderDraft {
    fn add<'a>(&mut self, input: &'a str) -> Parsed<'a, ()> {
        if let Some(rest) = after_word(input.trim_start(), "idle") {
            self.idle = Some(seat(rest)?.1);
        } else if !self.common.add(input)?.1
            && let (_, Some(line)) = MapLine::parse_if_known(input)?
            && let Err(error) = self.map.add(line)
        {
            return fail(input, error);
        }
        Ok(("", ()))
    }

    fn finish(self) -> Result<Header, String> {
        let Self { common, map, idle } = self;
        let missing = |what| Err(format!("the game's first lines end here, and have no {what}"));
        match (map.size, map.fleet.ships().len(), common.players.len()) {
            (None, ..) => missing("`size` line"),
            (_, 0, _) => missing("`ship` line"),
            (.., 0) => missing("`player p1` line"),
            (.., 1) => missing("`player p2` line"),
            _ => Ok(Header {
                common,
                map: Arc::new(map.finish().map_err(|error| error.to_string())?),
                idle,
            }),
        }
    }
}
