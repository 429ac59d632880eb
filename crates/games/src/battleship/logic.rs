//! Battleship on a [`Session`]: puts the questions, judges the answers, and settles the faults.

mod annotations;
mod prompt;
mod writer;

use std::collections::VecDeque;

use super::answer::{Volley, read_layout};
use super::generator::LayoutGenerator;
use super::layout::Layout;
use super::log::LogEntry;
use super::state::State;
use crate::fault::{Fault, FaultKind, FaultTracker, Penalty, Refusal};
use crate::protocol::{BotFlags, trimmed};
use crate::rng::{Purpose, Rng};
use crate::seat::Seat;
use crate::session::{
    Game, GameOutcome, GameSetup, Limits, Participant, Question, QuestionKind, Reply, ReplyOutcome,
    SeatResult, Session,
};
use crate::text::printable;
use annotations::Asides;
use writer::Writer;

/// Battleship on one map.
#[derive(Clone, Debug)]
pub struct Battleship {
    generator: LayoutGenerator,
}

impl Battleship {
    /// Games on the dealer's map.
    pub fn new(generator: LayoutGenerator) -> Self {
        Self { generator }
    }
}

impl Game for Battleship {
    fn open<'a>(&'a self, setup: &GameSetup<'_>) -> Box<dyn Session + 'a> {
        Box::new(BattleshipLogic::new(&self.generator, setup, None).started())
    }
}

/// Battleship for one entrant, against a fleet that never fires back.
#[derive(Clone, Debug)]
pub struct TargetPractice {
    generator: LayoutGenerator,
    layouts: Vec<Option<Layout>>,
}

impl TargetPractice {
    /// Games against `layouts` in turn. `None`, or an empty list, stands for a random one.
    pub fn new(generator: LayoutGenerator, layouts: Vec<Option<Layout>>) -> Self {
        Self { generator, layouts }
    }
}

impl Game for TargetPractice {
    fn open<'a>(&'a self, setup: &GameSetup<'_>) -> Box<dyn Session + 'a> {
        let mut setup = setup.clone();
        let is_taken = setup.participants.iter().any(|bot| bot.name == "target");
        let name = if is_taken { "target-2" } else { "target" };
        setup.participants.push(Participant { name, command: "", greeted: None });
        let mut session = BattleshipLogic::new(&self.generator, &setup, Some(Seat::P2));
        let target = &mut session.guests[Seat::P2];
        target.faults.is_silent = true;
        let index = (setup.serial - 1).checked_rem(self.layouts.len() as u64);
        target.opening = index.and_then(|index| self.layouts[index as usize].clone()).map(Ok);
        Box::new(session.started())
    }
}

struct BattleshipLogic<'a> {
    generator: &'a LayoutGenerator,
    limits: Limits,
    state: State,
    writer: Writer,
    guests: Vec<Guest>,
    /// What the open questions are about.
    round: QuestionKind,
    /// The seats whose question the host has yet to take.
    unasked: VecDeque<Seat>,
    /// How many questions of this round have no answer yet.
    open: usize,
    volley: Volley,
}

/// What the table keeps of one bot.
struct Guest {
    name: String,
    flags: Option<BotFlags>,
    /// Chance for the answers that the referee gives for it.
    stand_in: Rng,
    faults: FaultTracker,
    asides: Asides,
    /// Its fleet or its forfeit, held until all have placed: who is first must not show.
    opening: Option<Result<Layout, FaultKind>>,
}

impl<'a> BattleshipLogic<'a> {
    fn new(generator: &'a LayoutGenerator, setup: &GameSetup<'_>, idle: Option<Seat>) -> Self {
        let state = State::new(generator.map().clone(), setup.participants.len(), idle);
        let guests = state.seats().zip(&setup.participants).map(|(seat, participant)| Guest {
            name: participant.name.to_owned(),
            flags: participant.greeted,
            stand_in: Rng::new(setup.seed, Purpose::StandIn(seat)),
            faults: FaultTracker::default(),
            asides: Asides::default(),
            opening: None,
        });
        Self {
            generator,
            limits: setup.limits,
            writer: Writer::new(generator.map().clone(), setup, idle),
            guests: guests.collect(),
            state,
            round: QuestionKind::Greeting,
            unasked: VecDeque::new(),
            open: 0,
            volley: Volley::default(),
        }
    }

