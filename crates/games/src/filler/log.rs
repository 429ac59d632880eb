//! The lines of a Filler log, and their replay through the rules.

use std::collections::HashSet;
use std::fmt;
use std::io::Read;

use arena_text::FileError;
use arena_text::syntax::{Parsed, fail, field, free_text, keyword, known_keyword, list, number};
use nom::Parser;
use strum::EnumString;

use super::board::Spot;
use super::cell::Cell;
use super::dialect::Dialect;
use super::map::{MAX_SIDE, Map};
use super::piece::Piece;
use super::state::State;
use crate::fault::FaultKind;
use crate::log::{End, LogHeader, LogReader, Replay, fault_line};
use crate::protocol::MAX_NOTE_LENGTH;
use crate::seat::{Seat, seat};

/// The game's name, in `log` and `--game`.
pub const NAME: &str = "filler";

/// The lines of a log before the first [`LogEntry`].
#[derive(Clone, Debug)]
pub struct Header {
    pub common: LogHeader,
    pub map: Map,
}

/// One event of a game. It displays as its line of the log.
#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    /// The piece that the seat must place next.
    Piece(Seat, Piece),
    Move(Seat, Spot),
    /// The seat failed to place a piece that had a legal spot.
    Fault(Seat, FaultKind, String),
    Out(Seat),
    End(End),
}

#[derive(EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Keyword {
    Dialect,
    Size,
    Rule,
    Start,
    Walls,
    Piece,
    Move,
    Fault,
    Out,
    End,
}

impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piece(seat, Piece { rows, columns, cells }) => {
                write!(f, "piece {seat} {rows} {columns}")?;
                cells.iter().try_for_each(|(row, column)| write!(f, " {row},{column}"))
            }
            Self::Move(seat, Spot { row, column }) => write!(f, "move {seat} {row},{column}"),
            Self::Fault(seat, kind, text) => fault_line(*seat, *kind, text).fmt(f),
            Self::Out(seat) => write!(f, "out {seat}"),
            Self::End(end) => end.fmt(f),
        }
    }
}

impl Header {
    /// Reads from the `log` line up to the game's first [`LogEntry`].
    pub fn read(reader: &mut LogReader<impl Read>) -> Result<Self, FileError> {
        let mut header =
            Self { common: LogHeader::default(), map: Map::new(Dialect::FortyTwo, 0, 0) };
        let is_entry = |line: &str| {
            known_keyword(line)
                .is_some_and(|(_, word): (_, Keyword)| word as u8 >= Keyword::Piece as u8)
        };
        reader.read_header(is_entry, |input| header.add(input))?;
        let mut taken = HashSet::<usize>::from_iter(header.map.walls.iter().map(|&(_, cell)| cell));
        let checked = match (header.map.rows, header.common.players.len()) {
            _ if !header.map.starts.iter().all(|&(_, cell)| taken.insert(cell)) => {
                Err("the game's first lines end here, and name a cell twice in `start` and `walls`"
                    .to_owned())
            }
            (0, _) => Err("the game's first lines end here, and have no `size` line".to_owned()),
            (_, seats @ 1..=2) => header.map.check(seats),
            _ => {
                Err("the game's first lines end here, and need one `player` line or two".to_owned())
            }
        };
        checked.map(|()| header).map_err(|problem| reader.line().error(problem))
    }

    fn add<'a>(&mut self, input: &'a str) -> Parsed<'a, ()> {
        self.common.add(input)?;
        let map = &mut self.map;
        match known_keyword(input) {
            Some((rest, Keyword::Dialect)) => map.dialect = keyword(rest)?.1,
            Some((rest, Keyword::Size)) if map.starts.is_empty() && map.walls.is_empty() => {
                (map.rows, map.columns) = size(rest)?.1
            }
            Some((rest, Keyword::Size)) => {
                return fail(rest, "the `size` line goes before the `start` and `walls` lines");
            }
            Some((rest, Keyword::Rule)) => {
                if let Some(value) = crate::protocol::after_word(rest.trim_start(), "wrap") {
                    map.wraps = field("`yes` or `no`", Map::wrap_rule)(value)?.1;
                }
            }
            Some((rest, Keyword::Start)) => {
                let (_, (seat, cells)) = (seat, list(cell(map.rows, map.columns))).parse(rest)?;
                if seat > Seat::P2 || map.starts.len() > map.rows * map.columns {
                    return fail(rest, "only p1 and p2 start, and no cell twice");
                }
                map.starts.extend(
                    cells.into_iter().map(|(row, column)| (seat, row * map.columns + column)),
                );
            }
            Some((rest, Keyword::Walls)) => map.walls.extend(walls(map, rest)?.1),
            _ => {}
        }
        Ok(("", ()))
    }
}

/// A row that comes after those which the `map` has.
fn walls<'a>(map: &Map, input: &'a str) -> Parsed<'a, Vec<(u8, usize)>> {
    let next = map.walls.last().map_or(0, |(_, cell)| cell / map.columns + 1);
    let row = field("a later row within the size", |word| {
        word.parse().ok().filter(|row| (next..map.rows).contains(row))
    });
    let cells = field("a `.` or a wall's mark for each column", |word| {
        let cells = Vec::from_iter(word.chars().map(|mark| map.dialect.cell(mark)));
        let has_owner = cells.iter().any(|cell| matches!(cell, Cell::Owned(_)));
        (cells.len() == map.columns && !has_owner).then_some(cells)
    });
    let (rest, (row, cells)): (_, (usize, _)) = (row, cells).parse(input)?;
    let wall = |(index, cell)| if let Cell::Wall(mark) = cell { Some((mark, index)) } else { None };
    Ok((rest, (row * map.columns..).zip(cells).filter_map(wall).collect()))
}

