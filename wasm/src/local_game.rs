//! One game of a room, played a reply at a time, as a worker must not wait.

use std::mem;
use std::sync::Arc;

use anyhow::{Context, ensure};
use arena_games::battleship::Battleship;
use arena_games::{
    BotFlags, GameNumber, GameSetup, Limits, Participant, PersonAnswer, Presence, Question, Reply,
    ReplyOutcome, Seat, Session,
};
use arena_room::{Chair, Room, RoomGame};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::bot::Bot;

/// Bots are told that this many games are planned, and start afresh after that.
const SET: u64 = 1000;

/// Past this many bytes of replies, the bots' heat is no longer saved. A browser stores about 5 MB.
const MAX_SAVED_HEAT: usize = 250_000;

/// All that it takes to play a game again up to where it is.
#[derive(Clone, Deserialize, Serialize)]
pub struct GameRecord {
    seed: u64,
    /// Each with the index of its seat.
    replies: Vec<(usize, String)>,
}

impl GameRecord {
    pub fn with_random_seed() -> Self {
        Self { seed: rand::random(), replies: Vec::new() }
    }
}

pub struct LocalGame {
    pub number: u64,
    pub record: GameRecord,
    session: Session<'static>,
    /// For each seat, unless it is a person's.
    bots: Vec<Option<Bot>>,
    open_questions: Vec<Question>,
    /// The room has been told of this many of them, from the first.
    reported_questions: usize,
    last_reply: Instant,
}

impl LocalGame {
    /// A bot is taken from `kept` if it is there, with what it has learnt.
    pub fn new(game: &RoomGame, record: GameRecord, mut kept: Vec<Bot>) -> anyhow::Result<Self> {
        let bots = game.sides.iter().map(|side| {
            let Chair::Bot(index) = side.chair else { return None };
            let position = kept.iter().position(|bot| bot.index == index);
            Some(position.map_or_else(|| Bot::new(index), |position| kept.remove(position)))
        });
        let mut session = start_session(game, record.seed);
        let mut started = Self {
            number: game.number,
            record: GameRecord { seed: record.seed, replies: Vec::new() },
            bots: bots.collect(),
            open_questions: std::iter::from_fn(|| session.next_question()).collect(),
            session,
            reported_questions: 0,
            last_reply: Instant::now(),
        };
        for (seat, reply) in record.replies {
            let seat = game.seat(seat)?;
            started.tell_bot(seat);
            started.play(seat, &reply)?;
        }
        Ok(started)
    }

    pub fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.bots.iter().flatten()
    }

    /// The bots that are fit for another game, which those left in the middle of one are not.
    pub fn into_kept_bots(mut self) -> Vec<Bot> {
        if !self.open_questions.is_empty() {
            return Vec::new();
        }
        Seat::all(self.bots.len()).for_each(|seat| self.tell_bot(seat));
        self.bots.iter_mut().flatten().for_each(Bot::end_game);
        self.bots.into_iter().flatten().collect()
    }

    /// The lines of the log and the questions that have come since the last call.
    pub fn take_news(&mut self) -> (String, &[Question]) {
        let reported = mem::replace(&mut self.reported_questions, self.open_questions.len());
        (mem::take(self.session.log()), &self.open_questions[reported..])
    }

    /// When a bot is to reply or a person's clock runs out, whichever is first.
    pub fn next_event(&self, room: &Room) -> Option<Instant> {
        let bot = self.next_bot(room).map(|(_, due)| due);
        bot.into_iter().chain(room.next_deadline()).min()
    }

    /// Lets one bot reply, if its time has come.
    pub fn play_bot(&mut self, room: &Room) -> anyhow::Result<()> {
        if let Some((seat, due)) = self.next_bot(room)
            && due <= Instant::now()
            && let Some(bot) = &mut self.bots[seat]
        {
            let reply = bot.ask(&mem::take(self.session.outbox(seat)))?;
            self.play(seat, &reply)?;
        }
        Ok(())
    }

    /// Plays the answers that the room has from people.
    pub fn play_people(&mut self, room: &mut Room) -> anyhow::Result<()> {
        for Question { seat, .. } in self.open_questions.clone() {
            // Nobody quits: the room has one member, and closes when they leave.
            if let Some(PersonAnswer::Line(line)) = room.take_answer(seat) {
                self.session.outbox(seat).clear();
                self.play(seat, &line)?;
            }
        }
        Ok(())
    }

    fn next_bot(&self, room: &Room) -> Option<(Seat, Instant)> {
        let question = self.open_questions.iter().find(|it| self.bots[it.seat].is_some())?;
        let delay = if question.kind.is_move() { room.bot_delay()? } else { Default::default() };
        Some((question.seat, self.last_reply + delay))
    }

    fn tell_bot(&mut self, seat: Seat) {
        let lines = mem::take(self.session.outbox(seat));
        if let Some(bot) = &mut self.bots[seat] {
            bot.tell(&lines);
        }
    }

    /// The last line of a `reply` is the answer. A bot's heat may come before it.
    fn play(&mut self, seat: Seat, reply: &str) -> anyhow::Result<()> {
        let asked = self.open_questions.iter().position(|question| question.seat == seat);
        let asked = asked.with_context(|| format!("{seat} has answered out of turn"))?;
        let mut last = ("", ReplyOutcome::Annotation);
        for line in reply.lines() {
            last = (line, self.session.receive(seat, Reply::Line(line.as_bytes())));
        }
        let (answer, outcome) = last;
        ensure!(outcome == ReplyOutcome::Answer, "the answer of {seat} is against the rules");
        self.open_questions.remove(asked);
        self.reported_questions -= usize::from(asked < self.reported_questions);
        self.open_questions.extend(std::iter::from_fn(|| self.session.next_question()));
        self.last_reply = Instant::now();

        let size: usize = self.record.replies.iter().map(|(_, reply)| reply.len()).sum();
        let saved = if size < MAX_SAVED_HEAT { reply } else { answer };
        self.record.replies.push((seat.index(), saved.to_owned()));
        Ok(())
    }
}

fn start_session(game: &RoomGame, seed: u64) -> Session<'static> {
    let participants = game.sides.iter().map(|side| {
        let presence = match side.chair {
            Chair::Bot(_) => Presence::New,
            _ => Presence::Ready(BotFlags { keep: false, brief: true }),
        };
        Participant { name: &side.name, command: "", presence }
    });
    Battleship(Arc::unwrap_or_clone(game.generator.clone())).into_session(&GameSetup {
        seed,
        number: GameNumber { index: game.number.saturating_sub(1) % SET + 1, count: SET },
        serial: game.number,
        limits: Limits::default(),
        participants: participants.collect(),
        is_logged: true,
    })
}
