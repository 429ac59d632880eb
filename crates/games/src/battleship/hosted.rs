//! Battleship on a [`Table`]: puts the questions, judges the answers, and settles the faults.

mod asides;
mod herald;
mod person;

use std::collections::VecDeque;

use super::answer::{Volley, read_layout};
use super::battle::Battle;
use super::deal::Dealer;
use super::layout::Layout;
use super::log::Entry;
use crate::chance::{Chance, Purpose};
use crate::fault::{Fault, FaultKind, Refusal, Remedy, Slate};
use crate::seat::Seat;
use crate::table::{
    Entrant, Game, Heard, Outcome, Question, QuestionKind, Reply, Setup, Standing, Table, Terms,
};
use crate::talk::{Wishes, trimmed};
use crate::text::printable;
use asides::Asides;
use herald::Herald;

/// Battleship on one map.
#[derive(Clone, Debug)]
pub struct Battleship {
    dealer: Dealer,
}

impl Battleship {
    /// Games on the dealer's map.
    pub fn new(dealer: Dealer) -> Self {
        Self { dealer }
    }
}

impl Game for Battleship {
    fn open<'a>(&'a self, setup: &Setup<'_>) -> Box<dyn Table + 'a> {
        Box::new(Hosted::new(&self.dealer, setup, None).started())
    }
}

/// Battleship for one entrant, against a fleet that never fires back.
#[derive(Clone, Debug)]
pub struct TargetPractice {
    dealer: Dealer,
    layouts: Vec<Option<Layout>>,
}

impl TargetPractice {
    /// Games against `layouts` in turn. `None`, or an empty list, stands for a random one.
    pub fn new(dealer: Dealer, layouts: Vec<Option<Layout>>) -> Self {
        Self { dealer, layouts }
    }
}

impl Game for TargetPractice {
    fn open<'a>(&'a self, setup: &Setup<'_>) -> Box<dyn Table + 'a> {
        let mut setup = setup.clone();
        let is_taken = setup.entrants.iter().any(|bot| bot.name == "target");
        let name = if is_taken { "target-2" } else { "target" };
        setup.entrants.push(Entrant { name, command: "", greeted: None });
        let mut table = Hosted::new(&self.dealer, &setup, Some(Seat::P2));
        let target = &mut table.guests[Seat::P2];
        target.slate.is_silent = true;
        let index = (setup.serial - 1).checked_rem(self.layouts.len() as u64);
        target.opening = index.and_then(|index| self.layouts[index as usize].clone()).map(Ok);
        Box::new(table.started())
    }
}

struct Hosted<'a> {
    dealer: &'a Dealer,
    terms: Terms,
    battle: Battle,
    herald: Herald,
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
    wishes: Option<Wishes>,
    /// Chance for the answers that the referee gives for it.
    stand_in: Chance,
    slate: Slate,
    asides: Asides,
    /// Its fleet or its forfeit, held until all have placed: who is first must not show.
    opening: Option<Result<Layout, FaultKind>>,
}

impl<'a> Hosted<'a> {
    fn new(dealer: &'a Dealer, setup: &Setup<'_>, idle: Option<Seat>) -> Self {
        let battle = Battle::new(dealer.map().clone(), setup.entrants.len(), idle);
        let guests = battle.seats().zip(&setup.entrants).map(|(seat, entrant)| Guest {
            name: entrant.name.to_owned(),
            wishes: entrant.greeted,
            stand_in: Chance::new(setup.seed, Purpose::StandIn(seat)),
            slate: Slate::default(),
            asides: Asides::default(),
            opening: None,
        });
        Self {
            dealer,
            terms: setup.terms,
            herald: Herald::new(dealer.map().clone(), setup, idle),
            guests: guests.collect(),
            battle,
            round: QuestionKind::Greeting,
            unasked: VecDeque::new(),
            open: 0,
            volley: Volley::default(),
        }
    }

