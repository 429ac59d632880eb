//! Escape on a [`Table`]: puts the questions, judges the answers, and settles the faults.

use std::sync::Arc;

use super::NAME;
use super::log::Entry;
use super::map::{Kind, Map, Piece};
use super::race::{Move, Race};
use super::search::Search;
use crate::chance::{Chance, Purpose};
use crate::fault::{Fault, FaultKind, Refusal, Remedy, Slate};
use crate::log::Billing;
use crate::push_line;
use crate::seat::Seat;
use crate::table::{
    Game, Heard, Outcome, Question, QuestionKind, Reply, Setup, Standing, Table, Terms,
};
use crate::talk::{self, DEBUG_HINT, Notes, Wishes};
use crate::text::{joined, printable};

/// Escape on one map.
pub struct Escape(pub Arc<Map>);

impl Game for Escape {
    fn open<'a>(&'a self, setup: &Setup<'_>) -> Box<dyn Table + 'a> {
        let guest = |seat: Seat| Guest {
            mail: String::new(),
            wishes: setup.entrants[seat].greeted,
            is_greeted: setup.entrants[seat].greeted.is_some(),
            slate: Slate::default(),
            notes: Notes::default(),
            stand_in: Chance::new(setup.seed, Purpose::StandIn(seat)),
        };
        let billing = Billing::of(setup);
        let mut table = Hosted {
            log: if setup.logged { billing.show(NAME, &self.0).to_string() } else { String::new() },
            billing,
            terms: setup.terms,
            race: Race::new(self.0.clone()),
            search: Search::default(),
            guests: Seat::all(2).map(guest).collect(),
            is_briefed: false,
            unasked: None,
            is_logged: setup.logged,
        };
        table.move_on();
        Box::new(table)
    }

    fn most_seats(&self) -> usize {
        2
    }
}

struct Hosted {
    billing: Billing,
    terms: Terms,
    race: Race,
    search: Search,
    guests: Vec<Guest>,
    is_briefed: bool,
    /// The question that the host has yet to take.
    unasked: Option<Question>,
    is_logged: bool,
    log: String,
}

struct Guest {
    mail: String,
    wishes: Option<Wishes>,
    /// Its greeting is over, for better or worse.
    is_greeted: bool,
    slate: Slate,
    notes: Notes,
    /// Chance for the moves that the referee makes for it.
    stand_in: Chance,
}

impl Hosted {
    /// Goes on until a bot is to be asked, or the game is over.
    fn move_on(&mut self) {
        // One after the other, so that the log does not depend on who is quicker.
        if let Some(seat) = Seat::all(2).find(|&seat| !self.guests[seat].is_greeted) {
            return self.ask(seat);
        }
        if !std::mem::replace(&mut self.is_briefed, true) {
            for (seat, guest) in Seat::all(2).zip(&mut self.guests) {
                talk::brief(&self.billing, seat, self.race.map(), &mut guest.mail);
            }
        }
        while !self.race.is_over() {
            let seat = self.race.mover();
            if !self.guests[seat].slate.is_silent {
                self.show_position(seat);
                return self.ask(seat);
            }
            self.move_for(seat);
        }
        let Some(end) = self.race.end() else { return };
        for (seat, guest) in Seat::all(2).zip(&mut self.guests) {
            let result = if end.winner == Some(seat) {
                "win"
            } else if end.rank(seat) == 1 {
                "draw"
            } else {
                "loss"
            };
            push_line!(&mut guest.mail, "end {result} reason={}", end.reason);
        }
        self.record(Entry::End(end));
    }

    fn question(&self, seat: Seat) -> (QuestionKind, &'static str) {
        match self.guests[seat].is_greeted {
            true => (QuestionKind::Move, "move"),
            false => (QuestionKind::Greeting, "hello escape 1"),
        }
    }

    fn ask(&mut self, seat: Seat) {
        let (kind, words) = self.question(seat);
        push_line!(&mut self.guests[seat].mail, "{words}");
        self.unasked = Some(Question { seat, kind });
    }

    fn show_position(&mut self, seat: Seat) {
        let (race, Guest { mail, wishes, .. }) = (&self.race, &mut self.guests[seat]);
        if wishes.is_some_and(|wishes| wishes.brief) {
            return;
        }
        push_line!(mail, "turn {}\nscore {}", race.round(), joined(race.scores(), " "));
        for piece in race.pieces() {
            push_line!(
                mail,
                "piece {} {} {} value={}",
                piece.seat,
                race.map().kinds[piece.kind].name,
                piece.at,
                piece.value
            );
        }
        race.legal_moves(&mut self.search)
            .iter()
            .for_each(|legal| push_line!(mail, "legal {legal}"));
    }

