//! What came of a reply, and of a whole game.

use crate::fault::Fault;
use crate::log::End;
use crate::seat::Seat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReplyOutcome {
    /// A note, a heat map or a blank line. The question is still open, and its clock runs on.
    Annotation,
    /// As `Annotation`, but it was dropped, and the bot's author would like to know why.
    Dropped(String),
    /// It closed the question.
    Answer,
    /// It closed the question with a fault.
    Fault(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOutcome {
    /// From `p1` up.
    pub seats: Vec<SeatResult>,
    /// The seat that won alone, if one did.
    pub winner: Option<Seat>,
    /// Who won and why, in a line for people.
    pub summary: String,
}

impl GameOutcome {
    /// For a game with one winner or a draw. It has no `end` or `summary` if it was given up.
    pub fn of(
        end: Option<End>,
        scores: impl IntoIterator<Item = u32>,
        summary: Option<String>,
    ) -> Self {
        let rank = |seat| end.as_ref().map_or(2, |end| end.rank(seat));
        let result = |(seat, score)| SeatResult { rank: rank(seat), score, hits: 0 };
        let seats = Seat::all(Seat::MAX).zip(scores).map(result).collect();
        Self { seats, winner: end.and_then(|end| end.winner), summary: summary.unwrap_or_default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatResult {
    /// 1 is best, and seats can share a rank. If every seat forfeits, none has rank 1.
    pub rank: usize,
    /// The game's own measure: in Battleship, the shots fired.
    pub score: u32,
    /// In Battleship, how many of those hit.
    pub hits: u32,
}
