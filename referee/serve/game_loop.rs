//! A room's own thread, which hosts its games. Its bots live as long as they keep a chair.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use arena_games::battleship::Battleship;
use arena_games::protocol::Question;
use arena_games::seat::Seat;
use arena_games::session::{Person, PersonAnswer};
use arena_games::setup::GameNumber;

use super::game::RoomGame;
use super::room::{Chair, Room};
use super::rooms::{Rooms, SharedRoom};
use super::settings::RoomOptions;
use crate::bot::Bot;
use crate::failure::{Failure, Result};
use crate::host::{GameRunner, LocalSeat, Observer, ScheduledGame, StderrMode};

use crate::{console, diagnosis};

/// Bots are told that this many games are planned, and are started afresh after that.
const SET: u64 = 1000;

/// The games of all rooms, so that their transcripts stay apart.
static SERIAL: AtomicU64 = AtomicU64::new(1);

/// Plays the room's games until it is closed.
pub fn work(rooms: &Rooms, shared: &SharedRoom) {
    let mut runner = GameRunner::new([], &rooms.server.config);
    let mut game_loop = GameLoop { rooms, shared, round: 0 };
    loop {
        let is_waiting = |room: &mut Room| {
            !room.is_closed
                && room.round.as_ref().is_none_or(|round| round.number == game_loop.round)
        };
        let room = shared
            .changed
            .wait_while(shared.lock(), is_waiting)
            .unwrap_or_else(PoisonError::into_inner);
        let Some(round) = room.round.as_ref().filter(|_| !room.is_closed) else { return };
        game_loop.round = round.number;
        let card = Card::of(round, rooms);
        drop(room);
        if let Err(Failure::BadInput(error) | Failure::Work(error)) =
            game_loop.play(&card, &mut runner)
        {
            console::say(&format!("{error:#}\n"));
            runner.set_bots([]);
            // The reason may name the server's files.
            let excuse = "A bot could not be started. The server's terminal says why.";
            game_loop.change(|round, _| {
                round.ending.get_or_insert(Err(excuse.to_owned()));
            });
        }
    }
}

/// What a game needs of its room, copied so that the room need not stay locked.
struct Card<'a> {
    game: Battleship,
    names: Vec<String>,
    bots: Vec<(Seat, &'a Bot)>,
}

impl<'a> Card<'a> {
    fn of(round: &RoomGame, rooms: &'a Rooms) -> Self {
        let bot = |seat: Seat| match round.sides[seat].chair {
            Chair::Bot(index) => Some((seat, &rooms.server.opponents[index].bot)),
            _ => None,
        };
        Self {
            game: Battleship(Arc::unwrap_or_clone(round.generator.clone())),
            names: round.sides.iter().map(|side| side.name.clone()).collect(),
            bots: round.state().seats().filter_map(bot).collect(),
        }
    }
}

struct GameLoop<'a> {
    rooms: &'a Rooms,
    shared: &'a SharedRoom,
    /// The number of the round that it plays.
    round: u64,
}

impl<'a> GameLoop<'a> {
    fn play(&self, card: &Card<'a>, runner: &mut GameRunner<'a>) -> Result<()> {
        let (bot_seats, bots): (Vec<Seat>, Vec<&Bot>) = card.bots.iter().copied().unzip();
        runner.set_bots(bots.iter().copied());
        let number = GameNumber { index: (self.round - 1) % SET + 1, count: SET };
        let scheduled = ScheduledGame {
            seed: rand::random(),
            number,
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            first: 0,
        };
        let person = |seat: Seat| {
            LocalSeat::person(
                seat,
                &card.names[seat],
                Person::new(move |_| self.wait_for_answer(seat)),
            )
        };
        let people =
            Seat::all(card.names.len()).filter(|seat| !bot_seats.contains(seat)).map(person);
        let record =
            runner.play_with(&card.game, &scheduled, people.collect(), Some(&mut &*self))?;
        for (bot, player) in bots
            .iter()
            .zip(&record.players)
            .filter(|_| self.rooms.server.config.stderr == StderrMode::Show)
        {
            console::say(&diagnosis::describe(bot, player));
        }
        Ok(())
    }

    /// Its round, unless that has been given up.
    fn own_round<'room>(&self, room: &'room mut Room) -> Option<&'room mut RoomGame> {
        room.round.as_mut().filter(|round| round.number == self.round && !room.is_closed)
    }

    fn change(&self, change: impl FnOnce(&mut RoomGame, RoomOptions)) {
        let mut room = self.shared.lock();
        let habits = room.habits;
        if let Some(round) = self.own_round(&mut room) {
            change(round, habits);
            room.end_stale_looks();
            room.broadcast(&self.rooms.server);
        }
    }

    /// Waits until the room has changed, or `deadline` has come.
    fn wait<'room>(
        &self,
        room: MutexGuard<'room, Room>,
        deadline: Option<Instant>,
    ) -> MutexGuard<'room, Room> {
        let time = deadline.map_or(Duration::from_secs(3600), |deadline| deadline - Instant::now());
        self.shared.changed.wait_timeout(room, time).unwrap_or_else(PoisonError::into_inner).0
    }

    fn wait_for_answer(&self, seat: Seat) -> Option<PersonAnswer> {
        let mut room = self.shared.lock();
        loop {
            let round = self.own_round(&mut room)?;
            if let Some(answer) = round.take_answer(seat) {
                return Some(answer);
            }
            let deadline = round.next_deadline();
            room = self.wait(room, deadline);
        }
    }
}

impl Observer for &GameLoop<'_> {
    fn update(&mut self, log: &str, questions: &[Question]) -> Result<()> {
        self.change(|round, habits| {
            round.update(log, questions, habits);
            if round.is_decided() {
                round.ending = Some(Ok(self.rooms.archive.add(&round.log)));
            }
        });
        Ok(())
    }

    fn before_bot_move(&mut self) -> bool {
        let (started, mut room) = (Instant::now(), self.shared.lock());
        loop {
            let habits = room.habits;
            let Some(round) = self.own_round(&mut room) else { return false };
            // A salvo takes longer to watch.
            let pause = Duration::from_millis(habits.pace.into())
                * (3 + round.last_volley.clamp(1, 8) as u32)
                / 4;
            if !habits.is_paused && started.elapsed() >= pause {
                return true;
            }
            room = self.wait(room, (!habits.is_paused).then_some(started + pause));
        }
    }
}
