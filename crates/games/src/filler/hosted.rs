//! Filler on a [`Table`]: hands out the pieces, judges the answers, and settles the faults.

use std::time::Duration;

use super::NAME;
use super::board::Spot;
use super::contest::Contest;
use super::dialect::Dialect;
use super::game::{Filler, Voice};
use super::log::Entry;
use super::original::Announcer;
use super::piece::{Bag, Piece};
use super::wire::{Sheet, read_spot};
use crate::chance::{Chance, Purpose};
use crate::fault::{Fault, FaultKind, Refusal, Remedy, Slate};
use crate::log::Billing;
use crate::push_line;
use crate::seat::Seat;
use crate::table::{
    Entrant, GRACE, Heard, Outcome, Question, QuestionKind, Reply, Setup, Standing, Table, Terms,
};
use crate::text::printable;

pub(super) struct Hosted {
    dialect: Dialect,
    billing: Billing,
    terms: Terms,
    contest: Contest,
    bag: Bag,
    piece: Piece,
    sheet: Sheet,
    guests: Vec<Guest>,
    /// The open one, and whether the host has taken it.
    question: Option<Question>,
    is_asked: bool,
    is_single: bool,
    is_logged: bool,
    announcer: Option<Announcer>,
    log: String,
}

struct Guest {
    mail: String,
    has_been_asked: bool,
    slate: Slate,
    /// The cells of its last piece, which 01-edu shows in other letters.
    fresh: Vec<usize>,
    /// Chance for the moves that the referee makes for it.
    stand_in: Chance,
}

impl Hosted {
    pub fn new(Filler { map, voice }: &Filler, setup: &Setup<'_>) -> Self {
        let contest = Contest::new(map, setup.entrants.len());
        let guest = |(seat, entrant): (Seat, &Entrant<'_>)| Guest {
            mail: format!("$$$ exec {seat} : [{}]\n", entrant.command),
            has_been_asked: false,
            slate: Slate::default(),
            fresh: Vec::new(),
            stand_in: Chance::new(setup.seed, Purpose::StandIn(seat)),
        };
        let mut table = Self {
            dialect: map.dialect,
            billing: Billing::of(setup),
            terms: setup.terms,
            bag: Bag::new(map, setup.seed),
            piece: Piece::default(),
            sheet: Sheet::new(contest.board(), map.dialect),
            guests: contest.seats().zip(&setup.entrants).map(guest).collect(),
            contest,
            question: None,
            is_asked: false,
            is_single: setup.number.count == 1,
            is_logged: setup.logged && *voice == Voice::Log,
            announcer: (*voice != Voice::Log)
                .then(|| Announcer::new(map, setup, *voice == Voice::Quiet)),
            log: String::new(),
        };
        if table.is_logged {
            table.log = table.billing.show(NAME, map).to_string();
        }
        table.announcer.iter_mut().for_each(|announcer| announcer.begin(&table.sheet));
        table.deal();
        table
    }

    /// Hands out pieces until a bot is to be asked, or the game is over.
    fn deal(&mut self) {
        while let Some(seat) = self.contest.turn() {
            self.piece = self.bag.draw();
            self.record(|table| Entry::Piece(seat, table.piece.clone()));
            if !self.guests[seat].slate.is_silent {
                return self.ask(seat);
            }
            self.move_for(seat);
        }
        self.announcer.iter_mut().for_each(|announcer| announcer.end(&self.contest));
        if let Some(end) = self.contest.end() {
            self.record(|_| Entry::End(end));
        }
    }

    fn ask(&mut self, seat: Seat) {
        let guest = &mut self.guests[seat];
        guest.mail += self.sheet.text();
        self.piece.write(self.dialect, &mut guest.mail);
        let is_first = !std::mem::replace(&mut guest.has_been_asked, true);
        self.question = Some(Question {
            seat,
            kind: if is_first { QuestionKind::FirstMove } else { QuestionKind::Move },
        });
        self.announcer
            .iter_mut()
            .for_each(|announcer| announcer.ask(seat, &self.sheet, &self.piece));
    }

    fn judge(&self, seat: Seat, reply: Reply<'_>) -> Result<Spot, Refusal> {
        let kind = self.question.map_or(QuestionKind::Move, |question| question.kind);
        let Reply::Line(_) = reply else { return Err(self.terms.refuse(reply, "Piece", kind)) };
        let spot = read_spot(self.dialect, &reply.text().unwrap_or_default()).ok_or_else(|| {
            let problem = format!("an answer is two numbers, `{}`", self.dialect.answer_form());
            Refusal::new(FaultKind::BadReply, problem)
                .hint("is this debug output? In Filler that can only go to standard error")
        })?;
        let checked = self.contest.board().check(seat, &self.piece, spot).map(|()| spot);
        checked.map_err(|error| {
            Refusal::new(FaultKind::IllegalMove, error).hint(self.dialect.answer_hint())
        })
    }

    fn place(&mut self, seat: Seat, spot: Spot) {
        let cells = Vec::from_iter(self.contest.board().cells_under(&self.piece, spot).flatten());
        if self.contest.place(seat, &self.piece, spot).is_err() {
            return self.retire(seat, true);
        }
        self.record(|_| Entry::Move(seat, spot));
        self.sheet.write(&cells, self.dialect.letter(seat));
        if let Some(announcer) = &mut self.announcer {
            announcer.place(&mut self.sheet, self.contest.board(), seat, &self.piece, spot);
        }
        self.freshen(seat, cells);
    }