    /// Puts the first questions.
    fn started(mut self) -> Self {
        for seat in self.battle.seats() {
            if self.guests[seat].wishes.is_none() {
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
            let Some(turn) = self.battle.turn() else {
                return self.herald.end(&self.battle);
            };
            let guest = &self.guests[turn.seat];
            if !guest.slate.is_silent && !guest.wishes.is_some_and(|wishes| wishes.brief) {
                self.herald.boards(&self.battle, turn.seat);
            }
            self.ask(turn.seat);
        }
    }

    fn start_placing(&mut self) {
        self.round = QuestionKind::Opening;
        for seat in self.battle.seats() {
            if self.guests[seat].opening.is_none() {
                self.herald.briefing(seat);
                self.ask(seat);
            }
        }
    }

    fn judge_openings(&mut self) {
        for seat in self.battle.seats() {
            self.log_asides(seat);
            match self.guests[seat].opening.take() {
                Some(Ok(layout)) => {
                    self.herald.placed(seat, &layout);
                    self.battle.place(seat, layout);
                }
                Some(Err(fault)) => self.battle.forfeit(seat, fault),
                None => {}
            }
        }
        for seat in self.battle.seats().filter(|&seat| self.battle.exit(seat).is_some()) {
            self.herald.out(seat);
        }
    }

    fn ask(&mut self, seat: Seat) {
        if self.guests[seat].slate.is_silent {
            return self.answer_for(seat);
        }
        self.herald.question(seat, self.round, &self.battle);
        self.unasked.push_back(seat);
        self.open += 1;
    }

    fn take_answer(&mut self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        match self.round {
            QuestionKind::Greeting => self.guests[seat].wishes = Some(Wishes::parse(answer)?),
            QuestionKind::Opening if answer.eq_ignore_ascii_case("random") => self.answer_for(seat),
            QuestionKind::Opening => {
                self.guests[seat].opening = Some(Ok(read_layout(self.battle.map(), answer)?));
            }
            QuestionKind::Move | QuestionKind::FirstMove => {
                let target = self.volley.read(&self.battle, answer)?;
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
                guest.opening = Some(Ok(self.dealer.deal(&mut guest.stand_in)))
            }
            QuestionKind::Move | QuestionKind::FirstMove => {
                let Some(target) = self.battle.opponents(seat).next() else { return };
                let cells = &mut self.volley.cells;
                cells.clear();
                cells.extend(self.battle.aim(target).into_iter().flat_map(|b| *b.told().open()));
                guest.stand_in.shuffle(cells);
                cells.truncate(self.battle.turn().map_or(0, |turn| turn.shots));
                self.fire_volley(seat, target);
            }
        }
    }

    fn fire_volley(&mut self, seat: Seat, target: Seat) {
        let heat = self.guests[seat].asides.take_heat();
        self.log_asides(seat);
        if let Some(heat) = heat {
            self.herald.log(&Entry::Heat(seat, target, heat));
        }
        for &cell in &self.volley.cells {
            let Ok(shot) = self.battle.fire(target, cell) else { break };
            self.herald.shot(&self.battle, &shot);
            if self.battle.exit(target).is_some() {
                self.herald.out(target);
                break;
            }
        }
    }

    fn log_asides(&mut self, seat: Seat) {
        self.guests[seat].asides.drain().for_each(|entry| self.herald.log(&entry));
    }

    fn settle_fault(&mut self, seat: Seat, refusal: &Refusal, remedy: Remedy) {
        let kind = refusal.kind;
        self.herald.fault(seat, refusal);
        self.guests[seat].asides.add_fault(seat, refusal);
        match remedy {
            Remedy::StandIn => self.answer_for(seat),
            Remedy::Retry => self.ask(seat),
            Remedy::Forfeit if self.round == QuestionKind::Move => {
                self.log_asides(seat);
                self.battle.forfeit(seat, kind);
                self.herald.out(seat);
            }
            Remedy::Forfeit => self.guests[seat].opening = Some(Err(kind)),
        }
    }
}

impl Table for Hosted<'_> {
    fn next_question(&mut self) -> Option<Question> {
        self.unasked.pop_front().map(|seat| Question { seat, kind: self.round })
    }

    fn mail(&mut self, seat: Seat) -> &mut String {
        self.herald.mail(seat)
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> Heard {
        let text = reply.text();
        let line = text.as_deref().map(trimmed);
        let is_whole = matches!(reply, Reply::Line(_));
        let board = (self.round == QuestionKind::Move).then_some(self.battle.map().size);
        if let Some(line) = line
            && let Some(heard) = self.guests[seat].asides.take(seat, line, is_whole, board)
        {
            return heard;
        }
        self.open -= 1;
        let taken = match line {
            Some(answer) if is_whole => self.take_answer(seat, answer),
            _ => Err(self.terms.refuse(
                reply,
                herald::question(self.round, &self.battle),
                self.round,
            )),
        };
        let heard = match taken {
            Ok(()) => {
                self.guests[seat].slate.note_answer();
                Heard::Answer
            }
            Err(refusal) => {
                let question = herald::question(self.round, &self.battle).to_string();
                let remedy = self.guests[seat].slate.note_fault(refusal.kind, self.terms.on_fault);
                self.settle_fault(seat, &refusal, remedy);
                let answer = line.map(|line| printable(line, 200));
                Heard::Fault(Box::new(Fault { question, answer, refusal }))
            }
        };
        self.move_on();
        heard
    }

    fn log(&mut self) -> &mut String {
        self.herald.log_text()
    }

    fn check(&self, _: Seat, answer: &str) -> Result<(), Refusal> {
        person::check(&self.battle, answer)
    }

    fn prompt(&self, _: Seat) -> String {
        person::prompt(&self.battle)
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn resign(&mut self, seat: Seat) {
        self.settle_fault(seat, &Refusal::resignation(), Remedy::Forfeit);
        self.open -= 1;
        self.move_on();
    }

    fn outcome(&self) -> Outcome {
        let standing = |(seat, guest): (Seat, &Guest)| Standing {
            rank: self.battle.rank(seat),
            score: Some(self.battle.fired(seat)),
            kept: guest.wishes.filter(|wishes| wishes.keep && !guest.slate.is_spoiled),
        };
        let names: Vec<&str> = self.guests.iter().map(|guest| guest.name.as_str()).collect();
        Outcome {
            standings: self.battle.seats().zip(&self.guests).map(standing).collect(),
            winner: self.battle.verdict().and_then(|verdict| verdict.winner),
            summary: self.battle.summary(&names).unwrap_or_default(),
        }
    }
}
