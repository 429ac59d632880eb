//! The entries that the logs of several games have in common.

use std::fmt::{self, Display};

use arena_text::syntax::{Parsed, field, pair};
use arena_text::{displayed, printable};
use nom::Parser;

use crate::fault::FaultKind;
use crate::seat::Seat;

pub fn note_line(seat: Seat, text: &str) -> impl Display {
    displayed(move |f| write!(f, "note {seat}{}{text}", if text.is_empty() { "" } else { " " }))
}

pub fn fault_line(seat: Seat, kind: FaultKind, text: &str) -> impl Display {
    displayed(move |f| write!(f, "fault {seat} {kind} {text}"))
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

    /// Says what is wrong with this line, if it is not the one that is `due` by the rules.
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
