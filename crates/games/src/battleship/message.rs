//! Reads the lines that the referee sends to a bot.

use arena_text::syntax::{Parsed, known_keyword, list, number, unsigned};
use nom::Parser;
use strum::EnumString;

use super::cell::Cell;
use super::cell_set::CellSet;
use super::fleet::Fleet;
use super::map::MapLine;
use super::notation::{cell, hull};
use super::shot_result::ShotResult;
use crate::seat::{Seat, seat};
use crate::setup::GameNumber;

/// A line from the referee, with what a [`SeatView`](super::SeatView) needs of it. Boards are
/// skipped, because they only repeat earlier lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Hello,
    Game(GameNumber),
    Seat(Seat, usize),
    Seed(u64),
    Map(MapLine),
    Place,
    Placed(Vec<CellSet>),
    /// `result` or `seen`: anyone's shot at that seat.
    Shot(Seat, Cell, ShotResult),
    Incoming(Cell),
    Out(Seat),
    Fire(usize),
    Reveal(Seat, Vec<CellSet>),
    End,
}

#[derive(EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Keyword {
    Hello,
    Game,
    Seat,
    Seed,
    Place,
    Placed,
    Result,
    Seen,
    Incoming,
    Out,
    Fire,
    Reveal,
    End,
}

impl Message {
    /// Returns `None` for a line with an unknown keyword.
    pub fn parse_if_known<'a>(fleet: &Fleet, input: &'a str) -> Parsed<'a, Option<Self>> {
        let Some((rest, first)) = known_keyword(input) else {
            return MapLine::parse_if_known.map(|line| line.map(Self::Map)).parse(input);
        };
        let (rest, message) = match first {
            Keyword::Hello => Ok((rest, Self::Hello)),
            Keyword::Game => (unsigned, unsigned)
                .map(|(index, count)| Self::Game(GameNumber { index, count }))
                .parse(rest),
            Keyword::Seat => (seat, number("a count from 2 to 4", 2..=Seat::MAX))
                .map(|(seat, count)| Self::Seat(seat, count))
                .parse(rest),
            Keyword::Seed => unsigned.map(Self::Seed).parse(rest),
            Keyword::Place => Ok((rest, Self::Place)),
            Keyword::Placed => list(hull).map(Self::Placed).parse(rest),
            Keyword::Result | Keyword::Seen => (seat, cell, |rest| ShotResult::parse(fleet, rest))
                .map(|(target, cell, result)| Self::Shot(target, cell, result))
                .parse(rest),
            Keyword::Incoming => (seat, cell).map(|(_, cell)| Self::Incoming(cell)).parse(rest),
            Keyword::Out => seat.map(Self::Out).parse(rest),
            Keyword::Fire => number("a count from 1", 1..=usize::MAX).map(Self::Fire).parse(rest),
            Keyword::Reveal => {
                (seat, list(hull)).map(|(seat, hulls)| Self::Reveal(seat, hulls)).parse(rest)
            }
            Keyword::End => Ok((rest, Self::End)),
        }?;
        Ok((rest, Some(message)))
    }
}
