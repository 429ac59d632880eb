//! The lines that the logs of all games have in common.

use std::fmt::{self, Display};

use nom::Parser;
use strum::EnumString;

use crate::protocol::MAX_NAME_LENGTH;
use crate::seat::Seat;
use crate::session::{GameNumber, GameSetup};
use crate::syntax::{Parsed, field, free_text, known_keyword, pair, refuse, seat, whole};
use crate::text::{displayed, printable};

/// What a log says of a game before its first move, apart from the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogHeader {
    /// Where it stands in a row of games.
    pub number: GameNumber,
    /// The game's seed, unless a log leaves it out.
    pub seed: Option<u64>,
    /// For one answer, in milliseconds; 0 is no limit.
    pub time: u64,
    /// Who plays, from `p1` up.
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
    /// Of a game that is about to be played.
    pub fn of(setup: &GameSetup<'_>) -> Self {
        let players =
            setup.participants.iter().map(|participant| participant.name.to_owned()).collect();
        Self {
            number: setup.number,
            seed: Some(setup.seed),
            time: setup.limits.milliseconds(),
            players,
        }
    }

    /// Takes in a line, and says whether it was one of these.
    pub fn add<'a>(&mut self, input: &'a str) -> Parsed<'a, bool> {
        let Some((rest, keyword)) = known_keyword(input) else { return Ok((input, false)) };
        match keyword {
            Keyword::Game => {
                let (_, (index, count)) = (whole, whole).parse(rest)?;
                self.number = GameNumber { index, count };
            }
            Keyword::Seed => self.seed = Some(whole(rest)?.1),
            Keyword::Time => self.time = whole(rest)?.1,
            Keyword::Player => {
                let (_, (seat, name)) = (seat, field("a name", Some)).parse(rest)?;
                if seat.index() != self.players.len() {
                    return refuse(rest, "the `player` lines go from p1 up, one for each seat");
                }
                self.players.push(free_text(MAX_NAME_LENGTH)(name)?.1);
            }
        }
        Ok(("", true))
    }

    /// The first lines of a log of `game`, around the lines of its `map`.
    pub fn show(&self, game: &str, map: impl Display) -> impl Display {
        displayed(move |f| {
            writeln!(
                f,
                "log {game} {}\ngame {} {}",
                super::VERSION,
                self.number.index,
                self.number.count
            )?;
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

/// An `end` line of a game that can be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct End {
    /// Nobody, after a draw or if all forfeited.
    pub winner: Option<Seat>,
    /// One word.
    pub reason: String,
}

impl End {
    /// Reads what follows `end`.
    pub fn parse(input: &str) -> Parsed<'_, Self> {
        let reason =
            |input| field("a word", |word| Some(printable(word, 32).to_lowercase()))(input);
        (pair("winner", winner), pair("reason", reason))
            .map(|(winner, reason)| Self { winner, reason })
            .parse(input)
    }

    /// Says what is wrong with this line, if the rules have it `due` otherwise.
    pub fn check(&self, due: Option<Self>) -> Result<(), String> {
        match due {
            Some(due) if due == *self => Ok(()),
            Some(due) => Err(format!("by the rules it is `{due}`")),
            None => Err("the game is not over".to_owned()),
        }
    }

    /// 1 for the winner and for both sides of a draw.
    pub fn rank(&self, seat: Seat) -> usize {
        if self.winner == Some(seat) || self.reason == "draw" { 1 } else { 2 }
    }
}

impl Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "end winner={} reason={}", self.winner.map_or("none", Seat::name), self.reason)
    }
}

/// A seat, or `none`.
pub fn winner(input: &str) -> Parsed<'_, Option<Seat>> {
    let read = |word: &str| match Seat::named(word) {
        None => word.eq_ignore_ascii_case("none").then_some(None),
        seat => Some(seat),
    };
    field("a seat or `none`", read)(input)
}
