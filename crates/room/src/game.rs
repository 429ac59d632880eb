//! One game of a room, followed by its log.

use std::sync::Arc;

use anyhow::{Context, ensure};
use arena_games::battleship::{
    BattleshipReplay, CellValues, Layout, LayoutGenerator, LogEntry, Shot, State,
};
use arena_games::{PersonAnswer, Question, QuestionKind, Replay, Seat};
use arena_text::syntax::parse_line;
use web_time::Instant;

use crate::chair::Chair;
use crate::draft::Draft;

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
    pub(crate) answer: Option<PersonAnswer>,
    pub(crate) draft: Draft,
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
    /// `None` also while its clock has yet to start.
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

    /// Takes in new lines of the log, and new questions.
    pub(crate) fn update(&mut self, log: &str, questions: &[Question]) {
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
        if self.is_decided() {
            self.sides.iter_mut().for_each(|side| side.asked = None);
        }
        for &Question { seat, kind } in questions {
            let side = &mut self.sides[seat];
            // When an opponent has left, the question is put again. Its clock runs on, and an
            // answer that has come meanwhile stands.
            if matches!(side.chair, Chair::Person { .. }) && side.answer.is_none() {
                side.asked.get_or_insert(Asked { kind, deadline: None });
            }
        }
    }

    /// The seats of the member with this `token`.
    pub fn seats_of(&self, token: &str) -> impl Iterator<Item = Seat> {
        self.state().seats().filter(move |&seat| self.sides[seat].chair.belongs_to(token))
    }

    pub fn seat(&self, index: usize) -> anyhow::Result<Seat> {
        self.state().seats().nth(index).context("There is no such seat.")
    }

    pub fn own_seat(&self, token: &str, index: usize) -> anyhow::Result<Seat> {
        let seat = self.seat(index)?;
        ensure!(self.sides[seat].chair.belongs_to(token), "That is not your seat.");
        Ok(seat)
    }
}
