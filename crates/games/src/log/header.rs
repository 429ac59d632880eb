//! The first lines, which the logs of all games have in common.

use std::fmt::Display;

use arena_text::displayed;
use arena_text::syntax::{Parsed, fail, field, free_text, known_keyword, unsigned};
use nom::Parser;
use strum::EnumString;

use crate::protocol::MAX_NAME_LENGTH;
use crate::seat::{Seat, seat};
use crate::setup::{GameNumber, GameSetup};

/// The version of the log formats that is written, and the highest that is read.
pub const VERSION: u64 = 1;

/// What a log says of a game before its first move, apart from the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogHeader {
    pub number: GameNumber,
    /// A log may leave it out.
    pub seed: Option<u64>,
    /// For one answer, in milliseconds; 0 is no limit.
    pub time: u64,
    /// The names, from `p1` up.
    pub players: Vec<String>,
}

#[derive(EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Keyword {
    Game,
    Seed,
    Time,
    Player,
}

impl Default for LogHeader {
    fn default() -> Self {
        Self { number: GameNumber::ONLY, seed: None, time: 0, players: Vec::new() }
    }
}

impl LogHeader {
    pub fn of(setup: &GameSetup<'_>) -> Self {
        let players =
            setup.participants.iter().map(|participant| participant.name.to_owned()).collect();
        let time = setup.limits.move_time.map_or(0, |time| time.as_millis() as u64);
        Self { number: setup.number, seed: Some(setup.seed), time, players }
    }

    /// Takes in a line, and says whether it was one of these.
    pub fn add<'a>(&mut self, input: &'a str) -> Parsed<'a, bool> {
        let Some((rest, keyword)) = known_keyword(input) else { return Ok((input, false)) };
        match keyword {
            Keyword::Game => {
                let (_, (index, count)) = (unsigned, unsigned).parse(rest)?;
                self.number = GameNumber { index, count };
            }
            Keyword::Seed => self.seed = Some(unsigned(rest)?.1),
            Keyword::Time => self.time = unsigned(rest)?.1,
            Keyword::Player => {
                let (_, (seat, name)) = (seat, field("a name", Some)).parse(rest)?;
                if seat.index() != self.players.len() {
                    return fail(rest, "the `player` lines go from p1 up, one for each seat");
                }
                self.players.push(free_text(MAX_NAME_LENGTH)(name)?.1);
            }
        }
        Ok(("", true))
    }

    /// The first lines of a log of `game`, around the lines of its `map`.
    pub fn show(&self, game: &str, map: impl Display) -> impl Display {
        displayed(move |f| {
            let GameNumber { index, count } = self.number;
            writeln!(f, "log {game} {VERSION}\ngame {index} {count}")?;
            self.seed.iter().try_for_each(|seed| writeln!(f, "seed {seed}"))?;
            write!(f, "time {}\n{map}", self.time)?;
            let mut seats = Seat::all(Seat::MAX).zip(&self.players);
            seats.try_for_each(|(seat, name)| {
                writeln!(f, "player {seat} {}", name.replace(' ', "_"))
            })
        })
    }

    /// As `heron (p1)`.
    pub fn name(&self, seat: Seat) -> String {
        format!("{} ({seat})", self.players[seat])
    }
}