fn size(input: &str) -> Parsed<'_, (usize, usize)> {
    let side = || number("a count from 1 to 1000", 1..=MAX_SIDE);
    (side(), side()).parse(input)
}

fn cell<'a>(rows: usize, columns: usize) -> impl Fn(&'a str) -> Parsed<'a, (usize, usize)> {
    field("a cell within the size, as ROW,COLUMN", move |word| {
        row_and_column(word).filter(|&(row, column)| row < rows && column < columns)
    })
}

fn row_and_column<T: std::str::FromStr>(word: &str) -> Option<(T, T)> {
    let (row, column) = word.split_once(',')?;
    row.parse().ok().zip(column.parse().ok())
}

fn piece(input: &str) -> Parsed<'_, Piece> {
    let (rest, (rows, columns)) = size(input)?;
    let (end, cells) = list(cell(rows, columns))(rest)?;
    match !cells.is_empty() && cells.is_sorted_by(|one, next| one < next) {
        true => Ok((end, Piece { rows, columns, cells })),
        false => fail(rest, "expected the piece's cells, each once and in reading order"),
    }
}

/// A game as far as its log has been applied.
#[derive(Clone, Debug)]
pub struct FillerReplay {
    pub state: State,
    /// The piece of the seat on turn, once it has been handed one.
    pub current_piece: Option<Piece>,
    /// Whether `reason=stopped` is allowed. Only the 01-edu engine stops a game, and the logs made
    /// from its output have no seed.
    may_stop: bool,
    has_fault: bool,
    has_ended: bool,
}

impl FillerReplay {
    pub fn new(header: &Header) -> Self {
        let state = State::new(&header.map, header.common.players.len());
        let may_stop = header.map.dialect == Dialect::Edu && header.common.seed.is_none();
        Self { state, current_piece: None, may_stop, has_fault: false, has_ended: false }
    }

    fn check_turn(&self, seat: Seat, has_piece: bool) -> Result<(), String> {
        match self.state.turn() {
            None => Err("the game is decided".to_owned()),
            Some(turn) if turn != seat => Err(format!("it is the turn of {turn}")),
            _ if has_piece == self.current_piece.is_some() => Ok(()),
            _ => Err(format!("{seat} has {} piece in hand", if has_piece { "no" } else { "a" })),
        }
    }
}

impl Replay for FillerReplay {
    type LogEntry = LogEntry;

    fn parse<'a>(&self, line: &'a str) -> Parsed<'a, Option<LogEntry>> {
        let spot = field("a spot, as ROW,COLUMN", |word| {
            row_and_column(word).map(|(row, column)| Spot { row, column })
        });
        let (rest, entry) = match known_keyword(line) {
            Some((rest, Keyword::Piece)) => {
                (seat, piece).map(|(seat, piece)| LogEntry::Piece(seat, piece)).parse(rest)
            }
            Some((rest, Keyword::Move)) => {
                (seat, spot).map(|(seat, spot)| LogEntry::Move(seat, spot)).parse(rest)
            }
            Some((rest, Keyword::Fault)) => (seat, keyword, free_text(MAX_NOTE_LENGTH))
                .map(|(seat, kind, text)| LogEntry::Fault(seat, kind, text))
                .parse(rest),
            Some((rest, Keyword::Out)) => seat.map(LogEntry::Out).parse(rest),
            Some((rest, Keyword::End)) => End::parse.map(LogEntry::End).parse(rest),
            _ => return Ok(("", None)),
        }?;
        Ok((rest, Some(entry)))
    }

    fn apply(&mut self, entry: &LogEntry) -> Result<(), String> {
        match (entry, &self.current_piece) {
            (LogEntry::End(end), _) => {
                if end.reason == "stopped" && self.may_stop && self.has_fault {
                    self.state.stop();
                }
                end.check(self.state.end())?;
                self.has_ended = true;
            }
            (LogEntry::Piece(seat, piece), _) => {
                self.check_turn(*seat, false)?;
                self.current_piece = Some(piece.clone());
            }
            (&LogEntry::Fault(seat, ..), current_piece) => {
                // That engine does not print the piece of a bot that is too slow.
                self.check_turn(seat, current_piece.is_some() || !self.may_stop)?;
                self.has_fault = true;
            }
            (&(LogEntry::Move(seat, _) | LogEntry::Out(seat)), None) => {
                self.check_turn(seat, true)?
            }
            (&LogEntry::Move(seat, spot), Some(piece)) => {
                self.check_turn(seat, true)?;
                self.state.place(seat, piece, spot).map_err(|error| error.to_string())?;
                (self.current_piece, self.has_fault) = (None, false);
            }
            (&LogEntry::Out(seat), Some(piece)) => {
                self.check_turn(seat, true)?;
                if !self.has_fault && self.state.board().spots(seat, piece).next().is_some() {
                    return Err(format!("{seat} has made no fault, and its piece has a place"));
                }
                self.state.eliminate(seat, self.has_fault);
                (self.current_piece, self.has_fault) = (None, false);
            }
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }
}