    fn freshen(&mut self, seat: Seat, cells: Vec<usize>) {
        if self.dialect == Dialect::Edu {
            self.sheet.write(&self.guests[seat].fresh, self.dialect.letter(seat));
            self.sheet.write(&cells, self.dialect.fresh_letter(seat));
            self.guests[seat].fresh = cells;
        }
    }

    /// Makes a random move in a bot's place, if there is one.
    fn move_for(&mut self, seat: Seat) {
        let spots = Vec::from_iter(self.contest.board().spots(seat, &self.piece));
        match self.guests[seat].stand_in.pick(&spots) {
            Some(&spot) => self.place(seat, spot),
            None => self.retire(seat, false),
        }
    }

    fn retire(&mut self, seat: Seat, has_failed: bool) {
        self.contest.retire(seat, has_failed);
        self.record(|_| Entry::Out(seat));
        self.freshen(seat, Vec::new());
    }

    /// Says whether the seat is asked again.
    fn settle_fault(&mut self, seat: Seat, Refusal { kind, problem, .. }: &Refusal) -> bool {
        self.record(|_| Entry::Fault(seat, *kind, problem.clone()));
        match self.guests[seat].slate.note_fault(*kind, self.terms.on_fault) {
            Remedy::Retry => return true,
            Remedy::StandIn => self.move_for(seat),
            Remedy::Forfeit => self.retire(seat, true),
        }
        false
    }

    fn record(&mut self, entry: impl FnOnce(&Self) -> Entry) {
        if self.is_logged {
            let entry = entry(self);
            push_line!(&mut self.log, "{entry}");
        }
    }

    fn has_place(&self, seat: Seat) -> bool {
        self.contest.board().spots(seat, &self.piece).next().is_some()
    }
}

impl Table for Hosted {
    fn next_question(&mut self) -> Option<Question> {
        self.question.filter(|_| !std::mem::replace(&mut self.is_asked, true))
    }

    fn mail(&mut self, seat: Seat) -> &mut String {
        &mut self.guests[seat].mail
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> Heard {
        let judged = self.judge(seat, reply);
        let fault = judged.as_ref().err().map(|refusal| refusal.kind);
        let goes_on = self.announcer.as_mut().is_none_or(|announcer| {
            announcer.answer(seat, reply, fault, &self.piece, &self.contest)
        });
        let mut heard = Heard::Answer;
        (self.question, self.is_asked) = (None, false);
        match judged {
            _ if !goes_on => self.contest.stop(),
            Ok(spot) => {
                self.guests[seat].slate.note_answer();
                self.place(seat, spot);
            }
            // Every game ends so, and the protocol has no way to pass.
            Err(_) if !self.has_place(seat) => self.retire(seat, false),
            Err(refusal) => {
                let (first, second) = self.dialect.ordered(self.piece.rows, self.piece.columns);
                let (question, answer) = (
                    format!("Piece {first} {second}:"),
                    reply.text().map(|line| printable(&line, 200)),
                );
                let is_asked_again = self.settle_fault(seat, &refusal);
                heard = Heard::Fault(Box::new(Fault { question, answer, refusal }));
                if is_asked_again {
                    self.ask(seat);
                    return heard;
                }
            }
        }
        self.deal();
        heard
    }

    fn log(&mut self) -> &mut String {
        self.announcer.as_mut().map_or(&mut self.log, |announcer| &mut announcer.output)
    }

    fn outcome(&self) -> Outcome {
        let end = self.contest.end();
        let standing = |seat| Standing {
            rank: end.as_ref().map_or(2, |end| end.rank(seat)),
            score: Some(self.contest.score(seat)),
            kept: None,
        };
        let summary = match &self.announcer {
            Some(announcer) => announcer.remarks.clone(),
            None => self.contest.summary(&self.billing).unwrap_or_default(),
        };
        Outcome {
            standings: self.contest.seats().map(standing).collect(),
            winner: end.as_ref().and_then(|end| end.winner),
            summary,
        }
    }

    /// The originals never told a bot that the game was over, so many never leave. A set of games
    /// cannot wait for each, but after a single game a bot may have a leak report to write.
    fn grace(&self) -> Duration {
        if self.is_single { GRACE } else { Duration::from_millis(50) }
    }

    fn mourn(&mut self, seat: Seat, signal: &mut dyn FnMut() -> Option<&'static str>) {
        self.announcer.iter_mut().for_each(|announcer| announcer.mourn(seat, signal()));
    }

    fn check(&self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        self.judge(seat, Reply::Line(answer.as_bytes()))
            .map(drop)
            .or_else(|refusal| if self.has_place(seat) { Err(refusal) } else { Ok(()) })
    }

    fn prompt(&self, seat: Seat) -> String {
        let form = self.dialect.answer_form();
        match self.has_place(seat) {
            true => format!("Where does the top left of the piece's box go? `{form}`, from 0."),
            false => "The piece fits nowhere. Press Enter.".to_owned(),
        }
    }
}
