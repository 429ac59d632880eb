//! Battleship in a [`Session`]: the placing of the fleets, and the turns.

mod prompt;
mod writer;

use std::borrow::Cow;
use std::fmt::Write;

use super::answer::{Volley, read_layout};
use super::generator::LayoutGenerator;
use super::grid::CellValues;
use super::layout::Layout;
use super::log::{LogEntry, NAME};
use super::state::State;
use crate::fault::{FaultKind, Refusal};
use crate::protocol::{Reply, after_word};
use crate::rng::Rng;
use crate::seat::Seat;
use crate::session::{
    Game, GameLogic, GameOutcome, Next, Output, Protocol, ReplyOutcome, SeatResult, Session,
};
use crate::setup::{GameSetup, Participant, Presence};

const PROTOCOL: Protocol = Protocol::Own { hello: "hello battleship 1", is_simultaneous: true };

/// Battleship on the generator's map.
pub struct Battleship(pub LayoutGenerator);

impl Battleship {
    /// As [`Game::start`], for a caller who cannot keep the game borrowed.
    pub fn into_session(self, setup: &GameSetup<'_>) -> Session<'static> {
        start(Cow::Owned(self.0), setup)
    }
}

fn start<'a>(generator: Cow<'a, LayoutGenerator>, setup: &GameSetup<'_>) -> Session<'a> {
    let output = Output::new(setup, NAME, generator.map());
    Session::new(setup, PROTOCOL, BattleshipLogic::new(generator, setup, None), output)
}

impl Game for Battleship {
    fn start(&self, setup: &GameSetup<'_>) -> Session<'_> {
        start(Cow::Borrowed(&self.0), setup)
    }

    fn has_secrets(&self) -> bool {
        true
    }
}

/// Battleship for one participant, against a fleet that never fires back.
pub struct TargetPractice {
    pub generator: LayoutGenerator,
    /// The fleets, which are used in turn. `None`, or an empty list, stands for a random one.
    pub layouts: Vec<Option<Layout>>,
}

impl Game for TargetPractice {
    fn start(&self, setup: &GameSetup<'_>) -> Session<'_> {
        let (mut setup, target) = (setup.clone(), Seat::P2);
        let is_taken = setup.participants.iter().any(|bot| bot.name == "target");
        let name = if is_taken { "target-2" } else { "target" };
        setup.participants.push(Participant { name, command: "", presence: Presence::Absent });
        let mut logic = BattleshipLogic::new(Cow::Borrowed(&self.generator), &setup, Some(target));
        let index = (setup.serial - 1).checked_rem(self.layouts.len() as u64);
        logic.openings[target] =
            index.and_then(|index| self.layouts[index as usize].clone()).map(Ok);
        let mut output = Output::new(&setup, NAME, self.generator.map());
        output.log(format_args!("idle {target}"));
        Session::new(&setup, PROTOCOL, logic, output)
    }
}

struct BattleshipLogic<'a> {
    generator: Cow<'a, LayoutGenerator>,
    state: State,
    has_started: bool,
    /// Each seat's fleet or forfeit, held until all have placed: who is first must not show.
    openings: Vec<Option<Result<Layout, FaultKind>>>,

    /// What the seat on turn has said that it thinks of its target.
    heat: Option<CellValues>,
    /// Kept only to use its memory again.
    volley: Volley,
}

impl<'a> BattleshipLogic<'a> {
    fn new(generator: Cow<'a, LayoutGenerator>, setup: &GameSetup<'_>, idle: Option<Seat>) -> Self {
        let seats = setup.participants.len();
        Self {
            state: State::new(generator.map().clone(), seats, idle),
            generator,
            has_started: false,
            openings: vec![None; seats],
            heat: None,
            volley: Volley::default(),
        }
    }

    fn place_fleets(&mut self, output: &mut Output) {
        for seat in self.state.seats() {
            output.release(seat);
            match self.openings[seat].take() {
                Some(Ok(layout)) => {
                    writer::placed(output, self.state.map(), seat, &layout);
                    self.state.place(seat, layout);
                }
                Some(Err(fault)) => self.state.forfeit(seat, fault),
                None => {}
            }
        }
        for seat in self.state.seats().filter(|&seat| self.state.elimination(seat).is_some()) {
            writer::out(output, self.state.map(), seat);
        }
    }

