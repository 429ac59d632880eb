//! The seam between a game and its host.
//!
//! A game is a state machine with no I/O. It says who must answer and what each seat is to be
//! sent; the host carries the bytes, keeps the time, and brings back a line or a silence.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

use crate::fault::{Fault, FaultKind, OnFault, Refusal};
use crate::protocol::BotFlags;
use crate::seat::Seat;
use crate::text::seconds;

/// How long a bot usually has to exit.
pub const GRACE: Duration = Duration::from_secs(1);

/// The longest line that a bot may send, in bytes, without its line end.
pub const MAX_LINE: usize = 64 * 1024;

/// A game with its map and rules chosen, which can be played any number of times.
pub trait Game: Sync {
    /// Starts one game.
    fn open<'a>(&'a self, setup: &GameSetup<'_>) -> Box<dyn Session + 'a>;

    /// How many can play.
    fn most_seats(&self) -> usize {
        Seat::MAX
    }

    /// Whether two games in a row, with the seats swapped, share their seed and so their luck.
    fn is_paired(&self) -> bool {
        false
    }
}

/// One game in progress.
pub trait Session {
    /// A question that is due and has not been put yet. Several can be open at once, for different
    /// seats. The game is over when none is due and none is open.
    fn next_question(&mut self) -> Option<Question>;

    /// What `seat` has yet to be sent. The host takes it from here.
    fn mail(&mut self, seat: Seat) -> &mut String;

    /// Takes what came from a seat that has an open question.
    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> ReplyOutcome;

    /// The lines that the log has gained. The host takes them from here.
    fn log(&mut self) -> &mut String;

    /// How the game ended.
    fn outcome(&self) -> GameOutcome;

    /// How long a bot has to exit after its last game.
    fn grace(&self) -> Duration {
        GRACE
    }

    /// The output of `seat` has ended. `signal` waits a little for the name of one that killed it.
    /// That races with the end of output, so it is nothing for a log that must be repeatable.
    fn mourn(&mut self, _seat: Seat, _signal: &mut dyn FnMut() -> Option<&'static str>) {}

    /// For a person: whether `answer` would do for the open question of `seat`. Nothing changes.
    fn check(&self, _seat: Seat, _answer: &str) -> Result<(), Refusal> {
        Ok(())
    }

    /// For a person: what is to be answered, and how.
    fn prompt(&self, _seat: Seat) -> String {
        String::new()
    }

    /// Whether people at one screen must look away from each other's turns.
    fn has_secrets(&self) -> bool {
        false
    }

    /// A person with an open question leaves, which forfeits whatever a fault costs a bot.
    fn resign(&mut self, seat: Seat) {
        self.hear(seat, Reply::Ended);
    }
}

/// What sets one game apart from another on the same map.
#[derive(Clone, Debug)]
pub struct GameSetup<'a> {
    /// Decides everything that is left to chance.
    pub seed: u64,
    /// Where it stands in a row of games.
    pub number: GameNumber,
    /// Its place in the whole run, from 1.
    pub serial: u64,
    /// The terms of play.
    pub limits: Limits,
    /// Who plays, from `p1` up.
    pub participants: Vec<Participant<'a>>,
    /// Whether anybody wants the log.
    pub logged: bool,
}

/// Game `index` of `count` in a row against the same opponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameNumber {
    /// From 1.
    pub index: u64,
    /// How many are planned.
    pub count: u64,
}

impl GameNumber {
    /// A game by itself.
    pub const ONLY: Self = Self { index: 1, count: 1 };
}

/// Time limits, and the cost of a fault.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// For one answer; `None` is no limit.
    pub move_time: Option<Duration>,
    /// For a new process to answer its greeting; `None` is no limit.
    pub startup_time: Option<Duration>,
    /// What a fault costs.
    pub on_fault: OnFault,
}

impl Limits {
    /// The time allowed for a question of this kind.
    pub fn time_for(&self, kind: QuestionKind) -> Option<Duration> {
        match kind {
            QuestionKind::Greeting => self.startup_time,
            QuestionKind::FirstMove => Some(self.startup_time?.max(self.move_time?)),
            QuestionKind::Opening | QuestionKind::Move => self.move_time,
        }
    }