    fn take_answer(&mut self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        let guest = &mut self.guests[seat];
        if guest.is_greeted {
            self.play(seat, read_move(&self.race, answer)?);
        } else {
            (guest.wishes, guest.is_greeted) = (Some(Wishes::parse(answer)?), true);
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, made: Move) {
        self.race.play(made);
        self.guests
            .iter_mut()
            .for_each(|guest| push_line!(&mut guest.mail, "played {seat} {made}"));
        self.record(Entry::Move(seat, made));
    }

    fn move_for(&mut self, seat: Seat) {
        if let Some(&made) =
            self.guests[seat].stand_in.pick(&self.race.legal_moves(&mut self.search))
        {
            self.play(seat, made);
        }
    }

    fn settle_fault(
        &mut self,
        seat: Seat,
        Refusal { kind, problem, .. }: &Refusal,
        remedy: Remedy,
    ) {
        push_line!(&mut self.guests[seat].mail, "fault {kind} {problem}");
        self.record(Entry::Fault(seat, *kind, problem.clone()));
        match remedy {
            Remedy::Retry => return self.ask(seat),
            Remedy::StandIn if self.guests[seat].is_greeted => self.move_for(seat),
            Remedy::StandIn => {}
            Remedy::Forfeit => {
                self.race.forfeit(seat);
                self.record(Entry::Out(seat));
            }
        }
        self.guests[seat].is_greeted = true;
        self.move_on();
    }

    fn record(&mut self, entry: Entry) {
        if self.is_logged {
            push_line!(&mut self.log, "{entry}");
        }
    }
}

fn read_move(race: &Race, answer: &str) -> Result<Move, Refusal> {
    let malformed = |()| {
        Refusal::new(FaultKind::BadReply, "a move is two cells, as `3,3 4,5`").hint(DEBUG_HINT)
    };
    let made = answer.parse().map_err(malformed)?;
    let illegal = |error| {
        Refusal::new(FaultKind::IllegalMove, format!("{made}: {error}"))
            .hint("each `legal` line before the question has an answer that will do")
    };
    race.check(made).map(|_| made).map_err(illegal)
}

impl Table for Hosted {
    fn next_question(&mut self) -> Option<Question> {
        self.unasked.take()
    }

    fn mail(&mut self, seat: Seat) -> &mut String {
        &mut self.guests[seat].mail
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> Heard {
        let text = reply.text();
        let line = text.as_deref().map(talk::trimmed);
        let (kind, question) = self.question(seat);
        let taken = match (line, reply) {
            (Some(line), _) if line.starts_with('#') => {
                let (note, heard) = self.guests[seat].notes.take(line);
                note.into_iter().for_each(|note| self.record(Entry::Note(seat, note)));
                return heard;
            }
            (Some(""), Reply::Line(_)) => return Heard::Aside,
            (Some(answer), Reply::Line(_)) => self.take_answer(seat, answer),
            _ => Err(self.terms.refuse(reply, question, kind)),
        };
        let guest = &mut self.guests[seat];
        let Err(refusal) = taken else {
            guest.notes = Notes::default();
            guest.slate.note_answer();
            self.move_on();
            return Heard::Answer;
        };
        let remedy = guest.slate.note_fault(refusal.kind, self.terms.on_fault);
        self.settle_fault(seat, &refusal, remedy);
        Heard::Fault(Box::new(Fault {
            question: question.to_owned(),
            answer: line.map(|line| printable(line, 200)),
            refusal,
        }))
    }

    fn log(&mut self) -> &mut String {
        &mut self.log
    }

    fn outcome(&self) -> Outcome {
        let end = self.race.end();
        let standing = |(seat, guest): (Seat, &Guest)| Standing {
            rank: end.as_ref().map_or(2, |end| end.rank(seat)),
            score: Some(self.race.scores()[seat.index()]),
            kept: guest.wishes.filter(|wishes| wishes.keep && !guest.slate.is_spoiled),
        };
        Outcome {
            standings: Seat::all(2).zip(&self.guests).map(standing).collect(),
            winner: end.as_ref().and_then(|end| end.winner),
            summary: self.race.summary(&self.billing).unwrap_or_default(),
        }
    }

    fn check(&self, _: Seat, answer: &str) -> Result<(), Refusal> {
        read_move(&self.race, answer).map(drop)
    }

    fn prompt(&self, seat: Seat) -> String {
        let describe = |(index, kind): (usize, &Kind)| {
            let side = |whose: &str, is_own: bool| {
                let is_meant =
                    |piece: &&Piece| piece.kind == index && (piece.seat == seat) == is_own;
                let pieces = self.race.pieces().iter().filter(is_meant);
                let pieces = Vec::from_iter(
                    pieces.map(|piece| format!("{} worth {}", piece.at, piece.value)),
                );
                if pieces.is_empty() {
                    String::new()
                } else {
                    format!("; {whose} on {}", pieces.join(", "))
                }
            };
            let Kind { name, pattern, range, flies, jumps, unblocks, .. } = kind;
            let gifts = [(flies, ", flies"), (jumps, ", jumps"), (unblocks, ", unblocks")];
            let gifts =
                String::from_iter(gifts.into_iter().filter(|(has, _)| **has).map(|(_, gift)| gift));
            let pieces = side("yours", true) + &side("theirs", false);
            (!pieces.is_empty()).then(|| format!("{name}: {pattern} {range}{gifts}{pieces}\n"))
        };
        let kinds =
            String::from_iter(self.race.map().kinds.iter().enumerate().filter_map(describe));
        let example =
            self.race.legal_moves(&mut Search::default()).first().map(ToString::to_string);
        format!("{kinds}Move from ROW,COLUMN to ROW,COLUMN, as `{}`.", example.unwrap_or_default())
    }

    fn resign(&mut self, seat: Seat) {
        self.settle_fault(seat, &Refusal::resignation(), Remedy::Forfeit);
    }
}
