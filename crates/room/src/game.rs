//! One game of a room, followed by its log, and the answers that people have given for it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use arena_games::battleship::{
    BattleshipReplay, Cell, CellSet, CellValues, Layout, LayoutGenerator, LogEntry, Shot, State,
    Volley,
};
use arena_games::{PersonAnswer, Question, QuestionKind, Replay, Seat};
use arena_text::syntax::parse_line;
use rand::seq::IteratorRandom;

use crate::chair::Chair;
use crate::settings::RoomOptions;

pub struct RoomGame {
    /// From 1 in each room.
    pub number: u64,
    pub sides: Vec<Side>,
    pub generator: Arc<LayoutGenerator>,
    replay: BattleshipReplay,
    pub shots: Vec<Shot>,
    /// How many shots the last turn had.
    pub last_volley: usize,
    pub log: String,
    /// The id of its log in the archive, or why the game broke off.
    pub ending: Option<Result<String, String>>,
}

#[derive(Default)]
pub struct Side {
    pub chair: Chair,
    pub name: String,
    pub asked: Option<Asked>,
    /// Given, and not yet taken by the game loop.
    answer: Option<PersonAnswer>,
    /// A person's fleet, which the log has only once all have placed.
    pub fleet: Option<Layout>,
    pub has_left: bool,
    /// How often its clock has run out.
    pub timeouts: u32,
    /// What was wrong in its last fault.
    pub fault: Option<String>,
    /// What the last bot to fire at this board thought of it.
    pub bot_heat: Option<CellValues>,
    /// The last thing that its bot noted.
    pub note: Option<String>,
}

/// An open question to a person.
#[derive(Clone, Copy)]
pub struct Asked {
    pub kind: QuestionKind,
    pub deadline: Option<Instant>,
}

impl RoomGame {
    pub fn new(number: u64, seats: Vec<(Chair, String)>, generator: Arc<LayoutGenerator>) -> Self {
        let side = |(chair, name)| Side { chair, name, ..Side::default() };
        Self {
            number,
            replay: BattleshipReplay::of(State::new(generator.map().clone(), seats.len(), None)),
            sides: seats.into_iter().map(side).collect(),
            generator,
            shots: Vec::new(),
            last_volley: 0,
            log: String::new(),
            ending: None,
        }
    }

    pub fn state(&self) -> &State {
        self.replay.state()
    }