    /// The time for one answer as bots and logs have it, where 0 is no limit.
    pub fn milliseconds(&self) -> u64 {
        self.move_time.map_or(0, |time| time.as_millis() as u64)
    }

    /// Why a `reply` to a `question` is refused, if it is no whole line.
    pub fn refuse(&self, reply: Reply<'_>, question: impl Display, kind: QuestionKind) -> Refusal {
        match reply {
            Reply::Timeout => {
                let time = seconds(self.time_for(kind).unwrap_or_default());
                Refusal::new(FaultKind::Timeout, format!("no answer to `{question}` within {time}"))
            }
            Reply::Ended => {
                let problem = format!("its output ended before it answered `{question}`");
                Refusal::new(FaultKind::Exited, problem)
            }
            Reply::Line(_) | Reply::Overlong(_) => {
                let problem = format!("a line can have at most {} KiB", MAX_LINE / 1024);
                Refusal::new(FaultKind::BadReply, problem).hint("did it end its line?")
            }
        }
    }
}

/// Whoever takes a seat.
#[derive(Clone, Copy, Debug)]
pub struct Participant<'a> {
    /// A printable name.
    pub name: &'a str,
    /// How it was started, as that was typed. A person has none.
    pub command: &'a str,
    /// What it wished for when it was greeted, if it is kept from an earlier game.
    pub greeted: Option<BotFlags>,
}

/// A seat must answer. The words are in its [mail](Table::mail).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// Who is asked.
    pub seat: Seat,
    /// What about.
    pub kind: QuestionKind,
}

/// What a question is about, as far as a host cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    /// Whether a new process is ready.
    Greeting,
    /// How it sets up its side.
    Opening,
    /// Its move.
    Move,
    /// The first move of a new process, in a game that has no greeting.
    FirstMove,
}

impl QuestionKind {
    /// Whether it is the first that a process is asked.
    pub fn is_first(self) -> bool {
        matches!(self, Self::Greeting | Self::FirstMove)
    }

    /// Whether it asks for a move.
    pub fn is_move(self) -> bool {
        matches!(self, Self::Move | Self::FirstMove)
    }
}

/// What a host brings back from a seat.
#[derive(Clone, Copy, Debug)]
pub enum Reply<'a> {
    /// A line, without its line end.
    Line(&'a [u8]),
    /// The start of a line that is longer than [`MAX_LINE`].
    Overlong(&'a [u8]),
    /// The time ran out.
    Timeout,
    /// The output ended, and no line is left.
    Ended,
}

impl<'a> Reply<'a> {
    /// The text that came, if any did. Bytes that are not UTF-8 become U+FFFD.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Line(bytes) | Self::Overlong(bytes) => {
                // The strict check is much the faster of the two.
                Some(
                    str::from_utf8(bytes)
                        .map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from),
                )
            }
            Self::Timeout | Self::Ended => None,
        }
    }
}

/// What a game made of a [`Reply`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReplyOutcome {
    /// It was no answer: the question is still open, and its clock runs on.
    Annotation,
    /// As `Annotation`, but it was dropped, and the bot's author would like to know why.
    Dropped(String),
    /// It answered the question.
    Answer,
    /// It closed the question with a fault.
    Fault(Box<Fault>),
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOutcome {
    /// For each seat, from `p1` up.
    pub standings: Vec<SeatResult>,
    /// The seat that won alone, if one did.
    pub winner: Option<Seat>,
    /// Who won and why, in a line for people.
    pub summary: String,
}

/// How a game ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatResult {
    /// 1 is best, and seats can share a rank. If every seat forfeits, none has rank 1.
    pub rank: usize,
    /// The game's own measure, if it has one: in Battleship, the shots fired.
    pub score: Option<u32>,
    /// The wishes of its process, if that is to be kept for another game.
    pub kept: Option<BotFlags>,
}
