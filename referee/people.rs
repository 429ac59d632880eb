//! People at a table, beside bots. They play through the same [`Session`], and so the same rules.
//!
//! The host is shown a table that has only the bots' seats. When it asks that for the next question
//! and none is due from a bot, the table waits for the people instead.

mod keyboard;

use std::collections::VecDeque;
use std::time::Duration;

use arena_games::protocol::BotFlags;
use arena_games::seat::Seat;
use arena_games::session::{
    Game, GameOutcome, GameSetup, Participant, Question, Reply, ReplyOutcome, Session,
};

pub use keyboard::Keyboard;

/// Whoever takes the seats that no bot has.
pub trait People: Sync {
    /// The `log` has gained these lines, and these `questions` are now open for people.
    fn witness(&self, log: &str, questions: &[Question]);

    /// Waits for an answer to one of them. `None` gives the game up.
    fn answer(&self, session: &dyn Session) -> Option<(Seat, Answer)>;

    /// Waits for as long as people need before a bot moves, and says whether the game goes on.
    fn let_bot_move(&self) -> bool;
}

pub enum Answer {
    Line(String),
    /// The person has gone, which costs the game.
    Leave,
}

/// A game with people in some of its seats.
pub struct Party<'a> {
    pub game: &'a dyn Game,
    pub people: &'a dyn People,
    /// For every seat.
    pub names: &'a [String],
    /// The bots' seats, in the order in which the host has the bots.
    pub bot_seats: &'a [Seat],
}

impl Game for Party<'_> {
    fn open<'a>(&'a self, setup: &GameSetup<'_>) -> Box<dyn Session + 'a> {
        let participant = |(seat, name): (Seat, &'a String)| {
            let person = Some(BotFlags { keep: false, brief: true });
            let greeted =
                self.hosted(seat).map_or(person, |hosted| setup.participants[hosted].greeted);
            let command = self.hosted(seat).map_or("", |hosted| setup.participants[hosted].command);
            Participant { name, command, greeted }
        };
        let participants = Seat::all(Seat::MAX).zip(self.names).map(participant).collect();
        let session = self.game.open(&GameSetup { participants, logged: true, ..setup.clone() });
        Box::new(Mixed {
            party: self,
            session,
            for_bots: VecDeque::new(),
            open: Open::default(),
            is_given_up: false,
        })
    }
}

impl Party<'_> {
    /// What the host calls `seat`, if a bot has it.
    fn hosted(&self, seat: Seat) -> Option<Seat> {
        Seat::all(Seat::MAX)
            .zip(self.bot_seats)
            .find_map(|(hosted, &own)| (own == seat).then_some(hosted))
    }
}

struct Mixed<'a> {
    party: &'a Party<'a>,
    session: Box<dyn Session + 'a>,
    /// The questions that the host has yet to take.
    for_bots: VecDeque<Question>,
    open: Open,
    is_given_up: bool,
}

/// How many questions have no answer yet.
#[derive(Default)]
struct Open {
    bots: usize,
    people: usize,
}

impl Mixed<'_> {
    /// Sorts the table's new questions, and tells the people what has happened.
    fn catch_up(&mut self) {
        let mut for_people = Vec::new();
        while let Some(question) = self.session.next_question() {
            match self.party.hosted(question.seat) {
                Some(seat) => self.for_bots.push_back(Question { seat, ..question }),
                None => {
                    // People are shown the game in other ways.
                    self.session.mail(question.seat).clear();
                    for_people.push(question);
                }
            }
        }
        self.open.people += for_people.len();
        let log = std::mem::take(self.session.log());
        if !log.is_empty() || !for_people.is_empty() {
            self.party.people.witness(&log, &for_people);
        }
    }
}

impl Session for Mixed<'_> {
    fn next_question(&mut self) -> Option<Question> {
        while !self.is_given_up {
            self.catch_up();
            if let Some(question) = self.for_bots.pop_front() {
                self.is_given_up = question.kind.is_move() && !self.party.people.let_bot_move();
                self.open.bots += 1;
                return Some(question).filter(|_| !self.is_given_up);
            }
            if self.open.bots > 0 || self.open.people == 0 {
                break;
            }
            self.open.people -= 1;
            match self.party.people.answer(&*self.session) {
                Some((seat, Answer::Line(line))) => {
                    drop(self.session.hear(seat, Reply::Line(line.as_bytes())))
                }
                Some((seat, Answer::Leave)) => self.session.resign(seat),
                None => self.is_given_up = true,
            }
        }
        None
    }

    fn mail(&mut self, seat: Seat) -> &mut String {
        self.session.mail(self.party.bot_seats[seat.index()])
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> ReplyOutcome {
        let heard = self.session.hear(self.party.bot_seats[seat.index()], reply);
        self.open.bots -=
            usize::from(matches!(heard, ReplyOutcome::Answer | ReplyOutcome::Fault(_)));
        heard
    }

    fn log(&mut self) -> &mut String {
        self.session.log()
    }

    fn grace(&self) -> Duration {
        self.session.grace()
    }

    fn mourn(&mut self, seat: Seat, signal: &mut dyn FnMut() -> Option<&'static str>) {
        self.session.mourn(self.party.bot_seats[seat.index()], signal);
    }

    fn outcome(&self) -> GameOutcome {
        let mut outcome = self.session.outcome();
        outcome.standings =
            self.party.bot_seats.iter().map(|&seat| outcome.standings[seat]).collect();
        // A bot that is left in the middle of a game is not fit for another.
        outcome.standings.iter_mut().filter(|_| self.is_given_up).for_each(|bot| bot.kept = None);
        outcome
    }
}