    /// Puts the first questions.
    fn started(mut self) -> Self {
        for seat in self.state.seats() {
            if self.guests[seat].flags.is_none() {
                self.ask(seat);
            }
        }
        self.move_on();
        self
    }

    /// Starts rounds until one has a question for a bot, or the game is over.
    fn move_on(&mut self) {
        while self.open == 0 {
            if self.round == QuestionKind::Greeting {
                self.start_placing();
                continue;
            }
            if self.round == QuestionKind::Opening {
                self.judge_openings();
                self.round = QuestionKind::Move;
            }
            let Some(turn) = self.state.turn() else {
                return self.writer.end(&self.state);
            };
            let guest = &self.guests[turn.seat];
            if !guest.faults.is_silent && !guest.flags.is_some_and(|flags| flags.brief) {
                self.writer.boards(&self.state, turn.seat);
            }
            self.ask(turn.seat);
        }
    }

    fn start_placing(&mut self) {
        self.round = QuestionKind::Opening;
        for seat in self.state.seats() {
            if self.guests[seat].opening.is_none() {
                self.writer.briefing(seat);
                self.ask(seat);
            }
        }
    }

    fn judge_openings(&mut self) {
        for seat in self.state.seats() {
            self.log_asides(seat);
            match self.guests[seat].opening.take() {
                Some(Ok(layout)) => {
                    self.writer.placed(seat, &layout);
                    self.state.place(seat, layout);
                }
                Some(Err(fault)) => self.state.forfeit(seat, fault),
                None => {}
            }
        }
        for seat in self.state.seats().filter(|&seat| self.state.exit(seat).is_some()) {
            self.writer.out(seat);
        }
    }

    fn ask(&mut self, seat: Seat) {
        if self.guests[seat].faults.is_silent {
            return self.answer_for(seat);
        }
        self.writer.question(seat, self.round, &self.state);
        self.unasked.push_back(seat);
        self.open += 1;
    }

    fn take_answer(&mut self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        match self.round {
            QuestionKind::Greeting => self.guests[seat].flags = Some(BotFlags::parse(answer)?),
            QuestionKind::Opening if answer.eq_ignore_ascii_case("random") => self.answer_for(seat),
            QuestionKind::Opening => {
                self.guests[seat].opening = Some(Ok(read_layout(self.state.map(), answer)?));
            }
            QuestionKind::Move | QuestionKind::FirstMove => {
                let target = self.volley.read(&self.state, answer)?;
                self.fire_volley(seat, target);
            }
        }
        Ok(())
    }

    /// Gives a random legal answer in a bot's place.
    fn answer_for(&mut self, seat: Seat) {
        let guest = &mut self.guests[seat];
        match self.round {
            QuestionKind::Greeting => {}
            QuestionKind::Opening => {
                guest.opening = Some(Ok(self.generator.generate(&mut guest.stand_in)))
            }
            QuestionKind::Move | QuestionKind::FirstMove => {
                let Some(target) = self.state.opponents(seat).next() else { return };
                let cells = &mut self.volley.cells;
                cells.clear();
                cells.extend(self.state.aim(target).into_iter().flat_map(|b| *b.told().open()));
                guest.stand_in.shuffle(cells);
                cells.truncate(self.state.turn().map_or(0, |turn| turn.shots));
                self.fire_volley(seat, target);
            }
        }
    }

