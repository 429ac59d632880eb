//! A room's own thread, which plays its games. A bot keeps its process for as long as it has a seat.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use arena_games::battleship::Battleship;
use arena_games::{GameNumber, Person, PersonAnswer, Question, Seat};
use arena_room::{Chair, Room, RoomGame};
use arena_runner::{Failure, GameRunner, LocalSeat, Observer, Result, ScheduledGame, catch_panic};
use parking_lot::MutexGuard;

use crate::config::Event;
use crate::rooms::{Rooms, SharedRoom};

/// Bots are told that this many games are planned, and are started afresh after that.
const SET: u64 = 1000;

/// Plays the room's games until it is closed.
pub fn run(rooms: &Rooms, shared: &SharedRoom) {
    let mut runner = GameRunner::new([], &rooms.server.run);
    let mut current = CurrentGame { rooms, shared, number: 0 };
    while let Some(number) = current.wait_for_next() {
        current.number = number;
        if let Err(Failure::BadInput(error) | Failure::Work(error)) =
            catch_panic(|| current.play(&mut runner))
        {
            (rooms.server.on_event)(Event::GameFailed(&error));
            runner.set_bots([]);
            // The reason may name the server's files.
            let message = "A bot could not be started. The server's terminal says why.";
            current.change(|room| room.fail_game(message));
        }
    }
}

struct CurrentGame<'a> {
    rooms: &'a Rooms,
    shared: &'a SharedRoom,
    number: u64,
}

impl<'a> CurrentGame<'a> {
    /// The number of the room's next game, unless it is closed first.
    fn wait_for_next(&self) -> Option<u64> {
        let mut room = self.shared.lock();
        while !room.is_closed {
            match &room.game {
                Some(game) if game.number != self.number => return Some(game.number),
                _ => self.shared.changed.wait(&mut room),
            }
        }
        None
    }

    fn play(&self, runner: &mut GameRunner<'a>) -> Result<()> {
        // Copied, so that the room need not stay locked.
        let copy = |game: &mut RoomGame| {
            let seats = game.sides.iter().map(|side| (side.chair.clone(), side.name.clone()));
            (Battleship(Arc::unwrap_or_clone(game.generator.clone())), Vec::from_iter(seats))
        };
        let Some((game, seats)) = self.find(&mut self.shared.lock()).map(copy) else {
            return Ok(());
        };
        let (mut bots, mut people) = (Vec::new(), Vec::new());
        for (seat, (chair, name)) in Seat::all(Seat::MAX).zip(&seats) {
            if let Chair::Bot(index) = *chair {
                bots.push(&self.rooms.server.opponents[index].bot);
            } else {
                let person = Person::new(move |_| self.wait_for_answer(seat));
                people.push(LocalSeat::person(seat, name, person));
            }
        }
        let scheduled = ScheduledGame {
            seed: rand::random(),
            number: GameNumber { index: (self.number - 1) % SET + 1, count: SET },
            serial: self.rooms.games_started.fetch_add(1, Ordering::Relaxed) + 1,
            first: 0,
        };
        runner.set_bots(bots.iter().copied());
        let record = runner.play_with(&game, &scheduled, people, Some(&mut &*self))?;
        for (bot, player) in bots.iter().zip(&record.players) {
            (self.rooms.server.on_event)(Event::BotPlayed(bot, player));
        }
        Ok(())
    }

    /// The game, unless it has been given up.
    fn find<'room>(&self, room: &'room mut Room) -> Option<&'room mut RoomGame> {
        room.game.as_mut().filter(|game| game.number == self.number && !room.is_closed)
    }

    fn change(&self, change: impl FnOnce(&mut Room)) {
        let mut room = self.shared.lock();
        if self.find(&mut room).is_some() {
            change(&mut room);
        }
    }

    /// Waits until the room has changed, or `deadline` has come.
    fn wait(&self, room: &mut MutexGuard<'_, Room>, deadline: Option<Instant>) {
        match deadline {
            Some(deadline) => _ = self.shared.changed.wait_until(room, deadline),
            None => self.shared.changed.wait(room),
        }
    }

    fn wait_for_answer(&self, seat: Seat) -> Option<PersonAnswer> {
        let mut room = self.shared.lock();
        loop {
            self.find(&mut room)?;
            if let Some(answer) = room.take_answer(seat) {
                return Some(answer);
            }
            let deadline = room.next_deadline();
            self.wait(&mut room, deadline);
        }
    }
}

impl Observer for &CurrentGame<'_> {
    fn update(&mut self, log: &str, questions: &[Question]) -> Result<()> {
        self.change(|room| room.update_game(log, questions, |log| self.rooms.archive.add(log)));
        Ok(())
    }

    fn before_bot_move(&mut self) -> bool {
        let (started, mut room) = (Instant::now(), self.shared.lock());
        while self.find(&mut room).is_some() {
            let due = room.bot_delay().map(|delay| started + delay);
            if due.is_some_and(|due| due <= Instant::now()) {
                return true;
            }
            self.wait(&mut room, due);
        }
        false
    }
}