    pub fn is_decided(&self) -> bool {
        self.replay.has_ended()
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The chairs of the people who can still win.
    pub fn people_in_play(&self) -> impl Iterator<Item = &Chair> {
        let is_in =
            |seat: &Seat| !self.sides[*seat].has_left && self.state().elimination(*seat).is_none();
        let chairs = self.state().seats().filter(is_in).map(|seat| &self.sides[seat].chair);
        chairs.filter(|chair| matches!(chair, Chair::Person { .. }))
    }

    /// Takes in new lines of the log, and starts the clocks of new questions.
    pub fn update(&mut self, log: &str, questions: &[Question], options: RoomOptions) {
        self.log += log;
        let (map, before) = (self.generator.map().clone(), self.shots.len());
        let entries = log.lines().filter_map(|line| {
            parse_line(line, |line| LogEntry::parse_if_known(&map, line)).ok()?
        });
        for entry in entries.filter(|entry| self.replay.apply(entry).is_ok()) {
            match entry {
                LogEntry::Shot(shot) => self.shots.push(shot),
                LogEntry::Heat(_, target, values) => self.sides[target].bot_heat = Some(values),
                LogEntry::Note(seat, text) => self.sides[seat].note = Some(text),
                LogEntry::Fault(seat, _, text) => self.sides[seat].fault = Some(text),
                _ => {}
            }
        }
        if !log.is_empty() {
            self.last_volley = self.shots.len() - before;
        }
        for &Question { seat, kind } in questions {
            if let Chair::Bot(_) = self.sides[seat].chair {
                continue;
            }
            let RoomOptions { turn_seconds, place_seconds, .. } = options;
            let seconds = if kind == QuestionKind::Move { turn_seconds } else { place_seconds };
            let deadline =
                (seconds > 0).then(|| Instant::now() + Duration::from_secs(seconds.into()));
            self.sides[seat].asked = Some(Asked { kind, deadline });
        }
    }

    /// Each takes the seat of the member with this `token`, if it is being asked that.
    pub fn place(&mut self, token: &str, seat: usize, ships: &[Vec<usize>]) -> anyhow::Result<()> {
        let seat = self.asked_seat(token, seat, QuestionKind::Opening)?;
        let hulls = ships.iter().map(|cells| Ok(CellSet::from_iter(self.cells(cells)?)));
        let layout =
            Layout::new(self.generator.map(), &hulls.collect::<anyhow::Result<Vec<_>>>()?)?;
        self.give(seat, PersonAnswer::Line(layout.to_string()));
        self.sides[seat].fleet = Some(layout);
        Ok(())
    }

    pub fn fire(
        &mut self,
        token: &str,
        seat: usize,
        target: usize,
        cells: &[usize],
    ) -> anyhow::Result<()> {
        let seat = self.asked_seat(token, seat, QuestionKind::Move)?;
        let volley = Volley { target: Some(self.seat(target)?), cells: self.cells(cells)? };
        volley.check(self.state()).map_err(|refusal| anyhow!(refusal.problem))?;
        self.give(seat, PersonAnswer::Line(volley.to_string()));
        Ok(())
    }

    pub fn seat(&self, index: usize) -> anyhow::Result<Seat> {
        self.state().seats().nth(index).context("There is no such seat.")
    }

    pub fn own_seat(&self, token: &str, index: usize) -> anyhow::Result<Seat> {
        let seat = self.seat(index)?;
        ensure!(self.sides[seat].chair.belongs_to(token), "That is not your seat.");
        Ok(seat)
    }

    fn asked_seat(&self, token: &str, index: usize, kind: QuestionKind) -> anyhow::Result<Seat> {
        let seat = self.own_seat(token, index)?;
        let is_asked = self.sides[seat].asked.is_some_and(|asked| asked.kind == kind);
        ensure!(is_asked, "It is not your turn.");
        Ok(seat)
    }

    fn cells(&self, indices: &[usize]) -> anyhow::Result<Vec<Cell>> {
        let size = self.generator.map().size;
        let cell = |&index| size.cells().nth(index).context("That is off the board.");
        indices.iter().map(cell).collect()
    }

    fn give(&mut self, seat: Seat, answer: PersonAnswer) {
        self.sides[seat].asked = None;
        self.sides[seat].answer = Some(answer);
    }

    /// They forfeit when they are next asked.
    pub fn abandon_seats_of(&mut self, token: &str) {
        self.sides.iter_mut().for_each(|side| side.has_left |= side.chair.belongs_to(token));
    }

    /// A person's answer, or else one in place of somebody who has left or is out of time.
    pub fn take_answer(&mut self, wanted: Seat) -> Option<PersonAnswer> {
        for seat in self.state().seats() {
            match self.sides[seat].asked {
                Some(_) if self.sides[seat].has_left => self.give(seat, PersonAnswer::Quit),
                Some(Asked { deadline: Some(deadline), .. }) if deadline <= Instant::now() => {
                    self.sides[seat].timeouts += 1;
                    self.give(seat, PersonAnswer::Line(self.random_answer(seat)));
                }
                _ => {}
            }
        }
        self.sides[wanted].answer.take()
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.sides.iter().filter_map(|side| side.asked?.deadline).min()
    }

    fn random_answer(&self, seat: Seat) -> String {
        let state = self.state();
        let board = state.opponents(seat).next().and_then(|target| state.board(target));
        let Some((turn, board)) = state.turn().zip(board) else { return "random".to_owned() };
        let cells = board.opponent_view().open().iter().sample(&mut rand::rng(), turn.shots);
        Volley { target: None, cells }.to_string()
    }
}