    fn fire_volley(&mut self, seat: Seat, target: Seat, output: &mut Output) {
        output.release(seat);
        if let Some(heat) = self.heat.take() {
            output.log(LogEntry::Heat(seat, target, heat).show(self.state.map()));
        }
        for &cell in &self.volley.cells {
            let Ok(shot) = self.state.fire(target, cell) else { break };
            writer::shot(output, &self.state, &shot);
            if self.state.elimination(target).is_some() {
                return writer::out(output, self.state.map(), target);
            }
        }
    }
}

impl GameLogic for BattleshipLogic<'_> {
    fn next(&mut self, output: &mut Output) -> Next {
        if !std::mem::replace(&mut self.has_started, true) {
            let seats =
                Vec::from_iter(self.state.seats().filter(|&seat| self.openings[seat].is_none()));
            seats.iter().for_each(|&seat| output.send_briefing(seat, self.state.map()));
            return Next::Openings(seats);
        }
        if self.state.awaits_fleet(Seat::P1) {
            self.place_fleets(output);
        }
        let Some(turn) = self.state.turn() else {
            writer::end(output, &self.state);
            return Next::End;
        };
        Next::Move(turn.seat)
    }

    fn show_position(&mut self, seat: Seat, output: &mut Output) {
        writer::boards(output.outbox(seat), &self.state, seat);
    }

    fn write_question(&self, text: &mut String) {
        match self.state.turn() {
            Some(turn) => _ = write!(text, "fire {}", turn.shots),
            None => *text += "place",
        }
    }

    fn annotate(&mut self, _: Seat, line: &str, is_whole: bool) -> Option<ReplyOutcome> {
        let numbers = after_word(line, "heat")?;
        let heat = match self.state.turn() {
            None => Err("heat goes before an answer to `fire`".to_owned()),
            Some(_) if !is_whole => Err("the line is too long".to_owned()),
            Some(_) => CellValues::parse(self.state.map().size, numbers.split_whitespace()),
        };
        Some(match heat.map(|heat| self.heat = Some(heat)) {
            Ok(()) => ReplyOutcome::Annotation,
            Err(problem) => ReplyOutcome::Dropped(format!("its heat was dropped: {problem}")),
        })
    }

    fn play(&mut self, seat: Seat, answer: &str, output: &mut Output) -> Result<(), Refusal> {
        if self.state.turn().is_some() {
            let target = self.volley.read(&self.state, answer)?;
            self.fire_volley(seat, target, output);
        } else {
            self.openings[seat] = Some(Ok(read_layout(self.state.map(), answer)?));
        }
        Ok(())
    }

    fn play_random(&mut self, seat: Seat, rng: &mut Rng, output: &mut Output) {
        let Some(turn) = self.state.turn() else {
            return self.openings[seat] = Some(Ok(self.generator.generate(rng)));
        };
        let Some(target) = self.state.opponents(seat).next() else { return };
        let cells = &mut self.volley.cells;
        cells.clear();
        let board = self.state.target_board(target);
        cells.extend(board.into_iter().flat_map(|board| *board.opponent_view().open()));
        rng.shuffle(cells);
        cells.truncate(turn.shots);
        self.fire_volley(seat, target, output);
    }

    /// Nothing is excused, but the heat that came with a refused answer goes with it.
    fn excuse(&mut self, _: Seat, _: Reply<'_>, _: FaultKind, _: &mut Output) -> bool {
        self.heat = None;
        false
    }

    fn forfeit(&mut self, seat: Seat, fault: FaultKind, output: &mut Output) {
        if self.state.turn().is_none() {
            return self.openings[seat] = Some(Err(fault));
        }
        output.release(seat);
        self.state.forfeit(seat, fault);
        writer::out(output, self.state.map(), seat);
    }

    fn outcome(&self, output: &Output) -> GameOutcome {
        let result = |seat| SeatResult {
            rank: self.state.rank(seat),
            score: self.state.fired(seat),
            hits: self.state.hits(seat),
        };
        GameOutcome {
            seats: self.state.seats().map(result).collect(),
            winner: self.state.result().and_then(|result| result.winner),
            summary: self.state.summary(&output.header.players).unwrap_or_default(),
        }
    }

    fn check(&self, _: Seat, answer: &str) -> Result<(), Refusal> {
        match self.state.turn() {
            Some(_) => Volley::default().read(&self.state, answer).map(drop),
            None if answer.eq_ignore_ascii_case("random") => Ok(()),
            None => read_layout(self.state.map(), answer).map(drop),
        }
    }

    fn prompt(&self, _: Seat) -> String {
        prompt::text(&self.state)
    }
}