    fn fire_volley(&mut self, seat: Seat, target: Seat) {
        let heat = self.guests[seat].asides.take_heat();
        self.log_asides(seat);
        if let Some(heat) = heat {
            self.writer.log(&LogEntry::Heat(seat, target, heat));
        }
        for &cell in &self.volley.cells {
            let Ok(shot) = self.state.fire(target, cell) else { break };
            self.writer.shot(&self.state, &shot);
            if self.state.exit(target).is_some() {
                self.writer.out(target);
                break;
            }
        }
    }

    fn log_asides(&mut self, seat: Seat) {
        self.guests[seat].asides.drain().for_each(|entry| self.writer.log(&entry));
    }

    fn settle_fault(&mut self, seat: Seat, refusal: &Refusal, penalty: Penalty) {
        let kind = refusal.kind;
        self.writer.fault(seat, refusal);
        self.guests[seat].asides.add_fault(seat, refusal);
        match penalty {
            Penalty::StandIn => self.answer_for(seat),
            Penalty::Retry => self.ask(seat),
            Penalty::Forfeit if self.round == QuestionKind::Move => {
                self.log_asides(seat);
                self.state.forfeit(seat, kind);
                self.writer.out(seat);
            }
            Penalty::Forfeit => self.guests[seat].opening = Some(Err(kind)),
        }
    }
}

impl Session for BattleshipLogic<'_> {
    fn next_question(&mut self) -> Option<Question> {
        self.unasked.pop_front().map(|seat| Question { seat, kind: self.round })
    }

    fn mail(&mut self, seat: Seat) -> &mut String {
        self.writer.mail(seat)
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> ReplyOutcome {
        let text = reply.text();
        let line = text.as_deref().map(trimmed);
        let is_whole = matches!(reply, Reply::Line(_));
        let board = (self.round == QuestionKind::Move).then_some(self.state.map().size);
        if let Some(line) = line
            && let Some(heard) = self.guests[seat].asides.take(seat, line, is_whole, board)
        {
            return heard;
        }
        self.open -= 1;
        let taken = match line {
            Some(answer) if is_whole => self.take_answer(seat, answer),
            _ => Err(self.limits.refuse(
                reply,
                writer::question(self.round, &self.state),
                self.round,
            )),
        };
        let heard = match taken {
            Ok(()) => {
                self.guests[seat].faults.note_answer();
                ReplyOutcome::Answer
            }
            Err(refusal) => {
                let question = writer::question(self.round, &self.state).to_string();
                let penalty =
                    self.guests[seat].faults.note_fault(refusal.kind, self.limits.on_fault);
                self.settle_fault(seat, &refusal, penalty);
                let answer = line.map(|line| printable(line, 200));
                ReplyOutcome::Fault(Box::new(Fault { question, answer, refusal }))
            }
        };
        self.move_on();
        heard
    }

    fn log(&mut self) -> &mut String {
        self.writer.log_text()
    }

    fn check(&self, _: Seat, answer: &str) -> Result<(), Refusal> {
        prompt::check(&self.state, answer)
    }

    fn prompt(&self, _: Seat) -> String {
        prompt::prompt(&self.state)
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn resign(&mut self, seat: Seat) {
        self.settle_fault(seat, &Refusal::resignation(), Penalty::Forfeit);
        self.open -= 1;
        self.move_on();
    }

    fn outcome(&self) -> GameOutcome {
        let standing = |(seat, guest): (Seat, &Guest)| SeatResult {
            rank: self.state.rank(seat),
            score: Some(self.state.fired(seat)),
            kept: guest.flags.filter(|flags| flags.keep && !guest.faults.is_spoiled),
        };
        let names: Vec<&str> = self.guests.iter().map(|guest| guest.name.as_str()).collect();
        GameOutcome {
            standings: self.state.seats().zip(&self.guests).map(standing).collect(),
            winner: self.state.verdict().and_then(|verdict| verdict.winner),
            summary: self.state.summary(&names).unwrap_or_default(),
        }
    }
}
